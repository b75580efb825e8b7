"""Proofs and link graphs as DOT and GraphML, for other programs."""

import itertools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import networkx as nx

from strategies import Step
from strategies.proofs.link_graph import LinkGraph
from strategies.proofs.marks import LinkKind, Role
from strategies.proofs.nodes import Proof
from strategies.proofs.proof import proof_of
from strategies.proofs.suppositions import supposition_proof

from ..diagram.mark_styles import ON_SCREEN
from ..language import Wording
from ..language.rule_words import clue_in_words
from .proof_graph import claim, reason

if TYPE_CHECKING:
    PlainGraph = nx.Graph[str]  # its attributes are strings, numbers and booleans
else:
    PlainGraph = nx.Graph

Style = Callable[[Mapping[str, Any]], dict[str, object]]

FORMAT_VERSION = 1
_STYLES = {LinkKind.STRONG: "solid", LinkKind.WEAK: "dashed", LinkKind.STEP: "dotted"}


def plain_proof(step: Step, title: str, wording: Wording) -> PlainGraph:
    """Return the proof of a chain or a supposition. Inner chains lead to the nodes that they justify."""
    graph: PlainGraph = nx.DiGraph(version=FORMAT_VERSION, title=title, technique=step.technique)
    chains = itertools.count()

    def add(proof: Proof) -> list[str]:
        chain = next(chains)
        ids = {node: f"n{chain}_{number}" for number, node in enumerate(proof)}
        for node, about in proof.nodes.items():
            graph.add_node(
                ids[node],
                label=claim(node, wording),
                cell=",".join(map(wording.cell, node.cells)),
                digit=wording.rules.face(node.candidate.digit),
                holds=node.holds,
                branch=node.branch,
                chain=chain,
                reason=about["reason"],
                note=str(reason(about, wording)),  # GraphML takes no subclass of str
            )
            if "proof" in about:
                graph.add_edges_from(((end, ids[node]) for end in add(about["proof"])), kind="step")
        for start, end, link in proof.edges(data=True):
            graph.add_edge(ids[start], ids[end], **_link(link, wording))
        return [ids[end] for end in proof.graph["ends"]]

    add(proof_of(step) if step.chain else supposition_proof(step))
    return graph


def plain_links(links: LinkGraph, title: str, wording: Wording) -> PlainGraph:
    graph = PlainGraph(version=FORMAT_VERSION, title=title)
    ids = {}
    for candidate in links:
        cell, digit = wording.cell(candidate.cell), wording.rules.face(candidate.digit)
        ids[candidate] = f"{cell}_{digit}"
        graph.add_node(ids[candidate], label=f"({digit}){cell}", cell=cell, digit=digit)
    graph.add_edges_from((ids[a], ids[b], _link(link, wording)) for a, b, link in links.edges(data=True))
    return graph


def to_graphml(graph: "nx.Graph[Any]") -> str:
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + "\n".join(nx.generate_graphml(graph))


def to_dot(graph: PlainGraph) -> str:
    return dot_text(graph, _node_style, _link_style)


def dot_text(graph: "nx.Graph[Any]", node_style: Style, link_style: Style, **settings: str) -> str:
    """Return any graph with a title as DOT. Its nodes and links keep their attributes, and gain a style."""
    keyword, arrow = ("digraph", "->") if graph.is_directed() else ("graph", "--")
    lines = [f"graph {_listed({**graph.graph, 'label': graph.graph['title'], 'labelloc': 't', **settings})}"]
    lines += (f"{node} {_listed(about | node_style(about))}" for node, about in graph.nodes.items())
    lines += (f"{a} {arrow} {b} {_listed(link | link_style(link))}" for a, b, link in graph.edges(data=True))
    return "\n".join([f"{keyword} {{", *(f"  {line};" for line in lines), "}"])


def _node_style(about: Mapping[str, Any]) -> dict[str, object]:
    look = ON_SCREEN.badges[{True: Role.ON, False: Role.OFF, None: Role.PATTERN}[about.get("holds")]]
    return {
        "label": "\n".join(about[key] for key in ("label", "note") if key in about),
        "shape": "box" if look.corners else "ellipse",
        "style": "filled",
        "fillcolor": look.fill,
        "fontcolor": "white" if about.get("holds") else look.ink,
    }


def _link_style(link: Mapping[str, Any]) -> dict[str, object]:
    return {"style": _STYLES[link["kind"]], "color": ON_SCREEN.links[link["kind"]].colour}


def _link(link: Mapping[str, Any], wording: Wording) -> dict[str, str]:
    if "constraint" in link:
        return {"kind": link["kind"], "constraint": clue_in_words(link["constraint"], wording)}
    if "als" in link:
        return {"kind": link["kind"], "als": ",".join(map(wording.cell, link["als"]))}
    if link["house"]:
        return {"kind": link["kind"], "house": str(link["house"])}
    return {"kind": link["kind"]} | ({} if link["cell"] is None else {"cell": wording.cell(link["cell"])})


def _listed(attributes: Mapping[str, object]) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})
    pairs = (f'{key}="{str(value).translate(escapes)}"' for key, value in attributes.items())
    return f"[{', '.join(pairs)}]"
