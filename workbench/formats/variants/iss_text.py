"""Finding the text of Interactive Sudoku Solver (ISS) among other words, and where each puzzle of it ends."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ...language.unreadable import Unreadable, attempted
from ...puzzles.iss.reading import uncommented
from ...puzzles.puzzle import Puzzle
from ..entries import Value, is_unfinished
from ..fields import puzzle_in_cell
from ..unread_rules import names_a_kind
from .plain import count_of

Entries = list[tuple[int, Value]]  # each with how many lines after the first it starts

MOST_ISS_LINES = 5000

_ISS = re.compile(
    r"\.{1,3}(?:~\s*[Rr]\w[Cc]|(?:Or|And)\s*\.[A-Z~]|[A-Z][a-z]\w*[A-Za-z]\s*(?:~|\.[A-Z~]|\.?$)|(?:Or|[A-Z]\w{0,30})~)"
)
_ITEM = re.compile(r"\.[A-Z][a-z~]")
_REMARK = re.compile(r"(?:\.{2,3}[A-Z][a-z]+|\.[A-Z][a-z]{,4})\.?")  # an item with no arguments is longer
_WORD = re.compile(r"""[^\s,;|"'`]+""")
_ISS_GOES_ON = re.compile(r"\s*(?:$|#|\.?\w*~|[Rr]\w[Cc]\w(?:[~_.]|$)|\.(?:Or|And|End)\b|\.[A-Za-z]{6,}\s*$)")


def iss_in_text(text: str) -> Value | None:
    """Read a text that is all one puzzle, or return None if it is not ISS's."""
    if "\n" not in text and (value := _grid_beside_items(text)):
        return value
    return read_iss(text) if _ISS.match(re.sub(r"\A(?:#.*\n\s*)+", "", text)) else None


def iss_at(line: str, coming: Callable[[], Iterator[str]]) -> tuple[Entries, int] | None:
    """Read the puzzles that start on a line of free text, and count the coming lines that they take."""
    if value := _grid_beside_items(line):
        return [(0, value)], 0
    if not starts_with_an_item(first := _unlabelled(line)):
        return None
    entries, taken = _iss_block(first, map(_unlabelled, coming()))
    return (entries, taken) if taken or not _is_remark(first) else None


def starts_with_an_item(text: str) -> bool:
    return bool(_ISS.match(text.strip()))


def are_items(text: str) -> bool:
    return starts_with_an_item(text) and not _is_remark(text)


def are_loose_items(text: str) -> bool:
    """Tell whether items may be for another grid: they have no shape or givens, and are no killer."""
    if not starts_with_an_item(text) or re.search(r"\.\s*(?:Shape|~)", uncommented(text)):
        return False
    return len(set(re.findall(r"R\dC\d", text.upper()))) < 81


def with_items(grid: Puzzle, items: str) -> Value:
    """Return a plain grid under the rules of some ISS items."""
    value = read_iss(f"{grid.as_iss()}\n{items}")
    return replace(value, about=grid.about) if isinstance(value, Puzzle) else value


def _grid_beside_items(line: str) -> Value | None:
    """Read a line of one plain grid and some ISS items, in any order."""
    if not _ITEM.search(line):
        return None
    words = _WORD.findall(uncommented(line))
    items, others = list(filter(_ISS.match, words)), list(itertools.filterfalse(_ISS.match, words))
    if all(map(_is_remark, items)) or len(others) != 1:
        return None
    grid = puzzle_in_cell(others[0])
    return with_items(grid, " ".join(items)) if is_unfinished(grid) else None


def read_iss(text: str) -> Value:
    return attempted(Puzzle.from_iss, text)


def _is_remark(text: str) -> bool:
    """Tell whether it is a word that only looks like an item, such as `...Continued`."""
    return bool(_REMARK.fullmatch(text.strip())) and not names_a_kind(text)


def _unlabelled(line: str) -> str:
    """Return a whole puzzle without the number, title, quotes or other fields on its line."""
    if "~" not in line or line.lstrip().startswith("#"):
        return line
    code, *others = sorted(_WORD.findall(uncommented(line)), key=lambda word: "~" not in word) or [""]
    is_more = any(re.search(r"~|^\.|^[Rr]\w[Cc]\w|^(?=.*[0.])[0-9.]{16,}$", word) for word in others)
    return code if _ISS.match(code) and _is_whole(code) and not (is_more or code.endswith("~")) else line


def _iss_block(first: str, coming: Iterator[str]) -> tuple[Entries, int]:
    """Lines of items are one puzzle, up to a second shape, unless each looks like a whole one."""
    lines, has_shape = [first], ".Shape" in first
    for line in itertools.islice(coming, MOST_ISS_LINES):
        text = line.strip()
        is_argument = lines[-1].rstrip().endswith("~") and text.isalnum()
        if not (is_argument or _ISS_GOES_ON.match(line) or _ISS.match(text)):
            break
        if (text.startswith(".Shape") and (has_shape or _is_whole(line))) or _grid_beside_items(line):
            break
        lines.append(line)
        has_shape |= ".Shape" in line
    filled = {at: line for at, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")}
    are_several = all(map(_is_whole, filled.values())) and (has_shape or _are_several(list(filled.values())))
    may_share_variables = len(filled) > 1 and re.search(r"\.(?:Var~|Chaos|Doppel)", "".join(lines))
    if are_several and may_share_variables:
        are_several = all(isinstance(read_iss(line), Puzzle) for line in filled.values())
    if are_several is None:
        return [(0, Unreadable("one-or-several"))], max(filled)
    if are_several:
        return [(at, read_iss(line)) for at, line in filled.items()], max(filled)
    if len(lines) > MOST_ISS_LINES:
        return [(0, Unreadable("long-iss", most=MOST_ISS_LINES))], max(filled)
    return [(0, read_iss("\n".join(lines)))], max(filled)


def _are_several(lines: list[str]) -> bool | None:
    """Tell whether long lines with no shape are a puzzle each, or parts of one. None means unknown."""
    if not lines[1:]:
        return True
    first, second, both = (read_iss(text) for text in (lines[0], lines[-1], f"{lines[0]}\n{lines[-1]}"))
    if not (isinstance(first, Puzzle) and isinstance(second, Puzzle) and isinstance(both, Puzzle)):
        return True
    if count_of(both) and 2 in (count_of(first), count_of(second)):
        return False
    return 1 in (count_of(each) for each in (first, second)) or None


def _is_whole(line: str) -> bool:
    is_long = len(line) >= 100 or (len(re.findall(r"\.[A-Z~]", line)) > 1 and "_" in line)
    return line.startswith(".") and (is_long or bool(re.match(r"\.Shape~[\w~-]+\.\S*R\wC\w", line)))
