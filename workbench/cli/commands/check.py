"""`wb check`"""

import os
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...errors import WorkbenchError
from ...language import Notation
from ..options import (
    DEFAULT_TIME_LIMIT,
    JobsOption,
    OutputOption,
    SourcesArgument,
    TimeLimitOption,
    split_commas,
)
from ..output import Exit, choose_format
from ..wording_options import NotationOption


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSONL = "jsonl"


SUFFIXES = {".csv": Format.CSV, ".jsonl": Format.JSONL, ".ndjson": Format.JSONL, ".txt": Format.TEXT}
LONGEST_ANSWER = 1 << 16  # bytes


def command(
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
) -> None:
    """Make sure that puzzles have one solution, and say what to mend.

    Independent engines count the solutions, each within the time limit. If they disagree, the exit
    status is 3.
    """
    from ...batch.layouts import Layout, csv_layout, jsonl_layout
    from ...checking.advice import Advice
    from ...checking.answers import parse_answer
    from ...checking.check import INDEPENDENT_ENGINES, CheckRequest, check_batches
    from ...formats import Batch
    from ...formats.entries import NO_GIVENS
    from ..batches import open_sources
    from ..disagreements import write_checked_results

    chosen = choose_format(format_, output, SUFFIXES, Format.TEXT)
    opened = open_sources(sources, output)
    only: list[Batch] = []
    if answer is not None:
        text = _answer_text(answer, sources, output)
        for batch in opened:
            only.append(batch)
            if len(only) > 1 or len(batch) > 1:
                raise WorkbenchError("--answer takes one puzzle, and there are more")
        (entry,) = only[0]
        answer = parse_answer(entry.puzzle, text) if entry.puzzle else NO_GIVENS  # the columns stay

    names = INDEPENDENT_ENGINES if engines is None else split_commas(engines)
    options = CheckRequest(names, time_limit, None if chosen is Format.CSV else limit, minimal, answer)
    layouts: dict[Format, Layout] = {
        Format.TEXT: Advice(notation, limit),
        Format.CSV: csv_layout(options.columns),
        Format.JSONL: jsonl_layout([*options.columns, "diagnosis"]),
    }
    if not answer:
        write_checked_results(
            opened, lambda: check_batches(only or opened, options, jobs), layouts[chosen], output
        )
        return
    (table,) = check_batches(only, options, jobs=1)
    write_checked_results(opened, lambda: (each for each in [table]), layouts[chosen], output)
    if table["answer"].values() != ["correct"]:
        raise typer.Exit(Exit.NOT_ALL_OK)


def _answer_text(answer: str, sources: list[str], output: Path | None) -> str:
    from ...formats.entries import UnreadableError
    from ...formats.text import decode

    if answer == "-":
        if "-" in sources:
            raise WorkbenchError("standard input can hold the puzzle or the answer, not both")
        data = sys.stdin.buffer.read(LONGEST_ANSWER + 1)
    elif os.path.exists(answer):
        if output and output.is_file() and output.samefile(answer):
            raise WorkbenchError(f"{output} is also an input; write to another file")
        with open(answer, "rb") as file:
            data = file.read(LONGEST_ANSWER + 1)
    elif _is_like_a_file_name(answer):
        raise WorkbenchError(f"{answer}: no such file, and not an answer")
    else:
        return answer
    if len(data) > LONGEST_ANSWER:
        raise WorkbenchError(f"{answer}: an answer is at most {LONGEST_ANSWER >> 10} KB")
    try:
        return "".join(decode(data, iter([data])))
    except UnreadableError:
        raise WorkbenchError(f"{answer}: an answer must be plain text") from None


def _is_like_a_file_name(text: str) -> bool:
    has_suffix = re.search(r"\.[A-Za-z]{2,}$", text)
    return bool(has_suffix) or sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
