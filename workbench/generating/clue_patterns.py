"""Patterns of clues, such as a heart: grids in which any character but a blank marks a clue."""

import os
import re
from pathlib import Path

from strategies import Cell

from ..formats import read
from ..formats.decoding import text_of
from ..formats.grid_rows import BARS, undecorated, without_label
from ..formats.text import plain
from ..language.unreadable import UnreadableError
from ..puzzles.game_ids import MOST_CLUES
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle
from ..support.errors import WorkbenchError

PatternLike = str | os.PathLike[str] | Puzzle

BLANKS = " .0_-·"
LARGEST_FILE = 1 << 16  # bytes
_BETWEEN = rf'\s,;"[\]{BARS}\u2500-\u257f'  # what parts the cells
_MARK = re.compile(rf"[^{re.escape(BLANKS)}0-9{_BETWEEN}]")
_COMMENT = re.compile(r"#.*[^\W\d_]{3}")
_WORDS = re.compile(r"([^\W\d])(?!\1)[^\W\d]|A\W+B\W+C\W+D\W+E\W+F\W+G")  # or the names of columns
_BORDER = re.compile(r"[-+=*.:' |\u2500-\u257f]*[-=\u2500-\u257f]{3}[-+=*.:' |\u2500-\u257f]*")


def load_pattern(pattern: PatternLike) -> frozenset[Cell]:
    """Return the clue cells of a file, its text or a puzzle.

    Raises `WorkbenchError` if no puzzle can have them.
    """
    pattern = pattern.givens if isinstance(pattern, Puzzle) else pattern
    is_file = os.path.exists(pattern) or not isinstance(pattern, str) or not _cells_in(pattern)
    name = str(pattern)[:100] if is_file else "the pattern"
    signs = _cells_in(_read(Path(pattern), name) if is_file else str(pattern))
    if not signs:
        raise WorkbenchError(
            f"{name}: a pattern is 9 rows of 9 characters, with . for a cell that has no clue"
        )
    cells = frozenset(cell for cell, sign in enumerate(signs) if sign not in BLANKS)
    if not FEWEST_CLUES <= len(cells) <= MOST_CLUES:
        raise WorkbenchError(
            f"{name} marks {len(cells)} clues, and a puzzle has from {FEWEST_CLUES} to {MOST_CLUES}; "
            "the blanks are . 0 _ - and the space"
        )
    for kind, used in (("rows", {c // 9 for c in cells}), ("columns", {c % 9 for c in cells})):
        for first in (0, 3, 6):
            if len(empty := sorted({first, first + 1, first + 2} - used)) > 1:
                raise WorkbenchError(
                    f"{name} has no clue in {kind} {empty[0] + 1} and {empty[1] + 1}. "
                    "They could be swapped, so no puzzle with it has just one solution"
                )
    return cells


def _read(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            return text_of(file.read(LARGEST_FILE))
    except (OSError, UnreadableError) as error:
        raise WorkbenchError(f"cannot read the pattern {name}: {getattr(error, 'strerror', error)}") from None


def _cells_in(text: str) -> str:
    """Return the 81 cells of the one pattern in a text, or none. It is read as a puzzle whose clues are 9s.

    >>> _cells_in("# #\\n" * 9)[:12]
    '#.#......#.#'
    """
    lines = [line for line in plain(text).removesuffix("\n").split("\n") if not _is_comment(line)]
    are_ones = not re.search("[2-9]", "".join(map(without_label, lines)))  # which would pass for a mask
    rows = (_with_nines(line, are_ones=are_ones) for line in _in_full(lines))
    entries = read("\n".join(rows).encode(errors="replace"))
    grids = (each.puzzle.givens for each in entries if each.puzzle and len(each.puzzle.givens) == 81)
    patterns = {re.sub("[1-9]", "#", grid) for grid in grids}
    if len(patterns) > 1:
        raise WorkbenchError("the pattern's file lists puzzles with different clue cells; give just one")
    return "".join(patterns)


def _is_comment(line: str) -> bool:
    """A row may begin with a # too, and end in a note."""
    row = undecorated(line)
    return bool(_COMMENT.match(line)) and (len(_signs_in(row)) != 9 or bool(_COMMENT.match(row)))


def _in_full(lines: list[str]) -> list[str]:
    """Return the lines with the blanks that editors and spreadsheets cut off, and without empty margins."""
    if len(signs := _signs_in("".join(lines))) == 81:
        return [signs]
    while len(lines) > 9 and not _signs_in(lines[-1]):
        lines = lines[:-1]
    if re.search("[,;\t]", "".join(lines)):  # under a margin, the pattern's own last row may be missing
        return [*lines, lines[0]] if len(lines) > 9 and not _signs_in(lines[0]) else lines
    rows = [
        re.sub(f"[{BARS}]", "", line).rstrip()
        for line in lines
        if len(line) <= 9 or not _BORDER.fullmatch(line)
    ]
    while len(rows) > 9 and not rows[0]:
        del rows[0]
    if any(len(row) > 9 for row in rows) and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    is_bare = len(rows) == 9 and all(len(row) <= 9 for row in rows)
    return [row.ljust(9).replace(" ", ".") for row in rows] if is_bare else lines


def _with_nines(line: str, *, are_ones: bool) -> str:
    """Put a 9 for each mark in a row. Words are no marks, unless they stand among a whole row's blanks."""
    row = next(
        (each for each in (without_label(line), line, undecorated(line)) if len(_signs_in(each)) == 9), line
    )
    is_whole = len(signs := _signs_in(row)) in (9, 81) and not signs.isalpha()
    if is_whole or (len(row) >= 9 and not (_WORDS.search(row) or _BORDER.fullmatch(row))):
        return _MARK.sub("9", row.replace("1", "9") if are_ones else row)
    return line


def _signs_in(row: str) -> str:
    return re.sub(f"[{_BETWEEN}]", "", row)
