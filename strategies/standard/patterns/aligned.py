"""Aligned pair and triplet exclusion.

A *witness* is a cell with few candidates that sees every cell of the set. The set cannot take all
of a witness's digits, nor one digit in two cells that see each other. A candidate that has a part
in no other way of filling the set is false.

Few cells are so hemmed in by witnesses that they can exclude anything. Those are found first, and
only the *suspects*, the cells of sets that do, are then searched in Sudoku Explainer's order.
"""

from ...jit import Bits128, bits, clear, copy, entry, inline, kernel, lowest, popcount, scratch, table
from ...scale import Er
from ..board import (
    Board,
    CellsByDigit,
    candidates,
    cells_by_digit,
    cells_matching,
    cells_with,
    cells_with_candidates,
    seeing_any,
)
from ..findings import Finding, Findings, accept, changed_cells, propose, strike
from ..tables import ALL_CELLS, ALL_NINE, CELLS_BEFORE, ONLY, PEER_ORDER, PEER_SET, CellSet

# Sets of pairs of digits: bit 9 * z + x stands for z in a set's second cell, and another digit x in its third
_PAIRS = {1 << 9 * z + x: 1 << z | 1 << x for z in range(9) for x in range(9) if z != x}
_ALL_PAIRS = sum(_PAIRS)
_WITH_SECOND = table((sum(ALL_NINE << 9 * z for z in bits(digits)) for digits in range(512)), Bits128)
_SPARING = table(  # for some digits, the pairs that do not take them all
    (
        _ALL_PAIRS if popcount(digits) > 2 else sum(pair for pair, taken in _PAIRS.items() if digits & ~taken)
        for digits in range(512)
    ),
    Bits128,
)


@entry
def aligned_pair(board: Board, found: Findings) -> None:
    small = cells_with_candidates(board, 2, 2)
    suspects = _pair_suspects(board, small)
    for second in bits(suspects):
        seen = PEER_SET[second] & small
        for first in bits(suspects & CELLS_BEFORE[second] & _seeing_two(seen)):
            if _exclude_pair(board, found, first, second, PEER_SET[first] & seen):
                return


@entry
def aligned_triplet(board: Board, found: Findings) -> None:
    small = cells_with_candidates(board, 2, 3)
    suspects = _triplet_suspects(board, found, small)
    for second in bits(suspects):
        for first in bits(suspects & CELLS_BEFORE[second]):
            pair, seen = ONLY[first] | ONLY[second], PEER_SET[first] & PEER_SET[second] & small
            thirds = (PEER_SET[first] | PEER_SET[second]) & small & ~pair  # and no others (Q4)
            thirds &= ~_met_before(small, second, first) & ~_met_before(small, first, second)
            productive: CellSet = 0
            for third in bits(thirds & suspects & _seeing_two(seen)):
                if _exclude_triplet(board, found, first, second, third, PEER_SET[third] & seen):
                    productive |= ONLY[third]
            if productive and _accept_in_order(board, found, first, second, productive, seen):
                return


@kernel
def _pair_suspects(board: Board, bivalue: CellSet) -> CellSet:
    """A cell excludes x if each of its other digits makes a witness with x."""
    having, seeing = cells_by_digit(board, scratch(CellsByDigit)), scratch(CellsByDigit)
    open_cells = cells_with_candidates(board, 2, 9)
    suspects: CellSet = 0
    for x in range(9):
        witnesses, hemmed = having.of[x] & bivalue, open_cells
        clear(seeing)
        seeing.of[x] = ALL_CELLS[0]
        for witness in bits(witnesses):
            seeing.of[lowest(candidates(board, witness) ^ 1 << x)] |= PEER_SET[witness]
        for y in range(9):
            hemmed &= seeing.of[y] | ALL_CELLS[0] & ~having.of[y]
        for cell in bits(hemmed):
            targets = having.of[x] & open_cells
            if targets & ONLY[cell]:
                targets &= PEER_SET[cell]
            for y in bits(candidates(board, cell) & ~(1 << x)):
                targets &= seeing_any(PEER_SET[cell] & witnesses & having.of[y])
            suspects |= targets | ONLY[cell] if targets else targets
    return suspects


@kernel
def _triplet_suspects(board: Board, found: Findings, small: CellSet) -> CellSet:
    """A set is new only if one of its two excluding cells has changed, or sees a small cell that has."""
    having = cells_by_digit(board, scratch(CellsByDigit))
    open_cells = others = cells_with_candidates(board, 2, 9)
    bivalue = cells_with_candidates(board, 2, 2)
    suspects: CellSet = 0
    for first in bits(open_cells & (changed_cells(found) | seeing_any(changed_cells(found) & small))):
        others ^= ONLY[first]
        witnesses = PEER_SET[first] & small
        hemmed = _hemmed_with(board, having, first, witnesses, bivalue)
        for second in bits(others & _seeing_two(witnesses) & hemmed):
            targets = _targets(board, first, second, PEER_SET[second] & witnesses)
            suspects |= targets | ONLY[first] | ONLY[second] if targets else targets
    return suspects & open_cells


@inline
def _targets(board: Board, first: int, second: int, witnesses: CellSet) -> CellSet:
    """Return the cells with a candidate that goes with no way of filling these two."""
    shared, excluded = _shared_if_peers(first, second), ALL_NINE
    for y in bits(candidates(board, first)):
        pairs = _WITH_SECOND[candidates(board, second) & ~(1 << y & shared)]
        for witness in bits(witnesses):
            pairs &= _SPARING[candidates(board, witness) & ~(1 << y)]
        thirds = int((pairs | pairs >> 27 | pairs >> 54) & 0o777777777)
        excluded &= 1 << y | ~(thirds | thirds >> 9 | thirds >> 18)
        if not excluded:
            return 0
    targets: CellSet = 0
    for x in bits(excluded):
        cells = cells_with(board, x) & _seeing_two(witnesses) & ~(ONLY[first] | ONLY[second])
        for y in bits(candidates(board, first)):
            for z in bits(candidates(board, second) & ~(1 << y & shared) if cells else 0):
                barring = witnesses & cells_matching(board, 0, ~(1 << x | 1 << y | 1 << z))
                barring |= ONLY[first] if y == x else 0
                barring |= ONLY[second] if z == x else 0
                cells &= seeing_any(barring)
        targets |= cells
    return targets


@inline
def _hemmed_with(
    board: Board, having: CellsByDigit, cell: int, witnesses: CellSet, bivalue: CellSet
) -> CellSet:
    """Return the cells that can exclude some x together with this one.

    Whichever other digits y and z the two take, some witness must be left with one candidate at most.
    A cell is *loose* on z if none would be, and it stays *unhemmed* for x if it is loose on another digit.
    """
    exposed, loose, unhemmed = scratch(CellsByDigit), scratch(CellsByDigit), scratch(CellsByDigit)
    copy(exposed, having)
    clear(unhemmed)
    for witness in bits(witnesses & bivalue):
        _drop_peers(exposed, witness, candidates(board, witness))
    for y in bits(candidates(board, cell)):
        copy(loose, exposed)
        loose.of[y] &= ~PEER_SET[cell]
        for witness in bits(witnesses & having.of[y] & ~bivalue):
            _drop_peers(loose, witness, candidates(board, witness) ^ 1 << y)
        once: CellSet = 0
        twice: CellSet = 0
        for z in range(9):
            twice |= once & loose.of[z]
            once |= loose.of[z]
        unseen, if_taken = ALL_CELLS[0] ^ seeing_any(witnesses & having.of[y] & bivalue), unhemmed.of[y]
        for x in range(9):
            unhemmed.of[x] |= (twice | once & ~loose.of[x]) & unseen
        unhemmed.of[y] = if_taken
    hemmed: CellSet = 0
    for x in range(9):
        hemmed |= ALL_CELLS[0] ^ unhemmed.of[x]
    return hemmed


@inline
def _drop_peers(cells: CellsByDigit, witness: int, two_digits: int) -> None:
    cells.of[lowest(two_digits)] &= ~PEER_SET[witness]
    cells.of[lowest(two_digits & two_digits - 1)] &= ~PEER_SET[witness]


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
def _met_before(small: CellSet, cell: int, other: int) -> CellSet:
    """Return the third cells that made an earlier pair with `other`, to which `cell` was then the third."""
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
    """Return the digits that the set's last cell cannot take once the others have taken these."""
    barred = 0
    for witness in bits(witnesses):
        left = candidates(board, witness) & ~taken
        barred |= (left if popcount(left) == 1 else 0) if left else ALL_NINE
    return barred


@inline
def _shared_if_peers(cell: int, other: int) -> int:
    """Return a mask that keeps the digits taken in one cell if they are thereby barred from the other."""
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
    finding = _propose(found, Er.ALIGNED_PAIR, ONLY[first] | ONLY[second], witnesses)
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
    finding = _propose(found, Er.ALIGNED_TRIPLET, ONLY[first] | ONLY[second] | ONLY[third], witnesses)
    strike(finding, board, first, first_doomed)
    strike(finding, board, second, second_doomed)
    strike(finding, board, third, third_doomed)
    return True


@kernel
def _propose(found: Findings, difficulty: int, cells: CellSet, witnesses: CellSet) -> Finding:
    finding = propose(found, difficulty)
    finding.cells, finding.extra_cells = cells, witnesses
    return finding
