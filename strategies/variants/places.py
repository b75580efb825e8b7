"""Where a setter would draw a clue of each form, and which clues get in each other's way.

Game IDs rest on the order in which places are listed, so that must never change.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence

from ..rules import Cell, Constraint, Rules, Shape
from .clue import CellOrder, Form, form_of
from .general import Nfa, Pair, Regex

Cells = tuple[Cell, ...]
Spot = complex | Cell  # a point that a drawing passes through, or a cell that an outline holds

_SLANTS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def places_of(form: Form, rules: Rules, *, diagonal: bool = False) -> list[Cells]:
    """List every place for a clue of a form. For a line or a cage, those are the cells that it may start in.

    >>> four = Rules.boxed(2, 2)
    >>> places_of(Form.CORNER, four)[0], len(places_of(Form.OUTSIDE, four))
    ((0, 1, 4, 5), 16)
    """
    cells = rules.grid_cells
    if form is Form.EDGE:
        return [(cell, other) for cell in cells for other in rules.neighbours(cell)]
    if form is Form.CORNER:
        return list(map(tuple, rules.squares(cells)))
    if form is Form.OUTSIDE:
        return list(_from_outside(rules, diagonal))
    return [] if form is Form.GRID else [(cell,) for cell in cells]


def _from_outside(rules: Rules, diagonal: bool) -> Iterator[Cells]:
    houses = {house.cells for house in rules.houses}
    for down, right in _SLANTS if diagonal else ((0, 1), (1, 0), (0, -1), (-1, 0)):
        for row, column in map(rules.place_of, rules.grid_cells):
            if not rules.has_place(row - down, column - right):
                ray = rules.ray(row, column, down, right)
                if ray[1:] and (diagonal or not rules.holes or tuple(sorted(ray)) in houses):
                    yield ray


def ways_on(form: Form, cells: Cells, rules: Rules) -> list[Cell]:
    """List the cells by which a cage or a line can grow.

    A line never comes back to touch itself, so it has no sharp turns and reads at a glance.
    """
    sides, corners = around_in(rules.shape)
    if form is Form.CAGE:
        return sorted({other for cell in cells for other in sides[cell]}.difference(cells))
    return [
        cell
        for cell in sorted(sides[cells[-1]] | corners[cells[-1]])
        if cell not in cells and sides[cell].isdisjoint(cells[:-1]) and corners[cell].isdisjoint(cells[:-2])
    ]


def spots_of(form: Form, cells: Sequence[Cell], rules: Rules) -> set[Spot]:
    """Return what a drawing takes up. Two that share a spot overlap or cross."""
    if form is Form.CAGE:
        return set(cells)
    points = [complex(*rules.place_of(cell)) + 1j * rules.columns for cell in cells]  # none equals a cell
    if form is Form.LINE:
        return {*points, *((one + other) / 2 for one, other in itertools.pairwise(points))}
    if form is Form.OUTSIDE:
        return {2 * points[0] - points[1]} if points[1:] else set()
    return set() if form is Form.GRID else {points[0] if form is Form.CELL else sum(points) / len(points)}


def spots_taken(clue: Constraint, rules: Rules) -> set[Spot]:
    """Return the spots of a clue that is drawn."""
    cells = [clue.cell] if hasattr(clue, "cell") else clue.cells
    return spots_of(form_of(clue, rules), cells, rules)


def gap_in(clue: Constraint, rules: Rules) -> tuple[Cell, Cell] | None:
    """Return two cells between which a line leaps, if it does. That is most often a slip in typing it.

    The rules that setters write themselves often leap on purpose, and are passed over.
    """
    is_drawn = getattr(clue, "form", None) == Form.LINE and not isinstance(clue, Pair | Regex | Nfa)
    if not is_drawn or any(cell not in rules.grid_cells for cell in clue.cells):
        return None
    sides, corners = around_in(rules.shape)
    leaps = [(a, b) for a, b in itertools.pairwise(clue.cells) if b not in {a} | sides[a] | corners[a]]
    if getattr(clue, "cell_order", None) is CellOrder.ANY:  # it may branch, so it need only hang together
        piece = [clue.cells[0]]
        for cell in piece:
            piece += (sides[cell] | corners[cell]).intersection(clue.cells).difference(piece)
        leaps = [(a, b) for a, b in leaps if (a in piece) != (b in piece)]
    return leaps[0] if leaps else None


@functools.lru_cache(maxsize=16)
def around_in(shape: Shape) -> tuple[list[set[Cell]], ...]:
    """For each cell, return those that share a side with it; and then those that share just a corner."""
    grid = Rules(2, (), rows=shape[0], columns=shape[1], holes=shape[2])
    slanting = (
        {cell for way in _SLANTS for cell in grid.ray(*grid.place_of(start), *way)[1:2]}
        for start in grid.cells
    )
    return [set(grid.neighbours(cell)) for cell in grid.cells], list(slanting)
