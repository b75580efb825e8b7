"""`wb explain`"""

from typing import Annotated

import typer

from ...support.errors import UnmetRequestError, WorkbenchError
from ..exits import Exit
from ..help import Heading
from ..options import (
    DEFAULT_TIME_LIMIT,
    BatchOptions,
    LadderOptions,
    Output,
    PartialOption,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
    WordingOptions,
    formats,
)


def command(
    *,
    sources: SourcesArgument,
    partial: PartialOption = False,
    bypass: Annotated[
        list[str] | None,
        Heading.SETTING.option(
            metavar="NAME,...",
            help="Test whether the puzzle can be solved without something. Name a technique, a kind of "
            "clue, a cell, or break-in (the first hard step).",
        ),
    ] = None,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Search for a solution with fewer hard steps.")
    ] = False,
    key_steps: Annotated[
        bool,
        typer.Option(
            "--key-steps",
            help="Tell only the hard steps in full. Singles, intersections and subsets are summed up.",
        ),
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Explain every single too.")] = False,
    grids: Annotated[
        bool, typer.Option("--grids", help="Show the candidates before each step that is not a single.")
    ] = False,
    output: Annotated[
        Output,
        formats(
            "text",
            "compact",
            "json",
            "jsonl",
            "html",
            help_="The output format. Only jsonl takes more than one puzzle.",
        ),
    ],
    no_text: Annotated[
        bool, Heading.OUTPUT.option("--no-text", help="In JSON, give only each step's technique and effects.")
    ] = False,
    states: Annotated[
        bool, Heading.OUTPUT.option("--states", help="In JSON, add the board before each step.")
    ] = False,
    ladder: LadderOptions,
    wording: WordingOptions,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Explain a whole solution, step by step.

    \b
    Examples:
      wb explain puzzle.txt
      wb explain puzzle.txt -o solution.html
    """
    from ...explaining import solution_path
    from ...explaining.bypasses import bypasses
    from ...explaining.transcripts import outcome, transcript
    from ...formats import Sources, as_puzzle
    from ...tasks.proper import minding_unread

    if verbose and key_steps:
        raise WorkbenchError("--key-steps folds the singles that --verbose explains: give one or the other")
    chosen, techniques = output.format, ladder.load()
    if (no_text or states) and chosen not in ("json", "jsonl"):
        raise WorkbenchError("--no-text and --states are for --format json or jsonl")
    if bypass and (chosen not in ("text", "json") or partial or shortest or no_text or states):
        raise WorkbenchError("--bypass reports on one finished puzzle, as text or json")
    if chosen != "jsonl" and len(sources) > 1:
        raise WorkbenchError(f"the {chosen} format is for one puzzle; for several, use --format jsonl")
    if chosen == "jsonl" or no_text or states:
        from ...explaining.traces import Trace

        job = Trace(techniques, wording, time_limit, not no_text, states, shortest, key_steps, partial)
        if chosen == "jsonl":
            return batch.run(job, batch.sources(sources, reading), output)
        return batch.run(job, Sources(as_puzzle(sources[0], **reading)), output)
    batch.refuse("use --format jsonl")
    with minding_unread(puzzle := as_puzzle(sources[0], **reading), time_limit, partial=partial):
        if bypass:
            found = bypasses(puzzle, bypass, ladder=techniques, time_limit=time_limit)
            output.write(found.laid_out(chosen, wording))
            return Exit.NOT_ALL_OK if any(each.possible is None for each in found.tried) else Exit.OK
        path = solution_path(
            puzzle, ladder=techniques, time_limit=time_limit, shortest=shortest, partial=partial
        )
        output.write(transcript(path, chosen, wording, verbose=verbose, grids=grids, key_steps=key_steps))
    if not path.is_complete:
        raise UnmetRequestError(outcome(path, wording))
    return Exit.OK
