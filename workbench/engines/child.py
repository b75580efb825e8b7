"""An engine in a process of its own."""

from collections.abc import Callable
from typing import cast

from ..processes import Child
from ..puzzle import Puzzle
from .engine import Engine, Enumeration, Limits


def can_travel(puzzle: Puzzle) -> bool:
    """A child could not import a user's own constraint."""
    return all(type(each).__module__.startswith("strategies.") for each in puzzle.rules.constraints)


class InChild(Engine):
    def __init__(self, new_engine: Callable[[], Engine]) -> None:
        super().__init__()
        self._at_home, self._child = new_engine(), Child(new_engine)

    def search(self, puzzle: Puzzle, limits: Limits) -> Enumeration:
        """The child keeps the time, so that starting it does not count against the limit."""
        if not can_travel(puzzle):
            return self._at_home.search(puzzle, limits)
        try:
            return cast("Enumeration", self._child.call("search", puzzle, limits))
        except RuntimeError:
            if self._aborted:
                return Enumeration(limits, timed_out=True)
            raise

    def abort(self) -> None:
        super().abort()
        self._at_home.abort()
        self._child.kill()
