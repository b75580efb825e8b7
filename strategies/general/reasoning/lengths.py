"""A kernel that tells how many of a climb's findings each of its results rests on.

It takes a finding to rest on all that happened to the cells that it looks at, so a length may be too high.
"""

from typing import Annotated

from ...jit import Byte, Int32, bits, entry, inline, kernel, lowest, popcount, record
from .board import LENGTH, MOST_CELLS, MOST_DIGITS, NONE, WIDTH, Board, Fault, TechniqueId
from .fillings import cell_of, word_of

WORD, WORDS = 62, 16  # a set of findings; those beyond it are counted, but not traced
STILL_THERE = 255


@record
class Lengths:
    words: int  # how many are in use
    options: Annotated[list[Int32], MOST_CELLS]
    remover: Annotated[list[list[Int32]], MOST_CELLS, MOST_DIGITS]  # a finding, or NONE
    behind_cell: Annotated[list[list[int]], MOST_CELLS, WORDS]
    behind: Annotated[list[list[int]], WORD * WORDS + 1, WORDS]  # for each finding, and then the fault
    of_loss: Annotated[list[Byte], MOST_CELLS * MOST_DIGITS]  # at `cell * size + digit`


@entry
def measure(board: Board, lengths: Lengths, cell_count: int, supposed: int, digit: int) -> int:
    """Fill in `of_loss` for the climb from a supposed digit, and give the length of its fault, if any."""
    count = min(board.finding_count, WORD * WORDS)
    lengths.words = count // WORD + 1 if count < WORD * WORDS else WORDS
    for cell in range(cell_count):
        lengths.options[cell] = board.saved.options[cell]
        for word in range(lengths.words):
            lengths.behind_cell[cell][word] = 0
        for each in range(board.size):
            lengths.remover[cell][each], lengths.of_loss[cell * board.size + each] = NONE, STILL_THERE
    _place(board, lengths, supposed, digit, NONE)
    for index in range(count):
        finding = board.findings[index]
        _read(board, lengths, index, finding.way, finding.subject, finding.digits, finding.cover)
        lengths.behind[index][index // WORD] |= 1 << index % WORD
        if finding.way == TechniqueId.NAKED_SINGLE or finding.way == TechniqueId.HIDDEN_SINGLE:
            _place(board, lengths, finding.subject, finding.digits, index)
        for effect in range(board.findings[index - 1].end if index else 0, finding.end):
            _lose(board, lengths, board.effects[effect].cell, board.effects[effect].digits, index)
    marks = board.marks
    if not marks.fault:
        return NONE
    way = TechniqueId.NAKED_SINGLE if marks.fault == Fault.CELL else TechniqueId.CLUE_FILLING
    way = TechniqueId.HIDDEN_SINGLE if marks.fault == Fault.HOUSE else way
    _read(board, lengths, count, way, marks.culprit, marks.missing, marks.culprit)
    return _length(lengths, count) + board.finding_count - count


@entry
def openness(board: Board, cell_count: int) -> int:
    """Tell how far the position is from solved. A cell with few candidates counts for much less."""
    total = 0
    for cell in range(cell_count):
        count = popcount(board.marks.options[cell])
        total += 60 - 60 // count + 2 * count if count else 0
    return total


@kernel
def _read(
    board: Board, lengths: Lengths, index: int, way: int, subject: int, digits: int, cover: int
) -> None:
    for word in range(lengths.words):
        lengths.behind[index][word] = 0
    is_naked = (
        way == TechniqueId.NAKED_PAIR or way == TechniqueId.NAKED_TRIPLE or way == TechniqueId.NAKED_QUAD
    )
    is_fish = TechniqueId.X_WING <= way <= TechniqueId.JELLYFISH or way == TechniqueId.LARGE_FISH
    if way <= TechniqueId.NAKED_SINGLE:
        _read_cell(lengths, index, subject)
    elif is_naked or way == TechniqueId.NAKED_SET:
        for at in bits(board.findings[index].chosen):
            _read_cell(lengths, index, board.houses[subject][at])
    elif is_fish:
        for cell in range(board.cell_count):
            _read_places(lengths, index, cell, digits)
    elif _is_of_a_demand(way):
        for term in range(word_of(board, subject, LENGTH)):
            _read_cell(lengths, index, cell_of(board, subject, term))
    else:
        house = cover if way == TechniqueId.HIDDEN_SINGLE else subject
        for at in range(board.size):
            _read_places(lengths, index, board.houses[house][at], digits)


@inline
def _is_of_a_demand(way: int) -> bool:
    return (
        TechniqueId.THERMOMETER_BOUNDS <= way <= TechniqueId.SIMPLE_CLUE
        or TechniqueId.INNIES_OUTIES <= way <= TechniqueId.CLUE_FILLING
        or TechniqueId.LEFTOVERS <= way <= TechniqueId.WIDE_INNIES_OUTIES
    )


@kernel
def _read_cell(lengths: Lengths, index: int, cell: int) -> None:
    for word in range(lengths.words):
        lengths.behind[index][word] |= lengths.behind_cell[cell][word]


@kernel
def _read_places(lengths: Lengths, index: int, cell: int, digits: int) -> None:
    for digit in bits(digits):
        remover = lengths.remover[cell][digit]
        for word in range(0 if remover == NONE else lengths.words):
            lengths.behind[index][word] |= lengths.behind[remover][word]


@kernel
def _place(board: Board, lengths: Lengths, cell: int, digit: int, index: int) -> None:
    _lose(board, lengths, cell, -1, index)
    lengths.of_loss[cell * board.size + lowest(digit)] = STILL_THERE
    for word in range(board.words):
        for bit in bits(board.peers[cell][word]):
            _lose(board, lengths, word * WIDTH + bit, digit, index)


@kernel
def _lose(board: Board, lengths: Lengths, cell: int, digits: int, index: int) -> None:
    lost = lengths.options[cell] & digits
    lengths.options[cell] ^= lost
    for digit in bits(lost):
        lengths.remover[cell][digit] = index
        length = 0 if index == NONE else min(_length(lengths, index), STILL_THERE - 1)
        lengths.of_loss[cell * board.size + digit] = length
    for word in range(lengths.words if lost and index != NONE else 0):
        lengths.behind_cell[cell][word] |= lengths.behind[index][word]


@inline
def _length(lengths: Lengths, index: int) -> int:
    total = 0
    for word in range(lengths.words):
        total += popcount(lengths.behind[index][word])
    return total
