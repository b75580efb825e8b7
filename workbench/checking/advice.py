"""Checks for people: a verdict for each entry, and what to mend, in words and on a grid."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from strategies.rules import ROW_LETTERS, Candidate, Cell

from ..batch.layouts import Layout
from ..batch.table import Table
from ..formats.sources import ARGUMENT
from ..formats.writers import boxed
from ..language import Notation, Wording
from ..markup import printable
from ..puzzle import Status
from .agreement import UNKNOWN
from .answers import Marking
from .check import Check
from .diagnosis import Diagnosis, Repair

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
            self._totals["in dispute" if check.agree is False else check.status] += 1
            where = "puzzle" if row["source"] == ARGUMENT else f"{row['source']}, line"
            lines.append(printable(f"{where} {row['line']}: {_verdict(check)}"))
            if details := list(self._details(check)):
                lines += [*(f"  {line}".rstrip() for line in details), ""]
        return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")

    def closing(self) -> bytes:
        parts = ", ".join(f"{count:,} {status}" for status, count in self._totals.most_common())
        return f"{self._totals.total():,} entries: {parts}\n".encode() if self._totals.total() > 1 else b""

    def _details(self, check: Check) -> Iterator[str]:
        if check.puzzle is None or not check.agree:
            return
        givens = check.puzzle.givens
        if check.diagnosis and check.diagnosis.count:
            yield from self._ambiguity(check.diagnosis)
        elif check.diagnosis:
            yield from self._contradiction(givens, check.diagnosis, is_restricted=bool(check.puzzle.marks))
        elif check.status not in (Status.OK, Status.TIMEOUT):
            yield "Time ran out before the diagnosis was done."
        if check.redundant:
            yield from _wrap(f"Not minimal. Any one of these clues can go: {self._clues(check.redundant)}.")
            yield from self._grid(givens, [clue.cell for clue in check.redundant])
        elif check.redundant is not None:
            yield "Minimal: every clue is needed."
        if check.answer:
            yield from self._answer(givens, check.answer)

    def _contradiction(self, givens: str, diagnosis: Diagnosis, *, is_restricted: bool) -> Iterator[str]:
        words = self._wording
        if struck := diagnosis.struck:
            listed = ", ".join(f"{words.cell(cell)}<>{digit}" for cell, digit in struck)
            which = "This one must stay" if len(struck) == 1 else "At least one of these must stay"
            yield from _wrap(
                f"The givens can be solved, but too many candidates are struck. {which}: {listed}."
            )
            yield from self._grid(givens, [cell for cell, _ in struck])
            return
        for clash in diagnosis.clashes:
            house = words.house(clash.house)
            yield f"{house[0].upper()}{house[1:]} repeats {clash.digit}: {words.cells(clash.cells)}."
        if conflict := diagnosis.conflict:
            claim = f"These {len(conflict)} givens cannot all hold, though any fewer of them can"
            yield from _wrap(f"{claim}: {self._clues(conflict)}.")
        clashing = [cell for clash in diagnosis.clashes for cell in clash.cells]
        yield from self._grid(givens, clashing or [clue.cell for clue in conflict])
        aside = ", pencilmarks aside" * is_restricted
        if diagnosis.repairs:
            yield f"Likely typos. Any one of these leaves exactly one solution{aside}:"
            yield from (f"  {self._repair(repair)}" for repair in diagnosis.repairs)
        else:
            yield f"Removing or changing a single given never leaves exactly one solution{aside}."

    def _repair(self, repair: Repair) -> str:
        digits, removal = self._wording.listing(repair.digits, "or"), ", or remove it" * repair.removable
        return f"{self._wording.cell(repair.cell)}: change the {repair.given} to {digits}{removal}"

    def _ambiguity(self, diagnosis: Diagnosis) -> Iterator[str]:
        count, cells, additions = diagnosis.count, diagnosis.differing, diagnosis.additions
        total = f"{'at least ' * (count >= self._limit)}{count:,} solutions"
        named = self._wording.cells(cells)
        yield from _wrap(f"It has {total}. These two differ in {len(cells)} cells: {named}.")
        left, right = (self._grid(grid, cells) for grid in diagnosis.solutions)
        yield from (f"{first:{len(left[-1])}}    {second}" for first, second in zip(left, right, strict=True))
        clues = "this clue" if len(additions) == 1 else f"these {len(additions)} clues"
        yield from _wrap(f"To leave only the first, add {clues}: {self._clues(additions)}.")

    def _answer(self, givens: str, marking: Marking) -> Iterator[str]:
        wrong, blank, words = marking.wrong, marking.blank, self._wording
        if wrong:
            yield f"The answer is wrong in {len(wrong)} cell{'s' * (len(wrong) > 1)}:"
            for cell in wrong:
                changed = givens[cell] not in (".", marking.grid[cell])
                yield (
                    f"  {words.cell(cell)} is not {marking.grid[cell]}"
                    + changed * f": {givens[cell]} is given"
                )
            yield from self._grid(marking.grid, wrong)
        if blank:
            yield from _wrap(f"{'' if wrong else 'No mistake so far. '}Still empty: {words.cells(blank)}.")
        if not wrong and not blank:
            yield "The answer is correct."

    def _clues(self, clues: Iterable[Candidate]) -> str:
        return ", ".join(f"{self._wording.cell(cell)}={digit}" for cell, digit in clues)

    def _grid(self, grid: str, marked: Collection[Cell]) -> list[str]:
        """With its rows and columns labelled, and the marked cells in brackets."""
        lines = boxed([f"[{sign}]" if cell in marked else f" {sign} " for cell, sign in enumerate(grid)], "")
        labels = iter(ROW_LETTERS if self._wording.notation is Notation.A1 else "123456789")
        rows = [f"{next(labels) if line.startswith('|') else ' '} {line}" for line in lines]
        return ["    1  2  3   4  5  6   7  8  9", *rows]


def _verdict(check: Check) -> str:
    if not check.counts:
        return f"{check.status}: {check.message}"
    counts = ", ".join(
        f"{name} {UNKNOWN if count is None else count}" for name, count in check.counts.items()
    )
    if not check.agree:
        return f"{check.message} ({counts})"
    agreement = "; the engines agree" if len(check.counts) > 1 and check.status is not Status.TIMEOUT else ""
    return f"{_VERDICTS[check.status]}{agreement} ({counts})"


def _wrap(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH)
