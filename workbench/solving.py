"""Counting and listing the solutions of puzzles, singly or in batches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Unpack

import numpy as np

from strategies.sieve import Sieve, grid_texts, load_sieve

from .batch.entrywise import Row, in_small_batches, table_of, within_slice
from .batch.pool import thread_count, work_through
from .batch.puzzle_layouts import row_per_solution
from .batch.results import Results
from .batch.table import MISSING, Grids, Numbers, Table
from .batch.verdicts import Verdicts, origin_columns, verdict
from .engines.engine import Enumeration, Limits
from .engines.registry import DEFAULT_ENGINE, engine_named, start_engine
from .formats import Batch, PuzzleLike, Reading, Source, Sources, as_puzzle
from .puzzle import Puzzle, Status

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("source", "line", "puzzle", "status", "solutions", "solution", "message")
STATS_COLUMNS = ("engine", "seconds", "effort")
MOST_LISTED = 100_000  # unless a limit says otherwise
_KINDS: dict[str, type] = {"solutions": int, "solution": str, "message": str, "seconds": float, "effort": int}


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
    limit: int | None = None,
    time_limit: float | None = 60,
    engine: str = DEFAULT_ENGINE,
    list_all: bool = False,
) -> Solutions:
    """Count a puzzle's solutions up to a limit. With a limit of 1, `ok` means that it has one.

    The limit is 2 unless it is given, or 100,000 with `list_all`.
    The engine is `backtracking`, `cpsat`, `constraint` or `textbook`.

    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> solve(puzzle).solution[:9]
    '479382651'
    >>> solve("." * 81, limit=1000).message
    'it has at least 1000 solutions'
    >>> [grid[-9:] for grid in solve("." * 81, limit=2, engine="textbook", list_all=True).listed]
    ['978531642', '972538641']
    """
    limits = limits_for(limit, time_limit, list_all)
    puzzle = as_puzzle(puzzle)
    if engine == DEFAULT_ENGINE and limits.solutions <= 2:  # too quick to need a thread that Ctrl-C can leave
        row = _row(puzzle, engine, start_engine(engine).search(puzzle, limits))
    else:
        (table,) = search_batches(Sources(puzzle), engine, limits, jobs=1)
        (row,) = table.records()
    listed = tuple(row["listed"] if list_all else ())
    return Solutions(
        Status(row["status"]),
        row["solutions"],
        row["solution"],
        row["message"],
        listed,
        row["effort"],
        row["seconds"],
    )


def solve_many(
    sources: Source | Iterable[Source],
    *,
    limit: int = 2,
    time_limit: float | None = 60,
    engine: str = DEFAULT_ENGINE,
    keep_columns: bool = False,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Solve files, folders or puzzles on every core. The columns are those of `wb solve --format csv`."""
    opened = Sources(sources, keep_fields=keep_columns, **reading)
    return solved(opened, engine, Limits(limit, time_limit, listed=1), jobs).frame()


def limits_for(limit: int | None, time_limit: float | None, list_all: bool) -> Limits:
    most = (MOST_LISTED if list_all else 2) if limit is None else limit
    return Limits(most, time_limit, listed=most if list_all else 1)


def solved(
    sources: Sources,
    engine: str,
    limits: Limits,
    jobs: int | None,
    *,
    stats: bool = False,
    list_all: bool = False,
    row_each: bool = False,
) -> Results:
    """`list_all` keeps the solutions in `listed`, and `row_each` gives each of them a row."""

    def work(batches: Iterable[Batch]) -> Iterator[Table]:
        tables = (search_batches if list_all or stats else solve_batches)(batches, engine, limits, jobs)
        yield from map(row_per_solution, tables) if row_each else tables

    return Results(sources, work, [*COLUMNS, *STATS_COLUMNS * stats])


def solve_batches(batches: Iterable[Batch], engine: str, limits: Limits, jobs: int | None) -> Iterator[Table]:
    """Tables with `COLUMNS`. The default engine takes whole batches, with no Python between puzzles."""
    if engine != DEFAULT_ENGINE:
        return search_batches(batches, engine, limits, jobs)
    load_sieve()
    return work_through(batches, lambda: _Solver(limits), jobs)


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
        rows = [
            _row(entry.puzzle, self._name, self._engine.search(entry.puzzle, self._limits))
            if entry.puzzle
            else {"status": Status.UNREADABLE, "message": entry.message}
            for entry in within_slice(batch)
        ]
        return table_of(batch, rows, (*COLUMNS, *STATS_COLUMNS, "listed"), **_KINDS), len(rows)

    def abort(self) -> None:
        self._engine.abort()


class _Solver:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._sieve = limits, Sieve(limit=limits.solutions)

    def work(self, batch: Batch) -> tuple[Table, int]:
        results = self._sieve.sift(batch.givens, batch.positions, self._limits.seconds).results
        batch = batch.part(0, len(results))
        verdicts = Verdicts(batch, results["solutions"], self._limits.solutions)
        for row in np.flatnonzero(results["gave_up"]).tolist():
            verdicts.set(row, Status.TIMEOUT, _out_of_time(int(results["solutions"][row])))
        uncounted = verdicts.having(Status.UNREADABLE, Status.UNSUPPORTED, Status.TIMEOUT)
        solutions = grid_texts(results["solution"])
        solutions[~verdicts.having(Status.OK)] = b""
        columns = origin_columns(batch) | verdicts.columns()
        columns["solutions"] = Numbers(np.where(uncounted, MISSING, results["solutions"]))
        columns["solution"] = Grids(solutions)
        return Table(columns, len(batch)), len(batch)

    def abort(self) -> None:
        self._sieve.abort()


def _row(puzzle: Puzzle, engine: str, found: Enumeration) -> Row:
    if found.count is None:
        status, message = Status.TIMEOUT, _out_of_time(found.found)
    else:
        status, message = verdict(puzzle, found.count, found.limits.solutions)
    return {
        "status": status,
        "solutions": found.count,
        "solution": found.solutions[0] if status is Status.OK else None,
        "message": message or None,
        "engine": engine,
        "seconds": round(found.seconds, 6),
        "effort": found.effort,
        "listed": found.solutions,
    }
