"""Grids of any outline and digits: rectangles, short houses, and grids that overlap as a samurai's do."""

import functools
import itertools
from collections.abc import Iterable

from ..rules import SAMURAI, Box, House, Place, Rules, numbered, places_in
from .grids import box_for, default_box, grid


@functools.lru_cache(maxsize=64)
def board(rows: int, columns: int, size: int = 0, *, lowest: int = 1, box_cells: int = 0) -> Rules:
    """Return rows, columns and boxes.

    By default the digits, and the cells of a box, are as many as the longer side.

    >>> board(6, 6, 9), board(9, 9, lowest=0).faces
    (<Rules 6x6: 18 houses, 0 constraints>, range(0, 9))
    """
    longest = max(rows, columns)
    size, box_cells = size or longest, box_cells or longest
    if rows == columns == size == box_cells >= 4 and lowest == 1:
        return grid(size)
    bare = Rules(size, (), rows=rows, columns=columns, lowest=lowest)
    return bare.adding(*bare.lines, *numbered("box", bare.blocks(box_for(rows, columns, box_cells))))


def overlapping(corners: Iterable[Place] = SAMURAI, size: int = 9, *, lowest: int = 1) -> Rules:
    """Return grids with their top left corners at some places, counted from 0. Where there is none is a hole.

    >>> overlapping(), len(overlapping().cells)
    (<Rules 21x21: 131 houses, 0 constraints>, 369)
    """
    corners = sorted(set(corners))
    rows, columns = (max(each) + size for each in zip(*corners, strict=True))
    covered = {place for corner in corners for place in places_in(corner, (size, size))}
    holes = frozenset(places_in((0, 0), (rows, columns))) - covered
    bare = Rules(size, (), rows=rows, columns=columns, lowest=lowest, holes=holes)
    houses: list[House] = []
    for kind, box in (("row", (1, size)), ("column", (size, 1)), ("box", default_box(size))):
        starts = [
            start
            for top, left in corners
            if box
            for start in itertools.product(range(top, top + size, box[0]), range(left, left + size, box[1]))
        ]
        houses += numbered(kind, (bare.block(start, box) for start in dict.fromkeys(starts) if box))
    return bare.adding(*houses)


def corners_of(rules: Rules) -> list[Place]:
    """Return the top left corners of the whole grids in some rules: one, unless several overlap."""
    lines = {house.cells for house in rules.full_houses if house.kind in ("row", "column")}

    def has_line(corner: Place, box: Box) -> bool:
        return tuple(rules.block(corner, box)) in lines

    return [
        (top, left)
        for top, left in map(rules.place_of, sorted({cells[0] for cells in lines}))
        if all(
            has_line((top + step, left), (1, rules.size)) and has_line((top, left + step), (rules.size, 1))
            for step in range(rules.size)
        )
    ]
