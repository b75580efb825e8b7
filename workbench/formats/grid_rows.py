"""One row of a drawn grid, in any of the ways that people draw one."""

import re
from dataclasses import dataclass, replace

from .fields import CELL_SIGNS

_BAR = re.compile(r"[|!│┃║╎╏┆┇┊┋¦]")
_BORDER = re.compile(r"""[-=+_*~.:'`#|!\s\u2500-\u257f–—]+""")
_ROW_LABEL = re.compile(r"\s*(?:[A-Ja-j]|[Rr][1-9]):?(?=[\s|!│┃║])")
_PENCILMARKS = re.compile(r"[*#]?([1-9]{1,9})[*#]?|([.0_-])")
_CELL = re.compile(r"(\d{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?|([._*xX-])|null|None|nil|nan|NaN|")
_DATE = re.compile(r"(?:19|20)\d\d([-.])\d\d\1\d\d|\d\d([-.])\d\d\2(?:19|20)\d\d")
# Beside a row: a comment, the end of a matrix, or words past the last bar or an empty cell
_NOTE = re.compile(
    r"""\s(?:#|//|<-).*|\];?\s*$|(?<=[|│┃║])\s[^|│┃║]+$|(?<=[,;\t]{2})"?[^\W\d_] ?[^\W\d_].*"""
)
WIDEST = 2000  # characters
FEWEST_CELLS = 4  # fewer are the number of a puzzle


@dataclass(slots=True)
class GridRow:
    """Each cell is a digit, several candidates, a blank sign, or nothing."""

    line: int
    cells: list[str]
    in_sheet: bool = False  # it may have margins of empty cells
    stray: str = ""  # something that has no place in a grid

    @property
    def is_blank(self) -> bool:
        return not any(cell.strip(".0_*xX-") for cell in self.cells)

    @property
    def fault(self) -> str:
        if self.stray:
            return f"{self.stray!r} in a row of the grid, which is not a digit or a blank"
        return "" if len(self.cells) == 9 else f"a row of {len(self.cells)} cells instead of 9"


def parse_row(number: int, line: str) -> GridRow | None:
    """The row on a line, or None if it is a border or prose."""
    if row := _bare_row(number, line):
        return row
    note = _NOTE.search(line) if len(line) <= WIDEST else None
    if note and not re.search(r"[0-9.]{20}", note[0]):
        row = _bare_row(number, line[: note.start()])
    return row if row and not row.is_blank and (row.in_sheet or not row.fault) else None


def _bare_row(number: int, line: str) -> GridRow | None:
    if len(line) > WIDEST or _DATE.fullmatch(line.strip()):
        return None
    for delimiter in ",;\t":
        if line.count(delimiter) >= 6 and (row := row_of_items(number, line.split(delimiter))):
            return replace(row, in_sheet=True)
    if label := _ROW_LABEL.match(line):
        line = line[label.end() :]
    parts = _BAR.split(line.strip().strip("\"',;"))
    if (
        len(parts) in (5, 6)
        and len(parts[0].split()) == 1
        and parts[0].strip().isdigit()
        and len(parts[0].strip()) == 1
    ):
        parts[0] = ""  # the row's number
    return _row_of(number, parts)


def row_of_items(number: int, items: list[str]) -> GridRow | None:
    """The row that some fields or list items make, if all but a couple of them are cells."""
    items = [item.strip(" \t\"'") for item in items]
    if all(len(item) >= 8 and CELL_SIGNS.issuperset(item) for item in items):  # each is a whole row
        return GridRow(number, list("".join(items))) if all(len(item) <= 10 for item in items) else None
    matches = [_CELL.fullmatch(item) for item in items]
    cells = [match[1] or match[2] or "" for match in matches if match]
    strays = [item for item, match in zip(items, matches, strict=True) if not match]
    if not strays:
        return GridRow(number, cells)
    mistyped = len(strays) <= 2 and len(items) in (9, 81) and max(map(len, strays)) < 20
    if mistyped and any(cells) and all(len(cell) <= 1 for cell in cells):
        return GridRow(number, cells + ["?"] * len(strays), stray=strays[0])
    return None


def is_border(line: str) -> bool:
    return bool(_BORDER.fullmatch(line))


def _row_of(number: int, parts: list[str]) -> GridRow | None:
    words = " ".join(parts).replace("/", " ").replace("·", ".").split()
    signs = "".join(words)
    if len(signs) in (9, 81) and CELL_SIGNS.issuperset(signs):
        return GridRow(number, list(signs))
    marks = [_PENCILMARKS.fullmatch(word) for word in words]
    if len(words) >= 7 and all(marks) and re.search("[1-9]", signs):
        spaced = _spaced_cells(parts) if len(signs) == len(words) else None
        return GridRow(number, spaced or [mark[1] or mark[2] for mark in marks if mark])
    if spaced := _spaced_cells(parts):
        return GridRow(number, spaced)
    strays = [sign for sign in signs if sign not in CELL_SIGNS]
    if not re.search("[0-9]", signs) and (set(signs) != {"."} or not 7 <= len(signs) <= 11):
        return None
    if not strays and len(signs) >= FEWEST_CELLS and (len(signs) < 40 or len(words) > 8):
        return GridRow(number, words if len(words) == 16 else list(signs))
    if len(signs) == 9 and len(strays) <= 2:
        return GridRow(number, list(signs), stray=strays[0])
    return None


def _spaced_cells(parts: list[str]) -> list[str] | None:
    """The cells of a boxed row whose blanks are spaces, read by their positions."""
    inner = parts[1:-1]
    if len(parts) < 5 or parts[0].strip() or parts[-1].strip():
        return None
    if len(inner) == 9:
        cells = [part.strip() for part in inner]
    elif len(inner) == 3 and len({len(part) for part in inner}) == 1 and len(inner[0]) in (3, 5, 7, 9):
        first, stride = {3: (0, 1), 5: (0, 2), 7: (1, 2), 9: (1, 3)}[len(inner[0])]
        cells = [sign.strip() for part in inner for sign in part[first::stride]]
    else:
        return None
    digits = "".join(cells)
    fits = re.fullmatch("[1-9]*", digits) and digits == "".join(inner).replace(" ", "")
    return cells if fits else None
