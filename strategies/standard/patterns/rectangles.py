"""Unique rectangles of types 1 and 2, as the levels define them."""

from ...jit import bits, entry, kernel, lowest, popcount
from ...scale import Er
from ..board import Board, candidates, cells_with, cells_with_candidates, places
from ..findings import Findings, accept, propose, strike, wanted
from ..tables import CELL_AT, HOUSE_MASK, HOUSE_SET, HOUSES_OF, ONLY, PEER_SET, PLACE_IN
from .guardians import TYPE_1, TYPE_2

ROW, COLUMN = 1, 2  # among a cell's houses


@entry
def unique_rectangle(board: Board, found: Findings) -> None:
    """Four cells in two rows, two columns and two boxes cannot end up holding only a and b.

    Swapping the two digits would give a second solution, so some corner takes another digit.
    If only one corner has another (type 1), it loses a and b. If two corners have just one other
    digit, the same in both (type 2), the cells that see both lose that digit.
    """
    bivalue = cells_with_candidates(board, 2, 2)
    for first in bits(bivalue):
        bivalue ^= ONLY[first]
        for line in range(ROW, COLUMN + 1):
            for second in bits(bivalue & HOUSE_SET[HOUSES_OF[first][line]]):
                same_pair = candidates(board, first) == candidates(board, second)
                if same_pair and _complete(board, found, first, second, line):
                    return


@kernel
def _complete(board: Board, found: Findings, first: int, second: int, line: int) -> bool:
    """Try each roof over a floor of two cells that hold just the pair."""
    pair, across = candidates(board, first), ROW + COLUMN - line
    first_side, second_side = HOUSES_OF[first][across], HOUSES_OF[second][across]
    roofs = ~(1 << PLACE_IN[first][across])
    for digit in bits(pair):
        roofs &= places(board, first_side, digit) & places(board, second_side, digit)
    for place in bits(roofs):
        third, fourth = CELL_AT[first_side][place], CELL_AT[second_side][place]
        houses = HOUSE_MASK[first] | HOUSE_MASK[second] | HOUSE_MASK[third] | HOUSE_MASK[fourth]
        if popcount(houses) != 6:
            continue
        third_extras = candidates(board, third) & ~pair
        fourth_extras = candidates(board, fourth) & ~pair
        finding = propose(found, Er.UNIQUE_RECTANGLE_1)
        finding.cells = ONLY[first] | ONLY[second] | ONLY[third] | ONLY[fourth]
        finding.digits = pair
        finding.extra_digits = third_extras | fourth_extras
        removes = False
        if third_extras == fourth_extras and popcount(third_extras) == 1:
            digit = lowest(third_extras)
            finding.variant = TYPE_2
            finding.extra_cells = ONLY[third] | ONLY[fourth]
            finding.removed[digit] = cells_with(board, digit) & PEER_SET[third] & PEER_SET[fourth]
            removes = finding.removed[digit] != 0
        elif (third_extras == 0) != (fourth_extras == 0) and line == ROW:  # it has a floor each way
            guardian = third if third_extras else fourth
            finding.variant, finding.extra_cells = TYPE_1, ONLY[guardian]
            removes = strike(finding, board, guardian, pair)
        if removes and wanted(found, finding.variant) and accept(found):
            return True
    return False
