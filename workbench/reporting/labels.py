"""Other people's labels and ratings, in the columns that came with the puzzles, set against ours."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..formats.answers import is_solution_name
from .statistics import profile

MOST_LABELS = 24
BANDS = 10  # of equal size, for a column with many different numbers
OTHERS = "(all others)"

_GAPS = "NA N/A n/a #N/A NULL null None \\N ? -".split()  # what other programs write for a missing number
_NO_LABEL = re.compile(r"(.*[ _-])?(id|solutions?|answer)|", re.IGNORECASE)


def label_columns(kept: Sequence[str]) -> list[str]:
    """List the columns whose names do not show them to be ids or solutions."""
    return [name for name in kept if not (_NO_LABEL.fullmatch(name) or is_solution_name(name))]


def compare(rated: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Return a profile of the puzzles with each label. Words go from easiest to hardest by our ratings."""
    blocks = []
    for name in columns:
        numbers = _as_numbers(rated[name])
        groups = _words(rated[name]) if numbers is None else _bands(numbers)
        if groups is not None:
            block = profile(rated, groups).query("puzzles > 0")
            block = block.sort_values("mean_er", kind="stable") if numbers is None else block
            blocks.append(_titled(name, block))
    return pd.concat(blocks or [_titled("", profile(rated[:0], rated["clues"][:0]))], ignore_index=True)


def correlations(rated: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Correlate the clues, and each kept column of numbers, with our measures, by Spearman's ranks."""
    ours = {"level": rated["level"].cat.codes}
    ours |= {name: rated[name] for name in ("er", "minutes") if name in rated}
    rows = []
    for name in ["clues", *columns]:
        if (theirs := _as_numbers(rated[name])) is not None:
            scores = {measure: _spearman(theirs, values) for measure, values in ours.items()}
            rows.append({"column": name, "puzzles": theirs.count(), **scores})
    return pd.DataFrame(rows, columns=["column", "puzzles", *ours])


def _spearman(first: "pd.Series[Any]", second: "pd.Series[Any]") -> float:
    return float(pd.DataFrame({"first": first, "second": second}).corr("spearman").to_numpy()[0, 1])


def _titled(name: str, block: pd.DataFrame) -> pd.DataFrame:
    table = block.reset_index(drop=True)
    table.insert(0, "label", block.index.astype(str))
    table.insert(0, "column", name)
    return table


def _as_numbers(column: "pd.Series[Any]") -> "pd.Series[float] | None":
    if not pd.api.types.is_numeric_dtype(column):
        column = column.mask(column.isin(_GAPS))
    try:
        numbers = column.astype(float)
    except ValueError:
        return None
    return numbers if numbers.abs().max() < 1e15 else None  # a longer row of digits is a grid or a key


def _words(column: "pd.Series[Any]") -> "pd.Series[Any] | None":
    """Return a column's labels, or None for titles, keys and the like, which hardly repeat."""
    counts = column.value_counts()
    if len(counts) <= MOST_LABELS:
        return column if len(counts) else None
    if len(counts) > counts.sum() / 2:
        return None
    return column.astype("string").where(column.isin(counts.index[: MOST_LABELS - 1]) | column.isna(), OTHERS)


def _bands(numbers: "pd.Series[float]") -> "pd.Series[Any]":
    is_few = numbers.nunique() <= MOST_LABELS
    ranks = numbers if is_few else (numbers.rank(method="min") - 1) * BANDS // numbers.count()
    bands = ranks.astype("category")
    ends = numbers.groupby(bands, observed=True).agg(["min", "max"]).to_numpy().tolist()
    names: list[Any] = [" to ".join(dict.fromkeys(map(_plain, pair))) for pair in ends]
    return bands.cat.rename_categories(names)


def _plain(number: float) -> str:
    return repr(number).removesuffix(".0")
