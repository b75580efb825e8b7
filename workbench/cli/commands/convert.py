"""`wb convert`"""

import random
from typing import Annotated, Literal, get_args

import typer

from ...files import choose_format
from ...progress import note
from ..exits import Exit, exit_for
from ..options import JobsOption, OutputOption, ReadingOptions, SourcesArgument

Format = Literal["line", "grid", "text", "pencilmarks", "csv", "json", "jsonl"]


def command(
    *,
    sources: SourcesArgument,
    format_: Annotated[
        Format | None, typer.Option("--format", help="text is the same as grid.  [default: line]")
    ] = None,
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="Apply a random symmetry to each puzzle.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Shuffle in a way that can be repeated.")
    ] = None,
    output: OutputOption = None,
    jobs: JobsOption = None,
    reading: ReadingOptions,
) -> Exit:
    """Write puzzles in another form, and perhaps in disguise."""
    from ...batch.delivery import deliver
    from ...converting import LAYOUTS, convert_batches
    from ...formats import Sources

    chosen = choose_format(format_, output, get_args(Format))
    layout = LAYOUTS["grid" if chosen == "text" else chosen]()
    opened = Sources(sources, **reading).prepare_for(output)
    if shuffle and seed is None:
        seed = random.randrange(10**9)
        note(f"shuffling with --seed {seed}")
    return exit_for(deliver(opened, lambda batches: convert_batches(batches, seed, jobs), layout, output))
