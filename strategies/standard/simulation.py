"""The simulated solver, which picks at random among the singles on offer.

When there is none, it follows Pelánek's model: it tries each wrong digit of a cell and follows singles
until a rule breaks, and settles the cell where that is the least work. Those singles are followed in
rounds, all that are on offer at once, so the work is the same under every symmetry of the puzzle.
"""

from typing import Annotated

from ..jit import Bits128, bits, clear, copy, entry, inline, kernel, popcount, record, scratch
from .board import (
    BATCH_ROWS,
    Board,
    Grid,
    Options,
    Puzzles,
    candidates,
    constraints_with,
    fill,
    last_member,
    lay_out,
    meet,
)
from .counting.bands import Count
from .counting.counter import Solver, count_solutions
from .dice import Dice, below, start_dice
from .tables import CELL_OF, CONSTRAINTS, DIGIT_OF, NONE, ONLY, CellSet

SOLVES = 48  # of each puzzle
OPENING = 25  # placements; later ones are easy in any puzzle
UNIT = 1 << 16  # stands for 1 in a sum of fractions

UNREFUTED = 200  # the work for a digit that singles cannot refute: well above any that they can

CELLS, BOXES, COLUMNS, ROWS = range(4)  # the groups of 81 constraints


@record
class Observations:
    """This says what the solves of one puzzle met. All is 0 unless it has empty cells and one solution."""

    empty_cells: int
    impasses: int  # this and `work` are the same in every solve
    work: int
    # The rest are sums over all solves.
    box_singles: int  # on offer at the steps of the opening, like the next two
    line_singles: int
    naked_singles: int
    scarcity: int  # 1 / (singles on offer) at each step, in UNITs
    boxless_steps: int


@record
class Simulation:
    solver: Solver
    dice: Dice
    board: Board
    trial: Board
    wanted: Annotated[list[bool], BATCH_ROWS]
    observed: Annotated[list[Observations], BATCH_ROWS]


@record
class Singles:
    """This holds the singles in each group of constraints."""

    singles: Annotated[list[Bits128], 4]


@entry
def simulate(simulation: Simulation, puzzles: Puzzles) -> None:
    for row in range(puzzles.count):
        clear(simulation.observed[row])
        if simulation.wanted[row]:
            _observe(simulation, puzzles.grids[row], simulation.observed[row])


@kernel
def _observe(simulation: Simulation, grid: Grid, seen: Observations) -> None:
    """Singles lead to the same impasse in any order, so the solves share the work of getting past it."""
    board, trial = simulation.board, simulation.trial
    if count_solutions(simulation.solver, grid, 2) != 1:
        return
    lay_out(board, grid)
    seen.empty_cells = board.unfilled
    start_dice(simulation.dice)  # afresh, so that no puzzle's result depends on those before it
    while board.unfilled:
        for _ in range(SOLVES):
            copy(trial, board)
            _take_singles(trial, simulation.dice, seen)
        copy(board, trial)
        if board.unfilled:
            seen.impasses += 1
            seen.scarcity += SOLVES * UNIT
            seen.boxless_steps += SOLVES
            seen.work += _break_through(board, simulation.solver.count)


@kernel
def _take_singles(board: Board, dice: Dice, seen: Observations) -> None:
    offer = scratch(Singles)
    while board.unfilled:
        naked, in_boxes = _look(board, offer, CELLS), _look(board, offer, BOXES)
        in_lines = _look(board, offer, COLUMNS) + _look(board, offer, ROWS)
        on_offer = naked + in_boxes + in_lines
        if not on_offer:
            return
        if seen.empty_cells - board.unfilled < OPENING:
            seen.box_singles += in_boxes
            seen.line_singles += in_lines
            seen.naked_singles += naked
        seen.scarcity += UNIT // on_offer
        seen.boxless_steps += 0 if in_boxes else 1
        meet(board, _constraint_at(offer, below(dice, on_offer)))


@inline
def _look(board: Board, offer: Singles, group: int) -> int:
    offer.singles[group] = constraints_with(board, 81 * group, 1, 1)
    return popcount(offer.singles[group])


@inline
def _constraint_at(offer: Singles, index: int) -> int:
    group = 0
    while index >= popcount(offer.singles[group]):
        index -= popcount(offer.singles[group])
        group += 1
    for offset in bits(offer.singles[group]):
        if not index:
            return 81 * group + offset
        index -= 1
    return NONE


@kernel
def _break_through(board: Board, count: Count) -> int:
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
    for first in range(0, CONSTRAINTS, 81):
        alive += popcount(constraints_with(board, first, 1, 9))
    return alive == 4 * board.unfilled


@inline
def _collect_singles(board: Board, due: Options) -> int:
    """Note the digits that singles force into each cell, and count those placements."""
    clear(due)
    placements = 0
    for first in range(0, CONSTRAINTS, 81):
        for offset in bits(constraints_with(board, first, 1, 1)):
            candidate = last_member(board, first + offset)
            placements += 1 - (due.of[CELL_OF[candidate]] >> DIGIT_OF[candidate] & 1)
            due.of[CELL_OF[candidate]] |= 1 << DIGIT_OF[candidate]
    return placements
