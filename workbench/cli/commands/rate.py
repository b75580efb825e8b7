"""`wb rate`"""

from enum import StrEnum
from typing import Annotated

import typer

from strategies import Level

from ...errors import WorkbenchError
from ..ladder_options import PluginOption, chosen_ladder, ladder_arguments
from ..options import (
    DEFAULT_TIME_LIMIT,
    JobsOption,
    LadderOption,
    OutputOption,
    SourcesArgument,
    TimeLimitOption,
    WithoutOption,
    split_commas,
)
from ..output import choose_format


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSONL = "jsonl"
    PARQUET = "parquet"
    LINE = "line"


SUFFIXES = {
    ".csv": Format.CSV,
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".parquet": Format.PARQUET,
    ".txt": Format.LINE,
}


def command(
    sources: SourcesArgument,
    format_: Annotated[Format | None, typer.Option("--format", help="[default: text]")] = None,
    template: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="A line a puzzle, with serate's codes: "
            "%g input line, %r ER, %p EP, %d ED, %n number, %e time, %m minutes.",
        ),
    ] = None,
    output: OutputOption = None,
    ladder: LadderOption = "classic",
    without: WithoutOption = None,
    plugin: PluginOption = None,
    verify: Annotated[
        bool,
        typer.Option("--verify", help="Check each step against the solution; stop at a wrong one."),
    ] = False,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVEL,...", help=f"Keep these levels: {', '.join(Level)}."),
    ] = None,
    min_er: Annotated[float | None, typer.Option(metavar="ER", help="Keep this rating and higher.")] = None,
    max_er: Annotated[
        float | None,
        typer.Option(metavar="ER", help="Keep this rating and lower; harder puzzles stop early."),
    ] = None,
    technique: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,...", help="Keep puzzles whose solve uses each of these."),
    ] = None,
    pearl: Annotated[bool, typer.Option("--pearl", help="Keep puzzles whose ER equals their EP.")] = False,
    diamond: Annotated[
        bool, typer.Option("--diamond", help="Keep puzzles whose ER equals their ED.")
    ] = False,
    human: Annotated[
        bool,
        typer.Option("--human", help="Add the minutes that a person takes; validated on easy puzzles only."),
    ] = False,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Add CP-SAT's count of solutions, and whether it agrees.")
    ] = False,
    keep_columns: Annotated[
        bool, typer.Option("--keep-columns", help="Carry the input's own columns into the results.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the unfinished run for -o FILE.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Rate on the Dask cluster with this scheduler.")
    ] = None,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
) -> None:
    """Rate puzzles by the techniques that a person needs.

    Each gets a level, Sudoku Explainer's ER, EP and ED, and the steps that the ladder takes.
    """
    from ...rating.request import Filter, RatingRequest
    from ..rating import RatingRun

    if template is not None and format_:
        raise WorkbenchError("--template is a format of its own; leave out --format")
    keep = Filter(_levels(level), min_er, max_er, tuple(split_commas(technique)), pearl, diamond)
    RatingRun(
        names=sources,
        options=RatingRequest(chosen_ladder(ladder, without, plugin), time_limit, keep, human),
        ladder_arguments=ladder_arguments(ladder, without, plugin),
        plugins=plugin or [],
        verify=verify,
        format=choose_format(format_, output, SUFFIXES, Format.TEXT) if template is None else "template",
        template=template,
        output=output,
        keep_columns=keep_columns,
        cross_check=cross_check,
        resume=resume,
        cluster=cluster,
        jobs=jobs,
    ).carry_out()


def _levels(names: list[str] | None) -> frozenset[Level]:
    try:
        return frozenset(map(Level, split_commas(names) or Level))
    except ValueError:
        raise WorkbenchError(f"--level takes {', '.join(Level)}") from None
