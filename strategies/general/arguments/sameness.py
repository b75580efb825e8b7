"""Cells that must hold the same digit, whichever that is, and where that digit can go."""

import functools
import itertools
from collections.abc import Iterator, Sequence

from ...jit import bits
from ...position import Position
from ...rules import Cell, Rules
from ...step import Demand, Match, Sameness, Step
from ..areas import mask_of
from ..reasoning.demands import demands_of, sights_of
from ..reasoning.reasoner import lost_between
from .counts import fillings_of

MOST_HOUSES = 4  # that one step follows a digit through
MOST_PLACES = 4  # that the last house leaves it

_Ties = list[dict[Cell, Demand]]  # for each cell, some others, and the demand that ties it to each


def same_digits(position: Position) -> Iterator[Step]:
    """A house holds a cell's digit in some place that may equal that cell. If it has only one, they match.

    So they have the same candidates, and the digit must be a candidate of a place in every house.
    """
    rules, masks, found = position.rules, position.masks, []
    for start in (cell for cell in rules.cells if position.candidates[cell]):
        for sameness in _trails(start, rules, masks):
            if (left := narrowed_by(sameness, rules, masks)) != masks:
                found.append((_shortened(sameness, rules, masks, left), lost_between(masks, left)))
                break
    for sameness, lost in sorted(found, key=lambda each: (len(each[0].matches), -len(each[1]))):
        equal = sameness.start, *(match.cells[0] for match in sameness.matches if len(match.cells) == 1)
        places = sameness.matches[-1].cells
        yield Step(
            "same-digit",
            eliminations=lost,
            cells=equal,
            extra_cells=places if places[1:] else (),
            houses=tuple(match.house for match in sameness.matches if match.house),
            argument=sameness,
            position=position,
        )


def narrowed_by(sameness: Sameness, rules: Rules, masks: Sequence[int]) -> list[int]:
    """Return what the argument leaves of some masks: all, if a house has more places than it says."""
    equal, digits, left = [sameness.start], masks[sameness.start], list(masks)
    for cells, house, demand in sameness.matches:
        if house and mask_of(house.cells) & ~mask_of(cells) & _open_to(equal, digits, rules, masks):
            return left
        if demand and set(demand.cells).isdisjoint(equal):
            return left
        digits &= functools.reduce(int.__or__, (masks[cell] for cell in cells), 0)
        equal += cells if len(cells) == 1 else ()
    for cell in equal:
        left[cell] &= digits
    return left


def _trails(start: Cell, rules: Rules, masks: Sequence[int]) -> Iterator[Sameness]:
    """Yield ever longer trails. Each house with a few places is tried before the digit goes on."""
    twins, _ = ties_of(rules)
    equal, matches, digits = [start], list[Match](), masks[start]
    for _ in range(MOST_HOUSES):
        for cell in equal:  # it grows on the way
            for twin, demand in twins[cell].items():
                if twin not in equal:
                    equal.append(twin)
                    matches.append(Match((twin,), demand=demand))
        members, open_ = mask_of(equal), _open_to(equal, digits, rules, masks)
        options = [
            Match(tuple(bits(cells & open_)), house)
            for house, cells in zip(rules.full_houses, _house_masks(rules), strict=True)
            if not cells & members and 0 < (cells & open_).bit_count() <= MOST_PLACES
        ]
        options.sort(key=lambda match: len(match.cells))
        for match in options:
            offered = functools.reduce(int.__or__, (masks[cell] for cell in match.cells))
            if digits & ~offered or (not match.cells[1:] and offered != digits):
                yield Sameness(start, (*matches, match))
        if not options or options[0].cells[1:]:
            return
        matches.append(options[0])
        equal += options[0].cells


def _shortened(sameness: Sameness, rules: Rules, masks: Sequence[int], left: list[int]) -> Sameness:
    for match in reversed(sameness.matches[:-1]):
        fewer = sameness._replace(matches=tuple(each for each in sameness.matches if each is not match))
        if narrowed_by(fewer, rules, masks) == left:
            sameness = fewer
    return sameness


def _open_to(equal: Sequence[Cell], digits: int, rules: Rules, masks: Sequence[int]) -> int:
    """Return the cells, as a mask, that may hold the digit of some equal cells."""
    cells, unlike = mask_of([cell for cell, mask in enumerate(masks) if mask & digits]), _unlike_masks(rules)
    for cell in equal:
        cells &= ~unlike[cell]
    return cells


@functools.lru_cache(maxsize=16)
def ties_of(rules: Rules) -> tuple[_Ties, _Ties]:
    """Return the cells that a demand makes equal, and those that it makes differ, as a sum does its parts."""
    twins: _Ties = [{} for _ in rules.cells]
    unlike: _Ties = [{} for _ in rules.cells]
    sights, masks = sights_of(rules), [(1 << rules.size) - 1] * len(rules.cells)
    for demand in demands_of(rules):
        cells = tuple(dict.fromkeys(demand.cells))
        pairs = [
            (a, b)
            for a, b in itertools.permutations(range(len(cells)), 2)
            if cells[b] not in sights[cells[a]]
        ]
        if pairs and (rows := fillings_of(demand, rules, masks)) is not None:
            for a, b in pairs:
                if (are_equal := rows[:, a] == rows[:, b]).all() or not are_equal.any():
                    (twins if are_equal.any() else unlike)[cells[a]].setdefault(cells[b], demand)
    return twins, unlike


@functools.lru_cache(maxsize=16)
def _unlike_masks(rules: Rules) -> list[int]:
    return [
        mask_of(seen) | mask_of(tied) for seen, tied in zip(sights_of(rules), ties_of(rules)[1], strict=True)
    ]


@functools.lru_cache(maxsize=16)
def _house_masks(rules: Rules) -> list[int]:
    return [mask_of(house.cells) for house in rules.full_houses]
