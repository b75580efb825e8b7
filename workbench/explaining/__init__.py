"""The steps that solve a puzzle, and the words for them. docs/explaining.md is the manual."""

from ..tasks.proper import ImproperPuzzleError
from .explanation import Explanation
from .mistakes import Mistakes, find_mistakes
from .paths import SolutionPath, all_steps, next_step, solution_path

__all__ = [
    "Explanation",
    "ImproperPuzzleError",
    "Mistakes",
    "SolutionPath",
    "all_steps",
    "find_mistakes",
    "next_step",
    "solution_path",
]
