"""`wb dedupe`"""

from pathlib import Path
from typing import Annotated, get_args

import typer

from ...errors import WorkbenchError
from ...files import choose_format
from ..exits import Exit, exit_for
from ..options import (
    GridFormat,
    GridFormatOption,
    JobsOption,
    KeepColumnsOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
)


def command(
    *,
    sources: SourcesArgument,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Also drop the puzzles that this source has. It may be repeated."),
    ] = None,
    dropped: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List what was dropped in a CSV file, and not on standard error."),
    ] = None,
    format_: GridFormatOption = None,
    keep_columns: KeepColumnsOption = False,
    output: OutputOption = None,
    jobs: JobsOption = None,
    reading: ReadingOptions,
) -> Exit:
    """Keep the first of puzzles that are the same in disguise, and say what was dropped."""
    from ...equivalence.duplicates import write_distinct
    from ...formats import Sources

    chosen = choose_format(format_, output, get_args(GridFormat))
    if "-" in sources and "-" in (against or ()):
        raise WorkbenchError("standard input can be a source or --against, not both")
    opened = Sources(sources, keep_fields=keep_columns, **reading).noting_skipped()
    held_out = Sources(against or [], **reading).noting_skipped()
    return exit_for(write_distinct(opened, held_out, chosen, output, dropped, jobs))
