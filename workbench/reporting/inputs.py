"""Sorting sources into puzzles that need rating, and the saved output of `wb rate`."""

import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..formats import Batch, Reading, Source, Sources
from ..formats.sources import ARGUMENT, STANDARD_INPUT, TableRows
from ..support.markup import printable
from .saved import is_saved


@dataclass(frozen=True)
class SavedRatings:
    name: str
    path: Path


@dataclass(frozen=True)
class Unrated:
    sources: Sources
    alias: tuple[str, str] = ("", "")  # the path of a copy, and the name of what it is a copy of

    def batches(self) -> Iterator[Batch]:
        for batch in self.sources:
            yield replace(batch, source=batch.source.replace(*self.alias))


def sort_inputs(
    sources: Iterable[Source], scratch: Path, keep_columns: bool, reading: Reading
) -> Iterator[SavedRatings | Unrated]:
    """Sort the inputs by kind, in the order given.

    A pipe is copied into the scratch folder, as it must be looked at first.
    """

    def holds_ratings(part: Source) -> bool:
        return isinstance(part, Path) and is_saved(part, reading.get("encoding"))

    def unrated(parts: Iterable[Source], alias: tuple[str, str] = ("", "")) -> Unrated:
        return Unrated(Sources(parts, keep_fields=keep_columns, **reading), alias)

    if isinstance(sources, TableRows):  # its other columns must stay with it
        yield unrated(sources)
        return
    parts: list[Source] = []
    for source in sources:
        parts += Sources([source], **reading).files or (source,)
    for is_stream, neighbours in itertools.groupby(parts, _is_stream):
        if is_stream:
            for name, path in (_copy_of(part, scratch) for part in neighbours):
                yield SavedRatings(name, path) if holds_ratings(path) else unrated([path], (str(path), name))
            continue
        for are_rated, alike in itertools.groupby(neighbours, holds_ratings):
            if are_rated:
                yield from (SavedRatings(printable(str(path)), Path(str(path))) for path in alike)
            else:
                yield unrated(alike)


def _is_stream(part: Source) -> bool:
    if isinstance(part, str):
        return part == STANDARD_INPUT
    return isinstance(part, bytes) or (isinstance(part, Path) and not part.is_file())


def _copy_of(part: Source, scratch: Path) -> tuple[str, Path]:
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
        if isinstance(part, bytes):
            copy.write(part)
        elif isinstance(part, os.PathLike):
            with open(part, "rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        else:
            shutil.copyfileobj(sys.stdin.buffer, copy)
    return ARGUMENT if isinstance(part, bytes) else printable(str(part)), Path(copy.name)
