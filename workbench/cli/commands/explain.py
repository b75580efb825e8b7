"""`wb explain`"""

from typing import Annotated, Literal, get_args

import typer

from ...errors import UnmetRequestError, WorkbenchError
from ...files import choose_format, write_output
from ..options import (
    DEFAULT_TIME_LIMIT,
    LadderOptions,
    OutputOption,
    ReadingOptions,
    SourceArgument,
    TimeLimitOption,
    WordingOptions,
)

Format = Literal["text", "compact", "json", "html"]


def command(
    *,
    source: SourceArgument,
    shortest: Annotated[
        bool,
        typer.Option("--shortest", help="Search, within the time limit, for a path with few hard steps."),
    ] = False,
    key_steps: Annotated[
        bool, typer.Option("--key-steps", help="Fold the routine steps: singles, intersections and subsets.")
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Explain each single too.")] = False,
    grids: Annotated[
        bool, typer.Option("--grids", help="Show the candidates before each step that is not a single.")
    ] = False,
    format_: Annotated[Format | None, typer.Option("--format", help="[default: text]")] = None,
    output: OutputOption = None,
    ladder: LadderOptions,
    wording: WordingOptions,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> None:
    """Explain a puzzle's solution, step by step."""
    from ...explaining import solution_path
    from ...explaining.transcripts import outcome, transcript
    from ...formats import as_puzzle

    if verbose and key_steps:
        raise WorkbenchError("--key-steps folds the singles that --verbose explains: give one or the other")
    chosen, techniques = choose_format(format_, output, get_args(Format)), ladder.load()
    puzzle = as_puzzle(source, **reading)
    path = solution_path(puzzle, ladder=techniques, time_limit=time_limit, shortest=shortest)
    write_output(output, transcript(path, chosen, wording, verbose=verbose, grids=grids, key_steps=key_steps))
    if not path.solved:
        raise UnmetRequestError(outcome(path, wording))
