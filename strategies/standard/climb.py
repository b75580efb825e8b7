"""Solving with a ladder in compiled code: take the first technique that applies, and start over."""

from enum import IntEnum
from typing import Annotated

from ..jit import Int16, Int32, call, clear, inline, kernel, record
from ..jit.stopwatch import out_of_time
from .board import EVERYTHING, Board, Changes, fill_singles
from .findings import Finding, Findings, apply
from .patterns.singles import IN_BOX, IN_LINE
from .tables import CONSTRAINTS, NONE

MOST_TECHNIQUES = 128
MOST_VARIANTS = 8
UNLIMITED = 1000
PART_OF_LAST_STEP = -1  # as a finding's variant


class Outcome(IntEnum):
    SOLVED = 0
    STUCK = 1
    TOO_HARD = 2
    OUT_OF_TIME = 3


class Cap(IntEnum):
    """When the difficulty reached so far becomes the most that is allowed."""

    NEVER = 0
    AT_FIRST_PLACEMENT = 1  # a pearl
    AT_FIRST_STEP = 2  # a diamond


class Opening(IntEnum):
    """The singles that a ladder begins with. They lead to the same board in any order."""

    OTHER = 0
    NAKED = 1
    HIDDEN = 2


@record
class Rung:
    """One search, for one technique or for several neighbours that share a finder."""

    finder: int  # an address
    memory: int
    variants: int
    limit: int
    least_difficulty: int
    in_turn: bool
    scope: Changes
    techniques: Annotated[list[Int16], MOST_VARIANTS]  # each variant's position in the ladder


@record
class Rungs:
    """A ladder in the hands of one thread."""

    count: int
    most_difficulty: int  # give up on a puzzle that needs more; only for ladders in rising order
    cap: int
    opening: int
    rungs: Annotated[list[Rung], MOST_TECHNIQUES + 1]


@record
class Ascent:
    """What a climb took. Techniques are positions in the ladder, and difficulties are tenths."""

    outcome: Int32
    steps: Int32
    hardest: Int32  # the last technique of the ladder that was used, or NONE
    er: Int32
    ep: Int32
    ed: Int32
    er_technique: Int32
    uses: Annotated[list[Int16], MOST_TECHNIQUES]


@kernel
def climb(ladder: Rungs, board: Board, found: Findings, ascent: Ascent) -> None:
    """Solve as much of a board as the ladder can."""
    clear(ascent)
    ascent.hardest = ascent.er_technique = NONE
    board.changes = EVERYTHING[0]
    found.skip = 0
    while board.unfilled and ascent.outcome == Outcome.SOLVED:
        ascent.outcome = _take_step(ladder, board, found, ascent)


@inline
def _take_step(ladder: Rungs, board: Board, found: Findings, ascent: Ascent) -> int:
    ladder.rungs[0].scope |= board.changes
    board.changes = 0
    for index in range(ladder.count):
        rung = ladder.rungs[index]
        if rung.least_difficulty > _most_allowed(ladder, ascent):
            return Outcome.TOO_HARD
        consult(rung, board, found)
        if out_of_time(found.clock):
            return Outcome.OUT_OF_TIME
        if found.count:
            allowed = _most_allowed(ladder, ascent)
            for finding in range(found.count):
                if apply(board, found.items[finding]):
                    _count(ascent, rung, found.items[finding])
            if ascent.er > allowed:
                return Outcome.TOO_HARD
            if index == 0 and ladder.opening != Opening.OTHER:
                _take_singles(ladder, board, ascent)
            return Outcome.SOLVED
        # The next rung is reached only from here, so this is when it learns what has changed.
        ladder.rungs[index + 1].scope |= rung.scope
        rung.scope = 0
    return Outcome.STUCK


@inline
def _take_singles(ladder: Rungs, board: Board, ascent: Ascent) -> None:
    """After one of the opening's singles, take in bulk all that cannot raise the difficulty."""
    first, end = 0, 81
    if ladder.opening == Opening.HIDDEN:
        first, end = 81, CONSTRAINTS if ascent.er >= IN_LINE else 2 * 81 if ascent.er >= IN_BOX else 81
    filled = fill_singles(board, first, end)
    ascent.steps += filled
    ascent.uses[0] += filled


@inline
def consult(rung: Rung, board: Board, found: Findings) -> None:
    found.count, found.limit, found.variants = 0, rung.limit, rung.variants
    found.scope, found.in_turn = rung.scope, rung.in_turn
    call(rung.finder, board, found, rung.memory)


@inline
def _most_allowed(ladder: Rungs, ascent: Ascent) -> int:
    capped_at = ascent.ed if ladder.cap == Cap.AT_FIRST_STEP else ascent.ep
    if ladder.cap == Cap.NEVER or not capped_at:
        return ladder.most_difficulty
    return min(capped_at, ladder.most_difficulty)


@inline
def _count(ascent: Ascent, rung: Rung, finding: Finding) -> None:
    if finding.variant == PART_OF_LAST_STEP:
        return
    technique = rung.techniques[finding.variant]
    ascent.steps += 1
    ascent.uses[technique] += 1
    ascent.hardest = max(ascent.hardest, technique)
    if finding.difficulty > ascent.er:
        ascent.er, ascent.er_technique = finding.difficulty, technique
    if not ascent.ed:
        ascent.ed = ascent.er
    if not ascent.ep and finding.placement != NONE:
        ascent.ep = ascent.er
