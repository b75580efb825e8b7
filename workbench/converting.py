"""Writing puzzles in another form, and perhaps under a random symmetry."""

import io
import pkgutil
from collections.abc import Iterable
from typing import Unpack, cast

import numpy as np
from numpy.typing import NDArray

from strategies.variants import grid

from .alphabets import digits_in
from .batch.entrywise import SMALL_BATCH_ROWS
from .batch.layouts import Layout, LineLayout, RemarkedLines
from .batch.pool import work_through
from .batch.puzzle_layouts import drawn_layout
from .batch.results import Results, has_columns
from .batch.table import Labels, Table
from .batch.verdicts import Verdicts, origin_columns
from .equivalence.symmetries import shuffled
from .errors import UnmetRequestError, WorkbenchError
from .formats import Batch, Reading, Source, Sources
from .formats.writers import as_grid, as_pencilmarks
from .markup import printable
from .progress import note
from .puzzle import Puzzle, Status

COLUMNS = ("source", "line", "puzzle", "status", "message")
_GRID_LAYOUTS: dict[str, Layout] = {
    "line": RemarkedLines("puzzle"),
    "grid": drawn_layout("puzzle", as_grid),
    "pencilmarks": drawn_layout("puzzle", as_pencilmarks),
    "fpuzzles": LineLayout(["export", b"\n"]),
    "link": LineLayout(["export", b"\n"]),
}
MODEL_FORMATS = {  # what writes each, and how it starts a comment
    "cnf": ("dimacs:dimacs_text", "c"),
    "mzn": ("minizinc:minizinc_text", "%"),
    "cpsat": ("cpsat:cpsat_text", "#"),
}
TEXT_FORMATS = (*_GRID_LAYOUTS, "csv", "json", "jsonl")  # those that read back


def convert(
    sources: Source | Iterable[Source],
    to: str = "line",
    *,
    seed: int | str | None = None,
    keep_columns: bool = False,
    **reading: Unpack[Reading],
) -> str:
    """`wb convert` as text: `line`, `grid`, `pencilmarks`, `fpuzzles`, `link`, `csv`, `json` or `jsonl`.

    `cnf`, `mzn` and `cpsat` give the model of one puzzle. With a seed, each
    standard puzzle undergoes a random symmetry.

    >>> print(convert("123" + "0" * 78, "grid"))
    +-------+-------+-------+
    | 1 2 3 | . . . | . . . |
    ...
    """
    if to not in (formats := (*TEXT_FORMATS, *MODEL_FORMATS)):
        raise WorkbenchError(f"there is no format {to!r}; choose from {', '.join(formats)}")
    opened = Sources(sources, keep_fields=keep_columns, **reading)
    if to in MODEL_FORMATS:
        return model_text(opened, to, seed)
    results = converted(opened, to, seed, jobs=1)
    layout = layout_for(results, to)
    rows = map(layout.rows, results.work(results.sources))
    return b"".join([layout.opening(), *rows, layout.closing()]).decode()


def to_array(
    sources: Source | Iterable[Source], *, seed: int | str | None = None, **reading: Unpack[Reading]
) -> NDArray[np.uint8]:
    """Grids of one size as an array with the shape (N, 81), or the like, in which a blank is 0.

    Raises `WorkbenchError` for a bad entry, or one that its digits alone do not tell.

    >>> to_array(["12" + "." * 79]).reshape(-1, 9, 9)[0, 0].tolist()
    [1, 2, 0, 0, 0, 0, 0, 0, 0]
    """
    return array_of(Sources(sources, **reading), seed)


def array_of(sources: Sources, seed: int | str | None) -> NDArray[np.uint8]:
    digits, widths = bytearray(), set[int]()
    for batch in sources if seed is None else (shuffled(batch, seed) for batch in sources):
        grids = np.frombuffer(batch.givens, "S81").astype(str).tolist()
        for row in batch.unusual:
            entry = batch.entry(row)
            if not (entry.puzzle and entry.puzzle.rules == grid(entry.puzzle.rules.size)) or (
                entry.puzzle.marks or entry.puzzle.caveat
            ):
                cause = entry.message or "an array has no place for its rules or candidates"
                raise WorkbenchError(f"{entry.source}, line {entry.line}: {cause}")
            grids[row] = entry.puzzle.givens
        widths.update(map(len, grids))
        if len(widths) > 1:
            raise WorkbenchError("the grids of an array must have one size")
        digits += digits_in("".join(grids))
    return np.frombuffer(digits, np.uint8).reshape(-1, max(widths, default=81))


def array_file(sources: Sources, format_: str, seed: int | str | None) -> bytes:
    """As `npy`, or as `npz` with the one array `puzzle`."""
    has_columns(format_, keep_columns=sources.keeps_fields)
    array, file = array_of(sources, seed), io.BytesIO()
    if format_ == "npy":
        np.save(file, array)
    else:
        np.savez_compressed(file, puzzle=array)
    return file.getvalue()


def model_text(sources: Sources, format_: str, seed: int | str | None) -> str:
    """The one puzzle of some sources, for another solver."""
    has_columns(format_, keep_columns=sources.keeps_fields)
    entries = (entry for batch in sources for entry in (batch if seed is None else shuffled(batch, seed)))
    entry = next(entries, None)
    if entry is None or next(entries, None):
        raise WorkbenchError(f"a {format_} file is the model of one puzzle; give exactly one")
    if entry.puzzle is None:
        raise WorkbenchError(f"{entry.source}, line {entry.line}: {entry.message}")
    writer, comment = MODEL_FORMATS[format_]
    try:
        text: str = pkgutil.resolve_name(f"{__package__}.engines.{writer}")(entry.puzzle)
    except ValueError as error:
        raise UnmetRequestError(str(error)) from error
    if caveat := printable(entry.puzzle.caveat):
        note(caveat)
    return f"{comment} {caveat}\n{text}" if caveat else text


def converted(sources: Sources, format_: str, seed: int | str | None, jobs: int | None) -> Results:
    return Results(
        sources, lambda batches: work_through(batches, lambda: _Converter(format_, seed), jobs), COLUMNS
    )


def layout_for(results: Results, format_: str, *options: str) -> Layout:
    if has_columns(format_, keep_columns=results.sources.keeps_fields):
        return results.layout(format_, ["convert", *options])
    return _GRID_LAYOUTS[format_]


class _Converter:
    def __init__(self, format_: str, seed: int | str | None) -> None:
        self._format, self._seed = format_, seed

    def work(self, batch: Batch) -> tuple[Table, int]:
        if self._format in ("fpuzzles", "link"):
            batch = batch.part(0, SMALL_BATCH_ROWS)
        if self._seed is not None:
            batch = shuffled(batch, self._seed)
        verdicts = Verdicts(batch, np.ones(len(batch)))  # nothing is solved: what is read is written
        if self._seed is None:
            for row, puzzle in batch.variants.items():
                verdicts.set(row, Status.OK, puzzle.caveat)
        columns = origin_columns(batch)
        if self._format in ("fpuzzles", "link"):
            columns["export"] = Labels.sparse(len(batch), self._exported(batch, verdicts))
        return Table(columns | verdicts.columns(), len(batch)), len(batch)

    def _exported(self, batch: Batch, verdicts: Verdicts) -> dict[int, str]:
        from .formats.variants.export import as_fpuzzles
        from .formats.variants.links import link_to

        texts = {}
        for row in np.flatnonzero(verdicts.having(Status.OK)).tolist():
            try:
                document = as_fpuzzles(cast("Puzzle", batch.entry(row).puzzle))
                texts[row] = link_to(document) if self._format == "link" else document
            except ValueError as error:
                verdicts.set(row, Status.UNSUPPORTED, str(error))
        return texts

    def abort(self) -> None:
        """A batch takes no time to speak of."""
