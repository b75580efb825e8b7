"""Unique rectangles of types 3 to 6, and hidden rectangles. The evidence is as for types 1 and 2.

`houses` are those that the argument uses, and `subset_digits` the digit that is confined in them,
or in type 3 the digits of the subset.
"""

from ...jit import bits, entry, kernel, lowest, popcount, record, scratch
from ..board import Board, candidates, cells_at, cells_matching, cells_with_candidates, places
from ..findings import Finding, Findings, accept_ranked, propose, strike_in, wanted
from ..patterns.guardians import digits_at, next_subset, places_among, seeing_all, shared_houses
from ..tables import COLUMNS, HOUSE_MASK, HOUSE_SET, HOUSES_OF, ONLY, ROWS, CellSet

TYPE_3, TYPE_4, TYPE_5, TYPE_6, HIDDEN = 0, 1, 2, 3, 4
MOST_PARTNERS = 4  # in type 3, beside the guardians


@record
class Rectangle:
    corners: CellSet
    guardians: CellSet  # the corners with more than the pair
    pair: int
    extras: int
    houses: int


@entry
def guarded_rectangle(board: Board, found: Findings) -> None:
    """Four cells in two rows, two columns and two boxes cannot end up holding only a and b.

    Swapping the two digits would give a second solution, so some guardian takes an extra digit.
    """
    bivalue = cells_with_candidates(board, 2, 2)
    for corner in bits(bivalue):
        pair = candidates(board, corner)
        both = cells_matching(board, pair, pair) & ~ONLY[corner]
        for beside in bits(both & HOUSE_SET[HOUSES_OF[corner][1]]):
            for below in bits(both & HOUSE_SET[HOUSES_OF[corner][2]]):
                opposite = below + beside - corner
                corners = ONLY[corner] | ONLY[beside] | ONLY[below] | ONLY[opposite]
                if both & ONLY[opposite] and lowest(corners & bivalue) == corner:
                    _examine(board, found, corners, corners & ~bivalue, pair)


@kernel
def _examine(board: Board, found: Findings, corners: CellSet, guardians: CellSet, pair: int) -> None:
    rectangle = scratch(Rectangle)
    rectangle.corners, rectangle.guardians, rectangle.pair = corners, guardians, pair
    rectangle.houses = rectangle.extras = 0
    for cell in bits(corners):
        rectangle.houses |= HOUSE_MASK[cell]
        rectangle.extras |= candidates(board, cell) & ~pair
    if popcount(rectangle.houses) != 6 or popcount(guardians) < 2:
        return
    shared = shared_houses(guardians)
    for house in bits(shared):
        _complete_subsets(board, found, rectangle, house)
        _lock_guardians(board, found, rectangle, house)
    if not shared and popcount(rectangle.extras) == 1:
        _share_extra(board, found, rectangle)
    if not shared and popcount(guardians) == 2:
        _cross(board, found, rectangle, rectangle.houses & ROWS)
        _cross(board, found, rectangle, rectangle.houses & COLUMNS)
    for corner in bits(corners & ~guardians):
        _hide(board, found, rectangle, corner)


@kernel
def _complete_subsets(board: Board, found: Findings, rectangle: Rectangle, house: int) -> None:
    """Type 3: one of two guardians takes an extra, so in their house they act as one cell of a subset."""
    others = board.vacant[house] & ~places_among(house, rectangle.guardians)
    partners = next_subset(0, others) if popcount(rectangle.extras) > 1 else 0
    while partners:
        digits = rectangle.extras | digits_at(board, house, partners)
        if popcount(digits) == popcount(partners) + 1 <= MOST_PARTNERS + 1:
            finding = _propose(found, rectangle, TYPE_3, 1 << house, digits)
            finding.subset_cells = cells_at(house, partners)
            if strike_in(finding, board, house, others & ~partners, digits):
                _accept(found, finding)
        partners = next_subset(partners, others)


@kernel
def _lock_guardians(board: Board, found: Findings, rectangle: Rectangle, house: int) -> None:
    """Type 4: if one of two guardians must be a, the other cannot be b."""
    for digit in bits(_confined(board, rectangle, 1 << house)):
        finding = _propose(found, rectangle, TYPE_4, 1 << house, 1 << digit)
        finding.removed[lowest(rectangle.pair & ~(1 << digit))] = rectangle.guardians
        _accept(found, finding)


@kernel
def _share_extra(board: Board, found: Findings, rectangle: Rectangle) -> None:
    """Type 5: as type 2, with the one extra digit in opposite corners, or in three."""
    finding, digit = _propose(found, rectangle, TYPE_5, 0, 0), lowest(rectangle.extras)
    finding.removed[digit] = seeing_all(board, rectangle.guardians, digit)
    if finding.removed[digit]:
        _accept(found, finding)


@kernel
def _cross(board: Board, found: Findings, rectangle: Rectangle, lines: int) -> None:
    """Type 6: if a must take a diagonal, it is not the guardians', as the other corners would be b."""
    digits = _confined(board, rectangle, lines)
    if lines & COLUMNS:  # the rows have given these already
        digits &= ~_confined(board, rectangle, rectangle.houses & ROWS)
    for digit in bits(digits):
        finding = _propose(found, rectangle, TYPE_6, lines, 1 << digit)
        finding.removed[digit] = rectangle.guardians
        _accept(found, finding)


@kernel
def _hide(board: Board, found: Findings, rectangle: Rectangle, corner: int) -> None:
    """Hidden: opposite a corner with just the pair, a is confined to the rectangle's row and column.

    A b there would put a in both neighbouring corners, and so b in the first.
    """
    lines = rectangle.houses & (ROWS | COLUMNS) & ~HOUSE_MASK[corner]
    opposite = HOUSE_SET[lowest(lines & ROWS)] & HOUSE_SET[lowest(lines & COLUMNS)]
    for digit in bits(_confined(board, rectangle, lines)):
        finding = _propose(found, rectangle, HIDDEN, lines, 1 << digit)
        finding.removed[lowest(rectangle.pair & ~(1 << digit))] = opposite
        _accept(found, finding)


@kernel
def _confined(board: Board, rectangle: Rectangle, houses: int) -> int:
    """Return the digits of the pair that have no place but the corners in some of the rectangle's houses."""
    digits = rectangle.pair
    for house in bits(houses):
        for digit in bits(digits):
            digits &= ~(0 if popcount(places(board, house, digit)) == 2 else 1 << digit)
    return digits


@kernel
def _propose(found: Findings, rectangle: Rectangle, variant: int, houses: int, digits: int) -> Finding:
    finding = propose(found, 0, variant)
    finding.cells, finding.digits = rectangle.corners, rectangle.pair
    finding.extra_cells, finding.extra_digits = rectangle.guardians, rectangle.extras
    finding.houses, finding.subset_digits = houses, digits
    return finding


@kernel
def _accept(found: Findings, finding: Finding) -> None:
    if wanted(found, finding.variant):
        accept_ranked(found, finding.variant * 9 + popcount(finding.subset_cells))
