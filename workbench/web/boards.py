"""A board as the page gets it: a drawing, and what it takes to lay cells over that and to name them."""

from collections.abc import Collection

from strategies import Cell, Position
from strategies.proofs.marks import Marks
from strategies.rules import digits_in

from ..diagram import diagram_of
from ..drawing.marked_board import EDGE, MarkedBoard
from ..drawing.svg import Figure
from ..language import Wording
from ..puzzles.puzzle import Puzzle
from ..support.markup import Markup, tag
from .answers import Answer


def board_of(
    position: Position,
    puzzle: Puzzle,
    wording: Wording,
    marks: Marks | None = None,
    *,
    wrong: Collection[Cell] = (),
) -> Answer:
    """The grid's `corner` and `width` are shares of the drawing's side, and `spots` of a cell's."""
    rules, wording = position.rules, wording.on(position.rules)
    board = MarkedBoard(position, marks or Marks(), live=True)
    figure = board.draw(puzzle.givens, wording)
    spots = (offset + 0.5 + 0.5j for offset in board.offsets)
    diagram, side = diagram_of(rules), max(rules.extent)
    return {
        "svg": svg_of(figure),
        "size": side,
        "layout": [diagram.cell_under(complex(column, row)) for row in range(side) for column in range(side)],
        "symbols": rules.symbols,
        "corner": (EDGE + board.cell * diagram.margin) / figure.width,
        "width": board.cell * side / figure.width,
        "spots": [(round(spot.real, 3), round(spot.imag, 3)) for spot in spots],
        "names": list(map(wording.cell, rules.cells)),
        "houses": [house.cells for house in rules.houses],
        "givens": list(digits_in(puzzle.givens)),
        "digits": position.digits,
        "candidates": list(map(sorted, position.candidates)),
        "wrong": sorted(wrong),
        "complete": [digit for digit in rules.digits if _is_complete(position, digit)],
    }


def _is_complete(position: Position, digit: int) -> bool:
    """Tell whether a digit stands in every row, or else where rows are short has no place left."""
    rows = [house for house in position.rules.full_houses if house.kind == "row"]
    if rows and not position.rules.extras:
        return all(digit in (position.digits[cell] for cell in row.cells) for row in rows)
    return not any(digit in candidates for candidates in position.candidates)


def svg_of(figure: Figure) -> str:
    """The SVG has no paper and no font of its own, and the page says in words what it shows."""
    size, view = {"width": figure.width, "height": figure.height}, f"0 0 {figure.width:g} {figure.height:g}"
    return figure.body and tag("svg", Markup(figure.body), aria_hidden="true", viewBox=view, **size)
