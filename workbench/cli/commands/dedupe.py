"""`wb dedupe`"""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from ...errors import WorkbenchError
from ...progress import Progress
from ..grid_options import FormatOption, grid_format
from ..options import JobsOption, OutputOption, SourcesArgument
from ..output import open_output, say

if TYPE_CHECKING:
    from ...batch.table import Table

DROPPED_COLUMNS = ("source", "line", "puzzle", "same_as_source", "same_as_line", "leak")


def command(
    sources: SourcesArgument,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Also drop the puzzles that this source has. It may be repeated."),
    ] = None,
    dropped: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List what was dropped in a CSV file, and not on standard error."),
    ] = None,
    format_: FormatOption = None,
    output: OutputOption = None,
    jobs: JobsOption = None,
) -> None:
    """Keep the first of puzzles that are the same in disguise, and say what was dropped."""
    from ...batch.puzzle_layouts import grid_layout
    from ...equivalence.duplicates import Classes
    from ...equivalence.forms import COLUMNS, canon_batches
    from ..batches import open_sources, write_results

    layout = grid_layout(grid_format(format_, output), "puzzle", COLUMNS)
    if "-" in sources and "-" in (against or ()):
        raise WorkbenchError("standard input can be a source or --against, not both")
    batches, held_out = open_sources(sources, output), open_sources(against or [], output)
    others = [*batches.files, *held_out.files, output or Path("-")]
    if dropped and dropped.resolve() in [path.resolve() for path in others]:
        raise WorkbenchError(f"{dropped} is also an input or the output; give --dropped another file")

    classes = Classes()
    with Progress(lambda: held_out.expected_rows) as progress:
        for table in canon_batches(held_out, jobs):
            classes.hold_out(table)
            progress.done += table.entries

    not_all_ok = None
    with open_output(dropped) if dropped else contextlib.nullcontext() as file:
        sieve = _Sieve(file)
        try:
            write_results(
                batches, lambda: sieve.sift(map(classes.meet, canon_batches(batches, jobs))), layout, output
            )
        except typer.Exit as stop:  # the list of dropped puzzles is complete all the same
            not_all_ok = stop
    say(f"wb: {sieve.summary(with_leaks=bool(against))}")
    if not_all_ok:
        raise not_all_ok


class _Sieve:
    """Takes the duplicates out of tables, and gives an account of them."""

    def __init__(self, file: BinaryIO | None) -> None:
        from ...batch.layouts import csv_layout

        self._file, self._layout = file, csv_layout(DROPPED_COLUMNS)
        self._totals: Counter[str] = Counter()
        if file:
            file.write(self._layout.opening())

    def sift(self, tables: Iterator["Table"]) -> Iterator["Table"]:
        for table in tables:
            kept, leak = table["kept"].codes, table["leak"].codes
            self._totals.update(
                kept=int((kept == 1).sum()), repeats=int((leak == 0).sum()), leaks=int((leak == 1).sum())
            )
            dropped = table.select(kept == 0)
            if self._file:
                self._file.write(self._layout.rows(dropped))
            elif len(dropped):
                line = "wb: dropped {source}, line {line}: the same as {same_as_source}, line {same_as_line}"
                width = 79 if sys.stderr.isatty() else 0  # to cover the progress bar
                say("\n".join(line.format_map(row).ljust(width) for row in dropped.records()))
            yield table.select(kept != 0)

    def summary(self, *, with_leaks: bool) -> str:
        kept, repeats, leaks = (self._totals[name] for name in ("kept", "repeats", "leaks"))
        text = (
            f"kept {kept:,} of {self._totals.total():,}; dropped {repeats:,} duplicate{'s' * (repeats != 1)}"
        )
        return f"{text} and {leaks:,} leak{'s' * (leaks != 1)}" if with_leaks else text
