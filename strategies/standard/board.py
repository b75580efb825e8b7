"""The candidate board that kernels work on. `tables` defines its vocabulary."""

from typing import Annotated

from ..jit import Bits128, Byte, Int16, bits, clear, entry, inline, kernel, record, table, with_count
from .tables import (
    ALL_HOUSES,
    ALL_NINE,
    BIT_IN,
    CELL_AT,
    CELL_OF,
    CONSTRAINTS_OF,
    DIGIT_OF,
    FIRST_ROW,
    HOUSE_MASK,
    HOUSES_OF,
    ONLY,
    PEER_ORDER,
    PLACE_IN,
    CellSet,
)

# What has changed on a board: a bit for each cell, then for each house, then for each digit.
Changes = Bits128
HOUSE_CHANGES, DIGIT_CHANGES = 81, 108
EVERYTHING = table([(1 << 117) - 1], Changes)
CHANGES_AT = table((1 << cell | HOUSE_MASK[cell] << HOUSE_CHANGES for cell in range(81)), Changes)
CHANGES_OF = table((1 << DIGIT_CHANGES + digit for digit in range(9)), Changes)


@record
class Options:
    """For each constraint, a mask of the members that are still candidates."""

    of: Annotated[list[Int16], 384]  # padded, as `with_count` reads 32 at a time


@record
class Board:
    """A position. A filled cell has no candidates."""

    options: Options
    vacant: Annotated[list[Int16], 32]  # for each house, its empty places
    digits: Annotated[list[Byte], 81]  # 1..9, and 0 in an empty cell
    unfilled: int
    changes: Changes


@inline
def candidates(board: Board, cell: int) -> int:
    return board.options.of[cell]


@inline
def constraint_for(house: int, digit: int) -> int:
    return 81 + house * 9 + digit


@inline
def places(board: Board, house: int, digit: int) -> int:
    """Where a digit can go in a house."""
    return board.options.of[constraint_for(house, digit)]


@kernel
def digits_with_places(board: Board, house: int, least: int, most: int) -> int:
    """The digits that have from `least` to `most` places in a house."""
    return with_count(board.options.of, constraint_for(house, 0), least, most) & ALL_NINE


@kernel
def cells_with_candidates(board: Board, least: int, most: int) -> CellSet:
    """The cells that have from `least` to `most` candidates."""
    cells: CellSet = 0
    for first in range(0, 81, 27):
        cells |= as_cells(with_count(board.options.of, first, least, most) & (1 << 27) - 1) << first
    return cells


@kernel
def cells_with(board: Board, digit: int) -> CellSet:
    """The cells that have a digit as a candidate."""
    cells: CellSet = 0
    for row in range(9):
        cells |= as_cells(places(board, FIRST_ROW + row, digit)) << row * 9
    return cells


@inline
def as_cells(mask: CellSet) -> CellSet:
    """Widen a mask, so that it can be shifted past 64 bits."""
    return mask


@kernel
def cells_at(house: int, some_places: int) -> CellSet:
    cells: CellSet = 0
    for place in bits(some_places):
        cells |= ONLY[CELL_AT[house][place]]
    return cells


# A candidate's *rivals* are those that cannot hold with it. As a mask they are the options of
# its four constraints side by side, less itself and less what the box has named already. Read
# from the lowest bit, that is the order in which Sudoku Explainer follows weak links.
HOUSE_RIVALS = ALL_HOUSES << 9
_NEIGHBOURS = [[peer for house in houses for peer in CELL_AT[house]] for houses in HOUSES_OF]
_RIVAL_BITS = table(
    (
        ALL_NINE | sum(1 << 9 + _NEIGHBOURS[cell].index(peer) for peer in PEER_ORDER[cell])
        for cell in range(81)
    ),
    int,
)
_RIVAL_BASE = table(
    (*range(cell * 9, cell * 9 + 9), *(peer * 9 for peer in _NEIGHBOURS[cell])) for cell in range(81)
)


@inline
def rivals(options: Options, candidate: int) -> int:
    """A mask of a candidate's rivals among some options. `rival` names each."""
    mask = options.of[CONSTRAINTS_OF[candidate][0]] & ~BIT_IN[candidate][0]
    for k in range(1, 4):
        mask |= options.of[CONSTRAINTS_OF[candidate][k]] << 9 * k
    return mask & _RIVAL_BITS[CELL_OF[candidate]]


@inline
def rival(candidate: int, bit: int) -> int:
    digit = DIGIT_OF[candidate]
    return _RIVAL_BASE[CELL_OF[candidate]][bit] + (digit if bit >= 9 else 0)


@inline
def include(options: Options, candidate: int) -> None:
    for k in range(4):
        options.of[CONSTRAINTS_OF[candidate][k]] |= BIT_IN[candidate][k]


@inline
def changes_from(candidate: int) -> Changes:
    return CHANGES_AT[CELL_OF[candidate]] | CHANGES_OF[DIGIT_OF[candidate]]


@inline
def remove(board: Board, candidate: int) -> None:
    for k in range(4):
        board.options.of[CONSTRAINTS_OF[candidate][k]] &= ~BIT_IN[candidate][k]
    board.changes |= changes_from(candidate)


@kernel
def fill(board: Board, candidate: int) -> None:
    """Place a candidate's digit in its cell."""
    for bit in bits(rivals(board.options, candidate)):
        remove(board, rival(candidate, bit))
    remove(board, candidate)
    cell = CELL_OF[candidate]
    for k in range(3):
        board.vacant[HOUSES_OF[cell][k]] &= ~(1 << PLACE_IN[cell][k])
    board.digits[cell] = DIGIT_OF[candidate] + 1
    board.unfilled -= 1


@record
class Grid:
    """A puzzle or a position as it arrives: digits 0..9, and the candidates struck from each cell."""

    digits: Annotated[list[Byte], 96]  # padded like `Options`
    struck: Annotated[list[Int16], 96]


BATCH_ROWS = 4096


@record
class Puzzles:
    """A batch, as kernels take it."""

    count: int
    grids: Annotated[list[Grid], BATCH_ROWS]


@kernel
def lay_out(board: Board, grid: Grid) -> None:
    """Set up a board. An empty cell gets the digits that no peer holds, less the struck ones."""
    clear(board)
    placed = board.vacant  # borrowed: for each house, the digits that it holds
    for cell in range(81):
        board.digits[cell] = grid.digits[cell]
        for k in range(3):
            placed[HOUSES_OF[cell][k]] |= 1 << grid.digits[cell] >> 1
    empty: CellSet = 0
    for cell in range(81):
        barred = grid.struck[cell]
        for k in range(3):
            barred |= placed[HOUSES_OF[cell][k]]
        board.options.of[cell] = 0 if grid.digits[cell] else ALL_NINE & ~barred
        empty |= as_cells(0 if grid.digits[cell] else 1) << cell
    clear(board.vacant)
    for cell in bits(empty):
        board.unfilled += 1
        for k in range(3):
            board.vacant[HOUSES_OF[cell][k]] |= 1 << PLACE_IN[cell][k]
        for digit in bits(candidates(board, cell)):
            include(board.options, cell * 9 + digit)


@entry
def load_board(board: Board, grid: Grid) -> None:
    lay_out(board, grid)
