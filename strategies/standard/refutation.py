"""What the simulated solver does when no single is on offer.

After Pelánek's model, it tries each wrong digit of a cell and follows singles until a rule breaks,
and settles the cell where that is the least work. Singles are followed in rounds, all that are on
offer at once, so the work is the same under every symmetry of the puzzle.
"""

from ..jit import bits, clear, copy, inline, kernel, lowest, popcount, scratch, with_count
from .board import Board, Options, candidates, fill
from .counting.bands import Count
from .tables import CELL_OF, CONSTRAINTS, DIGIT_OF, MEMBER, ONLY, CellSet

GROUP = 27  # constraints that are looked at together
WHOLE_GROUP = (1 << GROUP) - 1
UNREFUTED = 200  # the work for a digit that singles cannot refute: well above any that they can


@inline
def singles_in(board: Board, first: int) -> int:
    """Which of a group of constraints have one member left."""
    return with_count(board.options.of, first, 1, 1) & WHOLE_GROUP


@inline
def last_member(board: Board, constraint: int) -> int:
    return MEMBER[constraint][lowest(board.options.of[constraint])]


@kernel
def break_through(board: Board, count: Count) -> int:
    """Fill the cell that is easiest to settle, and say how much work that took.

    Of equally easy cells, it takes all those that open the board up most.
    """
    trial = scratch(Board)
    best: CellSet = 0
    least_work, least_left = 9 * UNREFUTED, 81
    for cell in range(81):
        if board.digits[cell]:
            continue
        right, work = count.solution[cell] - 1, 0
        for wrong in bits(candidates(board, cell) & ~(1 << right)):
            if work <= least_work:
                copy(trial, board)
                work += _refute(trial, cell * 9 + wrong)
        if work > least_work:
            continue
        copy(trial, board)
        _refute(trial, cell * 9 + right)
        if work < least_work or trial.unfilled < least_left:
            least_work, least_left = work, trial.unfilled
            best = ONLY[cell]
        elif trial.unfilled == least_left:
            best |= ONLY[cell]
    for cell in bits(best):
        fill(board, cell * 9 + count.solution[cell] - 1)
    return least_work


@kernel
def _refute(board: Board, assumption: int) -> int:
    """Place a candidate and follow singles. How many placements it took to break a rule, or UNREFUTED."""
    due = scratch(Options)
    fill(board, assumption)
    work = 1
    while _is_consistent(board):
        on_offer = _collect_singles(board, due)
        if not on_offer:
            return UNREFUTED
        work += on_offer
        for cell in range(81):
            for digit in bits(due.of[cell]):
                if not candidates(board, cell) >> digit & 1:
                    return work
                fill(board, cell * 9 + digit)
    return work


@inline
def _is_consistent(board: Board) -> bool:
    """Each empty cell leaves four constraints unmet, and each of those needs a member."""
    alive = 0
    for first in range(0, CONSTRAINTS, GROUP):
        alive += popcount(with_count(board.options.of, first, 1, 9) & WHOLE_GROUP)
    return alive == 4 * board.unfilled


@inline
def _collect_singles(board: Board, due: Options) -> int:
    """Note the digits that singles force into each cell, and count those placements."""
    clear(due)
    placements = 0
    for first in range(0, CONSTRAINTS, GROUP):
        for offset in bits(singles_in(board, first)):
            candidate = last_member(board, first + offset)
            placements += 1 - (due.of[CELL_OF[candidate]] >> DIGIT_OF[candidate] & 1)
            due.of[CELL_OF[candidate]] |= 1 << DIGIT_OF[candidate]
    return placements
