"""Putting rows together as grids of any size.

A *paragraph* is a stretch of rows with no empty line in it. It can be several grids or a part of
one. Judging whole paragraphs keeps one missing row from shifting every later grid.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import SIZES
from ..puzzles.puzzle import Puzzle
from . import variants
from .entries import Found, GridRole, Value
from .fields import dotted
from .grid_rows import NINE, GridRow, Shape, in_plain_signs, parse_row
from .grid_sizes import is_samurai, shape_at, without_labels
from .sheets import grids_in
from .variants.assumptions import assumed, with_box
from .variants.plain import grid_of

LONGEST_PARAGRAPH = 900  # rows held back before grids are counted off without seeing the end
_BORDER_SIGNS = {"-", "_", "*", ""}


class GridBuilder:
    """This takes rows one at a time, and gives each grid once it is known to be whole."""

    def __init__(self) -> None:
        self.shape = NINE  # of the grid under way
        self._size = NINE.size  # which a sheet or a list may overrule
        self._grid: list[GridRow] = []  # from earlier paragraphs, and too few for a grid
        self._paragraph: list[GridRow] = []

    def row_of_other_size(
        self, number: int, line: str, coming: Callable[[], Iterator[str]]
    ) -> tuple[GridRow, Shape] | None:
        """Return the row on a line, if it is one of a sheet, or of a grid that is no 9x9 of digits."""
        rows, size = self._paragraph, self.shape.size
        row = parse_row(number, line, self.shape) if self._grid or rows else None
        if row and rows and rows[-1].in_sheet and row.in_sheet and len(row.cells) == len(rows[-1].cells):
            return row, self.shape
        is_like_the_last = row and rows and (self._is_unfinished or len(row.cells) == len(rows[-1].cells))
        if row and self.shape != NINE and (not row.fault(size) or is_like_the_last):
            return row, self.shape
        shape = shape_at(line, coming)
        return (row, shape) if shape and (row := parse_row(number, line, shape)) else None

    @property
    def _is_unfinished(self) -> bool:
        count = len(self._grid) + len(self._without_borders(self._paragraph))
        return count % self.shape.size != 0 or self.shape.size > 9

    @property
    def is_idle(self) -> bool:
        """Tell whether no grid has been begun."""
        return not (self._paragraph or self._grid)

    def add(self, row: GridRow, shape: Shape = NINE) -> Iterator[Found]:
        if shape != self.shape:
            yield from self.end()
            self.shape = shape
        self._paragraph.append(row)
        if len(self._paragraph) > LONGEST_PARAGRAPH:
            rows = self._without_borders(self._paragraph)
            gaps = (at for at in reversed(range(len(rows) // 2, len(rows))) if not any(rows[at].cells))
            whole = next(gaps, 0) if rows and len(rows[0].cells) != self.shape.size else 0
            whole = whole or len(rows) - len(rows) % self.shape.size
            self._paragraph = rows[:whole]
            yield from self.end_paragraph()
            self._paragraph = rows[whole:]

    def end_paragraph(self) -> Iterator[Found]:
        labelled, self._paragraph = self._without_borders(self._paragraph), []
        rows = without_labels(labelled) if labelled and not self._grid else labelled
        expected = len(rows) if rows and rows[-1] is not labelled[-1] else self.shape.size
        if not any(row.in_sheet and "" in row.cells for row in rows):
            yield from self._take(rows, expected)
            return
        for placed, size, line in grids_in(rows, expected):
            yield from [Found(line, placed)] if isinstance(placed, Unreadable) else self._take(placed, size)

    def end(self) -> Iterator[Found]:
        """Something other than a row has come, so what is unfinished stays so."""
        yield from self.end_paragraph()
        yield from self._end_grid()

    def _take(self, rows: list[GridRow], size: int) -> Iterator[Found]:
        widths = {len(row.cells) for row in rows}
        if self.shape == NINE and widths == {len(rows)} and len(rows) in SIZES and not self._grid:
            size = len(rows)  # as in a list, whose size is not known before its end
        rows = _without_captions(rows, len(self._grid), size)
        if len(self._grid) + len(rows) > size:
            yield from self._end_grid()
        self._grid, self._size = self._grid + rows, size if rows else self._size
        if len(self._grid) >= size:
            yield from self._end_grid()

    def _end_grid(self) -> Iterator[Found]:
        rows, size, self._grid = self._grid, self._size, []
        if is_samurai(rows):
            yield Found(rows[0].line, Unreadable("samurai"))
        elif len(rows) % size == 0:
            for first in range(0, len(rows), size):
                yield from (_read_grid(each, size) for each in _side_by_side(rows[first : first + size]))
        elif all(row.is_blank for row in rows):
            return
        elif len(rows) > 2 or any(not row.fault(size) or len(row.cells) > 16 for row in rows):
            yield _read_grid(rows, size)

    def _without_borders(self, rows: list[GridRow]) -> list[GridRow]:
        """A row of nothing but dashes, say, is a row only where other rows have dashes as blanks."""
        filled = [row for row in (*self._grid, *rows) if not row.is_blank]
        borders = _BORDER_SIGNS.difference(*(row.cells for row in filled))
        return [row for row in rows if row.in_sheet or not borders.issuperset(row.cells)]


def overlapping_at(line: str, coming: Callable[[], Iterator[str]]) -> tuple[Puzzle, int] | None:
    """Read a samurai or its like, decorated as any grid may be, and count the coming lines that it takes."""
    return variants.overlapping_at(in_plain_signs(line), lambda: map(in_plain_signs, coming()))


def grids_of(rows: Iterable[GridRow | None], shape: Shape = NINE) -> list[Found]:
    """Return the grids that some rows make. None among them ends a grid."""
    builder = GridBuilder()
    return [each for row in (*rows, None) for each in (builder.add(row, shape) if row else builder.end())]


def read_flat_grid(row: GridRow) -> Found:
    """Read a whole 9x9 whose cells stand in one row."""
    if row.stray or len(row.cells) != 81:
        fault = row.fault(81) if row.stray else None
        return Found(row.line, fault or Unreadable("cells", count=len(row.cells), wanted=81))
    rows = [GridRow(row.line, row.cells[first : first + 9]) for first in range(0, 81, 9)]
    return _read_grid(rows, 9)._replace(role=None)


def _side_by_side(rows: list[GridRow]) -> list[list[GridRow]]:
    """Split rows into several grids if they divide evenly, with or without empty columns between."""
    size, width = len(rows), len(rows[0].cells)
    if width < 2 * size or any(row.stray or len(row.cells) != width for row in rows):
        return [rows]
    for stride in range(size, size + 4):
        gaps = (cell for row in rows for index, cell in enumerate(row.cells) if index % stride >= size)
        if (width - size) % stride == 0 and not any(gaps):
            lefts = range(0, width, stride)
            return [[row.part(left, size) for row in rows] for left in lefts]
    return [rows]


def _without_captions(rows: list[GridRow], before: int, size: int) -> list[GridRow]:
    """Drop a title that looks like a broken row from a whole grid."""
    if len(rows) % size == 1 and len(rows) + before != size:
        if rows[0].fault(size):
            return rows[1:] if len(rows) > 1 else rows
        if rows[-1].fault(size):
            return rows[:-1]
    if len(rows) % size == 2 and len(rows) > 2 and rows[0].fault(size) and rows[-1].fault(size):
        return rows[1:-1]
    return rows


def _read_grid(rows: list[GridRow], size: int) -> Found:
    line, widths = rows[0].line, {len(row.cells) for row in rows}
    cells = [cell or "." for row in rows for cell in row.cells]
    role = GridRole.POSITION if size <= 9 and any(len(cell) > 1 for cell in cells) else GridRole.DRAWING
    if len(rows) > 1 and len(widths) == 1 and size not in widths:
        return Found(line, Unreadable("oblong", rows=len(rows), columns=widths.pop()))
    for row in rows:
        if fault := row.fault(size):
            return Found(row.line, fault, role=role)
    if len(rows) != size:
        return Found(line, Unreadable("rows", count=len(rows), size=size), role=role)
    if role is GridRole.DRAWING:
        value = grid_of(cells) or Unreadable("symbol", size=size)
        return Found(line, _with_drawn_boxes(value, rows), role=role)
    rules = assumed().grid(size)
    for index, cell in enumerate(cells):
        if len(cell) > 1 and (len(set(cell)) < len(cell) or not set(map(int, cell)) <= set(rules.digits)):
            return Found(rows[index // size].line, Unreadable("candidates", cell=cell), role=role)
    listed = [set(rules.digits if dotted(cell) in ".?" else map(int, cell)) for cell in cells]
    return Found(line, Puzzle.from_candidates(listed, rules=rules), role=role)


def _with_drawn_boxes(value: Value, rows: list[GridRow]) -> Value:
    """Bars that cut the rows into equal parts tell which way the boxes lie."""
    size, stacks = len(rows), Counter(row.stacks for row in rows).most_common(1)[0][0]
    return with_box(value, (stacks, size // stacks) if 1 < stacks < size and not assumed().box else None)
