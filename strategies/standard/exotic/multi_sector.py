"""Sets of cells that are locked over several houses: `cells`, their `digits`, and the `houses` of the links.

A *link* is a digit in a house, and can fill one cell. If n links cover all the candidates of n cells,
every link is used there, so the other cells of its house lose its digit.
"""

import itertools
from typing import Annotated

from ...jit import entry, kernel, popcount, record, table
from ...jit.stopwatch import out_of_time
from ..board import Board, CellsByDigit, cells_by_digit, cells_with_candidates
from ..findings import Finding, Findings, propose
from ..modern.shortlist import Shortlist, begin, cost_to_beat, offer, publish
from ..tables import ALL_HOUSES, BOXES, COLUMNS, FIRST_COLUMN, FIRST_ROW, HOUSE_MASK, NONE, ROWS, CellSet
from .covers import Covers, begin_covers, cells_of, fewest_houses, next_cover

FEWEST_CELLS = 9  # fewer are better seen as subsets or almost locked sets

_FAR_PAIRS = table(pair for pair in itertools.combinations(range(9), 2) if pair[0] // 3 != pair[1] // 3)
_LINE_SETS = table((lines for lines in range(512) if 3 <= lines.bit_count() <= 5), int)


@record
class Locking:
    places: CellsByDigit
    columns: Annotated[list[CellSet], len(_LINE_SETS)]
    covers: Covers
    shortlist: Shortlist


@entry
def sk_loop(board: Board, found: Findings, locking: Locking) -> None:
    """Two rows and two columns cross in four boxes. The set is what they have there, less the crossings.

    Its eight pairs of cells make a loop, linked in turn by a line and by a box.
    """
    empty = _begin(board, locking)
    for across in range(len(_FAR_PAIRS)):
        for down in range(len(_FAR_PAIRS)):
            houses = 0
            for corner in range(4):
                houses |= HOUSE_MASK[_FAR_PAIRS[across][corner >> 1] * 9 + _FAR_PAIRS[down][corner & 1]]
            cells = empty & cells_of(houses & BOXES) & (cells_of(houses & ROWS) ^ cells_of(houses & COLUMNS))
            finding = propose(found)
            if _lock(finding, locking, cells, houses) and finding.houses == houses:
                offer(locking.shortlist, found, 0)
    publish(locking.shortlist, found)


@entry
def msls(board: Board, found: Findings, locking: Locking) -> None:
    """A multi-sector locked set: the empty cells where three to five rows cross three to five columns."""
    empty = _begin(board, locking)
    for down in range(len(_LINE_SETS)):
        locking.columns[down] = cells_of(_LINE_SETS[down] << FIRST_COLUMN)
    for across in range(len(_LINE_SETS)):
        rows = empty & cells_of(_LINE_SETS[across] << FIRST_ROW)
        for down in range(0 if out_of_time(found.clock) else len(_LINE_SETS)):
            cells = rows & locking.columns[down]
            if popcount(cells) <= cost_to_beat(found) and _may_lock(locking, cells):
                finding = propose(found)
                if (
                    _lock(finding, locking, cells, ALL_HOUSES)
                    and finding.houses & ROWS
                    and finding.houses & COLUMNS
                ):
                    offer(locking.shortlist, found, popcount(cells))
    publish(locking.shortlist, found)


@kernel
def _begin(board: Board, locking: Locking) -> CellSet:
    """Return the empty cells."""
    begin(locking.shortlist)
    cells_by_digit(board, locking.places)
    return cells_with_candidates(board, 1, 9)


@kernel
def _slack(locking: Locking, cells: CellSet) -> int:
    """Tell how many more cells there are than the fewest links that might do."""
    slack = popcount(cells)
    for digit in range(9):
        slack -= fewest_houses(locking.places.of[digit] & cells)
    return slack


@kernel
def _may_lock(locking: Locking, cells: CellSet) -> bool:
    return popcount(cells) >= FEWEST_CELLS and _slack(locking, cells) >= 0


@kernel
def _lock(finding: Finding, locking: Locking, cells: CellSet, houses: int) -> bool:
    """Cover each digit with the fewest links. False if that takes more than there are cells."""
    if not _may_lock(locking, cells):
        return False
    finding.cells, slack = cells, _slack(locking, cells)
    for digit in range(9):
        inside = locking.places.of[digit] & cells
        count = fewest_houses(inside)
        while not _link(finding, locking, digit, houses, count):
            count, slack = count + 1, slack - 1
            if slack < 0:
                return False
        finding.digits |= 1 << digit if inside else 0
    return slack == 0


@kernel
def _link(finding: Finding, locking: Locking, digit: int, houses: int, count: int) -> bool:
    """Take the cover of a digit that removes most. False if `count` houses are too few."""
    begin_covers(locking.covers, locking.places.of[digit] & finding.cells, houses, count)
    best = cover = next_cover(locking.covers)
    while cover != NONE:
        doomed = locking.places.of[digit] & cells_of(cover) & ~finding.cells
        if popcount(doomed) > popcount(finding.removed[digit]):
            best, finding.removed[digit] = cover, doomed
        cover = next_cover(locking.covers)
    finding.houses |= 0 if best == NONE else best
    return best != NONE
