"""How right an answer is."""

import functools
import operator
import os
from typing import Any, NamedTuple

from ..batch.kit import borrowed_kit
from ..engines.engine import DEFAULT_TIME_LIMIT, Limits
from ..engines.verdicts import examine
from ..formats import PuzzleLike, as_puzzle
from ..puzzles.puzzle import About, Puzzle
from ..tasks.proper import is_solved_by, require_read
from .replies import final_answer, reply_text

MOST_COMPARED = 100  # solutions of an ambiguous puzzle, for an answer that is none of them
PARTIAL_SHARE = 0.5  # of the reward, that an answer can approach without being right
REMEMBERED = 4096  # puzzles


class Marks(NamedTuple):
    is_exact: bool = False
    filled: int = 0  # empty cells that are right
    kept: int = 0  # givens that are
    wrong: int = 0


class Key:
    """This marks the answers to one puzzle. It solves the puzzle only when an answer is not right."""

    def __init__(
        self, puzzle: Puzzle, solution: str | None = None, time_limit: float | None = DEFAULT_TIME_LIMIT
    ) -> None:
        """Give a solution, in the stored symbols, only if it is the only one."""
        self.puzzle, self._time_limit = puzzle, time_limit
        self.givens = puzzle.grid_givens
        self.empty = self.givens.count(".")
        self._solutions = [solution] if solution else None

    def marks(self, grid: str | None) -> Marks:
        if grid is None:
            return Marks()
        if self.is_right(grid):
            return Marks(True, self.empty, len(grid) - self.empty)
        kept, blank = sum(map(operator.eq, grid.replace(".", " "), self.givens)), grid.count(".")
        right = max((sum(map(operator.eq, grid, each)) for each in self._listed()), default=kept)
        return Marks(False, right - kept, kept, len(grid) - blank - right)

    def reward(self, marks: Marks) -> float:
        """A wrong digit cancels a right one, so that filling cells at random earns nothing."""
        if marks.is_exact:
            return 1.0
        return PARTIAL_SHARE * max(0, marks.filled - marks.wrong) / (self.empty + 1)

    def is_right(self, grid: str | None) -> bool:
        if self._solutions and len(self._solutions) < MOST_COMPARED:
            return grid in self._solutions
        return bool(grid and "." not in grid and is_solved_by(grid, self.puzzle, self._time_limit))

    def _listed(self) -> list[str]:
        """There are none if time runs out."""
        if self._solutions is None:
            limits = Limits(MOST_COMPARED, self._time_limit, listed=MOST_COMPARED)
            with borrowed_kit() as kit:
                verdict, found = examine(self.puzzle, kit.engine(), limits)
            listed = [] if verdict.count is None else found.solutions
            self._solutions = [each[: len(self.givens)] for each in listed]
        return self._solutions


def reward(puzzle: PuzzleLike, text: Any, *, partial: bool = True) -> float:
    """Return 1 if the final answer in a model's reply is a solution, and else less than 0.5.

    That part is for the empty cells that are right, less those that are wrong. Without `partial` it is 0.
    No text raises an error, but a puzzle that is unreadable or has unread rules raises `WorkbenchError`.

    >>> [round(reward("1234341221434...", text), 2) for text in ("Row 4: 4 3 2 1", "r4c2=3", "No idea")]
    [1.0, 0.12, 0.0]
    """
    puzzle = puzzle_of(puzzle)
    key = _key_of(puzzle, puzzle.about)
    grid = final_answer(key.puzzle, reply_text(text))
    return key.reward(key.marks(grid)) if partial else float(key.is_right(grid))


def puzzle_of(source: PuzzleLike) -> Puzzle:
    """A trainer gives the same text again and again, and reading it can take longer than marking."""
    if isinstance(source, str) and len(source) != 81 and (len(source) > 255 or not os.path.exists(source)):
        return _read(source)
    return as_puzzle(source)


_read = functools.lru_cache(maxsize=REMEMBERED)(as_puzzle)


@functools.lru_cache(maxsize=REMEMBERED)
def _key_of(puzzle: Puzzle, about: About) -> Key:
    """The cache needs `about` too, as puzzles that differ only in it are equal."""
    require_read(puzzle)
    return Key(puzzle)
