"""`wb solve`"""

from typing import Annotated, get_args

import typer

from ...files import choose_format
from ...phrasing import option_words
from ..exits import Exit, exit_for
from ..options import (
    DEFAULT_TIME_LIMIT,
    ConstraintsOption,
    GridFormat,
    GridFormatOption,
    JobsOption,
    KeepColumnsOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
    search_words,
)


def command(
    *,
    sources: SourcesArgument,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Count up to N solutions; with 1, any will do.  [default: 2, or 100000 with --all]",
        ),
    ] = None,
    engine: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="backtracking, cpsat, constraint or textbook, with any settings: "
            "cpsat:boolean, textbook:fewest-candidates:forward.",
        ),
    ] = "backtracking",
    list_all: Annotated[bool, typer.Option("--all", help="List every solution, up to the limit.")] = False,
    stats: Annotated[
        bool, typer.Option("--stats", help="Add each search's seconds, nodes and backtracks.")
    ] = False,
    format_: GridFormatOption = None,
    plugin: ConstraintsOption = None,
    keep_columns: KeepColumnsOption = False,
    output: OutputOption = None,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Solve puzzles, and count or list their solutions."""
    from ...batch.delivery import deliver
    from ...batch.puzzle_layouts import solutions_layout
    from ...batch.results import has_columns
    from ...formats import Sources
    from ...plugins import load_constraints
    from ...solving import limits_for, solved

    chosen = choose_format(format_, output, get_args(GridFormat))
    is_table = has_columns(chosen, keep_columns=keep_columns)
    opened = Sources(sources, keep_fields=keep_columns, **reading).noting_skipped()
    limits = limits_for(limit, time_limit, list_all)
    results = solved(
        opened,
        engine,
        limits,
        jobs,
        load_constraints(plugin or ()),
        stats=stats,
        list_all=list_all,
        row_each=list_all and is_table,
    )
    options = {"--engine": engine, "--limit": limits.solutions, "--all": list_all, "--stats": stats}
    if is_table:
        layout = results.layout(chosen, ["solve", *option_words(options), *search_words(time_limit, plugin)])
    else:
        layout = solutions_layout(drawn=chosen == "text", list_all=list_all, stats=stats)
    return exit_for(deliver(opened, results.work, layout, output))
