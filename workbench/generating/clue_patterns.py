"""Patterns of clues, such as a heart: grids in which any character but a blank marks a clue."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from strategies import Cell

from ..formats import read
from ..formats.decoding import text_of
from ..formats.grid_rows import BARS, undecorated, without_label
from ..language.unreadable import UnreadableError
from ..puzzles.game_ids import MOST_CLUES
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle
from ..support.errors import WorkbenchError

PatternLike = str | os.PathLike[str] | Puzzle

BLANKS = " .0_-·．０　"
LARGEST_FILE = 1 << 16  # bytes
_WALLS = re.compile(f"[{BARS}\u2500-\u257f]")
_RULE = re.compile(r"[-+=*.:' |\u2500-\u257f]*[-=\u2500-\u257f]{3}[-+=*.:' |\u2500-\u257f]*")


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
    """Return the 81 characters of a pattern, or none if the text has no such thing.

    >>> _cells_in("# #\\n" * 9)[:12]
    '# #      # #'
    """
    lines = text.removesuffix("\n").split("\n")
    if sheet := _in_sheet(lines):
        return sheet
    unframed = [line for line in lines if not _RULE.fullmatch(line)]
    uncommented = [line for line in unframed if not re.match(r"#.*[^\W\d]{2}", line)]
    bare = [list(map(without_label, uncommented)), list(map(undecorated, uncommented))]
    readings = (signs for some in (lines, unframed, uncommented, *bare) for signs in _readings(some))
    if found := next((signs for signs in readings if len(signs) == 81), ""):
        return found
    return _shared_by_listed(_with_digits(text) if sheet is None else text)


def _in_sheet(lines: list[str]) -> str | None:
    """Read a spreadsheet's cells, or none if its margins are in doubt. Other text gives None."""
    rows = [[field.strip(' "') for field in re.split("[,;\t]", line)] for line in lines]
    rows = [row for row in rows if len(row) >= 9 and (len(row[0]) < 2 or any(row[1:]))]
    if len(rows) > 9 and len({name for name in rows[0] if name[:1].isalpha()}) >= 9:
        del rows[0]  # the names of the columns
    if len(rows) < 9 or len(set(map(len, rows))) > 1:
        return None
    columns = _nine_of(list(zip(*_nine_of(rows), strict=True)))
    return "".join(field[:1] or " " for row in zip(*columns, strict=True) for field in row)


def _nine_of(lines: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Return the first nine if the rest are empty, or else the nine that are used."""
    used = [index for index, line in enumerate(lines) if any(line)]
    if not used or used[-1] < 9:
        return lines[:9]
    return lines[used[0] : used[-1] + 1] if used[-1] - used[0] == 8 else []


def _shared_by_listed(text: str) -> str:
    """Return the one pattern of some puzzles, in any form that `read` takes."""
    puzzles = (entry.puzzle for entry in read(text.encode(errors="replace")))
    patterns = {re.sub("[1-9]", "#", each.givens) for each in puzzles if each and len(each.givens) == 81}
    if len(patterns) > 1:
        raise WorkbenchError("the pattern's file lists puzzles with different clue cells; give just one")
    return "".join(patterns)


def _with_digits(text: str) -> str:
    """Put a digit in the place of the sign that marks the clues, if one does."""
    signs = Counter(sign for sign in text if sign not in f"{BLANKS}\n\t,;+=" and not _WALLS.match(sign))
    for mark, count in signs.most_common(1):
        if count >= FEWEST_CLUES and count > sum(map(signs.__getitem__, "123456789")) / 2:
            return text if mark.isdigit() else text.replace(mark, "7")
    return text


def _readings(lines: list[str]) -> Iterator[str]:
    lines = [_WALLS.sub("", line).rstrip(" ") for line in lines]
    yield (dense := re.sub(r"[\s,;]", "", "".join(lines)))
    yield re.sub(r"[][]", "", dense)
    while len(lines) > 9 and not (lines[0] and lines[-1]):
        lines.pop(0 if lines[-1] else -1)
    if len(lines) != 9:
        return
    for stride in (1, 2):  # a drawing, with spaces for blanks
        if all(len(line) <= 9 * stride and (stride == 1 or not line[1::2].strip()) for line in lines):
            yield "".join(line[::stride].ljust(9) for line in lines)
