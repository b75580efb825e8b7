"""Sudoku Explainer's one-line outputs: `PUZZLE ED=er/ep/ed`, and templates with its codes."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from ...batch.layouts import LineLayout, Template, as_plain
from ...batch.table import PLACE, Column, Labels, Table, Value
from ...support.errors import WorkbenchError
from .request import MEASURE_COLUMNS, RatingRequest

_CODES = {"g": "text", "r": "er", "p": "ep", "d": "ed", "n": PLACE, "e": "elapsed", "m": "minutes"}


def _spell(value: Value) -> str:
    """Spell a rating. A complete grid has 0.0, as in serate."""
    return "0.0" if value is None else as_plain(value)


def _or_dash(value: Value) -> str:
    return "-" if value is None else as_plain(value)


def line_pieces(columns: Sequence[str], *, er: bool = True) -> list[bytes | str]:
    """Return a puzzle and its rating, and then `name=value` for some columns."""
    pieces: list[bytes | str] = ["puzzle", b" ED=", "er", b"/", "ep", b"/", "ed"] if er else ["puzzle"]
    for name in columns:
        pieces += [f" {name.replace('minutes_validated', 'validated')}=".encode(), name]
    return [*pieces, b"\n"]


def line_layout(request: RatingRequest) -> LineLayout:
    return _RatingLines(line_pieces(request.optional_columns, er=request.er), _spell, only_bad=True)


class _RatingLines(LineLayout):
    """A measure with no value is a dash, as 0 is one. A variant has only a comment: its level and grade."""

    def lines(self, table: Table) -> bytes:
        texts: dict[str, Column] = {
            name: Labels().holding(list(map(_or_dash, table[name].values())))
            for name in MEASURE_COLUMNS
            if name in self.pieces
        }
        text = super().lines(table.adding(texts))
        if len(self.pieces) == 2 or not table.batch.unusual:
            return text
        lines = text.splitlines(keepends=True)
        unusual = np.flatnonzero(np.isin(table.places, list(table.batch.unusual)))
        some = table.select(unusual)
        for index, row, puzzle in zip(unusual.tolist(), some.records(), some.puzzles(), strict=True):
            if puzzle and not puzzle.is_standard:
                grade = f" grade={row['grade']}" if row.get("grade") else ""
                lines[index] = f"{row['puzzle']}  # {row['level'] or 'complete'}{grade}\n".encode()
        return b"".join(lines)


class SerateTemplate(Template):
    """A value that a puzzle lacks is a dash."""

    hides_causes = True

    def rows(self, table: Table) -> bytes:
        if "elapsed" in self.pieces:
            times, rows = np.unique(table["milliseconds"].codes, return_inverse=True)
            elapsed = Labels(rows, [format_elapsed(max(time, 0)) for time in times.tolist()])
            table = table.adding({"elapsed": elapsed})
        return super().rows(table)


def template_layout(template: str, request: RatingRequest) -> Template:
    if request.measures or request.grade:
        option = "--measure" if request.measures else "--grade"
        raise WorkbenchError(f"a template has no codes for {option}; use --format line or csv")
    pieces: list[bytes | str] = []
    for text, code in re.findall(r"([^%]+)|%(.?)", template, re.DOTALL):
        if not text and code not in (*_CODES, "%"):
            raise WorkbenchError(
                f"a template has no code %{code}; use %g %r %p %d %n %e %m, or %% for a percent sign"
            )
        if code == "m" and not request.human:
            raise WorkbenchError("the code %m needs --human")
        if code in ("r", "p", "d") and not request.er:
            raise WorkbenchError(f"the code %{code} needs ER; leave out --no-er")
        pieces.append(_CODES.get(code) or (text or code).encode(errors="surrogateescape"))
    return SerateTemplate([*pieces, b"\n"], _or_dash)


def format_elapsed(milliseconds: int) -> str:
    """Return a time in its two largest units, cut off and not rounded.

    >>> [format_elapsed(time) for time in (1239, 245_000, 7_620_000, 97_200_000)]
    ['1.23s', '4m05s', '2h07m', '1d03h']
    """
    seconds = milliseconds // 1000
    units = {"d": 86400, "h": 3600, "m": 60, "s": 1}
    for (unit, size), (smaller_unit, smaller_size) in itertools.pairwise(units.items()):
        if seconds >= size:
            return f"{seconds // size}{unit}{seconds % size // smaller_size:02}{smaller_unit}"
    return f"{seconds}.{milliseconds % 1000 // 10:02}s"
