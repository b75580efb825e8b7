"""One row of a drawn grid, in any of the ways that people draw one."""

import re
from dataclasses import dataclass, replace

from ..alphabets import DRAWN_BLANKS
from .fields import CELL_SIGNS, UNCOMPUTED, UNKNOWN

_BAR = re.compile(r"[|!│┃║╎╏┆┇┊┋¦]")
_BORDER = re.compile(r"""[-=+_*~.:'`#|!\s\u2500-\u257f–—]+""")
_ROW_LABEL = re.compile(r"\s*(?:[A-Ja-j]|[Rr][1-9]):?(?=[\s|!│┃║])")
_ROW_NAME = re.compile(r"\s*(?:(?:Row|row|ROW) ?\d\b:?|第 ?\w ?行:?|\d[:)]\s)")
# Candidates among the labels of a step: a389, (3)89, 1-23, *26
_LABEL = r"[-+*#@^$%&~'()\[\]{}<>]"
_PENCILMARKS = re.compile(
    rf"(?!-\d$|u\d)[A-Za-z]{{0,2}}(?:{_LABEL}{{0,2}}[1-9]){{1,9}}{_LABEL}{{0,2}}[A-Za-z]{{0,2}}|[.0_?-]"
)
_CELL = re.compile(
    r"(\d{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?|([._*xX?-])|(-1(?:\.0+)?)|null|Null|NULL|None|nil|nan|NaN|NA|<NA>|undefined|<>|~|"
)
_RATING = re.compile(r"(?:ED=)?(\d\d?\.\d)/(\d\d?\.\d)/(\d\d?\.\d)")
_QUOTED_ROW = re.compile(r"""["']([0-9._*xX? -]{9})(?:\\n)?["']""")
_DATE = re.compile(r"(?:19|20)\d\d([-.])\d\d\1\d\d|\d\d([-.])\d\d\2(?:19|20)\d\d")
_NOTE = re.compile(
    r"""\s(?: [#%(\[] | // | <- | [^\W\d_xX]{2} | [^\x00-\u2e7f]  # a comment, or words
            | \d\d?\.\d(?:[/\s]|$) ).*                            # a rating
      | \];?\s*$                                                  # the end of a matrix
      | (?<=[|│┃║])\s[^|│┃║]+$                                    # anything past the last bar
      | (?<=[,;\t]{2})"?[^\W\d_][ ]?[^\W\d_].*                    # words past an empty cell
    """,
    re.VERBOSE,
)
WIDEST = 2000  # characters
_RULING = {"", "-", "_", "*"}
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
        return not "".join(self.cells).strip(".0_*xX?-")

    @property
    def fault(self) -> str:
        if self.stray:
            return f"{self.stray!r} in a row of the grid, which is not a digit or a blank"
        return "" if len(self.cells) == 9 else f"a row of {len(self.cells)} cells instead of 9"


def parse_row(number: int, line: str) -> GridRow | None:
    """The row on a line, or None if it is a border or prose."""
    if len(line) > WIDEST or _DATE.fullmatch(line.strip()) or _is_rating(line.strip()):
        return None
    if (name := _ROW_NAME.match(line)) and (row := parse_row(number, line[name.end() :])) and not row.fault:
        return row
    whole = _bare_row(number, line)
    if whole and (whole.in_sheet or not whole.fault or len(whole.cells) == 81):
        return whole
    note = _NOTE.search(line)
    row = _bare_row(number, line[: note.start()]) if note and not re.search(r"[0-9.]{20}", note[0]) else None
    return row if row and set(row.cells) - _RULING and (row.in_sheet or not row.fault) else whole


def sign_of(item: str) -> str | None:
    """A digit or a blank sign for a list's item, nothing for an empty one, or None if it is no cell."""
    sign = _cell_in(item.strip())
    return sign if sign is None or len(sign) <= 1 else None


def _cell_in(item: str) -> str | None:
    match = _CELL.fullmatch(item)
    return match and (match[1] or match[2] or (UNKNOWN if match[3] else ""))


def _is_rating(text: str) -> bool:
    """ER, EP and ED, which fall in that order, also look like three boxes of a row."""
    match = _RATING.fullmatch(text)
    return bool(match and float(match[1]) >= float(match[2]) >= float(match[3]) >= 1)


def _bare_row(number: int, line: str) -> GridRow | None:
    if len(line) == 9 and re.fullmatch("(?=.*[1-9])[1-9 ]{9}", line):
        return GridRow(number, list(line.replace(" ", ".")))
    quoted = _QUOTED_ROW.findall(line) if '"' in line or "'" in line else []
    if len(quoted) == 9 or (
        len(quoted) == 1 and re.fullmatch(r"\s*(?:\w+\s*=)?\W*", _QUOTED_ROW.sub("", line))
    ):
        return GridRow(number, list("".join(quoted).replace(" ", ".")))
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
    if all(re.fullmatch("[1-9 ]{9}", item) for item in items) and len(items) == 9:
        items = [item.replace(" ", ".") for item in items]
    items = [item.strip(" \t\"'") for item in items]
    if all(len(item) >= 8 and CELL_SIGNS.issuperset(item) for item in items):  # each is a whole row
        return GridRow(number, list("".join(items))) if all(len(item) <= 10 for item in items) else None
    signs = [_cell_in(item) for item in items]
    cells = [sign for sign in signs if sign is not None]
    strays = [item for item, sign in zip(items, signs, strict=True) if sign is None]
    if not strays:
        return GridRow(number, cells)
    mistyped = len(strays) <= 2 and len(items) in (9, 81) and max(map(len, strays)) < 20 and any(cells)
    if (mistyped or set(strays) == {UNCOMPUTED}) and all(len(cell) <= 1 for cell in cells):
        return GridRow(number, [UNKNOWN if sign is None else sign for sign in signs], stray=strays[0])
    return None


def is_border(line: str) -> bool:
    return bool(_BORDER.fullmatch(line))


def _row_of(number: int, parts: list[str]) -> GridRow | None:
    words = " ".join(parts).replace("/", " ").translate(DRAWN_BLANKS).split()
    if len(words) in (9, 81) and max(map(len, words)) > 1:
        words = [word if (sign := sign_of(word)) is None else sign or "." for word in words]
    signs = "".join(words)
    if len(signs) in (9, 81) and CELL_SIGNS.issuperset(signs):
        return GridRow(number, list(signs))
    if _are_pencilmarks(words):
        spaced = _spaced_cells(parts) if len(signs) == len(words) else None
        return GridRow(number, spaced or [re.sub(r"\D", "", word) or word for word in words])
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


def _are_pencilmarks(words: list[str]) -> bool:
    """Letters are labels only in a whole row, and not in all its cells, as in `c1 c2 c3`."""
    if (
        len(words) < 7
        or not all(map(_PENCILMARKS.fullmatch, words))
        or not re.search("[1-9]", "".join(words))
    ):
        return False
    lettered = sum(bool(re.search("[A-Za-z]", word)) for word in words)
    return not lettered or lettered < len(words) == 9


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
