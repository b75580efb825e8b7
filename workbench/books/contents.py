"""From the entries of sources to the problems of a book."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from strategies import Level
from strategies.sieve import Hurdle, Sieve, grid_texts, levels_of

from ..batch.verdicts import verdict
from ..errors import WorkbenchError
from ..formats import Entry, Sources
from ..game_ids import is_game_id, puzzle_for_id
from ..progress import log
from ..puzzle import Puzzle
from ..solving import solve
from .design import Problem


def problems_in(sources: Sources) -> Iterator[Problem | Entry]:
    """A problem for each proper puzzle, and for any other entry itself with the cause as its message."""
    sieve = Sieve(Hurdle.of_levels())
    for batch in sources:
        while batch:
            _, results, (ascents,) = sieve.sift(batch.givens, batch.positions, None)
            found = zip(
                batch, results["solutions"], grid_texts(results["solution"]), levels_of(ascents), strict=False
            )
            for row, (entry, count, solution, level) in enumerate(found):
                if entry.puzzle and not entry.puzzle.is_standard:
                    yield _variant(entry, entry.puzzle, batch.texts[row] if batch.texts else "")
                elif entry.puzzle is None or count != 1:
                    yield replace(entry, message=verdict(entry.puzzle, count)[1]) if entry.puzzle else entry
                else:
                    game_id = _id_in(batch.texts[row], entry.puzzle) if batch.texts else None
                    yield Problem(entry.puzzle, solution.decode(), [*Level, None][level], game_id)
            batch = batch.part(len(results), len(batch))


def _variant(entry: Entry, puzzle: Puzzle, text: str) -> Problem | Entry:
    found = solve(puzzle)
    if found.solution is None:
        return replace(entry, message=found.message or "")
    if puzzle.caveat:
        log.warning(f"{entry.source}, line {entry.line}: {puzzle.caveat}")
    return Problem(puzzle, found.solution, None, _id_in(text, puzzle))


def _id_in(text: str, puzzle: Puzzle) -> str | None:
    """The ID on a puzzle's line. Other collections have hex keys too, so it must rebuild the puzzle."""
    for word in filter(is_game_id, re.findall(r"[\w-]+", text)):
        with contextlib.suppress(WorkbenchError):
            if puzzle_for_id(word) == puzzle:
                return str(word.lower())
    return None
