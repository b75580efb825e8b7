"""Unavoidable sets: cells of a full grid that can be refilled differently while the rest stays.

Giving a cell another digit displaces that digit from the cell's three houses, so its cells there must
change too. When every displaced cell has a new digit and none clash, the grid is whole again.
"""

from typing import Annotated

from ...jit import Byte, clear, entry, inline, lowest, popcount, record
from ...jit.stopwatch import Clock, out_of_time
from ..tables import HOUSES_OF, ONLY, PEER_SET, CellSet
from .sample import Solution

LARGEST_SET = 18  # two digits can always be swapped
MOST_SETS = 1 << 22


@record
class Refill:
    """This is a cell that is given a new digit."""

    cell: int
    digit: int
    moved: CellSet  # those that must change, before this one has its digit
    waiting: CellSet  # those of them that are yet to get one, less this


@record
class RefillSearch:
    holders: Annotated[list[list[Byte]], 27, 10]  # [house][digit]: the cell
    displaced: Annotated[list[list[CellSet]], 81, 10]  # [cell][digit]
    taken: Annotated[list[CellSet], 10]  # the cells that have each new digit
    refills: Annotated[list[Refill], LARGEST_SET]
    count: int
    found: Annotated[list[CellSet], MOST_SETS]


@entry
def find_unavoidable(grid: Solution, clock: Clock, search: RefillSearch, most: int) -> None:
    """All minimal ones with at most so many cells, among some that are not minimal."""
    for cell in range(81):
        for k in range(3):
            search.holders[HOUSES_OF[cell][k]][grid.digits[cell]] = cell
    clear(search.displaced)
    for cell in range(81):
        for digit in range(1, 10):
            for k in range(3):
                search.displaced[cell][digit] |= ONLY[search.holders[HOUSES_OF[cell][k]][digit]]
    search.count = 0
    for first in range(81):
        _find_from(grid, clock, search, most, first)


@inline
def _find_from(grid: Solution, clock: Clock, search: RefillSearch, most: int, first: int) -> None:
    """Find the sets that begin in a cell."""
    clear(search.taken)
    depth, refill = 0, search.refills[0]
    refill.cell, refill.digit, refill.moved, refill.waiting = first, 0, ONLY[first], 0
    while depth >= 0 and search.count < MOST_SETS and not out_of_time(clock):
        refill = search.refills[depth]
        search.taken[refill.digit] &= ~ONLY[refill.cell]
        if refill.digit == 9:
            depth -= 1
            continue
        refill.digit += 1
        cell, digit = refill.cell, refill.digit
        moved = refill.moved | search.displaced[cell][digit]
        if digit == grid.digits[cell] or popcount(moved) > most or lowest(moved) < first:
            continue
        if search.taken[digit] & PEER_SET[cell]:
            continue
        search.taken[digit] |= ONLY[cell]
        waiting = refill.waiting | moved & ~refill.moved
        if waiting:
            depth += 1
            refill = search.refills[depth]
            refill.cell, refill.digit, refill.moved = lowest(waiting), 0, moved
            refill.waiting = waiting & ~ONLY[refill.cell]
        else:
            search.found[search.count] = moved
            search.count += 1
