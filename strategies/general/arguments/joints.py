"""A few clues and houses, filled together. A candidate that none of their joint fillings uses is false."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...position import Position
from ...rules import Rules
from ...step import Demand, Joint, Step
from ...variants.clue import has_a_place
from ..areas import mask_of
from ..reasoning.board import DemandKind
from ..reasoning.demands import demands_by_clue, derived_demands_of
from ..reasoning.reasoner import lost_between
from .filler import filler, fits

LONGEST_LINE = 18  # of the cells of lines that meet, and are taken as one
MOST_INNIES, INNIES_CELLS, INNIES_HOUSES = 30, 4, 3  # of the sums by the rule of 45 that count as clues
MOST_JOINTS = {"whole-clue": 1000, "clue-pair": 1500, "clue-trio": 2500}  # the most closely tied are kept


class _Unit(NamedTuple):
    """This is a clue or a house."""

    joint: Joint
    cells: int
    ties: dict[int, int]  # for the units that it touches, how closely


def joints(id_: str, position: Position) -> Iterator[Step]:
    """Yield the steps of the joints of one size. Those that gain most from the fewest cells come first."""
    rules, masks = position.rules, position.masks
    listed, ranges = _joints_of(rules)
    scores = filler().scores(listed, ranges[id_], position)
    ranked = sorted((-score, index) for index, score in zip(ranges[id_], scores, strict=True) if score)
    for _, index in ranked:
        joint = listed[index]
        if lost := lost_between(masks, filler().narrowed(joint, rules, masks)):
            joint = _less_idle_links(joint, rules, masks)
            cells = Joint(joint.demands).cells
            yield Step(id_, (), lost, cells=cells, houses=joint.houses, argument=joint, position=position)


def _less_idle_links(joint: Joint, rules: Rules, masks: Sequence[int]) -> Joint:
    """Keep just the links that make a difference, of lines that meet or of a rule for all neighbours."""
    left = filler().narrowed(joint, rules, masks)
    for demand in reversed(joint.demands if joint.demands[3:] else ()):
        fewer = joint._replace(demands=tuple(each for each in joint.demands if each is not demand))
        if filler().narrowed(fewer, rules, masks) == left:
            joint = fewer
    return joint


@functools.lru_cache(maxsize=16)
def _clues_of(rules: Rules) -> list[Joint]:
    """List each clue that ties some cells. Lines or dots with the same rule make one where they meet."""
    clues: list[Joint] = []
    for clue, demands in demands_by_clue(rules).items():
        if not has_a_place(clue, rules) or len((joint := Joint(demands)).cells) < 2:
            continue
        for other in list(clues) if _link_of(joint) else ():
            both = Joint(other.demands + joint.demands)
            if _link_of(both) and len(both.cells) < min(len(other.cells + joint.cells), LONGEST_LINE + 1):
                clues.remove(other)
                joint = both
        clues.append(joint)
    return list(filter(fits, clues))


def _link_of(joint: Joint) -> Demand | None:
    """Return its first demand, if all say the same of two cells."""
    first = joint.demands[0]
    is_link = len(first.cells) == 2 and first.layers and all(x.layers == first.layers for x in joint.demands)
    return first if is_link else None


@functools.lru_cache(maxsize=16)
def _joints_of(rules: Rules) -> tuple[list[Joint], dict[str, range]]:
    """Return all of a puzzle's joints, and where those of each technique are among them."""
    units = _units_of(rules)
    everywhere = [
        (mask_of(demand.cells), demand)
        for clue, demands in demands_by_clue(rules).items()
        for demand in (() if has_a_place(clue, rules) else demands)
    ]

    def has_clue(members: Iterable[int]) -> bool:
        return bool(everywhere) or any(units[each].joint.demands for each in members)

    def closeness(members: tuple[int, ...]) -> int:
        return sum(units[a].ties.get(b, 0) for a, b in itertools.combinations(members, 2))

    def joined(members: tuple[int, ...]) -> Joint:
        cells = functools.reduce(int.__or__, (units[each].cells for each in members))
        demands = [demand for each in members for demand in units[each].joint.demands]
        demands += [demand for mask, demand in everywhere if not mask & ~cells]
        return Joint(tuple(demands), tuple(house for each in members for house in units[each].joint.houses))

    pairs = [(a, b) for a, unit in enumerate(units) for b in unit.ties if a < b and has_clue((a, b))]
    pairs = sorted(pairs, key=closeness, reverse=True)[: MOST_JOINTS["clue-pair"]]
    trios = {tuple(sorted((a, b, c))) for a, b in pairs for c in units[a].ties.keys() | units[b].ties}
    sizes: dict[str, Sequence[tuple[int, ...]]] = {
        "whole-clue": [(a,) for a in range(len(units)) if joined((a,)).demands[1:]],
        "clue-pair": pairs,
        "clue-trio": sorted((t for t in sorted(trios) if t[0] < t[1] < t[2]), key=closeness, reverse=True),
    }
    listed: list[Joint] = []
    ranges = {}
    for id_, groups in sizes.items():
        first = len(listed)
        listed += filter(fits, map(joined, groups[: MOST_JOINTS[id_]]))
        ranges[id_] = range(first, len(listed))
    return listed, ranges


def _units_of(rules: Rules) -> list[_Unit]:
    innies = [
        Joint((demand,))
        for demand in derived_demands_of(rules)[:5000]
        if demand.kind == DemandKind.INNIES
        and 1 < len(demand.cells) <= INNIES_CELLS
        and len(demand.houses) <= INNIES_HOUSES
    ]
    houses = [Joint((), (house,)) for house in rules.full_houses]
    units = [
        _Unit(each, mask_of(each.cells), {}) for each in (*_clues_of(rules), *innies[:MOST_INNIES], *houses)
    ]
    masks = [mask_of(house.cells) for house in rules.houses]
    shares = [[(unit.cells & mask).bit_count() for mask in masks] for unit in units]
    for (a, one), (b, other) in itertools.combinations(enumerate(units), 2):
        common = (one.cells & other.cells).bit_count()
        if not other.joint.houses:
            seen = max(map(int.__mul__, shares[a], shares[b]), default=0)
            tie = 4 * common + (min(seen, 8) if seen > 1 else 0)
        elif common > 1:
            tie = 1 if one.joint.houses else 2 * common
        else:
            tie = 0
        if tie:
            one.ties[b] = other.ties[a] = tie
    return units
