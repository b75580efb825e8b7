"""Drawing conclusions from a board's closures.

An assumption that contradicts itself is false. And where one of several assumptions must hold (a
candidate is ON or OFF, a cell takes one of its digits, a digit one of its places in a house),
whatever follows from each of them holds.
"""

from typing import Annotated

from ...jit import Int16, bits, inline, kernel, popcount, record, scratch
from ...jit.lanes import LANES, load_lanes, nonzero_lanes, store_lanes
from ..board import Board, candidates, cells_with_candidates
from ..findings import ChainEvidence
from ..tables import BIT_IN, CONSTRAINTS_OF, MEMBER
from .closure import ASSUMED, FIRST_OFF, Closure, NodeSet, node_at, node_in
from .evidence import next_branch, note_node, rely_on
from .ranking import (
    ChainKind,
    candidate_of,
    conclude,
    length_bonus,
    length_in,
    off,
    on,
    propose_chain,
    rank_of,
    rank_to_beat,
)
from .weighing import Closures, closure_of, weigh

UNLIMITED = 1 << 22


@record
class Premise:
    """Assumptions of which one holds."""

    kind: int
    subject: int  # as `ChainKind` says
    count: int
    assumptions: Annotated[list[Int16], 9]
    consequences: NodeSet  # the nodes that follow from each


@kernel
def offer_contradiction(
    closures: Closures, closure: Closure, board: Board, assumption: int, base: int
) -> None:
    if not closure.clash:
        return
    budget = length_in(rank_to_beat(closures.ranking, board, assumption ^ 1))
    known = closure.slot_of[closure.nodes[closure.clash].candidate]
    if closure.nodes[closure.clash].depth + closure.nodes[known].depth > budget:
        return
    closures.charged_count = 0
    length = weigh(closures, closure, closure.clash, budget - closure.nodes[known].depth)
    length += weigh(closures, closure, known, budget - length)
    _offer(closures, board, ChainKind.CONTRADICTION, assumption, assumption ^ 1, length, base)


@kernel
def offer_dynamic_chains(closures: Closures, board: Board, base: int) -> None:
    """Offer every kind of conclusion, from the closures of all nodes."""
    starts = cells_with_candidates(board, 2, 9)
    for cell in bits(starts):
        for digit in bits(candidates(board, cell)):
            for assumption in (on(cell * 9 + digit), off(cell * 9 + digit)):
                offer_contradiction(closures, closure_of(closures, assumption), board, assumption, base)
    for cell in bits(starts):
        for digit in bits(candidates(board, cell)):
            candidate = cell * 9 + digit
            if (popcount(candidates(board, cell)) > 2) & (
                closure_of(closures, off(candidate)).end_off > FIRST_OFF
            ):
                offer_common_conclusions(closures, board, ChainKind.DOUBLE, candidate, base)
            for k in range(1, 4):
                if leads_region(board, candidate, k):
                    offer_common_conclusions(
                        closures, board, ChainKind.REGION, CONSTRAINTS_OF[candidate][k], base
                    )
        offer_common_conclusions(closures, board, ChainKind.CELL, cell, base)


@inline
def leads_region(board: Board, candidate: int, k: int) -> bool:
    """Tell whether a candidate is the first of several places for its digit in its kth constraint."""
    options = board.options.of[CONSTRAINTS_OF[candidate][k]]
    return (options & -options == BIT_IN[candidate][k]) & (popcount(options) > 1)


@kernel
def _spell_out(premise: Premise, board: Board, kind: int, subject: int) -> None:
    premise.kind, premise.subject, premise.count = kind, subject, 0
    if kind == ChainKind.DOUBLE:
        premise.assumptions[0], premise.assumptions[1], premise.count = on(subject), off(subject), 2
        return
    for member in bits(board.options.of[subject]):
        premise.assumptions[premise.count] = on(MEMBER[subject][member])
        premise.count += 1


@kernel
def offer_common_conclusions(closures: Closures, board: Board, kind: int, subject: int, base: int) -> None:
    premise = scratch(Premise)
    _spell_out(premise, board, kind, subject)
    occupied = 0
    for part in range(3):
        nodes = load_lanes(closure_of(closures, premise.assumptions[0]).node_set[part])
        for branch in range(1, premise.count):
            nodes &= load_lanes(closure_of(closures, premise.assumptions[branch]).node_set[part])
        store_lanes(premise.consequences[part], nodes)
        occupied |= nonzero_lanes(nodes) << LANES * part
    common, count = closures.common, 0
    longest = length_in(closures.ranking.best_rank)
    for word in bits(occupied):
        for bit in bits(premise.consequences[word // LANES][word % LANES] & 0xFFFFFFFF):
            common[count] = node_at(word, bit)
            count += 1 if _least_length(closures, premise, common[count]) <= longest else 0
    _sort_as_recorded(closures, closure_of(closures, premise.assumptions[0]), count)
    for index in range(count):
        _offer_common(closures, board, premise, common[index], base)


@inline
def _sort_as_recorded(closures: Closures, closure: Closure, count: int) -> None:
    """Among equally good conclusions, the first branch's order decides."""
    common = closures.common
    for index in range(1, count):
        node = common[index]
        while (
            index and closure.slot_of[candidate_of(node)] < closure.slot_of[candidate_of(common[index - 1])]
        ):
            common[index] = common[index - 1]
            index -= 1
        common[index] = node


@inline
def _least_length(closures: Closures, premise: Premise, node: int) -> int:
    least = 0
    for branch in range(premise.count):
        closure = closure_of(closures, premise.assumptions[branch])
        least += closure.nodes[closure.slot_of[candidate_of(node)]].depth
    return least


@inline
def _offer_common(closures: Closures, board: Board, premise: Premise, node: int, base: int) -> None:
    least = _least_length(closures, premise, node)
    budget = length_in(rank_to_beat(closures.ranking, board, node))
    length = closures.charged_count = 0
    for branch in range(premise.count):
        if length + least > budget:
            return
        closure = closure_of(closures, premise.assumptions[branch])
        slot = closure.slot_of[candidate_of(node)]
        least -= closure.nodes[slot].depth
        length += weigh(closures, closure, slot, budget - length - least)
    _offer(closures, board, premise.kind, premise.subject, node, length, base)


@kernel
def _offer(
    closures: Closures,
    board: Board,
    kind: int,
    subject: int,
    conclusion: int,
    length: int,
    base: int,
) -> None:
    difficulty = base + length_bonus(length)
    rank = rank_of(2 * difficulty, length, kind)
    if rank < rank_to_beat(closures.ranking, board, conclusion):
        propose_chain(closures.ranking, difficulty, 0, kind, subject, length)
        conclude(closures.ranking, board, conclusion, rank)


@kernel
def describe_forcing_chain(closures: Closures, board: Board, chain: ChainEvidence) -> None:
    """Fill in the signature and supports that a nested search needs of an inner chain.

    What the chain's own inner steps need is left out, as Sudoku Explainer leaves it out (Q11).
    """
    if chain.kind == ChainKind.CONTRADICTION:
        closure = closure_of(closures, chain.premise)
        known = closure.slot_of[closure.nodes[closure.clash].candidate]
        _describe_branch(closures, chain, chain.premise, min(known, closure.clash))
        _describe_branch(closures, chain, chain.premise, max(known, closure.clash))
        return
    premise = scratch(Premise)
    _spell_out(premise, board, chain.kind, chain.premise)
    if chain.kind != ChainKind.DOUBLE:
        rely_on(chain, chain.premise)
    for branch in range(premise.count):
        assumption = premise.assumptions[branch]
        _describe_branch(
            closures,
            chain,
            assumption,
            closure_of(closures, assumption).slot_of[candidate_of(chain.conclusion)],
        )


@kernel
def _describe_branch(closures: Closures, chain: ChainEvidence, assumption: int, end: int) -> None:
    closure = closure_of(closures, assumption)
    closures.charged_count = 0
    weigh(closures, closure, end, UNLIMITED)
    next_branch(chain)
    for index in range(closures.visit_count):
        slot = closures.visits[index]
        note_node(chain, node_in(closure, slot))
        if slot < FIRST_OFF and closure.nodes[slot].cause != ASSUMED:
            rely_on(chain, closure.nodes[slot].cause)
