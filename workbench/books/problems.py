"""The puzzles of a book, from the entries of sources, with what is printed about each."""

import contextlib
import datetime
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from strategies import Ladder, Level, Step
from strategies.sieve import Hurdle, Sieve, grid_texts, levels_of

from ..batch.verdicts import verdict
from ..equivalence.duplicates import digest_of
from ..errors import WorkbenchError
from ..formats import Entry, Sources
from ..game_ids import is_game_id, puzzle_for_id
from ..progress import log
from ..puzzle import Puzzle
from ..solving import solve
from .plates import Plate


@dataclass(frozen=True)
class Problem:
    """A puzzle with exactly one solution."""

    puzzle: Puzzle
    solution: str
    level: Level | None  # a complete grid has none
    id: str | None
    grade: int | None = None
    origin: str = ""  # its source and line
    step: Step | None = None  # in an exercise, the one to be found
    date: datetime.date | None = None

    @functools.cached_property
    def question(self) -> Plate:
        return Plate(self.puzzle, position=self.step.position if self.step else None)

    @functools.cached_property
    def solved(self) -> Plate:
        return Plate(self.puzzle, self.solution)

    def graded(self) -> "Problem":
        from ..rating.ratings import rate

        return self if self.grade else replace(self, grade=rate(self.puzzle, grade=True).grade)

    def as_exercise(self, technique: str, ladder: Ladder) -> "Problem | None":
        """From where the ladder first needs a technique, if it does."""
        from ..explaining import solution_path

        steps = solution_path(self.puzzle, ladder=ladder).steps
        return next((replace(self, step=step) for step in steps if step.technique == technique), None)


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
                puzzle, text = entry.puzzle, batch.texts[row] if batch.texts else ""
                if puzzle and not puzzle.is_standard:
                    yield _variant(entry, puzzle, text)
                elif puzzle is None or count != 1:
                    yield replace(entry, message=verdict(puzzle, count)[1]) if puzzle else entry
                else:
                    game_id, level = _id_in(text, puzzle), [*Level, None][level]
                    yield Problem(puzzle, solution.decode(), level, game_id, origin=origin_of(entry))
            batch = batch.part(len(results), len(batch))


def origin_of(entry: Entry) -> str:
    return f"{entry.source}, line {entry.line}"


def _variant(entry: Entry, puzzle: Puzzle, text: str) -> Problem | Entry:
    from strategies.general.reasoning.reasoner import level_at

    found, level = solve(puzzle), None
    if found.solution is None:
        return replace(entry, message=found.message or "")
    if puzzle.caveat:
        log.warning(f"{origin_of(entry)}: {puzzle.caveat}")
    elif "." in puzzle.givens:
        level = level_at(puzzle.position)
    return Problem(puzzle, found.solution, level, _id_in(text, puzzle), origin=origin_of(entry))


def _id_in(text: str, puzzle: Puzzle) -> str | None:
    """The ID on or above its line. Other collections have hex keys too, so it must rebuild the puzzle."""
    for word in filter(is_game_id, [puzzle.about.id, *re.findall(r"[\w-]+", text)]):
        with contextlib.suppress(WorkbenchError):
            if digest_of(puzzle_for_id(word)) == digest_of(puzzle):
                return str(word.lower())
    return None
