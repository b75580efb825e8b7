"""Finding the puzzles that repeat earlier ones, in any disguise."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ..batch.entrywise import frame_of
from ..batch.table import MISSING, Flags, Labels, Numbers, Table
from ..batch.verdicts import is_ok
from ..errors import WorkbenchError
from ..formats import Source, Sources
from .forms import COLUMNS as CANON_COLUMNS
from .forms import canon_batches

if TYPE_CHECKING:
    import pandas as pd

MATCH_COLUMNS = ("same_as_source", "same_as_line", "leak")
COLUMNS = (*CANON_COLUMNS, "kept", *MATCH_COLUMNS)

_FIRST = (None, MISSING, MISSING)


class Classes:
    """Where each canonical form was first met."""

    def __init__(self) -> None:
        self._first: dict[bytes, tuple[str, int, bool]] = {}  # source, line, and whether it is held out

    def hold_out(self, table: Table) -> None:
        """Note forms that are not to be kept. A bad entry is an error here, as it could hide a leak."""
        for row in table.select(~is_ok(table)).records():
            raise WorkbenchError(
                f"cannot compare against {row['source']}, line {row['line']}: {row['message']}"
            )
        self.meet(table, held_out=True)

    def meet(self, table: Table, *, held_out: bool = False) -> Table:
        """Note a table of canonical forms, and add `kept` and the columns that name an earlier match."""
        source = str(table["source"].value_of(0))
        matches: list[tuple[str | None, int, int]] = []
        for form, line in zip(table["canonical"].codes.tolist(), table["line"].codes.tolist(), strict=True):
            place = (source, line, held_out)
            first = self._first.setdefault(form, place) if form else place
            matches.append(_FIRST if first is place else first)
        sources, lines, leaks = zip(*matches, strict=True)
        columns = {
            "kept": Flags(np.where(table["canonical"].codes == b"", MISSING, np.array(lines) == MISSING)),
            "same_as_source": Labels.sparse(len(table), {i: name for i, name in enumerate(sources) if name}),
            "same_as_line": Numbers(np.array(lines)),
            "leak": Flags(np.array(leaks, np.int8)),
        }
        return Table(table.columns | columns, table.entries)


def dedupe(
    sources: Source | Iterable[Source], *, against: Source | Iterable[Source] = (), jobs: int | None = None
) -> "pd.DataFrame":
    """A row for each entry. `kept` marks the first of each class that `against` does not have.

    The others name their match in `same_as_source` and `same_as_line`, and `leak` says whether it
    lies in `against`. Raises `WorkbenchError` for a bad entry there, as it could hide a leak.

    >>> frame = dedupe(["1" + "." * 80, "." * 80 + "9", "12" + "." * 79])
    >>> frame["kept"].tolist(), frame["same_as_line"].tolist()
    ([True, False, True], [<NA>, 1, <NA>])
    """
    classes, batches = Classes(), Sources(sources)
    for table in canon_batches(Sources(against), jobs):
        classes.hold_out(table)
    return frame_of(map(classes.meet, canon_batches(batches, jobs)), COLUMNS)
