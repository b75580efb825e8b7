"""Which filled cells break the rules as they stand, with no look at the empty cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from strategies import STANDARD, Cell, Constraint, Distinct, House, Rules
from strategies.relations import told_relations

from ..language import Language, Wording


@dataclass(frozen=True, slots=True)
class Clash:
    """A clash is a digit that stands more than once in a house."""

    house: House
    digit: int
    cells: tuple[Cell, ...]
    rules: Rules = field(default=STANDARD, kw_only=True, repr=False)
    alphabet: str = field(default="", kw_only=True, repr=False, compare=False)

    def __str__(self) -> str:
        times = "twice" if len(self.cells) == 2 else f"{len(self.cells)} times"
        wording = Wording(Language.EN, rules=self.rules)
        digit = self.alphabet[self.digit - 1] if self.alphabet else wording.digit(self.digit)
        return f"{wording.house(self.house)} has {digit} {times}: {', '.join(map(wording.cell, self.cells))}"


class Breach(NamedTuple):
    """A breach is some filled cells that break a constraint."""

    constraint: Constraint
    cells: Sequence[Cell]


def clashes_in(digits: Sequence[int], rules: Rules, alphabet: str = "") -> list[Clash]:
    return [
        Clash(house, digit, cells, rules=rules, alphabet=alphabet)
        for house in rules.houses
        for digit, cells in _repeats(house.cells, digits)
    ]


def breaches_in(digits: Sequence[int], rules: Rules) -> list[Breach]:
    """List them constraint by constraint. Once all of a constraint's cells are filled, `holds` decides."""
    found: dict[Constraint, list[Sequence[Cell]]] = {each: [] for each in rules.constraints}
    for relation, constraint in told_relations(rules):
        if isinstance(relation, Distinct):
            found[constraint] += [cells for _, cells in _repeats(relation.cells, digits)]
        elif all(digits[cell] for cell in relation.cells) and not rules.keeps(relation, digits):  # type: ignore[arg-type]
            found[constraint].append(relation.cells)
    for constraint, groups in found.items():
        if all(digits[cell] for cell in constraint.cells):
            found[constraint] = [] if rules.keeps(constraint, digits) else groups or [constraint.cells]
    return [Breach(constraint, cells) for constraint, groups in found.items() for cells in groups]


def _repeats(cells: Sequence[Cell], digits: Sequence[int]) -> list[tuple[int, tuple[Cell, ...]]]:
    """Return each digit that more than one of some cells holds, with those cells."""
    held = [digits[cell] for cell in cells if digits[cell]]
    if len(set(held)) == len(held):
        return []
    repeated = sorted({digit for digit in held if held.count(digit) > 1})
    return [(digit, tuple(cell for cell in cells if digits[cell] == digit)) for digit in repeated]
