"""One DataFrame of rated rows, with the same compact types wherever they came from, and frames as CSV."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from strategies import Level
from strategies.catalogue import BUILT_IN

from ..batch.layouts import as_csv, csv_line
from ..formats.headers import typed
from ..puzzles.puzzle import Status
from ..tasks.rating.request import COLUMNS, HUMAN_COLUMNS
from .saved import IS_TECHNIQUE, ROWS_AT_ONCE, texts_of

LEVEL_NAMES: list[str] = [str(level) for level in Level]

_FEW_TEXTS = pa.dictionary(pa.int32(), pa.string())
_TYPES = {
    **dict.fromkeys(["source", "status", "level", "er_technique", "hardest"], _FEW_TEXTS),
    **dict.fromkeys(["er", "ep", "ed", "minutes"], pa.float64()),
    **dict.fromkeys(["clues", "steps"], pa.int16()),
    "line": pa.int64(),
    "solved": pa.bool_(),
}
_WORDS = {"status": [str(status) for status in Status], "level": LEVEL_NAMES}
_PANDAS_TYPES = {
    pa.int16(): pd.Int16Dtype(),
    pa.int64(): pd.Int64Dtype(),
    pa.bool_(): pd.BooleanDtype(),
    pa.string(): pd.StringDtype("pyarrow"),
}


def technique_columns(table: Any) -> tuple[str, ...]:
    """Tell which columns are counts: those from the first technique that can be recognised to the last.

    Users' own techniques have ids that we do not know.
    """
    marked = tuple(field.name for field in table.schema if field.metadata == IS_TECHNIQUE)
    names = [name for name in table.column_names if name not in (*COLUMNS, *HUMAN_COLUMNS)]
    hardest = set(pc.unique(_as_text(table["hardest"])).to_pylist())
    known = [place for place, name in enumerate(names) if name in BUILT_IN or name in hardest]
    return marked or (tuple(names[known[0] : known[-1] + 1]) if known else ())


def typed_table(table: Any, techniques: Collection[str]) -> Any:
    """Give each column its type. Raises `ValueError` for a value that `wb rate` cannot have written."""
    columns = {}
    for name, column in zip(table.column_names, table.columns, strict=True):
        try:
            columns[name] = _cast(column, pa.int16() if name in techniques else _TYPES.get(name, pa.string()))
        except pa.ArrowException as error:
            raise ValueError(f"column {name}: {error}") from error
    for name, words in _WORDS.items():
        allowed = {*words, None} if name == "level" else set(words)
        if strange := set(pc.unique(_as_text(table[name])).to_pylist()) - allowed:
            raise ValueError(f"column {name} holds {min(map(repr, strange))[:40]}")
    return pa.table(columns)


def _cast(column: Any, kind: Any) -> Any:
    if kind == _FEW_TEXTS:
        return _as_text(column).dictionary_encode()
    if kind in (pa.string(), pa.bool_()):
        cast = _as_text(column) if kind == pa.string() else column.cast(kind)
        # A copy, as a column that needed no cast would keep its whole table in memory.
        return pa.concat_arrays([pa.array([], kind), *cast.chunks])
    if column.type == pa.string():  # a spreadsheet may write 7.2 as 7,2
        column = pc.replace_substring_regex(column, r",(\d\d?)$", r".\1")
    numbers = column.cast(pa.float64())  # other programs write 7 as 7.0
    return pc.round(numbers, 2) if kind == pa.float64() else numbers.cast(kind)


def _as_text(column: Any) -> Any:
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        return pa.chunked_array([texts_of(column.to_pylist())])


def to_frame(tables: Sequence[Any]) -> pd.DataFrame:
    """Join typed tables. A column that only some have is missing in the rows of the others."""
    table = pa.concat_tables(tables, promote_options="default")
    frame: pd.DataFrame = table.to_pandas(
        types_mapper=_PANDAS_TYPES.get, split_blocks=True, use_threads=False
    )
    for name, words in _WORDS.items():
        frame[name] = frame[name].cat.set_categories(words, ordered=name == "level")
    if frame["source"].isna().any():
        frame["source"] = frame["source"].astype("string").fillna("").astype("category")
    return frame


def as_numbers_if_exact(texts: "pd.Series[Any]") -> "pd.Series[Any]":
    """Return a kept column as numbers, unless that would change how some value is written."""
    if any(isinstance(typed(text), str) for text in texts.dropna().unique()) or texts.isna().all():
        return texts
    return pd.to_numeric(texts)


def is_rated(rows: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which rows have a difficulty to report. A complete grid is `ok` too, but has none."""
    return (rows["status"] == Status.OK) & rows["level"].notna()


def csv_text(table: pd.DataFrame) -> Iterator[str]:
    """Yield a table as CSV, with its cells spelled and guarded as `wb rate` does it."""
    yield csv_line(map(str, table.columns)) + "\n"
    for start in range(0, len(table), ROWS_AT_ONCE):
        columns = [_cells(column) for _, column in table.iloc[start : start + ROWS_AT_ONCE].items()]
        yield "\n".join(map(",".join, zip(*columns, strict=True))) + "\n"


def _cells(column: "pd.Series[Any]") -> list[str]:
    codes, values = column.factorize()
    distinct: list[Any] = values.tolist()
    return list(np.array([*map(as_csv, distinct), ""], np.object_)[codes])
