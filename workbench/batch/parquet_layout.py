"""Results as Parquet.

A Parquet file is unreadable until it is closed, and cannot be added to. So rows are first drafted
as Arrow streams, which can be, and packed when all are there.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from .. import __version__
from .layouts import Layout
from .table import Table, as_pandas, nullable_types

FORMAT_VERSION = 1
METADATA_KEY = "sudoku-workbench"
GROUP_ROWS = 1 << 16

_DRAFTING = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)


@dataclass(frozen=True)
class ParquetLayout(Layout):
    names: Sequence[str]
    provenance: Mapping[str, Any]

    def rows(self, table: Table) -> bytes:
        rows = pa.record_batch([table[name].arrow() for name in self.names], list(self.names))
        draft = pa.BufferOutputStream()
        with pa.ipc.new_stream(draft, rows.schema, options=_DRAFTING) as writer:
            writer.write_batch(rows)
        return bytes(draft.getvalue())

    def pack(self, draft: BinaryIO, stream: BinaryIO) -> None:
        schema = next(drafted(draft)).schema
        about = {"format": FORMAT_VERSION, "version": __version__, **self.provenance}
        schema = schema.with_metadata(_for_pandas(schema) | {METADATA_KEY: json.dumps(about)})
        with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
            for group in _in_groups(drafted(draft)):
                writer.write_table(group.combine_chunks())


def drafted(draft: BinaryIO) -> Iterator[Any]:
    size = draft.seek(0, os.SEEK_END)
    draft.seek(0)
    while draft.tell() < size:
        yield pa.ipc.open_stream(draft).read_all()


def _in_groups(tables: Iterable[Any]) -> Iterator[Any]:
    """Yield groups of one size, so that the file does not depend on how the work was sliced."""
    waiting, rows = [], 0
    for table in tables:
        waiting.append(table)
        rows += len(table)
        while rows >= GROUP_ROWS:
            joined = pa.concat_tables(waiting)
            yield joined.slice(0, GROUP_ROWS)
            waiting, rows = [joined.slice(GROUP_ROWS)], rows - GROUP_ROWS
        if len(waiting) > 256:  # slow puzzles come a row at a time
            waiting = [pa.concat_tables(waiting).combine_chunks()]
    if rows:
        yield pa.concat_tables(waiting)


def _for_pandas(schema: Any) -> dict[Any, Any]:
    """Return the metadata without which pandas reads a column of integers with a gap as floats."""
    plain = pa.schema([field for field in schema if field.type in nullable_types()])
    return dict(pa.Schema.from_pandas(as_pandas(plain.empty_table()), preserve_index=False).metadata)
