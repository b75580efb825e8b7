"""Marks on one cell."""

import functools
import operator
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ..relations import Allowed, Relation, Test
from ..rules import Cell, Rules
from .clue import CellOrder, Form, Frozen


@dataclass(frozen=True)
class CellMark(Frozen):
    """This is a mark on one cell."""

    cell: Cell

    form = Form.CELL
    cell_fields: ClassVar[tuple[str, ...]] = ("cell",)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)


@dataclass(frozen=True)
class Odd(CellMark):
    """The cell's digit is odd."""

    noun = "odd cell"

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] % 2 == 1

    def relations(self) -> Iterator[Relation]:
        yield Allowed(self.cells, [(digit,) for digit in range(1, 26, 2)])

    def inverted(self, size: int) -> Frozen | None:
        return None if size % 2 else Even(self.cell)


@dataclass(frozen=True)
class Even(CellMark):
    """The cell's digit is even."""

    noun = "even cell"

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] % 2 == 0

    def relations(self) -> Iterator[Relation]:
        yield Allowed(self.cells, [(digit,) for digit in range(0, 26, 2)])

    def inverted(self, size: int) -> Frozen | None:
        return None if size % 2 else Odd(self.cell)


@dataclass(frozen=True)
class Fortress(CellMark):
    """The cell's digit is above those of some neighbours or, if it is no maximum, below them."""

    neighbours: tuple[Cell, ...]
    is_maximum: bool = True

    cell_fields = ("cell", "neighbours")
    cell_order = CellOrder.ANY

    @classmethod
    def on(cls, cells: Sequence[Cell], rules: Rules, number: int | None = None) -> Self:
        return cls.among(cells[:1], rules)[0]

    @classmethod
    def among(cls, marked: Collection[Cell], rules: Rules, *, is_maximum: bool = True) -> list[Self]:
        """Return one for each marked cell. Neighbours that both have the mark are not compared."""
        return [
            cls(cell, tuple(other for other in rules.neighbours(cell) if other not in marked), is_maximum)
            for cell in marked
        ]

    @property
    def variety(self) -> str:
        return self.noun.title()

    @property
    def noun(self) -> str:
        return "maximum" if self.is_maximum else "minimum"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell, *self.neighbours)

    def holds(self, digits: Sequence[int]) -> bool:
        own, *others = digits
        return all(own > other if self.is_maximum else own < other for other in others)

    def relations(self) -> Iterator[Relation]:
        test = operator.gt if self.is_maximum else operator.lt
        return (Allowed((self.cell, other), test) for other in self.neighbours)

    def inverted(self, size: int) -> Self:
        return replace(self, is_maximum=not self.is_maximum)


@dataclass(frozen=True)
class Indexer(CellMark):
    """The cell's digit says where, in a house of the cell, the number of the cell's own place stands.

    So for a column indexer, d in r3c5 puts 5 in column d of row 3.
    """

    kind: str  # column, row or box
    house: tuple[Cell, ...]
    is_full: bool = field(default=True, kw_only=True, repr=False)  # its digits are 1 to its length

    cell_fields = ("cell", "house")

    @classmethod
    def at(cls, cell: Cell, kind: str, rules: Rules) -> Self:
        within = {"column": "row", "row": "column"}.get(kind, kind)
        if cell in rules.cells:
            for house in rules.houses_of(cell):
                if house.kind == within:
                    return cls(cell, kind, house.cells, is_full=rules.faces == range(1, len(house.cells) + 1))
        raise ValueError(f"a {kind} indexer needs a cell in a {within}")

    @property
    def noun(self) -> str:
        return f"{self.kind} indexer"

    @property
    def variety(self) -> str:
        return f"{self.kind.title()}Indexer"

    def moved(self, to: Sequence[Cell]) -> Self:
        indexer = super().moved(to)
        if list(house := indexer.house) != sorted(house):
            raise ValueError("an indexer counts to the right or downwards")
        is_in_row = house[-1] - house[0] < len(house)
        return indexer if self.kind == "box" else replace(indexer, kind="column" if is_in_row else "row")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.house

    def holds(self, digits: Sequence[int]) -> bool:
        place = self.house.index(self.cell)
        return 0 < digits[place] <= len(digits) and digits[digits[place] - 1] == place + 1

    def relations(self) -> Iterator[Relation]:
        own = self.house.index(self.cell) + 1
        if not self.is_full:
            yield Allowed((self.cell,), [(place,) for place in range(1, len(self.house) + 1)])
        for place, cell in enumerate(self.house, 1):
            if place != own:
                yield Allowed((self.cell, cell), implies(place, own))


@functools.cache
def implies(pointer: int, target: int) -> Test:
    return lambda a, b: a != pointer or b == target
