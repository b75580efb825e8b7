"""`wb solve`"""

from typing import Annotated

import typer

from ..grid_options import Format, FormatOption, grid_format
from ..options import DEFAULT_TIME_LIMIT, JobsOption, OutputOption, SourcesArgument, TimeLimitOption

MOST_LISTED = 100_000  # unless --limit says otherwise


def command(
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
    format_: FormatOption = None,
    output: OutputOption = None,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
) -> None:
    """Solve puzzles, and count or list their solutions."""
    from ...batch.puzzle_layouts import grid_layout
    from ...batch.solution_layouts import RowPerSolution, solutions_layout
    from ...engines.engine import Limits
    from ...solving import COLUMNS, STATS_COLUMNS, search_batches, solve_batches
    from ..batches import open_sources, write_results

    most = limit or (MOST_LISTED if list_all else 2)
    columns = (*COLUMNS, *STATS_COLUMNS) if stats else COLUMNS
    chosen = grid_format(format_, output)
    layout = grid_layout(chosen, "solution", columns)
    if chosen in (Format.LINE, Format.TEXT) and (list_all or stats):
        layout = solutions_layout(drawn=chosen is Format.TEXT, list_all=list_all, stats=stats)
    elif list_all:
        layout = RowPerSolution(layout)
    batches = open_sources(sources, output)
    write_results(
        batches,
        lambda: (
            search_batches(batches, engine, Limits(most, time_limit, most if list_all else 1), jobs)
            if list_all or stats
            else solve_batches(batches, limit=most, time_limit=time_limit, jobs=jobs, engine=engine)
        ),
        layout,
        output,
    )
