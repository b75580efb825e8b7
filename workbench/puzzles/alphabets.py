"""The symbols in which plain grids write their digits and blanks, and how to tell which are meant."""

import functools
import math
import string
from collections.abc import Sequence

from strategies import Cell, Position
from strategies.rules import ROW_LETTERS, SYMBOLS

from ..language.unreadable import refusal
from ..support.errors import WorkbenchError

BLANKS = ".0_*xX-"
DRAWN_BLANKS = str.maketrans("·□–", "..-")  # as a word processor or a web page has them
SIZES = range(4, len(SYMBOLS) + 1)

_FROM_ZERO = "0" + SYMBOLS
_IN_ORDER = string.digits + string.ascii_uppercase


def size_for(cells: int) -> int | None:
    """Return the side of a grid with so many cells."""
    size = math.isqrt(cells)
    return size if size * size == cells and size in SIZES else None


def restricted_cells(position: Position) -> dict[Cell, list[int]]:
    """Return the face values that are left in each cell that has had candidates struck out."""
    cells = enumerate(zip(position.candidates, position.unmarked.candidates, strict=True))
    return {cell: sorted(map(position.rules.face, left)) for cell, (left, every) in cells if left != every}


def parse_alphabet(text: str) -> str:
    """Return a symbol for each digit, from a list of them in which `A-F` stands for a range.

    >>> parse_alphabet("0-F"), parse_alphabet("1-9a-c"), parse_alphabet("WORD")
    ('0123456789ABCDEF', '123456789abc', 'WORD')
    """
    order = _IN_ORDER.lower() if text.islower() else _IN_ORDER
    symbols, *rest = text.split("-")
    for part in rest:
        first, last = order.find(symbols[-1:] or "?"), order.find(part[:1] or "?")
        symbols += order[first + 1 : last] + part if 0 <= first < last else "-"
    if not (symbols.isascii() and symbols.isalnum() and len(set(symbols.upper())) == len(symbols) in SIZES):
        raise WorkbenchError(
            f"an alphabet is {SIZES[0]} to {SIZES[-1]} different digits and letters, "
            f"such as 1-9A-G, 0-9A-F or A-P, and not {text!r}"
        )
    if len(symbols) == 9 and not symbols.isalpha() and symbols != SYMBOLS[:9]:
        raise WorkbenchError("a 9x9 is written in 1-9 or in letters")
    return symbols


def guess_alphabet(cells: str) -> str | None:
    """Return the usual alphabet that a grid's characters are in, if there is one.

    >>> [guess_alphabet(start.ljust(256, "."))[-3:] for start in ("1G", "AB", "0a")]
    ['EFG', 'NOP', 'def']
    """
    size = math.isqrt(len(cells))
    signs = set(cells.upper()) - set(".-_*")
    if size < 24 or cells.upper().count("X") > size or any(map(str.isdigit, signs - {"0"})):
        signs.discard("X")
    choices = [SYMBOLS[:size], ROW_LETTERS[:size]]
    if signs - {"0"} and all(map(str.isalpha, signs - {"0"})):
        choices.reverse()
    if size > 9 and "0" in signs and (cells.count("0") <= size or set(cells) & set(BLANKS) != {"0"}):
        choices.insert(0, _FROM_ZERO[:size])  # the zeros are too few to be the blanks, or others are
    alphabet = next((choice for choice in choices if signs <= {*choice, "0"}), None)
    is_lower = cells.replace("x", "").replace("X", "").islower()
    return alphabet.lower() if alphabet and is_lower else alphabet


def digits_by(cells: Sequence[str], alphabet: str) -> list[int]:
    """0 for a blank. Raises `ValueError` for a symbol that is neither."""
    values = _digits_of_symbols(alphabet)
    try:
        return [values[cell] for cell in cells]
    except KeyError as error:
        raise refusal("character", sign=error.args[0], cell=cells.index(error.args[0]) + 1) from None


@functools.lru_cache(maxsize=32)
def _digits_of_symbols(alphabet: str) -> dict[str, int]:
    values = dict.fromkeys(BLANKS, 0)
    for digit, symbol in enumerate(alphabet, 1):
        values[symbol] = values[symbol.swapcase()] = digit
    return values
