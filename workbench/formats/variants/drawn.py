"""Plain grids of other sizes that are drawn a row a line. Whatever could be a 9x9 is left alone."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from strategies.rules import ROW_LETTERS, SYMBOLS

from ...alphabets import BLANKS, SIZES, size_for
from ...puzzle import Puzzle
from .assumptions import assumed
from .plain import NUMBER, SAMURAI, are_small_grids, from_cells, is_layout, with_layout

WIDEST = 400  # characters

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
    if not SIZES[0] <= width <= SIZES[-1] + 1 or (width == 9 and len(assumed().alphabet) != 9):
        return None
    filled = [cell for cell in first if cell not in BLANKS]
    if is_compact and size_for(width) and len(set(filled)) < len(filled) - 1:
        return None  # a whole small grid, and no need to wait for more
    rows = [_Row(first, 0), *itertools.islice(_rows_in(coming), 2 * width)]
    if [len(row.cells) for row in rows[:21]] == _SAMURAI_ROWS:
        return SAMURAI, rows[20].line
    if is_compact and are_small_grids(
        ["".join(row.cells) for row in rows[:width] if len(row.cells) == width]
    ):
        return None
    rows = _without_labels(_without_margins(rows))
    size = len(rows[0].cells)
    if size not in SIZES or (size == 9 and width != 9):
        return None
    value = from_cells(_cells_of(rows[:size])) if _ends_evenly(rows) else None
    if not isinstance(value, Puzzle):
        return (value, rows[size - 1].line) if value else _damaged(rows)
    if len(layout := _cells_of(rows[size : 2 * size])) == size * size and is_layout(layout):
        return with_layout(value, layout), rows[2 * size - 1].line
    return _with_drawn_boxes(value, line), rows[size - 1].line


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
    words = [word for word in _BETWEEN_CELLS.split(text.replace("·", ".")) if word]
    signs = "".join(words)
    if not re.fullmatch(r"[0-9A-Za-z._*-]+", signs) or (re.search("--|__", text) and _BORDER.fullmatch(text)):
        return []
    if len(words) >= SIZES[0] and all(len(word) == 1 or NUMBER.fullmatch(word) for word in words):
        are_boxes = len(words) == len(_parts_of(text)) and len(signs) == 2 * len(words) <= 10
        return list(signs) if are_boxes else words
    is_prose = signs.isalpha() and not signs.replace("x", "").isupper()
    return [] if is_prose or len(set(map(len, words))) > 1 else list(signs)


def _parts_of(line: str) -> list[str]:
    return [part for part in _BAR.split(line) if part.strip()]


def _without_margins(rows: list[_Row]) -> list[_Row]:
    """A sheet's empty rows and columns, where they are too many to be the grid's."""
    while not any(rows[0].cells) and len(rows) > len(rows[0].cells):
        rows = rows[1:]
    while not any(rows[-1].cells) and len(rows) > len(rows[0].cells):
        rows = rows[:-1]
    is_low = all(re.fullmatch(r"\d?", cell) for cell in _cells_of(rows))
    widest = max(min(len(rows), 9) if is_low else len(rows), SIZES[0])
    while len(rows[0].cells) > widest and len({len(row.cells) for row in rows}) == 1:
        if not any(row.cells[-1] for row in rows):
            rows = [row._replace(cells=row.cells[:-1]) for row in rows]
        elif not any(row.cells[0] for row in rows):
            rows = [row._replace(cells=row.cells[1:]) for row in rows]
        else:
            break
    return rows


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
    count = len(list(itertools.takewhile(lambda row: len(row.cells) == size, rows)))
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
    """The cause, for what is surely a large grid."""
    size = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if len(rows) > size + 2:
        rows = rows[:size]
    cells = _cells_of(rows)
    high = [
        cell
        for cell in cells
        if cell not in BLANKS and (cell.isalpha() or (cell.isdigit() and int(cell) > 9))
    ]
    if (
        size <= 10
        or len(high) < len(rows)
        or len(rows) <= size / 2
        or set(cells).isdisjoint([*BLANKS, "", "-1"])
    ):
        return None
    cause = f"a grid of {len(rows)} rows instead of {size}"
    if odd := next((row for row in rows if len(row.cells) != size), None):
        cause = f"a row of {len(odd.cells)} cells instead of {size}"
    elif len(rows) == size:
        cause = f"a {size}x{size} grid with a symbol that is none of its digits; --alphabet can name them"
    return cause, rows[-1].line
