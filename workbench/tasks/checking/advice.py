"""Checks for people: a verdict for each entry, and what to mend, in words and on a grid."""

import itertools
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from strategies.rules import Candidate, Cell, digits_in

from ...batch.layouts import Layout
from ...batch.table import Table
from ...diagram import diagram_of
from ...formats.sources import ARGUMENT
from ...formats.writers import boxed
from ...language import Notation
from ...puzzles.placing import Rule
from ...puzzles.puzzle import Puzzle, Status
from ...support.markup import printable
from ...support.phrasing import capitalised, counted
from .agreement import UNKNOWN
from .answers import Marking
from .diagnosis import Diagnosis, Reduction
from .findings import (
    Finding,
    findings_of,
    gap_findings,
    minimality_finding,
    reductions_finding,
    suggestions_finding,
)
from .names import Names
from .outcome import UNTESTED, Check

WIDTH = 78
_VERDICTS = {
    Status.OK: "one solution",
    Status.CLASH: "givens clash",
    Status.NO_SOLUTION: "no solution",
    Status.MULTIPLE_SOLUTIONS: "several solutions",
    Status.TIMEOUT: "undecided, as time ran out",
}


class Advice(Layout):
    has_summary = True

    def __init__(self, notation: str, limit: int) -> None:
        self._notation, self._limit = notation, limit
        self._totals: Counter[str] = Counter()

    def rows(self, table: Table) -> bytes:
        lines = []
        for row in table.records():
            check: Check = row["check"]
            is_mistaken = check.status is Status.OK and check.has_wrong_solution
            verdict = "with a wrong stored solution" if is_mistaken else check.status
            self._totals["in dispute" if check.agree is False else verdict] += 1
            where = "puzzle" if row["source"] == ARGUMENT else f"{row['source']}, line"
            lines.append(printable(f"{where} {row['line']}: {_verdict(check)}"))
            if check.puzzle and check.agree:
                details = list(_Details(check.puzzle, self._notation, self._limit).of(check))
                lines += [*(f"  {line}".rstrip() for line in details), ""] if details else []
        return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")

    def closing(self) -> bytes:
        parts = ", ".join(f"{count:,} {status}" for status, count in self._totals.most_common())
        return f"{self._totals.total():,} entries: {parts}\n".encode() if self._totals.total() > 1 else b""


class _Details:
    """These are the lines under one puzzle's verdict."""

    def __init__(self, puzzle: Puzzle, notation: str, limit: int) -> None:
        self._puzzle, self._names, self._limit = puzzle, Names(puzzle, notation), limit

    def of(self, check: Check) -> Iterator[str]:
        if (caveat := self._puzzle.caveat) and check.status is not Status.UNREAD_RULES:
            yield from _wrap(f"{capitalised(printable(caveat))}.")
        for finding in gap_findings(self._names):
            yield from _wrap(finding.text)
        if check.diagnosis:
            yield from self._diagnosis(check.diagnosis)
        elif check.status not in (Status.OK, Status.TIMEOUT, Status.UNREAD_RULES):
            yield "Time ran out before the diagnosis was done."
        if check.true_candidates and all(check.true_candidates):
            yield "The digits that each cell has in some solution:"
            yield from boxed(list(map(self._names.symbols, check.true_candidates)), rules=self._puzzle.rules)
        if check.tried is not None:
            yield from _lines_of(suggestions_finding(check.tried, self._names, self._limit, "tried"))
        if check.suggestions is not None:
            yield from self._suggestions(check)
        if check.redundant is not None:
            yield from self._redundancy(check.redundant, check.redundant_rules or (), check.reductions or ())
        elif UNTESTED in (check.message or ""):
            yield f"{capitalised(UNTESTED)}."
        if check.stored and check.stored.wrong:
            is_few = len(check.stored.wrong) < 10
            yield from self._mistakes("The stored solution", check.stored, each_cell=is_few)
        elif check.has_wrong_solution:
            yield "The stored solution is wrong: it is not a full grid."
        if check.answer:
            yield from self._answer(check.answer)

    def _suggestions(self, check: Check) -> Iterator[str]:
        """List the suggestions, each followed by the item to type."""
        if not check.suggestions and 2 not in check.counts.values():
            yield "Clues are suggested only for a puzzle with several solutions."
            return
        finding = suggestions_finding(suggestions := check.suggestions or (), self._names, self._limit)
        yield finding.text
        for item, suggestion in zip(finding.items, suggestions, strict=True):
            yield from (f"  {item}", f"    {suggestion.clue}")

    def _redundancy(
        self, givens: Sequence[Candidate], rules: Sequence[Rule], reductions: Sequence[Reduction]
    ) -> Iterator[str]:
        yield from _lines_of(minimality_finding(givens, rules, self._names))
        if givens:
            yield from self._grid(self._puzzle.givens, [clue.cell for clue in givens])
        if reductions:
            yield from _lines_of(reductions_finding(reductions, self._names))

    def _diagnosis(self, diagnosis: Diagnosis) -> Iterator[str]:
        """Findings that point at cells share the grid under them. Two solutions have a grid each."""
        findings = findings_of(diagnosis, self._names, self._limit)
        for has_grid, group in itertools.groupby(findings, lambda finding: finding.cells is not None):
            cells: list[Cell] = []
            for finding in group:
                yield from _lines_of(finding)
                cells += finding.cells or ()
            if has_grid:
                grids = diagnosis.solutions or [self._puzzle.givens]
                yield from _side_by_side([self._grid(grid, cells) for grid in grids])

    def _answer(self, marking: Marking) -> Iterator[str]:
        wrong, blank = marking.wrong, marking.blank
        if wrong:
            yield from self._mistakes("The answer", marking)
        if blank:
            cells = self._names.wording.listing(map(self._names.cell, blank))
            yield from _wrap(f"{'' if wrong else 'No mistake so far. '}Still empty: {cells}.")
        if not wrong and not blank:
            yield "The answer is correct."

    def _mistakes(self, subject: str, marking: Marking, *, each_cell: bool = True) -> Iterator[str]:
        names, givens, digits = self._names, digits_in(self._puzzle.givens), digits_in(marking.grid)
        yield f"{subject} is wrong in {counted(len(marking.wrong), 'cell')}:"
        for cell in marking.wrong if each_cell else ():
            remark = "" if givens[cell] in (0, digits[cell]) else f": {names.digit(givens[cell])} is given"
            yield f"  {names.cell(cell)} is not {names.digit(digits[cell])}{remark}"
        yield from (f"  It breaks the {names.rule(rule)}" for rule in marking.broken)
        yield from self._grid(marking.grid, marking.wrong)

    def _grid(self, grid: str, marked: Collection[Cell]) -> list[str]:
        """Draw a grid with its rows and columns labelled, and the marked cells in brackets."""
        rules, signs = self._puzzle.rules, self._puzzle.spelled(grid)
        cells = [f"[{sign}]" if cell in marked else f" {sign} " for cell, sign in enumerate(signs)]
        lines = boxed(cells, "", rules)
        if rules.holes or rules.extras:
            return lines
        diagram, width = diagram_of(rules), len(str(rules.rows))
        labels = iter(diagram.row_labels(self._names.notation == Notation.A1))
        rows = [f"{next(labels) if line.startswith('|') else '':>{width}} {line}" for line in lines]
        columns = (f"{' ' * (column in diagram.stacks)}{column + 1:>2} " for column in range(rules.columns))
        return [f"{'':{width}} {''.join(columns)}".rstrip(), *rows]


def _verdict(check: Check) -> str:
    if not check.counts:
        return f"{check.status}: {check.message}"
    counts = ", ".join(
        f"{name} {UNKNOWN if count is None else count}" for name, count in check.counts.items()
    )
    if not check.agree:
        return f"{check.message} ({counts})"
    if check.status is Status.UNREAD_RULES:
        return f"{check.status}: {check.message} ({counts})"
    finished = sum(count is not None for count in check.counts.values())
    which = "the engines" if finished == len(check.counts) else "the engines that finished"
    agreement = f"; {which} agree" if finished > 1 and check.status is not Status.TIMEOUT else ""
    if check.status is Status.TIMEOUT and finished == len(check.counts):
        return f"{check.message} ({counts})"
    return f"{_VERDICTS[check.status]}{agreement} ({counts})"


def _lines_of(finding: Finding) -> list[str]:
    """Lay out a finding. Only those that list cells or candidates can be long enough to wrap."""
    lines = _wrap(finding.text) if finding.key in ("struck", "solutions", "clues") else [finding.text]
    return lines + [f"  {item}" for item in finding.items]


def _side_by_side(grids: list[list[str]]) -> Iterable[str]:
    """Put grids side by side or, if they are too wide for that, one after another."""
    if len(grids) * (width := len(grids[0][-1])) >= WIDTH:
        return itertools.chain(*grids)
    return ("    ".join(line.ljust(width) for line in lines) for lines in zip(*grids, strict=True))


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH)
