"""What is true of a puzzle, whatever its disguise: its solution, its level and ER, and its class."""

from dataclasses import replace

import numpy as np

from strategies.ladder import LEVELS

from ..batch.kept import KeptColumns
from ..batch.statuses import is_ok, warn_of
from ..batch.table import PLACE, Table
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import WorkbenchError
from ..tasks.rating.rater import Rate

COLUMNS = ("puzzle", "solution", "level", "er")

# These are in brackets, so that the input's own columns keep their names.
CLASS, CLUES = "(class)", "(clues)"
RESERVED = (*COLUMNS, CLASS, CLUES, PLACE)


def labelling(time_limit: float | None, *, er: bool = True) -> Rate:
    return Rate(LEVELS, time_limit, er=er, canonical=True)


def labels_in(table: Table, kept: KeptColumns) -> Table:
    """Return the labels and the input's columns of the puzzles that are `ok`. Each other one is named."""
    unread = {}  # a stored solution makes these `ok`, but a data set would lose what was not read
    places = table.places.tolist()
    for row in np.flatnonzero(is_ok(table)).tolist() if table.batch.unusual else ():
        if isinstance(puzzle := table.batch.unusual.get(places[row]), Puzzle) and puzzle.caveat:
            unread[row] = {"status": Status.UNREAD_RULES, "message": puzzle.caveat}
    usable = is_ok(table := table.overlaid(unread))
    warn_of(table, ~usable)
    return labels_beside(table.select(usable), kept)


def labels_beside(table: Table, kept: KeptColumns) -> Table:
    columns = {name: table[name] for name in (*COLUMNS, PLACE)}
    columns |= {CLUES: table["clues"], CLASS: table["canonical"]}
    return kept.beside(replace(table, columns=columns))


def column_named(name: str, kept: KeptColumns, purpose: str) -> str:
    """Return a label or one of the input's columns, as tables have it. A name matches in any case."""
    columns = {"er": "er", "level": "level", "clues": CLUES} | {each: each for each in kept.names}
    name = name if name in columns else next((each for each in columns if each.lower() == name.lower()), name)
    if name not in columns:
        raise WorkbenchError(f"there is no column {name!r} to {purpose}; choose from {', '.join(columns)}")
    return columns[name]
