"""A player's answer, and the cells where it is wrong."""

import os
import re
import sys
from dataclasses import dataclass, replace
from typing import Literal, Unpack

from strategies import Position
from strategies.rules import Cell, Constraint, digits_in

from ...engines.engine import DEFAULT_TIME_LIMIT, allowed_digits
from ...formats import PuzzleLike, Reading, as_puzzle
from ...formats.answer_grids import GridFinder
from ...formats.answers import laid_over, parse_cells
from ...formats.decoding import text_of
from ...formats.text import plain
from ...formats.texts import puzzle_in_text
from ...language.unreadable import UnreadableError
from ...puzzles.breaches import breaches_in, clashes_in
from ...puzzles.puzzle import About, Puzzle, Status
from ...support.errors import WorkbenchError
from ..proper import is_solved_by, judged

LONGEST_ANSWER = 1 << 16  # bytes


@dataclass(frozen=True)
class Marking:
    """A marking says what is wrong or missing in an answer."""

    grid: str  # the answer with the givens filled in: a symbol a cell, and dots where it has none
    wrong: tuple[Cell, ...]
    blank: tuple[Cell, ...]
    broken: tuple[Constraint, ...] = ()  # by the cells that are filled

    @property
    def result(self) -> Literal["correct", "wrong", "unfinished"]:
        return "wrong" if self.wrong else "unfinished" if self.blank else "correct"


def check_answer(
    puzzle: PuzzleLike,
    answer: str | Puzzle | Position,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    **reading: Unpack[Reading],
) -> Marking:
    """Mark an answer: a digit for each cell, or for each empty one, in reading order. 0 or a dot is a blank.

    Where the puzzle has no single solution, a cell is wrong if it breaks a rule.
    Raises `WorkbenchError` for text that is no such answer, and `TimeoutError`.

    >>> puzzle = "...382651562719384381564927745238196213697548698145732124973865956821473837456..9"
    >>> check_answer(puzzle, "479 12").wrong
    (78, 79)
    """
    puzzle = as_puzzle(puzzle, **reading)
    grid = parse_answer(puzzle, answer if isinstance(answer, str) else puzzle.shown(as_puzzle(answer).givens))
    bare = replace(puzzle, about=About())  # it is judged by the rules that were read
    verdict = judged(bare, time_limit)
    if verdict.status is Status.TIMEOUT:
        raise TimeoutError(verdict.message)
    if verdict.status is Status.UNSUPPORTED:
        raise WorkbenchError(verdict.message)
    return mark(puzzle, grid, verdict.solution)


def parse_answer(puzzle: Puzzle, answer: str) -> str:
    """Return the grid that an answer stands for: its cells alone, or a grid drawn as a puzzle may be."""
    try:
        return parse_cells(puzzle, answer)
    except WorkbenchError:
        if len(grids := list(GridFinder(puzzle).all_grids(plain(answer).splitlines()))) == 1:
            return laid_over(grids[0].signs, puzzle.grid_givens)
        drawn = puzzle_in_text(answer) if _has_one_grid(answer, puzzle) else None
        if isinstance(drawn, Puzzle) and drawn.rules.shape == puzzle.rules.shape:
            return parse_cells(puzzle, drawn.spelled(drawn.givens))
        raise


def _has_one_grid(answer: str, puzzle: Puzzle) -> bool:
    """Of a puzzle and its solution, the reader would take the puzzle, which has no mistakes."""
    signs = set("0123456789._" + puzzle.symbols.upper())
    return sum(sign in signs for sign in answer.upper()) < 2 * len(puzzle.rules.grid_cells)


def read_answer(answer: str, encoding: str | None) -> str:
    """Return an answer that is given as text, as a file's name, or as `-` for standard input."""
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


def mark(puzzle: Puzzle, grid: str, solution: str | None) -> Marking:
    grid += (solution or puzzle.givens)[len(grid) :]  # an answer has no extras
    rules, digits = puzzle.rules, digits_in(grid)
    blank = tuple(cell for cell in rules.grid_cells if not digits[cell])
    breaches = breaches_in(digits, rules)
    if solution:
        wrong = {cell for cell in rules.cells if grid[cell] != solution[cell]}
    else:
        wrong = {cell for cell in rules.grid_cells if digits[cell] not in allowed_digits(puzzle, cell)}
        # A given is not the player's fault, unless givens alone break a rule: then no answer may pass.
        for cells in [each.cells for each in clashes_in(digits, rules)] + [each.cells for each in breaches]:
            wrong.update([cell for cell in cells if puzzle.givens[cell] == "."] or cells)
        wrong.update(
            cell for clash in puzzle.clashes() for cell in clash.cells if grid[cell] == puzzle.givens[cell]
        )
        shown = grid[: len(rules.grid_cells)]
        if rules.extras and not (wrong or blank) and not is_solved_by(shown, puzzle, DEFAULT_TIME_LIMIT):
            tied = (each.cells for each in rules.constraints if max(each.cells, default=0) >= len(shown))
            wrong = {cell for cells in tied for cell in cells if cell < len(shown)} or set(rules.grid_cells)
    broken = dict.fromkeys(breach.constraint for breach in breaches)
    return Marking(grid, tuple(sorted(wrong.difference(blank))), blank, tuple(broken))


def _is_like_a_file_name(text: str) -> bool:
    has_suffix = re.search(r"\.[A-Za-z]{2,}$", text)
    is_wordy = sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
    is_lettered_grid = re.fullmatch(r"[\w\s.,|+-]*", text) and (text.isupper() or len(text) >= 100)
    return not is_lettered_grid and (bool(has_suffix) or is_wordy)
