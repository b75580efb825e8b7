"""Full rank: the rows and columns, read from either end as numbers, in order of size."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from ..relations import Allowed, AnyRelation, Automaton, Linear, Nested
from ..rules import Cell, Rules
from .clue import Form, Frozen
from .negatives import GridRule

LESS, EQUAL, MORE = -1, 0, 1
_SIDES = 4

Cells = tuple[Cell, ...]


@dataclass(frozen=True)
class FullRank(Frozen):
    """A line's place among all those numbers, from 1 for the lowest. Equal numbers share the better place."""

    line: tuple[Cell, ...]
    rank: int
    may_tie: bool = False

    form = Form.OUTSIDE
    number_field = "rank"
    cell_fields = ("line",)

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        if rules.side != rules.size:
            raise ValueError("full rank needs a square grid with as many digits as rows")
        return cls(tuple(cells), 0 if number is None else number)

    @property
    def variety(self) -> str:
        return "TiedFullRank" if self.may_tie else "FullRank"

    @property
    def text(self) -> str:
        return f"#{self.rank}"

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Return the whole grid, beginning with its own line."""
        return tuple(dict.fromkeys([*self.line, *range(len(self.line) ** 2)]))

    @property
    def rivals(self) -> list[Cells]:
        return [line for line in _readings(len(self.line)) if line != self.line]

    def holds(self, digits: Sequence[int]) -> bool:
        at = dict(zip(self.cells, digits, strict=True))
        own, *others = ([at[cell] for cell in line] for line in (self.line, *self.rivals))
        return 1 + sum(other < own for other in others) == self.rank and (self.may_tie or own not in others)

    def relations(self) -> Iterator[AnyRelation]:
        lower = [_compared(line, self.line, LESS) for line in self.rivals]
        yield Nested(lower, Linear(range(len(lower)), self.rank - 1))
        yield from (_compared(line, self.line, LESS, MORE) for line in self.rivals if not self.may_tie)

    def shortcuts(self, rules: Rules) -> Iterator[AnyRelation]:
        """Where the edges are houses, four numbers start with each digit, and only those are compared."""
        return self._among(self.rivals, rules, (EQUAL, MORE))

    def restated(self, rules: Rules) -> Iterator[AnyRelation]:
        """Nor can those be compared that start on the same side, or whose own clue tells of another digit."""
        clues = (each for each in rules.constraints if type(each) is FullRank)
        others = {each.line for each in clues if (each.rank - 1) // _SIDES != (self.rank - 1) // _SIDES}
        rivals = [line for line in self.rivals if line not in others and _span(line) != _span(self.line)]
        return self._among(rivals, rules, (EQUAL, MORE) if self.may_tie else (MORE,))

    def _among(self, rivals: list[Cells], rules: Rules, behind: tuple[int, ...]) -> Iterator[AnyRelation]:
        readings, houses = _readings(len(self.line)), {house.cells for house in rules.full_houses}
        if self.line not in readings or not houses.issuperset(readings[::2]):
            return
        group, place = divmod(self.rank - 1, _SIDES)
        first = rules.lowest + group
        yield Allowed(self.line[:1], [(first,)])
        for outcomes, count in (((LESS,), place), (behind, _SIDES - 1 - place)):
            alike = [_compared(line, self.line, *outcomes, first=first) for line in rivals]
            yield Nested(alike, Linear(range(len(alike)), count))


@dataclass(frozen=True)
class NoRankTies(GridRule):
    """No two rows or columns, read from either end, are the same number."""

    noun = "rule that no ranks tie"

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        if not rules.side:
            raise ValueError("ranks need a square grid without holes")
        return super().on(cells, rules, number)

    def holds(self, digits: Sequence[int]) -> bool:
        numbers = [tuple(digits[cell] for cell in line) for line in _readings(self.grid.rows)]
        return len(set(numbers)) == len(numbers)

    def relations(self) -> Iterator[AnyRelation]:
        return (_compared(*pair, LESS, MORE) for pair in itertools.combinations(_readings(self.grid.rows), 2))


@functools.cache
def _readings(size: int) -> list[Cells]:
    """List each row and column, forwards and then backwards."""
    return [line.cells[::way] for line in Rules(size, (), rows=size, columns=size).lines for way in (1, -1)]


def _span(line: Sequence[Cell]) -> int:
    """Return a number that tells the side from which a line is read."""
    return line[-1] - line[0]


def _compared(
    one: Sequence[Cell], other: Sequence[Cell], *outcomes: int, first: int | None = None
) -> Automaton:
    """Return the relation that one number compares with another in some way. Both may have to start alike."""
    cells = tuple(itertools.chain(*zip(one, other, strict=True)))
    return Automaton(cells, (first, None, EQUAL), _compare, _is_among(outcomes))


def _compare(state: tuple[int | None, int | None, int], digit: int) -> object:
    """The state is the digit that must come next, the one to compare it with, and the outcome so far."""
    first, held, outcome = state
    if outcome != EQUAL:
        return state
    if first not in (None, digit):
        return None
    return (first, digit, EQUAL) if held is None else (None, None, (held > digit) - (held < digit))


@functools.cache
def _is_among(outcomes: tuple[int, ...]) -> object:
    return lambda state: state[-1] in outcomes
