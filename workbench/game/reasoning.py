"""Asking for steps from a thread that the player may walk away from.

A position is checked on a pool's thread before any reasoning, and Python waits for such threads as
it exits. So the solver is loaded first, or quitting would have to wait for the compiler.
"""

from strategies import Ladder, Position, Step
from strategies.jit import load
from strategies.standard.counting.scalar import count_scalar

from .. import explaining
from ..engines.backtracking import best_counter
from ..puzzle import Puzzle


def next_step(
    position: Position, ladder: Ladder, technique: str | None = None, seconds: float | None = None
) -> Step | None:
    load(best_counter(), count_scalar)
    return explaining.next_step(position, ladder=ladder, technique=technique, time_limit=seconds)


def solution_path(puzzle: Puzzle, ladder: Ladder) -> explaining.SolutionPath:
    load(best_counter(), count_scalar)
    return explaining.solution_path(puzzle, ladder=ladder, time_limit=None)
