"""The bitboard backtracking search, in the version that suits this CPU."""

from strategies import Ladder
from strategies.jit.stopwatch import Stopwatch
from strategies.ladder import load_ladders
from strategies.standard.board import Grid
from strategies.standard.counting.bands import Count
from strategies.standard.counting.counter import HIGHEST_LIMIT, SolutionCounter, best_counter
from strategies.standard.counting.scalar import ScalarSearch, count_further, count_scalar
from strategies.standard.translation import write_grid

from ..puzzle import Puzzle
from .engine import Engine, Enumeration


def load_counters(*ladders: Ladder) -> None:
    """Make the engine ready, side by side with some ladders."""
    load_ladders(*ladders, also=(best_counter(), count_scalar))


def counters_are_loaded() -> bool:
    return best_counter().is_loaded and count_scalar.is_loaded


class Backtracking(Engine):
    """The quickest version counts. The scalar one lists, in an order that is the same on every CPU."""

    effort_unit = "guesses"

    def __init__(self) -> None:
        super().__init__()
        load_counters()
        self._count, self._scalar = Count(), ScalarSearch()
        self._best = SolutionCounter()
        self._stopwatch = Stopwatch(self._count.clock)

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        count, grid, limits = self._count, grid_of(puzzle), enumeration.limits
        limit = min(limits.solutions, HIGHEST_LIMIT)
        with self._stopwatch:
            self._stopwatch.limit(limits.seconds)
            count.limit = limit if limits.listed <= 1 else min(limit, 2)
            self._best(grid, count)
            try:
                if count.solutions > 1 and limits.listed > 1:
                    self._list(grid, limit, enumeration)
                elif count.solutions:
                    enumeration.add(solution_in(count))
            finally:
                enumeration.found, enumeration.effort = count.solutions, count.guesses
        if count.gave_up:
            raise TimeoutError

    def _list(self, grid: Grid, limit: int, enumeration: Enumeration) -> None:
        count = self._count
        count.limit = 1
        count_scalar(grid, count, self._scalar)
        while count.solutions == count.limit:
            enumeration.add(solution_in(count))
            if count.solutions == limit or count.solutions > enumeration.limits.listed:
                return
            self.check_time()
            count.limit = count.limit + 1 if count.limit < enumeration.limits.listed else limit
            count_further(count, self._scalar)

    def abort(self) -> None:
        super().abort()
        self._stopwatch.abort()


def solution_in(count: Count) -> str:
    return "".join(map(str, count.solution))


def grid_of(puzzle: Puzzle) -> Grid:
    grid = Grid()
    if puzzle.marks:
        write_grid(grid, puzzle.position)
    else:
        grid.digits[:81] = [int(given) for given in puzzle.givens.replace(".", "0")]
    return grid
