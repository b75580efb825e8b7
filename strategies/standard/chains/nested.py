"""Dynamic chains whose branches may use other techniques, and even chains of their own.

Whatever a sound technique removes under an assumption follows from that assumption.

    level 1   intersections, hidden and naked pairs, X-wings
    level 2   those, then static chains
    level 3   those, then static chains, then multiple chains
    level 4   those, then dynamic chains
    level 5   those, then dynamic chains, then chains of level 2
"""

from ...jit import bits, entry, kernel, record, table
from ...jit.stopwatch import out_of_time
from ...scale import Er
from ..board import Board, candidates, cells_with_candidates, include
from ..findings import Findings
from .closure import FIRST_ON, Closure, Propagation, gather, propagate
from .forcing import begin, rank_dynamic_chains, rank_multiple_chains
from .inner import Hypothesis, Inner, infer_from_chains, infer_from_patterns, suppose
from .premises import describe_forcing_chain, offer_dynamic_chains
from .ranking import off, on, report
from .static import StaticSearch, describe_static_chain, rank_static_chains
from .weighing import Closures, closure_for

_LEVELS = "DYNAMIC DYNAMIC_PLUS NESTED NESTED_MULTIPLE NESTED_DYNAMIC DOUBLY_NESTED".split()
_RATINGS = table(Er[f"{name}_CHAIN"].value for name in _LEVELS)


@record
class NestedSearch:
    static: StaticSearch
    outer_hypothesis: Hypothesis
    inner_hypothesis: Hypothesis
    outer: Closures
    inner: Closures


@entry
def dynamic_plus_chain(board: Board, found: Findings, search: NestedSearch) -> None:
    _find(board, found, search, 1)


@entry
def nested_chain(board: Board, found: Findings, search: NestedSearch) -> None:
    _find(board, found, search, 2)


@entry
def nested_multiple_chain(board: Board, found: Findings, search: NestedSearch) -> None:
    _find(board, found, search, 3)


@entry
def nested_dynamic_chain(board: Board, found: Findings, search: NestedSearch) -> None:
    _find(board, found, search, 4)


@entry
def doubly_nested_chain(board: Board, found: Findings, search: NestedSearch) -> None:
    _find(board, found, search, 5)


@entry
def close_again(board: Board, found: Findings, search: NestedSearch, assumption: int, level: int) -> None:
    """Work out one closure, for a proof."""
    begin(search.outer, board, False)
    _close(search, board, found, assumption, level)


@kernel
def _find(board: Board, found: Findings, search: NestedSearch, level: int) -> None:
    begin(search.outer, board, found.limit > 1)
    for cell in bits(cells_with_candidates(board, 1, 9)):
        for digit in bits(candidates(board, cell)):
            _close(search, board, found, on(cell * 9 + digit), level)
            _close(search, board, found, off(cell * 9 + digit), level)
            if out_of_time(found.clock):
                return
    offer_dynamic_chains(search.outer, board, _RATINGS[level])
    report(search.outer.ranking, found)


@kernel
def _close(search: NestedSearch, board: Board, found: Findings, assumption: int, level: int) -> None:
    hypothesis, closure = search.outer_hypothesis, closure_for(search.outer, assumption)
    suppose(hypothesis, closure, board, assumption)
    while _exhaust_patterns(hypothesis, search.outer, closure) and not out_of_time(found.clock):
        if not _infer_from_any_chain(search, found, closure, level):
            break
    gather(closure)


@kernel
def _exhaust_patterns(hypothesis: Hypothesis, closures: Closures, closure: Closure) -> bool:
    """Return False on a contradiction."""
    while propagate(closure, hypothesis.board.options, closures.start, Propagation.DYNAMIC):
        for slot in range(FIRST_ON, closure.end_on):
            include(hypothesis.board.options, closure.nodes[slot].candidate)
        if not infer_from_patterns(hypothesis, closures, closure):
            return True
    return False


@kernel
def _infer_from_any_chain(search: NestedSearch, found: Findings, closure: Closure, level: int) -> bool:
    board = search.outer_hypothesis.board
    if level in (2, 3) and _infer_from_static_chains(search.static, board, search.outer, closure):
        return True
    if level == 3:
        rank_multiple_chains(search.inner, board, True)
        return _infer_from_inner(search, closure, Inner.MULTIPLE_CHAIN)
    if level >= 4:
        rank_dynamic_chains(search.inner, board, True)
        if _infer_from_inner(search, closure, Inner.DYNAMIC_CHAIN):
            return True
    if level == 5:
        _rank_inner_nested_chains(search, board, found)
        return _infer_from_inner(search, closure, Inner.NESTED_CHAIN)
    return False


@kernel
def _infer_from_static_chains(
    static: StaticSearch, board: Board, closures: Closures, closure: Closure
) -> bool:
    ranking = static.ranking
    rank_static_chains(static, board, -1, True, False)
    for mode in range(3):  # a mode at a time, as each has its own links
        for index in range(ranking.count):
            chain = ranking.best[ranking.removable[index]].chain
            if chain.mode == mode:
                describe_static_chain(static, board, chain)
    return infer_from_chains(closures, closure, ranking, Inner.STATIC_CHAIN)


@kernel
def _infer_from_inner(search: NestedSearch, closure: Closure, technique: int) -> bool:
    ranking = search.inner.ranking
    for index in range(ranking.count):
        chain = ranking.best[ranking.removable[index]].chain
        describe_forcing_chain(search.inner, search.outer_hypothesis.board, chain)
    return infer_from_chains(search.outer, closure, ranking, technique)


@kernel
def _rank_inner_nested_chains(search: NestedSearch, board: Board, found: Findings) -> None:
    """Run level 2 once more, with its own workspace: kernels do not recurse."""
    hypothesis, closures = search.inner_hypothesis, search.inner
    begin(closures, board, True)
    for cell in bits(cells_with_candidates(board, 2, 9)):
        for digit in bits(candidates(board, cell)):
            for assumption in (on(cell * 9 + digit), off(cell * 9 + digit)):
                closure = closure_for(closures, assumption)
                suppose(hypothesis, closure, board, assumption)
                while _exhaust_patterns(hypothesis, closures, closure):
                    if not _infer_from_static_chains(search.static, hypothesis.board, closures, closure):
                        break
                gather(closure)
            if out_of_time(found.clock):
                return
    offer_dynamic_chains(closures, board, Er.NESTED_CHAIN)
