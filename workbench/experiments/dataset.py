"""A data set for machine learning: distinct puzzles, labelled, split and augmented.

The labelled rows wait on the disk until all classes are known, so memory grows only with those.
"""

import contextlib
import json
import os
import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import __version__
from ..batch.delivery import streamed
from ..batch.driver import counting_off, tables_of
from ..batch.jobs import table_layout
from ..batch.kept import KeptColumns
from ..batch.layouts import Layout
from ..batch.runs import command_line
from ..batch.table import Table
from ..engines.engine import DEFAULT_TIME_LIMIT, time_limit_option
from ..formats import Batch, Reading, Source, Sources
from ..language import Wording
from ..support.errors import WorkbenchError
from ..support.files import all_or_none, write_output
from ..support.phrasing import check_choice, option_words
from ..support.progress import Progress
from ..tasks.equivalence.duplicates import identity_of
from ..tasks.equivalence.shuffling import seed_number
from .chats import MESSAGES, Chat, add_messages
from .copies import with_copies
from .labels import CLASS, COLUMNS, RESERVED, column_named, labelling, labels_in
from .splits import PARTS, Deck, shares_in

FORMATS = ("csv", "jsonl", "parquet", "npz", "chat")
FORMAT_VERSION = 1
RECORD = "dataset.json"
MOST_COPIES = 100_000
ROWS_AT_ONCE = 1 << 14  # with their copies


def dataset(
    sources: Source | Iterable[Source],
    folder: str | os.PathLike[str],
    *,
    split: str | Sequence[float] = "80/10/10",
    stratify: str | None = None,
    augment: int = 0,
    seed: int | str = 0,
    format: str = "csv",
    lang: str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    **reading: Unpack[Reading],
) -> dict[str, Any]:
    """Write `train`, `validation`, `test` and `dataset.json` into a folder, and give what the last holds.

    No puzzle is in two parts, in any disguise. `stratify` is `er`, `level`, `clues` or a column of the
    input. `augment` disguised copies follow each training puzzle. The same seed gives the same bytes.
    The format `chat` is JSON Lines with `messages` in the language `lang`, for fine-tuning.
    """
    shares, folder = shares_in(split), Path(folder)
    check_choice("format", format, FORMATS)
    seed = seed_number(seed)
    if not 0 <= augment <= MOST_COPIES:
        raise WorkbenchError(f"the copies of a puzzle are from 0 to {MOST_COPIES:,}")
    opened = Sources(sources, keep_fields=True, **reading).noting_skipped()
    chat = Chat(Wording(lang).lang, time_limit) if format == "chat" else None
    suffix, leading = ("jsonl", [MESSAGES]) if chat else (format, [])
    files = [f"{part}.{suffix}" for part in PARTS]
    options: dict[str, object] = {
        "--split": "/".join(f"{float(100 * share):.10g}" for share in shares),
        "--stratify": stratify,
        "--augment": augment,
        "--seed": seed,
        "--format": format,
        "--lang": chat and chat.lang,
        **time_limit_option(time_limit),
    }
    command = command_line(opened, "dataset", *option_words(options | opened.options))

    with (
        all_or_none(folder, [*files, RECORD], opened.files) as drafts,
        tempfile.TemporaryFile(dir=drafts) as spool,
    ):
        kept = KeptColumns(opened, [*RESERVED, *leading])
        kept.tell_of_renamed()
        strata = stratify and column_named(stratify, kept, "stratify by")
        deck, counts = Deck(seed), Counter(entries=0, rejected=0, repeats=0)
        for table in counting_off(
            tables_of(labelling(time_limit), opened, jobs), lambda: opened.expected_rows
        ):
            pickle.dump(_distinct(labels_in(table, kept), deck, strata, counts, augment), spool)
        parts, columns = deck.deal(shares), [*COLUMNS, *kept.names]
        layout = table_layout(suffix, columns, {"command": command})
        _write(_spooled(spool), parts, layout, [drafts / name for name in files], augment, seed)
        sizes = dict(zip(PARTS, np.bincount(parts, minlength=len(PARTS)).tolist(), strict=True))
        sizes["copies"] = sizes["train"] * augment
        if chat:
            for part, name in zip(PARTS, files, strict=True):
                lost = add_messages(drafts / name, chat, jobs, augment if part == "train" else 0)
                sizes[part] -= lost["originals"]
                sizes["copies"] -= lost["copies"]
                counts["rejected"] += lost.total()
        record = {
            "format": FORMAT_VERSION,
            "version": __version__,
            "command": command,
            "seed": seed,
            "columns": [*leading, *columns],
            "files": files,
            "counts": {**counts, "classes": len(deck), **sizes},
        }
        write_output(drafts / RECORD, json.dumps(record, indent=2))
    return record


def _distinct(table: Table, deck: Deck, strata: str | None, counts: Counter[str], augment: int) -> Table:
    """Return the rows that are new. Their puzzles stay with them only if they are to be disguised."""
    classes = (identity_of(form.decode()).encode() for form in table[CLASS].codes.tolist())
    new = table.select(deck.add(classes, table[strata].values() if strata else [0] * len(table)))
    counts.update(entries=table.entries, rejected=table.entries - len(table), repeats=len(table) - len(new))
    batch = replace(table.batch, fields=None) if augment else Batch("")
    return Table({name: each for name, each in new.columns.items() if name != CLASS}, new.entries, batch)


def _spooled(spool: IO[bytes]) -> Iterator[Table]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)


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
                train.write(layout.rows(with_copies(table, rows, augment, seed, copies)))
                copies += augment * len(rows)
            progress.done += len(table)
