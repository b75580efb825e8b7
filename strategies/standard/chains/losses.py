"""What a board has lost since the last search for dynamic chains, and which closures that spares.

A step removes little, so much of the work can be kept.
"""

from typing import Annotated

from ...jit import Int16, bits, copy, inline, kernel, record
from ..board import Board, Options
from ..tables import CONSTRAINTS, MEMBER
from .closure import FIRST_OFF, Closure, forget


@record
class Losses:
    before: Options
    are_all: bool  # nothing was gained, as it would be on another puzzle's board
    candidate_count: int
    candidates: Annotated[list[Int16], 729]
    constraint_count: int
    constraints: Annotated[list[Int16], CONSTRAINTS + 1]  # those that have lost some members, but not all


@kernel
def note_losses(losses: Losses, board: Board) -> None:
    gained = losses.candidate_count = losses.constraint_count = 0
    for constraint in range(CONSTRAINTS):
        members, before = board.options.of[constraint], losses.before.of[constraint]
        gained |= members & ~before
        losses.constraints[losses.constraint_count] = constraint
        losses.constraint_count += 1 if (members != before) & (members != 0) else 0
    for cell in range(81):
        for digit in bits(losses.before.of[cell] & ~board.options.of[cell]):
            losses.candidates[losses.candidate_count] = cell * 9 + digit
            losses.candidate_count += 1
    losses.are_all = not gained
    copy(losses.before, board.options)


@kernel
def carry_over(closure: Closure, losses: Losses, board: Board) -> bool:
    """Keep a closure if the lost candidates were dead ends in it, and nothing follows sooner without them."""
    if not (losses.are_all and closure.is_reusable):
        return False
    for index in range(losses.constraint_count):
        if not _is_idle(closure, board, losses.constraints[index]):
            return False
    for index in range(losses.candidate_count):
        if 0 < closure.slot_of[losses.candidates[index]] < FIRST_OFF:
            return False
        forget(closure, losses.candidates[index])
    return True


@inline
def _is_idle(closure: Closure, board: Board, constraint: int) -> bool:
    """A constraint turns nothing ON if it keeps two members, or if its last one turned another OFF."""
    kept = last = 0
    for member in bits(board.options.of[constraint]):
        slot = closure.slot_of[MEMBER[constraint][member]]
        kept, last = (kept + 1, slot) if slot < FIRST_OFF else (kept, last)
    for member in bits(board.options.of[constraint] if (kept == 1) & (last != 0) else 0):
        slot = closure.slot_of[MEMBER[constraint][member]]
        if slot >= FIRST_OFF and closure.nodes[slot].cause == last:
            return True
    return kept >= 2
