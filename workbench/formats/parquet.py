"""Parquet files, read a few thousand rows at a time. An entry's line is its row, counted from 1."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..language.unreadable import Unreadable
from .entries import Batch, Found, PlainLines
from .headers import SAMPLE_ROWS, Header, cell_text, columns_named, header_for
from .side_fields import beside, columns_tell_rules
from .unread_rules import may_tell_rules

ROWS_AT_ONCE = 4096
BUFFER_BYTES = 1 << 20  # or a row group is held whole, however large


def read_parquet(stream: BinaryIO, blank: Batch) -> Iterator[Batch]:
    done = 0
    try:
        file = pq.ParquetFile(stream, buffer_size=BUFFER_BYTES, pre_buffer=False)
        if not file.metadata.num_rows:
            return
        header = _header(file)
        if header is None or header.ambiguity:
            names = ", ".join(file.schema_arrow.names)[:200]
            cause = (header and header.ambiguity) or Unreadable("no-column", names=names)
            yield blank.holding(Found(0, cause))
            return
        with_others = blank.fields is not None or header.tells_rules or _has_texts_beside(file, header)
        for puzzles, others in _rows(file, header, with_others=with_others):
            batch = blank.holding(*_entries(header, puzzles, others, done + 1))
            done += len(batch)
            batch.fields = None if blank.fields is None else others
            batch.share = done / file.metadata.num_rows
            yield batch
    except (pa.ArrowException, OSError, ValueError) as error:
        cause = Unreadable("damaged", kind="Parquet", detail=" ".join(str(error).split())[:200])
        yield blank.holding(Found(done and done + 1, cause))


def _header(file: Any) -> Header | None:
    names = file.schema_arrow.names
    first_rows = (record for rows in _read(file, SAMPLE_ROWS) for record in _records(rows))
    named = columns_named(names)
    header = header_for(names, list(itertools.islice(first_rows, SAMPLE_ROWS)))
    header = header or (Header(names, named[:1]) if named else None)
    if header is None or header.tells_rules:
        return header
    nested = [place for place in header.others if pa.types.is_nested(file.schema_arrow.types[place])]
    sample = (
        next(_read(file, SAMPLE_ROWS)).select(nested).to_pylist() if nested else []
    )  # as text, they are flat
    return replace(header, tells_rules=columns_tell_rules((), sample))


def _read(file: Any, size: int, columns: list[str] | None = None) -> Iterator[Any]:
    for group in range(file.num_row_groups):
        for rows in file.iter_batches(size, [group], columns, use_threads=False):
            schema = pa.schema([field.with_type(_without_views(field.type)) for field in rows.schema])
            yield rows if schema.types == rows.schema.types else rows.cast(schema)


def _without_views(kind: Any) -> Any:
    """Polars writes text as views, which few of Arrow's functions take."""
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_without_views(field.type)) for field in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        items = kind.value_field.with_type(_without_views(kind.value_type))
        return pa.list_(items) if pa.types.is_list(kind) else pa.large_list(items)
    return {pa.string_view(): pa.string(), pa.binary_view(): pa.binary()}.get(kind, kind)


def _rows(file: Any, header: Header, *, with_others: bool) -> Iterator[tuple[Any, Any]]:
    """Yield the puzzles' column, and the others if they are wanted."""
    names, first = file.schema_arrow.names, header.columns[0]
    places = list(range(first, first + header.span))
    if not with_others and len(set(names)) == len(names):
        yield from ((rows, None) for rows in _read(file, ROWS_AT_ONCE, [names[place] for place in places]))
        return
    others = {place: name for place, name in header.others.items() if name != "__index_level_0__"}
    for rows in _read(file, ROWS_AT_ONCE):
        named = rows.select(list(others)).rename_columns(list(others.values()))
        yield rows.select(places), named if with_others else None


def _entries(header: Header, rows: Any, others: Any, first: int) -> Iterator[Found | PlainLines]:
    column = rows.column(0)
    tells_rules = header.tells_rules or (others is not None and _may_tell_rules(others))
    is_text = column.type in (pa.string(), pa.large_string()) and not column.null_count and not tells_rules
    if is_text and pc.all(pc.match_substring_regex(column, "^[0-9.]{81}$")).as_py():
        texts = column.to_pylist()
        yield PlainLines(first, "".join(texts).replace("0", "."), "\n".join([*texts, ""]))
        return
    for line, record in enumerate(_records(rows), first):
        text = header.text([""] * header.columns[0] + record)
        fields = others.slice(line - first, 1).to_pylist()[0] if tells_rules else {}
        yield Found(line, beside(header.value(text) or header.fault(text), fields), text)


def _is_text(kind: Any) -> bool:
    kind = getattr(kind, "value_type", kind) if pa.types.is_dictionary(kind) else kind
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def _has_texts_beside(file: Any, header: Header) -> bool:
    return any(_is_text(file.schema_arrow.types[place]) for place in header.others)


def _may_tell_rules(others: Any) -> bool:
    """Only the values with letters are looked at, so a column of solutions costs little."""
    columns = (each.cast(pa.string()) for each in others.columns if _is_text(each.type))
    worded = (
        pc.unique(each.filter(pc.match_substring_regex(each, "[A-Za-z]"))).to_pylist() for each in columns
    )
    return may_tell_rules("\n".join(itertools.chain(*worded)), others.schema.names)


def _records(rows: Any) -> Iterator[list[str]]:
    return map(list, zip(*map(_texts, rows.columns), strict=True))


def _texts(column: Any) -> list[str]:
    if pa.types.is_temporal(column.type):  # no puzzle, and Python has no value for some dates
        return [""] * len(column)
    return ["" if value is None else cell_text(value) for value in column.to_pylist()]
