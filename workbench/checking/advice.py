"""Checks for people: a verdict for each entry, and what to mend, in words and on a grid."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from strategies.rules import Candidate, Cell

from ..alphabets import digits_in
from ..batch.layouts import Layout
from ..batch.table import Table
from ..diagram import diagram_of
from ..formats.sources import ARGUMENT
from ..formats.writers import boxed
from ..language import Notation, Wording
from ..markup import printable
from ..phrasing import capitalised, counted
from ..puzzle import Puzzle, Status
from .agreement import UNKNOWN
from .answers import Marking
from .check import Check
from .diagnosis import Diagnosis, Repair, RuleRepair
from .names import Names, Rule

WIDTH = 78
_VERDICTS = {
    Status.OK: "one solution",
    Status.CLASH: "givens clash",
    Status.NO_SOLUTION: "no solution",
    Status.MULTIPLE_SOLUTIONS: "several solutions",
    Status.TIMEOUT: "undecided, as time ran out",
}


class Advice(Layout):
    def __init__(self, notation: str, limit: int) -> None:
        self._wording, self._limit = Wording("en", notation), limit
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
            puzzle = check.puzzle if check.agree else None
            if details := list(_Details(puzzle, self._wording, self._limit).of(check) if puzzle else ()):
                lines += [*(f"  {line}".rstrip() for line in details), ""]
        return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")

    def closing(self) -> bytes:
        parts = ", ".join(f"{count:,} {status}" for status, count in self._totals.most_common())
        return f"{self._totals.total():,} entries: {parts}\n".encode() if self._totals.total() > 1 else b""


class _Details:
    """The lines under one puzzle's verdict."""

    def __init__(self, puzzle: Puzzle, wording: Wording, limit: int) -> None:
        self._puzzle, self._limit, self._listing = puzzle, limit, wording.listing
        self._names = Names(puzzle, wording.notation)

    def of(self, check: Check) -> Iterator[str]:
        if caveat := self._puzzle.caveat:
            yield from _wrap(f"{capitalised(printable(caveat))}.")
        if check.diagnosis and check.diagnosis.count:
            yield from self._ambiguity(check.diagnosis)
        elif check.diagnosis:
            yield from self._contradiction(check.diagnosis)
        elif check.status not in (Status.OK, Status.TIMEOUT):
            yield "Time ran out before the diagnosis was done."
        if check.true_candidates and all(check.true_candidates):
            yield "The digits that each cell has in some solution:"
            yield from boxed(list(map(self._names.symbols, check.true_candidates)), rules=self._puzzle.rules)
        if check.redundant is not None:
            yield from self._redundancy(check.redundant, check.redundant_rules or ())
        if check.stored and check.stored.wrong:
            yield from self._mistakes(
                "The stored solution", check.stored, each_cell=len(check.stored.wrong) < 10
            )
        elif check.has_wrong_solution:
            yield "The stored solution is wrong: it is not a full grid."
        if check.answer:
            yield from self._answer(check.answer)

    def _redundancy(self, givens: Sequence[Candidate], rules: Sequence[Rule]) -> Iterator[str]:
        if not givens and not rules:
            yield "Minimal: every clue is needed."
            return
        yield from self._clues("Not minimal. Any one of these clues can go", givens, rules)
        if givens:
            yield from self._grid(self._puzzle.givens, [clue.cell for clue in givens])

    def _contradiction(self, diagnosis: Diagnosis) -> Iterator[str]:
        names, givens = self._names, self._puzzle.givens
        if struck := diagnosis.struck:
            listed = ", ".join(map(names.struck, struck))
            which = "This one must stay" if len(struck) == 1 else "At least one of these must stay"
            yield from _wrap(
                f"The givens can be solved, but too many candidates are struck. {which}: {listed}."
            )
            yield from self._grid(givens, [cell for cell, _ in struck])
            return
        for clash in diagnosis.clashes:
            house = capitalised(str(clash.house))
            yield f"{house} repeats {names.digit(clash.digit)}: {self._cells(clash.cells)}."
        conflict, rules = diagnosis.conflict, diagnosis.conflicting_rules
        count, noun = len(conflict) + len(rules), "clue" if rules else "given"
        if count:
            claim = f"These {count} {noun}s cannot all hold" if count > 1 else f"This {noun} cannot hold"
            is_minimal = count > 1 and not diagnosis.is_cut_short
            yield from self._clues(claim + ", though any fewer of them can" * is_minimal, conflict, rules)
        elif not diagnosis.clashes:
            yield "The regions cannot be filled, whatever the clues."
            return
        marked = [cell for clash in diagnosis.clashes for cell in clash.cells] + [
            clue.cell for clue in conflict
        ]
        yield from self._grid(
            givens, marked + [cell for rule in rules if len(rule.cells) < len(givens) for cell in rule.cells]
        )
        aside = ", pencilmarks aside" * bool(self._puzzle.marks)
        if diagnosis.repairs or diagnosis.rule_repairs:
            yield f"Likely typos. Any one of these leaves exactly one solution{aside}:"
            yield from (f"  {self._repair(repair)}" for repair in diagnosis.repairs)
            yield from (f"  {self._rule_repair(repair)}" for repair in diagnosis.rule_repairs)
        elif rules or diagnosis.is_cut_short:
            yield f"No change to a single clue was found that leaves exactly one solution{aside}."
        else:
            yield f"Removing or changing a single given never leaves exactly one solution{aside}."

    def _repair(self, repair: Repair) -> str:
        names, removal = self._names, ", or remove it" * repair.removable
        digits = self._listing(map(names.digit, repair.digits), "or")
        return f"{names.cell(repair.cell)}: change the {names.digit(repair.given)} to {digits}{removal}"

    def _rule_repair(self, repair: RuleRepair) -> str:
        ways = [f"change it to {self._listing(repair.numbers, 'or')}"] * bool(repair.numbers)
        return f"{self._names.rule(repair.rule)}: {', or '.join(ways + ['remove it'] * repair.removable)}"

    def _ambiguity(self, diagnosis: Diagnosis) -> Iterator[str]:
        count, cells, additions = diagnosis.count, diagnosis.differing, diagnosis.additions
        total = f"{'at least ' * (count >= self._limit or diagnosis.is_cut_short)}{count:,} solutions"
        yield from _wrap(f"It has {total}. These two differ in {len(cells)} cells: {self._cells(cells)}.")
        left, right = (self._grid(grid, cells) for grid in diagnosis.solutions)
        if 2 * len(left[-1]) < WIDTH:
            yield from (
                f"{first:{len(left[-1])}}    {second}" for first, second in zip(left, right, strict=True)
            )
        else:
            yield from (*left, *right)
        clues = "this clue" if len(additions) == 1 else f"these {len(additions)} clues"
        yield from self._clues(f"To leave only the first, add {clues}", additions)

    def _answer(self, marking: Marking) -> Iterator[str]:
        wrong, blank = marking.wrong, marking.blank
        if wrong:
            yield from self._mistakes("The answer", marking)
        if blank:
            yield from _wrap(f"{'' if wrong else 'No mistake so far. '}Still empty: {self._cells(blank)}.")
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

    def _cells(self, cells: Iterable[Cell]) -> str:
        return self._listing(map(self._names.cell, cells))

    def _clues(self, claim: str, givens: Iterable[Candidate], rules: Sequence[Rule] = ()) -> list[str]:
        """The givens in a sentence, and then a line for each rule."""
        listed = ", ".join(map(self._names.given, givens))
        if not rules:
            return _wrap(f"{claim}: {listed}.")
        return _wrap(f"{claim}: {listed}{', and' * bool(listed)}") + [
            f"  the {self._names.rule(rule)}" for rule in rules
        ]

    def _grid(self, grid: str, marked: Collection[Cell]) -> list[str]:
        """With its rows and columns labelled, and the marked cells in brackets."""
        rules, signs = self._puzzle.rules, self._puzzle.spelled(grid)
        lines = boxed(
            [f"[{sign}]" if cell in marked else f" {sign} " for cell, sign in enumerate(signs)], "", rules
        )
        diagram, width = diagram_of(rules), len(str(rules.size))
        labels = iter(diagram.row_labels(self._names.notation == Notation.A1))
        rows = [f"{next(labels) if line.startswith('|') else '':>{width}} {line}" for line in lines]
        columns = (f"{' ' * (column in diagram.stacks)}{column + 1:>2} " for column in range(rules.size))
        return [f"{'':{width}} {''.join(columns)}".rstrip(), *rows]


def _verdict(check: Check) -> str:
    if not check.counts:
        return f"{check.status}: {check.message}"
    counts = ", ".join(
        f"{name} {UNKNOWN if count is None else count}" for name, count in check.counts.items()
    )
    if not check.agree:
        return f"{check.message} ({counts})"
    finished = sum(count is not None for count in check.counts.values())
    which = "the engines" if finished == len(check.counts) else "the engines that finished"
    agreement = f"; {which} agree" if finished > 1 and check.status is not Status.TIMEOUT else ""
    if check.status is Status.TIMEOUT and finished == len(check.counts):
        return f"{check.message} ({counts})"
    return f"{_VERDICTS[check.status]}{agreement} ({counts})"


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH)
