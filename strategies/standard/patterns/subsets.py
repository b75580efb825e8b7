"""Naked and hidden pairs, triples and quads."""

from ...jit import bits, entry, kernel, lowest, popcount, scratch
from ..board import Board, candidates, cells_at, digits_with_places, places
from ..findings import Finding, Findings, accept, changed_houses, propose, strike_in
from ..tables import ALL_NINE, CELL_AT
from .locked_sets import LockedSets, find_locked_sets


@entry
def naked_pair(board: Board, found: Findings) -> None:
    find_naked_subsets(board, found, 2, 30)


@entry
def naked_triple(board: Board, found: Findings) -> None:
    find_naked_subsets(board, found, 3, 36)


@entry
def naked_quad(board: Board, found: Findings) -> None:
    find_naked_subsets(board, found, 4, 50)


@entry
def hidden_pair(board: Board, found: Findings) -> None:
    find_hidden_subsets(board, found, 2, 34)


@entry
def hidden_triple(board: Board, found: Findings) -> None:
    find_hidden_subsets(board, found, 3, 40)


@entry
def hidden_quad(board: Board, found: Findings) -> None:
    find_hidden_subsets(board, found, 4, 54)


@entry
def direct_hidden_pair(board: Board, found: Findings) -> None:
    _find_direct_subsets(board, found, 2, 20)


@entry
def direct_hidden_triple(board: Board, found: Findings) -> None:
    _find_direct_subsets(board, found, 3, 25)


@kernel
def find_naked_subsets(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """n cells of a house that hold only n digits use them all up, so its other cells lose them."""
    sets = scratch(LockedSets)
    for house in bits(changed_houses(found)):
        if popcount(board.vacant[house]) <= size:
            continue
        eligible = 0
        for place in range(9):
            digits = sets.masks[place] = candidates(board, CELL_AT[house][place])
            eligible |= (1 if 2 <= popcount(digits) <= size else 0) << place
        if popcount(eligible) < size:
            continue
        for index in range(find_locked_sets(sets, eligible, size)):
            subset, digits = sets.chosen[index], sets.covered[index]
            if _places_of(board, house, digits) != subset:
                finding = _propose(found, difficulty, house, subset, digits)
                strike_in(finding, board, house, ~subset, digits)
                if accept(found):
                    return


@kernel
def find_hidden_subsets(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """n digits with only n places in a house need them all, so those cells lose all other digits."""
    sets = scratch(LockedSets)
    for house in bits(changed_houses(found)):
        for index in range(_list_hidden_subsets(board, sets, house, size)):
            digits, subset = sets.chosen[index], sets.covered[index]
            if _places_of(board, house, ALL_NINE & ~digits) & subset:
                finding = _propose(found, difficulty, house, subset, digits)
                strike_in(finding, board, house, subset, ~digits)
                if accept(found):
                    return


@kernel
def _find_direct_subsets(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """A hidden subset takes all but one of another digit's places in its house, so it goes there."""
    sets = scratch(LockedSets)
    for house in bits(changed_houses(found)):
        for index in range(_list_hidden_subsets(board, sets, house, size)):
            digits, subset = sets.chosen[index], sets.covered[index]
            for digit in bits(ALL_NINE & ~digits):
                options = places(board, house, digit)
                if options & subset and popcount(options & ~subset) == 1:
                    finding = _propose(found, difficulty, house, subset, digits)
                    finding.extra_cells = cells_at(house, options & subset)
                    finding.placement = CELL_AT[house][lowest(options & ~subset)] * 9 + digit
                    if accept(found):
                        return


@kernel
def _list_hidden_subsets(board: Board, sets: LockedSets, house: int, size: int) -> int:
    eligible = digits_with_places(board, house, 2, size)
    if popcount(eligible) < size or popcount(board.vacant[house]) <= size:
        return 0
    for digit in range(9):
        sets.masks[digit] = places(board, house, digit)
    return find_locked_sets(sets, eligible, size)


@kernel
def _places_of(board: Board, house: int, digits: int) -> int:
    anywhere = 0
    for digit in range(9):
        anywhere |= places(board, house, digit) & -(digits >> digit & 1)
    return anywhere


@kernel
def _propose(found: Findings, difficulty: int, house: int, subset: int, digits: int) -> Finding:
    finding = propose(found, difficulty)
    finding.cells = cells_at(house, subset)
    finding.digits = digits
    finding.houses = 1 << house
    return finding
