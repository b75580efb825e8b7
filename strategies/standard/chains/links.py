"""The links of an unchanging board, and the breadth-first tree that grows along them from a node."""

from enum import IntEnum
from typing import Annotated

from ...jit import Int16, bits, clear, inline, kernel, lowest, popcount, record, with_count
from ..board import HOUSE_RIVALS, Board, Options, include, rival, rivals
from ..tables import BIT_IN, CONSTRAINTS, CONSTRAINTS_OF, MEMBER, NONE
from .ranking import candidate_of, is_on, off, on


class Mode(IntEnum):
    """Which links a chain may use."""

    X = 0  # those within one digit
    Y = 1  # any weak link, and the strong links in cells
    XY = 2  # all


@record
class Links:
    """The strong links of a mode. Only the *linked* candidates, those with one, lie inside chains."""

    mode: int
    rival_mask: int  # for `rivals`: the weak links of the mode
    linked: Options
    linked_count: int
    linked_candidates: Annotated[list[Int16], 729]
    number: Annotated[list[Int16], 729]  # where a linked candidate stands in that list
    pair_count: int
    pairs: Annotated[list[list[Int16]], CONSTRAINTS, 2]  # each strong link's ends, by number


@kernel
def find_links(links: Links, board: Board, mode: int) -> None:
    links.mode, links.rival_mask = mode, HOUSE_RIVALS if mode == Mode.X else -1
    links.linked_count = links.pair_count = 0
    clear(links.linked)
    for first in range(81 if mode == Mode.X else 0, 81 if mode == Mode.Y else CONSTRAINTS, 27):
        for offset in bits(with_count(board.options.of, first, 2, 2) & (1 << 27) - 1):
            options, members = board.options.of[first + offset], MEMBER[first + offset]
            pair = links.pairs[links.pair_count]
            pair[0] = _enlist(links, members[lowest(options)])
            pair[1] = _enlist(links, members[lowest(options & options - 1)])
            links.pair_count += 1


@inline
def is_linked(links: Links, candidate: int) -> bool:
    return links.linked.of[CONSTRAINTS_OF[candidate][0]] & BIT_IN[candidate][0] != 0


@inline
def _enlist(links: Links, candidate: int) -> int:
    known, listed = is_linked(links, candidate), links.number[candidate]
    number = links.number[candidate] = listed if known else links.linked_count
    links.linked_candidates[number] = candidate
    links.linked_count += 0 if known else 1
    include(links.linked, candidate)
    return number


@inline
def partner(board: Board, mode: int, candidate: int, k: int) -> int:
    """The other end of the strong link in a candidate's kth constraint, or NONE."""
    constraint = CONSTRAINTS_OF[candidate][k]
    others = board.options.of[constraint] & ~BIT_IN[candidate][k]
    usable = mode != (Mode.Y if k else Mode.X)
    return MEMBER[constraint][lowest(others)] if usable and popcount(others) == 1 else NONE


@kernel
def strong_link(board: Board, mode: int, candidate: int, other: int) -> int:
    """The first constraint of which the two are the only members left, or NONE."""
    for k in range(4):
        if partner(board, mode, candidate, k) == other:
            return CONSTRAINTS_OF[candidate][k]
    return NONE


@inline
def weak_link(candidate: int, other: int) -> int:
    """The first constraint that two candidates share, or NONE if they are not rivals."""
    link = NONE
    for k in range(3, -1, -1):
        constraint = CONSTRAINTS_OF[candidate][k]
        link = constraint if constraint == CONSTRAINTS_OF[other][k] else link
    return link if candidate != other else NONE


@record
class Tree:
    """The nodes that a start implies, in order of discovery. Each keeps its first parent."""

    count: int
    nodes: Annotated[list[Int16], 1459]
    parents: Annotated[list[Int16], 1459]  # indices into `nodes`
    lengths: Annotated[list[Int16], 1459]  # of the path from the start, in nodes
    reached: Annotated[list[bool], 1458]


@kernel
def grow(tree: Tree, board: Board, links: Links, start: int, longest: int) -> None:
    """Search from a node until paths have `longest` nodes. OFF nodes that lead nowhere are left out."""
    clear(tree.reached)
    tree.count = 0
    _reach(tree, start, 0, 1)
    index = 0
    while index < tree.count and tree.lengths[index] < longest:
        candidate, length = candidate_of(tree.nodes[index]), tree.lengths[index] + 1
        if is_on(tree.nodes[index]):
            for bit in bits(rivals(links.linked, candidate) & links.rival_mask):
                _reach(tree, off(rival(candidate, bit)), index, length)
        else:
            for k in range(4):
                other = partner(board, links.mode, candidate, k)
                _reach(tree, start if other == NONE else on(other), index, length)
        index += 1


@inline
def _reach(tree: Tree, node: int, parent: int, length: int) -> None:
    # Always written and only counted if new: a branch here would be mispredicted half the time.
    tree.nodes[tree.count], tree.parents[tree.count], tree.lengths[tree.count] = (
        node,
        parent,
        length,
    )
    tree.count += 0 if tree.reached[node] else 1
    tree.reached[node] = True
