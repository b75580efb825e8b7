"""Reasoning about a draft: a puzzle that still has several solutions."""

from collections.abc import Collection

from strategies import Candidate, Ladder, Position

from ..engines.backtracking import Backtracking
from ..engines.verdicts import true_digits
from ..language import Wording
from ..puzzles.puzzle import Puzzle
from .phrases import candidates_in


def true_candidates(position: Position, time_limit: float | None) -> frozenset[Candidate] | None:
    """Return the digits that the cells have in some solution, or None if time runs out."""
    try:
        every = true_digits(Puzzle.from_position(position), Backtracking(), time_limit)
    except TimeoutError:
        return None
    return frozenset(Candidate(cell, digit) for cell, digits in enumerate(every) for digit in digits)


def false_candidates(position: Position, true: Collection[Candidate] | None) -> tuple[Candidate, ...] | None:
    """Return the candidates that are left though no solution has them, if that is known."""
    return None if true is None else tuple(each for each in position if each not in true)


def for_drafts(ladder: Ladder) -> Ladder:
    """Uniqueness does not hold in a draft, and trial and error would hide where logic ends."""
    return ladder.without("uniqueness", "trial")


def what_is_left(false: Collection[Candidate] | None, wording: Wording) -> str:
    """Tell whether logic has found all that can be found."""
    if false is None:
        return wording.say("draft.unknown")
    if not false:
        return wording.say("draft.exhausted")
    return wording.say("draft.false", count=len(false), candidates=candidates_in(false, wording))
