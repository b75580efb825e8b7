"""Cells, houses and candidates, and the names that players give them."""

import re
from typing import Literal, NamedTuple, Self

Cell = int  # 0..80 in reading order; people see r1c1..r9c9

DIGITS = range(1, 10)


def cell_name(cell: Cell) -> str:
    """The name of a cell.

    >>> cell_name(67)
    'r8c5'
    """
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def parse_cell(name: str) -> Cell:
    """The cell named `r8c5` or, with the rows lettered A to I, `H5`."""
    match = re.fullmatch(r"(?:r([1-9])c|([a-i]))([1-9])", name.strip().lower())
    if not match:
        raise ValueError(f"{name!r} is not a cell; write one as r8c5 or H5")
    row = int(match[1]) - 1 if match[1] else "abcdefghi".index(match[2])
    return row * 9 + int(match[3]) - 1


class Candidate(NamedTuple):
    """A digit, 1 to 9, in a cell."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"({self.digit}){cell_name(self.cell)}"

    def excludes(self, other: Self) -> bool:
        """Whether the two cannot both hold, by the rules alone."""
        if self.cell == other.cell:
            return self.digit != other.digit
        return self.digit == other.digit and other.cell in PEERS[self.cell]


class House(NamedTuple):
    """A box, a column or a row, numbered from 1. Boxes go in reading order."""

    kind: Literal["box", "column", "row"]
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Its nine cells, in reading order."""
        return _CELLS_OF[self]


def houses_of(cell: Cell) -> tuple[House, House, House]:
    """A cell's box, row and column."""
    row, column = divmod(cell, 9)
    return (
        House("box", row // 3 * 3 + column // 3 + 1),
        House("row", row + 1),
        House("column", column + 1),
    )


def _group_cells() -> dict[House, tuple[Cell, ...]]:
    cells: dict[House, tuple[Cell, ...]] = {}
    for cell in range(81):
        for house in houses_of(cell):
            cells[house] = (*cells.get(house, ()), cell)
    return cells


_CELLS_OF = _group_cells()

HOUSES: tuple[House, ...] = tuple(sorted(_CELLS_OF))  # boxes, columns, rows
PEERS: tuple[frozenset[Cell], ...] = tuple(
    frozenset(peer for house in houses_of(cell) for peer in house.cells) - {cell} for cell in range(81)
)
