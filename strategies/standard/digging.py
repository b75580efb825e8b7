"""From a seed to a puzzle: fill a grid, and take clues away for as long as it keeps one solution.

The solver is only asked whether a solution exists, so its order of search cannot show in the result.
"""

from typing import Annotated

from ..jit import Byte, bits, call, clear, entry, inline, kernel, record
from .board import Grid
from .counting.bands import Count
from .dice import Dice, Permutation, below, shuffle, start_dice
from .filling import Filling, fill_grid
from .tables import ALL_NINE, HOUSE_SET, HOUSES_OF, ONLY, PEER_SET, CellSet


@record
class Orbit:
    size: int
    cells: Annotated[list[Byte], 4]


@record
class Site:
    """A recipe, a solver, and the puzzle that is being made with them."""

    fewest_clues: int
    most_clues: int
    orbit_count: int
    orbits: Annotated[list[Orbit], 81]
    counter: int
    counter_memory: int
    count: Count

    dice: Dice
    solution: Grid
    grid: Grid
    clues: int

    filling: Filling
    order: Permutation  # of the orbits
    empty: CellSet
    clues_of: Annotated[list[CellSet], 10]  # for each digit, from 1


@entry
def build_puzzle(site: Site) -> None:
    dig(site, 81)


@kernel
def dig(site: Site, most_wanted: int) -> bool:
    """Make the seed's puzzle. False, as soon as that is certain, if it has more clues than are wanted."""
    start_dice(site.dice)
    fill_grid(site.dice, site.filling, site.solution)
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
        if needed > most_wanted:
            return False
        if site.clues < site.fewest_clues:
            _put_some_back(site, turn)
            break
    return site.clues <= most_wanted


@inline
def _remove_if_spare(site: Site, orbit: Orbit) -> bool:
    """A second solution would differ from ours in the orbit, so look for the first cell where it does."""
    for index in range(orbit.size):
        _take(site, orbit.cells[index])
    spare = True
    for index in range(orbit.size):
        cell = orbit.cells[index]
        spare = spare and (_is_single(site, cell) or not _can_differ(site, cell))
        _give(site, cell)
    for index in range(orbit.size if spare else 0):
        _take(site, orbit.cells[index])
    return spare


@inline
def _is_single(site: Site, cell: int) -> bool:
    """Whether an empty cell is a naked or a hidden single, which spares the solver most of its calls."""
    seen = 1 << site.solution.digits[cell]
    for digit in range(1, 10):
        seen |= (1 if site.clues_of[digit] & PEER_SET[cell] else 0) << digit
    if seen == ALL_NINE << 1:
        return True
    elsewhere = site.empty & ~ONLY[cell]
    for clue in bits(site.clues_of[site.solution.digits[cell]]):
        elsewhere &= ~PEER_SET[clue]
    box, row, column = HOUSES_OF[cell][0], HOUSES_OF[cell][1], HOUSES_OF[cell][2]
    return not (elsewhere & HOUSE_SET[box] and elsewhere & HOUSE_SET[row] and elsewhere & HOUSE_SET[column])


@inline
def _can_differ(site: Site, cell: int) -> bool:
    site.grid.struck[cell] = 1 << site.solution.digits[cell] - 1
    call(site.counter, site.grid, site.count, site.counter_memory)
    site.grid.struck[cell] = 0
    return site.count.solutions > 0


@kernel
def _put_some_back(site: Site, turn: int) -> None:
    """Undo the latest removals, up to a number of clues that is drawn from the recipe's range."""
    target = site.fewest_clues + below(site.dice, site.most_clues - site.fewest_clues + 1)
    while site.clues < target:
        orbit = site.orbits[site.order.at[turn]]
        for index in range(orbit.size):
            site.clues += 0 if site.grid.digits[orbit.cells[index]] else 1
            _give(site, orbit.cells[index])
        turn -= 1


@inline
def _give(site: Site, cell: int) -> None:
    site.grid.digits[cell] = site.solution.digits[cell]
    site.empty &= ~ONLY[cell]
    site.clues_of[site.solution.digits[cell]] |= ONLY[cell]


@inline
def _take(site: Site, cell: int) -> None:
    site.grid.digits[cell] = 0
    site.empty |= ONLY[cell]
    site.clues_of[site.solution.digits[cell]] &= ~ONLY[cell]
