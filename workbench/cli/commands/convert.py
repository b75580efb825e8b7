"""`wb convert`"""

import random
from typing import Annotated, Literal, get_args

import typer

from ...files import choose_format, write_output
from ...phrasing import option_words
from ...progress import note
from ..exits import Exit, exit_for
from ..options import JobsOption, KeepColumnsOption, OutputOption, ReadingOptions, SourcesArgument

Format = Literal[
    "line", "grid", "text", "pencilmarks", "fpuzzles", "link", "csv", "json", "jsonl", "parquet",
    "npy", "npz", "cnf", "mzn", "cpsat",
]  # fmt: skip


def command(
    *,
    sources: SourcesArgument,
    format_: Annotated[
        Format | None,
        typer.Option(
            "--format",
            help="text is the same as grid, and link is for SudokuPad. "
            "cnf, mzn and cpsat are the model of one puzzle.  [default: line]",
        ),
    ] = None,
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="Apply a random symmetry to each standard puzzle.")
    ] = False,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Any number or text; the same one repeats a shuffle.")
    ] = None,
    keep_columns: KeepColumnsOption = False,
    output: OutputOption = None,
    jobs: JobsOption = None,
    reading: ReadingOptions,
) -> Exit:
    """Write puzzles in another form, and perhaps in disguise."""
    from ...batch.delivery import deliver
    from ...converting import MODEL_FORMATS, array_file, converted, layout_for, model_text
    from ...formats import Sources

    chosen = choose_format(format_, output, get_args(Format))
    opened = Sources(sources, keep_fields=keep_columns, **reading).noting_skipped()
    if shuffle and seed is None:
        seed = str(random.randrange(10**9))
        note(f"shuffling with --seed {seed}")
    if chosen in ("npy", "npz"):
        write_output(output, array_file(opened, chosen, seed))
        return Exit.OK
    if chosen in MODEL_FORMATS:
        write_output(output, model_text(opened, chosen, seed).encode())
        return Exit.OK
    results = converted(opened, chosen, seed, jobs)
    layout = layout_for(results, "grid" if chosen == "text" else chosen, *option_words({"--seed": seed}))
    return exit_for(deliver(opened, results.work, layout, output))
