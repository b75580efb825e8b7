"""`wb check`"""

from typing import Annotated

import typer

from ...language import Notation
from ...support.errors import WorkbenchError
from ..exits import Exit
from ..help import Heading
from ..options import (
    DEFAULT_TIME_LIMIT,
    BatchOptions,
    NotationOption,
    Output,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
    formats,
)
from ..parameters import Reads


def command(
    *,
    sources: SourcesArgument,
    engines: Annotated[
        list[str] | None,
        typer.Option(
            "--engines",
            "--engine",
            metavar="NAME,...",
            help="The solvers to use: backtracking, cpsat, constraint or textbook. Settings follow a "
            "colon, as in cpsat:boolean.  [default: the first three]",
        ),
    ] = None,
    minimal: Annotated[
        bool,
        Heading.SETTING.option(
            "--minimal",
            help="List the clues that are not needed, the lines that can be shorter, and the cage totals "
            "that can go.",
        ),
    ] = False,
    suggest: Annotated[
        list[str] | None,
        Heading.SETTING.option(
            metavar="KIND,...",
            help="Suggest clues that leave one solution, or as few as possible. A kind is given, dot, "
            "cage, thermo, or any other clue that `wb generate --variant` takes.",
        ),
    ] = None,
    try_item: Annotated[
        str | None,
        Heading.SETTING.option(
            "--try",
            metavar="ITEM",
            help="Count the solutions for each number that a clue could have. Write ? for the number: "
            "'.Cage~?~R1C1~R1C2'.",
        ),
    ] = None,
    true_candidates: Annotated[
        bool,
        Heading.SETTING.option(
            "--true-candidates", help="Show the digits that each cell has in at least one solution."
        ),
    ] = False,
    answer: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT|FILE",
            help="Check a player's answer to one puzzle. Give a digit for each cell, or for each empty cell.",
        ),
        Reads.MAYBE,
    ] = None,
    limit: Annotated[
        int, typer.Option(min=2, metavar="N", help="Where there are several solutions, stop counting at N.")
    ] = 10_000,
    notation: NotationOption = Notation.RC,
    output: Annotated[Output, formats("text", "csv", "jsonl", "parquet")],
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Check that puzzles have one solution, and say what to mend.

    Three independent solvers count the solutions. If they disagree, the exit status is 3.

    \b
    Examples:
      wb check puzzles.txt
      wb check draft.txt --suggest given,cage
    """
    from ...tasks.checking.answers import parse_answer, read_answer
    from ...tasks.checking.check import INDEPENDENT_ENGINES, CheckJob
    from ...tasks.checking.solution_column import SourcesWithSolutions

    diagnoses = output.format in ("text", "jsonl")  # the others have no place for a diagnosis
    opened = SourcesWithSolutions(sources, keep_fields=batch.keep_columns, **reading)
    if answer == "-" and "-" in sources:
        raise WorkbenchError("standard input can hold the puzzle or the answer, not both")
    if answer is not None:
        answer = read_answer(answer, opened.encoding)
        if puzzle := opened.only("--answer").puzzle:
            parse_answer(puzzle, answer)  # it refuses a wrong form before any row is written
    names = INDEPENDENT_ENGINES if engines is None else engines
    job = CheckJob(
        names, time_limit, limit if diagnoses or suggest or try_item else None, minimal, true_candidates,
        answer, notation, suggest or (), try_item, diagnoses,
    )  # fmt: skip
    return batch.run(job, opened, output)
