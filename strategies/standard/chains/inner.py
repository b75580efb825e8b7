"""The techniques that a closure may call on when plain propagation runs dry.

They work on the closure's private board. All that the first successful one removes is queued.
"""

from enum import IntEnum
from typing import Annotated

from ...jit import bits, clear, copy, kernel, lowest, popcount, record
from ...scale import Er
from ..board import Board, Changes, changes_from, constraint_for
from ..findings import CAPACITY, ChainEvidence, Finding, Findings, cells_struck_by
from ..patterns.fish import find_fish, open_rows
from ..patterns.guardians import places_among
from ..patterns.intersections import find_intersections
from ..patterns.subsets import find_hidden_subsets, find_naked_subsets
from ..tables import OVERLAP
from .closure import FIRST_OFF, Closure, assume, write
from .evidence import rely_on
from .ranking import Ranking
from .weighing import FIRST_INFERENCE, Closures, Inference


class Inner(IntEnum):
    """This holds the inner techniques, in the order in which they are tried."""

    INTERSECTION = 0
    HIDDEN_PAIR = 1
    NAKED_PAIR = 2
    X_WING = 3
    STATIC_CHAIN = 4
    MULTIPLE_CHAIN = 5
    DYNAMIC_CHAIN = 6
    NESTED_CHAIN = 7


PATTERNS = 4


@record
class Hypothesis:
    """This holds the board as one closure sees it. Nothing is placed on it: an ON cell has one candidate."""

    board: Board
    noted: int  # the OFF slots before this one are in the scopes
    scopes: Annotated[list[Changes], PATTERNS]
    found: Findings


@kernel
def suppose(hypothesis: Hypothesis, closure: Closure, board: Board, assumption: int) -> None:
    copy(hypothesis.board, board)
    clear(hypothesis.scopes)
    hypothesis.noted = FIRST_OFF
    assume(closure, assumption)


@kernel
def infer_from_patterns(hypothesis: Hypothesis, closures: Closures, closure: Closure) -> bool:
    board, found, horizon = hypothesis.board, hypothesis.found, closure.end_off
    for slot in range(hypothesis.noted, horizon):
        hypothesis.scopes[0] |= changes_from(closure.nodes[slot].candidate)
    hypothesis.noted = horizon
    found.limit, found.variants = CAPACITY, -1
    for pattern in range(PATTERNS):
        found.count, found.scope = 0, hypothesis.scopes[pattern]
        _find_pattern(board, found, pattern)
        for index in range(found.count):
            if _is_considered(board, found.items[index], pattern):
                _infer_from_pattern(closures, closure, found.items[index], pattern, horizon)
        # What this pattern found is about to be removed, so it too has seen these changes.
        if pattern + 1 < PATTERNS:
            hypothesis.scopes[pattern + 1] |= found.scope
        hypothesis.scopes[pattern] = 0
        if closure.end_off > horizon:
            return True
    return False


@kernel
def _find_pattern(board: Board, found: Findings, pattern: int) -> None:
    if pattern == Inner.INTERSECTION:
        find_intersections(board, found, False)
    elif pattern == Inner.HIDDEN_PAIR:
        find_hidden_subsets(board, found, 2, Er.HIDDEN_PAIR)
    elif pattern == Inner.NAKED_PAIR:
        find_naked_subsets(board, found, 2, Er.NAKED_PAIR)
    else:
        find_fish(board, found, 2, Er.X_WING)


@kernel
def _is_considered(board: Board, finding: Finding, pattern: int) -> bool:
    """Sudoku Explainer skips houses and digits so nearly done that a simpler pattern must exist."""
    if pattern == Inner.X_WING:
        return open_rows(board, lowest(finding.digits)) >= 4
    vacant = popcount(board.vacant[lowest(finding.houses)])
    return pattern == Inner.INTERSECTION or vacant >= (5 if pattern == Inner.HIDDEN_PAIR else 4)


@kernel
def _infer_from_pattern(
    closures: Closures, closure: Closure, finding: Finding, pattern: int, horizon: int
) -> None:
    house = lowest(finding.houses)
    if pattern == Inner.NAKED_PAIR:
        spared = finding.digits
        for cell in bits(finding.cells):
            rely_on(finding.chain, cell)
    else:
        spared = places_among(house, finding.cells)
        if pattern == Inner.INTERSECTION:
            spared = OVERLAP[house][lowest(finding.cover_houses)]
        for base in bits(finding.houses):
            for digit in bits(finding.digits):
                rely_on(finding.chain, constraint_for(base, digit))
    for cell in bits(cells_struck_by(finding)):
        for digit in range(9):
            if finding.removed[digit] >> cell & 1 and not closure.slot_of[cell * 9 + digit]:
                _infer(closures, closure, cell * 9 + digit, finding.chain, pattern, horizon).spared = spared


@kernel
def sort_removable(ranking: Ranking) -> None:
    """Put the candidates in the order of the chains that remove them, and then in their own."""
    for index in range(1, ranking.count):
        candidate = ranking.removable[index]
        while index and _precedes(ranking, candidate, ranking.removable[index - 1]):
            ranking.removable[index] = ranking.removable[index - 1]
            index -= 1
        ranking.removable[index] = candidate


@kernel
def _precedes(ranking: Ranking, candidate: int, other: int) -> bool:
    difference = ranking.rank[candidate] - ranking.rank[other]
    return difference < 0 if difference else candidate < other


@kernel
def infer_from_chains(closures: Closures, closure: Closure, ranking: Ranking, technique: int) -> bool:
    """Queue what some chains remove. They must have been described."""
    sort_removable(ranking)
    horizon = closure.end_off
    for index in range(ranking.count):
        candidate = ranking.removable[index]
        _infer(closures, closure, candidate, ranking.best[candidate].chain, technique, horizon)
    return ranking.count > 0


@kernel
def _infer(
    closures: Closures,
    closure: Closure,
    candidate: int,
    chain: ChainEvidence,
    technique: int,
    horizon: int,
) -> Inference:
    inference = closures.inferences[closures.inference_count]
    copy(inference.supports, chain.supports)
    inference.signature, inference.length = chain.signature, chain.length
    inference.spared, inference.horizon, inference.technique = 0, horizon, technique
    write(closure, closure.end_off, candidate, 1, FIRST_INFERENCE + closures.inference_count)
    closure.slot_of[candidate] = closure.end_off
    closure.end_off += 1
    closures.inference_count += 1
    return inference
