"""Writing puzzles in another form, and perhaps under a random symmetry."""

from collections.abc import Callable, Iterable, Iterator
from typing import Unpack

import numpy as np

from .batch.layouts import Layout, LineLayout, csv_layout, jsonl_layout
from .batch.pool import work_through
from .batch.puzzle_layouts import JsonList, drawn_layout
from .batch.table import Table
from .batch.verdicts import Verdicts, origin_columns
from .equivalence.symmetries import shuffled
from .errors import WorkbenchError
from .formats import Batch, Reading, Source, Sources
from .formats.writers import as_grid, as_pencilmarks

COLUMNS = ("source", "line", "puzzle", "status", "message")
LAYOUTS: dict[str, Callable[[], Layout]] = {
    "line": lambda: LineLayout(["puzzle", b"\n"]),
    "grid": lambda: drawn_layout("puzzle", as_grid),
    "pencilmarks": lambda: drawn_layout("puzzle", as_pencilmarks),
    "csv": lambda: csv_layout(COLUMNS),
    "json": lambda: JsonList(COLUMNS),
    "jsonl": lambda: jsonl_layout(COLUMNS),
}


def convert(
    sources: Source | Iterable[Source],
    to: str = "line",
    *,
    seed: int | None = None,
    **reading: Unpack[Reading],
) -> str:
    """The text that `wb convert` writes: `line`, `grid`, `pencilmarks`, `csv`, `json` or `jsonl`.

    With a seed, each puzzle undergoes a random symmetry.

    >>> print(convert("123" + "0" * 78, "grid"))
    +-------+-------+-------+
    | 1 2 3 | . . . | . . . |
    ...
    """
    if to not in LAYOUTS:
        raise WorkbenchError(f"there is no format {to!r}; choose from {', '.join(LAYOUTS)}")
    layout = LAYOUTS[to]()
    rows = map(layout.rows, convert_batches(Sources(sources, **reading), seed, jobs=1))
    return b"".join([layout.opening(), *rows, layout.closing()]).decode()


def convert_batches(batches: Iterable[Batch], seed: int | None, jobs: int | None) -> Iterator[Table]:
    return work_through(batches, lambda: _Converter(seed), jobs)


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
