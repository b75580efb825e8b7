"""A random full grid. It has a search of its own, so that the solvers stay free to change theirs."""

from typing import Annotated

from ..jit import Byte, Int16, bits, clear, inline, kernel, popcount, record, table
from .board import Grid
from .dice import Dice, Permutation, below, shuffle
from .tables import ALL_NINE, HOUSES_OF

_NTH_DIGIT = table(((*bits(digits), *[0] * (9 - popcount(digits))) for digits in range(512)), Byte)


@record
class Filling:
    digits: Annotated[list[Byte], 81]  # 0..8
    untried: Annotated[list[Int16], 81]
    held: Annotated[list[Int16], 27]  # for each house, its digits
    rows: Permutation
    columns: Permutation
    thirds: Permutation
    lines: Permutation


@kernel
def fill_grid(dice: Dice, filling: Filling, solution: Grid) -> None:
    """Filling in reading order treats the top and the bottom differently. The shuffle evens that out."""
    _search(dice, filling)
    _shuffle_lines(dice, filling, filling.rows)
    _shuffle_lines(dice, filling, filling.columns)
    transposed = below(dice, 2)
    for row in range(9):
        for column in range(9):
            digit = filling.digits[filling.rows.at[row] * 9 + filling.columns.at[column]]
            solution.digits[column * 9 + row if transposed else row * 9 + column] = digit + 1


@inline
def _search(dice: Dice, filling: Filling) -> None:
    clear(filling.held)
    cell, untried = 0, ALL_NINE
    while True:
        while not untried:
            cell -= 1
            _toggle(filling, cell)
            untried = filling.untried[cell]
        digit = _NTH_DIGIT[untried][below(dice, popcount(untried))]
        filling.digits[cell], filling.untried[cell] = digit, untried ^ 1 << digit
        _toggle(filling, cell)
        cell += 1
        if cell == 81:
            return
        untried = ALL_NINE
        for k in range(3):
            untried &= ~filling.held[HOUSES_OF[cell][k]]


@inline
def _toggle(filling: Filling, cell: int) -> None:
    for k in range(3):
        filling.held[HOUSES_OF[cell][k]] ^= 1 << filling.digits[cell]


@kernel
def _shuffle_lines(dice: Dice, filling: Filling, order: Permutation) -> None:
    """An order of the rows or the columns that keeps the boxes whole."""
    shuffle(dice, filling.thirds, 3)
    for third in range(3):
        shuffle(dice, filling.lines, 3)
        for line in range(3):
            order.at[third * 3 + line] = filling.thirds.at[third] * 3 + filling.lines.at[line]
