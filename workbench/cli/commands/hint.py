"""`wb hint`"""

from typing import Annotated

import typer

from ...support.errors import UnmetRequestError, WorkbenchError
from ...support.progress import note
from ..exits import Exit
from ..options import (
    DEFAULT_TIME_LIMIT,
    LadderOptions,
    Output,
    PartialOption,
    ReadingOptions,
    SourceArgument,
    TimeLimitOption,
    WordingOptions,
    formats,
)
from ..parameters import Reads


def command(
    *,
    source: SourceArgument,
    nudge: Annotated[
        bool, typer.Option("--nudge", help="Name only the technique and where to look.")
    ] = False,
    all_: Annotated[
        bool, typer.Option("--all", help="List every pattern that applies now, and the shortest few chains.")
    ] = False,
    technique: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Look for this technique only, even if others are easier."),
    ] = None,
    puzzle: Annotated[
        str | None,
        typer.Option(
            metavar="GIVENS",
            help="The puzzle that you started from. Mistakes in SOURCE are then pointed out.",
        ),
        Reads.MAYBE,
    ] = None,
    partial: PartialOption = False,
    output: Annotated[Output, formats("text", "compact", "json")],
    ladder: LadderOptions,
    wording: WordingOptions,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Give the next step for a puzzle or a part-solved grid.

    \b
    Examples:
      wb hint puzzle.txt --nudge
      wb hint photo.jpg
    """
    from ...explaining.hints import hints_for
    from ...formats import as_position, as_puzzle
    from ...tasks.proper import minding_unread

    chosen, techniques = output.format, ladder.load(asked_for=technique)
    if source == puzzle == "-":
        raise WorkbenchError("standard input can give SOURCE or --puzzle, but not both")
    played = as_puzzle(source, **reading)
    givens = played if played.about.progress else None
    givens = givens if puzzle is None else as_puzzle(puzzle, **reading)
    with minding_unread(givens or played, time_limit, partial=partial):
        hints = hints_for(
            as_position(played),
            givens,
            techniques,
            wording,
            technique=technique,
            every=all_,
            time_limit=time_limit,
            partial=partial,
        )
        if text := hints.laid_out(chosen, nudge=nudge):
            output.write(text)
    if hints.lack:
        raise UnmetRequestError(hints.lack)
    if not hints.steps and not hints.mistakes:
        note(wording.say("path.full"))
    elif hints.steps and hints.steps[0].note and chosen == "compact":
        note(hints.steps[0].note)
    return Exit.NOT_ALL_OK if hints.mistakes else Exit.OK
