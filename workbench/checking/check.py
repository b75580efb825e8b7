"""A check: the engines count the solutions of each entry, and what they find is looked into."""

import contextlib
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Unpack

from strategies.rules import Candidate, cell_name

from ..batch.entrywise import Row, in_small_batches, table_of, within_slice
from ..batch.pool import thread_count, work_through
from ..batch.results import Results
from ..batch.table import MISTAKEN, Table
from ..engines.backtracking import Backtracking
from ..engines.engine import Limits
from ..engines.registry import engine_named, start_engine
from ..errors import WorkbenchError
from ..formats import Batch, Entry, PuzzleLike, Reading, Source, Sources, as_puzzle
from ..puzzle import Puzzle, Status
from .agreement import SEVERAL, UNKNOWN, judge
from .answers import Marking, mark, parse_answer
from .diagnosis import COUNT_LIMIT, Diagnosis, Examination

if TYPE_CHECKING:
    import pandas as pd

INDEPENDENT_ENGINES = ("backtracking", "cpsat", "constraint")
COLUMNS = ("source", "line", "puzzle", "status", *INDEPENDENT_ENGINES, "agree", "message")
ANSWER_COLUMNS = ("answer", "wrong")
_KINDS: dict[str, type] = {"agree": bool, "message": str, "redundant": str}
RESTRICTED = "its candidates are restricted, and only givens can be tested for being redundant"


@dataclass(frozen=True)
class Check:
    """A row of `wb check`. What does not apply, or was not asked for, is None."""

    puzzle: Puzzle | None
    status: Status
    message: str | None
    counts: Mapping[str, int | None] = field(default_factory=dict)  # by engine: 0, 1, 2, or None if unknown
    agree: bool | None = None  # false if an engine is provably wrong
    solution: str | None = None
    diagnosis: Diagnosis | None = None  # also None if time ran out for it
    redundant: tuple[Candidate, ...] | None = None
    answer: Marking | None = None


@dataclass(frozen=True)
class CheckRequest:
    engines: Sequence[str] = INDEPENDENT_ENGINES
    time_limit: float | None = 60  # seconds a puzzle, for each engine and for the diagnosis
    limit: int | None = COUNT_LIMIT  # on the solutions that a diagnosis counts; None for no diagnosis
    minimal: bool = False
    answer: str | None = None  # a grid from `parse_answer`; empty if the puzzle is unreadable

    def __post_init__(self) -> None:
        if not self.engines:
            raise WorkbenchError("name at least one engine")
        for name in self.engines:
            engine_named(name)
        if self.limit is not None and self.limit < SEVERAL:
            raise WorkbenchError(f"the limit on solutions must be at least {SEVERAL}, not {self.limit}")
        Limits(SEVERAL, self.time_limit)

    @property
    def columns(self) -> list[str]:
        names = [*COLUMNS, *self.engines, *["redundant"] * self.minimal]
        return list(dict.fromkeys([*names, *ANSWER_COLUMNS] if self.answer is not None else names))


def check_batches(batches: Iterable[Batch], options: CheckRequest, jobs: int | None) -> Iterator[Table]:
    """Tables with the options' columns, `diagnosis` as JSON has it, and each row's `Check` in `check`."""
    threads = thread_count(jobs)
    return work_through(in_small_batches(batches), lambda: _Checker(options, threads), threads)


class _Checker:
    def __init__(self, options: CheckRequest, threads: int) -> None:
        self._options = options
        names = dict.fromkeys(options.engines)
        self._engines = {name: start_engine(name, among_threads=threads > 1) for name in names}
        self._examiner = Backtracking()

    def work(self, batch: Batch) -> tuple[Table, int]:
        rows = [_row(self._check(entry)) for entry in within_slice(batch)]
        names = [*self._options.columns, "diagnosis", "check", MISTAKEN]
        return table_of(batch, rows, names, **_KINDS), len(rows)

    def abort(self) -> None:
        for engine in (*self._engines.values(), self._examiner):
            engine.abort()

    def _check(self, entry: Entry) -> Check:
        puzzle, options = entry.puzzle, self._options
        if puzzle is None or (options.minimal and puzzle.marks):
            return Check(puzzle, Status.UNREADABLE, entry.message or RESTRICTED)
        limits = Limits(SEVERAL, options.time_limit)
        enumeration = {name: engine.search(puzzle, limits) for name, engine in self._engines.items()}
        judgement = judge(puzzle, enumeration)
        counts = {name: each.count for name, each in enumeration.items()}
        check = Check(puzzle, judgement.status, judgement.message or None, counts, not judgement.faults)
        if judgement.faults or check.status is Status.TIMEOUT:
            return check
        if check.status is Status.OK:
            check = replace(check, solution=judgement.solutions[0])
        if options.answer:
            check = replace(check, answer=mark(puzzle, options.answer, check.solution))
        return self._examined(check, Examination(puzzle, self._examiner, options.time_limit))

    def _examined(self, check: Check, examination: Examination) -> Check:
        if check.status is not Status.OK and self._options.limit:
            with contextlib.suppress(TimeoutError):  # the verdict stands without it
                return replace(check, diagnosis=examination.diagnose(self._options.limit))
        elif check.status is Status.OK and self._options.minimal:
            try:
                return replace(check, redundant=examination.redundant_clues())
            except TimeoutError:
                return replace(check, status=Status.TIMEOUT, message="time ran out in testing the clues")
        return check


def _row(check: Check) -> Row:
    row: Row = {name: UNKNOWN if count is None else count for name, count in check.counts.items()}
    row |= {"status": check.status, "agree": check.agree, "message": check.message, "check": check}
    if check.redundant is not None:
        row["redundant"] = " ".join(_placements(check.redundant))
    if check.answer:
        row |= {"answer": check.answer.result, "wrong": " ".join(map(cell_name, check.answer.wrong))}
        row[MISTAKEN] = check.answer.result != "correct"
    if diagnosis := check.diagnosis:
        row["diagnosis"] = asdict(diagnosis) | {
            "clashes": [[cell_name(cell) for cell in clash.cells] for clash in diagnosis.clashes],
            "conflict": _placements(diagnosis.conflict),
            "struck": [f"{cell_name(cell)}<>{digit}" for cell, digit in diagnosis.struck],
            "repairs": [each._asdict() | {"cell": cell_name(each.cell)} for each in diagnosis.repairs],
            "additions": _placements(diagnosis.additions),
        }
    return row


def _placements(clues: Iterable[Candidate]) -> list[str]:
    return [f"{cell_name(cell)}={digit}" for cell, digit in clues]


def check(
    puzzle: PuzzleLike,
    *,
    engines: Iterable[str] = INDEPENDENT_ENGINES,
    minimal: bool = False,
    limit: int = COUNT_LIMIT,
    time_limit: float | None = 60,
) -> Check:
    """Count a puzzle's solutions with independent engines, and diagnose it unless it has just one.

    `minimal` also finds the redundant clues, and raises `WorkbenchError` if candidates are restricted.

    >>> result = check("..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......")
    >>> print(result.status, result.agree, result.counts)
    ok True {'backtracking': 1, 'cpsat': 1, 'constraint': 1}
    """
    puzzle = as_puzzle(puzzle)
    if minimal and puzzle.marks:
        raise WorkbenchError(RESTRICTED)
    (table,) = check_batches(
        Sources(puzzle), CheckRequest(_names(engines), time_limit, limit, minimal), jobs=1
    )
    result: Check = table["check"].codes[0]
    return result


def check_many(
    sources: Source | Iterable[Source],
    *,
    engines: Iterable[str] = INDEPENDENT_ENGINES,
    minimal: bool = False,
    time_limit: float | None = 60,
    keep_columns: bool = False,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Check files, folders or puzzles on every core. The columns are those of `wb check --format csv`."""
    options = CheckRequest(_names(engines), time_limit, None, minimal)
    return checked(Sources(sources, keep_fields=keep_columns, **reading), options, jobs).frame()


def checked(sources: Sources, request: CheckRequest, jobs: int | None) -> Results:
    work = functools.partial(check_batches, options=request, jobs=jobs)
    return Results(sources, work, request.columns, reserved=["diagnosis", "check"])


def _names(engines: Iterable[str]) -> tuple[str, ...]:
    return (engines,) if isinstance(engines, str) else tuple(engines)


def answer_checked(sources: Sources, answer: str, request: CheckRequest) -> Results:
    """The check of the one puzzle in some sources, and of an answer to it."""
    sources.copy_pipes()
    only = list(itertools.islice(sources, 2))
    if sum(map(len, only)) > 1:
        raise WorkbenchError("--answer takes one puzzle, and there are more")
    (entry,) = only[0]
    grid = parse_answer(entry.puzzle, answer) if entry.puzzle else ""
    return checked(sources, replace(request, answer=grid), jobs=1)
