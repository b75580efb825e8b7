"""`wb hunt`"""

from pathlib import Path
from typing import Annotated

import typer

from ..exits import Exit
from ..help import Heading
from ..options import (
    DEFAULT_TIME_LIMIT,
    PATTERN_HELP,
    JobsOption,
    MaxSecondsOption,
    Output,
    ReadingOptions,
    TimeLimitOption,
    formats,
)
from ..parameters import Reads


def command(
    *,
    seeds: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEEDS...]", help="Puzzles to start from, or files of them.  [default: random puzzles]"
        ),
        Reads.SURELY,
    ] = None,
    maximise: Annotated[
        str | None,
        typer.Option(
            "--maximise",
            "--maximize",
            metavar="WHAT",
            help="What to raise: er (the rating of the hardest step), clues, or one of the research "
            "measures te, b, w, bxb, backdoor and automorphisms.",
        ),
    ] = None,
    minimise: Annotated[
        str | None,
        typer.Option(
            "--minimise", "--minimize", metavar="WHAT", help="What to lower. The choices are the same."
        ),
    ] = None,
    until: Annotated[
        float | None, typer.Option(metavar="VALUE", help="Stop when a puzzle reaches this value.")
    ] = None,
    max_seconds: MaxSecondsOption = 60,
    pattern: Annotated[Path | None, typer.Option(metavar="FILE", help=PATTERN_HELP), Reads.MAYBE] = None,
    count: Annotated[
        int,
        Heading.OUTPUT.option(
            "--count", "-n", min=1, metavar="N", help="How many of the best puzzles to write."
        ),
    ] = 20,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Any number or text. With --jobs 1, the same seed repeats a hunt."),
    ] = None,
    output: Annotated[Output, formats("line", "csv", "jsonl")],
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Breed very hard puzzles, or ones with very few or many clues.

    It changes a few clues at a time, and keeps what gets better. At the end, or on Ctrl-C, it writes the
    best puzzles that it found. They can be the seeds of the next hunt.

    \b
    Examples:
      wb hunt --maximise er --until 9.5
      wb hunt --minimise clues --until 18
    """
    from ...formats import Sources
    from ...generating.hunting import Hunt
    from ...generating.scouting import Goal

    goal, sources = Goal.of(maximise, minimise, until, pattern), Sources(seeds or (), **reading)
    hunt = Hunt(sources, goal, count, max_seconds=max_seconds, seed=seed, time_limit=time_limit, jobs=jobs)
    hunt.write(output.path, output.format)
    return Exit.NOT_ALL_OK if hunt.bad_seeds else Exit.OK
