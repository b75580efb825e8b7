"""A second opinion from CP-SAT on work that has counted solutions already, such as rating."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ..batch.entrywise import Row, Values, in_small_batches
from ..batch.pool import Worker, work_through
from ..batch.table import MISSING, Flags, Labels, Table
from ..engines.engine import Limits
from ..engines.registry import engine_named, start_engine
from ..formats import Batch, as_puzzle
from ..puzzle import Status
from .agreement import CLAIMS, SEVERAL, UNKNOWN, disagreement, judge

ENGINE = "cpsat"

# The count that each status stands for. A timeout claims nothing.
_COUNTS = {Status.OK: 1, Status.CLASH: 0, Status.NO_SOLUTION: 0, Status.MULTIPLE_SOLUTIONS: SEVERAL}


def cross_checked(
    batches: Iterable[Batch],
    new_worker: Callable[[], Worker[Table]],
    jobs: int | None,
    time_limit: float | None,
) -> Iterator[Table]:
    """As `work_through`, and tables gain `cpsat` and `agree`. A disagreement also replaces the message."""
    engine_named(ENGINE)
    limits = Limits(SEVERAL, time_limit)
    return work_through(in_small_batches(batches), lambda: _CrossChecker(new_worker(), limits), jobs)


class _CrossChecker:
    def __init__(self, worker: Worker[Table], limits: Limits) -> None:
        self._worker, self._limits, self._engine = worker, limits, start_engine(ENGINE)

    def work(self, batch: Batch) -> tuple[Table, int]:
        table, done = self._worker.work(batch)
        counts, agree, messages = [], [], {}
        for index, row in enumerate(table.records()):
            is_counted = row["status"] not in (Status.UNREADABLE, Status.UNSUPPORTED)
            count, faults = self._opinion(row) if is_counted else (None, [])
            counts.append(count)
            agree.append(MISSING if count is None else not faults)
            if message := disagreement(*faults) if faults else row["message"]:
                messages[index] = message
        columns = {
            ENGINE: Values.of(counts),
            "agree": Flags(np.array(agree, np.int8)),
            "message": Labels.sparse(len(table), messages),
        }
        return Table(table.columns | columns, table.entries), done

    def abort(self) -> None:
        self._worker.abort()
        self._engine.abort()

    def _opinion(self, row: Row) -> tuple[int | str | None, list[str]]:
        puzzle, claimed = as_puzzle(row["puzzle"]), _COUNTS.get(row["status"])
        enumeration = self._engine.search(puzzle, self._limits)
        faults = list(judge(puzzle, {ENGINE: enumeration}).faults)
        if claimed is not None and (enumeration.found > claimed or enumeration.count not in (None, claimed)):
            found = CLAIMS[min(enumeration.found, SEVERAL)]
            faults.append(f"backtracking found {CLAIMS[claimed]}, and {ENGINE} found {found}")
        return UNKNOWN if enumeration.timed_out else enumeration.count, faults
