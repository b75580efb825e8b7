"""Plain grids of other sizes, on a line, drawn or in lists, and what they cannot say for themselves."""

import contextvars
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from strategies import Rules
from strategies.rules import SYMBOLS

from ...alphabets import BLANKS, SIZES, digits_in, guess_alphabet, parse_alphabet, size_for
from ...errors import WorkbenchError
from ...puzzle import About, Puzzle

T = TypeVar("T")

SAMURAI = "a samurai, which is not supported; give its five grids one at a time"
_SAMURAI_ROWS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6
_USUAL_SIZES = (4, 6, 8, 10, 12, 16, 25)

_FIELD = re.compile(r"[\w.*-]+", re.ASCII)
_STANDARD_FIELD = re.compile(r"(?<![\w.*-])(?:[0-9.*_xX-]{70,90}|[0-9.]{729})(?![\w.*-])")
_BETWEEN_CELLS = re.compile(r"""[\s,;|!\[\]{}()"'\u2500-\u257f]+""")
_BORDER = re.compile(r"[-=+_*~.:'`#|!,;\[\]\s\u2500-\u257f]*")
_NUMBER = re.compile(r"(\d\d?)(?:\.0+)?|-1|[._*xX-]{1,2}|None|null|nan|")


@dataclass(frozen=True)
class Assumptions:
    """What a user says of the grids that are being read."""

    variants: tuple[str, ...] = ()
    box: tuple[int, int] | None = None
    alphabet: str = ""

    @classmethod
    def of(
        cls, variant: str | Iterable[str] | None, box: str | tuple[int, int] | None, alphabet: str | None
    ) -> Self:
        """From the options. Raises `WorkbenchError`."""
        listed = [variant] if isinstance(variant, str) else variant or ()
        names = tuple(name.strip().lower() for each in listed for name in each.split(",") if name.strip())
        if names:
            from strategies.variants import VARIANTS

            for name in set(names) - VARIANTS.keys():
                raise WorkbenchError(f"there is no variant {name!r}; choose from {', '.join(VARIANTS)}")
        return cls(
            names, None if box is None else _parse_box(box), parse_alphabet(alphabet) if alphabet else ""
        )

    @property
    def options(self) -> dict[str, str | None]:
        """As a command line gives them."""
        box = self.box and f"{self.box[0]}x{self.box[1]}"
        return {
            "--variant": ",".join(self.variants) or None,
            "--box": box,
            "--alphabet": self.alphabet or None,
        }

    def during(self, items: Iterator[T]) -> Iterator[T]:
        """Items that are read with these assumptions, however deep in a document a grid lies."""
        context = contextvars.copy_context()
        context.run(_assumed.set, self)
        while (item := context.run(next, items, None)) is not None:
            yield item

    def applied(self, puzzle: Puzzle) -> Puzzle | str:
        """The puzzle with the variants, or the cause for which it cannot have them."""
        from strategies.variants import grid, with_variant

        try:
            rules = grid(9, self.box) if self.box and puzzle.is_standard else puzzle.rules
            return replace(puzzle, rules=with_variant(rules, *self.variants))
        except ValueError as error:
            return str(error)


_assumed = contextvars.ContextVar("assumed", default=Assumptions())  # noqa: B039


def _parse_box(box: str | tuple[int, int]) -> tuple[int, int]:
    text = box if isinstance(box, str) else "x".join(map(str, box))
    match = re.fullmatch(r"(\d\d?)\s*[xX×]\s*(\d\d?)", text.strip())
    if not match or int(match[1]) * int(match[2]) not in SIZES:
        raise WorkbenchError(f"a box is rows by columns, such as 2x3, with 4 to 25 cells, and not {text!r}")
    return int(match[1]), int(match[2])


def is_like_a_label(value: object) -> bool:
    """Whether a value is a small plain grid, which beside a standard puzzle is only a long number."""
    return isinstance(value, Puzzle) and value.rules.size < 9 and len(str(value)) == len(value.givens)


def grid_in_line(line: str) -> Puzzle | str | None:
    """A grid of another size among the fields of a line, with the layout of a jigsaw if one follows it."""
    if len(line) < 15 or len(line) > 5000 or _STANDARD_FIELD.search(line):
        return None
    line = re.split(r"\s#", line, maxsplit=1)[0]
    fields = _FIELD.findall(line)
    if size_for(len(fields)) and (value := _from_cells(fields)):
        return value
    long = [field for field in fields if len(field) >= 15]
    if not long or "://" in line:
        return None
    first, *others = sorted(long, key=len, reverse=True)
    value = _from_symbols(first) if size_for(len(first)) else _near_miss(first) if len(fields) == 1 else None
    if not isinstance(value, Puzzle):
        return value
    if len(fields) > 1 and len(first) < 81 and first.isalnum() and not _is_consistent(value.givens):
        return None  # a number in a sentence
    for other in (other for other in others if len(other) == len(first)):
        if _is_layout(other):
            return _with_layout(value, other)
        if isinstance(second := _from_symbols(other), Puzzle) and "." in second.givens:
            if "." in value.givens:
                return "2 puzzles on one line; give each its own, or name a column puzzle"
            value = second
    return value


def grid_in_lists(items: list[Any]) -> Puzzle | str | None:
    """A grid of another size as a list of cells, of lists of cells, or of rows of symbols."""
    size = len(items)
    if size in SIZES and all(isinstance(row, list) and len(row) == size for row in items):
        items = [cell for row in items for cell in row]
    elif size in SIZES and all(isinstance(row, str) and len(row) == size for row in items):
        return None if _are_small_grids(items) else _from_symbols("".join(items))
    if not size_for(len(items)) or any(isinstance(cell, list | dict | bool) for cell in items):
        return None
    return _from_cells([str(cell).strip() for cell in items])


def drawn_grid(line: str, coming: Iterator[str]) -> tuple[Puzzle | str, int] | None:
    """The grid of another size whose first row is a line, and how many of the coming lines it takes."""
    first = _row(line)
    size = len(first)
    if size not in SIZES or (size == 9 and len(_assumed.get().alphabet) != 9):
        return None
    rows, ends, breaks = [first], [0], set[int]()
    for taken, text in enumerate(itertools.islice(coming, 6 * size), 1):
        if row := _row(text):
            rows.append(row)
            ends.append(taken)
        elif not _BORDER.fullmatch(text) or len(rows) >= 2 * size:
            break
        elif not text.strip():
            breaks.add(len(rows))
    if [len(row) for row in rows[:21]] == _SAMURAI_ROWS:
        return SAMURAI, ends[20]
    margin = "".join(row[0] for row in rows[:9]).upper()
    if size in (10, 11) and any(margin in labels for labels in ("0123456789", "ABCDEFGHI", "ABCDEFGHJ")):
        return None  # a 9x9 whose rows are labelled
    count = len(list(itertools.takewhile(lambda row: len(row) == size, rows)))
    cells = [cell for row in rows[:size] for cell in row]
    if (
        _are_small_grids(["".join(row) for row in rows[:size] if len(row) == size])
        and len(line.strip()) == size
    ):
        return None
    if (
        count < size
        or (count == 9 and size not in breaks)
        or (size > 9 and count % size and size not in breaks and count < 2 * size)
    ):
        return _broken_grid(rows[: max(size, count)], ends)
    if not (value := _from_cells(cells)):
        return _broken_grid(rows[:size], ends)
    layout = [cell for row in rows[size : 2 * size] for cell in row]
    if isinstance(value, Puzzle) and len(layout) == len(cells) and _is_layout(layout):
        return _with_layout(value, layout), ends[2 * size - 1]
    return value, ends[size - 1]


def _row(line: str) -> list[str]:
    """The cells on a line, if it could be a row of a grid."""
    if len(line) > 400:
        return []
    text = re.sub(r"^\s*\w+\s*=\s*(?=\[)|\s#.*", "", line)
    for delimiter in ",;\t":
        cells = [cell.strip(" \"'") for cell in text.split(delimiter)]
        if (
            len(cells) in SIZES
            and "" in cells[:-1]
            and all(len(cell) <= 2 for cell in cells)
            and "[" not in text
        ):
            return cells  # a spreadsheet's, with empty blanks
    words = [word for word in _BETWEEN_CELLS.split(text.replace("·", ".")) if word]
    signs = "".join(words)
    if not re.fullmatch(r"[0-9A-Za-z._*-]+", signs) or (
        re.search("---|___|[-*.][-]{2}", signs) and not re.search(r"\w", signs)
    ):
        return []
    if len(words) >= 4 and all(len(word) == 1 or _NUMBER.fullmatch(word) for word in words):
        is_boxed = "|" in text and len(words) == text.strip("| ").count("|") + 1 < len(signs) <= 10
        return list(signs) if is_boxed else words
    if len({len(word) for word in words}) > 1 or (signs.isalpha() and not signs.isupper()):
        return []
    return list(signs)


def _are_small_grids(rows: Sequence[str]) -> bool:
    """Lines of 16 symbols are each a 4x4, unless one has a digit that only a 16x16 can."""
    size, alphabet = size_for(len(rows[0])) if rows else None, _assumed.get().alphabet
    if not size or alphabet:
        return size == len(alphabet)
    large = [row for row in rows if not guess_alphabet(row)]
    return len(large) < len(rows) / 2 or len(rows) == 1


def _broken_grid(rows: list[list[str]], ends: list[int]) -> tuple[str, int] | None:
    """Only what is surely no damaged 9x9 is named here."""
    size = Counter(map(len, rows)).most_common(1)[0][0]
    is_large = sum(
        (cell.isalpha() and cell not in BLANKS) or (cell.isdigit() and int(cell) > 9)
        for row in rows
        for cell in row
    )
    has_blanks = any(cell in BLANKS for row in rows for cell in row)
    if size <= 9 or is_large < 3 or not has_blanks or not size / 2 < len(rows) < 2 * size:
        return None
    cause = f"a grid of {len(rows)} rows instead of {size}"
    if width := next((len(row) for row in rows if len(row) != size), 0):
        cause = f"a row of {width} cells instead of {size}"
    elif len(rows) == size:
        cause = f"a {size}x{size} grid with a symbol that is none of its digits; --alphabet can name them"
    return cause, ends[len(rows) - 1]


def _from_cells(cells: Sequence[str]) -> Puzzle | str | None:
    """Each cell is a symbol, or each is a decimal number."""
    size = math.isqrt(len(cells))
    if all(len(cell) <= 1 for cell in cells):
        return _from_symbols("".join(cell or "." for cell in cells))
    numbers = [_NUMBER.fullmatch(cell) for cell in cells]
    if size == 9 or not all(numbers):
        return None
    digits = [int(number[1] or 0) for number in numbers if number]
    if size > 9 and "-1" in cells and 0 in digits and "0" in cells and max(digits) < size:  # from 0
        digits = [digit + (cell != "-1") for digit, cell in zip(digits, cells, strict=True)]
    return _puzzle(digits, "") if max(digits) <= size else None


def _from_symbols(cells: str) -> Puzzle | str | None:
    size, asked = math.isqrt(len(cells)), _assumed.get().alphabet
    if not re.search("[1-9A-Wa-wYy]", cells) and (size == 5 or set(cells) not in ({"."}, {"0"}, {".", "0"})):
        return None  # a ruler, or the border of a 9x9
    if size == 9 and not (len(asked) == 9 and asked.isalpha()):
        return None
    if (
        size == 21
        and re.fullmatch(r"[0-9.]{9}([^1-9]{3})(?:[0-9.]{18}\1){5}[\W\d_xX]*", cells)
        and cells.strip(".")
    ):
        return SAMURAI
    alphabet = asked if len(asked) == size else guess_alphabet(cells)
    if not alphabet:
        return _stray_in(cells)
    try:
        digits = digits_in(cells, alphabet)
    except ValueError as error:
        return f"{error} is not in the alphabet {alphabet}" if set(cells) & set(BLANKS) else None
    if (
        size > 9
        and not asked
        and not _is_consistent(digits, size if "." not in cells else 0 if max(digits) <= 9 else len(cells))
    ):
        return None  # a checksum, or a 9x9 with too many cells
    return _puzzle(digits, alphabet)


def _is_consistent(cells: Sequence[int | str], most_repeats: int = 0) -> bool:
    size = math.isqrt(len(cells))
    rows = (
        [cell for cell in cells[at : at + size] if cell not in (0, ".")] for at in range(0, len(cells), size)
    )
    return sum(len(row) - len(set(row)) for row in rows) <= most_repeats


def _stray_in(cells: str) -> str | None:
    """The cause, if a symbol or two keep a grid from having an alphabet."""
    size = math.isqrt(len(cells))
    if "." in cells and size in _USUAL_SIZES and size != 8:
        for sign in sorted(set(cells), reverse=True):
            if cells.count(sign) <= 2 and guess_alphabet(cells.replace(sign, ".")):
                return f"the character {sign!r} in cell {cells.index(sign) + 1} of a {size}x{size} grid"
    return None


def _near_miss(cells: str) -> str | None:
    if len(cells) in (369, 405) and re.fullmatch(r"[0-9.]+", cells):
        return SAMURAI
    size = round(math.sqrt(len(cells)))
    if size in _USUAL_SIZES and abs(size * size - len(cells)) <= 2 and "." in cells and cells.strip(BLANKS):
        fitted = cells.ljust(size * size, ".")[: size * size]
        if guess_alphabet(fitted) and (size < 8 or re.search("[A-Pa-p]", cells)):
            return f"{len(cells)} cells instead of {size * size}"
    return None


def _puzzle(digits: Sequence[int], alphabet: str) -> Puzzle | str:
    from strategies.variants import grid

    size = math.isqrt(len(digits))
    try:
        rules = grid(size, _assumed.get().box)
    except ValueError as error:
        return str(error)
    about = About(alphabet="" if alphabet == SYMBOLS[:size] else alphabet)
    return Puzzle.from_digits(digits, rules=rules, about=about)


def _is_layout(labels: Sequence[str]) -> bool:
    """A solution also has each symbol as often as a layout, but not mostly next to itself."""
    size = math.isqrt(len(labels))
    runs = sum(a == b for a, b in itertools.pairwise(labels))
    return (
        len(set(labels)) <= size + 1
        and not set(labels) & set("._*-")
        and runs > len(labels) / 4
        and (max(Counter(labels).values()) <= size + 2)
    )


def _with_layout(puzzle: Puzzle, labels: Sequence[str]) -> Puzzle | str:
    from strategies.variants import jigsaw

    try:
        rules: Rules = jigsaw(puzzle.rules.size, labels)
    except ValueError as error:
        return str(error)
    return replace(puzzle, rules=rules)
