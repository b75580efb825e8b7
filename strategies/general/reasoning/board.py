"""What the kernel works on. A digit is counted from 0 here, and digits and places come in masks.

A technique calls `strike` for each cell that it narrows, and then `conclude`. In a climb that takes
the step at once. Otherwise the step is only noted, and the position stays as it is.
"""

from enum import IntEnum
from typing import Annotated

from ...jit import Byte, Int16, Int32, bits, inline, kernel, lowest, record
from ...jit.stopwatch import Clock
from ...relations import MOST_TERMS as MOST_TERMS

WIDTH, SET_WORDS = 30, 34  # a set of cells is so many words of so many bits
MOST_DIGITS, MOST_CELLS, MOST_HOUSES = 25, WIDTH * SET_WORDS, 1024
NO_CELL = MOST_CELLS - 1  # it fills up a short house, and has neither a digit nor candidates
MOST_GRIDS = 16
MOST_DEMANDS = 1 << 14
MOST_FINDINGS, MOST_WORDS = 1 << 16, 1 << 22
MEMORIES, LONGEST_REMEMBERED = 1 << 15, 24
NONE = -1

# A demand is so many words: its kind, where its terms start, their number, its total, and its graph.
KIND, START, LENGTH, TOTAL, GRAPH, DEMAND_WORDS = 0, 1, 2, 3, 4, 5


class DemandKind(IntEnum):
    """Those from `CAGE` on are sums, and those from `INNIES` on follow from the houses."""

    OTHER = 0
    THERMOMETER = 1
    LEFTOVERS = 2
    CAGE = 3
    ARROW = 4
    SUM = 5
    INNIES = 6  # or outies
    DIFFERENCE = 7  # of innies and outies


class TechniqueId(IntEnum):
    """This holds the compiled techniques, easiest first. Each is named after its id."""

    NO_REPEAT = 0
    NAKED_SINGLE = 1
    HIDDEN_SINGLE = 2
    THERMOMETER_BOUNDS = 3
    CAGE_COMBINATION = 4
    ARROW_BOUNDS = 5
    SUM_BOUNDS = 6
    SIMPLE_CLUE = 7
    NAKED_PAIR = 8
    HIDDEN_PAIR = 9
    POINTING = 10
    CLAIMING = 11
    NAKED_TRIPLE = 12
    INNIES_OUTIES = 13
    REQUIRED_DIGIT = 14
    CLUE_FILLING = 15
    SHARED_PEER = 16
    HIDDEN_TRIPLE = 17
    NAKED_QUAD = 18
    HIDDEN_QUAD = 19
    X_WING = 20
    SWORDFISH = 21
    JELLYFISH = 22
    LEFTOVERS = 23
    WIDE_INNIES_OUTIES = 24
    NAKED_SET = 25
    HIDDEN_SET = 26
    LARGE_FISH = 27


class Fault(IntEnum):
    """This says what shows that a position has no solution."""

    NONE = 0
    CELL = 1  # it has no candidate
    HOUSE = 2  # it has no place for a digit
    DEMAND = 3  # it cannot be met


@record
class BoardState:
    """This is a position, and all that a trial has to undo."""

    unfilled: int
    fault: int
    culprit: int  # the fault's cell, house or demand
    missing: int  # and its digit
    options: Annotated[list[Int32], MOST_CELLS]  # a filled cell has none
    placed: Annotated[list[Int32], MOST_CELLS]  # a filled cell's digit, as a mask
    is_spread: Annotated[list[Byte], MOST_CELLS]  # its digit is gone from all that must differ from it


@record
class Effect:
    cell: int
    digits: int
    least: int  # for bounds: what the other terms of the sum can make
    most: int


@record
class Finding:
    way: int
    subject: int  # a cell, a house or a demand; for a fish, twice its grid, and 1 more for base rows
    digits: int
    chosen: int  # places in the house, or base lines
    cover: int  # a house, or cross lines
    end: int  # of its effects


@record
class Memory:
    """This is what the fillings of a demand showed, when its cells had some candidates."""

    key: int
    has_kept: bool
    tested: int  # the digits of which it is known whether every filling has them
    required: int
    values: Annotated[list[Int32], LONGEST_REMEMBERED]
    kept: Annotated[list[Int32], MOST_TERMS]  # what some filling uses


@record
class Descent:
    """This is a depth-first search for a way to fill some cells, which it calls terms."""

    rivals: Annotated[list[int], MOST_TERMS]  # for each term, those that must differ from it
    whole: Annotated[list[int], MOST_TERMS]  # its digits, less those that no filling has
    used: Annotated[list[int], MOST_TERMS]  # those that a filling was found for
    rows: Annotated[list[list[int]], MOST_TERMS + 2, MOST_TERMS]  # its digits at each depth
    picked: Annotated[list[int], MOST_TERMS + 1]  # for each depth, a term
    untried: Annotated[list[int], MOST_TERMS + 1]  # and the digits that are left for it


@record
class Board:
    clock: Clock
    is_climbing: bool
    skipped: int  # a bit for each way that a climb may not take
    patience: int  # how many digits a search for one filling may try
    marks: BoardState
    saved: BoardState
    givens: Annotated[list[Byte], MOST_CELLS]

    # The rules
    size: int
    cell_count: int
    words: int  # of a set of cells
    house_count: int
    demand_count: int
    group_words: int
    houses: Annotated[list[list[Int16]], MOST_HOUSES, MOST_DIGITS]
    is_box: Annotated[list[Byte], MOST_HOUSES]
    is_full: Annotated[list[Byte], MOST_HOUSES]
    grid_count: int
    grids: Annotated[list[list[Int16]], MOST_GRIDS, MOST_DIGITS * MOST_DIGITS]  # those whose lines are houses
    groups: Annotated[list[int], MOST_WORDS]  # of different digits: each one's length, and then its cells
    demands: Annotated[list[int], MOST_DEMANDS * DEMAND_WORDS]
    terms: Annotated[list[int], MOST_WORDS]  # a cell, and then its weight
    graphs: Annotated[list[int], MOST_WORDS]

    # What follows from them
    word_at: Annotated[list[Byte], MOST_CELLS]
    bit_at: Annotated[list[Byte], MOST_CELLS]
    members: Annotated[list[list[Int32]], MOST_HOUSES, SET_WORDS]
    peers: Annotated[list[list[Int32]], MOST_CELLS, SET_WORDS]  # by the houses
    apart: Annotated[list[list[Int32]], MOST_CELLS, SET_WORDS]  # by the houses or a constraint

    # For three ways of looking at each demand, how many candidates it had when that last found nothing
    settled: Annotated[list[Int16], 3 * MOST_DEMANDS]
    saved_settled: Annotated[list[Int16], 3 * MOST_DEMANDS]

    # Suppositions meet the same candidates again and again
    edition: int  # it rises when the demands change
    memories: Annotated[list[Memory], MEMORIES]

    # What has been found
    finding_count: int
    effect_count: int
    concluded: int  # the effects that belong to a finding
    findings: Annotated[list[Finding], MOST_FINDINGS]
    effects: Annotated[list[Effect], MOST_WORDS]

    # Room to work in
    masks: Annotated[list[int], MOST_DIGITS]
    common: Annotated[list[int], SET_WORDS]
    untried: Annotated[list[int], MOST_DIGITS]  # these three are for subsets and fish, at each depth
    picked: Annotated[list[int], MOST_DIGITS]
    covered: Annotated[list[int], MOST_DIGITS]
    descent: Descent
    cliques: Annotated[list[int], MOST_TERMS]
    clique_count: int
    stamp: int
    reached: Annotated[list[int], 1 << 19]
    leads_on: Annotated[list[int], 1 << 19]


@inline
def values_at(board: Board, cell: int) -> int:
    """Return a cell's candidates, or its digit."""
    return board.marks.options[cell] | board.marks.placed[cell]


@inline
def are_apart(board: Board, cell: int, other: int) -> bool:
    return board.apart[cell][board.word_at[other]] >> board.bit_at[other] & 1 != 0


@inline
def fail(board: Board, fault: int, culprit: int, digits: int) -> None:
    if not board.marks.fault:
        board.marks.fault, board.marks.culprit, board.marks.missing = fault, culprit, digits


@inline
def strike(board: Board, cell: int, digits: int, least: int = 0, most: int = 0) -> None:
    doomed = board.marks.options[cell] & digits
    if doomed and board.effect_count < MOST_WORDS:
        effect = board.effects[board.effect_count]
        effect.cell, effect.digits, effect.least, effect.most = cell, doomed, least, most
        board.effect_count += 1


@kernel
def strike_common_peers(board: Board, digits: int) -> None:
    """Strike some digits from the cells of `common`."""
    for word in range(board.words):
        for bit in bits(board.common[word]):
            strike(board, word * WIDTH + bit, digits)


@kernel
def conclude(board: Board, way: int, subject: int, digits: int, chosen: int, cover: int) -> None:
    """Make a step of what has been struck, if anything has."""
    if board.effect_count == board.concluded or board.marks.fault:
        board.effect_count = board.concluded
        return
    if board.is_climbing:
        for index in range(board.concluded, board.effect_count):
            remove(board, board.effects[index].cell, board.effects[index].digits)
    _note(board, way, subject, digits, chosen, cover)


@kernel
def conclude_single(board: Board, way: int, cell: int, digit: int, house: int) -> None:
    if not board.marks.fault:
        _note(board, way, cell, digit, 0, house)
        if board.is_climbing:
            place(board, cell, digit)


@inline
def _note(board: Board, way: int, subject: int, digits: int, chosen: int, cover: int) -> None:
    if board.finding_count < MOST_FINDINGS:
        finding = board.findings[board.finding_count]
        finding.way, finding.subject, finding.digits = way, subject, digits
        finding.chosen, finding.cover, finding.end = chosen, cover, board.effect_count
        board.finding_count += 1
    board.concluded = board.effect_count


@inline
def remove(board: Board, cell: int, digits: int) -> None:
    options = board.marks.options[cell]
    board.marks.options[cell] = options & ~digits
    if options and not options & ~digits:
        fail(board, Fault.CELL, cell, 0)


@kernel
def place(board: Board, cell: int, digit: int) -> None:
    """The digit comes as a mask."""
    board.marks.options[cell], board.marks.placed[cell] = 0, digit
    board.marks.unfilled -= 1
    for word in range(board.words):
        for bit in bits(board.peers[cell][word]):
            remove(board, word * WIDTH + bit, digit)


@kernel
def list_places(board: Board, house: int) -> int:
    """Put each digit's places into `masks`, and give the number of empty cells."""
    vacant = 0
    for digit in range(board.size):
        board.masks[digit] = 0
    for at in range(board.size):
        options = board.marks.options[board.houses[house][at]]
        vacant += int(options != 0)
        while options:
            board.masks[lowest(options)] |= 1 << at
            options &= options - 1
    return vacant
