"""Writing a book, of the puzzles in some sources or of rows as they come."""

import sys
from pathlib import Path

from strategies import Level

from ..batch.layouts import Layout
from ..batch.table import Table
from ..errors import UnmetRequestError, WorkbenchError
from ..files import open_output
from ..formats import Sources
from ..generating.production import puzzle_in
from ..progress import log
from .contents import problems_in
from .design import Design, Problem, check_size
from .lettering import check_printable
from .pages import book


def check_book(design: Design, output: Path | None) -> None:
    """Refuse what would fail only after the work is done."""

    if (output is None or str(output) == "-") and sys.stdout.isatty():
        raise WorkbenchError("a PDF cannot be shown in a terminal; add -o book.pdf")
    check_printable(design.heading)


def print_book(sources: Sources, design: Design, output: Path) -> int:
    """An entry that is not a proper puzzle is named and left out. The result is how many were."""
    problems: list[Problem] = []
    left_out = 0
    with open_output(output) as stream:
        for item in problems_in(sources):
            if isinstance(item, Problem):
                problems.append(item)
                check_size(len(problems))
            else:
                log.warning(f"left out {item.source}, line {item.line}: {item.message}")
                left_out += 1
        if not problems:
            raise UnmetRequestError("there is no puzzle to print, so no book was written")
        stream.write(book(problems, design))
    return left_out


class BookLayout(Layout):
    """A book can be written only when all its puzzles are known."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._problems: list[Problem] = []

    def rows(self, table: Table) -> bytes:
        self._problems += [
            Problem(puzzle_in(row), row["solution"], row["level"] and Level(row["level"]), row["id"])
            for row in table.records()
        ]
        return b""

    def closing(self) -> bytes:

        return book(self._problems, self._design)
