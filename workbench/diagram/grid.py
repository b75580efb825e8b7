"""The lines, walls and glyphs of a grid."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from strategies import STANDARD, Cell, Rules
from strategies.rules import ROW_LETTERS

from .shapes import Point, Shape, centre_of

CORNER_SIZE = 0.22

Edge = tuple[Point, Point]  # level or upright, from its top or left end


@dataclass(frozen=True)
class Diagram:
    """What there is to draw for some rules.

    >>> six = diagram_of(Rules.boxed(2, 3))
    >>> six.bands, six.stacks, six.centre(7)
    ([0, 2, 4, 6], [0, 3, 6], (1.5+1.5j))
    """

    size: int
    regions: tuple[tuple[Cell, ...], ...]  # the boxes, or what stands in their place
    under: tuple[Shape, ...] = ()  # the clues that are drawn before the lines, in order
    over: tuple[Shape, ...] = ()  # and after the walls; digits come last
    margin: int = 0  # cells on each side, for the clues outside
    has_corner_labels: bool = False

    @functools.cached_property
    def lines(self) -> list[Edge]:
        """The thin ones, around every cell."""
        return list(self._edges(lambda cell: cell))

    @functools.cached_property
    def walls(self) -> list[Edge]:
        """The heavy ones, around the grid and its regions."""
        region_of = {cell: number for number, cells in enumerate(self.regions) for cell in cells}
        return list(self._edges(lambda cell: region_of.get(cell, -1)))

    @functools.cached_property
    def bands(self) -> list[int]:
        """The heights at which a wall crosses the whole grid. Text can show no other walls."""
        return [round(start.imag) for start, end in self.walls if end - start == self.size]

    @functools.cached_property
    def stacks(self) -> list[int]:
        return [round(start.real) for start, end in self.walls if end - start == self.size * 1j]

    @functools.cached_property
    def is_jigsaw(self) -> bool:
        """Whether some wall stops short of crossing the grid."""
        return len(self.walls) > len(self.bands) + len(self.stacks)

    def centre(self, cell: Cell) -> Point:
        return centre_of(cell, self.size)

    def slot(self, digit: int) -> Point:
        """Where a candidate stands: from its cell's centre, in steps between two candidates."""
        across = math.ceil(math.sqrt(self.size))
        row, column = divmod(digit - 1, across)
        return complex(column - (across - 1) / 2, row - (math.ceil(self.size / across) - 1) / 2)

    @property
    def candidate_scale(self) -> float:
        """How large candidates are beside a 9x9's: smaller where there are more, or clues at the edges."""
        return min(1, 3.2 / math.ceil(math.sqrt(self.size))) * (0.76 if self.over else 1)

    def spot(self, digit: int) -> Point:
        """A candidate's slot as a picture has it: in steps of a 9x9's, and clear of the corner."""
        return self.slot(digit) * self.candidate_scale + 0.2j * self.has_corner_labels

    def row_labels(self, lettered: bool) -> list[str]:
        return [ROW_LETTERS[row] if lettered else str(row + 1) for row in range(self.size)]

    def _edges(self, part_of: Callable[[Cell], object]) -> Iterator[Edge]:
        """The longest stretches that have different parts on their two sides. Outside the grid is None."""

        def part_at(point: Point) -> object:
            is_inside = 0 <= point.real < self.size and 0 <= point.imag < self.size
            return part_of(round(point.imag * self.size + point.real)) if is_inside else None

        for line, (along, across) in itertools.product(range(self.size + 1), [(1 + 0j, 1j), (1j, 1 + 0j)]):
            corners = [line * across + step * along for step in range(self.size)]
            for divides, run in itertools.groupby(corners, lambda at: part_at(at) != part_at(at - across)):  # noqa: B023
                if divides:
                    stretch = list(run)
                    yield stretch[0], stretch[-1] + along


@functools.lru_cache(maxsize=64)
def diagram_of(rules: Rules, corner_size: float = CORNER_SIZE) -> Diagram:
    """A small grid on paper may need larger labels in the corners of its cells."""
    bare = Diagram(rules.size, tuple(house.cells for house in rules.houses if house.kind == "box"))
    if rules == STANDARD:
        return bare
    from .glyphs import Glyphs

    glyphs = Glyphs(rules, corner_size)
    return replace(
        bare,
        under=glyphs.under,
        over=glyphs.over,
        margin=glyphs.margin,
        has_corner_labels=glyphs.has_corner_labels,
    )
