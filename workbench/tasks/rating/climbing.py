"""Climbing a ladder: in the kernel for standard puzzles, and step by step in Python for any others."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from strategies import Ladder, Position, Step
from strategies.ladder import Walk, hardest_of, needed_steps, rungs_of
from strategies.rules import digits_in
from strategies.sieve import LadderFilter, Outcome, Sieve, load_sieve
from strategies.soundness import UnsoundStepError, require_sound
from strategies.technique import Search

from ...batch.jobs import Job
from ...batch.kit import Kit
from ...batch.statuses import is_filled, row_of, sifted_verdicts, verdict_for
from ...batch.table import MISSING, Column, Flags, Labels, Numbers, Row, Table
from ...engines.verdicts import beyond_logic, out_of_time
from ...formats import Batch, Entry
from ...puzzles.puzzle import Puzzle, Status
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
        return hardest_of(self.uses, ladder.with_extras.techniques) if self.is_solved and self.steps else None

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
    rungs = rungs_of(ladder.on(position.rules))
    with Search(time_limit) as search:
        walk = Walk(position, functools.partial(kit.watch(search).first, rungs)).finish()
    return Climb(walk.end.is_full, needed_steps(walk.steps, walk.end))


def reasoned_row(
    puzzle: Puzzle, kit: Kit, time_limit: float | None, findings: Callable[[str], Iterable[Row]]
) -> Row:
    """Return a puzzle's verdict, with some findings if it has one solution and the techniques can work on it.

    The findings are given that solution. If time runs out in them, those made so far are kept.
    """
    verdict = verdict_for(puzzle, kit, time_limit)
    row = row_of(verdict) | {"solutions": verdict.count}
    if verdict.solution is None:
        return row
    if cause := beyond_logic(puzzle):
        return row | {"status": Status.UNSUPPORTED, "message": cause}
    try:
        for values in findings(verdict.solution):
            row |= values
    except TimeoutError:
        row |= row_of(out_of_time(puzzle, f"after {time_limit or 0:g} s"))
    return row


def verify(entry: Entry, ladder: Ladder, time_limit: float | None, kit: Kit) -> None:
    """Take a ladder's steps. If one is wrong, raise `UnsoundStepError`, which names it and the entry."""
    solution = entry.puzzle and verdict_for(entry.puzzle, kit, time_limit).solution
    if not entry.puzzle or not solution:
        return
    taken, true = 0, set(enumerate(digits_in(solution)))
    try:
        for step in ladder.steps(entry.puzzle.position, time_limit=time_limit):
            require_sound(step, true)
            taken += 1
    except TimeoutError:
        pass  # its rating will run out of time too
    except UnsoundStepError as error:
        where = f"{entry.origin}, step {taken + 1}"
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
        def findings(_: str) -> Iterator[Row]:
            yield climb(puzzle.position, self.ladder, self.time_limit, kit).row(self.ladder)

        return reasoned_row(puzzle, kit, self.time_limit, findings)

    def bulk(self, batch: Batch, kit: Kit) -> Table:
        sieve = kit.tool(Sieve, LadderFilter(self.ladder))
        _, results, (ascents,) = sieve.sift(batch.givens, batch.positions, self.time_limit)
        table = sifted_verdicts(batch, results)
        return table.adding(ladder_columns(self.ladder, ascents, is_filled(table)))

    def prepare(self) -> None:
        load_sieve(self.ladder)
