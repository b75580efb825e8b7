"""Plain grids of other sizes that are drawn a row a line. Whatever could be a 9x9 is left alone."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from strategies.rules import ROW_LETTERS, SYMBOLS

from ...alphabets import BLANKS, DRAWN_BLANKS, SIZES, size_for
from ...puzzle import Puzzle
from .assumptions import assumed
from .plain import NUMBER, SAMURAI, USUAL_SIZES, are_small_grids, from_cells, is_layout, with_layout

WIDEST = 400  # characters
WIDEST_MARGIN = 5  # columns, beside the largest grid
UNPLACED = "a grid with an empty edge, which cannot be told from the sheet's margin; write its blanks as 0"

_SAMURAI_ROWS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6
_BAR = re.compile("[|!│┃║]")
_BETWEEN_CELLS = re.compile(r"""[\s,;|!\[\]{}()"'\u2500-\u257f]+""")
_BORDER = re.compile(r"[-=+_*~.:'`#|!,;\[\]\s\u2500-\u257f]*")
_NUMBERINGS = (
    list(map(str, range(26))),
    list(map(str, range(1, 26))),
    ROW_LETTERS,
    SYMBOLS,
    "0" + SYMBOLS,
    "ABCDEFGHJ",
)


class _Row(NamedTuple):
    cells: list[str]
    line: int  # counted from the first row's
    after_gap: bool = False


def drawn_grid(line: str, coming: Iterator[str]) -> tuple[Puzzle | str, int] | None:
    """The grid whose first row is a line, and how many of the coming lines it takes."""
    first = _cells_in(line)
    width, is_compact = len(first), len(first) == len(line.strip())
    if not SIZES[0] <= width <= SIZES[-1] + WIDEST_MARGIN or (width == 9 and len(assumed().alphabet) != 9):
        return None
    filled = [cell for cell in first if cell not in BLANKS]
    if is_compact and size_for(width) and len(set(filled)) < len(filled) - 1:
        return None  # a whole small grid, and no need to wait for more
    ahead = max(2 * width, 9)  # enough to tell a stack of 4x4s from nine rows
    rows = [_Row(first, 0), *itertools.islice(_rows_in(coming), ahead)]
    if [len(row.cells) for row in rows[:21]] == _SAMURAI_ROWS:
        return SAMURAI, rows[20].line
    if is_compact and are_small_grids(
        ["".join(row.cells) for row in rows[:width] if len(row.cells) == width]
    ):
        return None
    placings = list(map(_without_labels, _placings(_without_number(rows))))
    rows, size = placings[0], len(placings[0][0].cells)
    if size not in SIZES or (size == 9 and width != 9):
        return None
    if len(placings) > 1 and all(map(_ends_evenly, placings)) and from_cells(_cells_of(rows[:size])):
        if len(fitting := list(filter(_keeps_its_boxes, placings))) != 1:
            return UNPLACED, placings[-1][size - 1].line
        (rows,) = fitting
    value = from_cells(_cells_of(rows[:size])) if _ends_evenly(rows) else None
    if not isinstance(value, Puzzle):
        return (value, rows[size - 1].line) if value else _damaged(rows)
    if len(layout := _cells_of(rows[size : 2 * size])) == size * size and is_layout(layout):
        return with_layout(value, layout), rows[2 * size - 1].line
    return _with_drawn_boxes(value, line), rows[size - 1].line


def starts_wide_sheet(line: str, coming: Iterator[str]) -> bool:
    """Whether a row of 16 cells, say, is no 4x4, because it and those under it have many higher digits."""
    first = _cells_in(line)
    if "" not in first or not (size := size_for(len(first))):
        return False
    cells = first + _cells_of(list(itertools.islice(_rows_in(coming), 8)))
    return sum(cell.isdecimal() and int(cell) > size for cell in cells) > 3


def _cells_of(rows: Sequence[_Row]) -> list[str]:
    return [cell for row in rows for cell in row.cells]


def _rows_in(lines: Iterator[str]) -> Iterator[_Row]:
    """Up to a line that is neither a row nor a border, or a long gap."""
    between: list[str] = []
    for number, line in enumerate(lines, 1):
        if cells := _cells_in(line):
            yield _Row(cells, number, after_gap=len(between) > 1 or "" in between)
            between = []
        elif _BORDER.fullmatch(line) and len(between) < 4:
            between.append(line.strip())
        else:
            return


def _cells_in(line: str) -> list[str]:
    if len(line) > WIDEST:
        return []
    text = re.sub(r"^\s*\w+\s*=\s*(?=\[)|\s#.*", "", line)
    for delimiter in ",;\t" if "[" not in text and "{" not in text else "":
        cells = [cell.strip(" \"'") for cell in text.split(delimiter)]
        if (
            len(cells) >= SIZES[0]
            and "" in cells
            and all(len(cell) < 2 or NUMBER.fullmatch(cell) for cell in cells)
        ):
            return cells  # a spreadsheet's row, whose blanks are empty
    words = [word for word in _BETWEEN_CELLS.split(text.translate(DRAWN_BLANKS)) if word]
    signs = "".join(words)
    if not re.fullmatch(r"[0-9A-Za-z._*?-]+", signs) or (
        re.search("--|__", text) and _BORDER.fullmatch(text)
    ):
        return []
    if len(words) >= SIZES[0] and all(len(word) == 1 or NUMBER.fullmatch(word) for word in words):
        are_boxes = len(words) == len(_parts_of(text)) and len(signs) == 2 * len(words) <= 10
        return list(signs) if are_boxes else words
    is_prose = signs.isalpha() and not signs.replace("x", "").isupper()
    return [] if is_prose or len(set(map(len, words))) > 1 else list(signs)


def _parts_of(line: str) -> list[str]:
    return [part for part in _BAR.split(line) if part.strip()]


def _equally_wide(rows: Sequence[_Row]) -> list[_Row]:
    """Up to one that is not as wide as the first."""
    return list(itertools.takewhile(lambda row: len(row.cells) == len(rows[0].cells), rows))


def _without_number(rows: list[_Row]) -> list[_Row]:
    """In a sheet, a row that only numbers the grid under it is as wide as that."""

    def number_in(row: _Row) -> int | None:
        number = NUMBER.fullmatch(row.cells[0])
        return int(number[1]) if number and number[1] and not any(row.cells[1:]) else None

    width = len(rows[0].cells)
    head, *body = list(itertools.dropwhile(lambda row: not any(row.cells), _equally_wide(rows))) or rows
    if (number := number_in(head)) is None or len(body) < width or any(row.after_gap for row in body[:width]):
        return rows
    grid, rest = body[:width], body[width:]
    if number + 1 in map(number_in, [row for row in rest if any(row.cells)][:1]) and _keeps_its_boxes(grid):
        return grid
    has_ended = not rest or rest[0].after_gap or not any(rest[0].cells)
    return grid if has_ended and (any(grid[-1].cells) or not _keeps_its_boxes([head, *grid])) else rows


def _placings(rows: list[_Row]) -> list[list[_Row]]:
    """The rows without a sheet's margins, in each way that a grid with an empty edge could lie."""
    width = len(rows[0].cells)
    sheet = _equally_wide(rows)
    filled = [at for at, row in enumerate(sheet) if any(row.cells)]
    used = [at for at in range(width) if any(row.cells[at] for row in sheet)]
    if not filled or (len(filled), len(used)) == (len(sheet), width):
        return [rows]
    numbers = (int(match[1] or 0) for match in map(NUMBER.fullmatch, _cells_of(sheet)) if match)
    least = max(used[-1] + 1 - used[0], SIZES[0], *(number for number in numbers if number <= width))
    is_snug = width == least or (
        width == least + 1 and width in USUAL_SIZES and least not in (9, *USUAL_SIZES)
    )
    if is_snug and len(sheet) % width == 0:
        return [rows]

    def cut(top: int, left: int, size: int) -> list[_Row]:
        rest = itertools.dropwhile(lambda row: not any(row.cells), sheet[top + size :])
        kept = [*sheet[top : top + size], *(row._replace(after_gap=True) for row in rest)]
        return [row._replace(cells=row.cells[left : left + size]) for row in kept]

    ends = {len(sheet), *(at for at, row in enumerate(sheet) if row.after_gap or at not in filled)}
    for size in range(least, min(least + 2, width) + 1):
        if size == 9:  # which is for the standard reader to place
            return [cut(filled[0], min(used[0], width - size), size)]
        tops = [top for top in range(max(0, filled[0] - 2), filled[0] + 1) if top + size in ends]
        tops = [top for top in tops if top + size > filled[-1]] or tops  # or it is one of several
        lefts = range(max(0, used[-1] + 1 - size), min(used[0], width - size) + 1)
        placings = [cut(top, left, size) for top in tops for left in lefts]
        may_be_standard = size == 8 < width and not any(map(_keeps_its_boxes, placings))
        if placings and not may_be_standard:
            return placings
    return [cut(filled[0], min(used[0], width - least), least)]


def _keeps_its_boxes(rows: Sequence[_Row]) -> bool:
    """A grid that is shifted by a row or a column hardly ever does."""
    puzzle = from_cells(_cells_of(rows[: len(rows[0].cells)]))
    if not isinstance(puzzle, Puzzle):
        return False
    houses = ([puzzle.givens[cell] for cell in house.cells] for house in puzzle.rules.houses)
    return all(house.count(sign) == 1 for house in houses for sign in house if sign != ".")


def _without_labels(rows: list[_Row]) -> list[_Row]:
    """The numbers or letters over the columns and before the rows."""

    def is_numbering(cells: Sequence[str]) -> bool:
        return any([cell.upper() for cell in cells] == list(each[: len(cells)]) for each in _NUMBERINGS)

    head, body = [cell for cell in rows[0].cells if cell], rows[1:]
    if body and is_numbering(head):
        has_own_rows = len(body) == len(head) or (len(body) > len(head) and body[len(head)].after_gap)
        rows = body if has_own_rows or len(body[0].cells) == len(head) + 1 else rows
    block = rows[: len(rows[0].cells) - 1]
    is_square = len(rows) > len(block) and not rows[len(block)].after_gap and len(block) != 9
    if not is_square and is_numbering([row.cells[0] for row in block]):
        return [row._replace(cells=row.cells[1:]) for row in block]
    return rows


def _ends_evenly(rows: Sequence[_Row]) -> bool:
    """Whether the first rows make a square, and are not just the start of something else."""
    size = len(rows[0].cells)
    count = len(_equally_wide(rows))
    if count < size:
        return False
    is_one_of_several = count >= 2 * size and count != 9
    return count == size or rows[size].after_gap or is_one_of_several


def _with_drawn_boxes(puzzle: Puzzle, line: str) -> Puzzle:
    """Bars that cut a row into equal parts tell which way the boxes lie."""
    from strategies.variants import grid

    size, parts = puzzle.rules.size, _parts_of(line)
    widths = {len(part.split()) if " " in part.strip() else len(part.strip()) for part in parts}
    if assumed().box or not 1 < len(parts) < size or widths != {size / len(parts)}:
        return puzzle
    return replace(puzzle, rules=grid(size, (len(parts), size // len(parts))))


def _damaged(rows: Sequence[_Row]) -> tuple[str, int] | None:
    """The cause, for what is surely a large grid, or a sheet's small one. The 9x9 reader names the rest."""
    size = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if size in (4, 6):
        rows = [rows[0], *itertools.takewhile(lambda row: not row.after_gap, rows[1:])]
    if len(rows) > size + 2:
        rows = rows[:size]
    cells = _cells_of(rows)
    high = [
        cell
        for cell in cells
        if cell not in BLANKS and (cell.isalpha() or (cell.isdigit() and int(cell) > 9))
    ]
    is_large = size > 10 and len(high) >= len(rows) and not set(cells).isdisjoint([*BLANKS, "", "-1"])
    is_small = size in (4, 6) and {""} < set(cells) <= {"", *SYMBOLS[:size]} and len(set(cells)) > 3
    if len(rows) <= size / 2 or not (is_large or is_small):
        return None
    cause = f"a grid of {len(rows)} rows instead of {size}"
    if odd := next((row for row in rows if len(row.cells) != size), None):
        cause = f"a row of {len(odd.cells)} cells instead of {size}"
    elif len(rows) == size:
        cause = f"a {size}x{size} grid with a symbol that is none of its digits; --alphabet can name them"
    return cause, rows[-1].line
