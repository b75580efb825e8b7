"""Checking, before any reasoning, that a puzzle has the solutions which that needs."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import replace

from strategies.rules import digits_in

from ..batch.driver import with_kit
from ..batch.statuses import is_understood, verdict_for
from ..engines.engine import DEFAULT_TIME_LIMIT, Limits, check_time_limit
from ..engines.verdicts import Verdict, beyond_logic, examine, solves
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import UnmetRequestError

_REFUSAL = "the puzzle cannot be solved by logic"


class ImproperPuzzleError(UnmetRequestError):
    """There is no one solution to reason towards. `status` says why."""

    def __init__(self, message: str, status: Status = Status.NO_SOLUTION) -> None:
        super().__init__(message)
        self.status = status


def judged(puzzle: Puzzle, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Verdict:
    """Return the verdict on a puzzle that is not in a batch."""
    check_time_limit(time_limit)
    return with_kit(lambda kit: verdict_for(puzzle, kit, time_limit), is_quick=puzzle.is_standard)


def proper(puzzle: Puzzle, time_limit: float | None, *, partial: bool = False) -> Verdict:
    """Return its verdict. Raises `ImproperPuzzleError` unless the rules that were read leave one solution.

    With `partial`, several will do.
    """
    verdict = judged(puzzle, _lengthened(time_limit))
    if not (verdict.count if partial else verdict.solution):
        raise ImproperPuzzleError(f"{_REFUSAL}: {verdict.cause}", verdict.status)
    if cause := beyond_logic(puzzle):
        raise ImproperPuzzleError(f"{_REFUSAL}: {cause}", Status.UNSUPPORTED)
    return verdict


def _lengthened(time_limit: float | None) -> float | None:
    """A short limit is meant for the steps, and must not make a proper puzzle look improper."""
    check_time_limit(time_limit)
    return time_limit and max(time_limit, DEFAULT_TIME_LIMIT)


def solution_of(puzzle: Puzzle, time_limit: float | None = DEFAULT_TIME_LIMIT) -> bytes:
    """Return the digits of all its cells. Raises `ImproperPuzzleError` unless they are sure."""
    verdict = judged(puzzle, _lengthened(time_limit))
    if verdict.status is not Status.OK or not verdict.solution:
        raise ImproperPuzzleError(f"the puzzle needs exactly one solution: {verdict.cause}", verdict.status)
    return digits_in(verdict.solution)


def is_solved_by(grid: str, puzzle: Puzzle, time_limit: float | None) -> bool:
    """Tell whether the digits of a puzzle's grid solve it. Any extra cells must have digits to match."""
    if not puzzle.rules.extras:
        return solves(grid, puzzle)
    filled, limits = replace(puzzle, givens=grid + puzzle.givens[len(grid) :]), Limits(1, time_limit, 1)
    found = with_kit(lambda kit: examine(filled, kit.engine(), limits)[1])
    return any(solves(each, puzzle) for each in found.solutions)


def unread_in(puzzle: Puzzle) -> str:
    """Name what may be a rule and was not read, if that bars a disguise or a copy of the bare grid."""
    is_whole = not puzzle.about.has_doubts or with_kit(functools.partial(is_understood, puzzle))
    return "" if is_whole else ", ".join(puzzle.about.unread_with(None))


def require_read(puzzle: Puzzle) -> None:
    """Raise `ImproperPuzzleError` if its status is `unread-rules`."""
    if puzzle.about.has_doubts:
        _refuse_unread(judged(puzzle))


@contextlib.contextmanager
def minding_unread(puzzle: Puzzle, time_limit: float | None, *, partial: bool = False) -> Iterator[None]:
    """Let the work on a puzzle go ahead, and then raise `ImproperPuzzleError` if it has unread rules."""
    verdict = proper(puzzle, time_limit, partial=partial) if puzzle.about.has_doubts else None
    yield
    if verdict:
        _refuse_unread(verdict)


def _refuse_unread(verdict: Verdict) -> None:
    if verdict.status is Status.UNREAD_RULES:
        raise ImproperPuzzleError(verdict.cause, verdict.status)
