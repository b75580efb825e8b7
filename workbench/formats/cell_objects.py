"""Grids with an object for each cell, and grids with a mask that tells givens from a player's entries."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import SIZES, size_for
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle, with_progress
from .cell_lists import as_whole, cells_in, place_named_in
from .entries import Value
from .grid_rows import NINE
from .unread_rules import flat_cells
from .variants.plain import grid_of, is_plausible

_VALUES = ("given", "clue", "value", "digit", "val", "number", "num", "v", "text")
_DIGITS = {str(digit) for digit in range(2, 10)}  # a 0 or a 1 may be a flag
_GIVEN = re.compile("given|fixed|frozen|clue|lock|initial|original|read.?only|prefill|preset|reveal|visible")
_OPEN = re.compile("editable|(?<!im)mutable|hidden|blank|empty|hole|unlock")
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def puzzle_in_objects(items: Sequence[Any]) -> Value | None:
    """Read all the cells of a grid in order, or those that give their row and column."""
    if not any(isinstance(item, dict) for item in items):
        return None
    objects = [
        {name.lower(): value for name, value in item.items()} for item in items if isinstance(item, dict)
    ]
    key = next((key for key in _VALUES if any(as_whole(each.get(key)) in _DIGITS for each in objects)), "")
    if not key:
        return None
    cells = [objects.pop(0) if isinstance(item, dict) else {key: item} for item in items]
    signs = [NINE.cell_in(str(cell.get(key)).strip()) for cell in cells]
    for size in _sizes_for(cells):
        if all(sign is not None and len(sign) <= len(str(size)) for sign in signs):
            value = _placed(cells, key, [sign or "." for sign in signs], size)
            if (value and size == 9 and len(cells) >= FEWEST_CLUES) or (size != 9 and is_plausible(value)):
                return value
    return None


def _placed(cells: Sequence[Mapping[str, Any]], key: str, signs: list[str], size: int) -> Value | None:
    if (places := _places_of(cells, size)) is None or isinstance(places, Unreadable):
        return places
    grid = dict(zip(places, signs, strict=True))
    puzzle = grid_of([grid.get(cell, ".") for cell in range(size * size)])
    for name in sorted({name for cell in cells for name in cell} - {key}):
        flags = dict(zip(places, (cell.get(name, False) for cell in cells), strict=True))
        mask = [flags.get(cell, False) for cell in range(size * size)]
        if isinstance(puzzle, Puzzle) and (marked := masked(puzzle, name, mask)):
            return marked
    return puzzle


def masked(grid: Puzzle, name: str, mask: Any) -> Value | None:
    """Return the givens that a mask picks out of a grid, going by its name. None if it is no such mask."""
    truths = [_TRUTHS.get(str(flag).lower()) for flag in flat_cells(mask)]
    if set(truths) != {True, False} or len(truths) != len(grid.givens):
        return None
    is_open = bool(_OPEN.search(name.lower()))
    if not is_open and not _GIVEN.search(name.lower()):
        return None if "." in grid.givens else Unreadable("unnamed-mask", name=name[:40])
    signs = ("." if truth == is_open else sign for sign, truth in zip(grid.givens, truths, strict=True))
    puzzle = replace(grid, givens="".join(signs), marks=None)
    return with_progress(puzzle, grid.position) if "." in grid.givens else puzzle


def _sizes_for(cells: Sequence[Mapping[str, Any]]) -> list[int]:
    """List the sizes that some cells may be of, the likeliest first."""
    numbers = {as_whole(number) for cell in cells for number in _place_of(cell)}
    size = len(numbers) if numbers else size_for(len(cells)) or 0
    return [size, 9] if size in SIZES and size != 9 else [9]


def _places_of(cells: Sequence[Mapping[str, Any]], size: int) -> Sequence[int] | Unreadable | None:
    numbers = [as_whole(number) for cell in cells for number in _place_of(cell)]
    if not numbers:
        indices = [as_whole(cell.get("index", cell.get("idx"))) for cell in cells]
        if len(cells) != size * size:
            return None
        if all(re.fullmatch("[0-9]{1,3}", index) for index in indices):
            return [sorted(map(int, indices)).index(int(index)) for index in indices]
        return range(len(cells))
    is_inside = set(numbers) <= set(map(str, range(size + 1)))
    if len(numbers) != 2 * len(cells) or len(cells) > size * size or not is_inside:
        return None
    if not (groups := cells_in([list(map(_place_of, cells))], size)):
        return Unreadable("counting")
    (places,) = groups
    return places if len(set(places)) == len(places) else None


def _place_of(cell: Mapping[str, Any]) -> list[Any]:
    inner = cell.get("position", cell.get("pos"))
    if isinstance(inner, list):
        return inner
    return place_named_in(inner if isinstance(inner, dict) else cell)
