"""One row of a drawn grid of any size, in any of the ways that people draw one."""

import functools
import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import BLANKS, DRAWN_BLANKS
from .fields import CELL_SIGNS, NEARLY_A_PUZZLE, UNCOMPUTED
from .variants.plain import NOTHING, UNKNOWN

BARS = "|│┃║╎╏┆┇┊┋¦"
_BAR = re.compile(f"[!{BARS}]")
_BORDER = re.compile(r"""[-=+_*~.:'`#|!\s\u2500-\u257f–—]+""")
_ROW_LABEL = re.compile(rf"\s*(?:[Rr]\d\d?|[A-Ya-y]):?(?=[\s!{BARS}])")
NUMERALS = [*"一二三四五六七八九", *"first second third fourth fifth sixth seventh eighth ninth".split()]
ROW_WORDS = re.compile(  # `Row 1`, `r1`, `第一行` or `first row`, perhaps in bold
    r"[\W_]{0,9}(?:(?:r(?:ow)?[ _]?|第 ?)([0-9]{1,2}|[一二三四五六七八九])(?![0-9十]|c[0-9]) ?行?"
    rf"|(?a:({'|'.join(NUMERALS)})) row)",
    re.IGNORECASE,
)
_ROW_NAME = re.compile(
    rf"\s*(?:(?i:{ROW_WORDS.pattern})(?::?\*\*(?=[:\s]))?[:=]?|第 ?\w{{1,3}} ?行:?|\d\d?[:)]\s)"
)
_ITEM_NUMBER = re.compile(r"\s*\d\d?\.\s")  # it may also be a box of cells, so the rest must fit
# Candidates among the labels of a step: a389, (3)89, 1-23, *26
_LABEL = r"[-+*#@^$%&~'()\[\]{}<>]"
_PENCILMARKS = re.compile(
    rf"(?!-\d$|u\d)[A-Za-z]{{0,2}}(?:{_LABEL}{{0,2}}[1-9]){{1,9}}{_LABEL}{{0,2}}[A-Za-z]{{0,2}}|[.0_?-]"
)
_CELL = re.compile(r"(\d{1,9})(?:[.,]0+)?(?:[eE]\+?0+)?|([._*xX?-])\2?|(-1(?:\.0+)?)|" + NOTHING)
_COLUMN_NAMES = re.compile(r"[\s|]*[Cc]1[\s|]+[Cc]2[\s|]+[Cc]3\b")
_RATING = re.compile(r"(?:ED=)?(\d\d?\.\d)/(\d\d?\.\d)/(\d\d?\.\d)")
_DATE = re.compile(r"(?:19|20)\d\d([-.])\d\d\1\d\d|\d\d([-.])\d\d\2(?:19|20)\d\d")
_NOTE = re.compile(
    r"""\s(?: [#%(\[] | // | <- | [^\W\d_xX]{2} | [^\x00-\u2e7f]  # a comment, or words
            | \d\d?\.\d(?:[/\s]|$) ).*                            # a rating
      | \];?\s*$                                                  # the end of a matrix
      | (?<=[|│┃║¦])\s[^|│┃║¦]+$                                  # anything past the last bar
      | (?<=[,;\t]{2})"?[^\W\d_][ ]?[^\W\d_].*                    # words past an empty cell
    """,
    re.VERBOSE,
)
_CAPITALISED = re.compile("[A-WYZ][a-wyz]")  # as a sentence is, and no row of letters
_WORD = re.compile(r"[^\W\d_xX]{2}")
_SAMURAI_SIDE = 21
WIDEST = 2000  # characters
_RULING = {"", "-", "_", "*"}
FEWEST_CELLS = 4  # fewer are the number of a puzzle


class Shape(NamedTuple):
    """This says what the rows of a grid are expected to be like."""

    size: int = 9
    has_letters: bool = False  # as digits, or as the labels of regions

    def takes(self, signs: str) -> bool:
        return all(
            sign in CELL_SIGNS or (self.has_letters and sign.isascii() and sign.isalpha()) for sign in signs
        )

    def cell_in(self, item: str) -> str | None:
        """Return a cell's digits, letter or blank sign; nothing for an empty item; or else None."""
        if match := _CELL.fullmatch(item):
            return match[1] or match[2] or (UNKNOWN if match[3] else "")
        return item if len(item) == 1 and self.takes(item) else None


NINE = Shape()


@dataclass(slots=True)
class GridRow:
    """Each cell is a digit, several candidates, a blank sign, or nothing."""

    line: int
    cells: list[str]
    in_sheet: bool = False  # it may have margins of empty cells
    stray: str = ""  # something that has no place in a grid
    stacks: int = 0  # the equal parts into which bars cut it

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip(BLANKS + UNKNOWN)

    def part(self, left: int, width: int) -> Self:
        return replace(self, cells=self.cells[left : left + width])

    def fault(self, size: int) -> Unreadable | None:
        if self.stray:
            return Unreadable("stray", stray=self.stray)
        return None if len(self.cells) == size else Unreadable("row", count=len(self.cells), size=size)


def parse_row(number: int, line: str, shape: Shape = NINE) -> GridRow | None:
    """Return the row on a line, or None for a border or prose.

    Of several readings, one that fits is taken.
    """
    size, text = shape.size, line.strip()
    if len(line) > WIDEST or _COLUMN_NAMES.match(line) or _DATE.fullmatch(text) or _is_rating(text):
        return None
    name = _ROW_NAME.match(line) or _ITEM_NUMBER.match(line)
    row = parse_row(number, line[name.end() :], shape) if name else None
    if row and not row.fault(size):
        return row
    whole = _bare_row(number, line, shape)
    if whole and (whole.in_sheet or not whole.fault(size) or len(whole.cells) == 81):
        return whole
    if not (note := _NOTE.search(line)) or re.search(r"[0-9.]{20}", note[0]):
        return whole
    row = _bare_row(number, line[: note.start()], shape)
    return row if row and set(row.cells) - _RULING and (row.in_sheet or not row.fault(size)) else whole


def undecorated(line: str) -> str:
    """Return a drawn row without its label, its note and its bars, for readers that know what to expect.

    >>> undecorated("Row 2: 3 4 ¦ 1 2   the hard one").split()
    ['3', '4', '1', '2']
    """
    row = without_label(line).strip()
    if not _BAR.match(row):  # without a frame, its last box stands past the last bar
        row = _BAR.sub(" ", row)
    return _BAR.sub(" ", _NOTE.sub("", row))


def without_label(line: str) -> str:
    """Return a line without a name for its row, such as `Row 1:` or `r1`."""
    return line[name.end() :] if (name := _ROW_NAME.match(line) or _ROW_LABEL.match(line)) else line


def in_plain_signs(line: str) -> str:
    """Return a row without its label or words, in plain bars and blanks. Its cells keep their distances."""
    line = line if line.lstrip()[:1] in "xX" else without_label(line)  # an x may be a hole
    if _WORD.search(line):  # a note in mere signs could be cells
        line = _NOTE.sub("", line)
    for items in (line.split(sign) for sign in ",;\t" if line.count(sign) == _SAMURAI_SIDE - 1):
        if (row := row_of_items(0, items)) and not row.stray:
            return ",".join(row.cells)
    return _BAR.sub("|", line if line.isascii() else line.translate(DRAWN_BLANKS))


def widths_of(line: str) -> list[int]:
    """Tell how many cells a line may have, with or without a label and a note."""
    text = line[item.end() :] if (item := _ITEM_NUMBER.match(line)) else without_label(line)
    texts = dict.fromkeys([line, text, _NOTE.sub("", line), _NOTE.sub("", text)])
    counts = [max(map(line.count, ",;\t")) + 1]
    if line.count("|") > FEWEST_CELLS:
        counts.append(line.count("|") - 1)
    for words in (_words_in(_BAR.split(each.strip().strip("\"',;"))) for each in texts):
        counts += [len(words), len("".join(words))]
    return list(dict.fromkeys([*counts, *(count - 1 for count in counts)]))


def sign_of(item: str) -> str | None:
    """Return a digit or a blank sign for a list's item, nothing for an empty one, or else None."""
    sign = NINE.cell_in(item.strip())
    return sign if sign is None or len(sign) <= 1 else None


def is_border(line: str) -> bool:
    return bool(_BORDER.fullmatch(line))


def row_of_items(number: int, items: list[str], shape: Shape = NINE) -> GridRow | None:
    """Return the row that some fields or list items make, if all but a couple of them are cells."""
    if all(re.fullmatch("[1-9 ]{9}", item) for item in items) and len(items) == 9:
        items = [item.replace(" ", ".") for item in items]
    items = [item.strip(" \t\"'") for item in items]
    if all(len(item) >= 8 and CELL_SIGNS.issuperset(item) for item in items):  # each is a whole row
        return GridRow(number, list("".join(items))) if all(len(item) <= 10 for item in items) else None
    signs = list(map(shape.cell_in, items))
    cells = [sign for sign in signs if sign is not None]
    strays = [item for item, sign in zip(items, signs, strict=True) if sign is None]
    if not strays:
        return GridRow(number, cells)
    are_few = len(strays) <= shape.size // 4 and max(map(len, strays)) < 20
    mistyped = are_few and len(items) in (shape.size, 81) and any(cells)
    if (mistyped or set(strays) == {UNCOMPUTED}) and all(len(cell) <= len(str(shape.size)) for cell in cells):
        return GridRow(number, [UNKNOWN if sign is None else sign for sign in signs], stray=strays[0])
    return None


def _is_rating(text: str) -> bool:
    """ER, EP and ED, which fall in that order, also look like three boxes of a row."""
    match = _RATING.fullmatch(text)
    return bool(match and float(match[1]) >= float(match[2]) >= float(match[3]) >= 1)


@functools.cache
def _quoted_row(size: int) -> re.Pattern[str]:
    return re.compile(rf"""["']([0-9._*xX? -]{{{size}}})(?:\\n)?["']""")


def _bare_row(number: int, line: str, shape: Shape) -> GridRow | None:
    size = shape.size
    if len(line) == size == 9 and re.fullmatch("(?=.*[1-9])[1-9 ]{9}", line):
        return GridRow(number, list(line.replace(" ", ".")))
    quoted = _quoted_row(size).findall(line) if '"' in line or "'" in line else []
    is_alone = len(quoted) == 1 and re.fullmatch(r"\s*(?:\w+\s*=)?\W*", _quoted_row(size).sub("", line))
    if is_alone or len(quoted) == size:
        return GridRow(number, list("".join(quoted).replace(" ", ".")))
    for delimiter in ",;\t":
        is_delimited = line.count(delimiter) >= min(6, size - 1)
        if is_delimited and (row := row_of_items(number, line.split(delimiter), shape)):
            return replace(row, in_sheet=True)
    label = _ROW_LABEL.match(line)
    may_be_a_cell = label and (shape.has_letters or label[0].strip() in "xX")
    if label and not (may_be_a_cell and (row := _row_of(number, line, shape)) and len(row.cells) % size == 0):
        line = line[label.end() :]
    row = _row_of(number, line, shape)
    return None if row and shape.has_letters and _CAPITALISED.search("".join(row.cells)) else row


def _words_in(parts: list[str]) -> list[str]:
    is_listed = len(parts) == 1 and "," in parts[0] and not re.search(r"\d{10}", parts[0])
    return re.sub("[/,()]" if is_listed else "/", " ", " ".join(parts)).translate(DRAWN_BLANKS).split()


def _row_of(number: int, line: str, shape: Shape) -> GridRow | None:
    parts = _BAR.split(line.strip().strip("\"',;"))
    if len(parts) > 2 and (label := parts[0].strip()).isdecimal() and len(label) <= len(str(shape.size)):
        unnumbered = _cells_of(number, ["", *parts[1:]], shape)
        if unnumbered and (len(parts) in (5, 6) or not unnumbered.fault(shape.size)):
            parts[0] = ""
    row, filled = _cells_of(number, parts, shape), [part for part in parts if part.strip()]
    widths = {len(part.split()) if " " in part.strip() else len(part.strip()) for part in filled}
    return row and replace(row, stacks=len(filled) if widths == {shape.size / max(1, len(filled))} else 0)


def _cells_of(number: int, parts: list[str], shape: Shape) -> GridRow | None:
    words, size = _words_in(parts), shape.size
    if len(words) in (size, 81) and max(map(len, words)) > 1:
        words = [word if (sign := sign_of(word)) is None else sign or "." for word in words]
    signs = "".join(words)
    if size != 9 and len(parts) == size + 2 and not (parts[0] + parts[-1]).strip() and len(words) < size:
        boxed = [shape.cell_in(part.strip()) for part in parts[1:-1]]  # each between bars, as in Markdown
        return None if None in boxed else GridRow(number, [cell or "." for cell in boxed])
    if size > 9 and len(words) > size / 2 and None not in (cells := list(map(shape.cell_in, words))):
        is_ruler = is_border(signs) and "." not in signs
        return None if is_ruler else GridRow(number, [cell or "." for cell in cells])
    if len(signs) in (size, 81) and shape.takes(signs):
        return GridRow(number, list(signs))
    if size <= 9 and _are_pencilmarks(words, size):
        spaced = _spaced_cells(parts, size) if len(signs) == len(words) else None
        return GridRow(number, spaced or [re.sub(r"\D", "", word) or word for word in words])
    if spaced := _spaced_cells(parts, size):
        return GridRow(number, spaced)
    return _damaged_row(number, words, shape)


def _damaged_row(number: int, words: list[str], shape: Shape) -> GridRow | None:
    """Return what was meant as a row, though it has too many cells, too few, or a stray sign."""
    signs, size = "".join(words), shape.size
    is_empty_row = set(signs) == {"."} and abs(len(signs) - size) <= 2
    if not (is_empty_row or re.search("[0-9A-P]" if shape.has_letters else "[0-9]", signs)):
        return None
    if strays := [sign for sign in signs if not shape.takes(sign)]:
        is_mistyped = len(signs) == size and len(strays) <= size // 4 and re.search("[0-9.]", signs)
        return GridRow(number, list(signs), stray=strays[0]) if is_mistyped else None
    is_one_field = len(signs) >= NEARLY_A_PUZZLE and len(words) <= 8
    if len(signs) < FEWEST_CELLS or is_one_field or re.search("[a-z]{4}", signs.replace("x", "")):
        return None
    return GridRow(number, words if len(words) == 16 else list(signs))


def _are_pencilmarks(words: list[str], size: int) -> bool:
    """Letters are labels only in a whole row, and not in all its cells, as in `c1 c2 c3`."""
    are_cells = len(words) >= max(size - 2, FEWEST_CELLS) and all(map(_PENCILMARKS.fullmatch, words))
    if not (are_cells and re.search("[1-9]", "".join(words))):
        return False
    lettered = sum(bool(re.search("[A-Za-z]", word)) for word in words)
    return not lettered or lettered < len(words) == size


def _spaced_cells(parts: list[str], size: int) -> list[str] | None:
    """Return the cells of a boxed row whose blanks are spaces, read by their positions."""
    inner = parts[1:-1]
    if len(inner) < 2 or parts[0].strip() or parts[-1].strip() or size % len(inner):
        return None
    each = size // len(inner)
    spacings = {each: (0, 1), 2 * each - 1: (0, 2), 2 * each + 1: (1, 2), 3 * each: (1, 3)}
    if each == 1:
        cells = [part.strip() for part in inner]
    elif len({len(part) for part in inner}) == 1 and len(inner[0]) in spacings:
        first, stride = spacings[len(inner[0])]
        cells = [sign.strip() for part in inner for sign in part[first::stride]]
    else:
        return None
    digits = "".join(cells)
    fits = re.fullmatch("[1-9]*", digits) and digits == "".join(inner).replace(" ", "")
    return cells if fits else None
