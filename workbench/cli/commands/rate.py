"""`wb rate`"""

import re
from typing import Annotated

from strategies import Level

from ...support.errors import WorkbenchError
from ...support.phrasing import split_commas
from ..exits import Exit, exit_for
from ..help import Heading
from ..options import (
    DEFAULT_TIME_LIMIT,
    BatchOptions,
    LadderOptions,
    MeasureOption,
    Output,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
    formats,
)


def command(
    *,
    sources: SourcesArgument,
    output: Annotated[Output, formats("text", "csv", "jsonl", "parquet", "line")],
    template: Annotated[
        str | None,
        Heading.OUTPUT.option(
            metavar="TEXT",
            help="Write a line for each puzzle, with the codes of Sudoku Explainer's serate: %g input "
            "line, %r ER, %p EP, %d ED, %n number, %e time, %m minutes.",
        ),
    ] = None,
    ladder: LadderOptions,
    verify: Annotated[
        bool,
        Heading.TECHNIQUES.option(
            "--verify", help="Check each step against the solution, and stop at a wrong one."
        ),
    ] = False,
    level: Annotated[
        list[str] | None,
        Heading.FILTERS.option(metavar="LEVEL,...", help=f"Keep these levels: {', '.join(Level)}."),
    ] = None,
    min_er: Annotated[
        float | None, Heading.FILTERS.option(metavar="ER", help="Keep puzzles with this ER or higher.")
    ] = None,
    max_er: Annotated[
        float | None,
        Heading.FILTERS.option(
            metavar="ER", help="Keep puzzles with this ER or lower. This saves time on harder ones."
        ),
    ] = None,
    technique: Annotated[
        list[str] | None,
        Heading.FILTERS.option(
            metavar="ID,...", help="Keep puzzles whose solution uses all of these techniques."
        ),
    ] = None,
    pearl: Annotated[
        bool, Heading.FILTERS.option("--pearl", help="Keep puzzles whose ER equals their EP.")
    ] = False,
    diamond: Annotated[
        bool, Heading.FILTERS.option("--diamond", help="Keep puzzles whose ER equals their ED.")
    ] = False,
    measure: MeasureOption = None,
    at_least: Annotated[
        list[str] | None,
        Heading.FILTERS.option(
            metavar="NAME=N,...", help="Keep puzzles whose measure is N or more, as in b=7."
        ),
    ] = None,
    at_most: Annotated[
        list[str] | None,
        Heading.FILTERS.option(metavar="NAME=N,...", help="Keep puzzles whose measure is N or less."),
    ] = None,
    no_er: Annotated[
        bool,
        Heading.COLUMNS.option("--no-er", help="Skip ER, EP and ED, which are slow on the hardest puzzles."),
    ] = False,
    canonical: Annotated[
        bool,
        Heading.COLUMNS.option(
            "--canonical",
            help="Rate the form that `wb canon` gives, so that turning or relabelling a puzzle never "
            "changes its rating.",
        ),
    ] = False,
    human: Annotated[
        bool,
        Heading.COLUMNS.option(
            "--human",
            help="Estimate the minutes that a person takes. This is validated on easy puzzles only.",
        ),
    ] = False,
    grade: Annotated[
        bool,
        Heading.COLUMNS.option(
            "--grade",
            help="Add a grade from 1 to 10, a finer difficulty, and the technique that opens the puzzle.",
        ),
    ] = False,
    cross_check: Annotated[
        bool,
        Heading.COLUMNS.option(
            "--cross-check",
            help="Count the solutions with a second solver, CP-SAT, and say whether it agrees.",
        ),
    ] = False,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Rate puzzles by the techniques that a person needs.

    Each puzzle gets a level, a count of the techniques used, and the three ratings of the program Sudoku
    Explainer, from 1.0 to 11.9. ER rates the hardest step, EP the hardest step up to the first placed
    digit, and ED the first step.

    \b
    Examples:
      wb rate puzzles.txt
      wb rate puzzles.txt --level expert -o expert.csv
    """
    from ...tasks.rating.ratings import RatingRun

    run = RatingRun(
        sources,
        ladder=ladder,
        time_limit=time_limit,
        level=level,
        min_er=min_er,
        max_er=max_er,
        technique=technique,
        pearl=pearl,
        diamond=diamond,
        measure=measure,
        at_least=_bounds(at_least),
        at_most=_bounds(at_most),
        er=not no_er,
        canonical=canonical,
        human=human,
        grade=grade,
        verify=verify,
        cross_check=cross_check,
        keep_columns=batch.keep_columns,
        cluster=batch.cluster,
        jobs=batch.jobs,
        **reading,
    )
    return exit_for(run.write(output.path, output.asked_format, template=template, resume=batch.resume))


def _bounds(items: list[str] | None) -> dict[str, int]:
    bounds = {}
    for item in split_commas(items):
        if not (found := re.fullmatch(r"(\w+) *= *(?:([0-9]{1,9})|(true)|false)", item, re.IGNORECASE)):
            raise WorkbenchError(f"a bound is a measure and a whole number, such as b=7, not {item!r}")
        bounds[found[1]] = int(found[2] or bool(found[3]))
    return bounds
