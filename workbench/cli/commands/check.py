"""`wb check`"""

from typing import Annotated, Literal, get_args

import typer

from ...errors import WorkbenchError
from ...files import choose_format
from ...language import Notation
from ...phrasing import option_words, split_commas
from ..exits import Exit, exit_for
from ..options import (
    DEFAULT_TIME_LIMIT,
    ConstraintsOption,
    JobsOption,
    KeepColumnsOption,
    NotationOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
    search_words,
)

Format = Literal["text", "csv", "jsonl", "parquet"]


def command(
    *,
    sources: SourcesArgument,
    engines: Annotated[
        list[str] | None,
        typer.Option(
            "--engines",
            "--engine",
            metavar="NAME,...",
            help="Among backtracking, cpsat, constraint and textbook, with any settings.  "
            "[default: the first three]",
        ),
    ] = None,
    minimal: Annotated[bool, typer.Option("--minimal", help="List the redundant clues.")] = False,
    true_candidates: Annotated[
        bool, typer.Option("--true-candidates", help="Show the digits that each cell has in some solution.")
    ] = False,
    answer: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT|FILE",
            help="Check an answer to one puzzle: a digit for each cell, or for each empty one.",
        ),
    ] = None,
    limit: Annotated[
        int, typer.Option(min=2, metavar="N", help="Count up to N solutions in a diagnosis.")
    ] = 10_000,
    notation: NotationOption = Notation.RC,
    format_: Annotated[Format | None, typer.Option("--format", help="[default: text]")] = None,
    plugin: ConstraintsOption = None,
    keep_columns: KeepColumnsOption = False,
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
    from ...batch.layouts import Layout, jsonl_layout
    from ...batch.results import has_columns
    from ...checking.advice import Advice
    from ...checking.answers import read_answer
    from ...checking.check import INDEPENDENT_ENGINES, CheckRequest, answer_checked, checked
    from ...checking.solution_column import SourcesWithSolutions
    from ...plugins import load_constraints

    chosen = choose_format(format_, output, get_args(Format))
    has_columns(chosen, keep_columns=keep_columns)
    opened = SourcesWithSolutions(sources, keep_fields=keep_columns, **reading).noting_skipped()
    names = INDEPENDENT_ENGINES if engines is None else split_commas(engines)
    diagnosed = limit if chosen in ("text", "jsonl") else None
    request = CheckRequest(
        names, time_limit, diagnosed, minimal, true_candidates, load_constraints(plugin or ())
    )
    if answer is None:
        results = checked(opened, request, jobs)
    elif answer == "-" and "-" in sources:
        raise WorkbenchError("standard input can hold the puzzle or the answer, not both")
    else:
        results = answer_checked(opened, read_answer(answer, opened.encoding), request)
    layouts: dict[str, Layout] = {
        "text": Advice(notation, limit),
        "jsonl": jsonl_layout([*results.columns, "diagnosis"]),
    }
    asked = {"--minimal": minimal, "--true-candidates": true_candidates, "--answer": answer}
    words = ["check", "--engines", ",".join(names), *option_words(asked), *search_words(time_limit, plugin)]
    layout = layouts.get(chosen) or results.layout(chosen, words)
    return exit_for(deliver(opened, results.work, layout, output))
