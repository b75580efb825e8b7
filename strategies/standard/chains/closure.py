"""The closure of an assumption: all that follows from it, in Sudoku Explainer's order.

A waiting ON node is always expanded before a waiting OFF node. A node keeps the derivation that
reached it first, and the closure ends at its first contradiction. Shorter proofs often exist, but
using them would give lower ratings than the scale's (Q7).
"""

from enum import IntEnum
from typing import Annotated

from ...jit import Int16, Int32, Word, bits, clear, inline, kernel, lowest, popcount, record, with_bits
from ..board import HOUSE_RIVALS, Options, rival, rivals
from ..tables import BIT_IN, CONSTRAINTS_OF, MEMBER
from .ranking import candidate_of, is_on, off, on

# Nodes lie in numbered slots, the ON nodes first; each part is its own queue. Slot 0 means unknown.
FIRST_ON, FIRST_OFF = 1, 128
SLOTS = FIRST_OFF + 730
ASSUMED = -1
WORDS = 24  # of a set of nodes: each has 32 candidates OFF, and then the same ON


class Propagation(IntEnum):
    STATIC = 0  # the board never changes
    DYNAMIC = 1  # an OFF node's candidate is deleted, which makes new strong links
    ONE_DIGIT = 2  # the same, with no link through a cell


@record
class Node:
    """A `cause` is ASSUMED, an ON node's constraint, an OFF node's parent slot, or an inference."""

    candidate: Int16
    depth: Int16  # the nodes on one path from the assumption: a lower bound on the size of its proof
    cause: Int32


@record
class Closure:
    next_on: Int16
    end_on: Int16
    next_off: Int16
    end_off: Int16
    clash: Int16  # the slot, just past a queue's end, of the consequence whose opposite was known
    is_reusable: bool  # it is a dynamic one, from the last search for dynamic chains
    node_set: Annotated[list[Word], WORDS]
    slot_of: Annotated[list[Int16], 32 * WORDS]
    nodes: Annotated[list[Node], SLOTS]


@inline
def node_in(closure: Closure, slot: int) -> int:
    candidate = closure.nodes[slot].candidate
    return on(candidate) if slot < FIRST_OFF else off(candidate)


@inline
def write(closure: Closure, slot: int, candidate: int, depth: int, cause: int) -> None:
    node = closure.nodes[slot]
    node.candidate, node.depth, node.cause = candidate, depth, cause


@kernel
def assume(closure: Closure, node: int) -> None:
    clear(closure.slot_of)
    slot = closure.slot_of[candidate_of(node)] = FIRST_ON if is_on(node) else FIRST_OFF
    write(closure, slot, candidate_of(node), 1, ASSUMED)
    closure.next_on, closure.end_on = FIRST_ON, FIRST_ON + (node & 1)
    closure.next_off, closure.end_off = FIRST_OFF, FIRST_OFF + 1 - (node & 1)
    closure.clash, closure.is_reusable = 0, False


@inline
def leave_barren(closure: Closure) -> None:
    """Make a closure empty, for an assumption from which nothing follows. Its `slot_of` stays stale."""
    clear(closure.node_set)
    closure.end_on, closure.end_off, closure.clash, closure.is_reusable = FIRST_ON, FIRST_OFF, 0, False


@kernel
def gather(closure: Closure) -> None:
    """Fill in a finished closure's `node_set`."""
    for word in range(WORDS):
        unknown, not_off = (
            with_bits(closure.slot_of, 32 * word, 0, -1),
            with_bits(closure.slot_of, 32 * word, 0, -FIRST_OFF),
        )
        closure.node_set[word] = not_off ^ 0xFFFFFFFF | (not_off ^ unknown) << 32


@inline
def forget(closure: Closure, candidate: int) -> None:
    """Take an OFF node out of `node_set`."""
    closure.node_set[candidate >> 5] &= ~(1 << (candidate & 31))


@inline
def node_at(word: int, bit: int) -> int:
    return (32 * word + (bit & 31)) * 2 + (bit >> 5)


@inline
def propagate(closure: Closure, options: Options, propagation: int) -> bool:
    """Expand the waiting nodes. False on a contradiction.

    It uses up the options: nothing more can follow from an ON node's constraints, so they are emptied.
    """
    while True:
        while closure.next_on < closure.end_on:
            if not _expand_on(closure, options, propagation):
                return False
        if closure.next_off == closure.end_off:
            return True
        if not _expand_off(closure, options, propagation):
            return False


@inline
def _expand_on(closure: Closure, options: Options, propagation: int) -> bool:
    parent, end = closure.next_on, closure.end_off
    candidate, depth = closure.nodes[parent].candidate, closure.nodes[parent].depth + 1
    closure.next_on += 1
    for bit in bits(
        rivals(options, candidate) & (HOUSE_RIVALS if propagation == Propagation.ONE_DIGIT else -1)
    ):
        other = rival(candidate, bit)
        known = closure.slot_of[other]
        write(closure, end, other, depth, parent)  # counted only if new, to save a branch
        if (known != 0) & (known < FIRST_OFF):
            closure.clash = closure.end_off = end
            return False
        closure.slot_of[other] = known or end
        end += 0 if known else 1
    closure.end_off = end
    for k in range(4):
        options.of[CONSTRAINTS_OF[candidate][k]] = 0
    return True


@inline
def _expand_off(closure: Closure, options: Options, propagation: int) -> bool:
    parent = closure.nodes[closure.next_off]
    closure.next_off += 1
    constraints, own_bits = CONSTRAINTS_OF[parent.candidate], BIT_IN[parent.candidate]
    forced = 0
    for k in range(4):
        others = options.of[constraints[k]] & ~own_bits[k]
        if propagation != Propagation.STATIC:
            options.of[constraints[k]] = others
        forced |= (1 if popcount(others) == 1 else 0) << k
    for k in bits(forced & ~1 if propagation == Propagation.ONE_DIGIT else forced):
        other = MEMBER[constraints[k]][lowest(options.of[constraints[k]] & ~own_bits[k])]
        known, end = closure.slot_of[other], closure.end_on
        write(closure, end, other, parent.depth + 1, constraints[k])
        if known >= FIRST_OFF:
            closure.clash = end
            return False
        closure.slot_of[other] = known or end
        closure.end_on = end + (0 if known else 1)
    return True
