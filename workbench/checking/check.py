"""One thread's checker: it runs the engines on each entry, and looks into what they find."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from strategies.rules import Candidate, cell_name

from ..batch.entrywise import Row, in_small_batches, table_of, within_slice
from ..batch.pool import thread_count, work_through
from ..batch.table import Table
from ..engines.backtracking import Backtracking
from ..engines.engine import Limits
from ..engines.registry import engine_named, start_engine
from ..errors import WorkbenchError
from ..formats import Batch, Entry
from ..puzzle import Puzzle, Status
from .agreement import SEVERAL, UNKNOWN, judge
from .answers import Marking, mark
from .diagnosis import COUNT_LIMIT, Diagnosis, Examination

INDEPENDENT_ENGINES = ("backtracking", "cpsat", "constraint")
COLUMNS = ("source", "line", "puzzle", "status", *INDEPENDENT_ENGINES, "agree", "message")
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
    answer: str | None = None  # a grid from `parse_answer`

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
        return list(dict.fromkeys([*names, "answer", "wrong"] if self.answer else names))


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
        return table_of(batch, rows, [*self._options.columns, "diagnosis", "check"]), len(rows)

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
