"""The key to the marks that a picture uses."""

from collections.abc import Iterator, Sequence

from strategies import TECHNIQUES
from strategies.proofs.marks import LinkKind, Marks, Role

from ..language import Wording
from ..support.markup import joined, tag
from . import symbols
from .svg import Figure, flow, text
from .wrapping import width_of

_AT = 17 + 13j


def draw_legend(shown: Sequence[Marks], topic: str, wording: Wording, width: float) -> Figure:
    entries = []
    for name, symbol in dict(entry for marks in shown for entry in _symbols(marks)).items():
        words = words_for_mark(name, topic, wording)
        entries.append(Figure(42 + width_of(words, 13), 26, symbol + text(words, 42 + 18j, font_size=13)))
    return flow(entries, width, gap=16, row_gap=2)


def words_for_mark(name: str, topic: str, wording: Wording) -> str:
    """The topic is a technique's id, or `links`. It or its family may have its own word for a mark."""
    family = TECHNIQUES[topic].family if topic in TECHNIQUES else topic
    keys = (f"legend.{topic}.{name}", f"legend.{family}.{name}", f"legend.{name}")
    return wording.say(next(filter(wording.has, keys)))


def _symbols(marks: Marks) -> Iterator[tuple[str, str]]:
    for kind in LinkKind:
        if link := next((link for link in marks.links if link.kind is kind), None):
            yield kind, _link(symbols.STROKES[kind], link.directed)
        elif kind is LinkKind.STEP and marks.has_inner_steps:
            yield kind, _link(symbols.STROKES[kind], directed=True)
    if marks.cases:
        strokes = [symbols.stroke_for(LinkKind.STRONG, case) for case in range(3)]
        yield "cases", joined(symbols.line(f"M0 {7 + 6 * row}H34", each) for row, each in enumerate(strokes))
    if marks.groups:
        yield "group", symbols.line("M0 13H34", symbols.BAND)
    if marks.assumptions:
        yield "assumed", symbols.ring(_AT)
    if marks.outer_assumptions:
        yield "outer", symbols.ring(_AT, outer=True)
    badges = {role for each, role in marks.candidates.items() if each not in marks.placements}
    for role in Role:
        if role in badges:
            yield role, _badge(symbols.BADGES[role])
        elif role in marks.cells.values():
            yield f"{role}-cell", _swatch(symbols.CELL_TINTS[role])
    if marks.houses:
        yield "house", _swatch(symbols.HOUSE_TINT)
    if marks.cover_houses:
        yield "cover", symbols.line("M3 4h28v18H3z", symbols.COVER)
    if marks.placements:
        yield "placed", _badge(symbols.PLACED)
    if marks.eliminations:
        yield "eliminated", _badge(symbols.ELIMINATED) + symbols.strike(_AT)


def _link(stroke: symbols.Stroke, directed: bool) -> str:
    line = symbols.line(f"M0 13H{26 if directed else 34}", stroke)
    return line + (symbols.arrowhead(26 + 13j, 34 + 13j, stroke) if directed else "")


def _badge(look: symbols.Badge) -> str:
    return symbols.badges([symbols.badge(look, _AT, "n", "key")])


def _swatch(fill: str) -> str:
    return tag("path", d="M3 3h28v20H3z", fill=fill, stroke="#c3c9d0")
