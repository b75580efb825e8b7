"""Almost locked sets (ALS): n cells of a house with n + 1 digits, so that they hold all of them but one."""

from typing import Annotated

from ...jit import bits, kernel, popcount, record
from ..board import Board, candidates, cells_at, cells_with
from ..patterns.guardians import digits_at, next_subset, shared_houses
from ..tables import BOXES, FIRST_COLUMN, PEER_SET, CellSet

MOST_SETS = 27 * 511


@record
class AlmostLocked:
    cells: CellSet
    digits: int
    size: int
    places: Annotated[list[CellSet], 9]  # for each of its digits
    seen: Annotated[list[CellSet], 9]  # the digit's other places that see all of those


@record
class Sets:
    count: int
    items: Annotated[list[AlmostLocked], MOST_SETS]


@kernel
def list_sets(sets: Sets, board: Board) -> None:
    """List every set once: those that lie in a line and a box count as the box's."""
    sets.count = 0
    for house in range(27):
        chosen = next_subset(0, board.vacant[house])
        while chosen:
            digits = digits_at(board, house, chosen)
            if popcount(digits) == popcount(chosen) + 1:
                cells = cells_at(house, chosen)
                if house < FIRST_COLUMN or not shared_houses(cells) & BOXES:
                    _describe(sets.items[sets.count], board, cells, digits)
                    sets.count += 1
            chosen = next_subset(chosen, board.vacant[house])


@kernel
def _describe(described: AlmostLocked, board: Board, cells: CellSet, digits: int) -> None:
    described.cells, described.digits, described.size = cells, digits, popcount(cells)
    for digit in bits(digits):
        described.seen[digit] = cells_with(board, digit)
        described.places[digit] = described.seen[digit] & cells
    for cell in bits(cells):
        for digit in bits(candidates(board, cell)):
            described.seen[digit] &= PEER_SET[cell]
