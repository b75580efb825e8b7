"""Writing the results of `wb generate`."""

import contextlib
from pathlib import Path

from strategies import Level

from ..batch.layouts import Layout
from ..batch.table import Table
from ..books.design import Design, Problem
from ..generating.production import Production
from ..progress import Progress
from ..puzzle import Puzzle
from .output import give_up, open_output


class BookLayout:
    """A book can be written only when all its puzzles are known."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._problems: list[Problem] = []

    def opening(self) -> bytes:
        return b""

    def rows(self, table: Table) -> bytes:
        self._problems += [
            Problem(Puzzle(row["puzzle"]), row["solution"], row["level"] and Level(row["level"]), row["id"])
            for row in table.records()
        ]
        return b""

    def closing(self) -> bytes:
        from ..books.pages import book

        return book(self._problems, self._design)


class _Search(Progress):
    """The count of candidates moves even while a rare request finds nothing."""

    def __init__(self, run: Production) -> None:
        super().__init__(lambda: run.count, "found")
        self._run = run

    def describe(self) -> str:
        self.done = self._run.found
        return f"{super().describe()}  {self._run.tried:,} tried"


def write_tables(tables: list[Table], layout: Layout, output: Path | None) -> None:
    with open_output(output) as stream:
        stream.write(layout.opening() + b"".join(map(layout.rows, tables)) + layout.closing())


def write_run(run: Production, layout: Layout, output: Path | None) -> None:
    """Write puzzles as they come, and exit with status 1 if time ran out."""
    with open_output(output) as stream:
        stream.write(layout.opening())
        with contextlib.closing(iter(run)) as tables, _Search(run) as progress:
            for text in map(layout.rows, filter(len, tables)):
                with progress.hidden() if stream.isatty() else contextlib.nullcontext():
                    stream.write(text)
                    stream.flush()
        if run.shortfall and not run.found:
            _fall_short(run)  # from in here, an existing file stays as it is
        stream.write(layout.closing())
        stream.flush()
    if run.shortfall:
        _fall_short(run)


def _fall_short(run: Production) -> None:
    give_up(f"time ran out: {run.shortfall}. Raise --max-seconds (0 for no limit), or ask for less.")
