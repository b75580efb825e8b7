"""Drawing one grid, in a space where a cell is one unit wide and the origin is the bottom left."""

import contextlib
from collections.abc import Iterable, Iterator

from reportlab.pdfgen.canvas import Canvas

from ..puzzle import Puzzle
from . import typefaces as fonts

_DIGIT_SIZE, _MARK_SIZE = 0.6, 0.24
_DIGIT_HEIGHT = 0.73  # as a share of the font's size
_SQUARE_CAP = 2

_Digit = tuple[str, float, float]  # and where its centre is


def draw_puzzle(canvas: Canvas, x: float, y: float, side: float, puzzle: Puzzle) -> None:
    """Candidates are shown only if the puzzle restricts them."""
    with _grid(canvas, x, y, side):
        _digits(canvas, _in_cells(puzzle.givens), fonts.REGULAR, _DIGIT_SIZE)
        if puzzle.marks:
            marks = (_mark(cell, digit) for cell, digit in puzzle.position)
            _digits(canvas, marks, fonts.REGULAR, _MARK_SIZE)


def draw_solution(canvas: Canvas, x: float, y: float, side: float, puzzle: Puzzle, solution: str) -> None:
    """The givens are bold, and the rest grey."""
    found = (digit if given == "." else "." for given, digit in zip(puzzle.givens, solution, strict=True))
    with _grid(canvas, x, y, side):
        _digits(canvas, _in_cells(puzzle.givens), fonts.BOLD, _DIGIT_SIZE)
        canvas.setFillGray(0.3)
        _digits(canvas, _in_cells(found), fonts.REGULAR, _DIGIT_SIZE)


@contextlib.contextmanager
def _grid(canvas: Canvas, x: float, y: float, side: float) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(side / 9, side / 9)
    canvas.setLineCap(_SQUARE_CAP)
    for step, gray, width in ((1, 0.45, 0.018), (3, 0, 0.06)):
        canvas.setStrokeGray(gray)
        canvas.setLineWidth(width)
        canvas.grid(range(0, 10, step), range(0, 10, step))
    yield
    canvas.restoreState()


def _in_cells(digits: Iterable[str]) -> Iterator[_Digit]:
    return ((digit, cell % 9 + 0.5, 8.5 - cell // 9) for cell, digit in enumerate(digits) if digit != ".")


def _mark(cell: int, digit: int) -> _Digit:
    down, across = divmod(digit - 1, 3)
    return str(digit), cell % 9 + 0.22 + 0.28 * across, 8.78 - cell // 9 - 0.28 * down


def _digits(canvas: Canvas, digits: Iterable[_Digit], font: str, size: float) -> None:
    width = fonts.font_named(font).stringWidth("0", size)  # that of every digit
    text = canvas.beginText()
    text.setFont(font, size)
    for digit, x, y in digits:
        text.setTextOrigin(x - width / 2, y - size * _DIGIT_HEIGHT / 2)
        text.textOut(digit)
    canvas.drawText(text)
