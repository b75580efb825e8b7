"""Solving with a ladder in compiled code: take the first technique that applies, and start over."""

from enum import IntEnum
from typing import Annotated

from ..jit import Int16, Int32, bits, call, clear, copy, inline, kernel, record
from ..jit.stopwatch import out_of_time
from ..scale import Er
from .board import EVERYTHING, Board, Changes, constraints_with, fill_singles, meet
from .findings import Findings, apply
from .foresight import BASIC, UNLIMITED, Foresight, ceiling_of
from .tables import CONSTRAINTS, NONE

MOST_TECHNIQUES = 128
MOST_VARIANTS = 8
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
    """This holds the singles that a ladder begins with."""

    OTHER = 0
    HIDDEN = 1
    NAKED = 2
    NAKED_THEN_HIDDEN = 3


@record
class Rung:
    """This is one search, for one technique or for several neighbours that share a finder."""

    finder: int  # an address
    memory: int
    variants: int
    limit: int
    least_difficulty: int
    in_turn: bool
    is_direct: bool
    is_past_basics: bool  # on a classic ladder, every basic technique comes before it
    scope: Changes
    techniques: Annotated[list[Int16], MOST_VARIANTS]  # each variant's position in the ladder


@record
class Rungs:
    """This is a ladder in the hands of one thread."""

    count: int
    most_difficulty: int  # give up on a puzzle that needs more; only for ladders in rising order
    cap: int
    opening: int
    only_rates: bool  # it is Sudoku Explainer's, follows a classic one, and need not count its steps
    rungs: Annotated[list[Rung], MOST_TECHNIQUES + 1]


@record
class Ascent:
    """This says what a climb took. Techniques are positions in the ladder, and difficulties are tenths."""

    outcome: Int32
    steps: Int32
    hardest: Int32  # the last technique of the ladder that was used, or NONE
    er: Int32
    ep: Int32
    ed: Int32
    er_technique: Int32
    longest_chain: Int32
    uses: Annotated[list[Int16], MOST_TECHNIQUES]


@kernel
def climb(ladder: Rungs, board: Board, found: Findings, ascent: Ascent, foresight: Foresight) -> None:
    """Solve as much of a board as the ladder can. One that only rates uses foresight, and others give it."""
    clear(ascent)
    ascent.hardest = ascent.er_technique = NONE
    board.changes = EVERYTHING[0]
    found.skip = 0
    if not ladder.only_rates:
        foresight.plateau.unfilled = 0
    while board.unfilled and ascent.outcome == Outcome.SOLVED:
        is_on_plateau = _is_foreseen(ladder, ascent, foresight)
        if is_on_plateau:
            if ascent.er >= foresight.ceiling:
                return
            copy(board, foresight.plateau)
            board.changes = EVERYTHING[0]
        ascent.outcome = _take_step(ladder, board, found, ascent, foresight, is_on_plateau)
    is_solved = ascent.outcome == Outcome.SOLVED
    foresight.ceiling = ceiling_of(ascent.er, ascent.longest_chain) if is_solved else UNLIMITED


@inline
def _is_foreseen(ladder: Rungs, ascent: Ascent, foresight: Foresight) -> bool:
    """Tell whether the next steps cannot change the rating: none is harder, or a later one must be."""
    is_below_plateau = (foresight.plateau.unfilled != 0) & (ascent.er <= BASIC)
    return ladder.only_rates & (ascent.ep != 0) & (is_below_plateau | (ascent.er >= foresight.ceiling))


@inline
def _take_step(
    ladder: Rungs, board: Board, found: Findings, ascent: Ascent, foresight: Foresight, is_on_plateau: bool
) -> int:
    ladder.rungs[0].scope |= board.changes
    board.changes = 0
    skips_direct = ladder.only_rates & (ascent.ep != 0) & (ascent.er > BASIC)
    for index in range(ladder.count):
        rung = ladder.rungs[index]
        if rung.least_difficulty > _most_allowed(ladder, ascent):
            return Outcome.TOO_HARD
        if rung.is_past_basics and ascent.er <= BASIC and not foresight.plateau.unfilled:
            copy(foresight.plateau, board)
        found.count = 0
        if not (is_on_plateau & (rung.least_difficulty <= BASIC) | skips_direct & rung.is_direct):
            consult(rung, board, found)
        if out_of_time(found.clock):
            return Outcome.OUT_OF_TIME
        if found.count:
            allowed = _most_allowed(ladder, ascent)
            for number in range(found.count):
                finding = found.items[number]
                if apply(board, finding) and finding.variant != PART_OF_LAST_STEP:
                    technique = rung.techniques[finding.variant]
                    _count(ascent, technique, 1, finding.difficulty, finding.placement != NONE)
                    ascent.longest_chain = max(ascent.longest_chain, finding.chain.length)
            if ascent.er > allowed:
                return Outcome.TOO_HARD
            if ladder.opening != Opening.OTHER and not _is_foreseen(ladder, ascent, foresight):
                _take_singles(ladder, board, ascent)
            return Outcome.SOLVED
        # The next rung is reached only from here, so this is when it learns what has changed.
        ladder.rungs[index + 1].scope |= rung.scope
        rung.scope = 0
    return Outcome.STUCK


@inline
def _take_singles(ladder: Rungs, board: Board, ascent: Ascent) -> None:
    """Take the opening's singles without their finders. One kind leads to the same board in any order."""
    if ladder.opening == Opening.HIDDEN:  # just those that cannot raise the difficulty
        end = (
            CONSTRAINTS if ascent.er >= Er.SINGLE_IN_LINE else 2 * 81 if ascent.er >= Er.SINGLE_IN_BOX else 81
        )
        _count(ascent, 0, fill_singles(board, 81, end), Er.HIDDEN_SINGLE, True)
        return
    while True:
        _count(ascent, 0, fill_singles(board, 0, 81), Er.NAKED_SINGLE, True)
        hidden = _first_hidden_single(board) if ladder.opening == Opening.NAKED_THEN_HIDDEN else NONE
        if hidden == NONE:
            return
        meet(board, hidden)
        _count(ascent, 1, 1, Er.SINGLE_IN_BOX if hidden < 2 * 81 else Er.SINGLE_IN_LINE, True)


@inline
def _first_hidden_single(board: Board) -> int:
    """Find the constraint of the first hidden single, or NONE.

    No full house goes before it, as that would be a naked single too.
    """
    for first in range(81, CONSTRAINTS, 81):
        for offset in bits(constraints_with(board, first, 1, 1)):
            return first + offset
    return NONE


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
def _count(ascent: Ascent, technique: int, steps: int, difficulty: int, places: bool) -> None:
    if not steps:
        return
    ascent.steps += steps
    ascent.uses[technique] += steps
    ascent.hardest = max(ascent.hardest, technique)
    if difficulty > ascent.er:
        ascent.er, ascent.er_technique = difficulty, technique
    if not ascent.ed:
        ascent.ed = ascent.er
    if places and not ascent.ep:
        ascent.ep = ascent.er
