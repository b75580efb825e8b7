"""`wb report`"""

import os
import re
from pathlib import Path
from typing import Annotated

from ...engines.engine import time_limit_option
from ...support.errors import WorkbenchError
from ...support.files import check_folder
from ...support.markup import printable
from ...support.phrasing import option_words, split_commas
from ..exits import Exit
from ..help import Heading
from ..options import (
    DEFAULT_TIME_LIMIT,
    ChosenLadderOptions,
    JobsOption,
    MeasureOption,
    ReadingOptions,
    SourcesArgument,
    TimeLimitOption,
)

REPORTS = Path("reports")


def command(
    *,
    sources: SourcesArgument,
    output: Annotated[
        Path | None,
        Heading.OUTPUT.option(
            "--output", "-o", metavar="FOLDER", help="The folder to write to.  [default: reports/NAME]"
        ),
    ] = None,
    ladder: ChosenLadderOptions,
    ablate: Annotated[
        bool,
        Heading.COMPARISONS.option(
            "--ablate", help="Leave out each technique in turn, and count the puzzles that need it."
        ),
    ] = False,
    human: Annotated[
        bool | None,
        Heading.COLUMNS.option(
            "--human/--no-human",
            help="Estimate the minutes that a person takes.  [default: yes, except for saved ratings]",
            show_default=False,
        ),
    ] = None,
    measure: MeasureOption = None,
    engines: Annotated[
        list[str] | None,
        Heading.COMPARISONS.option(
            "--engines",
            "--engine",
            metavar="NAME,...",
            help="Compare these solvers. `wb solve --help` lists them.",
        ),
    ] = None,
    limit: Annotated[
        int, Heading.COMPARISONS.option(min=1, metavar="N", help="The solvers stop at N solutions.")
    ] = 2,
    ladders: Annotated[
        list[str] | None,
        Heading.COMPARISONS.option(
            metavar="NAME|FILE,...",
            help="Compare which puzzles these ladders (lists of techniques) solve. simonis stands for "
            "Helmut Simonis's propagation schemes.",
        ),
    ] = None,
    keep_columns: Annotated[
        bool,
        Heading.COMPARISONS.option(
            "--keep-columns",
            help="Compare a table's own columns, such as difficulty labels, with the ratings.",
        ),
    ] = False,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Describe a collection of puzzles, in tables and charts.

    It reads puzzles, or the saved output of `wb rate`. It writes CSV tables and a page, index.html, and
    prints a short summary. Saved ratings are not rated again unless you give --ladder.

    \b
    Example:
      wb report puzzles.txt -o study
    """
    from ...batch.runs import command_line
    from ...formats import Sources
    from ...formats.ladders import load_side_by_side
    from ...reporting.making import FILES, report
    from ...tasks.rating.request import measures_named

    if limit != 2 and not engines:
        raise WorkbenchError("--limit goes with --engines")
    measures, compared = measures_named(measure), load_side_by_side(ladders or (), ladder.custom())
    chosen = ladder.load(beside=compared) if ladder.name or ladder.without or ladder.custom() else None
    folder = output or REPORTS / _name_for(sources)
    opened = Sources(sources, **reading).noting_skipped()
    check_folder(folder, FILES, opened.files)
    options: dict[str, object] = {  # those that can change a result
        "--ablate": ablate,
        "--keep-columns": keep_columns,
        "--measure": ",".join(each.id for each in measures) or None,
        "--engines": ",".join(split_commas(engines)) or None,
        "--limit": None if limit == 2 else limit,
        "--ladders": ",".join(split_commas(ladders)) or None,
        "--human" if human else "--no-human": human is not None,
        **time_limit_option(time_limit),
    }
    command = command_line(opened, "report", *option_words(ladder.options | options | opened.options))
    found = report(
        sources, ladder=chosen, ablate=ablate, human=human, measure=measure, engines=engines, limit=limit,
        ladders=compared, keep_columns=keep_columns, time_limit=time_limit, jobs=jobs,
        command=command, **reading,
    )  # fmt: skip
    print(printable(f"{found}\nThe report is in {found.write(folder)}", lines=True))
    if found.engines["wrong"].any():
        return Exit.ENGINES_DISAGREE
    return Exit.NOT_ALL_OK if len(found.rejected) or found.engines["failed"].any() else Exit.OK


def _name_for(sources: list[str]) -> str:
    """Name a report after its first source, if that is a file or a folder."""
    first = Path(sources[0])
    stem = first.resolve().name.lstrip(".").partition(".")[0] if os.path.exists(first) else ""
    name = re.sub(r"[^\w-]+", "-", stem).strip("-")[:50] or "puzzles"
    return name if len(sources) == 1 else f"{name}-and-{len(sources) - 1}-more"
