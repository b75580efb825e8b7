"""The sizes that the board comes in, and where its cells and candidates lie in each."""

import functools
import itertools
import math
from dataclasses import dataclass

from strategies import STANDARD, Candidate, Cell

from ...diagram import Diagram, diagram_of
from .overlay import overlay_of

BARS = 2  # the title and the status line
PANEL_WIDTH, PANEL_HEIGHT = 24, 6  # the least that the text needs, beside the board or below it
PANEL_ROOM = 22  # the lines that it takes beside a small board
OUTSIDE_WIDTH = 4  # of the place of a clue beside the grid

_STANDARD = diagram_of(STANDARD)


@dataclass(frozen=True)
class BoardScale:
    """Every cell has a line on its left and right. Above and below it has one if `ruled`."""

    cell_width: int
    cell_height: int
    ruled: bool = False
    diagram: Diagram = _STANDARD

    @property
    def size(self) -> int:
        return self.diagram.rules.size

    @property
    def is_roomy(self) -> bool:
        """Tell whether each candidate has room for a sign before it."""
        return self.cell_height > 1 and self.cell_width == 2 * self._across + 1

    @functools.cached_property
    def verticals(self) -> list[int]:
        """List the columns of the grid's lines. The rows' labels would pass for candidates in the frame."""
        left = len(str(self.diagram.rules.rows)) + OUTSIDE_WIDTH * self.diagram.margin
        return [left + line * (self.cell_width + 1) for line in range(self.diagram.columns + 1)]

    @functools.cached_property
    def horizontals(self) -> dict[int, int]:
        """Give the row of each line that is drawn. The columns' labels leave the frame if clues need it."""
        drawn = range(self.diagram.rows + 1) if self.ruled else self.diagram.bands
        top = self.diagram.margin + overlay_of(self.diagram).needs_lines
        return {line: top + number + line * self.cell_height for number, line in enumerate(drawn)}

    @property
    def width(self) -> int:
        return self.verticals[-1] + 1 + OUTSIDE_WIDTH * self.diagram.margin

    @property
    def height(self) -> int:
        return self.horizontals[self.diagram.rows] + 1 + self.diagram.margin

    def corner(self, cell: Cell) -> tuple[int, int]:
        row, column = self.diagram.rules.place_of(cell)
        return self.verticals[column] + 1, self.top_of(row)

    def top_of(self, row: int) -> int:
        above = max(line for line in self.horizontals if line <= row)
        return self.horizontals[above] + 1 + (row - above) * self.cell_height

    def slot(self, digit: int) -> tuple[int, int] | None:
        """Find where a candidate stands within its cell, if cells have room for candidates."""
        y, x = divmod(digit - 1, self._across)
        return None if self.cell_height == 1 else (1 + 2 * x if self.is_roomy else x, y)

    @functools.cached_property
    def targets(self) -> dict[tuple[int, int], Candidate]:
        """Map each character to what lies under it. Outside the candidates' slots, the digit is 0."""
        found, digits = {}, {self.slot(digit): digit for digit in self.diagram.rules.digits}
        for cell in self.diagram.cells:
            left, top = self.corner(cell)
            for x, y in itertools.product(range(self.cell_width), range(self.cell_height)):
                found[left + x, top + y] = Candidate(cell, digits.get((x, y), 0))
        return found

    @property
    def _across(self) -> int:
        return math.ceil(self.size / self.cell_height)


@functools.lru_cache(maxsize=8)
def scales_for(diagram: Diagram = _STANDARD) -> list[BoardScale]:
    """List the scales, largest first. Walls that bend, and clues, need a line between every two rows."""
    across, down = diagram.slots
    roomy, dense = (2 * across + 1, down), (math.ceil(diagram.rules.size / 2) | 1, 2)
    ruled = overlay_of(diagram).needs_lines
    cells = [roomy, dense, (5, 1), (3, 1)] if ruled else [roomy, dense, (3, 1)]
    if diagram.columns > 9:
        cells.append((1, 1))
    scales = [BoardScale(*roomy, True, diagram), *(BoardScale(*cell, ruled, diagram) for cell in cells)]
    return list(dict.fromkeys(scales))


def fit(width: int, height: int, diagram: Diagram = _STANDARD) -> tuple[BoardScale, bool]:
    """Find the largest scale that fits, or else the smallest, and whether the text goes beside the board."""
    for scale in scales_for(diagram):
        if width >= scale.width + PANEL_WIDTH and height >= scale.height + BARS:
            return scale, True
        if width >= scale.width and height >= scale.height + BARS + PANEL_HEIGHT:
            return scale, False
    return scale, not scale.width <= width < scale.width + PANEL_WIDTH // 2 or height < scale.height + BARS
