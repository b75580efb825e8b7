"""What a count proves. Its terms add up to nothing, so each must reach what the others cannot make up."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...jit import bits
from ...position import Position
from ...rules import Rules
from ...step import Count, Demand, Joint, Step, Term, side_of
from ..alldifferent import matching, transposed
from ..reasoning.demands import demands_of, links_of
from ..reasoning.reasoner import lost_between
from .filler import Fillings, filler, fits

_NEVER = -(1 << 30)


class Reach(NamedTuple):
    """This is the most that a term can make: at all, and with each candidate of the cells that bear on it."""

    most: int
    given: dict[tuple[int, int], int]


def narrowed_by(count: Count, rules: Rules, masks: Sequence[int]) -> list[int]:
    """Return the masks, less each candidate with which a term falls short by more than all can spare."""
    reaches = [reach_of(term, count.digits, rules, masks) for term in count.terms]
    spare, left = sum(reach.most for reach in reaches), list(masks)
    for most, given in reaches:
        for (cell, digit), made in given.items():
            if made < most - spare:
                left[cell] &= ~(1 << digit - 1)
    return left


def count_step(id_: str, count: Count, position: Position) -> Step | None:
    """Return the step that a count makes, if it removes anything."""
    masks = position.masks
    if not (lost := lost_between(masks, narrowed_by(count, position.rules, masks))):
        return None
    bounded = [term for term in count.terms if term.total is None]
    added, taken = ([cell for term in bounded for cell in side_of(term, sign)] for sign in (1, -1))
    houses = tuple(term.house for term in count.terms if term.house and term.total is not None)
    return Step(
        id_,
        eliminations=lost,
        cells=tuple(dict.fromkeys(added or taken)),
        extra_cells=tuple(dict.fromkeys(taken if added else ())),
        digits=count.digits,
        houses=houses,
        argument=count,
        position=position,
    )


def reach_of(term: Term, digits: tuple[int, ...], rules: Rules, masks: Sequence[int]) -> Reach:
    """The cells of a term without a demand have one weight, and different digits."""
    if term.total is not None:
        return Reach(term.total, {})
    worths = worths_of(digits, rules.size)
    if term.demand is None or (rows := fillings_of(term.demand, rules, masks)) is None:
        if term.demand:  # too many to list, so each cell counts by itself
            parts = [Term((cell,), (weight,)) for cell, weight in zip(term.cells, term.weights, strict=True)]
            return Reach(sum(reach_of(part, digits, rules, masks).most for part in parts), {})
        weighted = tuple(term.weights[0] * worth for worth in worths)
        most, given = _distinct_reach(tuple(masks[cell] for cell in term.cells), weighted)
        return Reach(most, {(term.cells[at], digit): made for at, digit, made in given})
    cells = Joint((term.demand,)).cells
    totals = np.array(worths)[rows[:, [cells.index(cell) for cell in term.cells]]] @ np.array(term.weights)
    best = np.full((len(cells), rules.size + 1), _NEVER)
    for total in np.unique(totals):
        best[np.arange(len(cells)), rows[totals == total]] = total
    table = best.tolist()
    reached = {(cell, d): table[at][d] for at, cell in enumerate(cells) for d in bits(masks[cell] << 1)}
    return Reach(int(best.max()), reached)


def worths_of(digits: tuple[int, ...], size: int) -> tuple[int, ...]:
    """Tell what each digit counts as, with a 0 in front."""
    return tuple(int(digit in digits) if digits else digit for digit in range(size + 1))


def fillings_of(demand: Demand, rules: Rules, masks: Sequence[int]) -> Fillings | None:
    """List the ways to fill one demand, or one line; None if they are too many."""
    links = links_of(demand)
    joint = Joint(links or (demand,))
    rows = filler().fillings(joint, rules, masks) if fits(joint) else None
    return rows if rows is None or not links else rows[:, [joint.cells.index(cell) for cell in demand.cells]]


def unfillable(position: Position) -> Demand | None:
    """Find a clue's demand that its cells' candidates can no longer meet."""
    rules = position.rules
    ways = ((each, fillings_of(each, rules, position.masks)) for each in demands_of(rules))
    return next((demand for demand, rows in ways if rows is not None and not len(rows)), None)


@functools.lru_cache(maxsize=1 << 12)
def _distinct_reach(
    masks: tuple[int, ...], worths: tuple[int, ...]
) -> tuple[int, list[tuple[int, int, int]]]:
    given = [
        (at, digit, most_of((*masks[:at], 1 << digit - 1, *masks[at + 1 :]), worths))
        for at, mask in enumerate(masks)
        for digit in bits(mask << 1)
    ]
    return most_of(masks, worths), given


@functools.lru_cache(maxsize=1 << 16)
def most_of(masks: tuple[int, ...], worths: tuple[int, ...]) -> int:
    """Return the most that cells with different digits can make. Greed works, as this is a matroid."""
    digits = sorted(range(1, len(worths)), key=lambda digit: -worths[digit])
    places = transposed(masks, len(worths) - 1)
    seats = matching([places[digit - 1] for digit in digits])
    seated = [worths[digit] for digit, seat in zip(digits, seats, strict=True) if seat]
    return sum(seated) if len(seated) == len(masks) else _NEVER
