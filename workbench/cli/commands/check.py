"""`wb check`"""

import os
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from ...errors import WorkbenchError
from ...files import choose_format, spare_inputs
from ...language import Notation
from ..exits import Exit, exit_for
from ..options import (
    DEFAULT_TIME_LIMIT,
    JobsOption,
    NotationOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
    split_commas,
)

Format = Literal["text", "csv", "jsonl"]


def command(
    *,
    sources: SourcesArgument,
    engines: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="Among backtracking, cpsat, constraint and textbook.  [default: the first three]",
        ),
    ] = None,
    minimal: Annotated[bool, typer.Option("--minimal", help="List the redundant clues.")] = False,
    answer: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT|FILE",
            help="Check an answer to one puzzle: 81 digits, or one for each empty cell in reading order.",
        ),
    ] = None,
    limit: Annotated[
        int, typer.Option(min=2, metavar="N", help="Count up to N solutions in a diagnosis.")
    ] = 10_000,
    notation: NotationOption = Notation.RC,
    format_: Annotated[Format | None, typer.Option("--format", help="[default: text]")] = None,
    output: OutputOption = None,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Make sure that puzzles have one solution, and say what to mend.

    Independent engines count the solutions, each within the time limit. If they disagree, the exit
    status is 3.
    """
    from ...batch.delivery import deliver
    from ...batch.layouts import Layout, csv_layout, jsonl_layout
    from ...checking.advice import Advice
    from ...checking.answers import read_answer
    from ...checking.check import (
        ANSWER_COLUMNS,
        INDEPENDENT_ENGINES,
        CheckRequest,
        check_batches,
        write_answer_check,
    )
    from ...formats import Sources

    chosen = choose_format(format_, output, get_args(Format))
    opened = Sources(sources, **reading).prepare_for(output)
    names = INDEPENDENT_ENGINES if engines is None else split_commas(engines)
    request = CheckRequest(names, time_limit, None if chosen == "csv" else limit, minimal)
    columns = [*request.columns, *ANSWER_COLUMNS * (answer is not None)]
    layouts: dict[str, Layout] = {
        "text": Advice(notation, limit),
        "csv": csv_layout(columns),
        "jsonl": jsonl_layout([*columns, "diagnosis"]),
    }
    if answer is None:
        return exit_for(
            deliver(opened, lambda batches: check_batches(batches, request, jobs), layouts[chosen], output)
        )
    if answer == "-" and "-" in sources:
        raise WorkbenchError("standard input can hold the puzzle or the answer, not both")
    spare_inputs(output, [Path(answer)] if os.path.exists(answer) else [])
    text = read_answer(answer, opened.encoding)
    return exit_for(write_answer_check(opened, text, request, layouts[chosen], output))
