"""A diagram's clues as characters: each shape goes to the nearest cell, edge or corner."""

import cmath
import functools
import itertools
import math
from collections.abc import Iterator

from strategies import Cell

from ...diagram import Diagram, Dot, Label, Outline, Path, Point
from ...diagram.shapes import INK, WHITE

Spot = tuple[int, int]  # in half cells: even on a line, and odd between two
Sign = tuple[str, str]  # text, and its colour on paper

LONGEST_BARB = 0.3  # a shorter stroke is part of an arrowhead

_STROKES = {(1, 0): "═", (0, 1): "║", (1, 1): "╲", (1, -1): "╱"}
_ARROWS, _WEDGES = "→↘↓↙←↖↑↗", ">↘v↙<↖^↗"


class Overlay:
    def __init__(self, diagram: Diagram) -> None:
        self._diagram = diagram
        self.tints: dict[Cell, str] = {}
        self.cages: dict[Cell, int] = {}  # of several, the outermost
        self.totals: dict[Cell, str] = {}
        self.signs: dict[Spot, Sign] = {}
        self.needs_lines = diagram.is_jigsaw or bool(diagram.over)
        for number, shape in enumerate([*diagram.under, *diagram.over]):
            match shape:
                case Outline():
                    self._outline(shape, number)
                case Path():
                    self._path(shape)
                case Dot():
                    self._dot(shape)
                case Label():
                    self._label(shape)

    def _outline(self, outline: Outline, number: int) -> None:
        cells = [cell for cell in self._cells_near(outline) if _encloses(outline, self._diagram.centre(cell))]
        corners = outline.loops[0]
        if len(cells) == 1 and not outline.dashes and abs(corners[1] - corners[0]) < 0.75:
            is_upright = not (corners[1] - corners[0]).real or not (corners[1] - corners[0]).imag
            self._mark(
                self._diagram.centre(cells[0]), "■" if is_upright else "◇", outline.stroke or outline.fill
            )
        elif outline.fill:
            self.tints |= dict.fromkeys(cells, outline.fill)
        elif self.cages.keys().isdisjoint(cells):
            self.cages |= dict.fromkeys(cells, number)

    def _path(self, path: Path) -> None:
        points = path.points
        if len(points) == 3 and abs(points[1] - points[0]) < LONGEST_BARB:
            way = round(cmath.phase(2 * points[1] - points[0] - points[2]) / (math.pi / 4)) % 8
            x, y = _spot(points[1])
            self._mark(points[1], (_WEDGES if (x + y) % 2 else _ARROWS)[way], path.stroke)
        elif path.stroke != WHITE:
            is_diagonal = self._cell_at(_spot(points[0])) is None  # of the grid, which tints alone can show
            self.needs_lines |= not is_diagonal
            for spot, stroke in _along(points):
                if (cell := self._cell_at(spot)) is not None:
                    self.tints[cell] = path.stroke
                elif not is_diagonal or self._is_within(complex(*spot) / 2):
                    self.signs[spot] = stroke, path.stroke

    def _dot(self, dot: Dot) -> None:
        """Black stays solid and white hollow, as the rules' words have them."""
        if (dot.stroke or dot.fill != WHITE) and self._is_within(dot.centre):
            self._mark(dot.centre, "○" if dot.fill == WHITE else "●", dot.stroke or dot.fill)

    def _label(self, label: Label) -> None:
        at, spot = label.centre, _spot(label.centre)
        if self._is_within(at) and 0.1 < at.imag % 1 < 0.2 and label.size > 0.21:  # in a cell's corner
            cell = int(at.imag) * self._diagram.size + int(at.real)
            self.totals[cell] = ",".join(filter(None, [self.totals.get(cell), label.text]))
        else:
            earlier = self.signs.get(spot, ("", ""))[0] if spot[0] % 2 == spot[1] % 2 == 0 else ""
            self._mark(at, earlier * earlier.isalnum() + label.text.replace(" ", ""), INK)

    def _mark(self, at: Point, text: str, colour: str) -> None:
        self.signs[_spot(at)], self.needs_lines = (text, colour), True

    def _is_within(self, at: Point) -> bool:
        return 0 < at.real < self._diagram.size and 0 < at.imag < self._diagram.size

    def _cell_at(self, spot: Spot) -> Cell | None:
        x, y = spot
        is_cell = x % 2 and y % 2 and self._is_within(complex(x, y) / 2)
        return y // 2 * self._diagram.size + x // 2 if is_cell else None

    def _cells_near(self, outline: Outline) -> Iterator[Cell]:
        size, corners = self._diagram.size, list(itertools.chain(*outline.loops))
        rows, columns = (
            range(max(0, int(min(values))), min(size, math.ceil(max(values))))
            for values in ([at.imag for at in corners], [at.real for at in corners])
        )
        return (row * size + column for row in rows for column in columns)


overlay_of = functools.lru_cache(maxsize=8)(Overlay)


def _spot(at: Point) -> Spot:
    return round(2 * at.real), round(2 * at.imag)


def _along(points: tuple[Point, ...]) -> Iterator[tuple[Spot, str]]:
    """The spots on a line, each with its stroke. Of a leap at an odd angle, there are only the ends."""
    for (x, y), (to_x, to_y) in itertools.pairwise(map(_spot, points)):
        steps = math.gcd(to_x - x, to_y - y) or 1
        right, down = (to_x - x) // steps, (to_y - y) // steps
        stroke = _STROKES.get((right, down)) or _STROKES.get((-right, -down), "·")
        yield from (((x + step * right, y + step * down), stroke) for step in range(steps + 1))


def _encloses(outline: Outline, at: Point) -> bool:
    """A ray to the right crosses the border an odd number of times."""
    sides = (side for loop in outline.loops for side in itertools.pairwise([*loop, loop[0]]))
    crossings = sum(
        at.real < a.real + (at.imag - a.imag) / (b.imag - a.imag) * (b.real - a.real)
        for a, b in sides
        if (a.imag > at.imag) != (b.imag > at.imag)
    )
    return crossings % 2 == 1
