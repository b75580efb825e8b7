"""What every command's rows share: where an entry came from, and whether it is a proper puzzle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..formats import Batch
from ..puzzle import Puzzle, Status
from .table import Column, Grids, Labels, Numbers, Table

STATUSES = list(Status)
OK = STATUSES.index(Status.OK)


def origin_columns(batch: Batch) -> dict[str, Column]:
    texts = np.frombuffer(batch.givens, "S81")
    if batch.unusual:
        is_restricted = any(isinstance(value, Puzzle) for value in batch.unusual.values())
        texts = texts.astype("S729" if is_restricted else "S81")
        for row, value in batch.unusual.items():
            texts[row] = "" if isinstance(value, str) else str(value)
    return {
        "source": Labels(np.zeros(len(batch), np.intp), [batch.source]),
        "line": Numbers(np.array(batch.lines, np.int64)),
        "puzzle": Grids(texts),
    }


class Verdicts:
    """The status and message of each row of a batch, given how many solutions were counted."""

    def __init__(self, batch: Batch, solutions: NDArray[Any], limit: int = 2) -> None:
        self.codes = np.full(len(batch), OK)
        self._messages: dict[int, str] = {}
        for row in {*np.flatnonzero(solutions != 1).tolist(), *batch.unusual}:
            entry = batch.entry(row)
            if entry.puzzle is None:
                self.set(row, Status.UNREADABLE, entry.message)
            elif solutions[row] != 1:
                self.set(row, *verdict(entry.puzzle, int(solutions[row]), limit))

    def set(self, row: int, status: Status, message: str) -> None:
        self.codes[row] = STATUSES.index(status)
        self._messages[row] = message

    def having(self, status: Status) -> NDArray[np.bool_]:
        return np.asarray(self.codes == STATUSES.index(status))

    def columns(self) -> dict[str, Column]:
        return {
            "status": Labels(self.codes, STATUSES),
            "message": Labels.sparse(len(self.codes), self._messages),
        }


def verdict(puzzle: Puzzle, solutions: int, limit: int = 2) -> tuple[Status, str]:
    """The status and its cause, for a count of solutions that stopped at a limit."""
    if solutions == 1:
        return Status.OK, ""
    if solutions > 1:
        return (
            Status.MULTIPLE_SOLUTIONS,
            f"it has {'at least ' * bool(solutions >= limit)}{solutions} solutions",
        )
    if clashes := puzzle.clashes():
        return Status.CLASH, str(clashes[0])
    return Status.NO_SOLUTION, "it has no solution"


def is_ok(table: Table) -> NDArray[np.bool_]:
    return np.asarray(table["status"].codes == OK)
