"""Aligned pair and triplet exclusion.

A *witness* is a cell with few candidates that sees every cell of the set. The set cannot take all
of a witness's digits, nor one digit in two cells that see each other. A candidate that has a part
in no other way of filling the set is false.
"""

from ...jit import bits, entry, inline, kernel, popcount, table
from ..board import Board, candidates, cells_with_candidates
from ..findings import Finding, Findings, accept, changed_cells, propose, strike
from ..tables import ALL_NINE, ONLY, PEER_ORDER, PEER_SET, CellSet

CELLS_BEFORE = table(((1 << cell) - 1 for cell in range(81)), CellSet)


@entry
def aligned_pair(board: Board, found: Findings) -> None:
    small = cells_with_candidates(board, 2, 2)
    earlier: CellSet = 0
    for second in bits(cells_with_candidates(board, 2, 9)):
        seen = PEER_SET[second] & small
        for first in bits(earlier & _completions(found, ONLY[second], seen)):
            if _exclude_pair(board, found, first, second, PEER_SET[first] & seen):
                return
        earlier |= ONLY[second]


@entry
def aligned_triplet(board: Board, found: Findings) -> None:
    small = cells_with_candidates(board, 2, 3)
    earlier: CellSet = 0
    for second in bits(cells_with_candidates(board, 2, 9)):
        for first in bits(earlier & _seeing_two(PEER_SET[second] & small)):
            pair, seen = ONLY[first] | ONLY[second], PEER_SET[first] & PEER_SET[second] & small
            thirds = (PEER_SET[first] | PEER_SET[second]) & small & ~pair  # and no others (Q4)
            thirds &= ~_met_before(small, second, first) & ~_met_before(small, first, second)
            productive: CellSet = 0
            for third in bits(thirds & _completions(found, pair, seen)):
                if _exclude_triplet(board, found, first, second, third, PEER_SET[third] & seen):
                    productive |= ONLY[third]
            if productive and _accept_in_order(board, found, first, second, productive, seen):
                return
        earlier |= ONLY[second]


@inline
def _seeing_two(witnesses: CellSet) -> CellSet:
    """One witness can be enough, but Sudoku Explainer does not look at such sets (Q4)."""
    once: CellSet = 0
    twice: CellSet = 0
    for witness in bits(witnesses):
        twice |= once & PEER_SET[witness]
        once |= PEER_SET[witness]
    return twice


@inline
def _completions(found: Findings, cells: CellSet, witnesses: CellSet) -> CellSet:
    """The last cells that make a set with enough witnesses, and with a change since the last search."""
    affected = changed_cells(found)
    if cells & affected:
        return _seeing_two(witnesses)
    for witness in bits(witnesses & changed_cells(found)):
        affected |= PEER_SET[witness]
    return _seeing_two(witnesses) & affected


@inline
def _met_before(small: CellSet, cell: int, other: int) -> CellSet:
    """The third cells that made an earlier pair with `other`, to which `cell` was then the third."""
    if not small & ONLY[cell]:
        return 0
    return CELLS_BEFORE[cell] if PEER_SET[cell] & ONLY[other] else CELLS_BEFORE[cell] & PEER_SET[cell]


@kernel
def _accept_in_order(
    board: Board, found: Findings, first: int, second: int, thirds: CellSet, seen: CellSet
) -> bool:
    for index in range(40):
        third = PEER_ORDER[first if index < 20 else second][index % 20]
        if thirds & ONLY[third]:
            thirds ^= ONLY[third]
            _exclude_triplet(board, found, first, second, third, PEER_SET[third] & seen)
            if accept(found):
                return True
    return False


@inline
def _barred(board: Board, witnesses: CellSet, taken: int) -> int:
    """The digits that the set's last cell cannot take once the others have taken these."""
    barred = 0
    for witness in bits(witnesses):
        left = candidates(board, witness) & ~taken
        barred |= (left if popcount(left) == 1 else 0) if left else ALL_NINE
    return barred


@inline
def _shared_if_peers(cell: int, other: int) -> int:
    """A mask that keeps the digits taken in one cell if they are thereby barred from the other."""
    return ALL_NINE if PEER_SET[cell] & ONLY[other] else 0


@kernel
def _exclude_pair(board: Board, found: Findings, first: int, second: int, witnesses: CellSet) -> bool:
    shared = _shared_if_peers(first, second)
    first_doomed, second_doomed = candidates(board, first), candidates(board, second)
    for x in bits(candidates(board, first)):
        allowed = candidates(board, second) & ~(1 << x & shared | _barred(board, witnesses, 1 << x))
        first_doomed &= ~(1 << x if allowed else 0)
        second_doomed &= ~allowed
    if not first_doomed | second_doomed:
        return False
    finding = _propose(found, 62, ONLY[first] | ONLY[second], witnesses)
    strike(finding, board, first, first_doomed)
    strike(finding, board, second, second_doomed)
    return accept(found)


@kernel
def _exclude_triplet(
    board: Board, found: Findings, first: int, second: int, third: int, witnesses: CellSet
) -> bool:
    """Propose what the set excludes. False if that is nothing."""
    first_doomed, second_doomed = candidates(board, first), candidates(board, second)
    third_doomed = candidates(board, third)
    for z in bits(candidates(board, third)):
        for x in bits(candidates(board, first) & ~(1 << z & _shared_if_peers(first, third))):
            barred = 1 << x & _shared_if_peers(first, second) | 1 << z & _shared_if_peers(second, third)
            allowed = candidates(board, second) & ~(barred | _barred(board, witnesses, 1 << x | 1 << z))
            first_doomed &= ~(1 << x if allowed else 0)
            third_doomed &= ~(1 << z if allowed else 0)
            second_doomed &= ~allowed
    if not first_doomed | second_doomed | third_doomed:
        return False
    finding = _propose(found, 75, ONLY[first] | ONLY[second] | ONLY[third], witnesses)
    strike(finding, board, first, first_doomed)
    strike(finding, board, second, second_doomed)
    strike(finding, board, third, third_doomed)
    return True


@kernel
def _propose(found: Findings, difficulty: int, cells: CellSet, witnesses: CellSet) -> Finding:
    finding = propose(found, difficulty)
    finding.cells, finding.extra_cells = cells, witnesses
    return finding
