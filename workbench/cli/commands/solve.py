"""`wb solve`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ...support.errors import WorkbenchError
from ...support.files import check_folder, choose_format, write_output
from ..exits import Exit
from ..options import (
    DEFAULT_TIME_LIMIT,
    Batching,
    BatchOptions,
    GridOutput,
    Output,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
)


def command(
    *,
    sources: SourcesArgument,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Stop at N solutions. With 1, uniqueness is not checked.  [default: 2, or 100000 with "
            "--all]",
        ),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The solver: backtracking, cpsat, constraint, textbook or one from a --plugin. Settings "
            "follow colons, as in cpsat:boolean or textbook:singles.  [default: "
            "backtracking, or textbook with --tree]",
        ),
    ] = None,
    list_all: Annotated[bool, typer.Option("--all", help="List every solution, up to the limit.")] = False,
    stats: Annotated[
        bool,
        typer.Option(
            "--stats", help="Add the time and the effort of each search. Tables also get its dead ends."
        ),
    ] = False,
    tree: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw one puzzle's search tree, as .svg, .dot or .graphml."),
    ] = None,
    output: GridOutput,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Solve puzzles, and count or list their solutions.

    \b
    Examples:
      wb solve puzzles.txt
      wb solve draft.txt --all
    """
    from ...engines.registry import DEFAULT_ENGINE, TEXTBOOK
    from ...tasks.solving import Solve

    if engine is None:
        engine = TEXTBOOK if tree else DEFAULT_ENGINE
    is_table = output.format not in ("line", "text")
    job = Solve(limit, time_limit, engine, list_all, stats, row_each=list_all and is_table)
    opened = batch.sources(sources, reading)
    if not tree:
        return batch.run(job, opened, output)

    from ...drawing.search_trees import MOST_NODES, tree_of, tree_text

    try:
        kind = choose_format(None, tree, ["svg", "dot", "graphml"])
    except WorkbenchError:
        raise WorkbenchError(f"{tree}: a tree is written as .svg, .dot or .graphml") from None
    _check_place_for(tree, batch, output)
    job = replace(job, tree_nodes=MOST_NODES[kind], searches=[])  # the tree is of this very search
    opened.only("--tree")
    status = batch.run(job, opened, output)
    for puzzle, found in job.searches or ():
        write_output(tree, tree_text(tree_of(puzzle, found, engine), kind))
    return status


def _check_place_for(tree: Path, batch: Batching, output: Output) -> None:
    if batch.cluster or batch.resume:
        raise WorkbenchError("--tree is for one search on this machine; leave out --cluster and --resume")
    if tree.resolve() == (output.path or Path("-")).resolve():
        raise WorkbenchError("the tree needs a file of its own, apart from the results")
    if not tree.parent.is_dir():
        raise WorkbenchError(f"cannot write {tree}: there is no folder {tree.parent}")
    check_folder(tree.parent, [tree.name], [])
