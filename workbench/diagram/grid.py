"""The lines, walls and glyphs of a grid."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from strategies import STANDARD, Candidate, Cell, Rules
from strategies.rules import ROW_LETTERS
from strategies.variants import Form

from .shapes import Edge, Glyph, Layer, Point, Shape, centre_of

CORNER_SIZE = 0.22


@dataclass(frozen=True)
class Diagram:
    """This says what there is to draw for some rules.

    >>> six = diagram_of(Rules.boxed(2, 3))
    >>> six.bands, six.stacks, six.centre(7)
    ([0, 2, 4, 6], [0, 3, 6], (1.5+1.5j))
    """

    rules: Rules
    glyphs: tuple[Glyph, ...] = field(default=(), compare=False)

    @property
    def rows(self) -> int:
        """Count the rows that are drawn, with those of the extras."""
        return self.rules.extent[0]

    @property
    def columns(self) -> int:
        return self.rules.extent[1]

    @functools.cached_property
    def cells(self) -> list[Cell]:
        """List the cells that are drawn: all but the numbers of unknown regions."""
        return [cell for cell in self.rules.cells if self.rules.shown_at(cell) == cell]

    @functools.cached_property
    def under(self) -> tuple[Shape, ...]:
        """Return the shapes of clues that are drawn before the lines. A narrow path lies on a wide one."""
        paths = sorted(self._in(Layer.PATH), key=lambda path: -getattr(path, "width", 0))
        return tuple(dict.fromkeys([*self._in(Layer.TINT), *paths, *self._in(Layer.MARK)]))

    @functools.cached_property
    def over(self) -> tuple[Shape, ...]:
        """Return the shapes that are drawn after the walls. Digits come last."""
        return tuple(dict.fromkeys([*self._in(Layer.FRAME), *self._in(Layer.TOP)]))

    @functools.cached_property
    def margin(self) -> int:
        """Tell how many cells are needed on each side, for the clues outside."""
        places = (at for glyph in self.glyphs if glyph.form is Form.OUTSIDE for at, _, _ in glyph.signs)
        beyond = (max(-at.real, -at.imag, at.real - self.columns, at.imag - self.rows) for at in places)
        return math.ceil(max(beyond, default=0))

    @functools.cached_property
    def has_corner_labels(self) -> bool:
        return any(glyph.label for glyph in self.glyphs if glyph.form in (Form.CAGE, Form.CELL))

    @property
    def has_tints(self) -> bool:
        return bool(self._in(Layer.TINT))

    @functools.cached_property
    def lines(self) -> tuple[Edge, ...]:
        """Return the thin lines, around every cell."""
        return tuple(self._edges(lambda cell: cell))

    @functools.cached_property
    def walls(self) -> tuple[Edge, ...]:
        """Return the heavy lines, around the grid and its regions."""
        region_of = {cell: number for number, box in enumerate(self.rules.boxes) for cell in box.cells}
        return tuple(self._edges(lambda cell: region_of.get(cell, -1)))

    @functools.cached_property
    def walled_sides(self) -> frozenset[Point]:
        """Return the middle of each side of a cell that a wall runs along."""
        stretches = ((start, end - start, round(abs(end - start))) for start, end in self.walls)
        return frozenset(
            start + way / length * (step + 0.5) for start, way, length in stretches for step in range(length)
        )

    @functools.cached_property
    def bands(self) -> list[int]:
        """Return the heights at which a wall crosses the whole grid. Text can show no other walls."""
        return [
            round(start.imag)
            for start, end in self.walls
            if end - start == self.rules.columns and start.imag <= self.rules.rows
        ]

    @functools.cached_property
    def stacks(self) -> list[int]:
        return [
            round(start.real)
            for start, end in self.walls
            if end - start == self.rules.rows * 1j and not start.imag
        ]

    @functools.cached_property
    def has_bent_walls(self) -> bool:
        """Tell whether some wall stops short of crossing the grid."""
        return len(self.walls) > len(self.bands) + len(self.stacks)

    def centre(self, cell: Cell) -> Point:
        return self._centres[cell]

    @functools.cached_property
    def _centres(self) -> list[Point]:
        return [centre_of(cell, self.rules) for cell in self.rules.cells]

    def cell_under(self, at: Point) -> Cell | None:
        place = math.floor(at.imag), math.floor(at.real)
        return self.rules.cell_at(*place) if self.rules.has_place(*place) and place[0] < self.rows else None

    @functools.cached_property
    def slots(self) -> tuple[int, int]:
        """Count the places for a cell's candidates, across and down."""
        across = math.ceil(math.sqrt(self.rules.size))
        return across, math.ceil(self.rules.size / across)

    @property
    def candidate_scale(self) -> float:
        """Candidates are smaller than a 9x9's where there are more of them, or clues at the cells' edges."""
        return min(1, 3.2 / self.slots[0]) * (0.76 if self.over else 1)

    @functools.cached_property
    def offsets(self) -> list[Point]:
        """Tell how far each candidate is from its cell's centre, in steps between two candidates of a 9x9."""
        across, down = self.slots
        middle, drop = complex(across - 1, down - 1) / 2, 0.2j if self.has_corner_labels else 0
        places = (divmod(index, across) for index in range(self.rules.size))
        return [(complex(column, row) - middle) * self.candidate_scale + drop for row, column in places]

    def spot(self, candidate: Candidate, pitch: float) -> Point:
        return self._centres[candidate.cell] + pitch * self.offsets[candidate.digit - 1]

    def row_labels(self, lettered: bool) -> list[str]:
        return [ROW_LETTERS[row] if lettered else str(row + 1) for row in range(self.rules.rows)]

    def _in(self, layer: Layer) -> list[Shape]:
        return [shape for glyph in self.glyphs for each, shape in glyph.shapes if each is layer]

    def _edges(self, part_of: Callable[[Cell], object]) -> Iterator[Edge]:
        """Yield the longest stretches that have different parts on their two sides, or only one."""

        def part_at(point: Point) -> object:
            return None if (cell := self.cell_under(point)) is None else part_of(cell)

        longest = max(self.rows, self.columns)
        for line, (along, across) in itertools.product(range(longest + 1), [(1 + 0j, 1j), (1j, 1 + 0j)]):
            corners = [line * across + step * along for step in range(longest)]
            for divides, run in itertools.groupby(corners, lambda at: part_at(at) != part_at(at - across)):  # noqa: B023
                if divides:
                    stretch = list(run)
                    yield stretch[0], stretch[-1] + along


@functools.lru_cache(maxsize=64)
def diagram_of(rules: Rules, corner_size: float = CORNER_SIZE, *, in_black: bool = False) -> Diagram:
    """A small grid on paper may need larger labels in the corners of its cells."""
    if rules == STANDARD:  # it has no glyphs, and so need not load every clue
        return Diagram(rules)
    from .glyphs import glyphs_of

    return Diagram(rules, glyphs_of(rules, corner_size, in_black))
