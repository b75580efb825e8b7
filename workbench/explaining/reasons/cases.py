"""Patterns that are proved case by case: wings and aligned sets."""

import itertools
from collections.abc import Iterator

from strategies import Candidate, Cell

from ..phrases import fact, in_clauses, marks, with_marks
from .demands import seen_through
from .registry import Case, explains


@explains("xy-wing", "xyz-wing")
def wing(case: Case) -> Iterator[str]:
    step, position, wording = case.step, case.position, case.wording
    (shared,) = step.extra_digits
    yield case.say("wing.pivot")
    for digit, pincer in sorted((min(position.candidates[p] - {shared}), p) for p in step.extra_cells):
        yield case.say(
            "wing.case", digit=digit, pincer=wording.cell(pincer), marks=marks(position, pincer, wording)
        )
    key = "wing.three" if shared in step.digits else "wing.two"
    yield case.say(key, wing=wording.cells(step.cells + step.extra_cells))
    if position.rules.constraints:
        holders = step.extra_cells + step.cells if shared in step.digits else step.extra_cells
        sights = [(cell, holder) for cell, _ in step.eliminations for holder in holders]
        yield from seen_through(case, [*itertools.product(step.cells, step.extra_cells), *sights])


@explains("aligned-pair", "aligned-triplet", as_lines=True)
def aligned_set(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    failures = {candidate: _failures(case, candidate) for candidate in step.eliminations}
    witnesses = sorted({cell for causes in failures.values() for cell in causes if cell is not None})
    yield case.say("aligned.text", witnesses=with_marks(case.position, witnesses, wording))
    for candidate, causes in failures.items():
        clauses = (
            wording.say("aligned.repeats", choices=wording.listing(choices))
            if cell is None
            else wording.say("aligned.empties", choices=wording.listing(choices), witness=wording.cell(cell))
            for cell, choices in causes.items()
        )
        yield case.say(
            "aligned.case",
            assumption=fact(candidate, wording),
            others=wording.cells(cell for cell in step.cells if cell != candidate.cell),
            failures=in_clauses(clauses, wording),
        )


def _failures(case: Case, candidate: Candidate) -> dict[Cell | None, list[str]]:
    """Return the ways to fill the rest of the set, by the witness that each empties. A repeat has None."""
    step, candidates = case.step, case.position.candidates
    others = [cell for cell in step.cells if cell != candidate.cell]
    failures: dict[Cell | None, list[str]] = {}
    for digits in itertools.product(*(sorted(candidates[cell]) for cell in others)):
        filled = [candidate, *map(Candidate, others, digits)]
        witness = None
        if not any(a.excludes(b) for a, b in itertools.combinations(filled, 2)):
            taken = {candidate.digit, *digits}
            witness = next(cell for cell in step.extra_cells if candidates[cell] <= taken)
        failures.setdefault(witness, []).append("/".join(map(case.wording.digit, digits)))
    return failures
