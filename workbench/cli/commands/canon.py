"""`wb canon`"""

from typing import get_args

from ...files import choose_format
from ..exits import Exit, exit_for
from ..options import (
    GridFormat,
    GridFormatOption,
    JobsOption,
    KeepColumnsOption,
    OutputOption,
    ReadingOptions,
    SourcesArgument,
)


def command(
    *,
    sources: SourcesArgument,
    format_: GridFormatOption = None,
    keep_columns: KeepColumnsOption = False,
    output: OutputOption = None,
    jobs: JobsOption = None,
    reading: ReadingOptions,
) -> Exit:
    """Give the minlex form, which a puzzle shares with all its disguises.

    It is the smallest string, blanks lowest, over all 3,359,232 arrangements and all relabellings.
    """
    from ...batch.delivery import deliver
    from ...batch.puzzle_layouts import grid_layout
    from ...equivalence.forms import canonicalised
    from ...formats import Sources

    chosen = choose_format(format_, output, get_args(GridFormat))
    opened = Sources(sources, keep_fields=keep_columns, **reading).noting_skipped()
    results = canonicalised(opened, jobs)
    return exit_for(
        deliver(opened, results.work, grid_layout(results, chosen, "canonical", ["canon"]), output)
    )
