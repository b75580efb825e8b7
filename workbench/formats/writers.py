"""Puzzles and positions as drawn grids, in the form that forums use and the reader reads back."""

import itertools
from collections.abc import Sequence

from strategies import STANDARD, Position, Rules, variants as v
from strategies.rules import SYMBOLS

from ..diagram import diagram_of
from ..puzzles.puzzle import Puzzle
from .sources import read

_AS_COMMENT = "This grid would not read back as the same puzzle, so it is a comment on the line below."


def boxed(cells: Sequence[str], gap: str = " ", rules: Rules = STANDARD) -> list[str]:
    """Return the lines of a grid with its boxes ruled off. Each column is as wide as its widest cell."""
    if rules.holes:
        return _with_holes(cells, gap, rules) + _extras(cells, rules)
    diagram, rows, lines = diagram_of(rules), rules.in_rows(cells), []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, texts in enumerate(rows):
        padded = list(map(str.ljust, texts, widths))
        parts = [
            gap + gap.join(padded[left:right]) + gap for left, right in itertools.pairwise(diagram.stacks)
        ]
        if row in diagram.bands:
            lines.append("+" + "+".join("-" * len(part) for part in parts) + "+")
        lines.append("|" + "|".join(parts) + "|")
    return [*lines, lines[0], *_extras(cells, rules)]


def _with_holes(cells: Sequence[str], gap: str, rules: Rules) -> list[str]:
    """Draw the cells at their places, with a space between boxes, and nothing where there is a hole."""
    width, (_, together) = max(map(len, cells)), v.default_box(rules.size) or (1, rules.columns)
    texts = {rules.place_of(cell): cells[cell] for cell in rules.grid_cells}

    def text_at(row: int, column: int) -> str:
        text = texts.get((row, column), "").ljust(width)
        return f" {text}" if column and column % together == 0 else text

    rows = ([text_at(row, column) for column in range(rules.columns)] for row in range(rules.rows))
    return [gap.join(row).rstrip() for row in rows]


def _extras(cells: Sequence[str], rules: Rules) -> list[str]:
    """List the extras below the grid, if their texts are given."""
    shown = (extra for extra in rules.extras if len(cells) == len(rules.cells) and not extra.is_overlay)
    return [f"{extra.name}: {' '.join(cells[cell] for cell in rules.cells_of(extra))}" for extra in shown]


def as_grid(puzzle: Puzzle) -> str:
    """Draw the givens in boxes, or pencilmarks where the givens alone would lose struck candidates."""
    if puzzle.is_standard:  # its digits always read back
        return as_pencilmarks(puzzle) if puzzle.marks else "\n".join(boxed(puzzle.givens))
    return _safely(boxed(puzzle.spelled(puzzle.givens), rules=puzzle.rules), puzzle)


def as_pencilmarks(puzzle: Puzzle) -> str:
    """Draw each cell's given or candidates.

    The form cannot always tell a lone candidate from a given, nor show a cell that has none.
    """
    return _safely(boxed(list(map(puzzle.spelled, _listed(puzzle.position))), rules=puzzle.rules), puzzle)


def _safely(lines: list[str], puzzle: Puzzle) -> str:
    if [entry.puzzle for entry in read("\n".join(lines).encode())] != [puzzle]:
        lines = [*(f"# {line}" for line in (_AS_COMMENT, *lines)), str(puzzle)]
    return "\n".join(lines)


def digit_grid(position: Position) -> str:
    return "\n".join(boxed(position.rules.spelled(str(position)), rules=position.rules))


def pencilmark_grid(position: Position) -> str:
    return "\n".join(boxed(list(map(position.rules.spelled, _listed(position))), rules=position.rules))


def _listed(position: Position) -> list[str]:
    """Return each cell's candidates, or else its digit, or else a dot."""
    cells = zip(str(position), position.candidates, strict=True)
    return ["".join(SYMBOLS[digit - 1] for digit in sorted(left)) or sign for sign, left in cells]


def plainest_grid(position: Position) -> str:
    """Draw the digits alone, unless some candidates have been struck out."""
    is_unmarked = position == position.unmarked
    return digit_grid(position) if is_unmarked else pencilmark_grid(position)
