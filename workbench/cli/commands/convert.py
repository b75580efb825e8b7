"""`wb convert`"""

import random
from typing import Annotated

import typer

from ...language import Wording
from ...support.errors import UnmetRequestError
from ...support.progress import note
from ..exits import Exit
from ..options import (
    AuthorOption,
    BatchOptions,
    LangOption,
    Output,
    ReadingOptions,
    SourcesArgument,
    TitleOption,
    formats,
)

_FORMATS = (
    "line grid text pencilmarks fpuzzles link csv json jsonl parquet npy npz cnf mzn cpsat prompt".split()
)
_FORMATS_HELP = (
    "For people: line, grid (also called text) or pencilmarks. For apps: fpuzzles, or link for SudokuPad. "
    "Tables: csv, json, jsonl or parquet. Arrays: npy or npz. One puzzle for another solver: cnf, mzn or "
    "cpsat. For a language model: prompt."
)


def command(
    *,
    sources: SourcesArgument,
    output: Annotated[Output, formats(*_FORMATS, help_=_FORMATS_HELP, metavar="NAME")],
    shuffle: Annotated[
        bool,
        typer.Option(
            "--shuffle", help="Disguise each puzzle: turn it, reorder it and relabel its digits at random."
        ),
    ] = False,
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", help="Shuffle with this number or text. The same seed gives the same result."
        ),
    ] = None,
    title: TitleOption = None,
    author: AuthorOption = None,
    lang: LangOption = None,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Write puzzles in another format.

    \b
    Examples:
      wb convert puzzle.txt --format link
      wb convert puzzles.xlsx -o puzzles.csv
    """
    from ...tasks.converting import MODEL_FORMATS, Convert, array_file, model_text

    chosen, opened = output.format, batch.sources(sources, reading)
    if shuffle and seed is None:
        seed = str(random.randrange(10**9))
        note(f"shuffling with --seed {seed}")
    job = Convert(chosen, seed, title, author, Wording(lang).lang)
    if chosen in ("npy", "npz", *MODEL_FORMATS):
        batch.refuse("use a format such as csv")
    if chosen in ("npy", "npz"):
        output.write(array_file(opened.noting_skipped(), chosen, seed))
    elif chosen in MODEL_FORMATS:
        text, cause = model_text(opened.noting_skipped(), chosen, seed)
        output.write(text.encode())
        if cause:
            raise UnmetRequestError(cause)
    else:
        return batch.run(job, opened, output)
    return Exit.OK
