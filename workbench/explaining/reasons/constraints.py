"""The techniques of the constraints, each told in the terms of its clue."""

import itertools
import math
from collections.abc import Iterator, Sequence

from strategies import Cell, Constraint, Position
from strategies.general.reasoning.demands import is_cage, keepers_of, links_of, sights_of
from strategies.step import Demand, side_of
from strategies.variants import Arrow

from ...language.rule_words import clue_in_words, constraint_in_words
from ..phrases import candidates_in, digits_in_short, with_marks
from .demands import alternation, derivation, seen_through, source_of, state_of, written
from .registry import Case, explains

MOST_COMBINATIONS = 8
MOST_COMBINED = 6  # cells
MOST_STATED = 4  # candidates, for a cell to be named as a cause


@explains("no-repeat")
def no_repeat(case: Case) -> Iterator[str]:
    (cell,), wording = case.step.cells, case.wording
    keepers = keepers_of(case.position.rules)[cell]
    others: dict[Constraint, list[Cell]] = {}
    for other, _ in case.step.eliminations:
        others.setdefault(keepers[other], []).append(other)
    yield case.say("constraint.placed")
    for constraint, cells in others.items():
        clue = clue_in_words(constraint, wording)
        yield case.say("constraint.differ", clue=clue, others=wording.cells(cells))


@explains("thermometer-bounds")
def thermometer_bounds(case: Case) -> Iterator[str]:
    cells, doomed = _demand(case).cells, case.step.eliminations
    yield case.say("constraint.thermometer")
    for key, sign in (("rising", 1), ("falling", -1)):
        bounds, bound = {}, -case.position.rules.size - 1
        for cell in cells[::sign]:
            beyond = (sign * digit for digit in _values(case.position, cell) if sign * digit > bound)
            bound = bounds[cell] = min(beyond, default=bound + 1)
        if any(sign * digit < bounds[cell] for cell, digit in doomed):
            faces = (case.position.rules.face(abs(bounds[cell])) for cell in cells)
            yield case.say(f"constraint.{key}", bounds=case.wording.listing(faces))


@explains("sum-bounds", "arrow-bounds")
def sum_bounds(case: Case) -> Iterator[str]:
    demand = _demand(case)
    yield _equation(case, demand)
    causes: dict[tuple[tuple[int, ...], str], list[Cell]] = {}
    for cell, least, most in demand.rests:
        weight = demand.weights[demand.cells.index(cell)]
        digits = [digit for other, digit in case.step.eliminations if other == cell]
        for is_over, rest in ((False, most), (True, least)):
            if lost := tuple(d for d in digits if (demand.total - weight * d < least) == is_over):
                causes.setdefault((lost, _bound(case, demand, weight, rest, is_over)), []).append(cell)
    for (lost, cause), cells in causes.items():
        yield _cannot(case, cells, lost, cause)


def _bound(case: Case, demand: Demand, weight: int, rest: int, is_over: bool) -> str:
    """Tell why a term is too large, or too small, beside the least or the most that the others can make."""
    side, clue = "least" if is_over else "most", demand.constraint
    face = case.position.rules.face
    seen = face(rest, sum(demand.weights) - weight)
    if _are_twins(demand):
        twin = demand.cells[demand.weights.index(-weight)]
        return case.say("constraint.no-twin", other=case.wording.cell(twin))
    if clue and set(demand.weights) == {1}:
        name = clue_in_words(clue, case.wording, placed=False)
        return case.say(f"constraint.rest-{side}", clue=name, rest=seen)
    if isinstance(clue, Arrow) and len(clue.bulb) == 1 and demand.weights == (-1, *[1] * len(clue.shaft)):
        if weight < 0:
            return case.say(f"constraint.shaft-{side}", rest=seen)
        circle = face((max if is_over else min)(_values(case.position, clue.bulb[0])))
        key = "circle" if clue.shaft[1:] else "lone"
        return case.say(f"constraint.{key}-{side}", circle=circle, rest=seen + circle)
    room = (demand.total - rest) / weight
    if is_over == (weight > 0):
        return case.say("constraint.too-high", bound=face(math.floor(room)))
    return case.say("constraint.too-low", bound=face(math.ceil(room)))


@explains("cage-combination", "simple-clue", "clue-filling", "innies-outies", "wide-innies-outies")
def fillings(case: Case) -> Iterator[str]:
    demand, position, wording = _demand(case), case.position, case.wording
    empty, combinations = _empty(demand, position), _combinations(demand, position)
    yield from _statement(case, demand, combinations)
    if combinations:
        yield from _stranded(case, empty, combinations)
        return
    cells, narrowed = list(dict.fromkeys(demand.cells)), case.narrowed
    if links_of(demand):
        yield from alternation(case, demand.parts, is_news=case.states_rules)
        linked = (link.cells for link in demand.parts if not set(link.cells).isdisjoint(narrowed))
        cells = list(dict.fromkeys(itertools.chain(*linked)))
    elif len(cells) > 3:
        yield case.say("constraint.tried", these=wording.cells(empty))
        return
    cells = [cell for cell in cells if len(_values(position, cell)) < position.rules.size]
    limits = [cell for cell in cells if narrowed != [cell] and len(_values(position, cell)) <= MOST_STATED]
    if limits := limits or [cell for cell in cells if cell not in narrowed]:
        states = (state_of(case, cell, _values(position, cell)) for cell in limits)
        yield case.say("constraint.given", states=wording.listing(states))


def _stranded(case: Case, empty: list[Cell], combinations: Sequence[Sequence[int]]) -> Iterator[str]:
    """Tell why candidates go although some combination has them."""
    wording, usable = case.wording, set(itertools.chain(*combinations))
    stranded = [each for each in case.step.eliminations if each.digit in usable]
    if len(empty) > 2 and stranded:
        marked = with_marks(case.position, empty, wording)
        yield case.say("constraint.no-rest", marked=marked, stranded=candidates_in(stranded, wording))
    elif len(empty) == 2:
        for cell, other in itertools.permutations(empty):
            if lost := [digit for each, digit in stranded if each == cell]:
                partners = wording.digits(sum(combinations[0]) - digit for digit in lost)
                cause = case.say("constraint.no-partner", other=wording.cell(other), partners=partners)
                yield _cannot(case, [cell], lost, cause)


def _cannot(case: Case, cells: Sequence[Cell], lost: Sequence[int], cause: str) -> str:
    these, digits = case.wording.cells(cells), digits_in_short(lost, case.wording)
    return case.say("constraint.cannot", these=these, lost=digits, cause=cause)


@explains("required-digit")
def required_digit(case: Case) -> Iterator[str]:
    demand = _demand(case)
    yield from _statement(case, demand, _combinations(demand, case.position))
    yield case.say("constraint.required")


@explains("leftovers")
def leftovers(case: Case) -> Iterator[str]:
    demand, wording = _demand(case), case.wording
    inside, outside = (side_of(demand, sign) for sign in (1, -1))
    yield case.say("constraint.leftovers", inside=wording.cells(inside), outside=wording.cells(outside))
    for these, those in ((inside, outside), (outside, inside)):
        if lost := sorted({digit for cell, digit in case.step.eliminations if cell in these}):
            yield case.say("constraint.lacking", those=wording.cells(those), lost=wording.digits(lost))


@explains("shared-peer")
def shared_peer(case: Case) -> Iterator[str]:
    yield case.say("constraint.shared")
    yield from seen_through(case, itertools.product(case.narrowed, case.step.cells))


def _statement(case: Case, demand: Demand, combinations: Sequence[Sequence[int]]) -> Iterator[str]:
    """Yield what is demanded; and of a plain sum, what is left of it and how that can be made."""
    position, wording = case.position, case.wording
    empty, rest = _empty(demand, position), _rest(demand, position)
    left = {"these": wording.cells(empty), "rest": position.rules.face(rest, len(empty))}
    is_begun = len(empty) < len(demand.cells)
    if demand.constraint and is_cage(demand):
        name = clue_in_words(demand.constraint, wording, placed=is_begun)
        yield case.say("constraint.cage-begun" if is_begun else "constraint.cage", clue=name, **left)
    else:
        yield from derivation(case, demand) if demand.houses else [_rule(case, demand)]
        if is_begun and set(demand.weights) == {1}:
            yield case.say("constraint.begun", **left)
    if combinations and len(empty) > 1:
        sums = wording.listing("+".join(map(wording.digit, digits)) for digits in combinations)
        yield case.say("constraint.combinations", sums=sums)


def _rule(case: Case, demand: Demand) -> str:
    assert demand.constraint
    if demand.weights:
        return _equation(case, demand)
    rule = [constraint_in_words(demand.constraint, case.wording)] if case.states_rules else []
    return case.wording.sentences([case.say("constraint.look", clue=source_of(case, demand)), *rule])


def _equation(case: Case, demand: Demand) -> str:
    if _are_twins(demand):
        return case.say(
            "constraint.twins", clue=source_of(case, demand), these=case.wording.cells(demand.cells)
        )
    return case.say("constraint.equation", clue=source_of(case, demand), equation=written(case, demand))


def _combinations(demand: Demand, position: Position) -> list[tuple[int, ...]]:
    """Return the sets of digits that can complete a plain sum; or none, if they are too many to list."""
    empty, sights, found = _empty(demand, position), sights_of(position.rules), set()
    if set(demand.weights) != {1} or not 0 < len(empty) <= MOST_COMBINED:
        return []
    filled = [cell for cell in demand.cells if position.digits[cell]]
    choices = [
        position.candidates[cell] - {position.digits[other] for other in filled if other in sights[cell]}
        for cell in empty
    ]

    def extended(digits: tuple[int, ...], rest: int) -> Iterator[tuple[int, ...]]:
        index = len(digits)
        if index == len(empty):
            if rest == 0:
                yield tuple(sorted(digits))
        elif all(choices) and sum(map(min, choices[index:])) <= rest <= sum(map(max, choices[index:])):
            taken = {digit for at, digit in enumerate(digits) if empty[at] in sights[empty[index]]}
            for digit in choices[index] - taken:
                yield from extended((*digits, digit), rest - digit)

    for digits in extended((), _rest(demand, position)):
        found.add(digits)
        if len(found) > MOST_COMBINATIONS:
            return []
    return sorted(found)


def _are_twins(demand: Demand) -> bool:
    """Tell whether two cells are to be equal, as on a palindrome, which nobody thinks of as a sum."""
    return sorted(demand.weights) == [-1, 1] and not demand.total and not isinstance(demand.constraint, Arrow)


def _demand(case: Case) -> Demand:
    assert case.step.demand
    return case.step.demand


def _values(position: Position, cell: Cell) -> list[int]:
    return sorted(position.candidates[cell]) or [position.digits[cell]]


def _empty(demand: Demand, position: Position) -> list[Cell]:
    return [cell for cell in dict.fromkeys(demand.cells) if not position.digits[cell]]


def _rest(demand: Demand, position: Position) -> int:
    return demand.total - sum(position.digits[cell] for cell in demand.cells)
