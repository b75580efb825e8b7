"""Results as columns, which become text, records or a DataFrame without a Python loop over rows."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ..formats import Batch
from ..puzzles.puzzle import Puzzle

if TYPE_CHECKING:
    import pandas as pd

MISSING = -1
PLACE = "(place)"  # the column that numbers a run's entries, from 1
IS_BAD = "(is bad)"  # where this column has a value, it says so in place of the status
PROVISIONAL = "(provisional)"  # and this one those that are filled in, though some rules were not read

Row = dict[str, Any]
Value = str | int | float | bool | None
Spelling = Callable[[Value], str]  # how a format writes a value


@dataclass(frozen=True)
class Column:
    """A column holds a code for each row. One with no rows declares the type of a result."""

    codes: NDArray[Any] = field(default_factory=lambda: np.empty(0, np.int8))

    def holding(self, values: Sequence[Any]) -> Self:
        """Return a column of this type with some values, among which None is a missing one."""
        raise NotImplementedError

    def blank(self, rows: int) -> Self:
        missing = self.holding([None])
        return replace(missing, codes=missing.codes.repeat(rows))

    def overlaid(self, rows: NDArray[np.intp], values: Sequence[Any]) -> Self:
        """Return the column with a value for each of some rows, or with one for them all."""
        other = self.holding(values)
        codes = self.codes.astype(np.result_type(self.codes, other.codes))
        codes[rows] = other.codes
        return replace(other, codes=codes)

    def value_of(self, code: Any) -> Value:
        raise NotImplementedError

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        """Return each row's bytes.

        NUL bytes are padding, wherever they are; long rows may be objects instead.
        """
        raise NotImplementedError

    def arrow(self) -> Any:
        """Return the rows as an Arrow array, whose type does not depend on them."""
        values = (json.dumps(value) if isinstance(value, list) else value for value in self.values())
        return arrow_texts(None if value is None else str(value) for value in values)

    def values(self) -> list[Value]:
        return [self.value_of(code) for code in self.codes.tolist()]

    def value_at(self, row: int) -> Any:
        return self.value_of(self.codes[row])

    def select(self, rows: NDArray[Any]) -> Self:
        return replace(self, codes=self.codes[rows])


@dataclass(frozen=True)
class Labels(Column):
    """The values are any texts, of which few differ. Each row is an index into `labels`, or MISSING."""

    labels: Sequence[str] = ()

    def holding(self, values: Sequence[str | None]) -> Self:
        known = {None, "", *self.labels}
        labels = [*self.labels, *(text for text in dict.fromkeys(values) if text and text not in known)]
        numbers: dict[str | None, int] = {text: number for number, text in enumerate(labels)}
        return type(self)(np.array([numbers.get(text, MISSING) for text in values], np.intp), labels)

    def value_of(self, code: int) -> Value:
        return None if code == MISSING else str(self.labels[code])

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        vocabulary = _recent_vocabulary if len(self.labels) <= _FEW_LABELS else _vocabulary
        return vocabulary((*map(str, self.labels), None), spell).take(self.codes)

    def arrow(self) -> Any:
        return arrow_texts([*map(str, self.labels), None]).take(self.codes % (len(self.labels) + 1))


class Grids(Column):
    """The values are lines of puzzles, which no format needs to escape. An empty one is missing."""

    def holding(self, values: Sequence[str | None]) -> Self:
        return type(self)(np.array([text or "" for text in values], np.bytes_))

    def value_of(self, code: bytes) -> Value:
        return code.decode() or None

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        opening, _, closing = spell("1").partition("1")
        if not opening and not spell(None):
            return self.codes
        quoted = np.strings.add(np.strings.add(opening.encode(), self.codes), closing.encode())
        return np.where(self.codes == b"", spell(None).encode(), quoted)

    def arrow(self) -> Any:
        import pyarrow as pa

        return pa.array(self.codes, pa.binary(), mask=self.codes == b"").cast(pa.string())


@dataclass(frozen=True)
class Numbers(Column):
    """The values are numbers from zero up. A code is in units of the last decimal place, or MISSING."""

    decimals: int = 0

    def holding(self, values: Sequence[float | None]) -> Self:
        codes = [MISSING if value is None else round(value * 10**self.decimals) for value in values]
        return replace(self, codes=np.array(codes, np.int64))

    def value_of(self, code: int) -> Value:
        return _number(code, self.decimals)

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        digits = len(str(self.codes.max(initial=0)))
        if digits <= 3:
            return _small_numbers(10**digits, self.decimals, spell).take(self.codes)
        if self.decimals or self.codes.min() == MISSING:
            codes, rows = np.unique(self.codes, return_inverse=True)
            return _vocabulary([self.value_of(code) for code in codes.tolist()], spell)[rows]
        return _long_integers(self.codes, digits)

    def arrow(self) -> Any:
        import pyarrow as pa

        numbers = self.codes / 10**self.decimals if self.decimals else self.codes.astype(np.int64)
        return pa.array(numbers, mask=self.codes == MISSING)


class Flags(Column):
    """Each row is 0, 1 or MISSING."""

    def holding(self, values: Sequence[bool | None]) -> Self:
        return type(self)(np.array([MISSING if value is None else value for value in values], np.int8))

    def value_of(self, code: int) -> Value:
        return None if code == MISSING else bool(code)

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        return _vocabulary([False, True, None], spell).take(self.codes)

    def arrow(self) -> Any:
        import pyarrow as pa

        return pa.array(self.codes == 1, mask=self.codes == MISSING)


@dataclass(frozen=True)
class Values(Column):
    """Each row is any Python value, such as a list for JSON."""

    kind: type = object  # int, float or str, if every value but None is one

    def holding(self, values: Sequence[Any]) -> Self:
        return replace(self, codes=np.fromiter(values, object, len(values)))

    def value_of(self, code: Any) -> Any:
        return code

    def spelled(self, spell: Spelling) -> NDArray[np.bytes_]:
        return _vocabulary(self.codes.tolist(), spell)

    def arrow(self) -> Any:
        import pyarrow as pa

        kind = {int: pa.int64(), float: pa.float64()}.get(self.kind)
        return pa.array(self.values(), kind) if kind else super().arrow()


def arrow_texts(texts: Iterable[str | None]) -> Any:
    import pyarrow as pa

    return pa.array([text and text.encode(errors="backslashreplace") for text in texts], pa.string())


def as_pandas(data: Any) -> Any:
    """Return an Arrow array or table, in the pandas types that can have gaps."""
    return data.to_pandas(types_mapper=nullable_types().get)


@functools.cache
def nullable_types() -> dict[Any, Any]:
    import pandas as pd
    import pyarrow as pa

    integers = (f"{kind}{bits}" for kind in ("Int", "UInt") for bits in (8, 16, 32, 64))
    types = {pa.type_for_alias(name.lower()): pd.api.types.pandas_dtype(name) for name in integers}
    return types | {pa.bool_(): pd.BooleanDtype(), pa.string(): pd.StringDtype()}


def _number(code: int, decimals: int) -> Value:
    if code == MISSING:
        return None
    return float(code / 10**decimals) if decimals else code


def _vocabulary(values: Sequence[Value], spell: Spelling) -> NDArray[np.bytes_]:
    return np.array([spell(value).encode(errors="backslashreplace") for value in values], np.bytes_)


_FEW_LABELS = 128  # such as a ladder's techniques, which every table spells again
_recent_vocabulary = functools.lru_cache(16)(_vocabulary)


@functools.cache
def _small_numbers(count: int, decimals: int, spell: Spelling) -> NDArray[np.bytes_]:
    return _vocabulary([_number(code, decimals) for code in (*range(count), MISSING)], spell)


def _long_integers(numbers: NDArray[Any], digits: int) -> NDArray[np.bytes_]:
    text = np.empty((len(numbers), digits), np.uint8)
    for place in range(digits):
        higher = numbers // 10
        text[:, -1 - place] = (numbers - higher * 10 + ord("0")) * ((numbers > 0) | (place == 0))
        numbers = higher
    return text.view(f"S{digits}")[:, 0]


@dataclass(frozen=True)
class Table:
    """A table holds the results for some consecutive entries of one source."""

    columns: dict[str, Column]
    entries: int  # how many it stands for, those that a filter dropped included
    batch: Batch = field(default_factory=lambda: Batch(""))  # those entries, so that none is read again

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).codes)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @property
    def places(self) -> NDArray[np.intp]:
        """Tell where each row's entry is in the batch."""
        return np.asarray(self[PLACE].codes - 1 - self.batch.first)

    def puzzles(self) -> list[Puzzle | None]:
        return [self.batch.entry(place).puzzle for place in self.places.tolist()]

    def adding(self, columns: Mapping[str, Column]) -> Self:
        return replace(self, columns={**self.columns, **columns})

    def overlaid(self, rows: dict[int, Row], *, whole: Iterable[str] = ()) -> Self:
        """Return the table with some rows' values. The `whole` columns are emptied where a row lacks them."""
        if not rows:
            return self
        places, named = np.fromiter(rows, np.intp), set().union(*rows.values())
        columns = {}
        for name in {*whole, *named} & self.columns.keys():
            values = [row.get(name) for row in rows.values()] if name in named else [None]
            columns[name] = self[name].overlaid(places, values)
        return self.adding(columns)

    def select(self, rows: NDArray[Any]) -> Self:
        """Return some rows, by a mask or by their indices."""
        if rows.dtype == bool and rows.all():
            return self
        return replace(self, columns={name: column.select(rows) for name, column in self.columns.items()})

    def records(self) -> Iterator[Row]:
        for values in zip(*(column.values() for column in self.columns.values()), strict=True):
            yield dict(zip(self.columns, values, strict=True))

    def frame(self, names: Iterable[str]) -> "pd.DataFrame":
        return frame_of([self], names)


def frame_of(tables: Sequence[Table], names: Iterable[str]) -> "pd.DataFrame":
    """Join some columns of one or more tables. Python objects stay as they are, and the rest go by Arrow."""
    import pandas as pd
    import pyarrow as pa

    def series(columns: list[Column]) -> Any:
        if isinstance(columns[0], Values) and columns[0].kind is object:
            return pd.Series(np.concatenate([column.codes for column in columns]), dtype=object)
        return as_pandas(pa.chunked_array([column.arrow() for column in columns]))

    return pd.DataFrame({name: series([table[name] for table in tables]) for name in names})
