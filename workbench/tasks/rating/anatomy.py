"""A puzzle's backdoors, its grid's unavoidable sets, and a minimal puzzle within it.

Cells are numbers from 0, which `strategies.cell_name` spells. Each function raises `WorkbenchError`
unless it gets a standard puzzle with one solution, and `TimeoutError` if its time runs out.
"""

import random

from strategies.anatomy import LARGEST_SET, Cells, Explorer, backdoors_of, unavoidable_sets_of
from strategies.rules import grid_text

from ...engines.engine import DEFAULT_TIME_LIMIT, check_time_limit
from ...formats import PuzzleLike, as_puzzle
from ...puzzles.puzzle import Puzzle, require_standard
from ...support.errors import WorkbenchError
from ..proper import solution_of


def backdoors(puzzle: PuzzleLike, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> list[Cells]:
    """Return all the smallest sets of cells that, filled from the solution, let singles finish.

    If singles suffice, the one such set is empty.

    >>> backdoors("74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5")
    [(21,)]
    """
    check_time_limit(time_limit)
    puzzle, solution = _solved(puzzle)
    return backdoors_of(puzzle.position, solution, time_limit)


def unavoidable_sets(
    grid: PuzzleLike, *, max_size: int = 12, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> list[Cells]:
    """Return the minimal unavoidable sets of a full grid or a puzzle's solution, from the smallest up.

    Clues leave one solution only if each set has one of them.
    """
    check_time_limit(time_limit)
    if max_size not in range(LARGEST_SET + 1):
        raise WorkbenchError(f"the size of the sets is a whole number up to {LARGEST_SET}, not {max_size!r}")
    return unavoidable_sets_of(_solved(grid)[1], int(max_size), time_limit)


def minimal_puzzle(puzzle: PuzzleLike, *, seed: int | str | None = None) -> Puzzle:
    """Return a puzzle with the same solution that needs all its clues, which are some of the given ones.

    Spare clues go in reading order or, with a seed, in a random one.
    """
    puzzle, order = _solved(puzzle)[0], list(range(81))
    if puzzle.marks:
        raise WorkbenchError("minimality is for clues alone, not pencilmarks")
    if seed is not None:
        random.Random(str(seed)).shuffle(order)
    return Puzzle(Explorer().pare(puzzle.givens.encode(), order).decode())


def _solved(given: PuzzleLike) -> tuple[Puzzle, str]:
    puzzle = require_standard(as_puzzle(given))
    return puzzle, grid_text(solution_of(puzzle))
