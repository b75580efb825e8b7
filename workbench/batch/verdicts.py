"""What every command's rows share: where an entry came from, and whether it is a proper puzzle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..formats import Batch
from ..puzzle import Puzzle, Status, why_not_standard
from .table import PLACE, Column, Grids, Labels, Numbers, Table

STATUSES = list(Status)
_PROSE = "its clues were taken in their usual sense, and its rules text may give them another"
OK = STATUSES.index(Status.OK)


def origin_columns(batch: Batch) -> dict[str, Column]:
    texts = np.frombuffer(batch.givens, "S81")
    if batch.unusual:
        lines = ["" if isinstance(value, str) else str(value) for value in batch.unusual.values()]
        texts = texts.astype(f"S{max(81, *map(len, lines))}")
        texts[list(batch.unusual)] = lines
    return {
        "source": Labels(np.zeros(len(batch), np.intp), [batch.source]),
        "line": Numbers(np.array(batch.lines, np.int64)),
        "puzzle": Grids(texts),
        PLACE: Numbers(np.arange(len(batch)) + batch.first + 1),
    }


class Verdicts:
    """The status and message of each row of a batch, given how many solutions were counted.

    A variant is `unsupported`, until work that knows its rules sets its row.
    """

    def __init__(self, batch: Batch, solutions: NDArray[Any], limit: int = 2) -> None:
        self.codes = np.full(len(batch), OK)
        self._messages: dict[int, str] = {}
        for row in {*np.flatnonzero(solutions != 1).tolist(), *batch.unusual}:
            entry = batch.entry(row)
            if entry.puzzle is None:
                self.set(row, Status.UNREADABLE, entry.message)
            elif not entry.puzzle.is_standard:
                self.set(row, Status.UNSUPPORTED, why_not_standard(entry.puzzle))
            elif solutions[row] != 1 or entry.puzzle.remark:
                self.set(row, *verdict(entry.puzzle, int(solutions[row]), limit))

    def set(self, row: int, status: Status, message: str) -> None:
        self.codes[row] = STATUSES.index(status)
        self._messages[row] = message
        if not message:
            del self._messages[row]

    def having(self, *statuses: Status) -> NDArray[np.bool_]:
        return np.array([status in statuses for status in STATUSES]).take(self.codes)

    def columns(self) -> dict[str, Column]:
        return {
            "status": Labels(self.codes, STATUSES),
            "message": Labels.sparse(len(self.codes), self._messages),
        }


def verdict(puzzle: Puzzle, solutions: int, limit: int = 2) -> tuple[Status, str]:
    """The status and its cause, for a count of solutions that stopped at a limit."""
    status, cause = _verdict(puzzle, solutions, limit)
    doubt = _PROSE if cause and puzzle.about.prose and puzzle.rules.constraints else ""
    return status, ", but ".join(filter(None, (cause, puzzle.caveat or doubt))) or puzzle.remark


def _verdict(puzzle: Puzzle, solutions: int, limit: int) -> tuple[Status, str]:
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
