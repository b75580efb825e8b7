"""The rows of some work on some sources, as a DataFrame or in a file, with the input's own columns."""

import functools
import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import WorkbenchError
from ..formats import Sources
from ..formats.sources import ARGUMENT
from ..phrasing import option_words
from ..progress import note
from .layouts import JsonList, Layout, csv_layout, jsonl_layout
from .pool import Work
from .table import MISTAKEN, PLACE, Table

if TYPE_CHECKING:
    import pandas as pd

MOST_SPELLED = 10  # puzzles, in a command that is recorded
_TALLIED = (PLACE, MISTAKEN, "agree")  # columns that `deliver` goes by
_TEXT_TABLES = {"csv": csv_layout, "json": JsonList, "jsonl": jsonl_layout}


class Results:
    """If the sources keep their fields, those follow the work's columns, and avoid its `reserved` names."""

    def __init__(
        self, sources: Sources, work: Work, columns: Sequence[str], reserved: Iterable[str] = ()
    ) -> None:
        self.sources, self.work = sources, work
        self.kept: list[str] = []
        if sources.keeps_fields:
            from .kept import KeptColumns

            kept = KeptColumns(sources, {*columns, *reserved, *_TALLIED})
            if kept.renamed:
                changes = ", ".join(f"{name} as {new_name}" for name, new_name in kept.renamed.items())
                note(f"names that the results use are changed: keeping {changes}")
            if not kept.names:
                note("the input has no named columns beside its puzzles, so none are kept")
            self.work, self.kept = functools.partial(kept.beside, work), kept.names
        self.columns = [*columns, *self.kept]

    def frame(self, if_empty: Callable[[], Table] | None = None) -> "pd.DataFrame":
        """The rows for a Series have its index. `if_empty` gives the columns' types when there is no row."""
        import pandas as pd

        tables = list(self.work(self.sources)) or ([if_empty()] if if_empty else [])
        if not tables:
            return pd.DataFrame(columns=self.columns)
        frame = pd.concat([table.frame(self.columns) for table in tables], ignore_index=True)
        index = self.sources.index_of(np.concatenate([table[PLACE].codes for table in tables]) - 1)
        return frame if index is None else frame.set_axis(index)

    def layout(self, format_: str, command: Sequence[str], **about: Any) -> Layout:
        """That of a format with columns. Parquet records the command: its name and its own options."""
        if format_ != "parquet":
            return _TEXT_TABLES[format_](self.columns)
        from .parquet_layout import ParquetLayout

        shared = self.sources.options | {"--keep-columns": self.sources.keeps_fields, "--format": format_}
        unsaid = option_words({name: value for name, value in shared.items() if name not in command})
        return ParquetLayout(self.columns, about | {"command": command_line(self.sources, *command, *unsaid)})


def command_line(sources: Sources, name: str, *options: str) -> str:
    """For the record. It names all files, but a table's puzzles would make it too long for Parquet."""
    names = sources.names
    if len(names) > len(sources.files) + MOST_SPELLED:
        names = [*map(str, sources.files), ARGUMENT]
    return shlex.join(["wb", name, *names, *options])


def has_columns(format_: str, *, keep_columns: bool = False) -> bool:
    """Raises `WorkbenchError` if it has none, and some are to be kept."""
    if format_ in (*_TEXT_TABLES, "parquet"):
        return True
    if keep_columns:
        raise WorkbenchError("this format has no place for --keep-columns; use csv, jsonl or parquet")
    return False
