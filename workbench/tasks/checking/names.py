"""What a check calls the cells, digits and rules of a puzzle."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from strategies.rules import Candidate, Cell, House, grid_text
from strategies.variants import label_of
from strategies.variants.clue import Form, has_a_place, number_field_of, number_of, numbers_on
from strategies.variants.general import tags_of

from ...language import Language, Notation, Wording
from ...language.rule_words import noun_in_words
from ...puzzles.placing import Rule
from ...puzzles.puzzle import Puzzle


def number_field(rule: Rule) -> str:
    """Name the field for the number that is written on a clue, if any is. A line's rule tells its number."""
    is_line = getattr(rule, "form", None) is Form.LINE
    return "" if isinstance(rule, House) or is_line or number_of(rule) is None else number_field_of(rule)


@dataclass(frozen=True)
class Names:
    puzzle: Puzzle
    notation: str = Notation.RC
    lang: str = Language.EN
    letters: bool = False  # whether digits from 10 are letters, as the page's board shows them

    @functools.cached_property
    def wording(self) -> Wording:
        return Wording(self.lang, self.notation, letters=self.letters).on(self.puzzle.rules)

    def cell(self, cell: Cell) -> str:
        return self.wording.cell(cell)

    def digit(self, digit: int) -> str:
        """Name a digit as a decimal number, unless the source has an alphabet of its own."""
        is_spelled = self.puzzle.about.alphabet and not self.letters
        return self.symbols([digit]) if is_spelled else self.wording.digit(digit)

    def symbols(self, digits: Iterable[int]) -> str:
        return self.puzzle.spelled(grid_text(sorted(digits)))

    def given(self, clue: Candidate) -> str:
        return f"{self.cell(clue.cell)}={self.digit(clue.digit)}"

    def struck(self, candidate: Candidate) -> str:
        return f"{self.cell(candidate.cell)}<>{self.digit(candidate.digit)}"

    def rule(self, rule: Rule) -> str:
        """Name a rule with all its cells, as in `cage (15) at r1c1 r1c2`, so that a typo in it shows."""
        say, cells = self.wording.say, list(map(self.cell, rule.cells))
        if isinstance(rule, House):
            name = str(rule) if self.lang == Language.EN else self.wording.house(rule)
            return say("diagnosis.house", house=name, first=cells[0], last=cells[-1])
        noun = noun_in_words(rule, self.wording)
        if not has_a_place(rule, self.puzzle.rules):
            return noun
        is_told = getattr(rule, "form", None) is Form.LINE and not label_of(rule, self.puzzle.rules)
        if not is_told and (numbers := numbers_on(rule)):
            noun = say("diagnosis.numbered", noun=noun, numbers=" ".join(map(str, numbers)))
        if tag := tags_of(self.puzzle.rules).get(rule):
            noun = f"{noun} ({tag})"
        return say("diagnosis.placed", noun=noun, cells=" ".join(cells))
