"""Setting the kernel up for a recipe."""

from strategies.jit import load
from strategies.standard.digging import Site, build_puzzle

from ..engines.backtracking import SolutionCounter, best_counter
from ..puzzle import Puzzle
from .names import Recipe


def set_up(site: Site, recipe: Recipe, counter: SolutionCounter) -> None:
    """The counter must live for as long as the site is used."""
    site.counter, site.counter_memory, site.count.limit = counter.address, counter.memory, 1
    site.fewest_clues, site.most_clues = recipe.fewest_clues, recipe.most_clues
    orbits = recipe.symmetry.orbits
    site.orbit_count = len(orbits)
    for orbit, cells in zip(site.orbits, orbits, strict=False):
        orbit.size, orbit.cells[: len(cells)] = len(cells), cells


def build(seed: bytes, recipe: Recipe) -> Puzzle:
    load(build_puzzle, best_counter())
    site, counter = Site(), SolutionCounter()
    set_up(site, recipe, counter)
    site.dice.seed[:] = seed
    build_puzzle(site)
    return Puzzle("".join(str(digit or ".") for digit in site.grid.digits[:81]))
