"""Sudoku Workbench: rate, explain, check, generate and play Sudoku.

>>> import workbench
>>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
>>> rating = workbench.rate(puzzle)
>>> print(rating.level, rating.er)
beginner 2.6
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .checking import Check, Diagnosis, Marking, Repair, check, check_answer, check_many
    from .converting import convert
    from .drawing.pictures import position_svg, step_svg
    from .equivalence.duplicates import dedupe
    from .equivalence.forms import canon, canon_many
    from .equivalence.symmetries import shuffle
    from .errors import WorkbenchError
    from .explaining import (
        Explanation,
        ImproperPuzzleError,
        Mistakes,
        SolutionPath,
        all_steps,
        find_mistakes,
        next_step,
        solution_path,
    )
    from .formats import Entry, read
    from .game_ids import puzzle_for_id
    from .generating import GeneratedPuzzle, generate
    from .ladders import load_ladder
    from .language import Wording
    from .plugins import load_plugin
    from .puzzle import Puzzle, Status
    from .rating import Rating, rate, rate_many
    from .reporting import Report, report
    from .solving import Solutions, solve, solve_many

__all__ = [
    "Check",
    "Diagnosis",
    "Entry",
    "Explanation",
    "GeneratedPuzzle",
    "ImproperPuzzleError",
    "Marking",
    "Mistakes",
    "Puzzle",
    "Rating",
    "Repair",
    "Report",
    "SolutionPath",
    "Solutions",
    "Status",
    "Wording",
    "WorkbenchError",
    "all_steps",
    "canon",
    "canon_many",
    "check",
    "check_answer",
    "check_many",
    "convert",
    "dedupe",
    "find_mistakes",
    "generate",
    "load_ladder",
    "load_plugin",
    "next_step",
    "position_svg",
    "puzzle_for_id",
    "rate",
    "rate_many",
    "read",
    "report",
    "shuffle",
    "solution_path",
    "solve",
    "solve_many",
    "step_svg",
]

# Each name is imported on first use, so that a program pays only for the libraries that it needs.
_HOMES = {
    "checking": "Check Diagnosis Marking Repair check check_answer check_many",
    "converting": "convert",
    "drawing.pictures": "position_svg step_svg",
    "equivalence.duplicates": "dedupe",
    "equivalence.forms": "canon canon_many",
    "equivalence.symmetries": "shuffle",
    "errors": "WorkbenchError",
    "explaining": "Explanation ImproperPuzzleError Mistakes SolutionPath "
    "all_steps find_mistakes next_step solution_path",
    "formats": "Entry read",
    "game_ids": "puzzle_for_id",
    "generating": "GeneratedPuzzle generate",
    "ladders": "load_ladder",
    "language": "Wording",
    "plugins": "load_plugin",
    "puzzle": "Puzzle Status",
    "rating": "Rating rate rate_many",
    "reporting": "Report report",
    "solving": "Solutions solve solve_many",
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
