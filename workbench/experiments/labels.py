"""What is true of a puzzle, whatever its disguise: its solution, its level and ER, and its class."""

from dataclasses import replace

from strategies.ladder import LEVELS

from ..batch.kept import KeptColumns
from ..batch.statuses import is_ok, warn_of
from ..batch.table import PLACE, Table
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
    usable = is_ok(table)
    warn_of(table, ~usable)
    return labels_beside(table.select(usable), kept)


def labels_beside(table: Table, kept: KeptColumns) -> Table:
    columns = {name: table[name] for name in (*COLUMNS, PLACE)}
    columns |= {CLUES: table["clues"], CLASS: table["canonical"]}
    return kept.beside(replace(table, columns=columns))


def column_named(name: str, kept: KeptColumns, purpose: str) -> str:
    """Return a label or one of the input's columns, as tables have it."""
    columns = {"er": "er", "level": "level", "clues": CLUES} | {each: each for each in kept.names}
    if name not in columns:
        raise WorkbenchError(f"there is no column {name!r} to {purpose}; choose from {', '.join(columns)}")
    return columns[name]
