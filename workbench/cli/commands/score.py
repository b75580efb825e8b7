"""`wb score`"""

from typing import Annotated

import typer

from ...support.errors import WorkbenchError
from ..exits import Exit, exit_for
from ..options import (
    DEFAULT_TIME_LIMIT,
    ClusterOption,
    JobsOption,
    Output,
    ReadingOptions,
    ResumeOption,
    SourcesArgument,
    TimeLimitOption,
    formats,
)


def command(
    *,
    sources: SourcesArgument,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN,...",
            help="Group the scores by level, er (the rating), clues or one of your columns.  [default: "
            "level]",
        ),
    ] = None,
    each: Annotated[bool, typer.Option("--each", help="Give a row for each prediction.")] = False,
    steps: Annotated[
        bool,
        typer.Option(
            "--steps",
            help="Also mark each claim in the reasoning: earned (it follows in two steps at most), a leap "
            "(true, but further off) or false.",
        ),
    ] = False,
    output: Annotated[Output, formats("text", "csv", "jsonl")],
    resume: ResumeOption = False,
    cluster: ClusterOption = None,
    jobs: JobsOption = None,
    time_limit: TimeLimitOption = DEFAULT_TIME_LIMIT,
    reading: ReadingOptions,
) -> Exit:
    """Mark a model's answers to puzzles.

    Give a table with the columns puzzle and prediction. A prediction may be free text: the final answer is
    found in it. You get the shares of puzzles, of empty cells and of all cells that are right.

    \b
    Example:
      wb score replies.csv --by level --steps
    """
    from ...experiments.scoring import Scoring, scores_text
    from ...formats import Sources

    chosen, opened = output.format, Sources(sources, keep_fields=True, **reading)
    has_rows = each and chosen != "text"
    if resume and not has_rows:
        raise WorkbenchError("--resume needs --each, and the format csv or jsonl")
    run = Scoring(opened, by or "level", time_limit, jobs, cluster, each=each, steps=steps)
    if has_rows:
        return exit_for(run.write(output.path, chosen, resume=resume))
    output.write(scores_text(scores := run.scores(), chosen))
    return Exit.NOT_ALL_OK if scores.attrs["rejected"] else Exit.OK
