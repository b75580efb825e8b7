"""Counting and listing the solutions of puzzles, singly or in batches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

import numpy as np

from strategies.jit import Byte, allocate, call, copy, entry, load, record
from strategies.jit.stopwatch import DEADLINE, Stopwatch, milliseconds, now
from strategies.standard.counting.bands import Count

from .batch.entrywise import Row, frame_of, in_small_batches, table_of, within_slice
from .batch.pool import SLICE_MILLISECONDS, thread_count, work_through
from .batch.table import MISSING, Grids, Numbers, Table
from .batch.verdicts import Puzzles, Verdicts, load_puzzles, origin_columns, verdict, view
from .engines.backtracking import HIGHEST_LIMIT, SolutionCounter, best_counter
from .engines.engine import Limits
from .engines.registry import DEFAULT_ENGINE, engine_named, start_engine
from .formats import Batch, Entry, PuzzleLike, Source, Sources, as_puzzle
from .formats.sources import BATCH_ROWS
from .puzzle import Status

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("source", "line", "puzzle", "status", "solutions", "solution", "message")
STATS_COLUMNS = ("engine", "seconds", "effort")


@dataclass(frozen=True)
class Solutions:
    """How many solutions a puzzle has, up to a limit."""

    status: Status
    count: int | None  # None if time ran out
    solution: str | None  # 81 digits, if the status is `ok`
    message: str | None
    listed: tuple[str, ...] = ()  # every solution that was counted, if that was asked for
    effort: int = field(default=0, compare=False)  # guesses, or the like in another engine
    seconds: float = field(default=0, compare=False)


def solve(
    puzzle: PuzzleLike,
    *,
    limit: int = 2,
    time_limit: float | None = 60,
    engine: str = DEFAULT_ENGINE,
    list_all: bool = False,
) -> Solutions:
    """Count a puzzle's solutions up to a limit. With a limit of 1, `ok` means that it has one.

    The engine is `backtracking`, `cpsat`, `constraint` or `textbook`.

    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> solve(puzzle).solution[:9]
    '479382651'
    >>> solve("." * 81, limit=1000).message
    'it has at least 1000 solutions'
    >>> [grid[-9:] for grid in solve("." * 81, engine="textbook", list_all=True).listed]
    ['978531642', '972538641']
    """
    limits = Limits(limit, time_limit, listed=limit if list_all else 1)
    (table,) = search_batches(Sources(as_puzzle(puzzle)), engine, limits, jobs=1)
    (row,) = table.records()
    return Solutions(
        Status(row["status"]),
        row["solutions"],
        row["solution"],
        row["message"],
        tuple(row["listed"] if list_all else ()),
        row["effort"],
        row["seconds"],
    )


def solve_many(
    sources: Source | Iterable[Source],
    *,
    limit: int = 2,
    time_limit: float | None = 60,
    engine: str = DEFAULT_ENGINE,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """Solve files, folders or puzzles on every core. The columns are those of `wb solve --format csv`."""
    tables = solve_batches(Sources(sources), limit=limit, time_limit=time_limit, jobs=jobs, engine=engine)
    return frame_of(tables, COLUMNS, {"solutions": "Int64", "solution": "string", "message": "string"})


def solve_batches(
    batches: Iterable[Batch],
    *,
    limit: int,
    time_limit: float | None,
    jobs: int | None,
    engine: str = DEFAULT_ENGINE,
) -> Iterator[Table]:
    """Tables with `COLUMNS`. The default engine takes whole batches, with no Python between puzzles."""
    limits = Limits(limit, time_limit, listed=1)
    if engine != DEFAULT_ENGINE:
        return search_batches(batches, engine, limits, jobs)
    load(_solve_some, best_counter())
    return work_through(batches, lambda: _Solver(limits), thread_count(jobs))


def search_batches(
    batches: Iterable[Batch], engine: str, limits: Limits, jobs: int | None
) -> Iterator[Table]:
    """Tables that also have `STATS_COLUMNS`, and the solutions that were kept in `listed`."""
    engine_named(engine)
    threads = thread_count(jobs)
    return work_through(in_small_batches(batches), lambda: _Searcher(engine, limits, threads), threads)


def _out_of_time(found: int) -> str:
    return f"time ran out after {found} solution{'s' * (found != 1)}"


class _Searcher:
    def __init__(self, engine: str, limits: Limits, threads: int) -> None:
        self._name, self._limits = engine, limits
        self._engine = start_engine(engine, among_threads=threads > 1)

    def work(self, batch: Batch) -> tuple[Table, int]:
        rows = [self._row(each) for each in within_slice(batch)]
        return table_of(batch, rows, (*COLUMNS, *STATS_COLUMNS, "listed")), len(rows)

    def abort(self) -> None:
        self._engine.abort()

    def _row(self, each: Entry) -> Row:
        if each.puzzle is None:
            return {"status": Status.UNREADABLE, "message": each.message}
        enumeration = self._engine.search(each.puzzle, self._limits)
        if enumeration.count is None:
            status, message = Status.TIMEOUT, _out_of_time(enumeration.found)
        else:
            status, message = verdict(each.puzzle, enumeration.count, self._limits.solutions)
        return {
            "status": status,
            "solutions": enumeration.count,
            "solution": enumeration.solutions[0] if status is Status.OK else None,
            "message": message or None,
            "engine": self._name,
            "seconds": round(enumeration.seconds, 6),
            "effort": enumeration.effort,
            "listed": enumeration.solutions,
        }


@record
class _Result:
    solutions: int
    timed_out: bool
    solution: Annotated[list[Byte], 81]


@record
class _Job:
    counter: int
    counter_memory: int
    time_limit: int
    count: Count
    results: Annotated[list[_Result], BATCH_ROWS]


@entry
def _solve_some(job: _Job, puzzles: Puzzles) -> int:
    """Work until the slice of time is up, and say how many puzzles are done."""
    count = job.count
    for row in range(puzzles.count):
        if row and now(count.clock) >= SLICE_MILLISECONDS:
            return row
        count.clock.times[DEADLINE] = now(count.clock) + job.time_limit
        call(job.counter, puzzles.grids[row], count, job.counter_memory)
        result = job.results[row]
        result.solutions, result.timed_out = count.solutions, count.gave_up
        copy(result.solution, count.solution)
    return puzzles.count


class _Solver:
    def __init__(self, limits: Limits) -> None:
        load(_solve_some, best_counter())
        self._counter, self._job, self._puzzles = SolutionCounter(), allocate(_Job), allocate(Puzzles)
        self._job.counter, self._job.counter_memory = self._counter.address, self._counter.memory
        self._job.count.limit, self._job.time_limit = (
            min(limits.solutions, HIGHEST_LIMIT),
            milliseconds(limits.seconds),
        )
        self._stopwatch = Stopwatch(self._job.count.clock)

    def work(self, batch: Batch) -> tuple[Table, int]:
        load_puzzles(self._puzzles, batch)
        with self._stopwatch:
            done = self._stopwatch.run(lambda: _solve_some(self._job, self._puzzles))
        batch, results = batch.part(0, done), view(self._job.results, _Result)[:done]
        verdicts = Verdicts(batch, results["solutions"], self._job.count.limit)
        for row in np.flatnonzero(results["timed_out"]).tolist():
            verdicts.set(row, Status.TIMEOUT, _out_of_time(int(results["solutions"][row])))
        uncounted = verdicts.having(Status.UNREADABLE) | verdicts.having(Status.TIMEOUT)
        solutions = (results["solution"] + ord("0")).view("S81")[:, 0]
        solutions[~verdicts.having(Status.OK)] = b""
        columns = origin_columns(batch) | verdicts.columns()
        columns["solutions"] = Numbers(np.where(uncounted, MISSING, results["solutions"]))
        columns["solution"] = Grids(solutions)
        return Table(columns, done), done

    def abort(self) -> None:
        self._stopwatch.abort()
