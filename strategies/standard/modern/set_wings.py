"""ALS-XZ and ALS-XY-wing: two almost locked sets, or three.

A digit is *restricted* to two sets if all its places in one see all those in the other: at most one
of the two holds it. The evidence has one set in `cells` and `digits`, one in `extra_cells` and
`extra_digits`, any hinge between them in `subset_cells`, and the restricted digits in `subset_digits`.
"""

from typing import Annotated

from ...jit import Int16, bits, entry, inline, kernel, popcount, record
from ..board import Board
from ..findings import Finding, Findings, propose
from ..tables import CellSet
from .almost_locked import MOST_SETS, AlmostLocked, Sets, list_sets
from .shortlist import Shortlist, begin, cost_to_beat, offer, publish

OVERLAP_COST = 27  # sets that share cells are harder to see than any that do not


@record
class SetSearch:
    sets: Sets
    wings: Annotated[list[Int16], MOST_SETS]  # the sets that share a restricted digit with a hinge
    links: Annotated[list[Int16], MOST_SETS]  # those digits
    shortlist: Shortlist


@entry
def als_xz(board: Board, found: Findings, search: SetSearch) -> None:
    """One of two sets lacks their restricted digit x, and so holds all its others.

    If both have a digit z, the cells that see all its places in both lose it. With two restricted
    digits each set lacks one, so it holds all its others, and the two are both placed as well.
    """
    list_sets(search.sets, board)
    begin(search.shortlist)
    for index in range(search.sets.count):
        first = search.sets.items[index]
        for other in range(index):
            second = search.sets.items[other]
            if popcount(first.digits & second.digits) < 2 or first.cells & second.cells:
                continue
            restricted = _restricted(first, second)
            if popcount(restricted) > 1:
                finding = _propose(found, second, first, restricted, restricted)
                _lock(finding, first, restricted)
                _lock(finding, second, restricted)
            elif restricted and _removes(first, second, ~restricted):
                _propose(found, second, first, restricted, ~restricted)
            else:
                continue
            offer(search.shortlist, found, first.size + second.size)
    publish(search.shortlist, found)


@entry
def als_xy_wing(board: Board, found: Findings, search: SetSearch) -> None:
    """A hinge shares a restricted digit x with one set, and y with another. It holds x or y.

    So one of the two lacks its restricted digit, and holds all its others. If both have a digit z,
    the cells that see all its places in both lose it.
    """
    list_sets(search.sets, board)
    begin(search.shortlist)
    for index in range(search.sets.count):
        hinge, count = search.sets.items[index], 0
        for other in range(search.sets.count):
            search.wings[count], search.links[count] = other, _restricted(hinge, search.sets.items[other])
            count += 1 if search.links[count] else 0
        for one in range(count):
            for another in range(one):
                if popcount(search.links[one] | search.links[another]) > 1:
                    _try_wings(found, search, hinge, another, one)
    publish(search.shortlist, found)


@inline
def _try_wings(found: Findings, search: SetSearch, hinge: AlmostLocked, one: int, another: int) -> None:
    first, second = search.sets.items[search.wings[one]], search.sets.items[search.wings[another]]
    cost = hinge.size + first.size + second.size
    cost += OVERLAP_COST if popcount(hinge.cells | first.cells | second.cells) < cost else 0
    if cost > cost_to_beat(found) or not first.cells & ~second.cells or not second.cells & ~first.cells:
        return
    for x in bits(search.links[one]):
        for y in bits(search.links[another] & ~(1 << x)):
            restricted = 1 << x | 1 << y
            if _removes(first, second, ~restricted):
                _propose(found, first, second, restricted, ~restricted).subset_cells = hinge.cells
                offer(search.shortlist, found, cost)


@inline
def _restricted(first: AlmostLocked, second: AlmostLocked) -> int:
    digits = 0
    for digit in bits(first.digits & second.digits):
        digits |= 0 if second.places[digit] & ~first.seen[digit] else 1 << digit
    return digits


@inline
def _removes(first: AlmostLocked, second: AlmostLocked, digits: int) -> bool:
    doomed: CellSet = 0
    for digit in bits(first.digits & second.digits & digits):
        doomed |= first.seen[digit] & second.seen[digit]
    return doomed != 0


@kernel
def _propose(
    found: Findings, first: AlmostLocked, second: AlmostLocked, restricted: int, held: int
) -> Finding:
    """A finding that removes those of some digits that the two share: one set or the other holds each."""
    finding = propose(found)
    finding.cells, finding.digits = first.cells, first.digits
    finding.extra_cells, finding.extra_digits = second.cells, second.digits
    finding.subset_digits = restricted
    for digit in bits(first.digits & second.digits & held):
        finding.removed[digit] = first.seen[digit] & second.seen[digit]
    return finding


@kernel
def _lock(finding: Finding, locked: AlmostLocked, restricted: int) -> None:
    for digit in bits(locked.digits & ~restricted):
        finding.removed[digit] |= locked.seen[digit]
