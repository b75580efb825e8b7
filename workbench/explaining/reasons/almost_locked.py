"""Almost locked sets, and Sue de Coq."""

from collections.abc import Iterator, Sequence

from strategies import Cell
from strategies.proofs.parts import digits_among, places_in, restrictions_of

from .registry import Case, explains


@explains("als-xz", "als-xy-wing", as_lines=True)
def sets(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    named = {"A": step.cells, "B": step.extra_cells, "C": step.subset_cells}
    names = {cells: name for name, cells in named.items() if cells}
    for cells, name in names.items():
        digits = digits_among(case.position, cells)
        yield case.say("als.set", name=name, cells=wording.cells(cells), digits=wording.digits(digits))
    yield case.say("als.principle")
    for digit, first, second in restrictions_of(step, case.position):
        these, those = (_places(case, cells, digit) for cells in (first, second))
        yield case.say(
            "als.restricted", digit=digit, first=names[first], second=names[second], these=these, those=those
        )
    if len(step.subset_digits) == 2 and not step.subset_cells:
        yield case.say("als.doubly-linked")
        return
    yield case.say("als.hinge" if step.subset_cells else "als.one-is-locked")
    for digit in sorted({digit for _, digit in step.eliminations}):
        yield case.say("als.shared", digit=digit, places=_places(case, step.cells + step.extra_cells, digit))


def _places(case: Case, cells: Sequence[Cell], digit: int) -> str:
    return case.wording.cells(places_in(case.position, cells, digit))


@explains("sue-de-coq", as_lines=True)
def sue_de_coq(case: Case) -> Iterator[str]:
    step, wording = case.step, case.wording
    yield case.say("coq.core")
    for houses, cells, digits in (
        (step.houses, step.extra_cells, step.extra_digits),
        (step.cover_houses, step.subset_cells, step.subset_digits),
    ):
        house = wording.houses(houses)
        yield case.say("coq.wing", house=house, cells=wording.cells(cells), digits=wording.digits(digits))
    count = len(step.cells + step.extra_cells + step.subset_cells)
    in_both = sorted(set(step.digits) - {*step.extra_digits, *step.subset_digits})
    yield case.say("coq.count-with-rest" if in_both else "coq.count", rest=wording.digits(in_both))
    yield case.say("coq.full", count=count)
