"""The sizes that the board comes in, and where its cells and candidates lie in each."""

import functools
from dataclasses import dataclass

from strategies import Candidate, Cell

GUTTER = 1  # for the rows' labels, which would pass for candidates if they stood in the frame
BARS = 2  # the title and the status line
PANEL_WIDTH, PANEL_HEIGHT = 24, 6  # the least that the text needs, beside the board or below it


@dataclass(frozen=True)
class Scale:
    """Every cell has a line on its left and right. Above and below it has one if `ruled`."""

    cell_width: int
    cell_height: int
    ruled: bool = False

    @property
    def width(self) -> int:
        return GUTTER + 9 * self.cell_width + 10

    @property
    def height(self) -> int:
        return 9 * self.cell_height + (10 if self.ruled else 4)

    def corner(self, cell: Cell) -> tuple[int, int]:
        row, column = divmod(cell, 9)
        rules = 1 + (row if self.ruled else row // 3)
        return GUTTER + 1 + column * (self.cell_width + 1), row * self.cell_height + rules

    def slot(self, digit: int) -> tuple[int, int] | None:
        """Where a candidate stands within its cell, if cells have room for candidates."""
        if self.cell_height == 3:
            return 1 + (digit - 1) % 3 * 2, (digit - 1) // 3
        return ((digit - 1) % 5, (digit - 1) // 5) if self.cell_height == 2 else None

    @functools.cached_property
    def targets(self) -> dict[tuple[int, int], Candidate]:
        """What lies under each character. The digit is 0 away from every candidate's slot."""
        found = {}
        for cell in range(81):
            left, top = self.corner(cell)
            digits = {self.slot(digit): digit for digit in range(1, 10)}
            for x in range(self.cell_width):
                for y in range(self.cell_height):
                    found[left + x, top + y] = Candidate(cell, digits.get((x, y), 0))
        return found


LARGE, MEDIUM, COMPACT, TINY = SCALES = Scale(7, 3, ruled=True), Scale(7, 3), Scale(5, 2), Scale(3, 1)


def fit(width: int, height: int) -> tuple[Scale, bool]:
    """The largest scale for a terminal, and whether the text goes beside the board."""
    for scale in SCALES:
        if width >= scale.width + PANEL_WIDTH and height >= scale.height + BARS:
            return scale, True
        if width >= scale.width and height >= scale.height + BARS + PANEL_HEIGHT:
            return scale, False
    return TINY, width >= TINY.width + PANEL_WIDTH // 2
