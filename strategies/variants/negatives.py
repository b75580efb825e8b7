"""Bans that hold all over a grid, between any two cells that are some move apart."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ..relations import Allowed, Distinct, Relation, Test
from ..rules import Cell, Rules, Shape
from .clue import Form, Frozen

Pair = tuple[Cell, Cell]  # the lower cell first
Moves = tuple[tuple[int, int], ...]  # rows down, and columns to the right


@dataclass(frozen=True)
class GridRule(Frozen):
    """A rule that holds all over a grid: a square of some size, unless it has another shape."""

    size: int
    shape: Shape | None = field(default=None, kw_only=True, repr=False)

    form = Form.GRID
    cell_fields: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        return cls(rules.size, shape=None if rules.side == rules.size else rules.shape)

    @property
    def grid(self) -> Rules:
        return _bare(self.size, self.shape)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(self.grid.cells)


@dataclass(frozen=True)
class Ban(GridRule):
    moves: ClassVar[Moves]

    @property
    def pairs(self) -> Sequence[Pair]:
        return _pairs(self.grid, self.moves)

    def allows(self, a: int, b: int) -> bool:
        return a != b

    def holds(self, digits: Sequence[int]) -> bool:
        return all(self.allows(digits[a], digits[b]) for a, b in self.pairs)

    def relations(self) -> Iterator[Relation]:
        return iter(_differing(self))


@functools.cache
def _bare(size: int, shape: Shape | None) -> Rules:
    rows, columns, holes = shape or (size, size, frozenset())
    return Rules(size, (), rows=rows, columns=columns, holes=holes)


@functools.cache
def _pairs(grid: Rules, moves: Moves) -> tuple[Pair, ...]:
    return tuple(
        (cell, grid.cell_at(row + down, column + right))
        for cell, (row, column) in enumerate(map(grid.place_of, grid.cells))
        for down, right in moves
        if grid.has_place(row + down, column + right)
    )


@functools.lru_cache(maxsize=16)
def _differing(ban: Ban) -> list[Relation]:
    return list(map(Distinct, ban.pairs))


@dataclass(frozen=True)
class AntiKnight(Ban):
    """Cells a knight's move apart differ."""

    noun = "anti-knight rule"
    moves = ((1, -2), (1, 2), (2, -1), (2, 1))


@dataclass(frozen=True)
class AntiKing(Ban):
    """Cells that touch at a corner differ."""

    noun = "anti-king rule"
    moves = ((1, -1), (1, 1))


@dataclass(frozen=True)
class Negative(Ban):
    """This is a ban between neighbours, but for the pairs that are spared, as they have a mark."""

    spared: frozenset[Pair] = frozenset()

    cell_fields = ("spared",)
    moves = ((0, 1), (1, 0))

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "spared", frozenset((min(pair), max(pair)) for pair in self.spared))

    @property
    def pairs(self) -> Sequence[Pair]:
        return [pair for pair in super().pairs if pair not in self.spared]

    def relations(self) -> Iterator[Relation]:
        test = _test_of(replace(self, spared=frozenset()))
        return (Allowed(pair, test) for pair in self.pairs)


@functools.cache
def _test_of(ban: Ban) -> Test:
    """Return one test for all puzzles, so that its table is made once."""
    return ban.allows


@dataclass(frozen=True)
class NonConsecutive(Negative):
    """Neighbours do not differ by 1. A dot of either colour spares its pair."""

    noun = "non-consecutive rule"

    @property
    def variety(self) -> str:
        return "SparingNonConsecutive" if self.spared else "NonConsecutive"

    def allows(self, a: int, b: int) -> bool:
        return abs(a - b) != 1


@dataclass(frozen=True)
class NoRatio(Negative):
    """Neighbours are in none of these ratios. A dot of either colour spares its pair."""

    ratios: tuple[int, ...] = (2,)

    noun = "rule that all black dots are given"

    def allows(self, a: int, b: int) -> bool:
        return all(max(a, b) != min(a, b) * ratio for ratio in self.ratios)


@dataclass(frozen=True)
class NoXV(Negative):
    """Neighbours total neither 5 nor 10. An X or a V spares its pair."""

    noun = "rule that every X and V is given"

    def allows(self, a: int, b: int) -> bool:
        return a + b not in (5, 10)
