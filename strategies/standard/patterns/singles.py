"""Singles."""

from ...jit import bits, entry, inline, with_count
from ...scale import Er
from ..board import Board, cells_with_candidates, constraint_for, constraints_with, last_member
from ..findings import Findings, accept, propose
from ..tables import ALL_HOUSES, ALL_NINE, CELL_OF, DIGIT_OF, FIRST_COLUMN, ONLY


@entry
def naked_single(board: Board, found: Findings) -> None:
    """A cell must hold a digit, so a cell with one candidate holds that one."""
    for cell in bits(cells_with_candidates(board, 1, 1)):
        if _report(board, found, cell, 0, Er.NAKED_SINGLE):
            return


@entry
def hidden_single(board: Board, found: Findings) -> None:
    """A house must hold every digit, so a digit with one place in a house goes there."""
    nearly_full = with_count(board.vacant, 0, 1, 1) & ALL_HOUSES
    for house in bits(nearly_full):
        first = constraint_for(house, 0)
        for digit in bits(with_count(board.options.of, first, 1, 1) & ALL_NINE):
            if _report(board, found, first + digit, 1 << house, Er.HIDDEN_SINGLE):
                return
    for first_house in range(0, 27, 9):
        first = constraint_for(first_house, 0)
        difficulty = Er.SINGLE_IN_BOX if first_house < FIRST_COLUMN else Er.SINGLE_IN_LINE
        for offset in bits(constraints_with(board, first, 1, 1)):
            house = 1 << first_house + offset // 9
            if not house & nearly_full and _report(board, found, first + offset, house, difficulty):
                return


@inline
def _report(board: Board, found: Findings, constraint: int, houses: int, difficulty: int) -> bool:
    candidate = last_member(board, constraint)
    finding = propose(found, difficulty)
    finding.placement = candidate
    finding.cells = ONLY[CELL_OF[candidate]]
    finding.digits = 1 << DIGIT_OF[candidate]
    finding.houses = houses
    return accept(found)
