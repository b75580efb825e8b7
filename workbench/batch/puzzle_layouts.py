"""Layouts for commands whose results are puzzles."""

from collections.abc import Callable, Sequence

from ..formats import as_puzzle
from ..formats.writers import as_grid
from ..markup import printable
from ..puzzle import Puzzle, Status
from .entrywise import Prose, Row
from .layouts import Layout, LineLayout, csv_layout, jsonl_layout
from .table import Table


def comment_on(row: Row) -> str:
    """The line that stands for a bad entry. The reader skips it."""
    return f"# line {row['line']}: {printable(row['message'])}\n"


def drawn_layout(column: str, draw: Callable[[Puzzle], str]) -> Prose:
    """A drawing of each row's grid, and an empty line after it."""
    return Prose(
        lambda row: (
            (draw(as_puzzle(row[column])) + "\n" if row["status"] == Status.OK else comment_on(row)) + "\n"
        )
    )


def grid_layout(format_: str, column: str, columns: Sequence[str]) -> Layout:
    """`line` and `text` show the grid in one column, and `csv` and `jsonl` show all the columns."""
    layouts: dict[str, Layout] = {
        "line": LineLayout([column, b"\n"]),
        "text": drawn_layout(column, as_grid),
        "csv": csv_layout(columns),
        "jsonl": jsonl_layout(columns),
    }
    return layouts[format_]


class JsonList:
    """One document: a list with an object a line."""

    def __init__(self, names: Sequence[str]) -> None:
        self._objects = jsonl_layout(names)
        self._separator = b"\n"

    def opening(self) -> bytes:
        return b"["

    def rows(self, table: Table) -> bytes:
        if not len(table):
            return b""
        text = self._separator + self._objects.rows(table)[:-1].replace(b"\n", b",\n")
        self._separator = b",\n"
        return text

    def closing(self) -> bytes:
        return b"\n]\n"
