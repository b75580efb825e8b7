"""The junior exocet: the base is `cells` and `digits`, and the cross lines are `houses`.

The targets are `extra_cells`, and their companions `subset_cells`.
"""

from ...jit import Byte, bits, entry, kernel, popcount, scratch, table
from ..board import Board, candidates, cells_with
from ..findings import Findings, accept, propose, strike
from ..tables import ALL_HOUSES, ALL_NINE, CELL_AT, FIRST_COLUMN, FIRST_ROW, NONE, ONLY, CellSet
from .covers import Covers, begin_covers, cells_of, next_cover

MOST_DIGITS = 4

_OTHERS = table((tuple(n for n in range(9) if n // 3 == line // 3 and n != line) for line in range(9)), Byte)


@entry
def exocet(board: Board, found: Findings) -> None:
    """Base cells share a box and a line. A line crosses their band beside them, and one in each other box.

    Outside the band, each base digit fits into those at most twice. So a digit that is in the base is also
    in a cross line within the band, where only two targets are left to it. The targets therefore hold the
    base's two digits: they lose all others, and the base loses those that neither has.
    """
    for first in range(FIRST_COLUMN, FIRST_ROW + 1, 9):  # the cross lines' first house
        for line in range(9):
            for beside in range(9):
                one = CELL_AT[first + _OTHERS[beside][0]][line]
                other = CELL_AT[first + _OTHERS[beside][1]][line]
                digits = candidates(board, one) | candidates(board, other)
                if board.digits[one] or board.digits[other] or not 2 < popcount(digits) <= MOST_DIGITS:
                    continue
                if _try_targets(board, found, first, line, beside, digits):
                    return


@kernel
def _try_targets(board: Board, found: Findings, first: int, line: int, beside: int, digits: int) -> bool:
    for choice in range(36):  # in each of the other two boxes: a cross line, and one of two cells on it
        finding, reached = propose(found), 0
        finding.digits, finding.houses = digits, 1 << first + beside
        for side in range(2):
            pick = choice // 6 if side else choice % 6
            cross = first + (beside // 3 + 1 + side) % 3 * 3 + pick // 2
            target = CELL_AT[cross][_OTHERS[line][pick & 1]]
            companion = CELL_AT[cross][_OTHERS[line][1 - (pick & 1)]]
            barred = candidates(board, companion) | 1 << board.digits[companion] >> 1
            if candidates(board, target) & digits and not barred & digits:
                finding.houses |= 1 << cross
                finding.extra_cells |= ONLY[target]
                finding.subset_cells |= ONLY[companion]
                reached |= candidates(board, target)
            finding.cells |= ONLY[CELL_AT[first + _OTHERS[beside][side]][line]]
        if popcount(finding.extra_cells) < 2:
            continue
        struck = False
        for target in bits(finding.extra_cells):
            struck |= strike(finding, board, target, ALL_NINE & ~digits)
        for base in bits(finding.cells):
            struck |= strike(finding, board, base, digits & ~reached)
        band = cells_of(0b111 << FIRST_COLUMN + FIRST_ROW - first + line // 3 * 3)
        if struck and _fit_twice_at_most(board, cells_of(finding.houses) & ~band, digits) and accept(found):
            return True
    return False


@kernel
def _fit_twice_at_most(board: Board, cells: CellSet, digits: int) -> bool:
    covers = scratch(Covers)
    for digit in bits(digits):
        holders = cells_with(board, digit) & cells
        for cell in bits(cells):
            holders |= ONLY[cell] if board.digits[cell] == digit + 1 else 0
        begin_covers(covers, holders, ALL_HOUSES, 2)
        if next_cover(covers) == NONE:
            return False
    return True
