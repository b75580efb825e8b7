"""Reading the saved output of `wb rate`, which is known by its columns and not by its name."""

import contextlib
import csv
import io
import itertools
import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from ..batch.layouts import as_plain
from ..batch.parquet_layout import METADATA_KEY
from ..batch.table import arrow_texts
from ..formats.delimited import HEADER_ATTEMPTS, is_no_row, is_note, names_in
from ..formats.headers import distinct
from ..formats.streams import opened, text_in
from ..language.unreadable import UnreadableError
from ..support.markup import unguarded
from ..tasks.rating.request import COLUMNS

DAMAGE = (pa.ArrowException, UnreadableError, ValueError, csv.Error, RecursionError)
IS_TECHNIQUE = {b"technique": b"true"}  # marks a field, in a format that tells counts from other columns

BLOCK_BYTES = 1 << 22
ROWS_AT_ONCE = 1 << 14


@dataclass(frozen=True, eq=False)
class Input:
    """This is a file, or the copy of a pipe, which can be opened again and again."""

    name: str
    open: Callable[[], contextlib.AbstractContextManager[BinaryIO]]


def is_saved(file: Input, encoding: str | None) -> bool:
    """Tell whether a file has all the columns of `wb rate`."""
    with contextlib.suppress(*DAMAGE), file.open() as stream, opened(stream) as (kind, content):
        if kind == "parquet":
            return set(COLUMNS) <= set(pq.ParquetFile(content).schema_arrow.names)
        head = _head_of(text_in(content, encoding)) if kind == "text" else ""
        names = json.loads(head.partition("\n")[0]) if head.startswith("{") else _csv_header(head)[0]
        return set(COLUMNS) <= set(names)
    return False


def read_saved(file: Input, encoding: str | None) -> Iterator[Any]:
    """Yield a file's rows as Arrow tables: at least one, with columns of any type."""
    with file.open() as stream, opened(stream) as (kind, content):
        if kind == "parquet":
            yield from _read_parquet(content)
        else:
            blocks = text_in(content, encoding, file.name)
            head = _head_of(blocks)
            yield from (_read_json_lines if head.startswith("{") else _read_csv)(head, blocks)


def provenance(table: Any) -> dict[str, str]:
    """Return what a file records about the run that made it. Only Parquet has a place for that."""
    with contextlib.suppress(ValueError, KeyError, TypeError):
        recorded = json.loads(table.schema.metadata[METADATA_KEY.encode()])
        return {key: str(recorded[key]) for key in ("version", "ladder", "command") if key in recorded}
    return {}


def _read_parquet(content: io.BufferedIOBase) -> Iterator[Any]:
    file = pq.ParquetFile(content, buffer_size=BLOCK_BYTES // 16, pre_buffer=False)
    yield file.schema_arrow.empty_table()
    for group in range(file.num_row_groups):
        yield from map(pa.table, file.iter_batches(ROWS_AT_ONCE, [group], use_threads=False))


def _head_of(blocks: Iterator[str]) -> str:
    """Return the first block from the line that names the columns, as titles and comments may be above it."""
    lines = next(blocks, "").split("\n", HEADER_ATTEMPTS)
    return "\n".join(itertools.dropwhile(lambda line: "er_technique" not in line, lines))


def _csv_header(head: str) -> tuple[list[str], str]:
    """Return the names, and the delimiter, which a spreadsheet may have changed."""
    names, delimiter = next(names_in(line := head.partition("\n")[0]), ([], ","))
    return [] if f"{delimiter} er_technique" in line else names, delimiter  # a padded table is rated again


def _read_csv(head: str, blocks: Iterator[str]) -> Iterator[Any]:
    header, delimiter = _csv_header(head)
    names = distinct(map(unguarded, header))
    with tempfile.TemporaryFile() as copy:  # Arrow takes UTF-8
        copy.writelines(block.encode() for block in itertools.chain([head], blocks))
        copy.seek(0)
        batches = pyarrow.csv.open_csv(
            copy,
            pyarrow.csv.ReadOptions(use_threads=False, block_size=BLOCK_BYTES, column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=True,
                invalid_row_handler=lambda row: (
                    "skip" if is_no_row(row.text) or is_note(row.text.split(delimiter)) else "error"
                ),
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
            ),
        )
        for rows in batches:  # the header is read as a row, since joined files repeat it
            is_row = pc.coalesce(pc.not_equal(rows["status"], "status"), rows["line"].is_valid())
            table = pa.table(rows).filter(is_row)
            yield pa.table([_without_guards(column) for column in table.columns], names)


def _without_guards(column: Any) -> Any:
    if not pc.any(pc.starts_with(column, "'")).as_py():
        return column
    return pa.array([text and unguarded(text) for text in column.to_pylist()], pa.string())


def _read_json_lines(head: str, blocks: Iterator[str]) -> Iterator[Any]:
    lines = (line for block in itertools.chain([head], blocks) for line in block.split("\n")[:-1])
    records = (_record(number, line) for number, line in enumerate(lines, 1) if not is_no_row(line))
    while some := list(itertools.islice(records, ROWS_AT_ONCE)):
        counts = [record.pop("techniques", None) or {} for record in some]
        table = pa.table(_columns(some))
        for id_, uses in _columns(counts).items():
            table = table.append_column(pa.field(id_, uses.type, metadata=IS_TECHNIQUE), uses)
        yield table


def _record(number: int, line: str) -> dict[str, Any]:
    with contextlib.suppress(ValueError):
        record = json.loads(line)
        if isinstance(record, dict) and isinstance(record.get("techniques") or {}, dict):
            return record
    raise ValueError(f"line {number} is not a row of ratings")


def _columns(records: list[dict[str, Any]]) -> dict[str, Any]:
    names = dict.fromkeys(itertools.chain.from_iterable(records))
    return {name: _array([record.get(name) for record in records]) for name in names}


def _array(values: list[Any]) -> Any:
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return texts_of(values)


def texts_of(values: list[Any]) -> Any:
    """Return an Arrow array of text, from values of any types."""
    return arrow_texts((value if isinstance(value, str) else as_plain(value)) or None for value in values)
