"""Grids as nested lists, the way programs in many languages write them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .grid_rows import FEWEST_CELLS, GridRow, row_of_items

_BRACKET = re.compile(r"[\[\]{}]|[^\[\]{}]+")
_REMARK = re.compile(r"(?<=[\s;,])\.\.\.\s*$|\s(?:%|//|#\s).*")  # or MATLAB's sign that the line goes on
_ITEM = re.compile(r"""(["'])(.*?)\1|[^\s,]+""")
LONGEST_LIST = 4000  # characters

END_OF_GRID = None


class ListReader:
    """This finds the innermost lists of cells, which may be spread over many lines."""

    def __init__(self) -> None:
        self._open: tuple[int, str] | None = None  # the line where a list began, and its text so far
        self.in_grid = False

    @property
    def is_idle(self) -> bool:
        return self._open is None and not self.in_grid

    def read(self, number: int, line: str) -> list[GridRow | None] | None:
        """Return the rows and ends of grids on a line, or None if the line is no part of a list of cells."""
        events = list(self.events(number, line))
        if self._open and _rows_in(*self._open) is None:
            self._open = None
        continues = self._open is not None and (
            self.in_grid or self._open[0] < number or self._open[1].strip()
        )
        return events if events or continues else None

    def events(self, number: int, line: str) -> Iterator[GridRow | None]:
        for piece in (match[0] for match in _BRACKET.finditer(line + " ")):
            if piece in ("[", "{"):
                self._open = number, ""
            elif piece not in ("]", "}"):
                self._open = self._open and (self._open[0], self._open[1] + _REMARK.sub(" ", piece))
            elif self._open:
                rows, self._open = _rows_in(*self._open) or [], None
                if rows and max(len(row.cells) for row in rows) >= FEWEST_CELLS:
                    self.in_grid = len(rows) == 1 and len(rows[0].cells) != 81
                    yield from rows if len(rows) == 1 else [END_OF_GRID, *rows, END_OF_GRID]
            elif self.in_grid:
                self.in_grid = False
                yield END_OF_GRID


def _rows_in(line: int, text: str) -> list[GridRow] | None:
    """Return the rows that a list's content makes, or None if it is something else.

    MATLAB ends each with a semicolon, and MiniZinc, whose lists begin with a bar, with a bar.
    """
    if len(text) > LONGEST_LIST:
        return None
    rows = []
    for part in filter(str.strip, text.split("|" if text.startswith("|") else ";")):
        items = [match[0] if match[2] is None else match[2] for match in _ITEM.finditer(part)]
        if (row := row_of_items(line, items)) is None:
            return None
        rows.append(replace(row, cells=[cell or "." for cell in row.cells]))
    return rows
