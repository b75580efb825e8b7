"""Sorting sources into puzzles that need rating, and the saved output of `wb rate`."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from ..formats import Reading, Source, Sources
from ..formats.sources import STANDARD_INPUT, TableRows
from ..support.markup import printable
from .saved import Input, is_saved


class _Stream(Sources):
    """This is one pipe, or some bytes, which can be looked into before it is read."""

    def open(self) -> AbstractContextManager[BinaryIO]:
        self.copy_pipes()
        return self._open(0)


def sort_inputs(sources: Iterable[Source], keep_columns: bool, reading: Reading) -> Iterator[Input | Sources]:
    """Sort the inputs by kind, in the order given. Only saved ratings are an `Input`.

    Neighbours that need rating stay together.
    """

    def saved(file: Input) -> Input | None:
        return file if is_saved(file, reading.get("encoding")) else None

    def sorted_out(part: Source) -> Input | Sources | None:
        """Return the input that a part makes by itself, if it does."""
        if _is_stream(part):
            stream = _Stream([part], keep_fields=keep_columns, **reading)
            return saved(Input(printable(stream.names[0]), stream.open)) or stream
        if isinstance(part, Path):
            return saved(Input(printable(str(part)), lambda: part.open("rb")))
        return None

    if isinstance(sources, TableRows):  # its other columns must stay with it
        yield Sources(sources, keep_fields=keep_columns, **reading)
        return
    parts: list[Source] = []
    for source in sources:
        parts += Sources([source], **reading).files or (source,)
    for alone, neighbours in itertools.groupby(parts, sorted_out):
        yield alone or Sources(neighbours, keep_fields=keep_columns, **reading)


def _is_stream(part: Source) -> bool:
    if isinstance(part, str):
        return part == STANDARD_INPUT
    return isinstance(part, bytes) or (isinstance(part, Path) and not part.is_file())
