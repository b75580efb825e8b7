"""Loose sheets for an office printer: pages of puzzles, and then pages of solutions."""

from collections.abc import Sequence

from ..drawing.fonts import Style
from ..drawing.puzzle_picture import heading_for, rules_for, signed
from .design import Design
from .galley import MARGIN, Card, Galley
from .paper import MM
from .pdf import CENTRE, RIGHT, Page, Text, bar
from .problems import Problem
from .typefaces import Fonts

_PUZZLES_A_PAGE, _SOLUTIONS_A_PAGE = (4, 2, 1), (12, 6, 2)
_ROOMY_CELL = 4.5 * MM  # to write a digit in
_HEADER, _GAP = 30, 24  # over the grids, and between them
_TITLE_SIZE, _PART_SIZE = 16, 12


def loose_sheets(problems: Sequence[Problem], design: Design, fonts: Fonts) -> list[Page]:
    sheets, questions, answers = _Sheets(design, fonts), [], []
    for number, problem in enumerate(problems, 1):
        label, aside = design.say("puzzle", number=number), design.difficulty(problem.level, problem.grade)
        game_id, notes = design.id_of(problem.id), _notes_on(problem, design, fonts)
        questions.append(Card(number, problem.question, label, aside, _ROOMY_CELL, game_id, notes))
        answers.append(Card(number, problem.solved, label, ""))
    sheets.fill(design.say("puzzles"), questions, [design.per_page] if design.per_page else _PUZZLES_A_PAGE)
    if design.solutions:
        sheets.fill(design.say("solutions"), answers, _SOLUTIONS_A_PAGE, is_named=True)
    return sheets.pages


def _notes_on(problem: Problem, design: Design, fonts: Fonts) -> list[str]:
    """A variant's title and rules stand under its grid."""
    puzzle, wording = problem.puzzle, design.wording
    if not (rules := rules_for(puzzle, wording)):
        return []
    return [fonts.legible(heading_for(puzzle, wording)), fonts.legible(wording.sentences(rules))]


class _Sheets(Galley):
    """Sheets do not face each other. Each has the title at its head, and its number in the middle below."""

    def __init__(self, design: Design, fonts: Fonts) -> None:
        super().__init__(design, fonts, gutter=MARGIN)
        self.top, self._gap = MARGIN + _HEADER, _GAP

    def fill(
        self, part: str, cards: Sequence[Card], choices: Sequence[int], *, is_named: bool = False
    ) -> None:
        """Set a part's grids on new pages, whose heads may name it."""
        self.part = part if is_named else ""
        self.turn()
        self.pages[-1].bookmark = part
        self.grids(cards, choices)

    def turn(self, *, head: bool = True, folio: bool = True) -> None:
        design, width_of = self._design, self._fonts.width_of
        title = signed(design.heading, " ".join(design.author.split()), design.wording)
        room = self.width - (width_of(self.part, _PART_SIZE) + _GAP if self.part else 0)
        size = min(_TITLE_SIZE, room / (width_of(title, 1, Style.BOLD) or 1))
        at, foot = complex(MARGIN, MARGIN + 0.8 * _TITLE_SIZE), complex(MARGIN + self.width / 2, self._foot)
        self.pages.append(Page())
        self.y = self.top
        if head:
            self.add(
                Text(at, title, size, Style.BOLD), Text(at + self.width, self.part, _PART_SIZE, align=RIGHT)
            )
            self.add(bar(at + 8j, self.width, 0.5))
        if folio:
            self.add(Text(foot, str(self.number), self.sizes.small, align=CENTRE))
