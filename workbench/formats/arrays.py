"""NumPy's .npy and .npz files, read a few thousand rows at a time. An entry's line is its row, from 1."""

import io
import itertools
import math
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ..language.unreadable import Unreadable, UnreadableError
from ..puzzles.alphabets import SIZES, size_for
from .answers import is_solution_name
from .entries import Batch, Found, PlainLines
from .headers import SAMPLE_ROWS, puzzle_names_in
from .side_fields import beside_each, columns_tell_rules
from .texts import puzzle_in_text
from .unread_rules import is_for_clues, may_tell_rules
from .variants.plain import from_numbers

ROWS_AT_ONCE = 4096
WIDEST_ROW = 1 << 18  # bytes

_DAMAGE = (ValueError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)

Array = NDArray[Any]


def as_npy(array: Array) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array, allow_pickle=False)
    return stream.getvalue()


def read_arrays(stream: IO[bytes], blank: Batch) -> Iterator[Batch]:
    """In an .npz file, the arrays with a row for each puzzle are the columns beside it."""
    done = 0
    try:
        arrays = _arrays_in(stream)
        puzzles = arrays.pop(_name_of_puzzles(arrays))
        puzzles.check()
        others = {
            name: each.blocks()
            for name, each in arrays.items()
            if each.is_plain and each.shape[:1] == puzzles.shape[:1]
            if blank.fields is not None or is_for_clues(name) or (each.is_text and not is_solution_name(name))
        }
        for block in puzzles.blocks():
            batch = blank.holding(*_entries(block, done + 1))
            if others:
                batch = _with_columns(batch, {name: _values(next(each)) for name, each in others.items()})
            done += len(batch)
            batch.share = done / puzzles.shape[0]
            yield batch
    except _DAMAGE as error:
        cause = Unreadable("damaged", kind="NumPy", detail=str(error)[:200])
        raise UnreadableError(cause, done and done + 1) from error


def _with_columns(batch: Batch, columns: dict[str, list[Any]]) -> Batch:
    def rows(most: int | None = None) -> list[dict[str, Any]]:
        values = itertools.islice(zip(*columns.values(), strict=True), most)
        return [dict(zip(columns, row, strict=True)) for row in values]

    texts = "\n".join(text for each in columns.values() if isinstance(each[0], str) for text in set(each))
    if batch.fields is not None:
        batch.fields = rows()
    if may_tell_rules(texts, columns) or columns_tell_rules(columns, rows(SAMPLE_ROWS)):
        batch = beside_each(batch, batch.fields or rows())
    return batch


class _Stored:
    """This is an array of which only the header has been read. A lone grid becomes a row."""

    def __init__(self, stream: IO[bytes]) -> None:
        npy: Any = np.lib.format
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        )
        self.shape, self._by_columns, self.dtype = read_header(stream)
        self._stream = stream
        is_square = len(self.shape) == 2 and self.shape[0] == self.shape[1] in SIZES
        is_flat = len(self.shape) == 1 and size_for(self.shape[0]) and self.dtype.kind not in "SUO"
        self._may_be_one_grid = bool(is_square or is_flat)

    @property
    def is_plain(self) -> bool:
        return self.dtype.kind in "biufSU" and self._row_bytes <= WIDEST_ROW

    @property
    def is_text(self) -> bool:
        return self.dtype.kind in "SU"

    @property
    def has_lines(self) -> bool:
        """Tell whether each row is a text that is long enough for a puzzle."""
        return self.is_text and self.dtype.itemsize >= np.dtype(f"{self.dtype.kind}{SIZES[0] ** 2}").itemsize

    @property
    def has_grids(self) -> bool:
        row = self.shape[1:]
        is_flat = len(row) == 1 and size_for(row[0])
        return bool(is_flat or (len(row) == 2 and row[0] == row[1] in SIZES))

    def check(self) -> None:
        """Make sure that it holds puzzles."""
        if self.dtype.hasobject:
            raise UnreadableError(Unreadable("pickled"))
        if not self.is_plain or self.dtype.kind == "b":
            raise UnreadableError(Unreadable("array-type", kind=str(self.dtype), shape=self.shape))
        if self._may_be_one_grid:
            whole = np.concatenate(list(self.blocks()))
            # Sixteen rows of sixteen are as many 4x4 puzzles, unless a digit is too high for those.
            is_several = self.has_grids and whole.dtype.kind in "iuf" and whole.max() ** 2 <= len(whole)
            self.shape = whole.shape if is_several else (1, *whole.shape)
            self._stream, self._by_columns = io.BytesIO(whole.tobytes()), False
        elif not (self.has_grids or (self.is_text and len(self.shape) == 1)):
            raise UnreadableError(Unreadable("array-shape", shape=self.shape))

    def blocks(self) -> Iterator[Array]:
        rows = self.shape[0]
        whole = self._read(rows, "F") if self._by_columns else None
        for start in range(0, rows, ROWS_AT_ONCE):
            count = min(ROWS_AT_ONCE, rows - start)
            yield self._read(count, "C") if whole is None else whole[start : start + count]

    @property
    def _row_bytes(self) -> int:
        return int(math.prod(self.shape[1:]) * self.dtype.itemsize)

    def _read(self, rows: int, order: Any) -> Array:
        """Read in blocks, as a damaged header may claim more than memory could hold."""
        sizes = (min(ROWS_AT_ONCE, rows - at) * self._row_bytes for at in range(0, rows, ROWS_AT_ONCE))
        data = b"".join(itertools.takewhile(bool, map(self._stream.read, sizes)))
        if len(data) < rows * self._row_bytes:
            raise EOFError("rows are missing")
        return np.frombuffer(data, self.dtype).reshape((rows, *self.shape[1:]), order=order)


def _arrays_in(stream: IO[bytes]) -> dict[str, _Stored]:
    is_archive = stream.read(2) == b"PK"
    stream.seek(0)
    if not is_archive:
        return {"": _Stored(stream)}
    archive = zipfile.ZipFile(stream)
    return {name[:-4]: _Stored(archive.open(name)) for name in archive.namelist() if name.endswith(".npy")}


def _name_of_puzzles(arrays: dict[str, _Stored]) -> str:
    named = [*puzzle_names_in(arrays), *(name for name in arrays if name.lower() in ("x", "inputs"))]
    grids = [name for name, each in arrays.items() if each.has_grids or each.has_lines]
    unsolved = [name for name in grids if not is_solution_name(name)]
    in_digits = [name for name in unsolved if not arrays[name].is_text]
    choices = (
        ([name for name in named if name in grids] or named)[:1]
        or in_digits
        or unsolved
        or grids
        or list(arrays)
    )
    if len(choices) != 1:
        raise UnreadableError(Unreadable("arrays", names=", ".join(choices)[:200]))
    return choices[0]


def _entries(block: Array, first: int) -> Iterator[Found | PlainLines]:
    if block.dtype.kind in "SU":
        for line, row in enumerate(block.reshape(len(block), -1).tolist(), first):
            text = _text(row[0]) if block.ndim == 1 else "".join(_text(each) or "." for each in row)
            yield Found(line, puzzle_in_text(text) or Unreadable("no-puzzle", text=text[:40]), is_record=True)
        return
    cells = block.reshape(len(block), -1)
    size = math.isqrt(cells.shape[1])
    fits = (cells >= -1) & (cells <= size) & (cells == np.floor(cells))
    if size == 9 and fits.all() and cells.min() >= 0:
        signs = np.where(cells == 0, ord("."), cells + ord("0")).astype(np.uint8)
        lines = np.insert(signs, 81, ord("\n"), axis=1)
        yield PlainLines(first, signs.tobytes().decode(), lines.tobytes().decode())
        return
    rows = np.ma.masked_array(np.where(fits, cells, 0).astype(int), np.isnan(cells)).tolist()
    for line, (values, fit, digits) in enumerate(
        zip(cells, fits | np.isnan(cells), rows, strict=True), first
    ):
        value, place = from_numbers(digits) if fit.all() else None, int(fit.argmin())
        yield Found(
            line, value or Unreadable("array-cell", value=str(values[place]), cell=place + 1, size=size)
        )


def _text(value: str | bytes) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _values(block: Array) -> list[Any]:
    return list(map(_text, block.tolist()) if block.dtype.kind == "S" and block.ndim == 1 else block.tolist())
