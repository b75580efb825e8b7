"""The puzzles of a book, from the entries of sources, with what is printed about each."""

import contextlib
import datetime
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from strategies import Ladder, Level, Step
from strategies.sieve import LadderFilter, Sieve, grid_texts, levels_of

from ..batch.driver import tables_of
from ..batch.jobs import Job
from ..batch.kit import Kit, borrowed_kit
from ..batch.statuses import cause_in, row_of, sifted_verdicts, verdict_for
from ..batch.table import Column, Grids, Labels, Row, Table
from ..engines.engine import DEFAULT_TIME_LIMIT
from ..engines.verdicts import beyond_logic
from ..formats import Batch, Entry, Sources
from ..puzzles.puzzle import Puzzle, Status, with_about
from ..tasks.equivalence.forms import canonical_form, game_id_of
from .printed_grids import PrintedGrid


@dataclass(frozen=True)
class Problem:
    """This is a puzzle with exactly one solution."""

    puzzle: Puzzle
    solution: str
    level: Level | None  # a complete grid has none
    id: str | None
    grade: int | None = None
    origin: str = ""  # its source and line
    step: Step | None = None  # in an exercise, the one to be found
    date: datetime.date | None = None

    @functools.cached_property
    def question(self) -> PrintedGrid:
        return PrintedGrid(self.puzzle, position=self.step.position if self.step else None)

    @functools.cached_property
    def solved(self) -> PrintedGrid:
        return PrintedGrid(self.puzzle, self.solution)

    @functools.cached_property
    def form(self) -> Puzzle:
        """Return the canonical form, which a puzzle shares with all its disguises."""
        with borrowed_kit() as kit:
            return canonical_form(self.puzzle, kit)

    def graded(self) -> "Problem":
        from ..tasks.rating.ratings import rate

        return self if self.grade else replace(self, grade=rate(self.puzzle, grade=True).grade)

    def as_exercise(self, technique: str, ladder: Ladder) -> "Problem | None":
        """Set the problem at the step where the ladder first needs a technique, if it does."""
        from ..explaining.paths import uses_of

        step = next(uses_of(technique, self.puzzle.position, ladder), None)
        puzzle = with_about(self.puzzle, alphabet="")  # as steps are told in the usual symbols
        return replace(self, puzzle=puzzle, step=step) if step else None


@dataclass(frozen=True)
class _Levelling(Job):
    """A book needs each puzzle's solution and level, and no rating."""

    bulk_reads_marks = True

    @property
    def results(self) -> dict[str, Column]:
        return {"solution": Grids(), "level": Labels(labels=list(Level))}

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        from strategies.general.reasoning.reasoner import level_at

        verdict = verdict_for(puzzle, kit, DEFAULT_TIME_LIMIT)
        level = level_at(puzzle.position) if verdict.solution and not beyond_logic(puzzle) else None
        return row_of(verdict) | {"solution": verdict.solution or "", "level": level}

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        sieve = kit.tool(Sieve, LadderFilter.of_levels())
        _, results, (ascents,) = sieve.sift(batch.givens, batch.positions, None)
        columns = {
            "solution": Grids(grid_texts(results["solution"])),
            "level": Labels(levels_of(ascents), list(Level)),
        }
        return sifted_verdicts(batch, results).adding(columns)


def problems_in(sources: Sources) -> Iterator[Problem | Entry]:
    """Yield a problem for each proper puzzle, and any other entry with the cause as its message."""
    with contextlib.closing(tables_of(_Levelling(), sources, jobs=1)) as tables:
        for table in tables:
            texts = table.batch.texts or itertools.repeat("")
            for row, entry, text in zip(table.records(), table.batch, texts, strict=False):
                if entry.puzzle and row["status"] == Status.OK:
                    level, game_id = row["level"] and Level(row["level"]), game_id_of(entry.puzzle, text)
                    yield Problem(entry.puzzle, row["solution"], level, game_id, origin=entry.origin)
                else:
                    yield replace(entry, message=cause_in(row))
