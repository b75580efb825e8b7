"""Answers to a known puzzle, as players, tables and programs write them."""

import contextlib
import json
import re
from collections.abc import Collection, Mapping

from strategies.rules import SYMBOLS

from ..puzzles.alphabets import grid_text
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from .text import plain

_SOLUTION_NAME = re.compile("(?:solutions?|answers?|solved)(?:[ _-]?(?:grid|board))?", re.IGNORECASE)


def answer_text(value: object) -> str:
    """Return an answer in a table's cell, which may be a list of numbers or of rows."""
    if isinstance(value, str) and value.startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, list):
        return " ".join(map(answer_text, value))
    if isinstance(value, int | float):  # a sign or a point must not pass for a separator
        return str(int(value)) if 0 <= value < 10**1000 and value % 1 == 0 else "invalid"
    return "" if value is None else str(value).strip()


def solution_in(value: object, puzzle: Puzzle) -> str:
    """Return the full grid that is stored with a puzzle, or nothing if the value holds none."""
    with contextlib.suppress(WorkbenchError):
        if (text := answer_text(value)) and "." not in (grid := parse_cells(puzzle, text)):
            return grid
    return ""


def is_solution_name(name: object) -> bool:
    return bool(_SOLUTION_NAME.fullmatch(str(name).strip()))


def solution_among(fields: Mapping[str, object], puzzle: Puzzle) -> str:
    """Return the full grid in the fields beside a puzzle, or nothing. One named `solution` comes first."""
    names = sorted(filter(is_solution_name, fields), key=lambda name: name.lower() != "solution")
    return next(filter(None, (solution_in(fields[name], puzzle) for name in names)), "")


def parse_cells(puzzle: Puzzle, answer: str) -> str:
    """Read a sign for each cell, or each empty one. Dots are blanks if that adds up, and else separators."""
    whole, size = len(puzzle.rules.grid_cells), puzzle.rules.size
    givens = puzzle.givens[:whole]
    empty = givens.count(".")
    number = re.fullmatch(r"([0-9]+)\.0+", answer.strip())  # as a spreadsheet saves a long one
    if number and len(number[1]) in (whole, empty) and len(number[0]) != whole:
        answer = number[1]
    text = _in_symbols(plain(answer), puzzle, (whole, empty))
    if stray := next((sign for sign in text if sign.isalnum() and sign not in f"0{SYMBOLS[:size]}"), None):
        raise WorkbenchError(f"the answer holds {stray!r}; only digits and separators belong in it")
    digits = "".join(filter(str.isalnum, text))
    dots_separate = len(digits) in (whole, empty) and re.fullmatch(r"\w(\.\w)+", text.strip())
    for signs in [digits] if dots_separate else [re.sub(r"[^0-9A-Z.]", "", text), digits]:
        cells = signs.replace("0", ".")
        if len(cells) == whole:
            pairs = zip(cells, givens, strict=True)
            return "".join(given if cell == "." else cell for cell, given in pairs)
        if len(cells) == empty:
            return givens.replace(".", "{}").format(*cells)
    raise WorkbenchError(
        f"the answer has {len(digits)} digits; give all {whole}, or one for each of the {empty} empty cells"
    )


def _in_symbols(text: str, puzzle: Puzzle, lengths: Collection[int]) -> str:
    """Read an answer in the puzzle's own alphabet or, where digits run past 9, from separate numbers."""
    size, alphabet = puzzle.rules.size, puzzle.about.alphabet.upper()
    alphabet = alphabet or ("" if puzzle.rules.lowest else puzzle.spelled(SYMBOLS[:size]))
    numbers = re.findall(r"[0-9]{1,2}|[.]", text)
    if size > 9 and len(numbers) in lengths and not re.search(r"[^\W\d]|[0-9]{3}", text):
        digits = [0 if number == "." else int(number) + 1 - puzzle.rules.lowest for number in numbers]
        if max(digits) > size:
            raise WorkbenchError(f"the answer holds {max(digits)}; the digits run from 1 to {size}")
        if max(digits) > 9 or not alphabet:
            return grid_text(digits)
    if not alphabet:
        return text.upper() if size > 9 else text
    if stray := next((sign for sign in text.upper() if sign.isalnum() and sign not in f"0{alphabet}"), None):
        raise WorkbenchError(f"the answer holds {stray!r}; this puzzle's digits are {alphabet}")
    return text.upper().translate(str.maketrans(alphabet, SYMBOLS[: len(alphabet)]))
