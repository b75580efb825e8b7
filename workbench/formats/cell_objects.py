"""Grids with an object for each cell, and grids with a mask that tells givens from a player's entries."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..language.unreadable import Unreadable
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle
from .cell_lists import cells_in, place_named_in
from .companions import with_progress
from .entries import Value
from .fields import puzzle_of
from .grid_rows import sign_of
from .unread_rules import flat_cells

_VALUES = ("given", "clue", "value", "digit", "val", "number", "num", "v", "text")
_GIVEN = re.compile("given|fixed|frozen|clue|lock|initial|original|read.?only|prefill|preset|reveal|visible")
_OPEN = re.compile("editable|(?<!im)mutable|hidden|blank|empty|hole|unlock")
_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def puzzle_in_objects(items: Sequence[Any]) -> Value | None:
    """Read all 81 cells in order, or those that give their row and column."""
    if not FEWEST_CLUES <= len(items) <= 81 or not any(isinstance(item, dict) for item in items):
        return None
    objects = [
        {name.lower(): value for name, value in item.items()} for item in items if isinstance(item, dict)
    ]
    key = next((key for key in _VALUES if any(str(each.get(key)) in set("23456789") for each in objects)), "")
    cells = [objects.pop(0) if isinstance(item, dict) else {key: item} for item in items]
    signs = [sign_of(str(cell.get(key))) for cell in cells]
    if not key or None in signs or (places := _places_of(cells)) is None:
        return None
    if isinstance(places, Unreadable):
        return places
    grid = dict(zip(places, signs, strict=True))
    puzzle = puzzle_of("".join(grid.get(cell) or "." for cell in range(81)))
    for name in sorted({name for cell in cells for name in cell} - {key}):
        flags = dict(zip(places, (cell.get(name, False) for cell in cells), strict=True))
        mask = [flags.get(cell, False) for cell in range(81)]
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


def _places_of(cells: Sequence[Mapping[str, Any]]) -> Sequence[int] | Unreadable | None:
    numbers = [str(number) for cell in cells for number in _place_of(cell)]
    if not numbers:
        indices = [str(cell.get("index", cell.get("idx"))) for cell in cells]
        if all(re.fullmatch("[0-9]{1,2}", index) for index in indices) and len(cells) == 81:
            return [sorted(map(int, indices)).index(int(index)) for index in indices]
        return range(81) if len(cells) == 81 else None
    if len(numbers) != 2 * len(cells) or not set(numbers) <= set("0123456789"):
        return None
    if not (groups := cells_in([list(map(_place_of, cells))], 9)):
        return Unreadable("counting")
    (places,) = groups
    return places if len(set(places)) == len(places) else None


def _place_of(cell: Mapping[str, Any]) -> list[Any]:
    inner = cell.get("position", cell.get("pos"))
    if isinstance(inner, list):
        return inner
    return place_named_in(inner if isinstance(inner, dict) else cell)
