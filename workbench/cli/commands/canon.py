"""`wb canon`"""

from ..exits import Exit
from ..options import BatchOptions, GridOutput, ReadingOptions, SourcesArgument


def command(
    *,
    sources: SourcesArgument,
    output: GridOutput,
    batch: BatchOptions,
    reading: ReadingOptions,
) -> Exit:
    """Write each puzzle in the one form that all its disguises share.

    A disguise is the same puzzle turned, reordered or relabelled. For a standard puzzle the form is the
    minlex form: the smallest string among all its disguises.

    \b
    Example:
      wb canon puzzles.txt
    """
    from ...tasks.equivalence.canon import Canon

    return batch.run(Canon(), batch.sources(sources, reading), output)
