"""`wb report`"""

import os
import re
import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..ladder_options import PluginOption, chosen_ladder, ladder_arguments
from ..options import (
    DEFAULT_TIME_LIMIT,
    JobsOption,
    SourcesArgument,
    TimeLimitOption,
    WithoutOption,
)
from ..output import Exit

REPORTS = Path("reports")


def command(
    sources: SourcesArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Where to write.  [default: reports/NAME]"),
    ] = None,
    ladder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="Give usage in this ladder's techniques.  [default: that of saved ratings, or classic]",
        ),
    ] = None,
    without: WithoutOption = None,
    plugin: PluginOption = None,
    ablate: Annotated[
        bool, typer.Option("--ablate", help="Find the puzzles that cannot do without each technique.")
    ] = False,
    human: Annotated[
        bool | None,
        typer.Option(
            "--human/--no-human",
            help="Estimate the minutes that a person takes.  [default: not for saved ratings]",
            show_default=False,
        ),
    ] = None,
    keep_columns: Annotated[
        bool, typer.Option("--keep-columns", help="Set a table's own columns, such as labels, against ours.")
    ] = False,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
) -> None:
    """Report on the difficulty of puzzle files, or of the saved output of wb rate.

    It writes CSV tables and one page with charts, index.html, and prints a short summary.
    """
    from ...batch.layouts import printable
    from ...progress import Progress
    from ...reporting.folder import check_folder
    from ...reporting.gathering import ReportRequest
    from ...reporting.inputs import valid_text
    from ...reporting.making import build
    from ...reporting.passes import Passes
    from ..batches import open_sources

    choices = ladder_arguments(ladder, without, plugin)
    chosen = chosen_ladder(ladder or "classic", without, plugin) if choices else None
    folder = output or REPORTS / _name_for(sources)
    check_folder(folder, open_sources(sources, None).files)

    words = ["wb", "report", *sources, *choices]  # with the options that can change a result
    words += ["--ablate"] if ablate else []
    words += ["--keep-columns"] if keep_columns else []
    words += [] if human is None else ["--human" if human else "--no-human"]
    words += [] if time_limit == DEFAULT_TIME_LIMIT else ["--time-limit", f"{time_limit:g}"]

    request = ReportRequest(sources, chosen, ablate, human, keep_columns)
    report = build(request, Passes(time_limit, jobs, Progress), shlex.join(words))
    page = report.write(folder)
    for line in [*str(report).split("\n"), f"The report is in {page}"]:
        print(printable(valid_text(line)))
    if len(report.rejected):
        raise typer.Exit(Exit.NOT_ALL_OK)


def _name_for(sources: list[str]) -> str:
    """After the first source, if that is a file or a folder."""
    first = Path(sources[0])
    stem = first.resolve().name.lstrip(".").partition(".")[0] if os.path.exists(first) else ""
    name = re.sub(r"[^\w-]+", "-", stem).strip("-")[:50] or "puzzles"
    return name if len(sources) == 1 else f"{name}-and-{len(sources) - 1}-more"
