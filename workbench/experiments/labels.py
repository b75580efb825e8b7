"""What is true of a puzzle, whatever its disguise: its solution, its level and ER, and its class."""

import time
from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from strategies.ladder import LEVELS

from ..batch.entrywise import Values
from ..batch.pool import work_through
from ..batch.table import PLACE, Column, Table
from ..batch.verdicts import STATUSES, is_ok
from ..engines.engine import Limits
from ..equivalence.duplicates import digest_of
from ..formats import Batch
from ..puzzle import Puzzle, Status
from ..rating.canonical import CanonicalRater
from ..rating.rater import load_kernels
from ..rating.request import RatingRequest
from ..solving import BatchSolver

COLUMNS = ("puzzle", "solution", "level", "er")
SECONDS_A_TABLE = 1

# In brackets, so that the input's own columns keep their names.
CLASS, CLUES, FAULT = "(class)", "(clues)", "(fault)"
RESERVED = (*COLUMNS, CLASS, CLUES, FAULT, PLACE)


def labelled(
    batches: Iterable[Batch], time_limit: float | None, jobs: int | None, *, er: bool = True
) -> Iterator[Table]:
    """Tables with the `RESERVED` columns. `FAULT` says where and why an entry is of no use."""
    request = RatingRequest(LEVELS, time_limit, er=er)
    load_kernels(request)
    return work_through(batches, lambda: _Labeller(request), jobs)


def is_usable(table: Table) -> NDArray[np.bool_]:
    return ~table[FAULT].codes.astype(bool)


class _Labeller:
    def __init__(self, request: RatingRequest) -> None:
        self._rater = CanonicalRater(request)
        self._solver = BatchSolver(Limits(2, request.time_limit, listed=1))
        self._aborted = False

    def work(self, batch: Batch) -> tuple[Table, int]:
        """Several of the rater's slices at once, as each table has a cost in all that follows."""
        slices, done, deadline = [], 0, time.monotonic() + SECONDS_A_TABLE
        while not done or (done < len(batch) and time.monotonic() < deadline and not self._aborted):
            slices.append(self._slice(batch.part(done, len(batch))))
            done += len(slices[-1])
        return Table.joined(slices), done

    def _slice(self, batch: Batch) -> Table:
        rated, done = self._rater.work(batch)
        solved, done = self._solver.work(batch.part(0, done))
        rated = rated.select(np.arange(len(rated)) < done)
        faults: list[str | None] = [None] * done
        is_late = rated["status"].codes == STATUSES.index(Status.TIMEOUT)
        for table, bad in ((rated, is_late), (solved, ~is_ok(solved))):
            for row, record in zip(np.flatnonzero(bad), table.select(bad).records(), strict=True):
                faults[row] = f"{record['source']}, line {record['line']}: {record['message']}"
        classes = [
            form or (b"" if faults[row] else digest_of(cast("Puzzle", batch.entry(row).puzzle)).encode())
            for row, form in enumerate(rated["canonical"].codes.tolist())
        ]
        columns: dict[str, Column] = {name: rated[name] for name in ("puzzle", "level", "er", PLACE)}
        columns |= {"solution": solved["solution"], CLUES: rated["clues"]}
        return Table(columns | {CLASS: Values.of(classes), FAULT: Values.of(faults)}, done)

    def abort(self) -> None:
        self._aborted = True
        self._rater.abort()
        self._solver.abort()
