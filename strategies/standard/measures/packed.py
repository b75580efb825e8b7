"""A board for singles alone, on which placing a candidate is a few vector operations and no branch.

A word holds three constraints, in ten bits each: the nine members, and above them a flag that is
set while the constraint is *open*, that is, not yet met. Masks repeat for the three.
"""

import functools
import operator
import struct
from typing import Annotated

from ...jit import Byte, Int32, clear, inline, kernel, lowest, popcount, record, scratch, table
from ...jit.lanes import LANES, load_lanes, nonzero_lanes, store_lanes
from ..board import Board, Grid, fill_singles, lay_out
from ..tables import ALL_NINE, BIT_IN, CELL_OF, CONSTRAINTS, CONSTRAINTS_OF, DIGIT_OF, MEMBER

BLOCKS = 7  # of a vector of words each
NOTHING = 729  # as a candidate to place

_ONES = 1 | 1 << 10 | 1 << 20
_MEMBERS, _OPEN = ALL_NINE * _ONES, _ONES << 9
_BLANK = table([0] * LANES, Int32)
_HOME = table(((c // 3 // LANES, c // 3 % LANES, c % 3 * 10) for c in range(CONSTRAINTS)), Byte)
_FLAGGED = table(
    tuple(((9 - bit % 10) * LANES + lane) * 3 + bit // 10 for bit in range(30)) for lane in range(LANES)
)


def _what_placements_leave() -> list[tuple[tuple[int, ...], ...]]:
    def field(constraint: int, mask: int) -> int:
        return mask << constraint // 3 * 32 + constraint % 3 * 10

    everywhere = [sum(map(field, *pair)) for pair in zip(CONSTRAINTS_OF, BIT_IN, strict=True)]
    met = [field(c, 1 << 9) + sum(everywhere[member] for member in MEMBER[c]) for c in range(CONSTRAINTS)]
    lost = [functools.reduce(operator.or_, (met[c] for c in own)) for own in CONSTRAINTS_OF]
    packed = ((~each).to_bytes(4 * BLOCKS * LANES, "little", signed=True) for each in [*lost, 0])
    return [tuple(struct.iter_unpack(f"<{LANES}i", words)) for words in packed]


_LEFT_BY = table(_what_placements_leave(), Int32)  # [candidate][block][lane]


@record
class PackedBoard:
    words: Annotated[list[list[Int32]], BLOCKS, LANES]
    forced: Annotated[list[Int32], LANES]  # the flags of constraints with one member, shifted by their block


@kernel
def pack(packed: PackedBoard, board: Board) -> None:
    clear(packed)
    for word in range(CONSTRAINTS // 3):
        fields = 0
        for field in range(3):
            options = board.options.of[3 * word + field]
            fields |= (options | 1 << 9 if options else 0) << 10 * field
        packed.words[word // LANES][word % LANES] = fields
    place(packed, packed, NOTHING)


@kernel
def start_from(packed: PackedBoard, grid: Grid) -> None:
    """Work out what singles leave of a puzzle that has a solution."""
    board = scratch(Board)
    lay_out(board, grid)
    fill_singles(board, 0, CONSTRAINTS)
    pack(packed, board)


@inline
def members(board: PackedBoard, constraint: int) -> int:
    return board.words[_HOME[constraint][0]][_HOME[constraint][1]] >> _HOME[constraint][2] & ALL_NINE


@inline
def has(board: PackedBoard, candidate: int) -> bool:
    return members(board, CELL_OF[candidate]) >> DIGIT_OF[candidate] & 1 != 0


@inline
def rivals_in(board: PackedBoard, constraint: int, candidate: int) -> int:
    """Return the members that a candidate from outside the constraint rules out."""
    left = _LEFT_BY[candidate][_HOME[constraint][0]][_HOME[constraint][1]]
    return members(board, constraint) & ~(left >> _HOME[constraint][2])


@inline
def flagged(lane: int, bit: int) -> int:
    """Return the constraint that a bit of `forced` stands for."""
    return _FLAGGED[lane][bit]


@inline
def last_member(board: PackedBoard, constraint: int) -> int:
    return MEMBER[constraint][lowest(members(board, constraint))]


@inline
def place(after: PackedBoard, before: PackedBoard, candidate: int) -> bool:
    """Return False if that empties a constraint. Adding nine ones to members carries if there are any."""
    forced = empty = load_lanes(_BLANK)
    for block in range(BLOCKS):
        word = load_lanes(before.words[block]) & load_lanes(_LEFT_BY[candidate][block])
        store_lanes(after.words[block], word)
        left = word & _MEMBERS
        empty |= word & (left + _MEMBERS ^ _OPEN)
        but_first = left & word - (word >> 9 & _ONES)
        forced |= (word & _OPEN & (but_first + _MEMBERS ^ _OPEN)) >> block
    store_lanes(after.forced, forced)
    return not nonzero_lanes(empty & _OPEN)


@inline
def can_place(board: PackedBoard, candidate: int) -> bool:
    """Return what `place` would say."""
    empty = load_lanes(_BLANK)
    for block in range(BLOCKS):
        word = load_lanes(board.words[block]) & load_lanes(_LEFT_BY[candidate][block])
        empty |= word & ((word & _MEMBERS) + _MEMBERS ^ _OPEN)
    return not nonzero_lanes(empty & _OPEN)


@inline
def delete(board: PackedBoard, candidate: int) -> None:
    """`settle` must follow."""
    for k in range(4):
        home = _HOME[CONSTRAINTS_OF[candidate][k]]
        board.words[home[0]][home[1]] &= ~(BIT_IN[candidate][k] << home[2])


@kernel
def assume(after: PackedBoard, before: PackedBoard, candidate: int) -> bool:
    """Place a candidate and the singles that follow. False on a contradiction."""
    while place(after, before, candidate):
        lanes = nonzero_lanes(load_lanes(after.forced))
        if not lanes:
            return True
        lane = lowest(lanes)
        before, candidate = after, last_member(after, flagged(lane, lowest(after.forced[lane])))
    return False


@inline
def settle(board: PackedBoard) -> bool:
    return assume(board, board, NOTHING)


@kernel
def is_full(board: PackedBoard) -> bool:
    """The first two blocks have all the cells."""
    return not nonzero_lanes(load_lanes(board.words[0]) | load_lanes(board.words[1]))


@kernel
def count_candidates(board: PackedBoard) -> int:
    count = 0
    for cell in range(81):
        count += popcount(members(board, cell))
    return count
