"""Groups of cells in which the order does not matter, and copies of such groups."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..relations import Automaton, Distinct, Linear, Relation
from ..rules import SYMBOLS, Cell, Rules
from .clue import Area, Clue, Form, Frozen
from .counts import Listed

HEAVIEST = 1_000_000


@dataclass(frozen=True)
class Total(Clue):
    """Its digits make a total, and may repeat."""

    total: int

    number_field = "total"

    def holds(self, digits: Sequence[int]) -> bool:
        return sum(digits) == self.total

    def relations(self) -> Iterator[Relation]:
        yield Linear(self.cells, self.total)

    def inverted(self, size: int) -> Self | None:
        return replace(self, total=_inverse(self.total, len(self.cells), size))


@dataclass(frozen=True)
class Cage(Area):
    """A killer cage: different digits, which make the total if there is one."""

    total: int | None = None

    number_field = "total"

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == len(digits) and self.total in (None, sum(digits))

    def relations(self) -> Iterator[Relation]:
        yield Distinct(self.cells)
        if self.total is not None:
            yield Linear(self.cells, self.total)

    def lessened(self, rules: Rules) -> Iterator[Self]:
        if self.total is not None:
            yield replace(self, total=None)

    def inverted(self, size: int) -> Self | None:
        return (
            None if self.total is None else replace(self, total=_inverse(self.total, len(self.cells), size))
        )


@dataclass(frozen=True)
class Sum(Total, Area):
    """Digits that make a total, and may repeat."""


@dataclass(frozen=True)
class WeightedSum(Clue):
    """The digits, each times its weight, make a total."""

    total: int
    weights: tuple[int, ...]

    form = Form.CAGE
    number_field = "total"

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.weights) != len(self.cells) or not all(abs(each) <= HEAVIEST for each in self.weights):
            raise ValueError(f"a weighted sum needs a weight for each cell, of at most {HEAVIEST:,}")

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """The weights count up from 1, in reading order."""
        total = sum(weight * solution[cell] for weight, cell in enumerate(sorted(cells), 1))
        yield cls(tuple(sorted(cells)), total, tuple(range(1, len(cells) + 1)))

    @property
    def text(self) -> str:
        return f"Σ{self.total}"

    def holds(self, digits: Sequence[int]) -> bool:
        return sum(weight * digit for weight, digit in zip(self.weights, digits, strict=True)) == self.total

    def relations(self) -> Iterator[Relation]:
        yield Linear(self.cells, self.total, self.weights)

    def tidied(self) -> Self:
        cells, weights = zip(*sorted(zip(self.cells, self.weights, strict=True)), strict=True)
        return replace(self, cells=cells, weights=weights)

    def inverted(self, size: int) -> Self:
        return replace(self, total=_inverse(self.total, sum(self.weights), size))


@dataclass(frozen=True)
class ExtraRegion(Area):
    """Shaded cells with different digits. They may be fewer than a house has."""

    lengths = range(4, 10)

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """One within a house would say nothing."""
        if not rules.houses_with(*cells):
            yield cls(tuple(cells))

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == len(digits)

    def relations(self) -> Iterator[Relation]:
        yield Distinct(self.cells)


@dataclass(frozen=True)
class Quadruple(Listed):
    """The cells round a corner hold each listed digit, at least as often as it is listed."""

    form = Form.CORNER

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        digits = sorted(solution[cell] for cell in cells)
        for count in (4, 3, 2):
            yield from (cls(tuple(cells), some) for some in itertools.combinations(digits, count))


@dataclass(frozen=True)
class _Twins(Frozen):
    first: tuple[Cell, ...]
    second: tuple[Cell, ...]

    form = Form.CAGE
    cell_fields = ("first", "second")
    lengths = range(3, 5)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < len(self.first) == len(self.second):
            raise ValueError("groups that match must have the same number of cells")

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        """The first half of the cells is one group, and the second half is the other."""
        return cls(tuple(cells[: len(cells) // 2]), tuple(cells[len(cells) // 2 :]))

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """The second group has the shape of the first, and does not touch it."""
        first = sorted(cells)
        near, places = {*first}.union(*map(rules.neighbours, first)), list(map(rules.place_of, first))
        digits = sorted(solution[cell] for cell in first)
        for row, column in (rules.place_of(cell) for cell in rules.grid_cells if solution[cell] in digits):
            moved = [(row + r - places[0][0], column + c - places[0][1]) for r, c in places]
            second = [rules.cell_at(*place) for place in moved if rules.has_place(*place)]
            if sorted(solution[cell] for cell in second) == digits and near.isdisjoint(second):
                yield cls(tuple(first), tuple(second))

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.first + self.second


@dataclass(frozen=True)
class Clone(_Twins):
    """Two groups hold the same digits, place by place."""

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[: len(self.first)] == digits[len(self.first) :]

    def relations(self) -> Iterator[Relation]:
        return (Linear.balance([a], [b]) for a, b in zip(self.first, self.second, strict=True))

    def tidied(self) -> Self:
        first, second = sorted([self.first, self.second], key=sorted)
        return type(self)(*zip(*sorted(zip(first, second, strict=True)), strict=True))


@dataclass(frozen=True)
class SameValues(_Twins):
    """Two groups hold the same digits, in any order."""

    noun = "pair of matching groups"

    def holds(self, digits: Sequence[int]) -> bool:
        return sorted(digits[: len(self.first)]) == sorted(digits[len(self.first) :])

    def relations(self) -> Iterator[Relation]:
        in_turn = [cell for pair in zip(self.first, self.second, strict=True) for cell in pair]
        yield Linear.balance(self.first, self.second)
        for digit in range(len(SYMBOLS) + 1):
            yield Automaton(in_turn, (0, 1), _surplus_of(digit), (0, 1))

    def tidied(self) -> Self:
        return type(self)(*sorted([tuple(sorted(self.first)), tuple(sorted(self.second))]))


def _inverse(total: int, count: int, size: int) -> int:
    """Return the total of so many digits, once each d is size + 1 - d."""
    return count * (size + 1) - total


@functools.cache
def _surplus_of(counted: int) -> Callable[[tuple[int, int], int], tuple[int, int]]:
    """The state is the first group's lead, and the sign of the group whose turn it is."""
    return lambda state, digit: (state[0] + state[1] * (digit == counted), -state[1])
