"""No technique sees the solution, but the steps of one that a user wrote are held to it."""

import itertools
import threading
from collections.abc import Collection

from .position import Position
from .rules import Cell
from .step import Step


class TechniqueError(Exception):
    """A technique written in plain Python failed, or gave a step that cannot be taken."""


class UnsoundStepError(TechniqueError):
    """A step contradicts the solution of the position where it was found."""

    def __init__(self, message: str, step: Step) -> None:
        super().__init__(message, step)
        self.step = step

    def __str__(self) -> str:
        return str(self.args[0])


def require_sound(step: Step, true: Collection[tuple[Cell, int]]) -> None:
    """Raise `UnsoundStepError` if a step loses a solution, given the digits that the cells have in any."""
    name, face = step.rules.cell_name, step.rules.face

    def unsound(effect: str, truth: object) -> UnsoundStepError:
        which = "the" if len(dict(true)) == len(true) else "a"
        return UnsoundStepError(f"{step.technique} {effect}, where {which} solution has {truth}", step)

    for cell, digit in step.placements:
        for other in step.rules.digits:
            if other != digit and (cell, other) in true:
                raise unsound(f"places {face(digit)} in {name(cell)}", face(other))
    for cell, digit in step.eliminations:
        if (cell, digit) in true:
            raise unsound(f"removes {face(digit)} from {name(cell)}", "it")


class _Solutions(threading.local):
    """A climb asks about many positions with one solution, so each thread remembers its last."""

    def __init__(self) -> None:
        self._last: tuple[Position, bytes] | None = None

    def only(self, position: Position) -> bytes | None:
        """Return the solution of a position, if it has exactly one."""
        if not (self._last and follows(position, *self._last)):
            from .general.counting.solver import solver_of_thread

            solver = solver_of_thread()
            with solver.stopwatch:
                solver.begin(position.rules, position.masks)
                found = list(itertools.islice(solver.solutions(), 2))
            self._last = (position, found[0]) if len(found) == 1 else None
        return self._last and self._last[1]


def follows(position: Position, earlier: Position, solution: bytes) -> bool:
    """Tell whether it allows the solution of an earlier position, and nothing which that did not."""
    cells = zip(position.masks, earlier.masks, solution, strict=False)
    return position.rules == earlier.rules and all(
        now >> digit - 1 & 1 and not now & ~then for now, then, digit in cells
    )


solutions = _Solutions()
