"""Many searches under one time limit."""

import math
import time

from ...engines.engine import Engine, Enumeration, Limits
from ...puzzles.puzzle import Puzzle


class Budget:
    """A budget raises `TimeoutError` once its time is spent, or its engine is aborted."""

    def __init__(self, engine: Engine, time_limit: float | None) -> None:
        self._engine, self._deadline = engine, time.monotonic() + (time_limit or math.inf)

    def seconds_left(self) -> float | None:
        """Return the time that is left, or None if there is no limit."""
        if (left := self._deadline - time.monotonic()) <= 0 or self._engine.is_aborted:
            raise TimeoutError
        return left if left < math.inf else None

    def search(self, puzzle: Puzzle, limit: int, listed: int = 0) -> Enumeration:
        """Run a search that may take all the time that is left."""
        found = self._engine.search(puzzle, Limits(limit, self.seconds_left(), listed))
        if found.timed_out:
            raise TimeoutError
        return found

    def attempt(self, puzzle: Puzzle, limit: int, listed: int, seconds: float) -> Enumeration:
        """Run a search for some seconds, and for at most a tenth of what is left. It may end `timed_out`."""
        share = (self.seconds_left() or math.inf) / 10
        found = self._engine.search(puzzle, Limits(limit, min(seconds, share), listed))
        if found.timed_out:
            self.seconds_left()  # it may have been cut off, and not just slow
        return found
