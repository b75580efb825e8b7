"""A diagram's clues as characters, each on a cell, an edge or a corner."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator

from strategies import Cell
from strategies.variants import Form

from ...diagram import Diagram, Point

Spot = tuple[int, int]  # in half cells: even on a line, and odd between two

_STROKES = {(1, 0): "═", (0, 1): "║", (1, 1): "╲", (1, -1): "╱"}


class Overlay:
    def __init__(self, diagram: Diagram) -> None:
        self.tints: dict[Cell, str] = {}
        self.cages: dict[Cell, int] = {}  # of several, the outermost
        self.totals: dict[Cell, str] = {}
        self.signs: dict[Spot, tuple[str, str]] = {}  # a text, and its colour on paper
        for number, glyph in enumerate(diagram.glyphs):
            if glyph.form in (Form.LINE, Form.GRID) and glyph.colour:
                for spot, stroke in _along(map(diagram.centre, glyph.cells)):
                    self.signs[spot] = stroke, glyph.colour
                self.tints |= dict.fromkeys(glyph.cells, glyph.colour)
            elif glyph.colour:
                self.tints = dict.fromkeys(glyph.cells, glyph.colour) | self.tints
            elif glyph.form is Form.CAGE and self.cages.keys().isdisjoint(glyph.cells):
                self.cages |= dict.fromkeys(glyph.cells, number)
            if glyph.label and glyph.form in (Form.CAGE, Form.CELL):
                earlier = self.totals.get(glyph.cells[0])
                self.totals[glyph.cells[0]] = f"{earlier},{glyph.label}" if earlier else glyph.label
        self.signs |= {_spot(at): (text, ink) for glyph in diagram.glyphs for at, text, ink in glyph.signs}
        is_marked = any(glyph.signs or glyph.form is Form.LINE for glyph in diagram.glyphs)
        # Without any of these, the tints of the cells show it all.
        self.needs_lines = bool(diagram.has_bent_walls or diagram.over or diagram.rules.holes or is_marked)


overlay_of = functools.lru_cache(maxsize=8)(Overlay)


def _spot(at: Point) -> Spot:
    return round(2 * at.real), round(2 * at.imag)


def _along(centres: Iterable[Point]) -> Iterator[tuple[Spot, str]]:
    """Yield the spots between the cells of a line, each with its stroke."""
    for (x, y), (to_x, to_y) in itertools.pairwise(map(_spot, centres)):
        steps = math.gcd(to_x - x, to_y - y) or 1
        right, down = (to_x - x) // steps, (to_y - y) // steps
        stroke = _STROKES.get((right, down)) or _STROKES.get((-right, -down), "·")
        yield from (((x + step * right, y + step * down), stroke) for step in range(1, steps, 2))
