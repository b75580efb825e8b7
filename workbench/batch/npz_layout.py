"""Results as an .npz file: an array a column, and no pickles."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from strategies.rules import SYMBOLS, digits_in

from ..puzzles.alphabets import size_for
from .parquet_layout import ParquetLayout, drafted

GRID_COLUMNS = ("puzzle", "solution")


class NpzLayout(ParquetLayout):
    """The draft is Parquet's. Plain grids of one size become digits, with the shape (N, cells)."""

    def pack(self, draft: BinaryIO, stream: BinaryIO) -> None:
        with zipfile.ZipFile(stream, "w") as archive:
            for name in self.names:
                member = zipfile.ZipInfo(f"{name}.npy")  # with no date, so that the bytes repeat
                member.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(member, "w", force_zip64=True) as file:
                    file.writelines(_npy(draft, name))


def _npy(draft: BinaryIO, name: str) -> Iterator[bytes]:
    """Yield one column as an .npy file. The draft is gone through twice, as the header comes first."""
    rows, has_gaps, lengths, are_grids = 0, False, set[int](), name in GRID_COLUMNS
    kind = next(drafted(draft))[name].type
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind)
    for table in drafted(draft):
        rows, has_gaps = rows + len(table), has_gaps or bool(table[name].null_count)
        texts = [] if is_number else _texts(table[name])
        lengths.update(map(len, texts))
        signs = SYMBOLS[: size_for(max(lengths, default=81)) or 0]
        are_grids = are_grids and len(lengths) <= 1 and bool(re.fullmatch(f"[.{signs}]*", "".join(texts)))
    width = max(lengths, default=81 if are_grids else 0)
    dtype: Any = np.uint8 if are_grids else f"U{width or 1}"
    if is_number:
        dtype = np.float64 if has_gaps else kind.to_pandas_dtype()
    yield _header(np.dtype(dtype), (rows, width) if are_grids else (rows,))
    for table in drafted(draft):
        values = table[name].to_pylist() if is_number else _texts(table[name])
        yield digits_in("".join(values)) if are_grids else np.array(values, dtype).tobytes()


def _texts(column: Any) -> list[str]:
    return ["" if value is None else str(value) for value in column.to_pylist()]


def _header(dtype: np.dtype[Any], shape: tuple[int, ...]) -> bytes:
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": dtype.str, "fortran_order": False, "shape": shape})
    return header.getvalue()
