"""The moves of a search for a filling. One demand and a joint of several differ only in how they narrow."""

from ...jit import inline, popcount
from .board import NONE, Descent

IMPOSSIBLE, FOUND, GAVE_UP = 0, 1, 2


@inline
def branch(descent: Descent, length: int, depth: int) -> bool:
    """Pick the open term with the fewest digits. Return False if there is none, as the row is a filling."""
    best, fewest = NONE, 64
    for term in range(length):
        count = popcount(descent.rows[depth][term])
        if 1 < count < fewest:
            best, fewest = term, count
    if best != NONE:
        descent.picked[depth], descent.untried[depth] = best, descent.rows[depth][best]
    return best != NONE


@inline
def backtracked(descent: Descent, depth: int) -> int:
    """Return the greatest depth at which a digit is still untried, or 0."""
    while depth and not descent.untried[depth - 1]:
        depth -= 1
    return depth


@inline
def try_next(descent: Descent, length: int, depth: int, prefers_unused: bool) -> int:
    """Make the row of a depth, with the next digit in the picked term, and return that term.

    If unused digits go first, one filling answers many questions.
    """
    term, untried = descent.picked[depth - 1], descent.untried[depth - 1]
    unused = untried & ~descent.used[term]
    digits = unused if prefers_unused and unused else untried
    descent.untried[depth - 1] = untried ^ digits & -digits
    for each in range(length):
        descent.rows[depth][each] = descent.rows[depth - 1][each]
    descent.rows[depth][term] = digits & -digits
    return term


@inline
def note_filling(descent: Descent, length: int, depth: int) -> None:
    for term in range(length):
        descent.used[term] |= descent.rows[depth][term]
