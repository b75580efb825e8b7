"""Telling the size of a drawn grid from the lines that are coming. Whatever could be a 9x9 is one."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from strategies.rules import ROW_LETTERS, SYMBOLS

from ..puzzles.alphabets import BLANKS, SIZES, size_for
from .grid_rows import GridRow, Shape, is_border, parse_row, widths_of
from .variants.assumptions import assumed
from .variants.plain import are_small_grids, from_cells, is_layout

WIDEST = 400  # characters
WIDEST_MARGIN = 5  # columns, beside the largest grid

_GAP = re.compile(" {3,}")
_SAMURAI_ROWS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6
_NUMBERS = [str(number) for number in range(26)]
_NUMBERINGS = (_NUMBERS, _NUMBERS[1:], ROW_LETTERS, SYMBOLS, "0" + SYMBOLS, "ABCDEFGHJ")


def shape_at(line: str, coming: Callable[[], Iterator[str]]) -> Shape | None:
    """Return the shape of the grid that a line begins, unless it is a 9x9 of digits or no grid."""
    if len(line) > WIDEST:
        return None
    is_heading = len(names := line.split()) < 9 and _is_numbering(names)  # its spaces are no blanks
    if not (is_heading or assumed().alphabet) and (row := parse_row(0, line)) and not row.fault(9):
        return None
    widths = (width for width in widths_of(line) if SIZES[0] <= width <= SIZES[-1] + WIDEST_MARGIN)
    damaged = None
    for shape in (Shape(width, has_letters) for width in widths for has_letters in (False, True)):
        if (first := parse_row(0, line, shape)) and (rows := _rows_from(first, line, shape, coming())):
            if _begin_a_grid(rows, shape):
                return shape
            if not damaged and "[" not in line and _is_large_and_damaged(rows, shape.size):
                damaged = shape
    left, *others = _GAP.split(line.strip())  # grids may stand side by side
    if not damaged and others and len(left) >= SIZES[0] and {len(each) for each in others} == {len(left)}:
        return shape_at(left, lambda: (_GAP.split(each.strip())[0] for each in coming()))
    return damaged


def is_samurai(rows: Sequence[GridRow]) -> bool:
    return [len(row.cells) for row in rows[:21]] == _SAMURAI_ROWS


def without_labels(rows: list[GridRow]) -> list[GridRow]:
    """Return the rows without the numbers or letters over the columns and before each row."""
    head, body = [cell for cell in rows[0].cells if cell], rows[1:]
    if body and len(head) >= SIZES[0] and _is_numbering(head):
        has_own_rows = len(body) % len(head) == 0 and len(rows) % len(head) != 0
        rows = body if has_own_rows or len(body[0].cells) == len(head) + 1 else rows
    size = len(rows[0].cells) - 1
    is_one_wider = len(rows) == size and {len(row.cells) for row in rows} == {size + 1}
    if is_one_wider and _is_numbering([row.cells[0] for row in rows]):
        return [row.part(1, size) for row in rows]
    return rows


def _is_numbering(cells: Sequence[str]) -> bool:
    return any([cell.upper() for cell in cells] == list(each[: len(cells)]) for each in _NUMBERINGS)


def _rows_from(first: GridRow, line: str, shape: Shape, coming: Iterator[str]) -> list[GridRow]:
    """Return enough rows to judge by; or none, if each is a whole small grid."""
    size, is_compact = shape.size, len(first.cells) == len(line.strip())
    filled = [cell for cell in first.cells if cell not in BLANKS]
    is_small_grid = is_compact and size_for(size) and len(set(filled)) < len(filled) - 1
    if is_small_grid or abs(len(first.cells) - size) > 1:
        return []  # so there is no need to wait for more
    # That many rows tell a stack of 4x4s from nine rows.
    rows = [first, *itertools.islice(_rows_in(coming, shape), max(2 * size, 9) + 1)]
    whole = ["".join(row.cells) for row in rows[:size] if len(row.cells) == size]
    return [] if is_compact and not is_samurai(rows) and are_small_grids(whole or [""]) else rows


def _begin_a_grid(rows: list[GridRow], shape: Shape) -> bool:
    first, size = rows[0], shape.size
    if is_samurai(rows):
        return True
    if first.in_sheet and any("" in row.cells for row in rows):
        return len(first.cells) == size and _is_sheet(rows, shape)
    paragraph = [first, *(row for number, row in enumerate(rows[1:], 1) if row.line == number)]
    rows = without_labels(paragraph) + rows[len(paragraph) :]
    count = len(list(itertools.takewhile(lambda row: not row.fault(size), rows)))
    cells = [cell for row in rows[:size] for cell in row.cells]
    if count == size or (count > size and _is_after_gap(rows, size)) or (count >= 2 * size and count != 9):
        if is_layout(cells) or from_cells(cells):
            return size != 9 or shape.has_letters
        if size < 9 and max(map(len, cells)) > 1:
            return set("".join(cells)) <= {*SYMBOLS[:size], *BLANKS}  # pencilmarks
    return False


def _rows_in(lines: Iterator[str], shape: Shape) -> Iterator[GridRow]:
    """The rows end at other text or a long gap. A row's `line` skips a number at a short gap."""
    between: list[str] = []
    number = 0
    for line in lines:
        if (row := parse_row(0, line, shape)) and not (is_border(line) and ("--" in line or "__" in line)):
            number += 1 + (len(between) > 1 or "" in between)
            yield replace(row, line=number)
            between = []
        elif (is_border(line) or not line.strip(" ,;[]")) and len(between) < 4:
            between.append(line.strip())
        else:
            return


def _is_after_gap(rows: Sequence[GridRow], index: int) -> bool:
    return rows[index].line > rows[index - 1].line + 1


def _is_sheet(rows: Sequence[GridRow], shape: Shape) -> bool:
    """A row of 16 cells is a whole 4x4, unless it and those under it have higher digits."""
    alike = list(itertools.takewhile(lambda row: len(row.cells) == shape.size and not row.stray, rows))
    cells = {cell for row in alike for cell in row.cells}
    has_low_digits = (small := size_for(shape.size)) and cells <= {"", *BLANKS, *SYMBOLS[:small]}
    if not alike or (has_low_digits and sum(map(bool, alike[0].cells)) > 2):
        return False
    has_all_letters = shape.has_letters or (not any(row.stray for row in rows) and len(alike) == len(rows))
    fewest = 3 if has_all_letters else min(shape.size, 9)
    return len(alike) >= fewest and len(cells) > 2 and max(map(len, cells)) <= 2


def _is_large_and_damaged(rows: Sequence[GridRow], size: int) -> bool:
    cells = [cell for row in rows[: size + 2] for cell in row.cells]
    filled = (cell for cell in cells if cell not in BLANKS)
    high = [cell for cell in filled if cell.isalpha() or (cell.isdigit() and int(cell) > 9)]
    is_usual_width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] == size
    has_blanks = not set(cells).isdisjoint([*BLANKS, "", "?"])
    return size > 10 and is_usual_width and has_blanks and len(high) >= min(len(rows), size) > size / 2
