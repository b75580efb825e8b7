"""Loose sheets for an office printer: pages of puzzles, and then pages of solutions."""

from collections.abc import Iterable, Iterator, Sequence

from ..diagram import Point
from ..drawing.fonts import Style
from ..drawing.puzzle_picture import heading_for, rules_for, signed
from ..drawing.wrapping import wrap
from .design import ARRANGEMENTS, Design
from .pdf import CENTRE, RIGHT, Drawing, Page, Text, bar
from .printed_grids import PrintedGrid
from .problems import Problem
from .typefaces import Fonts

_PUZZLES, _SOLUTIONS = [(2, 2), (1, 2), (1, 1)], [(3, 4), (2, 3), (1, 2)]  # across and down
_MARGIN, _HEADER, _FOOTER = 42, 34, 8
_GAP, _CAPTION = 26, 42  # beside a grid, and under it
_TITLE_SIZE, _ID_SIZE = 16, 6  # a longer ID takes more lines
_RULES_SIZE, _LEADING = 9.0, 1.3


def loose_sheets(problems: Sequence[Problem], design: Design, fonts: Fonts) -> list[Page]:
    sheets = _Sheets(design, fonts)
    choices = [ARRANGEMENTS[design.per_page]] if design.per_page else _PUZZLES
    arrangement = sheets.first_legible(choices, [problem.question for problem in problems])
    for label, problem, corner, side in sheets.part(design.say("puzzles"), problems, arrangement):
        sheets.pages[-1].items += sheets.puzzle(label, problem, corner, side)
    solved = problems if design.solutions else []
    arrangement = sheets.first_legible(_SOLUTIONS, [problem.solved for problem in solved])
    for label, problem, corner, side in sheets.part(design.say("solutions"), solved, arrangement, named=True):
        grid = problem.solved.drawn(corner, side, design, for_press=False)
        sheets.pages[-1].items += [grid, Text(corner + (side + 13) * 1j, label, 9)]
    return sheets.pages


class _Sheets:
    def __init__(self, design: Design, fonts: Fonts) -> None:
        self._design, self._fonts = design, fonts
        _, self._width, self._height = design.page
        self._spare = 0.0  # under each caption
        self.pages: list[Page] = []

    def first_legible(
        self, arrangements: Sequence[tuple[int, int]], plates: Iterable[PrintedGrid]
    ) -> tuple[int, int]:
        """Return the first arrangement in which all the grids are large enough, or else the last."""
        least = max((plate.least_side for plate in plates), default=0)
        return next((each for each in arrangements if self._places(*each)[1] >= least), arrangements[-1])

    def part(
        self, name: str, problems: Sequence[Problem], arrangement: tuple[int, int], *, named: bool = False
    ) -> Iterator[tuple[str, Problem, Point, float]]:
        """Yield each problem's label and place, turning pages as they fill.

        `named` heads them with the name.
        """
        corners, side, self._spare = self._places(*arrangement)
        for index, problem in enumerate(problems):
            if not index % len(corners):
                self.pages.append(Page(self._frame(name if named else ""), "" if index else name))
            yield self._design.say("puzzle", number=index + 1), problem, corners[index % len(corners)], side

    def puzzle(self, label: str, problem: Problem, corner: Point, room: float) -> Iterator[Text | Drawing]:
        """The grid gives way to a variant's rules, which stand under its caption."""
        design, (lines, rules_size) = self._design, self._rules(problem, room)
        style, game_id = Style.MONOSPACED, design.id_of(problem.id)
        ids = self._fonts.wrap(game_id, _ID_SIZE, style, room) if game_id else []
        below = (len(lines) * rules_size + len(ids[1:]) * _ID_SIZE) * _LEADING
        side = room - max(0, below - self._spare)
        yield problem.question.drawn(corner, side, design, for_press=False)
        size = min(9 + side / 150, 12)
        at = corner + (side + size + 5) * 1j
        yield Text(at, label, size, Style.BOLD)
        if difficulty := design.difficulty(problem.level, problem.grade):
            left = side - self._fonts.width_of(f"{label} ", size, Style.BOLD)
            yield Text(at + side, difficulty, self._fitted(difficulty, size, left), align=RIGHT)
        for row, line in enumerate(ids):
            at += (_ID_SIZE * _LEADING if row else size + 1) * 1j
            yield Text(at, line, _ID_SIZE if ids[1:] else self._fitted(line, size - 2.5, room, style), style)
        for row, line in enumerate(lines, 1):
            yield Text(at + (2 + row * rules_size * _LEADING) * 1j, line, rules_size)

    def _rules(self, problem: Problem, room: float) -> tuple[list[str], float]:
        """Return the lines of a puzzle's rules, and a size at which they take at most half of the room."""
        wording, size = self._design.wording, min(_RULES_SIZE, room / 26)
        if not (rules := rules_for(problem.puzzle, wording)):
            return [], size
        text = [*filter(None, [heading_for(problem.puzzle, wording)]), wording.sentences(rules)]
        while True:
            lines = [line for each in map(self._fonts.legible, text) for line in wrap(each, room, size)]
            if len(lines) * size * _LEADING <= room * (0.25 if size > 6.5 else 0.5):
                return lines, size
            size *= 0.95

    def _fitted(self, text: str, size: float, room: float, style: Style = Style.REGULAR) -> float:
        return min(size, room / (self._fonts.width_of(text, 1, style) or 1))

    def _frame(self, part: str) -> list[Text | Drawing]:
        design = self._design
        title = signed(design.heading, " ".join(design.author.split()), design.wording)
        width, at = self._width - 2 * _MARGIN, _MARGIN * (1 + 1j) + _TITLE_SIZE / 2 * 1j
        room = width - (self._fonts.width_of(part, 12) + _GAP if part else 0)
        foot = complex(self._width / 2, self._height - _MARGIN + _FOOTER)
        return [
            Text(at, title, self._fitted(title, _TITLE_SIZE, room, Style.BOLD), Style.BOLD),
            Text(at + width, part, 12, align=RIGHT),
            bar(at + 8j, width, 0.5),
            Text(foot, str(len(self.pages) + 1), 9, align=CENTRE),
        ]

    def _places(self, across: int, down: int) -> tuple[list[Point], float, float]:
        """Return the corners, the side and the spare height of the largest grids that fit on a page."""
        top = _MARGIN + _HEADER
        wide, high = (self._width - 2 * _MARGIN + _GAP) / across, (self._height - top - _MARGIN) / down
        side = min(wide - _GAP, high - _CAPTION)
        spare = (high - _CAPTION - side) / 2
        first = complex(_MARGIN + (wide - _GAP - side) / 2, top + spare)
        return [first + complex(wide * c, high * r) for r in range(down) for c in range(across)], side, spare
