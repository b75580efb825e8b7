"""Puzzles written as one field of 81 or 729 characters, and fields that only nearly are."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from strategies import STANDARD, Candidate, Position

from ..language.unreadable import Unreadable, cause_in
from ..puzzles.alphabets import BLANKS
from ..puzzles.game_ids import is_game_id, puzzle_for_id
from ..puzzles.puzzle import FEWEST_CLUES, About, Puzzle
from ..support.errors import WorkbenchError
from .entries import Value, is_unfinished
from .unread_rules import minding, rule_in_line
from .variants.plain import (
    UNKNOWN as UNKNOWN,
    grid_of,
    is_layout,
    is_like_a_label,
    labels_in,
    region_map,
    with_layout,
)

CELL_SIGNS = frozenset("123456789" + BLANKS + UNKNOWN)
LONGEST_FIELD = 1000
LONGEST_PROSE = 1 << 20  # characters in a line of text, a cell or a string
UNCOMPUTED = "a formula with no stored value"  # what stands for one in a sheet's text
NEARLY_A_PUZZLE = 40  # characters

_TO_DOTS = str.maketrans(BLANKS, "." * len(BLANKS))
_LONG_FIELD = re.compile(rf"[\w.*?·•–—-]{{{NEARLY_A_PUZZLE},}}")
_SPACED_FIELD = re.compile(r"""(?<![^,;\t"'])[1-9 ]{81}(?![^,;\t"'])""")
SCIENTIFIC = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+?(?:[4-7]\d|80)(?![\w.])")
_SEPARATORS = re.compile(r"""[\s,;|/'"=\[\]{}()]""")
_HODOKU = re.compile(r":\w{4,5}(?:-\w+)?:[^:]*:((?:\+[1-9]|[0-9.]){40,}):([^:]*):")
_PLAYED = re.compile(  # a player's digits have a plus, and struck candidates follow a colon
    r"(?<![\w.+])(?=[\d.]{0,80}\+|[\d.]{81}:[1-9]{3} [1-9]{3})"
    r"((?:\+[1-9]|[0-9.]){81})(?![\w.+])(?::([\d ]*))?"
)
_DATA_AFTER_A_HASH = re.compile(
    r"""\#(?: (?:N/A|(?:REF|VALUE|NUM|NULL|DIV/0)!|NAME\?)(?:[,;\t|]|$)  # a spreadsheet's error
            | \d{1,8}[:.)]?\s+[0-9.]{81}                                # a puzzle's number
            | [1-9]+(?:\s+[*\#|]?[1-9]*){8} )                           # a marked cell among pencilmarks
    """,
    re.VERBOSE,
)


def is_comment(line: str) -> bool:
    return line.startswith(("#", "%", "//")) and not _DATA_AFTER_A_HASH.match(line)


def plain(text: str) -> str:
    """Return text with full-width and similar characters as their ASCII twins."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).replace("。", ".").replace("\u200b", "")


def dotted(cells: str) -> str:
    return cells.translate(_TO_DOTS)


def puzzle_of(cells: str) -> Value:
    """Return the value of 81 of the `CELL_SIGNS`."""
    return grid_of(cells) or Unreadable("symbol", size=9)


def may_be_a_puzzle(text: str) -> bool:
    """Tell whether unread text is so like a puzzle that a complete grid may be its solution."""
    if re.fullmatch("[0-9a-fA-F-]{0,80}", text):  # a number or a checksum
        return False
    digits = sum(map(text.count, "123456789"))
    return (len(text) == 81 and " " not in text) or (len(text) >= NEARLY_A_PUZZLE and digits >= FEWEST_CLUES)


def spaced_puzzle(text: str) -> Puzzle | None:
    """Spaces are blanks only in exactly 81 characters. With a clash, those may also be a row of cells."""
    if len(text) != 81 or not _SPACED_FIELD.fullmatch(text):
        return None
    puzzle, words = Puzzle(text.replace(" ", ".")), text.split()
    if not FEWEST_CLUES <= puzzle.clues < 81:
        return None
    return None if (len(words) == 9 or len(words) == puzzle.clues) and puzzle.clashes() else puzzle


def puzzles_in_line(line: str) -> list[Value]:
    """Return a puzzle, or the cause of an error, for each field of a line that was meant as one."""
    if match := _HODOKU.match(line.lstrip()):
        return [_hodoku_position(match[1], match[2])]
    if ("+" in line or ":" in line) and (match := _PLAYED.search(line)):
        return [_played(match[1], match[2] or "")]
    if "bd=S9B" in line:
        return [Unreadable("sudokuwiki")]
    whole, line = line, line if "://" in line else _without_comment(line)
    values = [value for field in _LONG_FIELD.finditer(line) if (value := _long_field(field[0]))]
    if line.count(" ") > 9:
        values += filter(None, map(spaced_puzzle, _SPACED_FIELD.findall(line)))
    if any(map(is_unfinished, values)):
        rule = rule_in_line(line)
        return [minding(rule, value) for value in values]
    if SCIENTIFIC.search(line):
        values.append(Unreadable("scientific"))
    elif UNCOMPUTED in line:
        values.append(Unreadable("formula"))
    elif values and any(map(may_be_a_puzzle, _other_fields(line))):
        values.append(Unreadable("beside-field"))
    elif not values and (cause := _split_puzzle(whole)):
        values.append(cause)
    return values


def puzzle_in_cell(text: str) -> Value | None:
    """Read a table's cell or a JSON string, where separators may lie between the digits."""
    text = plain(text)
    cells = _SEPARATORS.sub("", text) if len(text) < 10 * LONGEST_FIELD else ""
    if len(cells) == 81 and CELL_SIGNS.issuperset(cells):
        return puzzle_of(cells)
    values = puzzles_in_line(text)
    return choose(values)[0] if values else None


def puzzle_with_id(text: str) -> Value | None:
    """Return the puzzle or the cause of an error, if text is just a game ID."""
    try:
        return puzzle_for_id(text) if is_game_id(text) else None
    except WorkbenchError as error:
        return cause_in(error)


def is_solution(grid: Puzzle, puzzle: Puzzle) -> bool:
    """Tell whether a grid is complete, and agrees with the givens of an unfinished puzzle."""
    if "." in grid.givens or "." not in puzzle.givens or grid.rules.constraints:
        return False
    return bool(re.fullmatch(puzzle.spelled(puzzle.givens), grid.spelled(grid.givens), re.IGNORECASE))


def without_solutions(values: Sequence[Value]) -> list[int]:
    """Return the indices of the values that do not merely solve, or label, another of them."""
    puzzles = [value for value in values if isinstance(value, Puzzle)]
    has_larger = not all(map(is_like_a_label, puzzles))

    def is_aside(grid: Puzzle) -> bool:
        return any(is_solution(grid, puzzle) for puzzle in puzzles) or (has_larger and is_like_a_label(grid))

    return [at for at, value in enumerate(values) if isinstance(value, Unreadable) or not is_aside(value)]


def choose(values: Sequence[Value]) -> list[Value]:
    """Return the entries among the fields of one line."""
    if len(values) == 1:
        return list(values)
    puzzles = [value for value in values if isinstance(value, Puzzle)]
    unfinished = list(filter(is_unfinished, values))
    if len(unfinished) > 1:
        return [Unreadable("several", count=len(unfinished))]
    if unfinished and (labels := next(filter(None, map(labels_in, values)), None)):
        return [with_layout(unfinished[0], labels)]
    if not unfinished and len(puzzles) < len(values):  # a broken puzzle, perhaps with its solution
        return [next(value for value in values if isinstance(value, Unreadable))]
    return [puzzles[index] for index in without_solutions(puzzles)]


def _without_comment(line: str) -> str:
    """In `Puzzle #12: ...` the sign starts a number, and no comment."""
    before, _, after = line.partition("#")
    if re.match(r"\d{1,8}\b(?!\.[\d.])", after) and not _LONG_FIELD.search(before):
        return f"{before} {after.partition('#')[0]}"
    return before


def _other_fields(line: str) -> Iterator[str]:
    fields = (field.strip() for field in re.split("[,;\t|]", line[: 10 * LONGEST_FIELD]))
    return (field for field in fields if not re.search("[1-9]{81}", field))


def _long_field(field: str) -> Value | None:
    if len(field) > LONGEST_FIELD:
        is_grid = re.search("[1-9]", field) and not re.search("[A-WYZa-wyz]", field)
        return Unreadable("cells", count=len(field), wanted=729) if is_grid else None
    if len(field) == 81 and is_layout(field):
        return region_map(field)
    if len(field) in (82, 730) and field.endswith(".") and "." not in field[:-1] and "0" in field:
        field = field[:-1]  # a full stop, as the blanks are zeros
    strays = _strays_in(field)
    if not strays and len(field) == 81 and (set(field) & set(".0123456789")):
        return puzzle_of(field)
    if not strays and len(field) == 729:
        return _sukaku(dotted(field))
    if not re.search("[1-9]", field):
        return None  # a ruler
    if re.fullmatch(r"[0-9a-f]+|[0-9A-F]+", field) and len(strays) > 4:
        return None  # a checksum
    if strays:
        has_odd_blank = len(field) == 81 and len({field[index] for index in strays}) == 1
        mistyped = has_odd_blank or len(strays) <= len(field) // 5
        return Unreadable("character", sign=field[strays[0]], cell=strays[0] + 1) if mistyped else None
    if field.isdigit() and len(field) < 81 and field[0] != "0" and "0" in field:
        return Unreadable("zeros", count=len(field))
    return Unreadable("cells", count=len(field), wanted=729 if len(field) > 600 else 81)


def _strays_in(text: str) -> list[int]:
    return [index for index, sign in enumerate(text) if sign not in CELL_SIGNS]


def _split_puzzle(line: str) -> Unreadable | None:
    """A stray sign near the middle leaves two fields that are each too short to be noticed."""
    text = line.strip()
    strays = _strays_in(text) if 79 <= len(text) <= 83 else []
    if 0 < len(strays) <= 4 and re.search("[1-9]", text):
        return Unreadable("character", sign=text[strays[0]], cell=strays[0] + 1)
    return None


def _sukaku(marks: str) -> Value:
    for index, sign in enumerate(marks):
        if sign not in (".", str(index % 9 + 1)):
            return Unreadable("sukaku", place=index + 1, sign=sign, digit=index % 9 + 1)
    return Puzzle.from_marks(marks)


def _played(grid: str, deleted: str) -> Value:
    later = _hodoku_position(grid, deleted)
    if isinstance(later, Unreadable) or "+" not in grid:
        return later
    return Puzzle(dotted(re.sub(r"\+.", ".", grid)), about=About(progress=later.position))


def _hodoku_position(grid: str, deleted: str) -> Value:
    cells = dotted(grid.replace("+", ""))
    if len(cells) != 81:
        return Unreadable("cells", count=len(cells), wanted=81)
    struck = []
    for code in deleted.split():
        if not re.fullmatch("[1-9]{3}", code):
            return Unreadable("deleted", code=code[:20])
        digit, row, column = map(int, code)
        struck.append(Candidate(STANDARD.cell_at(row - 1, column - 1), digit))
    return Puzzle.from_position(Position.from_digits(cells).without(struck))
