"""The arguments of items: cells, lines, numbers and labels."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote

from strategies import Cell, Rules
from strategies.rules import Extra, Place, Shape

from ...language.unreadable import refusal

PLACES = "123456789abcdefghijklmnop"  # of rows and columns, and the labels of regions
BETWEEN_SEGMENTS = "-"

Item = list[str]


def names_of(board: Rules) -> list[str]:
    """Return the name of each cell."""
    return _names(board.shape, board.extras)[0]


def cells_by_name(board: Rules) -> dict[str, Cell]:
    """Return the cell that has each name, in capitals."""
    return _names(board.shape, board.extras)[1]


@functools.lru_cache(maxsize=64)
def _names(shape: Shape, extras: tuple[Extra, ...]) -> tuple[list[str], dict[str, Cell]]:
    places = itertools.product(range(shape[0]), range(shape[1]))
    names = [place_name(place) for place in places if place not in shape[2]]
    names += [name for extra in extras for name in extra.cell_names]
    return names, {name.upper(): cell for cell, name in enumerate(names)}


def place_name(place: Place) -> str:
    return f"R{PLACES[place[0]]}C{PLACES[place[1]]}"


def place_in(name: str) -> Place:
    if not (match := re.fullmatch("r([1-9a-p])c([1-9a-p])", name.lower())):
        raise refusal("iss-arguments")
    return PLACES.index(match[1]), PLACES.index(match[2])


def cells_in(names: Sequence[str], board: Rules) -> tuple[Cell, ...]:
    known = cells_by_name(board)
    try:
        return tuple([known[name.upper()] for name in names])
    except KeyError as error:
        raise refusal("iss-cell", name=error.args[0][:20], rows=board.rows, columns=board.columns) from None


def number_in(text: str, *, is_signed: bool = False) -> int:
    figures = text.removeprefix("-") if is_signed else text
    if not (figures.isascii() and figures.isdigit() and len(figures) <= 6):
        raise refusal("iss-number", text=text[:20])
    return int(text)


def numbers_in(text: str) -> tuple[int, ...]:
    return tuple(map(number_in, text.split("_")))


@functools.lru_cache(maxsize=256)
def line_in(name: str, board: Rules) -> tuple[Cell, ...]:
    """Return the row `R3`, or the column `C12`, which may also be written `Cc`."""
    kind, place = name[:1].upper(), name[1:]
    if re.fullmatch("1[0-9]|2[0-5]", place):
        place = PLACES[int(place) - 1]
    if kind == "R":
        return cells_in([f"R{place}C{other}" for other in PLACES[: board.columns]], board)
    return cells_in([f"R{other}{kind}{place}" for other in PLACES[: board.rows]], board)


def line_name(cells: Sequence[Cell], board: Rules) -> str:
    (row, column), (last_row, _) = board.place_of(cells[0]), board.place_of(cells[-1])
    return f"R{row + 1}" if row == last_row else f"C{column + 1}"


def segments_in(names: Sequence[str], board: Rules) -> tuple[tuple[Cell, ...], ...]:
    parts = "~".join(names).split(BETWEEN_SEGMENTS)
    return tuple(cells_in(list(filter(None, part.split("~"))), board) for part in parts)


def segment_names(segments: Sequence[Sequence[Cell]], board: Rules) -> Item:
    names = names_of(board)
    return [each for cells in segments for each in (BETWEEN_SEGMENTS, *(names[cell] for cell in cells))][1:]


def labelled_groups(arguments: Item) -> Iterator[tuple[str, Item]]:
    """An empty argument ends a group of cells, and one that begins with `_` labels those that follow."""
    label = ""
    for is_names, run in itertools.groupby(arguments, lambda each: each[:1] not in ("", "_")):
        if is_names:
            yield label, list(run)
        else:
            for argument in filter(None, run):
                label = unquote(argument[1:])


def escaped(text: str) -> str:
    """Return the text, free of the signs that ISS's text, a table or a shell gives a meaning to."""
    return quote(text, safe="").replace(".", "%2E").replace("~", "%7E")
