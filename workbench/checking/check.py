"""A check: the engines count the solutions of each entry, and what they find is looked into."""

import contextlib
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Unpack

from strategies.rules import STANDARD, Candidate, Constraint

from ..alphabets import digits_in
from ..batch.entrywise import Row, in_small_batches, table_of, within_slice
from ..batch.pool import thread_count, work_through
from ..batch.results import Results
from ..batch.table import MISTAKEN, Table
from ..engines.backtracking import Backtracking
from ..engines.engine import Limits
from ..engines.registry import engine_named, start_engine
from ..errors import WorkbenchError
from ..formats import Batch, Entry, PuzzleLike, Reading, Source, Sources, as_puzzle
from ..phrasing import counted, split_commas
from ..puzzle import Puzzle, Status
from ..solving import constrained
from .agreement import SEVERAL, UNKNOWN, disagreement, judge, solves
from .answers import Marking, mark, parse_answer
from .diagnosis import COUNT_LIMIT, Diagnosis, Examination
from .names import Names, Rule
from .solution_column import NO_GRID, SourcesWithSolutions

if TYPE_CHECKING:
    import pandas as pd

INDEPENDENT_ENGINES = ("backtracking", "cpsat", "constraint")
COLUMNS = ("source", "line", "puzzle", "status", *INDEPENDENT_ENGINES, "agree", "message")
ANSWER_COLUMNS = ("answer", "wrong")
_KINDS: dict[str, type] = {"agree": bool, "message": str, "redundant": str, "true_candidates": str}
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
    redundant_rules: tuple[Rule, ...] | None = None  # constraints, and houses such as a diagonal
    true_candidates: tuple[frozenset[int], ...] | None = None  # each cell's digits, over all solutions
    stored: Marking | None = None  # of the solution that came with the puzzle

    @property
    def has_wrong_solution(self) -> bool:
        """Whether the one that came with the puzzle is wrong, or is no grid at all."""
        return bool(self.stored and (self.stored.wrong or not self.stored.grid))


@dataclass(frozen=True)
class CheckRequest:
    engines: Sequence[str] = INDEPENDENT_ENGINES
    time_limit: float | None = 60  # seconds a puzzle, for each engine and for the diagnosis
    limit: int | None = COUNT_LIMIT  # on the solutions that a diagnosis counts; None for no diagnosis
    minimal: bool = False
    true_candidates: bool = False
    constraints: Sequence[Constraint] = ()  # added to every puzzle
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
        names += ["true_candidates"] * self.true_candidates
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
        rows = [
            _row(self._check(constrained(entry, self._options.constraints))) for entry in within_slice(batch)
        ]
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
        if refusal := max(each.refusal for each in enumeration.values()):
            return Check(puzzle, Status.UNSUPPORTED, refusal)
        judgement = judge(puzzle, enumeration)
        counts = {name: each.count for name, each in enumeration.items()}
        check = Check(puzzle, judgement.status, judgement.message or None, counts, not judgement.faults)
        known = {count for count in counts.values() if count is not None}
        if judgement.faults or (check.status is Status.TIMEOUT and (puzzle.rules == STANDARD or not known)):
            return check
        # One engine's word settles no verdict on a variant, but it is enough to go on with.
        solution = judgement.solutions[0] if known == {1} else None
        if solution and check.status is Status.OK:
            check = replace(check, solution=puzzle.spelled(solution))
        if options.answer:
            check = replace(check, answer=mark(puzzle, options.answer, solution))
        if puzzle.about.solution == NO_GRID:
            check = _with_stored(check, Marking("", (), tuple(puzzle.rules.cells)))
        elif puzzle.about.solution:
            check = _with_stored(check, mark(puzzle, puzzle.about.solution, solution))
        if options.true_candidates:
            check = self._with_true_candidates(check, puzzle, judgement.solutions)
        return self._examined(check, Examination(puzzle, self._examiner, options.time_limit), bool(solution))

    def _with_true_candidates(self, check: Check, puzzle: Puzzle, solutions: Sequence[str]) -> Check:
        if len(solutions) >= SEVERAL:
            try:
                solutions = self._examiner.witnesses(puzzle, self._options.time_limit)
            except TimeoutError:
                return _out_of_time(check, "finding the true candidates")
            if broken := [grid for grid in solutions if not solves(grid, puzzle)]:
                fault = f"backtracking gave {broken[0]}, which does not solve the puzzle"
                return replace(check, agree=False, message=disagreement(fault))
        grids = list(map(digits_in, solutions))
        return replace(
            check,
            true_candidates=tuple(frozenset(grid[cell] for grid in grids) for cell in puzzle.rules.cells),
        )

    def _examined(self, check: Check, examination: Examination, is_unique: bool) -> Check:
        if not is_unique and self._options.limit:
            with contextlib.suppress(TimeoutError):  # the verdict stands without it
                return replace(check, diagnosis=examination.diagnose(self._options.limit))
        elif is_unique and self._options.minimal:
            try:
                givens, rules = examination.redundant_clues(), examination.redundant_rules()
            except TimeoutError:
                return _out_of_time(check, "testing the clues")
            return replace(check, redundant=givens, redundant_rules=rules)
        return check


def _out_of_time(check: Check, task: str) -> Check:
    message = "; ".join(filter(None, [f"time ran out in {task}", check.message]))
    return replace(check, status=Status.TIMEOUT, message=message)


def _with_stored(check: Check, stored: Marking) -> Check:
    count = len(stored.wrong)
    remarks = [check.message, count and f"the stored solution is wrong in {counted(count, 'cell')}"]
    remarks += ["the stored solution is wrong: it is not a full grid"] * (not stored.grid)
    return replace(check, stored=stored, message="; ".join(str(each) for each in remarks if each) or None)


def _row(check: Check) -> Row:
    row: Row = {name: UNKNOWN if count is None else count for name, count in check.counts.items()}
    row |= {"status": check.status, "agree": check.agree, "message": check.message, "check": check}
    if check.puzzle is None:
        return row
    names = Names(check.puzzle)
    if check.redundant is not None:
        rules = map(names.rule, check.redundant_rules or ())
        row["redundant"] = "; ".join(filter(None, [" ".join(map(names.given, check.redundant)), *rules]))
    if check.true_candidates and all(check.true_candidates):
        row["true_candidates"] = " ".join(map(names.symbols, check.true_candidates))
    if check.answer:
        row |= {"answer": check.answer.result, "wrong": " ".join(map(names.cell, check.answer.wrong))}
    row[MISTAKEN] = bool((check.answer and check.answer.result != "correct") or check.has_wrong_solution)
    if check.diagnosis:
        row["diagnosis"] = _record_of(check.diagnosis, check.puzzle)
    return row


def _record_of(diagnosis: Diagnosis, puzzle: Puzzle) -> Row:
    names = Names(puzzle)
    record = {
        "clashes": [list(map(names.cell, clash.cells)) for clash in diagnosis.clashes],
        "conflict": list(map(names.given, diagnosis.conflict)),
        "struck": list(map(names.struck, diagnosis.struck)),
        "repairs": [each._asdict() | {"cell": names.cell(each.cell)} for each in diagnosis.repairs],
        "count": diagnosis.count,
        "solutions": tuple(map(puzzle.spelled, diagnosis.solutions)),
        "additions": list(map(names.given, diagnosis.additions)),
    }
    if puzzle.rules == STANDARD:
        return record
    return record | {
        "conflicting_rules": list(map(names.rule, diagnosis.conflicting_rules)),
        "rule_repairs": [each._asdict() | {"rule": names.rule(each.rule)} for each in diagnosis.rule_repairs],
        "is_cut_short": diagnosis.is_cut_short,
    }


def check(
    puzzle: PuzzleLike,
    *,
    engines: Iterable[str] = INDEPENDENT_ENGINES,
    minimal: bool = False,
    true_candidates: bool = False,
    constraints: Iterable[Constraint] = (),
    limit: int = COUNT_LIMIT,
    time_limit: float | None = 60,
) -> Check:
    """Count a puzzle's solutions with independent engines, and diagnose it unless it has just one.

    `minimal` also finds the redundant clues, and raises `WorkbenchError` if candidates are restricted.
    `true_candidates` finds the digits that each cell has in some solution. `constraints` add to the rules.

    >>> result = check("..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......")
    >>> print(result.status, result.agree, result.counts)
    ok True {'backtracking': 1, 'cpsat': 1, 'constraint': 1}
    """
    puzzle = as_puzzle(puzzle)
    if minimal and puzzle.marks:
        raise WorkbenchError(RESTRICTED)
    request = CheckRequest(
        split_commas(engines), time_limit, limit, minimal, true_candidates, tuple(constraints)
    )
    (table,) = check_batches(Sources(puzzle), request, jobs=1)
    result: Check = table["check"].codes[0]
    return result


def check_many(
    sources: Source | Iterable[Source],
    *,
    engines: Iterable[str] = INDEPENDENT_ENGINES,
    minimal: bool = False,
    true_candidates: bool = False,
    constraints: Iterable[Constraint] = (),
    time_limit: float | None = 60,
    keep_columns: bool = False,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> "pd.DataFrame":
    """Check files, folders or puzzles on every core. The columns are those of `wb check --format csv`."""
    options = CheckRequest(
        split_commas(engines), time_limit, None, minimal, true_candidates, tuple(constraints)
    )
    return checked(SourcesWithSolutions(sources, keep_fields=keep_columns, **reading), options, jobs).frame()


def checked(sources: Sources, request: CheckRequest, jobs: int | None) -> Results:
    work = functools.partial(check_batches, options=request, jobs=jobs)
    return Results(sources, work, request.columns, reserved=["diagnosis", "check"])


def answer_checked(sources: Sources, answer: str, request: CheckRequest) -> Results:
    """The check of the one puzzle in some sources, and of an answer to it."""
    sources.copy_pipes()
    only = list(itertools.islice(sources, 2))
    if sum(map(len, only)) > 1:
        raise WorkbenchError("--answer takes one puzzle, and there are more")
    (entry,) = only[0]
    grid = parse_answer(entry.puzzle, answer) if entry.puzzle else ""
    return checked(sources, replace(request, answer=grid), jobs=1)
