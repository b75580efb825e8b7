"""Cages and regions, in the ways that programs list their cells."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from strategies import Cell

from ..puzzles.alphabets import size_for

_PLACE_NAMES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))

_CELLS = re.compile("cells?|coord(?:inate)?s|positions|squares|indices|indexes|members")
_TOTAL = re.compile("(?:cage|target)?_?(?:sum|total|value|target|clue)")
_ASIDE = "(?:cage)?_?(?:id|index|type|kind|name|label|colou?r|size)"
_OF_A_CAGE = re.compile(f"{_CELLS.pattern}|{_TOTAL.pattern}|{_ASIDE}")


def cells_in(groups: Sequence[Any], size: int) -> list[tuple[Cell, ...]] | None:
    """Return the cells of each group, or None if one is no cell or they may count from 0 or from 1.

    >>> cells_in([["r1c1", "R2C1"]], 4), cells_in([[[4, 4], [3, 4]]], 4), cells_in([[1, 2]], 4)
    ([(0, 4)], [(15, 11)], None)
    """
    if not all(isinstance(group, list) and group for group in groups):
        return None
    places = [[_numbers_of(cell) for cell in group] for group in groups]
    widths = {len(place) for group in places for place in group}
    if widths not in ({1}, {2}):
        return None
    numbers = {number for group in places for place in group for number in place}
    count = size if widths == {2} else size * size
    are_named = "c" in str(groups[0][0]).lower() and isinstance(groups[0][0], str)
    firsts = [
        first for first in ((1,) if are_named else (0, 1)) if numbers <= set(range(first, count + first))
    ]
    if len(firsts) != 1:
        return None
    return [
        tuple(sum((n - firsts[0]) * size**at for at, n in enumerate(place[::-1])) for place in group)
        for group in places
    ]


def layout_in(value: Any) -> list[int] | None:
    """Return the region of each cell, from lists of cells that share out a grid evenly."""
    if not isinstance(value, list) or not size_for(len(value) ** 2):
        return None
    groups = [next(_members(each, _CELLS), None) if isinstance(each, Mapping) else each for each in value]
    if not all(isinstance(group, list) and len(group) == len(value) for group in groups):
        return None
    region_of = {cell: at for at, cells in enumerate(cells_in(groups, len(value)) or ()) for cell in cells}
    return [region_of[cell] for cell in sorted(region_of)] if len(region_of) == len(value) ** 2 else None


def cage_in(item: Any) -> tuple[list[Any], int] | None:
    """Return the listed cells and the total of an object or a pair that has nothing more."""
    if isinstance(item, Mapping):
        if not all(_OF_A_CAGE.fullmatch(str(name).lower()) for name in item):
            return None
        item = [*_members(item, _CELLS), *_members(item, _TOTAL)]
    match item:
        case [list(cells), total] | [total, list(cells)] if re.fullmatch("[1-9][0-9]{0,2}", as_whole(total)):
            return cells, int(as_whole(total))
    return None


def size_caged(value: Any) -> int | None:
    """Return the size of the grid that a list of cages covers."""
    cages = list(map(cage_in, value)) if isinstance(value, list) else []
    count = sum(len(cage[0]) for cage in cages if cage)
    return math.isqrt(count) if all(cages) and size_for(count) else None


def place_named_in(cell: Mapping[str, Any]) -> list[Any]:
    """Return the row and the column that an object gives, or else nothing."""
    places = ([cell[row], cell[column]] for row, column in _PLACE_NAMES if {row, column} <= cell.keys())
    return next(places, [])


def as_whole(number: Any) -> str:
    """Some programs write 3 as 3.0."""
    return str(number).removesuffix(".0")


def _members(item: Mapping[str, Any], names: re.Pattern[str]) -> Iterator[Any]:
    return (value for name, value in item.items() if names.fullmatch(str(name).lower()))


def _numbers_of(cell: Any) -> tuple[int, ...]:
    """Return a cell's index, or its row and column; or else nothing."""
    cell = place_named_in(cell) if isinstance(cell, Mapping) else cell
    text = ",".join(map(as_whole, cell)) if isinstance(cell, list) else as_whole(cell)
    match = re.fullmatch(r"([0-9]{1,3})(?:, ?([0-9]{1,2}))?|[Rr]([0-9]{1,2})[Cc]([0-9]{1,2})", text)
    return tuple(int(number) for number in match.groups() if number) if match else ()
