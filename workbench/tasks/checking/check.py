"""A check: the engines count the solutions of each entry, and what they find is looked into."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack

from ...batch.driver import row_for
from ...batch.jobs import LEADING, Job
from ...batch.kit import Kit
from ...batch.layouts import Layout, jsonl_layout
from ...batch.runs import Run, Running
from ...batch.table import IS_BAD, Column, Flags, Row, Table, Values
from ...engines.backtracking import Backtracking
from ...engines.engine import DEFAULT_TIME_LIMIT, Limits, check_time_limit, time_limit_option
from ...engines.registry import engine_named, need_a_process
from ...engines.verdicts import digits_by_cell, true_digits
from ...formats import Batch, PuzzleLike, Reading, Source, parted
from ...language import Notation
from ...puzzles.puzzle import Puzzle, Status
from ...support.errors import UnmetRequestError, WorkbenchError
from ...support.phrasing import counted, one_message, split_commas
from .agreement import SEVERAL, UNKNOWN, compared
from .answers import Marking, mark, parse_answer
from .diagnosis import COUNT_LIMIT, Diagnosis, Examination
from .findings import gap_findings, reduction_in_words
from .names import Names
from .outcome import UNTESTED, Check
from .solution_column import NO_GRID, SourcesWithSolutions, puzzle_with_solution

if TYPE_CHECKING:
    import pandas as pd

INDEPENDENT_ENGINES = ("backtracking", "cpsat", "constraint")
RESTRICTED = "its candidates are restricted, and only givens can be tested for being redundant"


class CheckOptions(Reading, total=False):
    """These are the options of `check`."""

    engines: Iterable[str]
    minimal: bool  # whether to find the redundant clues
    true_candidates: bool  # whether to find the digits that each cell has in some solution
    suggest: str | Iterable[str]  # the kinds of clue to suggest, such as given, dot or cage
    try_item: str | None  # a clue with a ? for its number, such as .Cage~?~R1C1~R1C2
    limit: int | None  # on the solutions that a diagnosis counts. Tables have a diagnosis only if it is given
    time_limit: float | None  # for each engine, and for the diagnosis


class CheckManyOptions(CheckOptions, Running, total=False):
    """These are the options of `check_many`."""


@dataclass(frozen=True)
class CheckJob(Job):
    engines: Sequence[str] = INDEPENDENT_ENGINES
    time_limit: float | None = DEFAULT_TIME_LIMIT
    limit: int | None = None
    minimal: bool = False
    true_candidates: bool = False
    answer: str | None = None  # as it was typed
    notation: str = Notation.RC
    suggest: Sequence[str] = ()
    try_item: str | None = None
    diagnoses: bool = True  # if there is a limit

    name = "check"

    def __post_init__(self) -> None:
        object.__setattr__(self, "engines", tuple(dict.fromkeys(split_commas(self.engines))))
        if not self.engines:
            raise WorkbenchError("name at least one engine")
        for name in self.engines:
            engine_named(name)
        if self.limit is not None and self.limit < SEVERAL:
            raise WorkbenchError(f"the limit on solutions must be at least {SEVERAL}, not {self.limit}")
        check_time_limit(self.time_limit)
        if self.suggest:
            from ...puzzles.clue_names import suggested_name

            kinds = map(suggested_name, split_commas(self.suggest))
            object.__setattr__(self, "suggest", tuple(dict.fromkeys(kinds)))
        if self.try_item is not None:
            from .suggestions import check_item

            check_item(self.try_item)

    @property
    def results(self) -> dict[str, Column]:
        """Each row has its `Check` in `check`, and the other values as JSON has them."""
        values = "answer wrong diagnosis reducible suggestions tried check".split()
        return {
            **dict.fromkeys(["agree", IS_BAD], Flags()),
            **dict.fromkeys([*INDEPENDENT_ENGINES, *self.engines, *values], Values()),
            **dict.fromkeys(["redundant", "true_candidates"], Values(kind=str)),
        }

    @property
    def columns(self) -> list[str]:
        is_asked = {
            "redundant": self.minimal,
            "true_candidates": self.true_candidates,
            **dict.fromkeys(["answer", "wrong"], self.answer is not None),
            "suggestions": bool(self.suggest),
            "tried": self.try_item is not None,
        }
        names = [*LEADING, *INDEPENDENT_ENGINES, "agree", "message", *self.engines]
        return [*dict.fromkeys(names), *filter(is_asked.get, is_asked)]

    @property
    def options(self) -> dict[str, object]:
        return {
            "--engines": ",".join(self.engines),
            "--minimal": self.minimal,
            "--true-candidates": self.true_candidates,
            "--suggest": ",".join(self.suggest) or None,
            "--try": self.try_item,
            "--answer": self.answer,
            "--limit": None if self.limit == COUNT_LIMIT else self.limit,
            **time_limit_option(self.time_limit),
        }

    @property
    def needs_process(self) -> bool:
        return need_a_process(self.engines)

    def layout(self, format_: str, columns: Sequence[str]) -> Layout:
        if format_ == "text":
            from .advice import Advice

            return Advice(self.notation, self.limit or COUNT_LIMIT)
        if format_ == "jsonl":
            return jsonl_layout(
                [*columns, "diagnosis", "reducible"] if self.minimal else [*columns, "diagnosis"]
            )
        return super().layout(format_, columns)

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        warnings = tuple(finding.text for finding in gap_findings(Names(puzzle)))
        return _row(replace(self._check(puzzle, kit), warnings=warnings), puzzle)

    def table(self, batch: Batch, kit: Kit) -> Table:
        """Check a batch. An entry with no puzzle gets a `Check` too."""
        table = super().table(batch, kit)
        unread = {row: each for row, each in table.batch.unusual.items() if not isinstance(each, Puzzle)}
        return table.overlaid(
            {row: {"check": Check(None, Status.UNREADABLE, str(cause))} for row, cause in unread.items()}
        )

    def _check(self, puzzle: Puzzle, kit: Kit) -> Check:
        if self.minimal and puzzle.marks:
            return Check(puzzle, Status.UNREADABLE, RESTRICTED)
        limits = Limits(SEVERAL, self.time_limit)
        enumeration = {name: kit.engine(name).search(puzzle, limits) for name in self.engines}
        verdict, solutions, faults = compared(puzzle, enumeration)
        if verdict.status is Status.UNSUPPORTED:
            return Check(puzzle, verdict.status, verdict.message, agree=False if faults else None)
        counts = {name: each.count for name, each in enumeration.items()}
        check = Check(puzzle, verdict.status, verdict.message or None, counts, not faults)
        known = {count for count in counts.values() if count is not None}
        if faults or (check.status is Status.TIMEOUT and (puzzle.is_standard or not known)):
            return check
        # One engine's word settles no verdict on a variant, but it is enough to go on with.
        solution = solutions[0] if known == {1} else None
        check = replace(check, solution=verdict.solution and puzzle.shown(verdict.solution))
        if self.answer is not None:
            check = replace(check, answer=mark(puzzle, parse_answer(puzzle, self.answer), solution))
        if puzzle.about.solution == NO_GRID:
            check = _with_stored(check, Marking("", (), tuple(puzzle.rules.cells)))
        elif puzzle.about.solution:
            check = _with_stored(check, mark(puzzle, puzzle.about.solution, solution))
        if self.true_candidates:
            check = self._with_true_candidates(check, puzzle, solutions, kit.tool(Backtracking))
        if check.status is Status.UNREAD_RULES or (puzzle.caveat and not solution):
            return check  # any advice might be about a rule that is only missing here
        examination = Examination(puzzle, kit.tool(Backtracking), self.time_limit)
        check = self._examined(check, examination, bool(solution))
        return self._with_suggestions(check, puzzle, kit) if self.suggest or self.try_item else check

    def _with_suggestions(self, check: Check, puzzle: Puzzle, kit: Kit) -> Check:
        from .suggestions import Bench, Suggestion

        bench = Bench(puzzle, kit, self.time_limit, self.limit or COUNT_LIMIT)
        tried, suggestions = list[Suggestion](), list[Suggestion]()
        try:  # what is found before time runs out is kept
            tried += bench.values(self.try_item) if self.try_item else ()
            suggestions += bench.suggestions(self.suggest) if self.suggest else ()
        except TimeoutError:
            check = _out_of_time(check, "trying clues")
            return replace(check, tried=tuple(tried) or None, suggestions=tuple(suggestions) or None)
        return replace(
            check,
            tried=tuple(tried) if self.try_item else None,
            suggestions=tuple(suggestions) if self.suggest else None,
        )

    def _with_true_candidates(
        self, check: Check, puzzle: Puzzle, solutions: Sequence[str], examiner: Backtracking
    ) -> Check:
        if len(solutions) < SEVERAL:
            return replace(check, true_candidates=tuple(digits_by_cell(solutions, puzzle)))
        try:
            return replace(check, true_candidates=tuple(true_digits(puzzle, examiner, self.time_limit)))
        except TimeoutError:
            return _out_of_time(check, "finding the true candidates")
        except UnmetRequestError as error:
            return replace(check, agree=False, message=str(error))

    def _examined(self, check: Check, examination: Examination, is_unique: bool) -> Check:
        if not is_unique and self.minimal:
            check = replace(check, message=f"{check.message}; {UNTESTED}")
        if not is_unique and self.limit and self.diagnoses:
            with contextlib.suppress(TimeoutError):  # the verdict stands without it
                return replace(check, diagnosis=examination.diagnose(self.limit))
        elif is_unique and self.minimal:
            try:
                givens, rules = examination.redundant_clues(), examination.redundant_rules()
                reductions = examination.reductions(rules)
            except TimeoutError:
                return _out_of_time(check, "testing the clues")
            return replace(check, redundant=givens, redundant_rules=rules, reductions=reductions)
        return check


def _out_of_time(check: Check, task: str) -> Check:
    return replace(
        check, status=Status.TIMEOUT, message=one_message(f"time ran out in {task}", check.message)
    )


def _with_stored(check: Check, stored: Marking) -> Check:
    fault = None
    if stored.wrong:
        fault = f"the stored solution is wrong in {counted(len(stored.wrong), 'cell')}"
    elif not stored.grid:
        fault = "the stored solution is wrong: it is not a full grid"
    return replace(check, stored=stored, message=one_message(check.message, fault) or None)


def _row(check: Check, puzzle: Puzzle) -> Row:
    row: Row = {name: UNKNOWN if count is None else count for name, count in check.counts.items()}
    row |= {"status": check.status, "agree": check.agree, "message": check.message, "check": check}
    names = Names(puzzle)
    if check.redundant is not None:
        rules = map(names.rule, check.redundant_rules or ())
        row["redundant"] = one_message(" ".join(map(names.given, check.redundant)), *rules)
        row["reducible"] = [reduction_in_words(each, names) for each in check.reductions or ()]
    if check.warnings:
        warnings = (f"{each[0].lower()}{each[1:-1]}" for each in check.warnings)
        row["message"] = one_message(check.message, *warnings)
    for name, suggestions in (("suggestions", check.suggestions), ("tried", check.tried)):
        row[name] = None if suggestions is None else [each.record for each in suggestions]
    if check.true_candidates and all(check.true_candidates):
        on_the_grid = check.true_candidates[: len(puzzle.rules.grid_cells)]
        row["true_candidates"] = " ".join(map(names.symbols, on_the_grid))
    if check.answer:
        row |= {"answer": check.answer.result, "wrong": " ".join(map(names.cell, check.answer.wrong))}
    row[IS_BAD] = (
        bool((check.answer and check.answer.result != "correct") or check.has_wrong_solution) or None
    )
    if check.diagnosis:
        row["diagnosis"] = _record_of(check.diagnosis, names)
    return row


def _record_of(diagnosis: Diagnosis, names: Names) -> Row:
    record = {
        "clashes": [list(map(names.cell, clash.cells)) for clash in diagnosis.clashes],
        "conflict": list(map(names.given, diagnosis.conflict)),
        "struck": list(map(names.struck, diagnosis.struck)),
        "repairs": [each._asdict() | {"cell": names.cell(each.cell)} for each in diagnosis.repairs],
        "count": diagnosis.count,
        "solutions": tuple(map(names.puzzle.spelled, diagnosis.solutions)),
        "additions": list(map(names.given, diagnosis.additions)),
    }
    if names.puzzle.is_standard:
        return record
    return record | {
        "conflicting_rules": list(map(names.rule, diagnosis.conflicting_rules)),
        "rule_repairs": [each._asdict() | {"rule": names.rule(each.rule)} for each in diagnosis.rule_repairs],
        "is_cut_short": diagnosis.is_cut_short,
    }


def check(puzzle: PuzzleLike, **options: Unpack[CheckOptions]) -> Check:
    """Count a puzzle's solutions with independent engines, and diagnose it unless it has just one.

    The options are those of `wb check`. `minimal` raises `WorkbenchError` if candidates are restricted.

    >>> result = check("..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......")
    >>> print(result.status, result.agree, result.counts)
    ok True {'backtracking': 1, 'cpsat': 1, 'constraint': 1}
    """
    own, reading = parted(options)
    own.setdefault("limit", COUNT_LIMIT)
    job, puzzle = CheckJob(**own), puzzle_with_solution(puzzle, **reading)
    if job.minimal and puzzle.marks:
        raise WorkbenchError(RESTRICTED)
    result: Check = row_for(job, puzzle)["check"]
    return result


def check_many(sources: Source | Iterable[Source], **options: Unpack[CheckManyOptions]) -> "pd.DataFrame":
    """Check files, folders or puzzles on every core. The columns are those of `wb check --format csv`."""
    run = Run.of(CheckJob, sources, options, SourcesWithSolutions)
    return run.frame("diagnosis") if options.get("limit") else run.frame()
