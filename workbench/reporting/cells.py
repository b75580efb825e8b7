"""The tables of a report's page, and the kinds of cell in them."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from ..support.markup import Markup, on_lines, tag

CellMaker = Callable[[Any], str]
Columns = dict[str, tuple[str, CellMaker]]  # the heading of each, and its kind of cell


def text(value: Any) -> Markup:
    return tag("td", str(value), class_="text")


def grid(value: Any) -> Markup:
    return tag("td", tag("code", str(value)), class_="grid")


def whole(value: Any) -> Markup:
    return tag("td", f"{int(value):,}")


def decimal(places: int) -> CellMaker:
    return lambda value: tag("td", f"{value:.{places}f}")


def percent(share: float) -> Markup:
    return tag("td", _percentage(share))


def shaded(share: float) -> Markup:
    """Return a percentage on a background that darkens with it."""
    return tag("td", _percentage(share), style=f"background:rgba(59,125,184,{0.55 * share**0.6:.2f})")


def _percentage(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}" if share else "0"


def table(frame: pd.DataFrame, columns: Mapping[str, tuple[str, CellMaker]]) -> Markup:
    """Return a table with those of some columns that the frame has."""
    shown = {name: column for name, column in columns.items() if name in frame}
    headings = (
        tag("th", heading, scope="col", class_="text" if cell in (text, grid) else None)
        for heading, cell in shown.values()
    )
    rows = (
        tag("tr", *(_cell(record[name], cell) for name, (_, cell) in shown.items()))
        for record in frame[list(shown)].to_dict("records")
    )
    content = on_lines(tag("thead", tag("tr", *headings)), tag("tbody", on_lines(*rows)))
    return tag("div", tag("table", content), class_="scroll", tabindex="0")


def _cell(value: Any, cell: CellMaker) -> str:
    return tag("td", "") if pd.isna(value) else cell(value)
