"""Climbing a ladder: in the kernel for standard puzzles, and step by step in Python for any others."""

import contextlib
import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from strategies import Ladder, Position, Step
from strategies.ladder import needed_steps, rungs_of, walk
from strategies.sieve import LadderFilter, Outcome, Sieve, load_sieve
from strategies.soundness import UnsoundStepError, require_sound
from strategies.technique import Search

from ...batch.jobs import Job
from ...batch.kit import Kit
from ...batch.statuses import is_filled, row_of, sifted_verdicts, verdict_for
from ...batch.table import MISSING, Column, Flags, Labels, Numbers, Row, Table
from ...formats import Batch, Entry
from ...puzzles.alphabets import digits_in
from ...puzzles.puzzle import Puzzle
from .grades import hardest_of
from .request import counted_by


class Climb(NamedTuple):
    """A climb is the steps that a ladder takes, until the puzzle is solved or the ladder is stuck."""

    is_solved: bool
    steps: Sequence[Step]

    @property
    def uses(self) -> Counter[str]:
        return Counter(step.technique for step in self.steps)

    def hardest_in(self, ladder: Ladder) -> str | None:
        """Return the id of the last technique that is used, if the puzzle is solved."""
        hardest = hardest_of(self.uses, ladder.with_extras) if self.is_solved else None
        return hardest.id if hardest else None

    def row(self, ladder: Ladder) -> Row:
        uses = self.uses
        counts = {id_: uses[id_] for id_ in counted_by(ladder)}
        return counts | {
            "hardest": self.hardest_in(ladder),
            "steps": len(self.steps),
            "solved": self.is_solved,
        }


def climb(position: Position, ladder: Ladder, time_limit: float | None, kit: Kit) -> Climb:
    """Climb a ladder. A variant that is solved keeps only the steps that it needs. Raises `TimeoutError`."""
    rungs, steps = rungs_of(ladder.on(position.rules)), []
    with Search(time_limit) as search:
        for step in walk(position, functools.partial(kit.watch(search).first, rungs)):
            steps.append(step)
            position = position.after(step)
    return Climb(position.is_full, needed_steps(steps, position))


def verify(entry: Entry, ladder: Ladder, time_limit: float | None, kit: Kit) -> None:
    """Take a ladder's steps. If one is wrong, raise `UnsoundStepError`, which names it and the entry."""
    solution = entry.puzzle and verdict_for(entry.puzzle, kit, time_limit).solution
    if not entry.puzzle or not solution:
        return
    taken = 0
    try:
        for step in ladder.steps(entry.puzzle.position, time_limit=time_limit):
            require_sound(step, digits_in(solution))
            taken += 1
    except TimeoutError:
        pass  # its rating will run out of time too
    except UnsoundStepError as error:
        where = f"{entry.source}, line {entry.line}, step {taken + 1}"
        raise UnsoundStepError(f"{where}: {error}", error.step) from None


def ladder_results(ladder: Ladder) -> dict[str, Column]:
    """Return the columns that follow a ladder."""
    counts = dict.fromkeys(["steps", *counted_by(ladder)], Numbers())
    return {"hardest": Labels(), "solved": Flags(), **counts}


def ladder_columns(ladder: Ladder, ascents: NDArray[Any], proper: NDArray[np.bool_]) -> dict[str, Column]:
    """Return the same, from the kernel's climbs. They are missing where time ran out."""
    solved = ascents["outcome"] == Outcome.SOLVED
    known = proper & (ascents["outcome"] != Outcome.OUT_OF_TIME)
    uses = np.where(known, ascents["uses"][:, : len(ladder.ids)].T, MISSING)
    return {
        "hardest": Labels(np.where(known & solved, ascents["hardest"], MISSING), ladder.ids),
        "steps": Numbers(np.where(known, ascents["steps"], MISSING)),
        "solved": Flags(np.where(known, solved, MISSING)),
        **dict.fromkeys(counted_by(ladder), Numbers(np.where(known, 0, MISSING))),
        **{id_: Numbers(counts) for id_, counts in zip(ladder.ids, uses, strict=True)},
    }


@dataclass(frozen=True)
class Climbing(Job):
    """This job only climbs one ladder, which takes a third less time than a rating without ER."""

    ladder: Ladder
    time_limit: float | None

    bulk_reads_marks = True

    @property
    def results(self) -> dict[str, Column]:
        return ladder_results(self.ladder)

    def row(self, puzzle: Puzzle, kit: Kit) -> Row:
        verdict = verdict_for(puzzle, kit, self.time_limit)
        if verdict.solution:
            with contextlib.suppress(TimeoutError):
                climbed = climb(puzzle.position, self.ladder, self.time_limit, kit)
                return row_of(verdict) | climbed.row(self.ladder)
        return row_of(verdict)

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        sieve = kit.tool(Sieve, LadderFilter(self.ladder))
        _, results, (ascents,) = sieve.sift(batch.givens, batch.positions, self.time_limit)
        table = sifted_verdicts(batch, results)
        return table.adding(ladder_columns(self.ladder, ascents, is_filled(table)))

    def prepare(self) -> None:
        load_sieve(self.ladder)
