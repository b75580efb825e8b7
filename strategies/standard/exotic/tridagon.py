"""The tridagon: twelve `cells` that three `digits` cannot fill. Their other candidates are the guardians."""

import itertools
from typing import Annotated

from ...jit import Bits128, Byte, Int16, bits, copy, entry, kernel, lowest, popcount, record, table
from ...jit.stopwatch import out_of_time
from ..board import Board, candidates, cells_with, constraints_with, fill, last_member, rival, rivals
from ..findings import Finding, Findings, propose, strike
from ..modern.shortlist import Shortlist, begin, offer, publish
from ..tables import ALL_NINE, CELL_AT, CONSTRAINTS, MEMBER, NONE, ONLY, CellSet

MOST_GUARDIANS = 8

_TRIPLES = table((digits for digits in range(512) if digits.bit_count() == 3), int)
# [box][parity * 3 + shift]: cells on different rows and columns. Falling diagonals are the even permutations.
_DIAGONALS = table(
    (
        tuple(
            sum(1 << CELL_AT[box][row * 3 + (shift + slope * row) % 3] for row in range(3))
            for slope in (1, -1)
            for shift in range(3)
        )
        for box in range(9)
    ),
    CellSet,
)
_THIRDS = list(itertools.combinations(range(3), 2))
_RECTANGLES = table(
    (
        tuple(band * 3 + stack for band in bands for stack in stacks)
        for bands in _THIRDS
        for stacks in _THIRDS
    ),
    Byte,
)

Moves = Bits128  # some of a trial's placements, by their order


@record
class Trial:
    """This is a supposed candidate, and the singles that follow until no guardian is left."""

    board: Board
    cells: CellSet  # of the tridagon
    digits: int
    placed: Annotated[list[Int16], 81]
    constraints: Annotated[list[Int16], 81]  # that left each no choice
    needs: Annotated[list[Moves], 81]  # for each, itself and all that it follows from
    removers: Annotated[list[Int16], 729]  # for each candidate that is gone, the placement that removed it
    needed: Moves  # to remove the guardians; none if they cannot be


@record
class Tridagons:
    diagonals: Annotated[list[CellSet], 18]  # for each box and parity, the one with the fewest guardians
    guardians: Annotated[list[int], 18]
    trial: Trial
    shortlist: Shortlist


@entry
def tridagon(board: Board, found: Findings, search: Tridagons) -> None:
    """Four boxes in a rectangle each have three cells on a diagonal, and one slopes unlike the other three.

    Three digits in a box's cells run round in one of two directions. Across the rows, neighbours must run the
    same way, and down the columns too. A falling diagonal reads alike both ways and a rising one does not, so
    round the four boxes it would reverse. Hence a guardian holds, and what removes them all is false.
    """
    begin(search.shortlist)
    for index in range(len(_TRIPLES)):
        digits = _TRIPLES[index]
        _choose_diagonals(board, search, digits)
        for rectangle in range(0 if out_of_time(found.clock) else 9):
            for parities in range(16):
                cells: CellSet = 0
                guardians = 0
                for corner in range(4):
                    side = _RECTANGLES[rectangle][corner] * 2 + (parities >> corner & 1)
                    cells |= search.diagonals[side]
                    guardians += search.guardians[side]
                if popcount(parities) & 1 and 0 < guardians <= MOST_GUARDIANS:
                    search.trial.cells, search.trial.digits = cells, digits
                    _refute(board, found, search, guardians)
    publish(search.shortlist, found)


@kernel
def _choose_diagonals(board: Board, search: Tridagons, digits: int) -> None:
    """Each cell must still have two of the digits."""
    for side in range(18):
        search.guardians[side] = MOST_GUARDIANS + 1
        for shift in range(3):
            diagonal, guardians = _DIAGONALS[side // 2][side % 2 * 3 + shift], 0
            for cell in bits(diagonal):
                marks = candidates(board, cell)
                guardians += popcount(marks & ~digits) if popcount(marks & digits) > 1 else MOST_GUARDIANS + 1
            if guardians < search.guardians[side]:
                search.diagonals[side], search.guardians[side] = diagonal, guardians


@kernel
def _propose(board: Board, found: Findings, trial: Trial) -> Finding:
    finding = propose(found)
    finding.cells, finding.digits = trial.cells, trial.digits
    for cell in bits(trial.cells):
        finding.extra_digits |= candidates(board, cell) & ~trial.digits
        finding.extra_cells |= ONLY[cell] if candidates(board, cell) & ~trial.digits else 0
    return finding


@kernel
def _refute(board: Board, found: Findings, search: Tridagons, guardians: int) -> None:
    """Remove all that clashes with every guardian or, failing that, whatever leads to their loss."""
    trial, finding = search.trial, _propose(board, found, search.trial)
    if popcount(finding.extra_cells) == 1:
        strike(finding, board, lowest(finding.extra_cells), trial.digits)
        offer(search.shortlist, found, guardians)
        return
    direct = False
    for digit in range(9):
        for cell in bits(cells_with(board, digit)):
            _try(board, trial, cell * 9 + digit, 1)
            if trial.needed:
                direct = strike(finding, board, cell, 1 << digit)
    offer(search.shortlist, found, guardians)
    for digit in bits(0 if direct else ALL_NINE):
        for cell in bits(cells_with(board, digit)):
            _try(board, trial, cell * 9 + digit, 81)
            if trial.needed:
                _propose(board, found, trial).removed[digit] = ONLY[cell]
                offer(search.shortlist, found, popcount(trial.needed) * MOST_GUARDIANS + guardians)


@entry
def retry(board: Board, trial: Trial, candidate: int) -> None:
    _try(board, trial, candidate, 81)


@kernel
def _try(board: Board, trial: Trial, candidate: int, most: int) -> None:
    copy(trial.board, board)
    trial.placed[0], trial.needs[0], trial.needed = candidate, 1, 0
    for move in range(most):
        if move and not _choose_single(board, trial, move):
            return
        placed = trial.placed[move]
        if trial.cells & ONLY[placed // 9] and not trial.digits >> placed % 9 & 1:
            return  # a guardian holds
        for bit in bits(rivals(trial.board.options, placed)):
            trial.removers[rival(placed, bit)] = move
        fill(trial.board, placed)
        standing = 0
        for cell in bits(trial.cells):
            standing |= candidates(trial.board, cell) & ~trial.digits
        if not standing:
            for cell in bits(trial.cells):
                trial.needed |= _causes(trial, cell, candidates(board, cell) & ~trial.digits)
            return


@kernel
def _causes(trial: Trial, constraint: int, members: int) -> Moves:
    moves: Moves = 0
    for member in bits(members):
        moves |= trial.needs[trial.removers[MEMBER[constraint][member]]]
    return moves


@kernel
def _choose_single(board: Board, trial: Trial, move: int) -> bool:
    """Return the one that rests on the fewest placements, which keeps the proof short.

    False if there is none.
    """
    best, options = NONE, trial.board.options.of
    for first in range(0, CONSTRAINTS, 81):
        for offset in bits(constraints_with(trial.board, first, 1, 1)):
            constraint = first + offset
            needs = (
                _causes(trial, constraint, board.options.of[constraint] & ~options[constraint]) | ONLY[move]
            )
            if best == NONE or popcount(needs) < popcount(trial.needs[move]):
                best, trial.needs[move] = constraint, needs
    if best != NONE:
        trial.placed[move], trial.constraints[move] = last_member(trial.board, best), best
    return best != NONE
