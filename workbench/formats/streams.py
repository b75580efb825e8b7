"""From a stream of bytes, packed or not, to batches of entries."""

import contextlib
import functools
import gzip
import io
import re
import select
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO, Literal, cast

from ..language.unreadable import Unreadable, UnreadableError, cause_in
from ..support.errors import WorkbenchError
from ..support.progress import note
from .decoding import BLOCK_BYTES, decode
from .entries import Batch, Found
from .foreign import HEAD_BYTES, refuse_foreign_bytes
from .photos.pictures import MOST_BYTES, picture_format
from .scanner import scan
from .text import Lines, whole_lines

Kind = Literal["text", "workbook", "parquet", "arrays", "picture"]

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_PARQUET = re.compile(rb"PAR[1E][^ -~\t\r\n]")
_ARRAYS = re.compile(rb"\x93NUMPY|PK\x03\x04.{26}[^\0]+?\.npy", re.DOTALL)


def read_stream(stream: BinaryIO, blank: Batch, encoding: str | None) -> Iterator[Batch]:
    """Yield batches that are named like `blank`, and keep what it keeps.

    Every source gives at least one entry, if only to say that it holds no puzzle.
    """
    is_empty = True
    try:
        with opened(stream) as (kind, content):
            for batch in _by_kind(kind, content, blank, encoding, functools.partial(_is_silent, stream)):
                is_empty = False
                yield batch
    except UnreadableError as error:
        yield blank.holding(Found(error.line, error.cause))
    else:
        if is_empty:
            yield blank.holding(Found(0, Unreadable("none")))


@contextlib.contextmanager
def opened(stream: BinaryIO) -> Iterator[tuple[Kind, io.BufferedIOBase]]:
    """Provide what a stream holds, by its first bytes, and its content unpacked. Raises `UnreadableError`."""
    buffered = io.BufferedReader(cast("io.RawIOBase", stream), BLOCK_BYTES)
    try:
        with _explained():
            is_packed = buffered.peek(HEAD_BYTES).startswith(_GZIP)
            content = gzip.GzipFile(fileobj=buffered) if is_packed else buffered
            head = content.peek(HEAD_BYTES)
            refuse_foreign_bytes(head)
            yield _kind_of(head), content
    finally:
        buffered.detach()  # the stream stays its owner's to close


def _kind_of(head: bytes) -> Kind:
    if picture_format(head):
        return "picture"
    if _ARRAYS.match(head):
        return "arrays"
    return "workbook" if head.startswith(_ZIP) else "parquet" if _PARQUET.match(head) else "text"


def text_in(content: io.BufferedIOBase, encoding: str | None, name: str = "") -> Iterator[str]:
    """Yield the text in blocks of whole lines."""
    with _explained():
        yield from whole_lines(decode(content, encoding, name))


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except EOFError as error:
        raise UnreadableError(Unreadable("gz-cut")) from error
    except (zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableError(Unreadable("gz-damaged")) from error
    except UnicodeError as error:
        raise UnreadableError(Unreadable("encoding", detail=str(error))) from error
    except OSError as error:
        raise UnreadableError(Unreadable("failed", detail=str(error.strerror or error))) from error


def _by_kind(
    kind: Kind, content: io.BufferedIOBase, blank: Batch, encoding: str | None, is_silent: Callable[[], bool]
) -> Iterator[Batch]:
    if kind == "text":
        is_shown = blank.fields is not None or blank.texts is not None
        blocks = text_in(content, encoding, blank.source if is_shown else "")
        yield from _batches(Lines(blocks, is_silent), blank)
    elif kind == "workbook":
        from .workbooks import read_sheets

        sheets = read_sheets(iter(lambda: content.read(BLOCK_BYTES), b""))
        for name, text in sheets:
            source = f"{blank.source}[{name}]" if len(sheets) > 1 else blank.source
            yield from _batches(Lines(text), blank.holding(source=source))
    elif kind == "picture":
        yield blank.holding(*_grids_in(content.read(MOST_BYTES + 1), blank.source))
    else:
        if kind == "arrays":
            from .arrays import read_arrays as read
        else:
            from .parquet import read_parquet as read  # type: ignore[assignment]

        if isinstance(content, io.BufferedReader) and content.seekable() and content.tell() == 0:
            yield from read(content, blank)
            return
        with tempfile.TemporaryFile() as copy:  # its index is at the end
            shutil.copyfileobj(content, copy)
            copy.seek(0)
            yield from read(copy, blank)


def _grids_in(picture: bytes, source: str) -> Iterator[Found]:
    """The line of a grid in a picture is its number."""
    from .photos.reader import read_picture

    try:
        readings = read_picture(picture)
    except WorkbenchError as error:
        raise UnreadableError(cause_in(error)) from error
    for number, reading in enumerate(readings, 1):
        if reading.is_sure and reading.settled:  # not every layout shows the message of an entry that is ok
            note(f"{source}, line {number}: {reading.message}")
        if reading.refusal:
            yield Found(number, reading.cause or Unreadable("other", cause=reading.refusal))
        elif reading.is_sure:
            yield Found(number, reading.puzzle)
        else:
            yield Found(number, Unreadable("other", cause=reading.message, draft=reading.puzzle))


def _is_silent(stream: BinaryIO) -> bool:
    """Tell whether it is a pipe or a terminal that has nothing more for now."""
    try:
        return not stream.seekable() and not select.select([stream], [], [], 0)[0]
    except (OSError, ValueError):  # Windows can tell only of sockets
        return True


def _batches(lines: Lines, blank: Batch) -> Iterator[Batch]:
    batch = blank.holding()
    try:
        for item in scan(lines, blank.source):
            batch.add(item)
            if (lines.drained and not lines.has_ended) or len(batch) >= BLOCK_BYTES // 82:
                yield batch
                batch = blank.holding()
    except UnreadableError as error:
        batch.add(Found(error.line, error.cause))
    if batch:
        yield batch
