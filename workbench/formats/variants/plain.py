"""Plain grids of any size, from their cells."""

import math
import operator
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from strategies import Rules, variants as v
from strategies.rules import SYMBOLS

from ...language.unreadable import Unreadable, attempted, cause_in
from ...puzzles.alphabets import BLANKS, digits_by, guess_alphabet, size_for
from ...puzzles.puzzle import About, Puzzle
from ..entries import Value
from .assumptions import assumed
from .overlapping import samurai_in

SECONDS_TO_TELL = 10  # which of some readings is a proper puzzle
UNKNOWN = "?"  # a blank if it is the only kind, and else a cell that was lost or is counted from 0
USUAL_SIZES = (4, 6, 8, 10, 12, 16, 25)

_PLAIN = re.compile(r"[0-9.]{81}")
_SAMURAI = re.compile(r"[0-9.]{9}([^1-9]{3})(?:[0-9.]{18}\1){5}[\W\d_xX]*")
_TO_DOTS = str.maketrans(dict.fromkeys(BLANKS + UNKNOWN, "."))
NOTHING = "null|Null|NULL|None|nil|nan|NaN|NA|<NA>|undefined|<>|~|"  # as programs write a blank
NUMBER = re.compile(rf"(\d\d?)(?:\.0+)?|-1|[._*xX-]{{1,2}}|{NOTHING}")


def is_like_a_label(value: object) -> bool:
    """Tell whether a value is a small plain grid, which beside a standard puzzle is only a long number."""
    return isinstance(value, Puzzle) and value.rules.size < 9 and len(str(value)) == len(value.givens)


def plain_line(text: str) -> Puzzle | None:
    """Read a text that is just 81 digits and dots."""
    return Puzzle(text.replace("0", ".")) if _PLAIN.fullmatch(text) else None


def is_plausible(value: Value | None) -> TypeGuard[Puzzle]:
    """Tell whether it has enough givens, and no clash. Other numbers can look like a small grid by chance."""
    return isinstance(value, Puzzle) and value.clues >= value.rules.size and not value.clashes()


def are_small_grids(rows: Sequence[str]) -> bool:
    """Lines of 16 symbols are each a 4x4, unless one has a digit that only a 16x16 can."""
    size, alphabet = size_for(len(rows[0])) if rows else None, assumed().alphabet
    if not size or alphabet:
        return size == len(alphabet)
    large = [row for row in rows if not guess_alphabet(row)]
    return len(large) < len(rows) / 2 or len(rows) == 1


def grid_of(cells: Sequence[str]) -> Value | None:
    """Read some cells as a grid or a map of regions. Return None if they are no digits of its size."""
    if is_layout(cells):
        return region_map(cells)
    text = "".join(cells)
    if len(text) == len(cells) == 81 and set(text) <= {*BLANKS, *SYMBOLS[:9], UNKNOWN}:
        if UNKNOWN in text and not set(text).isdisjoint(BLANKS):
            return Unreadable("unknown-cell", cell=text.index(UNKNOWN) + 1)
        return Puzzle(text.translate(_TO_DOTS))
    return _from_symbols(cells) if isinstance(cells, str) and UNKNOWN not in cells else from_cells(cells)


def from_cells(cells: Sequence[str]) -> Value | None:
    """Each cell is a symbol, or each is a decimal number."""
    size = math.isqrt(len(cells))
    if "?" in cells and set(cells).isdisjoint([*BLANKS, ""]):
        cells = ["." if cell == "?" else cell for cell in cells]
    cells = ["-1" if cell == "?" and size > 9 else cell for cell in cells]
    if all(len(cell) <= 1 for cell in cells):
        return _from_symbols("".join(cell or "." for cell in cells))
    numbers = [NUMBER.fullmatch(cell) for cell in cells]
    if size == 9 or not all(numbers):
        return None
    return from_numbers([int(n[1]) if n[1] else -1 if n[0] == "-1" else None for n in numbers if n])


def from_numbers(numbers: Sequence[int | None]) -> Value | None:
    """Read a grid whose blanks are 0, -1 or nothing. Beside -1, a 0 may be its lowest digit."""
    size, digits = math.isqrt(len(numbers)), [max(number or 0, 0) for number in numbers]
    if size == 21 and 0 < max(digits) <= 9:  # holes are written as -1 or as nothing
        return samurai_in("".join("x" if number in (None, -1) else str(number) for number in numbers))
    if -1 in numbers and 0 in numbers and max(digits) < size:
        if size <= 9:
            return Unreadable("unknown-cell", cell=numbers.index(-1) + 1)
        digits = [0 if number is None else number + 1 for number in numbers]
    return plain_puzzle(digits) if max(digits) <= size else None


def _from_symbols(cells: str) -> Value | None:
    size, asked = math.isqrt(len(cells)), assumed().alphabet
    if not re.search("[1-9A-Wa-wYy]", cells) and (size == 5 or set(cells) not in ({"."}, {"0"}, {".", "0"})):
        return None  # a ruler, or the border of a 9x9
    if size <= 9 and len(asked) != size and (marked := _with_parities(cells)):
        return marked
    if size == 9 and not (len(asked) == 9 and asked.isalpha()):
        return None
    if size == 21 and _SAMURAI.fullmatch(cells) and cells.strip("."):
        return samurai_in(cells)
    alphabet = asked if len(asked) == size else guess_alphabet(cells)
    if not alphabet:
        return _stray_in(cells)
    try:
        digits = digits_by(cells, alphabet)
    except ValueError as error:
        has_blanks = not set(cells).isdisjoint(BLANKS)
        return Unreadable("alphabet", cause=cause_in(error), alphabet=alphabet) if has_blanks else None
    if size > 9 and not asked:
        is_overlong_9x9 = max(digits) <= 9 and repeats_in(digits) > 0
        is_checksum = "." not in cells and repeats_in(digits) > size
        if is_overlong_9x9 or is_checksum:
            return None
    return plain_puzzle(digits, alphabet)


def _with_parities(cells: str) -> Value | None:
    """Read a grid with E in its even cells and O in its odd ones. Alone, either may be a blank."""
    size, signs = math.isqrt(len(cells)), cells.upper()
    letters = set(signs) - set(BLANKS + SYMBOLS[:size])
    has_both = letters == {"E", "O"} or (letters == {"E"} and "." in signs)
    if not has_both or signs.count("E") + signs.count("O") < size // 2:
        return None
    puzzle = plain_puzzle([int(sign) if sign.isdigit() else 0 for sign in signs])
    marks = ((v.Even if sign == "E" else v.Odd)(cell) for cell, sign in enumerate(signs) if sign in letters)
    return replace(puzzle, rules=puzzle.rules.adding(*marks)) if isinstance(puzzle, Puzzle) else puzzle


def repeats_in(cells: Sequence[int | str]) -> int:
    """Count the digits that repeat within a row."""
    size = math.isqrt(len(cells))
    rows = (
        [cell for cell in cells[at : at + size] if cell not in (0, ".")] for at in range(0, len(cells), size)
    )
    return sum(len(row) - len(set(row)) for row in rows)


def _stray_in(cells: str) -> Unreadable | None:
    """Return the cause, if a symbol or two keep a grid from having an alphabet."""
    size = math.isqrt(len(cells))
    if "." in cells and size in USUAL_SIZES and size != 8:
        for sign in sorted(set(cells), reverse=True):
            if cells.count(sign) <= 2 and guess_alphabet(cells.replace(sign, ".")):
                return Unreadable("character-in-grid", sign=sign, cell=cells.index(sign) + 1, size=size)
    return None


def near_miss(cells: str) -> Value | None:
    """Read a samurai that leaves out its holes, or tell that a grid is off by a cell or two."""
    if len(cells) in (369, 405) and re.fullmatch(r"[0-9.]+", cells):
        return samurai_in(cells)
    size = round(math.sqrt(len(cells)))
    if size in USUAL_SIZES and abs(size * size - len(cells)) <= 2 and "." in cells and cells.strip(BLANKS):
        fitted = cells.ljust(size * size, ".")[: size * size]
        if guess_alphabet(fitted) and (size < 8 or re.search("[A-Pa-p]", cells)):
            return Unreadable("cells", count=len(cells), wanted=len(fitted))
    return None


def plain_puzzle(digits: Sequence[int], alphabet: str = "") -> Value:
    size = math.isqrt(len(digits))
    about = About(alphabet=alphabet) if alphabet not in ("", SYMBOLS[:size]) else None
    return attempted(lambda: Puzzle.from_digits(digits, rules=assumed().grid(size), about=about))


def is_layout(labels: Sequence[Any]) -> bool:
    """A solution also has each symbol as often as a map of regions, but not mostly next to itself."""
    size = size_for(len(labels))
    if not size or labels.count(labels[0]) > size + 2:
        return False
    if sum(map(operator.eq, labels, labels[1:])) <= len(labels) / 4:
        return False
    counts = Counter(labels)
    return len(counts) <= size + 1 and max(counts.values()) <= size + 2 and counts.keys().isdisjoint("._*-")


def is_jigsaw_layout(labels: Sequence[Any]) -> bool:
    """Tell whether it is a map of regions other than the usual boxes."""
    if not is_layout(labels):
        return False
    plain = Puzzle.blank(v.grid(math.isqrt(len(labels))))
    return with_layout(plain, labels) != plain


def region_map(labels: Sequence[str]) -> Unreadable:
    """A map is no puzzle until it is joined to its grid."""
    return Unreadable("region-map", labels=labels)


def labels_in(value: Value) -> Sequence[str]:
    """Return the labels of a `region_map`. Anything else has none."""
    return value.values.get("labels", ()) if isinstance(value, Unreadable) else ()


def with_layout(puzzle: Puzzle, labels: Sequence[Any]) -> Value:
    return attempted(lambda: replace(puzzle, rules=with_regions(puzzle.rules, labels)))


def with_regions(rules: Rules, labels: Sequence[Any]) -> Rules:
    """Return some rules with the regions of a map for their boxes. Raises `ValueError`."""
    return rules.with_boxes(box.cells for box in v.jigsaw(rules.size, labels).boxes)


def has_one_solution(puzzle: Puzzle) -> bool:
    """Where text can be read in several ways, the one that makes a proper puzzle is meant."""
    return count_of(puzzle) == 1


def count_of(puzzle: Puzzle) -> int | None:
    from ...engines.backtracking import Backtracking
    from ...engines.engine import Limits

    return 0 if puzzle.clashes() else Backtracking().search(puzzle, Limits(2, SECONDS_TO_TELL, 1)).count
