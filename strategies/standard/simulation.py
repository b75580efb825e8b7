"""The simulated solver, which picks at random among the singles on offer."""

from typing import Annotated

from ..jit import call, clear, copy, entry, inline, kernel, lowest, popcount, record, scratch
from .board import BATCH_ROWS, Board, Grid, Puzzles, fill, lay_out
from .counting.bands import Count
from .dice import Dice, below, start_dice
from .refutation import GROUP, break_through, last_member, singles_in

SOLVES = 48  # of each puzzle
OPENING = 25  # placements; later ones are easy in any puzzle
UNIT = 1 << 16  # stands for 1 in a sum of fractions

# The groups of constraints: three of cells, then three of boxes, then six of lines.
FIRST_BOX_GROUP, FIRST_LINE_GROUP, GROUPS = 3, 6, 12


@record
class Observations:
    """What the solves of one puzzle met. All is 0 unless it has empty cells and one solution."""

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
    counter: int
    counter_memory: int
    count: Count
    dice: Dice
    board: Board
    trial: Board
    wanted: Annotated[list[bool], BATCH_ROWS]
    observed: Annotated[list[Observations], BATCH_ROWS]


@record
class Singles:
    """The singles in each group of constraints."""

    singles: Annotated[list[int], GROUPS]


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
    call(simulation.counter, grid, simulation.count, simulation.counter_memory)
    if simulation.count.solutions != 1:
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
            seen.work += break_through(board, simulation.count)


@kernel
def _take_singles(board: Board, dice: Dice, seen: Observations) -> None:
    offer = scratch(Singles)
    while board.unfilled:
        naked = _look(board, offer, 0, FIRST_BOX_GROUP)
        in_boxes = _look(board, offer, FIRST_BOX_GROUP, FIRST_LINE_GROUP)
        in_lines = _look(board, offer, FIRST_LINE_GROUP, GROUPS)
        on_offer = naked + in_boxes + in_lines
        if not on_offer:
            return
        if seen.empty_cells - board.unfilled < OPENING:
            seen.box_singles += in_boxes
            seen.line_singles += in_lines
            seen.naked_singles += naked
        seen.scarcity += UNIT // on_offer
        seen.boxless_steps += 0 if in_boxes else 1
        fill(board, last_member(board, _constraint_at(offer, below(dice, on_offer))))


@inline
def _look(board: Board, offer: Singles, first_group: int, end_group: int) -> int:
    found = 0
    for group in range(first_group, end_group):
        offer.singles[group] = singles_in(board, group * GROUP)
        found += popcount(offer.singles[group])
    return found


@inline
def _constraint_at(offer: Singles, index: int) -> int:
    group = 0
    while index >= popcount(offer.singles[group]):
        index -= popcount(offer.singles[group])
        group += 1
    singles = offer.singles[group]
    for _ in range(index):
        singles &= singles - 1
    return group * GROUP + lowest(singles)
