"""From a seed to a puzzle: fill a grid, and take clues away for as long as it keeps one solution.

With a pattern the clues' cells are fixed, and their digits are changed until one solution is left.
The solver is only asked how many solutions exist, so its order of search cannot show in the result.
"""

import ctypes
from collections.abc import Sequence
from typing import Annotated

from ..jit import Byte, Int16, bits, clear, copy, entry, inline, kernel, load, popcount, record, table
from ..rules import grid_text
from .board import BATCH_ROWS, Grid
from .counting.bands import Count
from .counting.counter import SolutionCounter, Solver, best_counter, count_solutions, is_spare
from .dice import SEED_BYTES, Dice, Permutation, below, shuffle, start_dice
from .tables import ALL_NINE, HOUSE_SET, HOUSES_OF, ONLY, PEER_SET, CellSet

# Fitting a pattern counts solutions up to the first number, and gives a seed up after the second in all.
MOST_SOLUTIONS, PATIENCE = 1 << 16, 1 << 20
COST_OF_A_COUNT = 16  # beside its solutions


@record
class Orbit:
    size: int
    cells: Annotated[list[Byte], 4]


_NTH_DIGIT = table(((*bits(digits), *[0] * (9 - popcount(digits))) for digits in range(512)), Byte)


@record
class Filling:
    digits: Annotated[list[Byte], 81]  # 0..8
    untried: Annotated[list[Int16], 81]
    held: Annotated[list[Int16], 27]  # for each house, its digits
    rows: Permutation
    columns: Permutation
    thirds: Permutation
    lines: Permutation


@record
class DigState:
    """This is a recipe, a solver, and the puzzle that is being made with them."""

    fewest_clues: int
    most_clues: int
    most_wanted: int  # clues; digging stops as soon as it is sure to leave more
    orbit_count: int
    orbits: Annotated[list[Orbit], 81]
    pattern: CellSet  # of the clues, if that is given
    solver: Solver

    seeds: Annotated[list[list[Byte]], BATCH_ROWS, SEED_BYTES]
    next_seed: int
    dice: Dice
    solution: Grid
    grid: Grid
    clues: int

    filling: Filling
    order: Permutation  # of the orbits
    empty: CellSet
    clues_of: Annotated[list[CellSet], 10]  # for each digit, from 1


class Digger:
    """This digs puzzles for one thread. A kernel runs it in place of a `SolutionCounter`."""

    def __init__(
        self, orbits: Sequence[Sequence[int]], fewest: int, most: int, most_wanted: int = 81, pattern: int = 0
    ) -> None:
        load(dig_next, best_counter())
        site, counter = self._site, self._counter = DigState(), SolutionCounter()
        self.address, self.memory = dig_next.address, ctypes.addressof(site)
        site.solver.counter, site.solver.memory = counter.address, counter.memory
        site.fewest_clues, site.most_clues, site.most_wanted = fewest, most, most_wanted
        site.orbit_count, site.pattern = len(orbits), pattern
        for orbit, cells in zip(site.orbits, orbits, strict=False):
            orbit.size, orbit.cells[: len(cells)] = len(cells), cells

    def sow(self, seeds: Sequence[bytes]) -> None:
        packed, self._site.next_seed = b"".join(seeds), 0
        memoryview(self._site.seeds).cast("B")[: len(packed)] = packed  # type: ignore[arg-type]

    def givens_for(self, seed: bytes) -> str:
        """Return a seed's puzzle, or nothing if the seed does not fit the pattern."""
        self.sow([seed])
        dig_next(grid := Grid(), count := Count(), self._site)
        if not count.solutions:
            return ""
        return grid_text(grid.digits[:81])


@entry
def dig_next(grid: Grid, count: Count, site: DigState) -> None:
    """Make the next seed's puzzle, and give it one solution if it is wanted."""
    copy(site.dice.seed, site.seeds[site.next_seed])
    site.next_seed += 1
    start_dice(site.dice)
    _fill_grid(site.dice, site.filling, site.solution)
    count.solutions = 1 if (_fit(site) if site.pattern else _dig(site)) else 0
    copy(grid, site.grid)
    for cell in range(81):
        count.solution[cell] = site.solution.digits[cell]


@kernel
def _dig(site: DigState) -> bool:
    """Make the seed's puzzle. False, as soon as that is certain, if it has more clues than are wanted."""
    shuffle(site.dice, site.order, site.orbit_count)
    clear(site.clues_of)
    for cell in range(81):
        _give(site, cell)
    site.clues, needed = 81, 0
    for turn in range(site.orbit_count):
        orbit = site.orbits[site.order.at[turn]]
        if _remove_if_spare(site, orbit):
            site.clues -= orbit.size
        else:
            needed += orbit.size
        if needed > site.most_wanted:
            return False
        if site.clues < site.fewest_clues:
            _put_some_back(site, turn)
            break
    return site.clues <= site.most_wanted


@kernel
def _fit(site: DigState) -> bool:
    """Change one clue at a time. A change stays unless it leaves no solution, or many more than before."""
    grid, site.clues = site.grid, 0
    clear(grid)
    for cell in bits(site.pattern):
        grid.digits[cell], site.order.at[site.clues] = site.solution.digits[cell], cell
        site.clues += 1
    solutions, spent = count_solutions(site.solver, grid, MOST_SOLUTIONS), 0
    while solutions > 1 and spent < PATIENCE:
        cell = site.order.at[below(site.dice, site.clues)]
        digit, too_many = grid.digits[cell], solutions + 1 + below(site.dice, solutions // 2 + 3)
        grid.digits[cell] = (digit + below(site.dice, 8)) % 9 + 1
        count = count_solutions(site.solver, grid, min(too_many, MOST_SOLUTIONS))
        spent += count + COST_OF_A_COUNT
        if 0 < count < too_many:
            solutions = count
        else:
            grid.digits[cell] = digit
    for cell in range(81):
        site.solution.digits[cell] = site.solver.count.solution[cell]
    return solutions == 1


@inline
def _remove_if_spare(site: DigState, orbit: Orbit) -> bool:
    """A second solution would differ from ours in the orbit, so look for the first cell where it does."""
    for index in range(orbit.size):
        _take(site, orbit.cells[index])
    spare = True
    for index in range(orbit.size):
        cell = orbit.cells[index]
        _give(site, cell)
        spare = spare and (_is_single(site, cell) or is_spare(site.solver, site.grid, cell))
    for index in range(orbit.size if spare else 0):
        _take(site, orbit.cells[index])
    return spare


@inline
def _is_single(site: DigState, cell: int) -> bool:
    """Tell whether the other clues make a cell a naked or a hidden single. That spares the solver."""
    seen = 1 << site.solution.digits[cell]
    for digit in range(1, 10):
        seen |= (1 if site.clues_of[digit] & PEER_SET[cell] else 0) << digit
    if seen == ALL_NINE << 1:
        return True
    elsewhere = site.empty
    for clue in bits(site.clues_of[site.solution.digits[cell]] & ~ONLY[cell]):
        elsewhere &= ~PEER_SET[clue]
    box, row, column = HOUSES_OF[cell][0], HOUSES_OF[cell][1], HOUSES_OF[cell][2]
    return not (elsewhere & HOUSE_SET[box] and elsewhere & HOUSE_SET[row] and elsewhere & HOUSE_SET[column])


@kernel
def _put_some_back(site: DigState, turn: int) -> None:
    """Undo the latest removals, up to a number of clues that is drawn from the recipe's range."""
    target = site.fewest_clues + below(site.dice, site.most_clues - site.fewest_clues + 1)
    while site.clues < target:
        orbit = site.orbits[site.order.at[turn]]
        for index in range(orbit.size):
            site.clues += 0 if site.grid.digits[orbit.cells[index]] else 1
            _give(site, orbit.cells[index])
        turn -= 1


@inline
def _give(site: DigState, cell: int) -> None:
    site.grid.digits[cell] = site.solution.digits[cell]
    site.empty &= ~ONLY[cell]
    site.clues_of[site.solution.digits[cell]] |= ONLY[cell]


@inline
def _take(site: DigState, cell: int) -> None:
    site.grid.digits[cell] = 0
    site.empty |= ONLY[cell]
    site.clues_of[site.solution.digits[cell]] &= ~ONLY[cell]


@kernel
def _fill_grid(dice: Dice, filling: Filling, solution: Grid) -> None:
    """Make a random full grid, by a search of its own, so that the solvers stay free to change theirs.

    Filling in reading order treats the top and the bottom differently. The shuffle evens that out.
    """
    _search(dice, filling)
    _shuffle_lines(dice, filling, filling.rows)
    _shuffle_lines(dice, filling, filling.columns)
    transposed = below(dice, 2)
    for row in range(9):
        for column in range(9):
            digit = filling.digits[filling.rows.at[row] * 9 + filling.columns.at[column]]
            solution.digits[column * 9 + row if transposed else row * 9 + column] = digit + 1


@inline
def _search(dice: Dice, filling: Filling) -> None:
    clear(filling.held)
    cell, untried = 0, ALL_NINE
    while True:
        while not untried:
            cell -= 1
            _toggle(filling, cell)
            untried = filling.untried[cell]
        digit = _NTH_DIGIT[untried][below(dice, popcount(untried))]
        filling.digits[cell], filling.untried[cell] = digit, untried ^ 1 << digit
        _toggle(filling, cell)
        cell += 1
        if cell == 81:
            return
        untried = ALL_NINE
        for k in range(3):
            untried &= ~filling.held[HOUSES_OF[cell][k]]


@inline
def _toggle(filling: Filling, cell: int) -> None:
    for k in range(3):
        filling.held[HOUSES_OF[cell][k]] ^= 1 << filling.digits[cell]


@kernel
def _shuffle_lines(dice: Dice, filling: Filling, order: Permutation) -> None:
    """Draw an order of the rows or the columns that keeps the boxes whole."""
    shuffle(dice, filling.thirds, 3)
    for third in range(3):
        shuffle(dice, filling.lines, 3)
        for line in range(3):
            order.at[third * 3 + line] = filling.thirds.at[third] * 3 + filling.lines.at[line]
