"""Answers to a known puzzle, as players, tables and programs write them."""

import contextlib
import functools
import json
import re
from collections.abc import Collection, Mapping, Sequence

from strategies.rules import SYMBOLS

from ..puzzles.puzzle import Puzzle, to_stored
from ..support.errors import WorkbenchError
from .text import plain

_LONGEST_NUMBER = 10**1000
ANSWER = re.compile("solution|answer|solved|答案", re.IGNORECASE)  # in a heading, or in a field's name
_ATTEMPT = re.compile("model|llm|predict|user|player|student|wrong", re.IGNORECASE)  # may well be wrong
_SOLUTION_NAME = re.compile(
    f"(?:correct[ _-])?(?:{ANSWER.pattern})(?:s|[ _-]?(?:grid|board))?", re.IGNORECASE
)


def answer_text(value: object) -> str:
    """Return an answer in a table's cell, which may be a list of numbers or of rows."""
    if type(value) is int and 0 <= value < _LONGEST_NUMBER:  # as most cells of a list are
        return str(value)
    if isinstance(value, str) and value.startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, list):
        return " ".join(map(answer_text, value))
    if isinstance(value, int | float):  # a sign or a point must not pass for a separator
        return str(int(value)) if 0 <= value < _LONGEST_NUMBER and value % 1 == 0 else "invalid"
    return "" if value is None else str(value).strip()


def solution_in(value: object, puzzle: Puzzle) -> str:
    """Return the full grid that is stored with a puzzle, or nothing if the value holds none."""
    with contextlib.suppress(WorkbenchError):
        if (text := answer_text(value)) and "." not in (grid := parse_cells(puzzle, text)):
            return grid
    return ""


def is_solution_name(name: object) -> bool:
    """Tell whether a field is surely meant for the solution, and not for its time or a model's answer."""
    return bool(_SOLUTION_NAME.fullmatch(str(name).strip()))


def solution_among(fields: Mapping[str, object], puzzle: Puzzle) -> str:
    """Return the full grid in the fields beside a puzzle, or nothing. The plainest name wins."""
    names = sorted(
        (name for name in fields if ANSWER.search(name) and not _ATTEMPT.search(name)),
        key=lambda name: (name != "solution", not is_solution_name(name)),
    )
    return next(filter(None, (solution_in(fields[name], puzzle) for name in names)), "")


def parse_cells(puzzle: Puzzle, answer: str) -> str:
    """Read a sign for each cell, or each empty one. Dots are blanks if that adds up, and else separators."""
    givens = puzzle.grid_givens
    whole, empty = len(givens), givens.count(".")
    number = re.fullmatch(r"([0-9]+)\.0+", answer.strip())  # as a spreadsheet saves a long one
    if number and len(number[1]) in (whole, empty) and len(number[0]) != whole:
        answer = number[1]
    text = _in_symbols(plain(answer), puzzle, (whole, empty))
    digits = "".join(filter(str.isalnum, text))
    dots_separate = len(digits) in (whole, empty) and re.fullmatch(r"\w(\.\w)+", text.strip())
    for signs in (
        [digits] if dots_separate else [re.sub(r"[^0-9A-Z.]", "", re.sub("[_?]", ".", text)), digits]
    ):
        cells = signs.replace("0", ".")
        if len(cells) == whole:
            return laid_over(cells, givens)
        if len(cells) == empty:
            return givens.replace(".", "{}").format(*cells)
    raise WorkbenchError(
        f"the answer has {len(digits)} digits; give all {whole}, or one for each of the {empty} empty cells"
    )


def _in_symbols(text: str, puzzle: Puzzle, lengths: Collection[int]) -> str:
    """Read an answer in the puzzle's own alphabet or, where digits run past 9, from separate numbers."""
    faces, numbers = puzzle.rules.faces, re.findall(r"[0-9]{1,2}|[.]", text)
    if len(faces) > 9 and len(numbers) in lengths and not re.search(r"[^\W\d]|[0-9]{3}", text):
        if (highest := max(int(number.strip(".") or 0) for number in numbers)) > faces[-1]:
            raise WorkbenchError(f"the answer holds {highest}; the digits run from {faces[0]} to {faces[-1]}")
        return signs_of(numbers, puzzle)
    known = {"0", *puzzle.symbols, *puzzle.symbols.swapcase()}
    if stray := next((sign for sign in text if sign.isalnum() and sign not in known), None):
        is_usual = SYMBOLS.startswith(puzzle.symbols)
        rule = (
            "only digits and separators belong in it"
            if is_usual
            else f"this puzzle's digits are {puzzle.symbols}"
        )
        raise WorkbenchError(f"the answer holds {stray!r}; {rule}")
    return puzzle.stored(text)


def signs_of(cells: Sequence[str], puzzle: Puzzle) -> str:
    """Return the stored symbol for each cell's word, and a dot for a blank. Anything else is no symbol.

    If any word has two figures, all are numbers.
    """
    if len(text := "".join(cells)) == len(cells):
        return text.translate(_signs_by_symbol(puzzle.symbols))
    signs = dict.fromkeys("0.-", ".") | dict(zip(map(str, puzzle.rules.faces), SYMBOLS, strict=False))
    return "".join(signs.get(cell.removeprefix("0") or cell, "?") for cell in cells)


@functools.lru_cache(maxsize=16)
def _signs_by_symbol(symbols: str) -> dict[int, int]:
    return str.maketrans("0xX-", "....") | to_stored(symbols)


def laid_over(upper: str, lower: str) -> str:
    """Return some cells, with those of another grid showing through where they are empty."""
    if "." not in upper:
        return upper
    return "".join(below if above == "." else above for above, below in zip(upper, lower, strict=True))
