"""Running a command over sources: progress, output and the exit status."""

import contextlib
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import cast

import typer

from ..batch.checkpoints import Tally
from ..batch.delivery import Destination, streamed
from ..batch.layouts import Layout
from ..batch.table import Table
from ..batch.verdicts import is_ok
from ..errors import WorkbenchError
from ..formats import Sources
from ..progress import Progress
from .output import Exit, say


def open_sources(
    names: list[str], output: Path | None, *, keep_text: bool = False, keep_fields: bool = False
) -> Sources:
    sources = Sources(names, keep_text=keep_text, keep_fields=keep_fields)
    if output and output.is_file() and any(output.samefile(file) for file in sources.files):
        raise WorkbenchError(f"{output} is also an input; write to another file")
    for path in sources.skipped:
        say(f"wb: skipped {path}, which is not a puzzle file")
    return sources


def write_results(
    sources: Sources,
    work: Callable[[], Iterator[Table]],
    layout: Layout,
    output: Path | None,
) -> None:
    """Write every table, and exit with status 1 if some entry was not `ok`."""
    with streamed(output, layout) as destination:
        write_tables(sources, work(), layout, destination, complain=False)
    conclude(destination.tally, output)


def write_tables(
    sources: Sources, tables: Iterator[Table], layout: Layout, destination: Destination, *, complain: bool
) -> None:
    """Add the tables to the rows that the destination has.

    `complain` names each bad entry on standard error, for layouts that have no place for a cause.
    """
    tally = destination.tally
    opening = b"" if tally.entries else layout.opening()  # held back, in case the work cannot start
    progress = Progress(lambda: sources.expected_rows, done=tally.entries)
    with contextlib.closing(cast("Generator[Table]", tables)), progress:
        for table in tables:
            good, text = is_ok(table), layout.rows(table)
            disputed = int((table["agree"].codes == 0).sum()) if "agree" in table.columns else 0
            tally = Tally(
                tally.entries + table.entries, tally.bad + int((~good).sum()), tally.disputed + disputed
            )
            progress.done = tally.entries
            with progress.hidden() if complain or destination.file.isatty() else contextlib.nullcontext():
                destination.add(opening + text, tally)
                for row in table.select(~good).records() if complain else ():
                    say(f"wb: {row['source']}, line {row['line']}: {row['message']}")
            opening = b""
    destination.add(opening + layout.closing(), tally)


def conclude(tally: Tally, output: Path | None) -> None:
    if bad := tally.bad:
        if output:
            say(
                f"wb: {bad:,} {'entry was' if bad == 1 else 'entries were'} not ok; {output} gives the causes"
            )
        raise typer.Exit(Exit.NOT_ALL_OK)
