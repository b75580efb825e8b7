"""HTML in which every string is text unless it is marked as markup."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from ..batch.layouts import printable


class Html(str):
    """Markup that is safe as it stands."""


CellMaker = Callable[[Any], str]


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else html.escape(printable(part)) for part in parts))


def tag(name: str, /, *children: str, **attributes: str) -> Html:
    """An element. In the name of an attribute, `_` is a hyphen or, at the end, nothing.

    >>> print(tag("td", "<b>", tag("i", "&"), class_="a"))
    <td class="a">&lt;b&gt;<i>&amp;</i></td>
    """
    pairs = (f' {key.rstrip("_").replace("_", "-")}="{joined([value])}"' for key, value in attributes.items())
    return Html(f"<{name}{''.join(pairs)}>{joined(children)}</{name}>")


def lines(*parts: str) -> Html:
    return Html("\n".join(joined([part]) for part in parts if part))


def text(value: Any) -> Html:
    return tag("td", str(value), class_="text")


def grid(value: Any) -> Html:
    return tag("td", tag("code", str(value)), class_="grid")


def whole(value: Any) -> Html:
    return tag("td", f"{int(value):,}")


def decimal(places: int) -> CellMaker:
    return lambda value: tag("td", f"{value:.{places}f}")


def percent(share: float) -> Html:
    return tag("td", _percentage(share))


def shaded(share: float) -> Html:
    """A percentage on a background that darkens with it."""
    return tag("td", _percentage(share), style=f"background:rgba(59,125,184,{0.55 * share**0.6:.2f})")


def _percentage(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}" if share else "0"


def table(frame: pd.DataFrame, columns: Mapping[str, tuple[str, CellMaker]]) -> Html:
    """Those of some columns that the frame has, each with its heading and its kind of cell."""
    shown = {name: column for name, column in columns.items() if name in frame}
    headings = (
        tag("th", heading, scope="col", **({"class_": "text"} if cell in (text, grid) else {}))
        for heading, cell in shown.values()
    )
    rows = (
        tag("tr", *(_cell(record[name], cell) for name, (_, cell) in shown.items()))
        for record in frame[list(shown)].to_dict("records")
    )
    content = lines(tag("thead", tag("tr", *headings)), tag("tbody", lines(*rows)))
    return tag("div", tag("table", content), class_="scroll", tabindex="0")


def _cell(value: Any, cell: CellMaker) -> str:
    return tag("td") if pd.isna(value) else cell(value)
