"""Checking, before any reasoning, that a puzzle has the solutions which that needs."""

import contextlib
from collections.abc import Callable, Iterator

from ..engines.verdicts import beyond_logic, cause_of
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import UnmetRequestError
from .solving import Solutions, in_full, solve

Requirement = Callable[[Puzzle], Solutions]  # `proper`, or `solvable` where a draft will do


class ImproperPuzzleError(UnmetRequestError):
    """There is no one solution to reason towards. `status` says why."""

    def __init__(self, message: str, status: Status = Status.NO_SOLUTION) -> None:
        super().__init__(message)
        self.status = status


def proper(puzzle: Puzzle) -> Solutions:
    """Return its verdict. Raises `ImproperPuzzleError` unless the rules that were read leave one solution."""
    if not (found := solve(puzzle)).solution:
        raise _refusal(_cause_in(found), found.status)
    _require_logic(puzzle)
    return found


def solvable(puzzle: Puzzle) -> Solutions:
    """Return the verdict on a draft. Raises `ImproperPuzzleError` unless it has at least one solution."""
    if not (found := solve(puzzle)).count:
        raise _refusal(_cause_in(found), found.status)
    _require_logic(puzzle)
    return found


def _require_logic(puzzle: Puzzle) -> None:
    if cause := beyond_logic(puzzle):
        raise _refusal(cause, Status.UNSUPPORTED)


def _refusal(cause: str, status: Status) -> ImproperPuzzleError:
    return ImproperPuzzleError(f"the puzzle cannot be solved by logic: {cause}", status)


def _cause_in(found: Solutions) -> str:
    return cause_of(found.status, found.message or "")


def solution_of(puzzle: Puzzle) -> bytes:
    """Return the digits of all its cells. Raises `ImproperPuzzleError` unless they are sure."""
    found = solve(puzzle)
    if found.status is not Status.OK or not found.solution:
        raise ImproperPuzzleError(f"the puzzle needs exactly one solution: {_cause_in(found)}", found.status)
    return in_full(puzzle, found.solution)


@contextlib.contextmanager
def minding_unread(puzzle: Puzzle, require: Requirement = proper) -> Iterator[None]:
    """Let the work on a puzzle go ahead, and then raise `ImproperPuzzleError` if it has unread rules."""
    found = require(puzzle) if puzzle.about.unread or puzzle.about.unclear else None
    yield
    if found and found.status is Status.UNREAD_RULES:
        raise ImproperPuzzleError(_cause_in(found), found.status)
