"""`wb canon`"""

from typing import get_args

from ...files import choose_format
from ..exits import Exit, exit_for
from ..options import GridFormat, GridFormatOption, JobsOption, OutputOption, ReadingOptions, SourcesArgument


def command(
    *,
    sources: SourcesArgument,
    format_: GridFormatOption = None,
    output: OutputOption = None,
    jobs: JobsOption = None,
    reading: ReadingOptions,
) -> Exit:
    """Give the minlex form, which a puzzle shares with all its disguises.

    It is the smallest string, blanks lowest, over all 3,359,232 arrangements and all relabellings.
    """
    from ...batch.delivery import deliver
    from ...batch.puzzle_layouts import grid_layout
    from ...equivalence.forms import COLUMNS, canon_batches
    from ...formats import Sources

    layout = grid_layout(choose_format(format_, output, get_args(GridFormat)), "canonical", COLUMNS)
    opened = Sources(sources, **reading).prepare_for(output)
    return exit_for(deliver(opened, lambda batches: canon_batches(batches, jobs), layout, output))
