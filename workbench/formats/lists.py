"""Grids as nested lists, the way programs in many languages write them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .grid_rows import GridRow, row_of_items

_BRACKET = re.compile(r"([\[\]{}])")
_ITEM = re.compile(r"""(["'])(.*?)\1|[^\s,]+""")
LONGEST_LIST = 4000  # characters

END_OF_GRID = None


class ListReader:
    """Finds the innermost lists of cells, which may be spread over many lines."""

    def __init__(self) -> None:
        self._open: tuple[int, str] | None = None  # the line where a list began, and its text so far
        self.in_grid = False

    @property
    def is_idle(self) -> bool:
        return self._open is None and not self.in_grid

    def read(self, number: int, line: str) -> list[GridRow | None] | None:
        """The rows and ends of grids on a line, or None if the line is no part of a list of cells."""
        events = list(self._events(number, line))
        if self._open and _row_in(*self._open) is None:
            self._open = None
        continues = self._open is not None and (
            self.in_grid or self._open[0] < number or self._open[1].strip()
        )
        return events if events or continues else None

    def _events(self, number: int, line: str) -> Iterator[GridRow | None]:
        for piece in _BRACKET.split(line + " "):
            if piece in ("[", "{"):
                self._open = number, ""
            elif piece not in ("]", "}"):
                self._open = self._open and (self._open[0], self._open[1] + piece)
            elif self._open:
                row, self._open = _row_in(*self._open), None
                if row and len(row.cells) >= 6:
                    self.in_grid = len(row.cells) != 81
                    yield row
            elif self.in_grid:
                self.in_grid = False
                yield END_OF_GRID


def _row_in(line: int, text: str) -> GridRow | None:
    """The row that a list's content makes, or None if it is something else."""
    if len(text) > LONGEST_LIST:
        return None
    row = row_of_items(line, [match[0] if match[2] is None else match[2] for match in _ITEM.finditer(text)])
    return row and replace(row, cells=[cell or "." for cell in row.cells])
