"""Layouts for commands whose results are puzzles or their solutions."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from strategies import STANDARD, Rules
from strategies.variants import grid as plain_grid

from ..engines.registry import engine_named
from ..formats import as_puzzle, read
from ..formats.writers import as_grid, boxed
from ..markup import printable
from ..puzzle import Puzzle, Status
from .entrywise import Prose, Row, Values
from .layouts import Layout, LineLayout, RemarkedLines
from .results import Results, has_columns
from .table import MISSING, Labels, Table
from .verdicts import is_ok


def comment_on(row: Row) -> str:
    """The line that stands for a bad entry. The reader skips it."""
    return f"# line {row['line']}: {printable(row['message'])}\n"


def drawn_layout(column: str, draw: Callable[[Puzzle], str]) -> Prose:
    """A drawing of each row's grid, and an empty line after it."""

    def describe(row: Row) -> str:
        drawing = f"{draw(as_puzzle(row[column]))}\n" if row["status"] == Status.OK else ""
        return f"{comment_on(row) if row['message'] else ''}{drawing}\n"

    return Prose(describe)


def grid_layout(results: Results, format_: str, column: str, command: Sequence[str]) -> Layout:
    """`line` and `text` show the grid in one column, and the other formats show all the columns."""
    if has_columns(format_, keep_columns=results.sources.keeps_fields):
        return results.layout(format_, command)
    return RemarkedLines(column) if format_ == "line" else drawn_layout(column, as_grid)


@dataclass(frozen=True)
class _QuickLines(Prose):
    """Takes whole tables at once, unless some solution comes with a caveat."""

    def rows(self, table: Table) -> bytes:
        messages = table["message"]
        if isinstance(messages, Labels) and (messages.codes[is_ok(table)] == MISSING).all():
            return LineLayout(["solution", b"\n"]).rows(table)
        return super().rows(table)


def solutions_layout(*, drawn: bool, list_all: bool, stats: bool) -> Prose:
    """Solutions as lines or as drawn grids, and all else in comments."""

    def draw(grids: Sequence[str], puzzle: str) -> list[str]:
        if not (drawn and grids):
            return [f"{grid}\n" for grid in grids]
        rules = STANDARD if len(puzzle) == 81 and "~" not in puzzle else _rules_in(puzzle, grids[0])
        return ["\n".join([*boxed(grid, rules=rules), "\n"]) for grid in grids]

    def describe(row: Row) -> str:
        grids = (row["listed"] if list_all else row["solution"] and [row["solution"]]) or []
        lines = [*([comment_on(row)] if row["message"] else []), *draw(grids, row["puzzle"])]
        lines += ["\n"] * (drawn and not (grids or list_all or stats))
        if stats and row["engine"]:
            figures = (
                f"{row['seconds'] * 1000:.3f} ms, {engine_named(row['engine']).effort_unit}: {row['effort']}"
            )
            if lines[0].count("\n") == 1:
                lines[0] = f"{lines[0][:-1]}  # {figures}\n"
            else:
                lines.insert(0, f"# {figures}\n")
        return "".join(lines)

    return (Prose if drawn or list_all or stats else _QuickLines)(describe)


def _rules_in(line: str, solution: str) -> Rules:
    """For drawing. A line does not read back if it has a user's own constraint, or an unclear alphabet."""
    puzzle = next(iter(read(line.encode()))).puzzle
    is_read = puzzle and len(puzzle.givens) == len(solution)
    return puzzle.rules if puzzle and is_read else plain_grid(math.isqrt(len(solution)))


def row_per_solution(table: Table) -> Table:
    """An entry's row is repeated for each of its listed solutions."""
    listed = [grids or [None] for grids in table["listed"].codes]
    repeats = [len(grids) for grids in listed]
    columns = {
        name: replace(each, codes=np.repeat(each.codes, repeats)) for name, each in table.columns.items()
    }
    columns["solution"] = Values.of([grid for grids in listed for grid in grids], str)
    return replace(table, columns=columns)
