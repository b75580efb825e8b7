"""`wb dedupe`"""

from pathlib import Path
from typing import Annotated

import typer

from ...support.errors import WorkbenchError
from ..exits import Exit, exit_for
from ..help import Heading
from ..options import BatchOptions, GridOutput, ReadingOptions, SourcesArgument
from ..parameters import Reads


def command(
    *,
    sources: SourcesArgument,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help="Also drop any puzzle that is in this file or folder. You can repeat the option.",
        ),
        Reads.MAYBE,
    ] = None,
    dropped: Annotated[
        Path | None,
        Heading.OUTPUT.option(
            metavar="FILE", help="List the dropped puzzles in this CSV file, instead of on standard error."
        ),
    ] = None,
    output: GridOutput,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Drop repeated puzzles, even if they are turned or relabelled.

    The first of each is kept, and the others are named.

    \b
    Example:
      wb dedupe puzzles.txt -o distinct.txt
    """
    from ...formats import Sources
    from ...tasks.equivalence.duplicates import Deduplication

    if "-" in sources and "-" in (against or ()):
        raise WorkbenchError("standard input can be a source or --against, not both")
    opened, held_out = batch.sources(sources, reading), Sources(against or [], **reading)
    run = Deduplication(opened, held_out, batch.jobs, batch.cluster)
    return exit_for(run.write_distinct(output.path, output.format, dropped, resume=batch.resume))
