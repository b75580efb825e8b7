"""From the entries of sources to the problems of a book."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from strategies import Level
from strategies.ladder import LEVELS
from strategies.sieve import Driver, load_ladders
from strategies.standard.tables import NONE

from ..batch.verdicts import verdict
from ..engines.backtracking import SolutionCounter, best_counter, grid_of, solution_in
from ..errors import WorkbenchError
from ..formats import Entry, Sources
from ..game_ids import is_game_id, puzzle_for_id
from ..puzzle import Puzzle
from .design import Problem
from .kernel import find_level


def problems_in(sources: Sources) -> Iterator[Problem | Entry]:
    """A problem for each proper puzzle, and for any other entry itself with the cause as its message."""
    load_ladders(LEVELS, also=(find_level, best_counter()))
    driver, counter = Driver(), SolutionCounter()
    levels = driver.set_up(LEVELS)
    for batch in sources:
        for row, entry in enumerate(batch):
            if (puzzle := entry.puzzle) is None:
                yield entry
            elif (count := counter.count(puzzle, 2)).solutions != 1:
                yield replace(entry, message=verdict(puzzle, count.solutions)[1])
            else:
                level = find_level(grid_of(puzzle), levels, driver.board, driver.found)
                game_id = _id_in(batch.texts[row], puzzle) if batch.texts else None
                yield Problem(
                    puzzle, solution_in(count), None if level == NONE else list(Level)[level], game_id
                )


def _id_in(text: str, puzzle: Puzzle) -> str | None:
    """The ID on a puzzle's line. Other collections have hex keys too, so it must rebuild the puzzle."""
    for word in filter(is_game_id, re.findall(r"[\w-]+", text)):
        with contextlib.suppress(WorkbenchError):
            if puzzle_for_id(word) == puzzle:
                return str(word.lower())
    return None
