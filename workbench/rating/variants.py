"""Rating puzzles of other sizes and rules: a walk of the ladder in Python, noted as the kernel does."""

import functools
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from strategies import Ladder, Level, Position
from strategies.ladder import CLASSIC, rungs_of, walk
from strategies.sieve import SLICE_MILLISECONDS, Outcome
from strategies.technique import Search

from ..batch.table import MISSING
from ..batch.verdicts import verdict
from ..engines.engine import Engine, Limits
from ..engines.registry import DEFAULT_ENGINE, start_engine
from ..formats import Batch
from ..puzzle import Puzzle, Status
from .grades import variant_grade
from .request import counted_by


class Climb(NamedTuple):
    status: Status
    message: str
    level: Level | None = None
    outcome: Outcome = Outcome.STUCK
    uses: Mapping[str, int] = MappingProxyType({})
    grade: int | None = None

    def write(self, ascents: NDArray[Any], row: int, ladder: Ladder, counted: Sequence[str]) -> None:
        """Techniques are numbered as in `counted`, which begins with the ladder's own."""
        ascent, used = ascents[row], [id_ for id_ in ladder.with_extras.ids if id_ in self.uses]
        ascent["outcome"], ascent["steps"] = self.outcome, sum(self.uses.values())
        ascent["hardest"] = counted.index(used[-1]) if used else MISSING
        ascent["uses"][: len(counted)] = [self.uses.get(id_, 0) for id_ in counted]


class VariantClimber:
    """One thread's. The solver and the kernel are loaded when the first variant comes."""

    def __init__(self, ladder: Ladder, time_limit: float | None, *, grades: bool = False) -> None:
        self._ladder, self._time_limit, self._grades = ladder, time_limit, grades
        self._engine: Engine | None = None
        self._search: Search | None = None
        self._is_aborted = False

    def climb_some(self, batch: Batch, rows: int) -> tuple[dict[int, Climb], int]:
        """The variants among the first rows, until a slice of time is spent; and how many rows that is."""
        climbs, deadline = {}, time.monotonic() + SLICE_MILLISECONDS / 1000
        for row, puzzle in sorted(batch.variants.items()):
            if row < rows:
                climbs[row] = self.climb(puzzle)
                if time.monotonic() > deadline:
                    return climbs, row + 1
        return climbs, rows

    def abort(self) -> None:
        self._is_aborted = True
        if self._engine:
            self._engine.abort()
        if search := self._search:
            search.abort()

    def climb(self, puzzle: Puzzle) -> Climb:
        from strategies.general.reasoning.reasoner import level_at

        self._engine = self._engine or start_engine(DEFAULT_ENGINE)
        if self._is_aborted:
            self._engine.abort()
        found = self._engine.search(puzzle, Limits(2, self._time_limit))
        late = f"time ran out after {self._time_limit or 0:g} s"
        if found.refusal:
            return Climb(Status.UNSUPPORTED, found.refusal)
        if found.count is None:
            return Climb(Status.TIMEOUT, late)
        (status, message), start = verdict(puzzle, found.count), puzzle.position
        if status is not Status.OK:
            return Climb(status, message)
        level = None if start.is_full else level_at(start)
        try:
            end, uses = self._walk(start, self._ladder)
            grade = self._grade(start, end, uses) if self._grades and level else None
        except TimeoutError:
            return Climb(Status.TIMEOUT, late, level, Outcome.OUT_OF_TIME)
        return Climb(status, message, level, Outcome.SOLVED if end.is_full else Outcome.STUCK, uses, grade)

    def _grade(self, start: Position, end: Position, uses: Counter[str]) -> int:
        """The chosen ladder never changes it."""
        if self._ladder.with_extras.ids != CLASSIC.with_extras.ids:
            end, uses = self._walk(start, CLASSIC)
        return variant_grade(start, uses, solved=end.is_full)

    def _walk(self, position: Position, ladder: Ladder) -> tuple[Position, Counter[str]]:
        rungs, uses = rungs_of(ladder.on(position.rules)), Counter[str]()
        with Search(self._time_limit) as self._search:
            try:
                if self._is_aborted:
                    raise TimeoutError
                for step in walk(position, functools.partial(self._search.first, rungs)):
                    uses[step.technique] += 1
                    position = position.after(step)
            finally:
                self._search = None
        return position, uses


def with_climbs(ascents: NDArray[Any], climbs: dict[int, Climb], ladder: Ladder) -> NDArray[Any]:
    """The kernel's ascents, with those of the variants in their rows."""
    ascents, counted = np.array(ascents) if climbs else ascents, counted_by(ladder)
    for row, climb in climbs.items():
        climb.write(ascents, row, ladder, counted)
    return ascents
