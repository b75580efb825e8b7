"""XY-wing and XYZ-wing: a pivot cell that sees two pincers."""

from ...jit import bits, entry, inline, kernel, lowest, popcount
from ...scale import Er
from ..board import Board, candidates, cells_matching, cells_with, cells_with_candidates
from ..findings import Findings, accept_ranked, propose
from ..tables import ONLY, PEER_ORDER, PEER_SET


@entry
def xy_wing(board: Board, found: Findings) -> None:
    """A pivot {x,y} makes one of its pincers {x,z} and {y,z} a z: cells that see both lose z."""
    _find_wings(board, found, 2)


@entry
def xyz_wing(board: Board, found: Findings) -> None:
    """A pivot {x,y,z} is z or makes a pincer {x,z} or {y,z} one: cells that see all three lose z."""
    _find_wings(board, found, 3)


@inline
def _find_wings(board: Board, found: Findings, pivot_size: int) -> None:
    bivalue = cells_with_candidates(board, 2, 2)
    for pivot in bits(cells_with_candidates(board, pivot_size, pivot_size)):
        digits = candidates(board, pivot)
        within = cells_matching(board, 0, ~digits)
        pincers = PEER_SET[pivot] & bivalue
        pincers &= within if pivot_size == 3 else ~within & ~cells_matching(board, 0, digits)
        while popcount(pincers) > 1:
            first = lowest(pincers)
            pincers ^= ONLY[first]
            needed = candidates(board, first) ^ digits
            for second in bits(pincers & cells_matching(board, needed, needed)):
                _report(board, found, pivot, first, second)


@kernel
def _report(board: Board, found: Findings, pivot: int, first: int, second: int) -> None:
    shared = candidates(board, first) & candidates(board, second)
    in_pivot = candidates(board, pivot) & shared
    doomed = cells_with(board, lowest(shared)) & PEER_SET[first] & PEER_SET[second]
    if in_pivot:
        doomed &= PEER_SET[pivot]
    if not doomed:
        return
    finding = propose(found, Er.XYZ_WING if in_pivot else Er.XY_WING)
    finding.removed[lowest(shared)] = doomed
    finding.cells = ONLY[pivot]
    finding.digits = candidates(board, pivot)
    finding.extra_cells = ONLY[first] | ONLY[second]
    finding.extra_digits = shared
    rank = pivot
    for index in range(20):
        if finding.extra_cells & ONLY[PEER_ORDER[pivot][index]]:
            rank = rank * 20 + index
    accept_ranked(found, rank)
