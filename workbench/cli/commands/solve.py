"""`wb solve`"""

import functools
from typing import Annotated, get_args

import typer

from ...files import choose_format
from ..exits import Exit, exit_for
from ..options import (
    DEFAULT_TIME_LIMIT,
    GridFormat,
    GridFormatOption,
    JobsOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
)

MOST_LISTED = 100_000  # unless --limit says otherwise


def command(
    *,
    sources: SourcesArgument,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help=f"Count up to N solutions; with 1, any will do.  [default: 2, or {MOST_LISTED} with --all]",
        ),
    ] = None,
    engine: Annotated[
        str, typer.Option(metavar="NAME", help="backtracking, cpsat, constraint or textbook.")
    ] = "backtracking",
    list_all: Annotated[bool, typer.Option("--all", help="List every solution, up to the limit.")] = False,
    stats: Annotated[bool, typer.Option("--stats", help="Add each search's time and effort.")] = False,
    format_: GridFormatOption = None,
    output: OutputOption = None,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Solve puzzles, and count or list their solutions."""
    from ...batch.delivery import deliver
    from ...batch.puzzle_layouts import RowPerSolution, grid_layout, solutions_layout
    from ...engines.engine import Limits
    from ...formats import Sources
    from ...solving import COLUMNS, STATS_COLUMNS, search_batches, solve_batches

    most = limit or (MOST_LISTED if list_all else 2)
    chosen = choose_format(format_, output, get_args(GridFormat))
    layout = grid_layout(chosen, "solution", (*COLUMNS, *STATS_COLUMNS * stats))
    if chosen in ("line", "text") and (list_all or stats):
        layout = solutions_layout(drawn=chosen == "text", list_all=list_all, stats=stats)
    elif list_all:
        layout = RowPerSolution(layout)
    limits = Limits(most, time_limit, most if list_all else 1)
    work = functools.partial(
        search_batches if list_all or stats else solve_batches, engine=engine, limits=limits, jobs=jobs
    )
    return exit_for(deliver(Sources(sources, **reading).prepare_for(output), work, layout, output))
