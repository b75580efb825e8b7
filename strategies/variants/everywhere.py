"""Rules that hold all over a grid, and look at more than two neighbours."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..layers import Step
from ..relations import Allowed, Automaton, Distinct, Relation, Test
from ..rules import Cell, Extra, Rules
from .clue import Form, Frozen
from .counts import having
from .grids import box_for
from .negatives import GridRule


@dataclass(frozen=True)
class AntiTaxicab(GridRule):
    """No two cells that hold a digit are just so many steps apart, along rows and columns."""

    noun = "anti-taxicab rule"

    def holds(self, digits: Sequence[int]) -> bool:
        return not any(digits[one] == digits[other] == steps for one, other, steps in _walks(self.grid))

    def relations(self) -> Iterator[Relation]:
        return (Allowed((one, other), _not_both(steps)) for one, other, steps in _walks(self.grid))


@functools.cache
def _walks(grid: Rules) -> list[tuple[Cell, Cell, int]]:
    """List the pairs of cells that are at most the highest digit apart, each with its distance."""
    pairs = itertools.combinations(enumerate(map(grid.place_of, grid.cells)), 2)
    walks = ((one, other, abs(r - row) + abs(c - column)) for (one, (row, column)), (other, (r, c)) in pairs)
    return [(one, other, steps) for one, other, steps in walks if steps <= grid.size]


@functools.cache
def _not_both(digit: int) -> Test:
    return lambda a, b: not a == b == digit


@dataclass(frozen=True)
class GlobalEntropy(GridRule):
    """Every square of four cells holds a low, a middle and a high digit, of those from 1 to 9."""

    noun = "global entropy rule"

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        if rules.faces != range(1, 10) and cls is GlobalEntropy:
            raise ValueError("global entropy needs the digits 1 to 9")
        return super().on(cells, rules)

    @staticmethod
    def class_of(digit: int) -> int:
        return (digit - 1) // 3

    def holds(self, digits: Sequence[int]) -> bool:
        squares = self.grid.squares(self.cells)
        return all({self.class_of(digits[cell]) for cell in each} >= {0, 1, 2} for each in squares)

    def relations(self) -> Iterator[Relation]:
        return (Automaton(each, 0b111, _meeting(self.class_of), 0) for each in self.grid.squares(self.cells))


@dataclass(frozen=True)
class GlobalMod(GlobalEntropy):
    """Every square of four cells holds digits with all three remainders by 3."""

    noun = "global modular rule"

    @staticmethod
    def class_of(digit: int) -> int:
        return digit % 3


@functools.cache
def _meeting(class_of: Callable[[int], int]) -> Step:
    """The state is a mask of the classes that are still to be met."""
    return lambda wanted, digit: wanted & ~(1 << class_of(digit))


@dataclass(frozen=True)
class DutchFlatmates(GridRule):
    """Every 5 has a 1 just above it, or a 9 just below it."""

    noun = "Dutch flatmates rule"

    def _flats(self) -> Iterator[tuple[Cell, dict[Cell, int]]]:
        """Return each cell, with the digit that would help it in each neighbour."""
        grid = self.grid
        for cell, (row, column) in enumerate(map(grid.place_of, grid.cells)):
            mates = ((row - 1, 1), (row + 1, 9))
            yield cell, {grid.cell_at(at, column): digit for at, digit in mates if grid.has_place(at, column)}

    def holds(self, digits: Sequence[int]) -> bool:
        fives = (mates for cell, mates in self._flats() if digits[cell] == 5)
        return all(any(digits[cell] == digit for cell, digit in mates.items()) for mates in fives)

    def relations(self) -> Iterator[Relation]:
        return (Allowed((cell, *mates), _has_mate(tuple(mates.values()))) for cell, mates in self._flats())

    def moved(self, to: Sequence[Cell]) -> Self:
        if any(self.grid.place_of(cell)[0] != self.grid.place_of(to[cell])[0] for cell in self.cells):
            raise ValueError("flatmates live above and below each other")
        return self


@functools.cache
def _has_mate(wanted: tuple[int, ...]) -> Test:
    return lambda digit, *mates: digit != 5 or any(a == b for a, b in zip(mates, wanted, strict=True))


@dataclass(frozen=True)
class Doppelganger(Frozen):
    """Each row, column and box holds a 0 and lacks one other digit, and no two of a kind lack the same.

    Nor do the houses that meet at a 0. The digit that a house lacks is an extra, which is its last cell here.
    """

    kinds: tuple[tuple[tuple[Cell, ...], ...], ...]

    form = Form.GRID
    cell_fields = ("kinds",)
    noun = "doppelganger rule"

    @staticmethod
    def extras_for(rules: Rules) -> list[Extra]:
        """Return what the rows lack, which ISS draws as a column, and then the columns and the boxes."""
        box = box_for(rules.rows, rules.columns, rules.rows)
        boxes = [Extra("DGB", rules.rows, box[1])] if box else []
        return [Extra("DGC", rules.rows), Extra("DGR", rules.rows), *boxes]

    @classmethod
    def added_to(cls, rules: Rules) -> Rules:
        wider = replace(rules, size=rules.size + 1, lowest=0, extras=tuple(cls.extras_for(rules)))
        return super().added_to(wider)

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        """The rules must have the extras of `extras_for`."""
        extras = cls.extras_for(rules)
        if rules.side != rules.size - 1 or rules.lowest or not set(extras) <= set(rules.extras):
            raise ValueError("a doppelganger needs a square grid, with the digits from 0 to its side")
        kinds = []
        for kind, extra in zip(("row", "column", "box"), extras, strict=False):
            if not (houses := [house.cells for house in rules.houses if house.kind == kind]):
                continue
            if len(houses) != extra.length or any(len(each) != rules.rows for each in houses):
                raise ValueError("a doppelganger needs boxes that are as large as its rows")
            lacks = rules.cells_of(extra)
            kinds.append(tuple((*cells, lack) for cells, lack in zip(houses, lacks, strict=True)))
        return cls(tuple(kinds))

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for houses in self.kinds for house in houses for cell in house}))

    def _lacks_at(self) -> dict[Cell, list[Cell]]:
        lacks: dict[Cell, list[Cell]] = {}
        for *cells, lack in itertools.chain(*self.kinds):
            for cell in cells:
                lacks.setdefault(cell, []).append(lack)
        return lacks

    def holds(self, digits: Sequence[int]) -> bool:
        at = dict(zip(self.cells, digits, strict=True))
        groups: list[Sequence[Cell]] = [*itertools.chain(*self.kinds)]
        groups += [[house[-1] for house in houses] for houses in self.kinds]
        groups += [lacks for cell, lacks in self._lacks_at().items() if at[cell] == 0]
        are_apart = all(len({at[cell] for cell in group}) == len(group) for group in groups)
        return are_apart and all(at[house[-1]] for house in itertools.chain(*self.kinds))

    def relations(self) -> Iterator[Relation]:
        for houses in self.kinds:
            yield from map(Distinct, [*houses, [house[-1] for house in houses]])
            yield from (Allowed(house[-1:], bool) for house in houses)
        for cell, lacks in self._lacks_at().items():
            yield from (Allowed((cell, *pair), _differ_at_zero) for pair in itertools.combinations(lacks, 2))

    def shortcuts(self, rules: Rules) -> Iterator[Relation]:
        """Each digit but 0 is lacked by one house of each kind."""
        for houses in self.kinds:
            lacks = [house[-1] for house in houses]
            yield from (having(lacks, digit) for digit in rules.faces[1:])

    def moved(self, to: Sequence[Cell]) -> Self:
        """A house's extra goes with it, so the extras' own places must not matter to any other rule."""
        if any(to[cell] != cell for cell in self.cells):
            raise ValueError("the digits that houses lack are tied to their places")
        return self


def _differ_at_zero(digit: int, one: int, other: int) -> bool:
    return digit != 0 or one != other
