"""The disguised copies that follow each training puzzle of a data set."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batch.table import Column, Grids, Table
from ..tasks.equivalence.disguises import Disguises
from ..tasks.equivalence.shuffling import disguised
from .labels import RESERVED


def with_copies(table: Table, rows: NDArray[Any], augment: int, seed: int, first: int) -> Table:
    """Return some rows, each followed by its copies. `first` is the number of copies made before these.

    Any grid in the input's own columns is disguised alike.
    """
    table = table.select(np.repeat(rows, 1 + augment))
    copies = np.flatnonzero(np.arange(len(table)) % (1 + augment))
    if not len(copies):
        return table
    disguises = Disguises(seed, first, table.batch, table.places[copies].tolist())
    unusual, columns = disguises.images, dict[str, Column]()
    for name, column in table.columns.items():
        if isinstance(column, Grids) and not unusual:
            columns[name] = Grids(column.codes.astype("S81"))
            columns[name].codes[copies] = disguised(columns[name].codes[copies], seed, first)
        elif isinstance(column, Grids) or name not in RESERVED:
            values = np.fromiter(column.values(), object)
            moved = disguises.of_column(before := values[copies].tolist())
            for at, image in unusual.items() if name == "puzzle" else ():
                moved[at] = str(image)
            if moved != before:
                values[copies] = np.fromiter(moved, object)
                columns[name] = column.holding(values.tolist())
    return table.adding(columns)
