"""A branch of a proof as a layered graph, read from the top."""

import itertools
from collections.abc import Mapping
from typing import Any

from strategies import Step
from strategies.proofs.marks import LinkKind, Role
from strategies.proofs.nodes import Proof, ProofNode
from strategies.proofs.proof import InnerChain

from ..diagram import Point
from ..diagram.mark_styles import HEAD, ON_SCREEN, Stroke, arrowhead
from ..diagram.shapes import INK
from ..language import Wording
from ..language.rule_words import clue_in_words
from ..support.markup import tag
from .graph_layout import Spot, lay_out
from .marked_board import mark_name
from .svg import PAPER, Figure, draw_shapes, group, pair, pen_for, text
from .wrapping import width_of

HEIGHT, LAYER, GAP, MARGIN = 36, 66, 14, 5
MOST_BROKEN = 3  # cells that a contradiction names


def claim(node: ProofNode, wording: Wording) -> str:
    cells = ",".join(map(wording.cell, node.cells))
    return f"{cells}{'=' if node.holds else '≠'}{wording.digit(node.candidate.digit)}"


def reason(about: Mapping[str, Any], wording: Wording) -> str:
    """Tell where a link lies, or what else a node rests on."""
    if about["reason"] == "fault":
        cells = ",".join(map(wording.cell, about["broken"][:MOST_BROKEN]))
        if len(about["broken"]) > MOST_BROKEN:
            cells += "…"
        return wording.say("picture.fault", place=cells or wording.house(about["house"]))
    if "step" in about and (demand := about["step"].demand) and demand.constraint:
        return clue_in_words(demand.constraint, wording, placed=False)
    if "step" in about:
        return wording.technique(about["step"].technique)
    if "constraint" in about:
        return clue_in_words(about["constraint"], wording, placed=False)
    if about.get("house"):
        return wording.house(about["house"])
    if about.get("cell") is not None:
        return wording.say("picture.same-cell")
    return wording.say("legend.assumed" if about["reason"] == "assumption" else "picture.ruled-out")


def node_name(node: ProofNode) -> str:
    """Return what a live graph calls a box. The edges into it have `>` before that."""
    return f"{'+' if node.holds else '-'}{','.join(map(mark_name, node.candidates))}"


def draw_branch(
    proof: Proof, branch: int, wording: Wording, inner: Mapping[Step, InnerChain], *, live: bool = False
) -> Figure:
    """Inner chains are only named here. A loop is cut before its assumption."""
    case = branch if len(proof.graph["assumptions"]) > 1 else None

    def note_on(about: Mapping[str, Any]) -> str:
        if "proof" in about:
            return wording.say("picture.inner", number=inner[about["step"]].number)
        return reason(about, wording)

    def named(element: str, name: str) -> str:
        return group([element], data_mark=name) if live else element

    notes = {node: note_on(about) for node, about in proof.nodes.items() if node.branch == branch}
    widths = {node: max(76, width_of(note, 10) + 22) for node, note in notes.items()}
    links = [(start, end) for start, end in proof.edges(notes) if end not in proof.graph["assumptions"]]
    layout = lay_out({node: width + GAP for node, width in widths.items()}, links)
    parts, framed = [], {*proof.graph["assumptions"], *proof.graph["ends"]}
    for (start, end), passes in layout.edges.items():
        stroke = ON_SCREEN.stroke_for(LinkKind(proof.edges[start, end]["kind"]), case)
        edge = _edge([layout.nodes[start], *passes, layout.nodes[end]], stroke)
        parts.append(named(edge, f">{node_name(end)}"))
    for node, spot in layout.nodes.items():
        box = _box(node, _top(spot), widths[node], claim(node, wording), notes[node], node in framed, case)
        parts.append(named(box, node_name(node)))
    height = max(spot.layer for spot in layout.nodes.values()) * LAYER + HEIGHT + 2 * MARGIN
    return Figure(layout.width, height, group(parts, text_anchor="middle", class_="proof"))


def _top(spot: Spot) -> Point:
    return complex(spot.x, MARGIN + spot.layer * LAYER)


def _edge(spots: list[Spot], stroke: Stroke) -> str:
    tops = [_top(spot) for spot in spots]
    aside = max(-24, min(24, (tops[-2] - tops[-1]).real / 4))  # so that arrowheads do not pile up
    tip = tops[-1] + aside - 2j
    tops[-1] = tip - HEAD * 1j
    path = ""
    for upper, lower in itertools.pairwise(tops):
        start = upper + HEIGHT * 1j
        path += f"{'L' if path else 'M'}{pair(start)}C{pair(start + 12j)} {pair(lower - 12j)} {pair(lower)}"
    return tag("path", d=path, fill="none", **pen_for(*stroke)) + draw_shapes(
        [arrowhead(tops[-1], tip, stroke)], 0, 1
    )


def _box(
    node: ProofNode, top: Point, width: float, label: str, note: str, framed: bool, case: int | None
) -> str:
    look = ON_SCREEN.badge_for(Role.ON if node.holds else Role.OFF, case)

    def rectangle(grow: float, **paint: str | float) -> str:
        corner = top - width / 2 - grow * (1 + 1j)
        size = {"width": width + 2 * grow, "height": HEIGHT + 2 * grow}
        return tag("rect", x=corner.real, y=corner.imag, rx=15 + grow if node.holds else 0, **size, **paint)

    parts = [
        rectangle(3, fill=PAPER, stroke=INK, stroke_width=2) if framed else "",
        rectangle(0, fill=look.fill, stroke=look.outline),
        text(label, top + 16j, font_size=13, font_weight="bold"),
        text(note, top + 30j, font_size=10),
    ]
    return group(parts, fill=look.ink, class_="node")
