"""Naked and hidden pairs, triples and quads."""

from ...jit import Bits256, bits, entry, inline, kernel, lowest, popcount, scratch, with_count
from ...scale import Er
from ..board import Board, candidates, cells_at, places
from ..findings import Finding, Findings, accept, changed_houses, propose, strike_in
from ..tables import ALL_NINE, CELL_AT
from .locked_sets import CHOICE, Claims, locked_sets, options_of


@entry
def naked_pair(board: Board, found: Findings) -> None:
    find_naked_subsets(board, found, 2, Er.NAKED_PAIR)


@entry
def naked_triple(board: Board, found: Findings) -> None:
    find_naked_subsets(board, found, 3, Er.NAKED_TRIPLE)


@entry
def naked_quad(board: Board, found: Findings) -> None:
    find_naked_subsets(board, found, 4, Er.NAKED_QUAD)


@entry
def hidden_pair(board: Board, found: Findings) -> None:
    find_hidden_subsets(board, found, 2, Er.HIDDEN_PAIR)


@entry
def hidden_triple(board: Board, found: Findings) -> None:
    find_hidden_subsets(board, found, 3, Er.HIDDEN_TRIPLE)


@entry
def hidden_quad(board: Board, found: Findings) -> None:
    find_hidden_subsets(board, found, 4, Er.HIDDEN_QUAD)


@entry
def direct_hidden_pair(board: Board, found: Findings) -> None:
    _find_direct_subsets(board, found, 2, Er.DIRECT_HIDDEN_PAIR)


@entry
def direct_hidden_triple(board: Board, found: Findings) -> None:
    _find_direct_subsets(board, found, 3, Er.DIRECT_HIDDEN_TRIPLE)


@inline
def find_naked_subsets(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """n cells of a house that hold only n digits use them all up, so its other cells lose them."""
    claims = scratch(Claims)
    for house in bits(_open_houses(board, found, 2 * size if found.in_turn else size + 1)):
        for digit in range(9):
            claims.on[digit] = places(board, house, digit)
        for choice in bits(locked_sets(claims, size)):
            subset, digits = CHOICE[choice], options_of(claims, CHOICE[choice])
            strike_in(_propose(found, difficulty, house, subset, digits), board, house, ~subset, digits)
            if accept(found):
                return


@inline
def find_hidden_subsets(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """n digits with only n places in a house need them all, so those cells lose all other digits."""
    claims = scratch(Claims)
    for house in bits(_open_houses(board, found, 2 * size + 1 if found.in_turn else size + 1)):
        for choice in bits(_hidden_subsets(board, claims, house, size)):
            digits, subset = CHOICE[choice], options_of(claims, CHOICE[choice])
            strike_in(_propose(found, difficulty, house, subset, digits), board, house, subset, ~digits)
            if accept(found):
                return


@inline
def _find_direct_subsets(board: Board, found: Findings, size: int, difficulty: int) -> None:
    """A hidden subset takes all but one of another digit's places in its house, so it goes there."""
    claims = scratch(Claims)
    for house in bits(_open_houses(board, found, size + 1)):
        for choice in bits(_hidden_subsets(board, claims, house, size)):
            digits, subset = CHOICE[choice], options_of(claims, CHOICE[choice])
            for digit in bits(ALL_NINE & ~digits):
                options = places(board, house, digit)
                if options & subset and popcount(options & ~subset) == 1:
                    finding = _propose(found, difficulty, house, subset, digits)
                    finding.extra_cells = cells_at(house, options & subset)
                    finding.placement = CELL_AT[house][lowest(options & ~subset)] * 9 + digit
                    if accept(found):
                        return


@inline
def _open_houses(board: Board, found: Findings, least_vacant: int) -> int:
    return changed_houses(found) & with_count(board.vacant, 0, least_vacant, 9)


@inline
def _hidden_subsets(board: Board, claims: Claims, house: int, size: int) -> Bits256:
    for place in range(9):
        claims.on[place] = candidates(board, CELL_AT[house][place])
    return locked_sets(claims, size)


@kernel
def _propose(found: Findings, difficulty: int, house: int, subset: int, digits: int) -> Finding:
    finding = propose(found, difficulty)
    finding.cells = cells_at(house, subset)
    finding.digits = digits
    finding.houses = 1 << house
    return finding
