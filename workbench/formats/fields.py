"""Puzzles of any size that are written on one line, and fields that only nearly are one."""

import functools
import itertools
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from strategies import Candidate
from strategies.rules import SYMBOLS

from ..language.unreadable import Unreadable, cause_in
from ..puzzles.alphabets import BLANKS, DRAWN_BLANKS, SIZES, size_for
from ..puzzles.game_ids import is_game_id, puzzle_for_id
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle, with_about
from ..support.errors import WorkbenchError
from .entries import Value, is_unfinished
from .text import plain
from .unread_rules import minding, rule_in_line
from .variants.assumptions import assumed
from .variants.plain import (
    UNKNOWN,
    from_cells,
    grid_of,
    is_layout,
    is_like_a_label,
    is_plausible,
    labels_in,
    near_miss,
    repeats_in,
    with_layout,
)

CELL_SIGNS = frozenset("123456789" + BLANKS + UNKNOWN)
LONGEST_FIELD = 1000
LONGEST_PROSE = 1 << 20  # characters in a line of text, a cell or a string
UNCOMPUTED = "a formula with no stored value"  # what stands for one in a sheet's text
LONGEST_SEARCHED = 5000  # characters in a line that may hold a grid of another size than 9x9
WIDEST_SHEET = 30  # columns of one grid and its margins
NEARLY_A_PUZZLE = 40  # characters

_TO_DOTS = str.maketrans(BLANKS, "." * len(BLANKS))
_CUBES = {size**3: size for size in SIZES}
_WORD = re.compile(r"[\w.*-]+", re.ASCII)
_FIELD = re.compile(r"[\w.*?·□•–—-]{15,}")
_LONG_FIELD = re.compile(rf"[\w.*?·•–—-]{{{NEARLY_A_PUZZLE},}}")
_ITEM = re.compile(r"[\w.*?-]+", re.ASCII)
_NINE_BY_NINE = re.compile(r"[0-9.*_xX-]{70,90}|[0-9.]{729}")
_SPACED_FIELD = re.compile(r"""(?<![^,;\t"'])[1-9A-P ]{16,625}(?![^,;\t"'])""")
SCIENTIFIC = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?[eE]\+?(?:[4-7]\d|80)(?![\w.])")
_SEPARATORS = re.compile(r"""[\s,;|/'"=\[\]{}()]""")
_MINUS_ONE = re.compile(r"-1(?<![^\s,;]-1)(?![^\s,;])")  # as an item of a list
_HODOKU = re.compile(r":\w{4,5}(?:-\w+)?:[^:]*:((?:\+[1-9]|[0-9.]){40,}):([^:]*):")
_PLAYED = re.compile(  # a player's digits have a plus, and struck candidates follow a colon
    r"(?<![\w.+])(?=[\dA-P.]{0,624}\+|[\d.]{16,81}:[1-9]{3} [1-9]{3})"
    r"((?:\+[1-9A-P]|[0-9A-P.]){16,625})(?![\w.+])(?::([\d ]*))?"
)
_DATA_AFTER_A_HASH = re.compile(
    r"""\#(?: (?:N/A|(?:REF|VALUE|NUM|NULL|DIV/0)!|NAME\?)(?:[,;\t|]|$)  # a spreadsheet's error
            | \d{1,8}[:.)]?\s+(?:[0-9.]{81}|[0-9A-P.]{16,625}\s*$)       # a puzzle's number
            | [1-9]+(?:\s+[*\#|]?[1-9]*){8} )                           # a marked cell among pencilmarks
    """,
    re.VERBOSE,
)


def is_comment(line: str) -> bool:
    return line.startswith(("#", "%", "//")) and not _DATA_AFTER_A_HASH.match(line)


def dotted(cells: str) -> str:
    return cells.translate(_TO_DOTS)


def puzzle_of(cells: Sequence[str]) -> Value:
    """Return the value of a sign for each cell of a grid."""
    return grid_of(cells) or Unreadable("symbol", size=size_for(len(cells)))


def may_be_a_puzzle(text: str) -> bool:
    """Tell whether unread text is so like a puzzle that a complete grid may be its solution."""
    if re.fullmatch("[0-9a-fA-F-]{0,80}", text):  # a number or a checksum
        return False
    digits = sum(map(text.count, "123456789"))
    return (len(text) == 81 and " " not in text) or (len(text) >= NEARLY_A_PUZZLE and digits >= FEWEST_CLUES)


def spaced_puzzle(text: str) -> Puzzle | None:
    """Spaces are blanks only in a text that is as long as a grid. It may also be a row of cells."""
    size = size_for(len(text))
    if not size or " " not in text or text.strip(f" {SYMBOLS[:size]}"):
        return None
    puzzle = grid_of(text.replace(" ", "."))
    if size != 9:
        return puzzle if is_plausible(puzzle) and puzzle.clues > size else None
    if not isinstance(puzzle, Puzzle) or puzzle.clues < FEWEST_CLUES:
        return None
    return None if len(text.split()) in (size, puzzle.clues) and puzzle.clashes() else puzzle


def puzzles_in_line(line: str) -> list[Value]:
    """Return a puzzle, or the cause of an error, for each field of a line that was meant as one.

    The grids on a line have one size. What is no grid of another size is judged as a 9x9.
    """
    if position := _position_in(line):
        return [position]
    text = line if "://" in line else _without_comment(line)
    is_searched = len(text) <= LONGEST_SEARCHED and "\n" not in text.strip()
    words = _ITEM.findall(text) if is_searched else []
    fields = _fields_in(text, words)
    values = _of_other_size(fields, words, text) if is_searched else []
    if not values:
        values = [value for field in fields if (value := _grid_in(field, 9) or _fault_in(field))]
        if not any(map(is_unfinished, values)):
            cause = _lost_puzzle(text, values) or (None if values else _split_puzzle(line))
            return [*values, cause] if cause else values
    rule = rule_in_line(text)
    return [minding(rule, value) for value in values]


def puzzle_in_cell(text: str) -> Value | None:
    """Read a table's cell or a JSON string, where separators may lie between the digits."""
    text = plain(text)
    cells = _SEPARATORS.sub("", _MINUS_ONE.sub(UNKNOWN, text)) if 81 <= len(text) < 10 * LONGEST_FIELD else ""
    if len(cells) == 81 and CELL_SIGNS.issuperset(cells):
        return puzzle_of(cells)
    values = puzzles_in_line(text)
    return choose(values)[0] if values else None


def puzzle_with_id(text: str) -> Value | None:
    """Return the puzzle or the cause of an error, if text is just a game ID."""
    try:
        return with_about(puzzle_for_id(text), id=text.strip().lower()) if is_game_id(text) else None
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
    if puzzles and (labels := next(filter(None, map(labels_in, values)), None)):
        return [with_layout((unfinished or puzzles)[0], labels)]
    if not unfinished and len(puzzles) < len(values):  # a broken puzzle, perhaps with its solution
        return [next(value for value in values if isinstance(value, Unreadable))]
    return [puzzles[index] for index in without_solutions(puzzles)]


def _without_comment(line: str) -> str:
    """In `Puzzle #12: ...` and `set#a ...` the sign is part of a label, and starts no comment."""
    before, sign, after = line.partition("#")
    is_label = sign and (before[-1:].isalpha() or re.match(r"\d{1,8}\b(?!\.[\d.])", after))
    if is_label and not (_LONG_FIELD.search(before) or puzzles_in_line(before)):
        return f"{before} {after.partition('#')[0]}"
    return before


def _fields_in(line: str, words: list[str]) -> list[str]:
    """List what may each be a grid. Spaces may be its blanks, or its rows may be words of their own."""
    fields = list(map(_trimmed, _FIELD.findall(line)))
    if " " in line:
        fields += [puzzle.givens for puzzle in map(spaced_puzzle, _SPACED_FIELD.findall(line)) if puzzle]
    if len(words) < SIZES[0] or max(map(len, words)) < SIZES[0] or "://" in line:
        return fields
    for size, alike in itertools.groupby(words, len):
        rows = list(alike) if size in SIZES else []
        grid = "".join(rows[-size:]) if size <= len(rows) <= size + 1 else ""  # a label may be as long
        if grid and ("/".join(rows[-size:]) in line or is_plausible(grid_of(grid))):
            fields.append(grid)
    return fields


def _trimmed(field: str) -> str:
    """Return a grid without a label or a full stop that touches it, and any other field as it is."""
    if field.endswith(".") and "." not in field[:-1] and "0" in field and _size_of(field[:-1]):
        return field[:-1]  # a full stop, as the blanks are zeros
    if field.isascii() and UNKNOWN not in field:
        return field
    words = _WORD.findall(field)
    has_drawn_blanks = len(field) - len("".join(words)) > 2  # fewer are slips
    readings = field.translate(DRAWN_BLANKS) if has_drawn_blanks else field, max(words, key=len, default="")
    return next(filter(_size_of, readings), field)


@functools.lru_cache(maxsize=8)
def _size_of(field: str) -> int | None:
    """Tell the size of a grid by the length of its cells, of those and its regions, or of its candidates."""
    if (size := _CUBES.get(len(field))) and (size == 9 or _is_sukaku(field, size)):
        return size
    if size := size_for(len(field)):
        return size
    half, is_odd = divmod(len(field), 2)
    return size_for(half) if not is_odd and is_layout(field[half:]) else None


def _grid_in(field: str, size: int) -> Value | None:
    """Read a field that is as long as a grid of some size, or else return None."""
    if _size_of(field) != size or not field.strip("_*xX?-"):  # or it is a ruler
        return None
    if len(field) == size**3:
        return _sukaku(dotted(field), size) if size != 9 or not _strays_in(field) else None
    grid, labels = grid_of(field[: size * size]), field[size * size :]
    if labels:
        return with_layout(grid, labels) if is_unfinished(grid) else None
    return grid


def _of_other_size(fields: list[str], words: list[str], line: str) -> list[Value]:
    """Read the grids as large as the longest field, unless that is a 9x9 or they only look like grids."""
    if any(_NINE_BY_NINE.fullmatch(field) and _size_of(field) in (None, 9) for field in fields):
        return []
    if listed := _listed_cells(line, words):
        return [listed]
    likely = [field for field in fields if _size_of(field) or _is_dense(field)]
    if not likely:
        return []
    if not (size := _size_of(longest := max(likely, key=len))):
        return [value] if len(words) == 1 and (value := near_miss(longest)) else []
    complete: dict[str, Value] = {}
    others: list[Value] = []
    for field in likely:
        value = _grid_in(field, size)
        if value is None or (len(words) > 1 and _is_a_number(field, value, line)):
            continue
        if isinstance(value, Puzzle) and "." not in value.givens:
            complete[field] = value
        else:
            others.append(value)
    if not complete or any(map(is_unfinished, others)):
        return others
    (solution, grid), maps = next(iter(complete.items())), list(filter(labels_in, others))
    if not maps and (puzzle := _agreeing_with(solution, line)):
        return [Unreadable("beside-solution", puzzle=puzzle[:20])]
    return [grid, *maps]


def _listed_cells(line: str, words: list[str]) -> Value | None:
    """Read a line that has an item for each cell, perhaps as a program's list. Blanks may be left empty."""
    gap = "," if ",," in line else ";" if ";;" in line else "\t" if "\t\t" in line else ""
    if gap == "," or (gap and line.count(gap) > WIDEST_SHEET):
        readings = [line.split(gap)]
    elif not line.isascii() or UNKNOWN in line:  # these may be blanks, or only punctuation
        readings = [_WORD.findall(line), _ITEM.findall(line.translate(DRAWN_BLANKS))]
    else:
        readings = [words]
    for cells in readings:
        if size_for(len(cells)) and any(cells) and (grid := from_cells([cell.strip() for cell in cells])):
            return grid
    cells = _ITEM.findall(line.partition("[")[2].rpartition("]")[0]) if line.count("[") == 1 else []
    return grid if size_for(len(cells)) and is_plausible(grid := grid_of(cells)) else None


def _is_dense(field: str) -> bool:
    return 2 * len(_strays_in(field)) <= len(field) or field.isupper()


def _is_a_number(field: str, value: Value, line: str) -> bool:
    """Tell whether what reads as a grid is more likely a number in a sentence or a link."""
    if "://" in line:
        return not is_plausible(value)
    return isinstance(value, Puzzle) and len(field) < 81 and field.isalnum() and repeats_in(value.givens) > 0


def _agreeing_with(solution: str, line: str) -> str | None:
    """Find another word that is about as long, with many of its symbols in place from either end."""
    for word in re.split(r"[\s,;|]", line.replace(solution, "")):
        if abs(len(word) - len(solution)) > 2:
            continue
        in_place = (sum(map(operator.eq, word[::step], solution[::step])) for step in (1, -1))
        if max(in_place) >= len(solution) / 8:
            return word
    return None


def _lost_puzzle(line: str, values: list[Value]) -> Unreadable | None:
    """Return the cause, if a line with no unfinished grid once had one."""
    if ("e" in line or "E" in line) and SCIENTIFIC.search(line):
        return Unreadable("scientific")
    if UNCOMPUTED in line:
        return Unreadable("formula")
    return Unreadable("beside-field") if values and any(map(may_be_a_puzzle, _other_fields(line))) else None


def _other_fields(line: str) -> Iterator[str]:
    fields = (field.strip() for field in re.split("[,;\t|]", line[: 10 * LONGEST_FIELD]))
    return (field for field in fields if not re.search("[1-9]{81}|^[0-9.]{729}$", field))


def _fault_in(field: str) -> Unreadable | None:
    """Tell why a field is no 9x9, if it was meant as one."""
    if len(field) < NEARLY_A_PUZZLE or not re.search("[1-9]", field):
        return None  # a word, or a ruler
    if len(field) > LONGEST_FIELD:
        return None if re.search("[A-WYZa-wyz]", field) else Unreadable("cells", count=len(field), wanted=729)
    strays = _strays_in(field)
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


def _is_sukaku(marks: str, size: int) -> bool:
    """Tell whether each cell has a candidate, and each is in its place. A 4x4's is as long as an 8x8."""
    cells = [dotted(marks[at : at + size]) for at in range(0, len(marks), size)]
    return all(cell.strip(".") for cell in cells) and _misplaced("".join(cells), size) is None


def _misplaced(marks: str, size: int) -> int | None:
    return next((at for at, sign in enumerate(marks) if sign not in (".", SYMBOLS[at % size])), None)


def _sukaku(marks: str, size: int) -> Value:
    if (at := _misplaced(marks, size)) is not None:
        return Unreadable("sukaku", place=at + 1, sign=marks[at], digit=at % size + 1)
    return Puzzle.from_marks(marks, rules=assumed().grid(size))


def _position_in(line: str) -> Value | None:
    """Read a line that tells a player's digits or the struck candidates too."""
    if match := _HODOKU.match(line.lstrip()):
        cells = match[1].replace("+", "")
        fault = Unreadable("cells", count=len(cells), wanted=81)
        return _struck(Puzzle(dotted(cells)), match[2]) if len(cells) == 81 else fault
    for grid, deleted in _PLAYED.findall(line) if "+" in line or ":" in line else ():
        cells = dotted(grid.replace("+", ""))
        size = size_for(len(cells))
        now = grid_of(cells) if size else None
        if isinstance(now, Puzzle) and (size == 9 or (is_plausible(now) and ("+" in grid[1:] or deleted))):
            later = _struck(now, deleted)
            if isinstance(later, Unreadable) or "+" not in grid:
                return later
            signs = zip(now.givens, re.findall(r"\+?.", grid), strict=True)
            givens = "".join("." if "+" in written else sign for sign, written in signs)
            return with_about(replace(now, givens=givens), progress=later.position)
    return Unreadable("sudokuwiki") if "bd=S9B" in line else None


def _struck(grid: Puzzle, deleted: str) -> Value:
    """Return a grid without some candidates, each written as its digit, row and column."""
    rules, struck = grid.rules, []
    for code in deleted.split():
        if not re.fullmatch(f"[1-{min(rules.size, 9)}]{{3}}", code):
            return Unreadable("deleted", code=code[:20])
        digit, row, column = map(int, code)
        struck.append(Candidate(rules.cell_at(row - 1, column - 1), digit))
    return Puzzle.from_position(grid.position.without(struck))
