"""What a check calls the cells, digits and rules of a puzzle."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from strategies.rules import Candidate, Cell, House
from strategies.variants.clue import Form, has_a_place, noun_for, number_field_of, number_of, numbers_on

from ...language import Language, Notation, Wording
from ...language.rule_words import clue_in_words
from ...puzzles.alphabets import grid_text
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
        """Name a rule, as in `cage (15) at r1c1 r1c2`. Other languages name it as their explanations do."""
        if self.lang != Language.EN:
            return self.wording.house(rule) if isinstance(rule, House) else clue_in_words(rule, self.wording)
        if isinstance(rule, House):
            return f"{rule} from {self.cell(rule.cells[0])} to {self.cell(rule.cells[-1])}"
        if not has_a_place(rule, self.puzzle.rules):
            return noun_for(rule)
        numbers = () if getattr(rule, "form", None) is Form.LINE else numbers_on(rule)
        written = f" ({' '.join(map(str, numbers))})" if numbers else ""
        return f"{noun_for(rule)}{written} at {' '.join(map(self.cell, rule.cells))}"
