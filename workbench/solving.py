"""Counting and listing the solutions of puzzles, singly or in batches."""

import functools
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Unpack

import numpy as np

from strategies import STANDARD, Constraint, House
from strategies.sieve import SLICE_MILLISECONDS, Sieve, grid_texts, load_sieve
from strategies.variants.clue import noun_for

from .alphabets import digits_in
from .batch.entrywise import Row, in_small_batches, table_of, within_slice
from .batch.pool import thread_count, work_through
from .batch.puzzle_layouts import row_per_solution
from .batch.results import Results
from .batch.table import MISSING, Grids, Numbers, Table
from .batch.verdicts import Verdicts, origin_columns, verdict
from .engines.engine import Engine, Enumeration, Limits
from .engines.registry import DEFAULT_ENGINE, engine_named, shortest_name, start_engine
from .formats import Batch, Entry, PuzzleLike, Reading, Source, Sources, as_puzzle
from .phrasing import counted
from .puzzle import Puzzle, Status

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("source", "line", "puzzle", "status", "solutions", "solution", "message")
STATS_COLUMNS = ("engine", "seconds", "effort", "nodes", "backtracks")
MOST_LISTED = 100_000  # unless a limit says otherwise
_KINDS: dict[str, type] = {"solution": str, "message": str, "seconds": float}
_KINDS |= dict.fromkeys(["solutions", "effort", "nodes", "backtracks"], int)


class _PerThread(threading.local):
    @functools.cached_property
    def engine(self) -> Engine:
        """Starting one takes longer than most puzzles do."""
        return start_engine(DEFAULT_ENGINE)


_per_thread = _PerThread()


@dataclass(frozen=True)
class Solutions:
    """How many solutions a puzzle has, up to a limit."""

    status: Status
    count: int | None  # None if time ran out
    solution: str | None  # a symbol a cell, if the status is `ok`
    message: str | None
    listed: tuple[str, ...] = field(default=(), repr=False)  # every solution counted, if that was asked for
    effort: int = field(default=0, compare=False)  # guesses, or the like in another engine
    seconds: float = field(default=0, compare=False)
    backtracks: int | None = field(default=None, compare=False)  # dead ends, if the engine can tell

    @property
    def nodes(self) -> int:
        """Another name for `effort`."""
        return self.effort


def solve(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    time_limit: float | None = 60,
    engine: str = DEFAULT_ENGINE,
    list_all: bool = False,
    constraints: Iterable[Constraint] = (),
) -> Solutions:
    """Count a puzzle's solutions up to a limit. With a limit of 1, `ok` means that it has one.

    The limit is 2 unless it is given, or 100,000 with `list_all`.
    The engine is `backtracking`, `cpsat`, `constraint` or `textbook`, with any settings, as in
    `textbook:fewest-candidates:forward`. `constraints` add to the rules.

    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> solve(puzzle).solution[:9]
    '479382651'
    >>> solve("." * 81, limit=1000).message
    'it has at least 1000 solutions'
    >>> [grid[-9:] for grid in solve("." * 81, limit=2, engine="textbook", list_all=True).listed]
    ['978531642', '972538641']
    """
    limits = limits_for(limit, time_limit, list_all)
    puzzle, added = as_puzzle(puzzle), tuple(constraints)
    is_quick = engine == DEFAULT_ENGINE and limits.solutions <= 2 and puzzle.rules == STANDARD and not added
    if is_quick:  # so it needs no thread that Ctrl-C can leave
        row = _row(puzzle, engine, _per_thread.engine.search(puzzle, limits))
    else:
        (table,) = search_batches(Sources(puzzle), engine, limits, 1, added)
        (row,) = table.records()
    listed = tuple(row["listed"] or () if list_all else ())
    return Solutions(
        Status(row["status"]),
        row["solutions"],
        row["solution"],
        row["message"],
        listed,
        row["effort"],
        row["seconds"],
        row["backtracks"],
    )


def solve_many(
    sources: Source | Iterable[Source],
    *,
    limit: int | None = 2,
    time_limit: float | None = 60,
    engine: str = DEFAULT_ENGINE,
    constraints: Iterable[Constraint] = (),
    stats: bool = False,
    keep_columns: bool = False,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Solve files, folders or puzzles on every core. The columns are those of `wb solve --format csv`."""
    opened = Sources(sources, keep_fields=keep_columns, **reading)
    limits = limits_for(limit, time_limit, list_all=False)
    return solved(opened, engine, limits, jobs, tuple(constraints), stats=stats).frame()


def limits_for(limit: int | None, time_limit: float | None, list_all: bool) -> Limits:
    most = (MOST_LISTED if list_all else 2) if limit is None else limit
    return Limits(most, time_limit, listed=most if list_all else 1)


def solved(
    sources: Sources,
    engine: str,
    limits: Limits,
    jobs: int | None,
    constraints: Sequence[Constraint] = (),
    *,
    stats: bool = False,
    list_all: bool = False,
    row_each: bool = False,
) -> Results:
    """`list_all` keeps the solutions in `listed`, and `row_each` gives each of them a row."""

    def work(batches: Iterable[Batch]) -> Iterator[Table]:
        if list_all or stats or constraints:
            tables = search_batches(batches, engine, limits, jobs, constraints)
        else:
            tables = solve_batches(batches, engine, limits, jobs)
        yield from map(row_per_solution, tables) if row_each else tables

    return Results(sources, work, [*COLUMNS, *STATS_COLUMNS * stats])


def solve_batches(batches: Iterable[Batch], engine: str, limits: Limits, jobs: int | None) -> Iterator[Table]:
    """Tables with `COLUMNS`. The default engine takes standard puzzles with no Python between them."""
    if engine != DEFAULT_ENGINE:
        return search_batches(batches, engine, limits, jobs)
    load_sieve()
    return work_through(batches, lambda: BatchSolver(limits), jobs)


def search_batches(
    batches: Iterable[Batch],
    engine: str,
    limits: Limits,
    jobs: int | None,
    constraints: Sequence[Constraint] = (),
) -> Iterator[Table]:
    """Tables that also have `STATS_COLUMNS`, and the solutions that were kept in `listed`."""
    engine_named(engine)
    threads = thread_count(jobs)
    return work_through(
        in_small_batches(batches), lambda: _Searcher(engine, limits, threads, constraints), threads
    )


def constrained(entry: Entry, constraints: Sequence[Constraint]) -> Entry:
    """The entry with more rules. It loses its puzzle if they do not fit the grid."""
    if entry.puzzle is None or not constraints:
        return entry
    try:
        return replace(entry, puzzle=replace(entry.puzzle, rules=entry.puzzle.rules.adding(*constraints)))
    except ValueError as error:
        return replace(entry, puzzle=None, message=str(error))


def _out_of_time(found: int) -> str:
    return f"time ran out after {counted(found, 'solution')}"


class _Searcher:
    def __init__(self, engine: str, limits: Limits, threads: int, constraints: Sequence[Constraint]) -> None:
        self._name, self._limits, self._constraints = shortest_name(engine), limits, constraints
        self._engine = start_engine(engine, among_threads=threads > 1)

    def work(self, batch: Batch) -> tuple[Table, int]:
        rows = [
            _row(entry.puzzle, self._name, self._engine.search(entry.puzzle, self._limits))
            if entry.puzzle
            else {"status": Status.UNREADABLE, "message": entry.message}
            for entry in (constrained(each, self._constraints) for each in within_slice(batch))
        ]
        return table_of(batch, rows, (*COLUMNS, *STATS_COLUMNS, "listed"), **_KINDS), len(rows)

    def abort(self) -> None:
        self._engine.abort()


class BatchSolver:
    """One thread's worker for the default engine."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._sieve = limits, Sieve(limit=limits.solutions)
        self._engine: Engine | None = None  # for variants
        self._aborted = False

    def work(self, batch: Batch) -> tuple[Table, int]:
        results = self._sieve.sift(batch.givens, batch.positions, self._limits.seconds).results
        batch = batch.part(0, len(results))
        variants = self._solve_variants(batch)
        if len(variants) < len(batch.variants):
            batch, results = batch.part(0, max(variants) + 1), results[: max(variants) + 1]
        verdicts = Verdicts(batch, results["solutions"], self._limits.solutions)
        for row in np.flatnonzero(results["gave_up"]).tolist():
            verdicts.set(row, Status.TIMEOUT, _out_of_time(int(results["solutions"][row])))
        uncounted = verdicts.having(Status.UNREADABLE, Status.UNSUPPORTED, Status.TIMEOUT)
        solutions = grid_texts(results["solution"])
        solutions[~verdicts.having(Status.OK)] = b""
        counts = np.where(uncounted, MISSING, results["solutions"])
        if variants:
            solutions = solutions.astype(
                f"S{max(81, *(len(each['solution'] or '') for each in variants.values()))}"
            )
        for row, found in variants.items():
            verdicts.set(row, found["status"], found["message"] or "")
            counts[row] = MISSING if found["solutions"] is None else found["solutions"]
            solutions[row] = found["solution"] or ""
        columns = origin_columns(batch) | verdicts.columns()
        columns["solutions"] = Numbers(counts)
        columns["solution"] = Grids(solutions)
        return Table(columns, len(batch)), len(batch)

    def abort(self) -> None:
        self._aborted = True
        self._sieve.abort()
        if self._engine:
            self._engine.abort()

    def _solve_variants(self, batch: Batch) -> dict[int, Row]:
        """The first ones, by row, until a slice of time is spent."""
        rows, deadline = {}, time.monotonic() + SLICE_MILLISECONDS / 1000
        for row, puzzle in batch.variants.items():
            self._engine = self._engine or start_engine(DEFAULT_ENGINE)
            if self._aborted:
                self._engine.abort()
            rows[row] = _row(puzzle, DEFAULT_ENGINE, self._engine.search(puzzle, self._limits))
            if time.monotonic() > deadline:
                break
        return rows


def _fault_in(puzzle: Puzzle, solutions: Iterable[str]) -> str:
    """The engines go by relations, but it is `holds` that defines a rule."""
    for grid in solutions if puzzle.rules != STANDARD else ():
        for rule in puzzle.rules.broken_by(digits_in(grid)):
            if isinstance(rule, House):
                raise RuntimeError(f"an engine repeated a digit in {rule}: {grid}")
            return f"the relations of the {noun_for(rule)} allow {grid}, for which it does not hold"
    return ""


def _row(puzzle: Puzzle, engine: str, found: Enumeration) -> Row:
    if fault := found.refusal or _fault_in(puzzle, found.solutions):
        found = replace(found, solutions=[], refusal=fault)
        status, message = Status.UNSUPPORTED, fault
    elif found.count is None:
        status, message = Status.TIMEOUT, _out_of_time(found.found)
    else:
        status, message = verdict(puzzle, found.count, found.limits.solutions)
    return {
        "status": status,
        "solutions": found.count,
        "solution": puzzle.spelled(found.solutions[0]) if status is Status.OK else None,
        "message": message or None,
        "engine": engine,
        "seconds": round(found.seconds, 6),
        "effort": found.effort,
        "nodes": found.effort,
        "backtracks": found.backtracks,
        "listed": list(map(puzzle.spelled, found.solutions)),
    }
