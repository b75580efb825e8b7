"""A player's answer, and the cells where it is wrong."""

import os
import re
import sys
from dataclasses import dataclass
from typing import Literal

from strategies.rules import PEERS, Cell

from ..decoding import text_of
from ..engines.engine import allowed_digits
from ..errors import UnreadableError, WorkbenchError
from ..formats import PuzzleLike, as_puzzle
from ..formats.fields import plain
from ..puzzle import Puzzle, Status
from ..solving import solve

LONGEST_ANSWER = 1 << 16  # bytes


@dataclass(frozen=True)
class Marking:
    grid: str  # the answer with the givens filled in: 81 digits, and dots where it has none
    wrong: tuple[Cell, ...]
    blank: tuple[Cell, ...]

    @property
    def result(self) -> Literal["correct", "wrong", "unfinished"]:
        return "wrong" if self.wrong else "unfinished" if self.blank else "correct"


def check_answer(puzzle: PuzzleLike, answer: str, *, time_limit: float | None = 60) -> Marking:
    """Mark an answer: 81 digits, or one for each empty cell in reading order. 0 or a dot is a blank.

    Where the puzzle has no single solution, a cell is wrong if it breaks a rule.
    Raises `WorkbenchError` for text that is no such answer, and `TimeoutError`.

    >>> puzzle = "...382651562719384381564927745238196213697548698145732124973865956821473837456..9"
    >>> check_answer(puzzle, "479 12").wrong
    (78, 79)
    """
    puzzle = as_puzzle(puzzle)
    grid, solutions = parse_answer(puzzle, answer), solve(puzzle, time_limit=time_limit)
    if solutions.status is Status.TIMEOUT:
        raise TimeoutError(solutions.message)
    return mark(puzzle, grid, solutions.solution)


def read_answer(answer: str, encoding: str | None) -> str:
    """The text of an answer that is given as itself, as a file's name, or as `-` for standard input."""
    if answer == "-":
        data = sys.stdin.buffer.read(LONGEST_ANSWER + 1)
    elif os.path.exists(answer):
        with open(answer, "rb") as file:
            data = file.read(LONGEST_ANSWER + 1)
    elif _is_like_a_file_name(answer):
        raise WorkbenchError(f"{answer}: no such file, and not an answer")
    else:
        return answer
    if len(data) > LONGEST_ANSWER:
        raise WorkbenchError(f"{answer}: an answer is at most {LONGEST_ANSWER >> 10} KB")
    try:
        return text_of(data, encoding)
    except UnreadableError:
        raise WorkbenchError(f"{answer}: an answer must be plain text") from None


def parse_answer(puzzle: Puzzle, answer: str) -> str:
    """The grid that an answer stands for. Dots are blanks if that adds up, and else separators."""
    text, empty = plain(answer), 81 - puzzle.clues
    if stray := next((sign for sign in text if sign.isalnum() and sign not in "0123456789"), None):
        raise WorkbenchError(f"the answer holds {stray!r}; only digits and separators belong in it")
    digits = re.sub(r"[^0-9]", "", text)
    dots_separate = len(digits) in (81, empty) and re.fullmatch(r"\d(\.\d)+", text.strip())
    for signs in [digits] if dots_separate else [re.sub(r"[^0-9.]", "", text), digits]:
        cells = signs.replace("0", ".")
        if len(cells) == 81:
            pairs = zip(cells, puzzle.givens, strict=True)
            return "".join(given if cell == "." else cell for cell, given in pairs)
        if len(cells) == empty:
            return puzzle.givens.replace(".", "{}").format(*cells)
    raise WorkbenchError(
        f"the answer has {len(digits)} digits; give all 81, or one for each of the {empty} empty cells"
    )


def mark(puzzle: Puzzle, grid: str, solution: str | None) -> Marking:
    def is_wrong(cell: Cell) -> bool:
        if solution:
            return grid[cell] != solution[cell]
        is_repeated = any(grid[peer] == grid[cell] for peer in PEERS[cell])
        return int(grid[cell]) not in allowed_digits(puzzle, cell) or (is_repeated and cell not in innocent)

    # A given is not the player's fault, unless givens clash: then no answer may pass.
    clashing = {cell for clash in puzzle.clashes() for cell in clash.cells}
    innocent = {cell for cell in range(81) if puzzle.givens[cell] != "."} - clashing
    blank = tuple(cell for cell in range(81) if grid[cell] == ".")
    return Marking(grid, tuple(cell for cell in range(81) if cell not in blank and is_wrong(cell)), blank)


def _is_like_a_file_name(text: str) -> bool:
    has_suffix = re.search(r"\.[A-Za-z]{2,}$", text)
    return bool(has_suffix) or sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
