"""The disguised copies that follow each training puzzle of a data set."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batch.table import Column, Grids, Table
from ..puzzles.puzzle import Puzzle
from ..tasks.equivalence.shuffling import disguised, if_a_grid, random_symmetry
from .labels import RESERVED

_GRID = re.compile("[0-9.]{81}")


def with_copies(table: Table, rows: NDArray[Any], augment: int, seed: int, first: int) -> Table:
    """Return some rows, each followed by its copies. `first` is the number of copies made before these.

    Any grid in the input's own columns is disguised alike.
    """
    table = table.select(np.repeat(rows, 1 + augment))
    copies = np.flatnonzero(np.arange(len(table)) % (1 + augment))
    if not len(copies):
        return table
    unusual = {}  # by row, the puzzles that are more than 81 digits, each with its symmetry
    places = table.places[copies].tolist()
    for number, (row, place) in enumerate(zip(copies.tolist(), places, strict=True), first):
        if isinstance(puzzle := table.batch.unusual.get(place), Puzzle):
            unusual[row] = puzzle, random_symmetry(puzzle, seed, number)

    def in_disguise(name: str, texts: list[Any]) -> list[Any]:
        standard = [text if isinstance(text, str) and _GRID.fullmatch(text) else "" for text in texts]
        moved = disguised(np.array(standard, "S81")[copies], seed, first).astype(str).tolist()
        for row, grid in zip(copies.tolist(), moved, strict=True):
            if row in unusual and name == "puzzle":
                puzzle, symmetry = unusual[row]
                texts[row] = str(symmetry.image_of(puzzle))
            elif row in unusual:
                texts[row] = if_a_grid(texts[row], *unusual[row])
            elif standard[row]:
                texts[row] = grid.replace(".", "0") if "0" in standard[row] else grid
        return texts

    columns: dict[str, Column] = {}
    for name, column in table.columns.items():
        if isinstance(column, Grids) and not unusual:
            columns[name] = Grids(column.codes.astype("S81"))
            columns[name].codes[copies] = disguised(columns[name].codes[copies], seed, first)
        elif isinstance(column, Grids) or (name not in RESERVED and _has_text(column)):
            columns[name] = column.holding(in_disguise(name, column.values()))
    return table.adding(columns)


def _has_text(column: Column) -> bool:
    return any(isinstance(each, str) for each in column.values())
