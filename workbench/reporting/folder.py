"""Writing a report's files."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..batch.layouts import as_csv, csv_line
from ..errors import WorkbenchError
from ..files import replacing

PAGE = "index.html"
TABLES = """
puzzles difficulty quantiles techniques pairs clues sources rules labels correlations hardest rejected
engines searches
""".split()
FILES = [PAGE, *(f"{name}.csv" for name in TABLES)]

ROWS_AT_ONCE = 1 << 14


def write_files(folder: Path, contents: Mapping[str, Iterable[str]]) -> None:
    """No file replaces an older one until all are written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as unfinished:
            for name, pieces in contents.items():
                file = unfinished.enter_context(replacing(folder / name))
                file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
                file.flush()
    except OSError as error:
        raise WorkbenchError(f"cannot write the report to {folder}: {error.strerror}") from error


def csv_text(table: pd.DataFrame) -> Iterator[str]:
    """A table as CSV, with its cells spelled and guarded as `wb rate` does it."""
    yield csv_line(map(str, table.columns)) + "\n"
    for start in range(0, len(table), ROWS_AT_ONCE):
        columns = [_cells(column) for _, column in table.iloc[start : start + ROWS_AT_ONCE].items()]
        yield "\n".join(map(",".join, zip(*columns, strict=True))) + "\n"


def _cells(column: "pd.Series[Any]") -> list[str]:
    codes, values = column.factorize()
    distinct: list[Any] = values.tolist()
    return list(np.array([*map(as_csv, distinct), ""], np.object_)[codes])
