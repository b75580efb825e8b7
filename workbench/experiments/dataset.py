"""A data set for machine learning: distinct puzzles, labelled, split and augmented.

The labelled rows wait on the disk until all classes are known, so memory grows only with those.
"""

import contextlib
import functools
import json
import os
import pickle
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from .. import __version__
from ..batch.delivery import streamed
from ..batch.kept import KeptColumns
from ..batch.layouts import Layout, csv_layout, jsonl_layout
from ..batch.npz_layout import NpzLayout
from ..batch.parquet_layout import ParquetLayout
from ..batch.results import command_line
from ..batch.table import Column, Grids, Table
from ..equivalence.symmetries import disguised, seed_number
from ..errors import WorkbenchError
from ..files import all_or_none, write_output
from ..formats import Reading, Source, Sources
from ..phrasing import option_words
from ..progress import Progress, log, note
from .labels import CLASS, CLUES, COLUMNS, FAULT, RESERVED, is_usable, labelled
from .splits import PARTS, Deck, shares_in

FORMATS = ("csv", "jsonl", "parquet", "npz")
FORMAT_VERSION = 1
RECORD = "dataset.json"
MOST_COPIES = 100_000
ROWS_AT_ONCE = 1 << 14  # with their copies

_GRID = re.compile("[0-9.]{81}")


def dataset(
    sources: Source | Iterable[Source],
    folder: str | os.PathLike[str],
    *,
    split: str | Sequence[float] = "80/10/10",
    stratify: str | None = None,
    augment: int = 0,
    seed: int | str = 0,
    format: str = "csv",
    time_limit: float | None = 60,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> dict[str, Any]:
    """Write `train`, `validation`, `test` and `dataset.json` into a folder, and give what the last holds.

    No puzzle is in two parts, in any disguise. `stratify` is `er`, `level`, `clues` or a column of the
    input. `augment` disguised copies follow each training puzzle. The same seed gives the same bytes.
    """
    shares, folder = shares_in(split), Path(folder)
    if format not in FORMATS:
        raise WorkbenchError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    seed = seed_number(seed)
    if not 0 <= augment <= MOST_COPIES:
        raise WorkbenchError(f"the copies of a puzzle are from 0 to {MOST_COPIES:,}")
    opened = Sources(sources, keep_fields=True, **reading).noting_skipped()
    files = [f"{part}.{format}" for part in PARTS]
    options: dict[str, object] = {
        "--split": "/".join(f"{float(100 * share):.10g}" for share in shares),
        "--stratify": stratify,
        "--augment": augment,
        "--seed": seed,
        "--format": format,
        "--time-limit": None if time_limit == 60 else time_limit or 0,
    }
    command = command_line(opened, "dataset", *option_words(options | opened.options))

    with (
        all_or_none(folder, [*files, RECORD], opened.files) as drafts,
        tempfile.TemporaryFile(dir=drafts) as spool,
    ):
        kept = KeptColumns(opened, RESERVED)
        for name, new_name in kept.renamed.items():
            note(f"keeping the input's {name} as {new_name}")
        strata = stratify and column_named(stratify, kept, "stratify by")
        deck, counts = Deck(seed), Counter(entries=0, rejected=0, repeats=0)
        work = functools.partial(labelled, time_limit=time_limit, jobs=jobs)
        with Progress(lambda: opened.expected_rows) as progress:
            for table in kept.beside(work, opened):
                pickle.dump(_distinct(table, deck, strata, counts, augment), spool)
                progress.done += table.entries
        parts, columns = deck.deal(shares), [*COLUMNS, *kept.names]
        layout = _layout(format, columns, command)
        _write(_spooled(spool), parts, layout, [drafts / name for name in files], augment, seed)
        sizes = dict(zip(PARTS, np.bincount(parts, minlength=len(PARTS)).tolist(), strict=True))
        record = {
            "format": FORMAT_VERSION,
            "version": __version__,
            "command": command,
            "seed": seed,
            "columns": columns,
            "files": files,
            "counts": {**counts, "classes": len(deck), **sizes, "copies": sizes["train"] * augment},
        }
        write_output(drafts / RECORD, json.dumps(record, indent=2))
    return record


def column_named(name: str, kept: KeptColumns, purpose: str) -> str:
    """A label or one of the input's columns, as tables have it."""
    columns = {"er": "er", "level": "level", "clues": CLUES} | {each: each for each in kept.names}
    if name not in columns:
        raise WorkbenchError(f"there is no column {name!r} to {purpose}; choose from {', '.join(columns)}")
    return columns[name]


def _distinct(table: Table, deck: Deck, strata: str | None, counts: Counter[str], augment: int) -> Table:
    """The rows that are usable and new."""
    for fault in filter(None, table[FAULT].codes):
        log.warning(fault)
    usable = table.select(is_usable(table))
    if augment and any(len(identity) != 81 for identity in usable[CLASS].codes):
        raise WorkbenchError("only standard puzzles of plain givens have disguises; leave out --augment")
    new = usable.select(
        deck.add(usable[CLASS].codes, usable[strata].values() if strata else [0] * len(usable))
    )
    counts.update(entries=len(table), rejected=len(table) - len(usable), repeats=len(usable) - len(new))
    return replace(new, columns={name: each for name, each in new.columns.items() if name != CLASS})


def _spooled(spool: IO[bytes]) -> Iterator[Table]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


def _layout(format_: str, columns: Sequence[str], command: str) -> Layout:
    if format_ in ("csv", "jsonl"):
        return csv_layout(columns) if format_ == "csv" else jsonl_layout(columns)
    return (NpzLayout if format_ == "npz" else ParquetLayout)(columns, {"command": command})


def _write(
    tables: Iterable[Table],
    parts: NDArray[Any],
    layout: Layout,
    paths: Sequence[Path],
    augment: int,
    seed: int,
) -> None:
    with contextlib.ExitStack() as stack, Progress(lambda: len(parts)) as progress:
        train, *others = files = [stack.enter_context(streamed(path, layout)).file for path in paths]
        for file in files:
            file.write(layout.opening())
        copies, step = 0, max(1, ROWS_AT_ONCE // (1 + augment))
        for table in tables:
            own = parts[progress.done : progress.done + len(table)]
            for part, file in enumerate(others, 1):
                file.write(layout.rows(table.select(own == part)))
            originals = np.flatnonzero(own == 0)
            for rows in np.split(originals, range(step, len(originals), step)):
                train.write(layout.rows(_with_copies(table, rows, augment, seed, copies)))
                copies += augment * len(rows)
            progress.done += len(table)


def _with_copies(table: Table, rows: NDArray[Any], augment: int, seed: int, first: int) -> Table:
    """Some rows, each followed by its copies. Any grid in the input's own columns is disguised alike."""
    rows, is_copy = np.repeat(rows, 1 + augment), np.tile(np.arange(1 + augment) > 0, len(rows))
    columns = {name: replace(column, codes=column.codes[rows]) for name, column in table.columns.items()}

    def in_disguise(name: str, column: Column) -> Column:
        if isinstance(column, Grids):
            grids = column.codes.astype("S81")
            grids[is_copy] = disguised(grids[is_copy], seed, first)
            return Grids(grids)
        values: list[Any] = [] if name in RESERVED else column.values()
        texts = [value if isinstance(value, str) and _GRID.fullmatch(value) else "" for value in values]
        if not any(texts):
            return column
        moved = in_disguise(name, Grids(np.array(texts, "S81"))).values()
        items = [
            (cast("str", new).replace(".", "0") if "0" in text else new) if text else value
            for value, text, new in zip(values, texts, moved, strict=True)
        ]
        return cast("Column", replace(cast("Any", column), codes=np.arange(len(items)), items=items))

    if is_copy.any():
        columns = {name: in_disguise(name, column) for name, column in columns.items()}
    return Table(columns, len(rows))
