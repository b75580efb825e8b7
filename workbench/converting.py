"""Writing puzzles in another form, and perhaps under a random symmetry."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from .batch.layouts import Layout, LineLayout
from .batch.pool import work_through
from .batch.puzzle_layouts import drawn_layout
from .batch.results import Results, has_columns
from .batch.table import Table
from .batch.verdicts import Verdicts, origin_columns
from .equivalence.symmetries import shuffled
from .errors import WorkbenchError
from .formats import Batch, Reading, Source, Sources
from .formats.writers import as_grid, as_pencilmarks

COLUMNS = ("source", "line", "puzzle", "status", "message")
_GRID_LAYOUTS: dict[str, Layout] = {
    "line": LineLayout(["puzzle", b"\n"]),
    "grid": drawn_layout("puzzle", as_grid),
    "pencilmarks": drawn_layout("puzzle", as_pencilmarks),
}
TEXT_FORMATS = (*_GRID_LAYOUTS, "csv", "json", "jsonl")


def convert(
    sources: Source | Iterable[Source],
    to: str = "line",
    *,
    seed: int | None = None,
    keep_columns: bool = False,
    **reading: Unpack[Reading],
) -> str:
    """The text that `wb convert` writes: `line`, `grid`, `pencilmarks`, `csv`, `json` or `jsonl`.

    With a seed, each puzzle undergoes a random symmetry.

    >>> print(convert("123" + "0" * 78, "grid"))
    +-------+-------+-------+
    | 1 2 3 | . . . | . . . |
    ...
    """
    if to not in TEXT_FORMATS:
        raise WorkbenchError(f"there is no format {to!r}; choose from {', '.join(TEXT_FORMATS)}")
    results = converted(Sources(sources, keep_fields=keep_columns, **reading), seed, jobs=1)
    layout = layout_for(results, to)
    rows = map(layout.rows, results.work(results.sources))
    return b"".join([layout.opening(), *rows, layout.closing()]).decode()


def converted(sources: Sources, seed: int | None, jobs: int | None) -> Results:
    return Results(sources, lambda batches: work_through(batches, lambda: _Converter(seed), jobs), COLUMNS)


def layout_for(results: Results, format_: str) -> Layout:
    if has_columns(format_, keep_columns=results.sources.keeps_fields):
        return results.layout(format_, ["convert"])
    return _GRID_LAYOUTS[format_]


class _Converter:
    def __init__(self, seed: int | None) -> None:
        self._seed = seed

    def work(self, batch: Batch) -> tuple[Table, int]:
        if self._seed is not None:
            batch = shuffled(batch, self._seed)
        verdicts = Verdicts(batch, np.ones(len(batch)))  # nothing is solved: what is read is written
        return Table(origin_columns(batch) | verdicts.columns(), len(batch)), len(batch)

    def abort(self) -> None:
        """A batch takes no time to speak of."""
