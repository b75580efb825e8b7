"""A web page as the text that it shows, with each row of cells on a line, as a spreadsheet would save it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ..puzzles.puzzle import FEWEST_CLUES
from . import variants
from .documents import DEEPEST
from .headers import LINE_BREAK
from .variants.detection import LINE_IN_A_LINK

_VOID = set("area base br col embed hr img input link meta source track wbr".split())
_INLINE = set("a b big em font i label mark s small span strong sub sup tt u".split())
_ENDED_BY = {"td": ("td", "th", "tr"), "th": ("td", "th", "tr"), "tr": ("tr",), "p": ("p",), "li": ("li",)}
_PLAIN_LINK = re.compile(r"\S{0,200}[=/#]([0-9.]{81})")
_LIKE_A_PUZZLE = re.compile(r"(?=.*[1-9])[\d.?_*xX -]{81}")


@dataclass
class _Element:
    tag: str
    line: int
    attributes: dict[str, str | None] = field(default_factory=dict)
    content: list["_Element | tuple[int, str]"] = field(default_factory=list)  # text comes with its line

    @property
    def children(self) -> list["_Element"]:
        return [part for part in self.content if isinstance(part, _Element)]

    @property
    def link(self) -> str:
        """Return the address of a link that holds a whole puzzle. It stands in for the link's words."""
        if self.tag not in ("a", "iframe"):
            return ""
        address = self.attributes.get("src" if self.tag == "iframe" else "href") or ""
        return address if LINE_IN_A_LINK.search(address) or variants.links_to_a_variant(address) else ""

    def text(self) -> str:
        if self.link:
            return self.link
        if self.tag in ("input", "br"):
            return self.attributes.get("value") or ("\n" if self.tag == "br" else "")
        return "".join(part.text() if isinstance(part, _Element) else part[1] for part in self.content)

    def cells(self) -> list[str] | None:
        """Return those of a table's row, or of any element that is nothing but 9 or 81 digits and blanks."""
        children = self.children
        if self.tag != "tr" and len(children) not in (9, 81):
            return None
        cells = [child.text().strip() for child in children]
        if self.tag == "tr":
            is_layout = any(inner.tag in ("table", "pre") for child in children for inner in child.children)
            return None if is_layout or len(cells) < 2 else cells
        is_row = all(re.fullmatch("[0-9.]?", cell) for cell in cells) and len({c.tag for c in children}) == 1
        is_bare = "".join(self.text().split()) == "".join(cells) and children[0].tag not in _VOID - {"input"}
        return cells if is_row and is_bare else None

    def pieces(self) -> Iterator[tuple[int, str]]:
        if self.link:
            yield self.line, f"\n{self.link}\n"
            return
        values = [value for value in self.attributes.values() if value and _LIKE_A_PUZZLE.fullmatch(value)]
        if values:
            yield self.line, "\n" + "\t".join(values) + "\n"
        if (cells := self.cells()) is not None:
            yield self.line, "\t".join(re.sub("[\t\n]", LINE_BREAK, cell) for cell in cells) + "\n"
            return
        for part in self.content:
            if isinstance(part, _Element):
                yield from part.pieces()
            elif part[1].strip() or "\n" not in part[1] or self.tag in ("pre", "code", *_INLINE):
                yield from enumerate(part[1].splitlines(keepends=True), part[0])
        if self.tag not in _INLINE:
            yield self.line, "\n"


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", 1)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self.open[-1].tag, ()):
            self.open.pop()
        self.open[-1].content.append(element := _Element(tag, self.getpos()[0], dict(attrs)))
        if tag not in _VOID and len(self.open) < DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag in (tags := [element.tag for element in self.open]):
            del self.open[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data: str) -> None:
        if self.open[-1].tag != "style":
            self.open[-1].content.append((self.getpos()[0], data.replace("\xa0", " ")))


def shown_lines(page: str) -> list[tuple[int, str]]:
    """Return each line that a page shows, with the line of its source where it starts."""
    parser = _Parser()
    parser.feed(page)
    parser.close()
    lines: list[tuple[int, str]] = []
    start, parts = 0, list[str]()
    for line, text in parser.open[0].pieces():
        for piece in re.split("(\n)", text):
            if piece == "\n":
                lines.append((start or line, "".join(parts)))
                start, parts = 0, []
            elif piece:
                start = start or line
                parts.append(piece)
    return _without_repeats(lines)


def _without_repeats(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A link that opens the grid just before it in some solver is no second puzzle."""
    kept, shown = [], ""
    for line, text in lines:
        if not (link := _PLAIN_LINK.fullmatch(text)):
            shown = (shown + re.sub("[^1-9]", "", text))[-200:]
        elif len(givens := re.sub("[0.]", "", link[1])) >= FEWEST_CLUES and givens in shown:
            continue
        kept.append((line, text))
    return kept
