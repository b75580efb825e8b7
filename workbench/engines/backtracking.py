"""The compiled searches: bitboards for the standard rules, and one that learns for any others."""

import contextlib
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from strategies import STANDARD, Ladder
from strategies.jit.stopwatch import Stopwatch
from strategies.ladder import load_ladders
from strategies.rules import digits_in, grid_text
from strategies.standard.board import Grid
from strategies.standard.counting.bands import Count
from strategies.standard.counting.counter import HIGHEST_LIMIT, SolutionCounter, best_counter
from strategies.standard.counting.scalar import ScalarSearch, count_further, count_scalar
from strategies.standard.translation import write_grid

from ..puzzles.puzzle import Puzzle
from .engine import Engine, Enumeration, allowed_digits

if TYPE_CHECKING:
    from strategies.general.counting.solver import Solver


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
        self._general: Solver | None = None

    def prepare_for(self, puzzle: Puzzle) -> None:
        if puzzle.rules != STANDARD:
            self._general_solver()

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        if puzzle.rules == STANDARD:
            return self._explore_standard(puzzle, enumeration)
        limits = enumeration.limits
        with self._begun(puzzle, limits.seconds, limits.solutions) as solver:
            try:
                for solution in itertools.islice(solver.solutions(), min(limits.listed, limits.solutions)):
                    enumeration.add(grid_text(solution))
                solver.count(limits.solutions)
            finally:
                enumeration.found, enumeration.effort = solver.found, solver.guesses
                enumeration.backtracks = solver.conflicts
        return None

    def witnesses(self, puzzle: Puzzle, seconds: float | None) -> list[str]:
        """Return solutions that between them show each digit that a cell has in any, or time out."""
        with self._begun(puzzle, seconds) as solver:
            return [grid_text(solution) for solution in solver.witnesses()]

    def _general_solver(self) -> "Solver":
        from strategies.general.counting.solver import Solver

        self._general = self._general or Solver()
        return self._general

    @contextlib.contextmanager
    def _begun(
        self, puzzle: Puzzle, seconds: float | None, wanted: int = HIGHEST_LIMIT
    ) -> Iterator["Solver"]:
        solver = self._general_solver()
        with solver.stopwatch:
            if self._aborted:
                raise TimeoutError
            solver.stopwatch.limit(seconds)
            solver.begin(puzzle.rules, _masks_of(puzzle), wanted=wanted)
            yield solver

    def _explore_standard(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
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
        if count.solutions < limit:  # a guess has two branches, and the whole tree was walked
            enumeration.backtracks = count.guesses + 1 - count.solutions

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
        if self._general:
            self._general.stopwatch.abort()


def _masks_of(puzzle: Puzzle) -> list[int]:
    if puzzle.marks:
        return [sum(1 << digit - 1 for digit in allowed_digits(puzzle, cell)) for cell in puzzle.rules.cells]
    return [1 << digit >> 1 or -1 for digit in digits_in(puzzle.givens)]


def solution_in(count: Count) -> str:
    return grid_text(count.solution)


def grid_of(puzzle: Puzzle) -> Grid:
    grid = Grid()
    if puzzle.marks:
        write_grid(grid, puzzle.position)
    else:
        grid.digits[:81] = digits_in(puzzle.givens)
    return grid
