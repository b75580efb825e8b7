"""Between the kernels' masks and records and the values that everyone else sees."""

import functools

from ..jit import bits
from ..position import Position
from ..rules import DIGITS, HOUSES, STANDARD, Candidate, House
from ..step import ChainKey, Step
from .board import Board, Grid, load_board
from .climb import PART_OF_LAST_STEP
from .findings import ChainEvidence, Finding, Findings, propose
from .tables import ALL_NINE, MEMBER, NONE

_DIGIT_SETS = [frozenset(digit for digit in DIGITS if mask << 1 >> digit & 1) for mask in range(512)]
_MASKS = {digits: mask for mask, digits in enumerate(_DIGIT_SETS)}


def to_candidate(number: int) -> Candidate:
    return Candidate(number // 9, number % 9 + 1)


def from_candidate(candidate: Candidate) -> int:
    return candidate.cell * 9 + candidate.digit - 1


@functools.cache
def members_of(constraint: int) -> tuple[Candidate, ...]:
    return tuple(map(to_candidate, MEMBER[constraint]))


def house_of(constraint: int) -> House | None:
    """Return the house in which a constraint asks for a digit, or None if it asks for a cell's digit."""
    return HOUSES[(constraint - 81) // 9] if constraint >= 81 else None


def write_grid(grid: Grid, position: Position) -> None:
    if position.rules != STANDARD:
        raise ValueError("this is for the standard 9x9 rules only")
    grid.digits[:81] = position.digits
    grid.struck[:81] = [ALL_NINE ^ _MASKS[digits] for digits in position.candidates]


def to_board(position: Position) -> Board:
    board, grid = Board(), Grid()
    write_grid(grid, position)
    load_board(board, grid)
    return board


def to_position(board: Board) -> Position:
    return Position(tuple(board.digits), tuple(_DIGIT_SETS[mask] for mask in board.options.of[:81]))


def to_step(finding: Finding, technique: str, position: Position) -> Step:
    places, chain = finding.placement != NONE, finding.chain
    removed = (Candidate(cell, digit + 1) for digit in range(9) for cell in bits(finding.removed[digit]))
    return Step(
        technique,
        (to_candidate(finding.placement),) if places else (),
        () if places else tuple(sorted(removed)),
        cells=tuple(bits(finding.cells)),
        digits=tuple(bits(finding.digits << 1)),
        houses=tuple(HOUSES[house] for house in bits(finding.houses)),
        cover_houses=tuple(HOUSES[house] for house in bits(finding.cover_houses)),
        extra_cells=tuple(bits(finding.extra_cells)),
        extra_digits=tuple(bits(finding.extra_digits << 1)),
        subset_cells=tuple(bits(finding.subset_cells)),
        subset_digits=tuple(bits(finding.subset_digits << 1)),
        difficulty=finding.difficulty / 10 or None,
        chain=_to_key(chain) if chain.kind else None,
        position=position,
    )


def _to_key(chain: ChainEvidence) -> ChainKey:
    return ChainKey(chain.kind, chain.mode, chain.premise, chain.conclusion, chain.length)


def write_step(found: Findings, step: Step) -> None:
    """Hand a step's effects to the kernels, where a finding has eliminations or one placement."""
    if step.eliminations:
        finding = propose(found)
        for cell, digit in step.eliminations:
            finding.removed[digit - 1] |= 1 << cell
        found.count += 1
    for placement in step.placements:
        finding = propose(found, variant=PART_OF_LAST_STEP if found.count else 0)
        finding.placement = from_candidate(placement)
        found.count += 1
