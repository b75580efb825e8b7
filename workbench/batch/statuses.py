"""The columns that hold a verdict."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategies.sieve import grid_texts

from ..engines.engine import Limits
from ..engines.verdicts import Verdict, cause_of, examine, out_of_time, verdict_on
from ..formats import Batch
from ..puzzles.puzzle import Puzzle, Status
from ..support.phrasing import counted
from ..support.progress import log
from .kit import Kit
from .table import PROVISIONAL, Column, Flags, Labels, Row, Table

STATUSES = list(Status)
VERDICT: dict[str, Column] = {"status": Labels(labels=STATUSES), "message": Labels(), PROVISIONAL: Flags()}
SECONDS_TO_CONFIRM = 60  # that a stored solution is the only one, in work that otherwise solves nothing


def verdict_for(puzzle: Puzzle, kit: Kit, time_limit: float | None) -> Verdict:
    """Count a puzzle's solutions up to two, with the default engine."""
    return examine(puzzle, kit.engine(), Limits(2, time_limit))[0]


def cause_in(row: Row) -> str:
    """Return a row's message, for a place that does not show its status."""
    return cause_of(row["status"], row["message"])


def complaint_of(row: Row) -> str:
    """Say where a bad row comes from, and what is wrong with it."""
    return f"{row['source']}, line {row['line']}: {cause_in(row)}"


def warn_of(table: Table, rows: NDArray[np.bool_]) -> None:
    """Name some bad rows on standard error."""
    if rows.any():
        for row in table.select(rows).records():
            log.warning(complaint_of(row))


def row_of(verdict: Verdict) -> Row:
    is_provisional = verdict.status is Status.UNREAD_RULES and verdict.solution is not None
    return {"status": verdict.status, "message": verdict.message or None, PROVISIONAL: is_provisional}


def as_read(puzzle: Puzzle, kit: Kit) -> Row:
    """Return the verdict in work that needs no solution. It is `ok` unless some rules were not read."""
    if puzzle.about.has_doubts:
        verdict = verdict_for(puzzle, kit, SECONDS_TO_CONFIRM)
        if verdict.status is Status.UNREAD_RULES or (puzzle.caveat and verdict.status is not Status.OK):
            return {"status": Status.UNREAD_RULES, "message": verdict.message, PROVISIONAL: True}
    return row_of(Verdict(Status.OK, puzzle.remark))


def is_understood(puzzle: Puzzle, kit: Kit, verdict: Row | None = None) -> bool:
    """Tell whether all its rules are known, so that it can be disguised, or compared with others.

    Give its `verdict` from `as_read` if that is at hand, as it may take a search.
    """
    return not puzzle.caveat and (verdict or as_read(puzzle, kit))["status"] is Status.OK


def all_ok(rows: int) -> Table:
    """Return the verdicts of so many rows, for a bulk path to add its results to."""
    blank = {name: column.blank(rows) for name, column in VERDICT.items()}
    return Table(blank | {"status": Labels(np.full(rows, STATUSES.index(Status.OK)), STATUSES)}, rows)


def sifted_verdicts(batch: Batch, results: NDArray[Any], limit: int = 2) -> Table:
    """Return the verdicts on what the kernel has counted.

    Only a row that is not plainly `ok` takes any Python.
    """
    counts, late, rows = results["solutions"], results["gave_up"], {}
    doubted = {*np.flatnonzero((counts != 1) | late).tolist(), *batch.unusual}
    solutions = grid_texts(results["solution"]) if doubted else np.empty(0)
    for row in doubted:
        if row < len(results) and (puzzle := batch.entry(row).puzzle) and puzzle.is_standard:
            rows[row] = row_of(
                out_of_time(puzzle, f"after {counted(int(counts[row]), 'solution')}")
                if late[row]
                else verdict_on(puzzle, int(counts[row]), solutions[row].decode(), limit)
            )
    return all_ok(len(results)).overlaid(rows)


def having(table: Table, *statuses: Status) -> NDArray[np.bool_]:
    return np.array([status in statuses for status in STATUSES]).take(table["status"].codes)


def is_ok(table: Table) -> NDArray[np.bool_]:
    return having(table, Status.OK)


def is_filled(table: Table) -> NDArray[np.bool_]:
    """Tell which rows have their results: those that are `ok`, and some whose rules were not all read."""
    return np.asarray(is_ok(table) | (table[PROVISIONAL].codes == 1))
