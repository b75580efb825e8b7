"""Escaping users' text for HTML, SVG, terminals and spreadsheets."""

import html
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+@-].|[\t\r]", re.DOTALL)
_UNSAFE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """HTML or SVG that is safe as it stands. Any other string is text, and is escaped."""

    def __add__(self, other: str) -> "Markup":
        return joined([self, other])


def printable(text: str, *, lines: bool = False) -> str:
    """Escape what could steer a terminal or spoil XML, and line breaks too unless `lines` are allowed."""
    text = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    return text if lines else text.replace("\n", "\\n")


def joined(parts: Iterable[str]) -> Markup:
    return Markup(
        "".join(p if isinstance(p, Markup) else html.escape(printable(p, lines=True)) for p in parts)
    )


def on_lines(*parts: str) -> Markup:
    return Markup("\n".join(joined([part]) for part in parts if part))


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """Return an element; with no children at all, a self-closing one. In an attribute's name `_` is a hyphen.

    >>> print(tag("td", "<b>", tag("circle", r=2.04, stroke_width=1, fill=None), class_="a"))
    <td class="a">&lt;b&gt;<circle r="2" stroke-width="1"/></td>
    """
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_spelled(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{listed}>{joined(children)}</{name}>" if children else f"<{name}{listed}/>")


def _spelled(value: str | float) -> str:
    return joined([value]) if isinstance(value, str) else number(value)


def guarded(cell: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
