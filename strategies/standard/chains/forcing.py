"""Nishio, multiple and dynamic forcing chains: conclusions from closures with no inner technique."""

from ...jit import bits, clear, copy, entry, inline, kernel, lowest, popcount, scratch
from ...scale import Er
from ..board import (
    Board,
    CellsByDigit,
    Options,
    candidates,
    cells_with,
    cells_with_candidates,
    seeing_any,
    tightest_house,
)
from ..findings import Findings, changed_digits
from ..tables import ALL_CELLS, CELL_OF, CONSTRAINTS_OF, DIGIT_OF, HOUSE_MASK, MEMBER, ONLY, PEER_SET, CellSet
from .closure import Closure, Propagation, assume, gather, leave_barren, propagate
from .links import Mode, find_links
from .losses import carry_over, note_losses
from .premises import (
    leads_region,
    offer_common_conclusions,
    offer_contradiction,
    offer_dynamic_chains,
)
from .ranking import ChainKind, begin_ranking, is_on, off, on, report
from .survey import list_sources, mark_fruitful_constraints
from .weighing import Closures, closure_for, closure_of


@entry
def nishio(board: Board, found: Findings, closures: Closures) -> None:
    """An assumption is false if, by the places of its digit alone, it leaves a house without one."""
    begin(closures, board, found.limit > 1)
    refuted = scratch(CellsByDigit)
    cells: CellSet = 0
    for digit in range(9):
        refuted.of[digit] = _refuted_places(board, digit) if changed_digits(found) >> digit & 1 else 0
        cells |= refuted.of[digit] | seeing_any(refuted.of[digit])
    for cell in bits(cells & cells_with_candidates(board, 2, 9)):
        for digit in bits(candidates(board, cell)):
            candidate = cell * 9 + digit
            for assumption in (on(candidate), off(candidate)):
                # An OFF node leads where its partner does when ON.
                if refuted.of[digit] & (ONLY[cell] if is_on(assumption) else PEER_SET[cell]):
                    close(closures.passing, board, assumption, Propagation.ONE_DIGIT)
                    offer_contradiction(closures, closures.passing, board, assumption, Er.NISHIO)
    report(closures.ranking, found)


@kernel
def _refuted_places(board: Board, digit: int) -> CellSet:
    """Return the places from which the digit's hidden singles empty a house. It is quicker than a closure."""
    everywhere = untried = cells_with(board, digit)
    open_houses = 0
    for cell in bits(everywhere):
        open_houses |= HOUSE_MASK[cell]
    refuted: CellSet = 0
    while untried:
        start = left = ONLY[lowest(untried)]
        cells, houses, placed = everywhere, open_houses, start
        while popcount(left) == 1:
            cells &= ~PEER_SET[lowest(left)]
            houses &= ~HOUSE_MASK[lowest(left)]
            placed |= left
            left = tightest_house(houses, cells)[1] if houses else ALL_CELLS[0]
        refuted |= 0 if left else start
        untried &= ~(placed if left else start)  # what follows without a contradiction leads to none
    return refuted


@entry
def multiple_chain(board: Board, found: Findings, closures: Closures) -> None:
    """What follows from each candidate of a cell, or each place of a digit in a house, holds."""
    rank_multiple_chains(closures, board, found.limit > 1)
    report(closures.ranking, found)


@entry
def dynamic_chain(board: Board, found: Findings, closures: Closures) -> None:
    """As a multiple chain, but each branch may build on all that it has removed so far.

    A branch can then contradict itself, which disproves its assumption.
    """
    rank_dynamic_chains(closures, board, found.limit > 1)
    report(closures.ranking, found)


@kernel
def begin(closures: Closures, board: Board, every: bool) -> None:
    gained = 0
    for cell in range(81):
        gained |= candidates(board, cell) & ~closures.start.of[cell]
    if gained:  # as on another puzzle's board, so no closure can be carried over
        clear(closures.numbers)
        closures.used = 0
    copy(closures.start, board.options)
    closures.inference_count = 0
    begin_ranking(closures.ranking, every)


@kernel
def rank_multiple_chains(closures: Closures, board: Board, every: bool) -> None:
    begin(closures, board, every)
    clear(closures.closed)
    list_sources(closures.survey, board)
    find_links(closures.links, board, Mode.XY)
    mark_fruitful_constraints(closures.survey, closures.links)
    fruitful = closures.survey.fruitful
    # A region that starts in a cell with two candidates is never tried (Q9).
    for cell in bits(cells_with_candidates(board, 3, 9)):
        for digit in bits(candidates(board, cell)):
            for k in range(1, 4):
                region = CONSTRAINTS_OF[cell * 9 + digit][k]
                if fruitful[region] and leads_region(board, cell * 9 + digit, k):
                    _offer_static_cases(closures, board, ChainKind.REGION, region)
        if fruitful[cell]:
            _offer_static_cases(closures, board, ChainKind.CELL, cell)


@kernel
def _offer_static_cases(closures: Closures, board: Board, kind: int, constraint: int) -> None:
    for member in bits(board.options.of[constraint]):
        candidate = MEMBER[constraint][member]
        if not closures.closed[candidate]:
            closures.closed[candidate] = True
            closure = closure_for(closures, on(candidate))
            close(closure, board, on(candidate), Propagation.STATIC)
            gather(closure)
    offer_common_conclusions(closures, board, kind, constraint, Er.MULTIPLE_CHAIN)


@kernel
def rank_dynamic_chains(closures: Closures, board: Board, every: bool) -> None:
    begin(closures, board, every)
    note_losses(closures.losses, board)
    cells = cells_with_candidates(board, 1, 9)
    for cell in bits(cells):
        for digit in bits(candidates(board, cell)):
            _update(closures, board, on(cell * 9 + digit))
    for cell in bits(cells):
        for digit in bits(candidates(board, cell)):
            if _may_conclude_from_off(closures, board, cell * 9 + digit):
                _update(closures, board, off(cell * 9 + digit))
            else:
                leave_barren(closure_of(closures, off(cell * 9 + digit)))
    offer_dynamic_chains(closures, board, Er.DYNAMIC_CHAIN)


@kernel
def _update(closures: Closures, board: Board, assumption: int) -> None:
    closure = closure_for(closures, assumption)
    if not carry_over(closure, closures.losses, board):
        close(closure, board, assumption, Propagation.DYNAMIC)
        gather(closure)
        closure.is_reusable = True


@inline
def _may_conclude_from_off(closures: Closures, board: Board, candidate: int) -> bool:
    """In a cell of two only a contradiction counts, and there is none unless the other, when ON, has one."""
    cell = CELL_OF[candidate]
    others = candidates(board, cell) & ~(1 << DIGIT_OF[candidate])
    if popcount(others) == 1:
        return closure_of(closures, on(cell * 9 + lowest(others))).clash != 0
    return _has_strong_link(board, candidate)


@kernel
def _has_strong_link(board: Board, candidate: int) -> bool:
    """Without one, nothing follows from a candidate being OFF."""
    linked = False
    for k in range(4):
        linked |= popcount(board.options.of[CONSTRAINTS_OF[candidate][k]]) == 2
    return linked


@inline
def close(closure: Closure, board: Board, assumption: int, propagation: int) -> None:
    options = scratch(Options)
    copy(options, board.options)
    assume(closure, assumption)
    propagate(closure, options, board.options, propagation)
