"""Layouts for `wb solve`, where an entry may have many solutions to show, and figures of its search."""

from dataclasses import dataclass, replace

import numpy as np

from ..engines.registry import engine_named
from ..formats.writers import boxed
from ..puzzle import Status
from .entrywise import Prose, Row, Values
from .layouts import Layout
from .puzzle_layouts import comment_on
from .table import Table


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


@dataclass(frozen=True)
class RowPerSolution:
    """Repeats an entry's row for each of its listed solutions."""

    layout: Layout

    def opening(self) -> bytes:
        return self.layout.opening()

    def rows(self, table: Table) -> bytes:
        listed = [grids or [None] for grids in table["listed"].codes]
        repeats = [len(grids) for grids in listed]
        columns = {
            name: replace(each, codes=np.repeat(each.codes, repeats)) for name, each in table.columns.items()
        }
        columns["solution"] = Values.of([grid for grids in listed for grid in grids])
        return self.layout.rows(replace(table, columns=columns))

    def closing(self) -> bytes:
        return self.layout.closing()
