"""Cells that must hang together, and chaos construction, in which the solver finds the regions."""

import functools
import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..layers import Step
from ..relations import (
    AnyRelation,
    Automaton,
    Connected,
    Linear,
    Neighbours,
    Nested,
    Partition,
    always,
    same,
)
from ..rules import Cell, Extra, Rules, cells_by_label, places_in
from .clue import Form, Frozen

REGIONS = "CC"  # the name of the extras that number each cell's region
_WAYS = ((0, -1), (0, 1), (-1, 0), (1, 0))


def neighbours_among(cells: Sequence[Cell], rules: Rules) -> Neighbours:
    places = {cell: place for place, cell in enumerate(cells)}
    return tuple(
        tuple(places[other] for other in rules.neighbours(cell) if other in places) for cell in cells
    )


def _keeps_graph(cells: Sequence[Cell], neighbours: Neighbours, to: Sequence[Cell]) -> bool:
    edges = {(cells[one], cells[other]) for one, others in enumerate(neighbours) for other in (one, *others)}
    return {(to[one], to[other]) for one, other in edges} == edges


@dataclass(frozen=True)
class ConnectedValues(Frozen):
    """The cells that hold some digits form one piece, which has so many cells if a count is given."""

    cells: tuple[Cell, ...]
    neighbours: Neighbours
    digits: frozenset[int]
    count: int | None = None

    form = Form.GRID
    noun = "rule of connected digits"

    @classmethod
    def among(
        cls, cells: Sequence[Cell], rules: Rules, digits: Sequence[int], count: int | None = None
    ) -> Self:
        """Two of the cells hang together if they share an edge."""
        return cls(tuple(cells), neighbours_among(cells, rules), frozenset(digits), count)

    @classmethod
    def added_to(cls, rules: Rules) -> Rules:
        """The odd digits form one piece."""
        return rules.adding(cls.among(rules.grid_cells, rules, [digit for digit in rules.faces if digit % 2]))

    @property
    def variety(self) -> str:
        return "ConnectedValues" if self.count is None else "CountedConnectedValues"

    def holds(self, digits: Sequence[int]) -> bool:
        return Connected(self.cells, self.neighbours, self.digits, self.count).holds(digits)

    def relations(self) -> Iterator[AnyRelation]:
        yield Connected(self.cells, self.neighbours, self.digits, self.count)

    def shortcuts(self, rules: Rules) -> Iterator[AnyRelation]:
        """Two areas cannot cross, so they do not take turns round a square of cells, or round the edge."""
        earlier = rules.constraints[: rules.constraints.index(self)]
        if self.neighbours != neighbours_among(self.cells, rules):
            return
        for other in earlier:
            if (
                isinstance(other, ConnectedValues)
                and other.neighbours == self.neighbours
                and other.cells == self.cells
                and not other.digits & self.digits
            ):
                step = _taking_turns(self.digits, other.digits)
                yield from (Automaton(ring, (), step, always) for ring in _rings_of(self.cells, rules))

    def moved(self, to: Sequence[Cell]) -> Self:
        if not _keeps_graph(self.cells, self.neighbours, to):
            raise ValueError("the cells that must hang together are tied to their places")
        return self


def _rings_of(cells: Sequence[Cell], rules: Rules) -> Iterator[list[Cell]]:
    """List the cells round each square of four, and round the edge if they fill a rectangle."""
    at = {rules.place_of(cell): cell for cell in cells}
    for first, second, third, fourth in filter(set(cells).issuperset, rules.squares(at.values())):
        yield [first, second, fourth, third]
    (top, left), (bottom, right) = min(at), max(at)
    rectangle = set(places_in((top, left), (bottom - top + 1, right - left + 1)))
    if top < bottom and left < right and at.keys() == rectangle:
        upper = [(top, column) for column in range(left, right)]
        upper += [(row, right) for row in range(top, bottom)]
        lower = [(top + bottom - row, left + right - column) for row, column in upper]
        yield [at[place] for place in upper + lower]


@functools.cache
def _taking_turns(one: frozenset[int], other: frozenset[int]) -> Step:
    """The state is the areas that have been met, in order. A fourth would make them cross."""

    def step(met: tuple[bool, ...], digit: int) -> tuple[bool, ...] | None:
        if digit not in one | other or met[-1:] == (digit in one,):
            return met
        return None if len(met) == 3 else (*met, digit in one)

    return step


@dataclass(frozen=True)
class Chaos(Frozen):
    """The grid falls into connected regions of one size, in which no digit repeats.

    An extra for each cell has its region's number. They count from the lowest digit, in reading order.
    """

    labels: tuple[Cell, ...]
    neighbours: Neighbours
    region_size: int
    lowest: int = 1

    form = Form.GRID
    noun = "chaos construction"

    @staticmethod
    def extras_for(rules: Rules) -> list[Extra]:
        return [Extra(REGIONS, rules.rows * rules.columns, rules.columns, is_overlay=True)]

    @classmethod
    def added_to(cls, rules: Rules) -> Rules:
        """Its regions take the place of the boxes."""
        return with_chaos(rules.with_boxes([]))

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        """The rules must have the extras of `extras_for`. The number is the cells of a region."""
        size = number or max(rules.rows, rules.columns)
        count, rest = divmod(len(rules.grid_cells), size)
        if rules.holes or rest or max(size, count) > rules.size:
            raise ValueError(f"the grid cannot be cut into regions of {size} cells")
        return cls(tuple(labels_of(rules)), neighbours_among(rules.grid_cells, rules), size, rules.lowest)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (*range(len(self.labels)), *self.labels)

    def holds(self, digits: Sequence[int]) -> bool:
        in_order = list(dict.fromkeys(digits[len(self.labels) :]))
        are_numbered = in_order == list(range(self.lowest, self.lowest + len(in_order)))
        return are_numbered and self._partition.holds(digits)

    def relations(self) -> Iterator[AnyRelation]:
        yield self._partition
        count = len(self.labels) // self.region_size
        yield Automaton(self.labels, self.lowest, _numbering, self.lowest + count)

    def moved(self, to: Sequence[Cell]) -> Self:
        return self

    @property
    def _partition(self) -> Partition:
        return Partition(range(len(self.labels)), self.labels, self.neighbours, self.region_size)


def _numbering(unused: int, label: int) -> int | None:
    """The state is the lowest number that no region has yet."""
    return None if label > unused else max(unused, label + 1)


def with_chaos(rules: Rules) -> Rules:
    """Return the rules with regions for the solver to find, beside any boxes that they have."""
    rules = replace(rules, extras=(*rules.extras, *Chaos.extras_for(rules)))
    return rules.adding(Chaos.on((), rules))


def with_regions_of(rules: Rules, solution: Sequence[Hashable]) -> Rules:
    """Return the rules with the regions of a chaos construction's solution as their boxes, to draw them."""
    if not any(extra.name == REGIONS for extra in rules.extras):
        return rules
    return rules.with_boxes(cells_by_label(solution[label] for label in labels_of(rules)).values())


def labels_of(rules: Rules) -> range:
    """Return the extras that number each cell's region."""
    for extra in rules.extras:
        if extra.name == REGIONS:
            return rules.cells_of(extra)
    raise ValueError("it needs a chaos construction")


@dataclass(frozen=True)
class ChaosCount(Frozen):
    """A cell's digit, with the offset, is how many of some cells lie in the region of the first of them."""

    cell: Cell
    labels: tuple[Cell, ...]
    offset: int = 0

    form = Form.CELL
    cell_fields = ("cell", "labels")
    noun = "region count"

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        yield cls.around(cells[0], rules)

    @classmethod
    def around(cls, cell: Cell, rules: Rules, offset: int = 0) -> Self:
        """It counts among the cell and the eight that touch it."""
        row, column = rules.place_of(cell)
        places = itertools.product((row, row - 1, row + 1), (column, column - 1, column + 1))
        cells = [rules.cell_at(*place) for place in places if rules.has_place(*place)]
        return cls(cell, tuple(labels_of(rules)[each] for each in cells), offset)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell, *self.labels)

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] + self.offset == list(digits[1:]).count(digits[1])

    def relations(self) -> Iterator[AnyRelation]:
        flags = [same(self.labels[0], label) for label in self.labels if label != self.labels[0]]
        total = len(self.labels) - len(flags) - self.offset
        yield Nested([self.cell, *flags], Linear(range(len(flags) + 1), total, [1] + [-1] * len(flags)))

    def tidied(self) -> Self:
        return replace(self, labels=(self.labels[0], *sorted(self.labels[1:])))


@dataclass(frozen=True)
class ChaosArrow(Frozen):
    """A cell's digit, with the offset, is how many cells its region runs along some arms without a gap.

    The arms start in one cell, which counts once.
    """

    cell: Cell
    arms: tuple[tuple[Cell, ...], ...]
    offset: int = 0

    form = Form.CELL
    cell_fields = ("cell", "arms")
    noun = "region arrow"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(self.arms) or len({arm[0] for arm in self.arms}) != 1:
            raise ValueError("the arms of a region arrow must start in one cell")

    @classmethod
    def sample(cls, cells: Sequence[Cell], solution: Sequence[int], rules: Rules) -> Iterator[Self]:
        """It may have any of the four arms."""
        arms = [arm for arm in cls.around(cells[0], rules).arms if arm[1:]]
        return (cls(cells[0], some) for count in (4, 3, 2, 1) for some in itertools.combinations(arms, count))

    @classmethod
    def around(cls, cell: Cell, rules: Rules, offset: int = 0) -> Self:
        """Its arms run to all four edges."""
        rays = (rules.ray(*rules.place_of(cell), *way) for way in _WAYS)
        return cls(cell, tuple(tuple(labels_of(rules)[each] for each in ray) for ray in rays), offset)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell, *itertools.chain(*self.arms))

    def holds(self, digits: Sequence[int]) -> bool:
        at = dict(zip(self.cells, digits, strict=True))
        runs = (itertools.takewhile(digits[1].__eq__, (at[label] for label in arm[1:])) for arm in self.arms)
        return digits[0] + self.offset == 1 + len(list(itertools.chain(*runs)))

    def relations(self) -> Iterator[AnyRelation]:
        flags = [same(arm[0], label) for arm in self.arms for label in arm[1:]]
        step = _running(tuple(len(arm) - 1 for arm in self.arms))
        count = Automaton(range(len(flags) + 1), (0, 1 - self.offset, True), step, ())
        yield Nested([*flags, self.cell], count)

    def tidied(self) -> Self:
        return replace(self, arms=tuple(sorted(arm for arm in self.arms if arm[1:])) or self.arms[:1])


@functools.lru_cache(maxsize=256)
def _running(lengths: tuple[int, ...]) -> Step:
    """The state is the place, the count so far, and whether this arm has had no gap."""
    ends = set(itertools.accumulate(lengths))

    def step(state: tuple[int, int, bool], value: int) -> tuple[int, ...] | None:
        place, count, is_unbroken = state
        if place == sum(lengths):
            return () if value == count else None
        goes_on = is_unbroken and value == 1
        return place + 1, count + goes_on, goes_on or place + 1 in ends

    return step
