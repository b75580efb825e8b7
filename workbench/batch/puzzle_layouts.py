"""Layouts for commands whose results are puzzles or their solutions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..engines.registry import engine_named
from ..formats import as_puzzle
from ..formats.writers import as_grid, boxed
from ..markup import printable
from ..puzzle import Puzzle, Status
from .entrywise import Prose, Row, Values
from .layouts import Layout, LineLayout
from .results import Results, has_columns
from .table import Table


def comment_on(row: Row) -> str:
    """The line that stands for a bad entry. The reader skips it."""
    return f"# line {row['line']}: {printable(row['message'])}\n"


def drawn_layout(column: str, draw: Callable[[Puzzle], str]) -> Prose:
    """A drawing of each row's grid, and an empty line after it."""
    return Prose(
        lambda row: (
            (draw(as_puzzle(row[column])) + "\n" if row["status"] == Status.OK else comment_on(row)) + "\n"
        )
    )


def grid_layout(results: Results, format_: str, column: str, command: Sequence[str]) -> Layout:
    """`line` and `text` show the grid in one column, and the other formats show all the columns."""
    if has_columns(format_, keep_columns=results.sources.keeps_fields):
        return results.layout(format_, command)
    return LineLayout([column, b"\n"]) if format_ == "line" else drawn_layout(column, as_grid)


def solutions_layout(*, drawn: bool, list_all: bool, stats: bool) -> Prose:
    """Solutions as lines or as drawn grids, and all else in comments."""

    def draw(grid: str) -> str:
        return "\n".join([*boxed(grid), "\n"]) if drawn else f"{grid}\n"

    def describe(row: Row) -> str:
        is_ok = row["status"] == Status.OK
        grids = (row["listed"] or []) if list_all or is_ok else []
        lines = [*([] if is_ok else [comment_on(row)]), *map(draw, grids)]
        if stats and row["engine"]:
            figures = (
                f"{row['seconds'] * 1000:.3f} ms, {engine_named(row['engine']).effort_unit}: {row['effort']}"
            )
            if lines[0].count("\n") == 1:
                lines[0] = f"{lines[0][:-1]}  # {figures}\n"
            else:
                lines.insert(0, f"# {figures}\n")
        return "".join(lines)

    return Prose(describe)


def row_per_solution(table: Table) -> Table:
    """An entry's row is repeated for each of its listed solutions."""
    listed = [grids or [None] for grids in table["listed"].codes]
    repeats = [len(grids) for grids in listed]
    columns = {
        name: replace(each, codes=np.repeat(each.codes, repeats)) for name, each in table.columns.items()
    }
    columns["solution"] = Values.of([grid for grids in listed for grid in grids], str)
    return replace(table, columns=columns)
