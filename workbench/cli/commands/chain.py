"""`wb chain`"""

from typing import Annotated

import typer

from ...support.errors import WorkbenchError
from ..options import (
    DEFAULT_TIME_LIMIT,
    LadderOptions,
    Output,
    ReadingOptions,
    SourceArgument,
    TimeLimitOption,
    WordingOptions,
    formats,
)


def command(
    *,
    source: SourceArgument,
    step: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Draw this step, as `wb explain` numbers it.  [default: the first chain]"
        ),
    ] = None,
    links: Annotated[
        bool,
        typer.Option(
            "--links",
            help="Draw the strong and weak links between candidates instead. With --step, draw those "
            "before that step.",
        ),
    ] = False,
    digit: Annotated[
        int | None,
        typer.Option(min=0, max=25, metavar="D", help="With --links, draw the links of this digit only."),
    ] = None,
    output: Annotated[Output, formats("svg", "png", "html", "dot", "graphml")],
    ladder: LadderOptions,
    wording: WordingOptions,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> None:
    """Draw a chain, or any other step of a solution.

    \b
    Examples:
      wb chain puzzle.txt -o chain.svg
      wb chain puzzle.txt --step 12 -o step.png
    """
    from ...explaining.illustrations import illustrate_links, illustrate_step, position_before
    from ...formats import as_puzzle
    from ...tasks.proper import minding_unread

    chosen = output.format
    if digit is not None and not links:
        raise WorkbenchError("--digit goes with --links")
    techniques, puzzle = ladder.load(), as_puzzle(source, **reading)
    with minding_unread(puzzle, time_limit):
        if links:
            position = position_before(puzzle, step, techniques, wording, time_limit)
            output.write(illustrate_links(position, digit, chosen, wording))
        else:
            output.write(illustrate_step(puzzle, step, chosen, techniques, wording, time_limit))
