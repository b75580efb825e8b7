"""Text that a player pastes, and where it ends when it comes line by line."""

import re
from collections.abc import Iterable, Iterator

from ..formats import read
from ..formats.grid_rows import Shape, parse_row, widths_of
from ..formats.sources import has_puzzle_form
from ..puzzles.alphabets import SIZES
from .commands import Command, Verb, cell_signs, verb_in
from .playable import examined

MOST_GRID_LINES = 60

_TAKE_NAMES = (Verb.OPEN, Verb.COPY, Verb.RESUME, Verb.REPLAY)
_WHOLE_PUZZLE = re.compile(r"[\d.]{30}")
_WORDLESS = re.compile(r"[\W\d_]{8,}")  # a spreadsheet's empty row is eight separators
_STRIKE = re.compile(r"[xX]\d+-\d+")  # in row X, though x and - are also blanks
_LETTER = re.compile(r"[^\W\d_xX]")  # an x may be a blank


def as_content(text: str) -> bytes:
    # Terminals send each CR and each LF as a CR, so the line ends of Windows may come doubled.
    text = re.sub(r"\r\n?", "\n", text)
    if "\n" not in text.replace("\n\n", ""):
        text = text.replace("\n\n", "\n")
    return text.encode(errors="replace")


def gather_grids(lines: Iterable[str]) -> Iterator[Command | str]:
    """Yield the lines that are not blank or comments, with those of a grid joined into one command."""
    grid: list[str] = []
    for line in lines:
        if _is_of_a_grid(line):
            grid.append(line)
            if len(grid) > MOST_GRID_LINES or _is_whole(grid):
                yield from _emptied(grid)
        elif line.strip() and not line.lstrip().startswith("#"):
            yield from _emptied(grid)
            yield line
    yield from _emptied(grid)


def _is_of_a_grid(line: str) -> bool:
    """A row may follow a label, or the name of a variable, even one that is a verb: `H`, `board`."""
    text = line.strip()
    stands_alone = has_puzzle_form(text) or _WHOLE_PUZZLE.search(text)
    if stands_alone or verb_in(text) in _TAKE_NAMES or text.startswith("#"):
        return False
    has_letters = text.isupper() and text.count(".") > 1  # or it may be a command in capitals
    sizes = () if _STRIKE.fullmatch(text) else widths_of(line)
    shapes = (Shape(size, size > 9 and has_letters) for size in sizes if size in SIZES)
    if any((row := parse_row(0, line, shape)) and not row.fault(shape.size) for shape in shapes):
        return True
    # A border, a list or a damaged row goes to the reader too, which can say what is wrong.
    return bool(_WORDLESS.fullmatch(line)) or cell_signs(_LETTER.split(text)[-1]) >= 9


def _is_whole(grid: list[str]) -> bool:
    """The numbers of the columns and eight rows also make a puzzle, but one without a solution."""
    puzzle = next(read("\n".join(grid) + "\n")).puzzle
    return puzzle is not None and (puzzle.givens[:9] != "123456789" or bool(examined(puzzle)[0].count))


def _emptied(grid: list[str]) -> Iterator[Command]:
    text = "\n".join(grid) + "\n"
    grid.clear()
    if any(map(str.isdigit, text)):  # and not just the border under a grid
        yield Command(Verb.OPEN, text=text)
