"""What the two bitboard solvers share.

A *band* is three rows. Both solvers keep, for each digit and band, a 27-bit mask of the cells
where the digit may go, in reading order. A solved cell stays in the mask of its own digit.
"""

from typing import Annotated

from ...jit import Byte, Int32, bits, inline, popcount, record, table
from ...jit.stopwatch import Clock
from ...rules import PEERS
from ..tables import PEER_SET, CellSet

FULL_BAND = (1 << 27) - 1
DEEPEST = 83  # each guess settles a cell
GUESSES_BETWEEN_LOOKS = 1 << 12  # at the clock

PEERS_IN_BAND = table((sum(1 << peer for peer in PEERS[cell] if peer < 27) for cell in range(27)), Int32)


@record
class Count:
    """A request to count solutions, and its answer. Without a stopwatch there is no time limit."""

    limit: int
    clock: Clock
    solutions: int
    guesses: int
    gave_up: bool  # as time ran out
    solution: Annotated[list[Byte], 81]  # the first that the latest call found


@inline
def most_entangled(cells: CellSet, undecided: CellSet) -> int:
    """The cell with most undecided peers. On hard puzzles, that saves a third of the guesses."""
    best = 0
    for cell in bits(cells):
        best = max(best, popcount(PEER_SET[cell] & undecided) << 7 | cell)
    return best & 127
