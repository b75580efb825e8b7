"""Ratings for people: a row for each puzzle when there are few, and a summary of each source."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from strategies import Level

from ...batch.layouts import Layout, as_plain
from ...batch.statuses import cause_in, is_ok
from ...batch.table import PROVISIONAL, Column, Row, Table
from ...support.markup import printable
from ...support.phrasing import aligned, span_in_words
from .human import CAVEAT
from .request import GRADE_COLUMNS, SCALE_COLUMNS, RatingRequest

FEW = 40
BAR_WIDTH = 30


@dataclass
class _Totals:
    entries: int = 0
    statuses: Counter[Any] = field(default_factory=Counter)
    levels: Counter[Any] = field(default_factory=Counter)
    ratings: Counter[Any] = field(default_factory=Counter)
    minutes: Counter[Any] = field(default_factory=Counter)
    unvalidated: int = 0
    measures: defaultdict[str, Counter[Any]] = field(default_factory=lambda: defaultdict(Counter))


class Summary(Layout):
    """Few rows are listed at the end. Of many, only the bad ones are, as they come."""

    has_columns = has_summary = True

    def __init__(self, request: RatingRequest, extra_columns: Sequence[str]) -> None:
        self._human, measures = request.human, request.measure_columns
        graded, scale = GRADE_COLUMNS if request.grade else (), SCALE_COLUMNS if request.er else ()
        self._names = ["line", "level", *graded, *scale, *(["minutes"] if request.human else [])]
        self._names += [*measures, "steps", "hardest", "puzzle", *extra_columns]
        self._counted = ["grade", *measures] if request.grade else measures
        self._totals: dict[str, _Totals] = {}
        self._rows: list[Row] | None = []

    def rows(self, table: Table) -> bytes:
        totals = self._totals.setdefault(printable(table.batch.source), _Totals())
        good = is_ok(table)
        totals.entries += table.entries
        totals.statuses += _counts(table["status"])
        totals.levels += _counts(table["level"].select(good))
        totals.ratings += _counts(table["er"].select(good))
        for name in self._counted:
            totals.measures[name] += _counts(table[name])
        if self._human:
            totals.minutes += _counts(table["minutes"])
            totals.unvalidated += int((table["minutes_validated"].codes == 0).sum())
        if self._rows is not None and len(self._rows) + len(table) <= FEW:
            self._rows += table.records()
            return b""
        rows, self._rows = [*(self._rows or ()), *table.select(~good).records()], None
        return _encode([_complaint(row) for row in rows if row["status"] != "ok"])

    def closing(self) -> bytes:
        by_source = itertools.groupby(self._rows or (), lambda row: row["source"])
        blocks = [self._listing(list(rows)) for _, rows in by_source]
        for source, totals in self._totals.items():
            if totals.entries > 1 or not totals.statuses:
                blocks.append(_summary(source, totals))
        if self._human:
            blocks.append([f"* {CAVEAT}"])
        if self._rows is None:
            blocks.append(["For a row for each puzzle, add --format csv or --format line."])
            if any(totals.statuses.keys() - {"ok"} for totals in self._totals.values()):
                blocks.insert(0, [])
        return b"\n".join(map(_encode, blocks))

    def _listing(self, rows: list[Row]) -> list[str]:
        if not any(map(_is_filled, rows)):
            return list(map(_complaint, rows))
        table = [[name.upper() if name in SCALE_COLUMNS else printable(name) for name in self._names]]
        notes = []
        for row in rows:
            if not _is_filled(row):
                table.append([str(row["line"]), f"{row['status']}: {printable(row['message'])}"])
                continue
            table.append([_cell(row, name) for name in self._names])
            if row["message"]:
                notes.append(printable(f"line {row['line']}: {cause_in(row)}"))
        title = [rows[0]["source"]] if len(self._totals) > 1 else []
        return [*title, *aligned(table), *notes]


def _is_filled(row: Row) -> bool:
    return bool(row["status"] == "ok" or row[PROVISIONAL])


def _cell(row: Row, name: str) -> str:
    if name == "hardest" and row["solved"] is False:
        return "(ladder stuck)"
    if name == "minutes" and row[name] is not None:
        return f"{row[name]:.1f}{'' if row['minutes_validated'] else '*'}"
    return "-" if row[name] is None else as_plain(row[name])


def _complaint(row: Row) -> str:
    return printable(f"{row['source']}, line {row['line']}: {row['status']}: {row['message']}")


def _summary(source: str, totals: _Totals) -> list[str]:
    statuses = sorted(totals.statuses.items(), key=lambda item: (-item[1], item[0] != "ok", item[0]))
    counts = [f"{count:,} {status}" for status, count in statuses]
    if dropped := totals.entries - totals.statuses.total():
        counts.append(f"{dropped:,} filtered out")
    lines = [f"{source}: {', '.join(counts)}"]
    ratings = sorted(totals.ratings)
    whole = max(totals.ratings.total(), totals.levels.total())
    lines += [_bar(level, totals.levels[level], whole) for level in Level if totals.levels[level]]
    for floor, band in itertools.groupby(ratings, int):
        lines.append(_bar(f"ER {er_band(floor)}", sum(totals.ratings[er] for er in band), whole))
    for name, counted in totals.measures.items():
        lines += [
            _bar(f"{name} {as_plain(value)}", counted[value], max(whole, counted.total()))
            for value in sorted(counted)
        ]
    if ratings:
        lines.append(f"  ER {_spread(totals.ratings)}")
    if totals.minutes:
        beyond = f" ({totals.unvalidated:,} not validated*)" if totals.unvalidated else ""
        lines.append(f"  Minutes {_spread(totals.minutes)}{beyond}")
    return lines


def er_band(er: float) -> str:
    return f"{int(er)}.0-{int(er)}.9"


def _spread(counts: Counter[Any]) -> str:
    values, whole = sorted(counts), counts.total()
    running = itertools.accumulate(counts[value] for value in values)
    median = next(value for value, count in zip(values, running, strict=True) if 2 * count >= whole)
    return span_in_words(values[0], values[-1], median)


def _bar(label: str, count: int, whole: int) -> str:
    number, bar = f"{count:,}".rjust(21 - len(label)), "#" * max(1, round(BAR_WIDTH * count / whole))
    return f"  {label} {number} {count / whole:>7.1%}  {bar}"


def _counts(column: Column) -> Counter[Any]:
    codes, counts = np.unique(column.codes, return_counts=True)
    found = Counter(dict(zip(map(column.value_of, codes.tolist()), counts.tolist(), strict=True)))
    del found[None]
    return found


def _encode(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")
