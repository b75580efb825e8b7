"""What forums, mail and programs put around a puzzle."""

import itertools
import re
from collections.abc import Callable, Iterator

from ..puzzles.alphabets import size_for
from ..puzzles.puzzle import Puzzle
from .fields import puzzle_in_cell
from .variants.plain import is_plausible

# Each has a sign without which it need not be tried, its pattern, and what is left of it.
_WRAPPINGS = [
    (sign, re.compile(pattern, re.IGNORECASE), inner)
    for sign, pattern, inner in (
        ("\x1b", r"\x1b[\[(][0-9;?]*[A-Za-z]", ""),  # a terminal's colours
        (">", r"^(?:\s*>)+ ?", ""),  # a quoted message
        ("[", r"\[/?(?:code|quote|pre|tt|size|font)(?:=[^\]]{0,40})?\]", " "),
        ("<", r"</?(?:pre|code|br|p) ?/?>", " "),
        ("- ", r"^\s*- ([0-9.]{9}\s*)$", r"\1"),  # a row as an item of a list
        ("**", r"(?<!\*)\*\*([0-9A-P.]{16,625})\*\*(?!\*)", r"\1"),  # bold
        ("(", r"\((\d(?:, ?\d){8})\)", r"[\1]"),  # a tuple
        ("+00", r"(?<![\d.])(\d)\.0+e\+00\b", r"\1"),  # numpy.savetxt
        (". ", r"^\s*" + r"\s+".join([r"(\d)\."] * 9) + r"\s*$", r"\1 \2 \3 \4 \5 \6 \7 \8 \9"),  # floats
    )
]
_PART = re.compile(r"([0-9A-P._*xX?-]+)[\\=]?")  # shells and mail mark a line that goes on


def without_markup(line: str) -> str:
    """Return a line without its wrappings.

    >>> without_markup("> > [code]4..2.9...").strip()
    '4..2.9...'
    """
    for sign, pattern, inner in _WRAPPINGS:
        if sign in line:
            line = pattern.sub(inner, line)
    return line


def unwrapped(first: str, coming: Callable[[], Iterator[str]]) -> tuple[Puzzle, int] | None:
    """Return a puzzle's line that was wrapped at some width, and how many of the coming lines it takes.

    Two damaged lines could add up by chance, so the whole must have no clash, and what follows must fit too.
    """
    part = _PART.fullmatch(first) if 20 <= len(first) < 300 else None
    if not part or (width := len(part[1])) == 81:
        return None
    parts, lines = [part[1]], coming()
    for total in (81, 729) if size_for(width) else (81, 144, 256, 625, 729):
        for line in itertools.islice(lines, max(0, -(-total // width) - len(parts))):
            if not (part := _PART.fullmatch(line.strip())) or len(parts[-1]) != width or len(part[1]) > width:
                return None
            parts.append(part[1])
        if len(text := "".join(parts)) == total and (value := puzzle_in_cell(text)):
            if total not in (81, 729) and not is_plausible(value):
                continue  # it may be the start of a sukaku
            may_be_a_number = parts[-1].isdigit() and len(parts[-1]) < 4  # of the next puzzle
            if may_be_a_number and len(next(lines, "").strip()) > len(first):
                return None
            return (value, len(parts) - 1) if isinstance(value, Puzzle) and not value.clashes() else None
    return None
