"""Putting rows together as grids.

A *paragraph* is a stretch of rows with no empty line in it. It can be several grids or a part of
one. Judging whole paragraphs keeps one missing row from shifting every later grid.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..phrasing import counted
from ..puzzle import Puzzle
from . import variants
from .entries import Found, Role
from .fields import LONGEST_PROSE, choose, dotted, plain, puzzle_in_cell, puzzle_of, spaced_puzzle
from .grid_rows import GridRow, parse_row

LONGEST_PARAGRAPH = 900  # rows held back before grids are counted off without seeing the end
_NUMBERINGS = (list("123456789"), list("012345678"))  # of columns or rows
_BORDER_SIGNS = {"-", "_", "*", ""}


class GridBuilder:
    def __init__(self) -> None:
        self._grid: list[GridRow] = []  # from earlier paragraphs, and fewer than nine
        self._paragraph: list[GridRow] = []

    @property
    def is_idle(self) -> bool:
        return not self._grid and not self._paragraph

    def goes_on_with(self, line: str) -> bool:
        """Whether a line is one of a sheet's nine rows, of which the first has come."""
        rows, top = self._paragraph, 0
        if not rows or not rows[-1].in_sheet:
            return False
        while top < len(rows):
            top += 9 if any(rows[top].cells) else 1
        row = parse_row(0, line) if top > len(rows) else None
        return row is not None and len(row.cells) == len(rows[-1].cells)

    def add(self, row: GridRow) -> Iterator[Found]:
        self._paragraph.append(row)
        if len(self._paragraph) > LONGEST_PARAGRAPH:
            rows = self._without_borders(self._paragraph)
            whole = len(rows) - len(rows) % 9
            self._paragraph = rows[:whole]
            yield from self.end_paragraph()
            self._paragraph = rows[whole:]

    def end_paragraph(self) -> Iterator[Found]:
        rows = self._without_borders(self._paragraph)
        self._paragraph = []
        if any(row.in_sheet for row in rows):
            rows = _without_margins(rows)
        rows = _without_captions(rows, len(self._grid))
        if len(self._grid) + len(rows) > 9:
            yield from self._end_grid()
        self._grid += rows
        if len(self._grid) >= 9:
            yield from self._end_grid()

    def end(self) -> Iterator[Found]:
        """Something other than a row has come, so what is unfinished stays so."""
        yield from self.end_paragraph()
        yield from self._end_grid()

    def _end_grid(self) -> Iterator[Found]:
        rows, self._grid = self._grid, []
        if len(rows) % 9 == 0:
            for first in range(0, len(rows), 9):
                yield from map(_read_grid, _side_by_side(rows[first : first + 9]))
        elif all(row.is_blank for row in rows):
            return
        elif len(rows) > 2 or any(not row.fault or len(row.cells) > 16 for row in rows):
            yield _read_grid(rows)

    def _without_borders(self, rows: list[GridRow]) -> list[GridRow]:
        """A row of nothing but dashes, say, is a row only where other rows have dashes as blanks."""
        filled = [row for row in (*self._grid, *rows) if not row.is_blank]
        borders = _BORDER_SIGNS.difference(*(row.cells for row in filled))
        return [row for row in rows if row.in_sheet or not borders.issuperset(row.cells)]


def puzzle_in_text(text: str) -> Puzzle | str | None:
    """The puzzle in a table's cell or a JSON string, which may also be drawn among other lines."""
    if len(text) > LONGEST_PROSE:
        return None
    value = spaced_puzzle(text) or variants.variant_in_text(plain(text)) or puzzle_in_cell(text)
    if value or len(lines := text.splitlines()) < 9:
        return value
    builder = GridBuilder()
    found = [each for line in lines if (row := parse_row(0, plain(line))) for each in builder.add(row)]
    values = [each.value for each in (*found, *builder.end())]
    return choose(values)[0] if values else None


def _side_by_side(rows: list[GridRow]) -> list[list[GridRow]]:
    """The grids in nine rows: several if they divide evenly, with or without empty columns between."""
    width = len(rows[0].cells)
    if width < 18 or any(row.stray or len(row.cells) != width for row in rows):
        return [rows]
    for stride in (9, 10, 11, 12):
        gaps = (cell for row in rows for index, cell in enumerate(row.cells) if index % stride >= 9)
        if (width - 9) % stride == 0 and not any(gaps):
            lefts = range(0, width, stride)
            return [[replace(row, cells=row.cells[left : left + 9]) for row in rows] for left in lefts]
    return [rows]


def _without_captions(rows: list[GridRow], before: int) -> list[GridRow]:
    """Drop a row of column numbers, or a title that looks like a broken row, from a whole grid."""
    if len(rows) % 9 == 1 and len(rows) + before != 9:
        if rows[0].fault or (len(rows) > 1 and rows[0].cells in _NUMBERINGS):
            return rows[1:] if len(rows) > 1 else rows
        if rows[-1].fault:
            return rows[:-1]
    if len(rows) % 9 == 2 and len(rows) > 2 and rows[0].fault and rows[-1].fault:
        return rows[1:-1]
    return rows


def _without_margins(rows: list[GridRow]) -> list[GridRow]:
    """Drop a spreadsheet's empty rows and columns around its grids, where their place is certain."""
    if all(len(row.cells) == 10 for row in rows) and [row.cells[0] for row in rows[-9:]] in _NUMBERINGS:
        return [GridRow(row.line, row.cells[1:], in_sheet=True) for row in rows]  # as pandas writes a grid
    used = [index for row in rows for index, cell in enumerate(row.cells) if cell]
    if not used:
        return rows
    if min(len(row.cells) for row in rows) > 9 and (max(used) - min(used) == 8 or max(used) < 9):
        left = max(0, max(used) - 8)
        rows = [replace(row, cells=row.cells[left : left + 9]) for row in rows]
    marks = "".join("x" if any(row.cells) else " " for row in rows)
    if len(rows) > 9 and not marks[9:].strip():
        return rows[:9]
    kept: list[GridRow] = []
    while len(rows) % 9 and marks.strip():
        top = marks.index("x", len(marks) - len(marks.lstrip()))
        if marks[top + 8 : top + 10] not in ("x", "x "):
            return rows
        kept += rows[top : top + 9]
        marks = " " * (top + 9) + marks[top + 9 :]
    return kept or rows


def read_flat_grid(row: GridRow) -> Found:
    """A whole grid whose cells stand in one row."""
    if row.stray:
        return Found(row.line, row.fault)
    if len(row.cells) != 81:
        return Found(row.line, f"{len(row.cells)} cells instead of 81")
    rows = [GridRow(row.line, row.cells[first : first + 9]) for first in range(0, 81, 9)]
    return _read_grid(rows)._replace(role=None)


def _read_grid(rows: list[GridRow]) -> Found:
    line, widths = rows[0].line, {len(row.cells) for row in rows}
    if len(rows) > 1 and len(widths) == 1 and 9 not in widths:
        return Found(
            line,
            f"a {len(rows)}x{widths.pop()} grid, which is not square or has a digit too high for its size",
        )
    for row in rows:
        if row.fault:
            return Found(row.line, row.fault)
    if len(rows) != 9:
        return Found(line, f"a grid of {counted(len(rows), 'row')} instead of 9")
    cells = [cell or "." for row in rows for cell in row.cells]
    if all(len(cell) == 1 for cell in cells):
        return Found(line, puzzle_of("".join(cells)), role=Role.DRAWING)
    for index, cell in enumerate(cells):
        if len(cell) > 1 and ("0" in cell or len(set(cell)) < len(cell)):
            return Found(
                rows[index // 9].line,
                f"the cell {cell} is neither a digit nor a list of candidates",
            )
    listed = [set(map(int, "123456789" if dotted(cell) in ".?" else cell)) for cell in cells]
    return Found(line, Puzzle.from_candidates(listed), role=Role.POSITION)
