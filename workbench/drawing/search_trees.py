"""The search tree of the textbook engine: as a networkx graph, and as SVG, DOT or GraphML."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import networkx as nx

from strategies.rules import grid_text

from ..batch.driver import row_for
from ..diagram.shapes import INK
from ..engines.engine import DEFAULT_TIME_LIMIT, Enumeration
from ..engines.registry import TEXTBOOK, shortest_name
from ..engines.search_tree import Node, Outcome
from ..formats import PuzzleLike, Reading, as_puzzle
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError
from ..support.markup import joined, tag
from ..support.phrasing import counted
from ..tasks.solving import Solve
from . import svg
from .graph_files import FORMAT_VERSION, dot_text, to_graphml
from .svg import Figure
from .wrapping import width_of

if TYPE_CHECKING:
    Tree = nx.DiGraph[int]
else:
    Tree = nx.DiGraph

MOST_NODES = {"svg": 150, "dot": 150, "graphml": 10_000}
FOLDED = "folded"

_LOOKS = {  # what the legend says, the fill and the outline
    "way": ("leads to a solution", "#e2f3e6", "#2c7a43"),
    "solution": ("✓ solution", "#8fd3a2", "#2c7a43"),
    "branch": ("tried", svg.PAPER, svg.MUTED),
    "dead-end": ("× dead end", "#fbe3df", "#b3392b"),
    FOLDED: ("folded, with the nodes below it", "#e6e9ed", svg.MUTED),
    "unfinished": ("time ran out here", "#fdf0c8", "#9a6b00"),
}
_MARKS = {Outcome.SOLUTION: "✓ ", Outcome.DEAD_END: "× "}
_SIZE, _LEADING, _GAP, _DROP = 11, 13, 8, 18  # of the type; between boxes; between rows
_LONGEST_RUN = 3  # of placements that a box lists


def search_tree(
    puzzle: PuzzleLike,
    *,
    engine: str = TEXTBOOK,
    limit: int = 2,
    most_nodes: int = MOST_NODES["svg"],
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    **reading: Unpack[Reading],
) -> Tree:
    """Return the tree that `wb solve --tree` writes. Its nodes are numbered as the search met them.

    Beyond `most_nodes`, the smallest subtrees are folded into their roots.

    >>> tree = search_tree("1..4.4....4.4..1", engine="textbook:forward")
    >>> tree.nodes[1]["label"], tree.graph["solutions"]
    ('r1c2=2', 2)
    """
    parsed, found = as_puzzle(puzzle, **reading), list[tuple[Puzzle, Enumeration]]()
    row_for(Solve(limit, time_limit, engine, tree_nodes=most_nodes, searches=found), parsed)
    return tree_of(*found[0], engine)


def tree_of(puzzle: Puzzle, found: Enumeration, engine: str) -> Tree:
    """Raises `UnmetRequestError` if the search left no tree."""
    if not found.tree or found.refusal or found.fault:
        cause = found.refusal or found.fault or "the engine had to be stopped"
        raise UnmetRequestError(f"there is no search tree: {cause}")
    root, name = found.tree[0], shortest_name(engine)
    totals = {"nodes": root.nodes - 1, "dead_ends": root.dead_ends, "solutions": root.solutions}
    ending = "time ran out" if found.timed_out else "stopped at the limit" if found.is_enough else "complete"
    figures = (counted(count, what[:-1].replace("_", " ")) for what, count in totals.items())
    title = f"{name}: {', '.join(figures)}; {ending}"
    tree = Tree(version=FORMAT_VERSION, title=title, puzzle=str(puzzle), engine=name, ending=ending)
    tree.graph.update(totals)
    for node in found.tree:
        tree.add_node(node.number, **_about(node, puzzle))
        if node.parent is not None:
            tree.add_edge(node.parent, node.number)
    return tree


def _about(node: Node, puzzle: Puzzle) -> dict[str, object]:
    about: dict[str, object] = {"label": "start"}
    if node.placement:
        cell, digit = puzzle.rules.cell_name(node.placement[0]), node.placement[1]
        about = {"label": f"{cell}={puzzle.spelled(grid_text([digit]))}", "cell": cell}
        about["digit"] = puzzle.rules.face(digit)
    kind = FOLDED if node.nodes > 1 and not node.children else node.outcome.value
    counts = ("depth", "forced", "options", "dead_ends", "solutions")
    return about | {"kind": kind, "below": node.nodes - 1} | {name: getattr(node, name) for name in counts}


def tree_text(tree: Tree, format_: str) -> str:
    """Return the content of a file in one of the formats that `MOST_NODES` lists."""
    if format_ == "dot":
        return dot_text(tree, _dot_style, lambda link: {}, ordering="out")
    return to_graphml(tree) if format_ == "graphml" else tree_svg(tree)


def _dot_style(about: Mapping[str, Any]) -> dict[str, object]:
    _, fill, outline = _LOOKS[_look_of(about)]
    shape = {"shape": "box3d" if about["kind"] == FOLDED else "box", "style": "filled"}
    return {"label": "\n".join(_lines([about])), **shape, "fillcolor": fill, "color": outline}


def _look_of(about: Mapping[str, Any]) -> str:
    return "way" if about["kind"] == Outcome.BRANCH and about["solutions"] else str(about["kind"])


def _lines(run: list[Mapping[str, Any]]) -> list[str]:
    """Return what the box for a node says, or for a run of nodes that each have one child."""
    last, lines = run[-1], [about["label"] for about in run]
    lines[-1] = _MARKS.get(last["kind"], "") + lines[-1]
    if len(lines) > _LONGEST_RUN:
        lines[1:-1] = [f"⋮ {len(lines) - 2} more"]
    if forced := sum(about["forced"] for about in run):
        lines.append(f"+{forced} forced")
    if last["kind"] == FOLDED:
        lines.append(f"{last['below']:,} below")
        if last["solutions"]:
            lines.append(f"✓ {last['solutions']:,}")
    return lines


def tree_svg(tree: Tree) -> str:
    """Draw a tree that `search_tree` gave. The search goes down, and from left to right."""
    runs = _runs(tree)
    children = {top: list(tree.successors(run[-1])) for top, run in runs.items()}
    lines = {top: _lines([tree.nodes[node] for node in run]) for top, run in runs.items()}
    widths = {top: 10 + max(width_of(line, _SIZE) for line in each) for top, each in lines.items()}
    heights = {top: 7 + _LEADING * len(each) for top, each in lines.items()}
    places = _places(children, widths, heights)
    links, boxes = [], []
    for top, run in runs.items():
        about, at = tree.nodes[run[-1]], places[top]
        for child in children[top]:
            look = "way" if tree.nodes[child]["solutions"] else "branch"
            fork = places[child].imag - _DROP / 2
            path = f"M{svg.pair(at + heights[top] * 1j)}V{fork:.1f}H{places[child].real:.1f}v{_DROP / 2}"
            line = tag("path", d=path, stroke=_LOOKS[look][2], stroke_width=2.5 if look == "way" else 1)
            links.append((look == "way", line))
        boxes.append(_box(at, widths[top], heights[top], _look_of(about), lines[top]))
    width = max(places[top].real + widths[top] / 2 for top in runs) + 3
    height = max(places[top].imag + heights[top] for top in runs) + 3
    drawn = [svg.group((line for _, line in sorted(links, key=lambda link: link[0])), fill="none"), *boxes]
    room, used = max(width, 640), {_look_of(tree.nodes[run[-1]]) for run in runs.values()}
    parts = [
        svg.paragraphs(tree.graph["title"], room, bold=True),
        svg.flow((_key(look) for look in _LOOKS if look in used), room, gap=_GAP),
        Figure(width, height, joined(drawn)),
    ]
    return svg.document(svg.stacked(parts, gap=14), tree.graph["title"], margin=16)


def _runs(tree: Tree) -> dict[int, list[int]]:
    """Group the nodes into boxes, each under its first. An only child shares its parent's box."""
    runs: dict[int, list[int]] = {}
    run_of: dict[int, list[int]] = {}
    for node in sorted(tree):
        parent = next(tree.predecessors(node), None)
        is_only = parent and tree.out_degree(parent) == 1 and tree.nodes[parent]["options"] == 1
        run_of[node] = run_of[parent] if parent and is_only else runs.setdefault(node, [])
        run_of[node].append(node)
    return runs


def _places(
    children: Mapping[int, list[int]], widths: Mapping[int, float], heights: Mapping[int, int]
) -> dict[int, complex]:
    """Return the middle of each box's top. Subtrees are pushed together until their outlines meet."""
    outlines: dict[int, list[tuple[float, float]]] = {}  # for each row of a subtree, its left and right
    offsets: dict[int, float] = {}
    for top in sorted(children, reverse=True):
        rows: list[tuple[float, float]] = []
        for child in children[top]:
            own = outlines.pop(child)
            overlaps = (a[1] - b[0] + _GAP for a, b in zip(rows, own, strict=False))
            shift = offsets[child] = max(overlaps, default=0)
            own = [(left + shift, right + shift) for left, right in own]
            shared = [(a[0], b[1]) for a, b in zip(rows, own, strict=False)]
            rows = shared + rows[len(shared) :] + own[len(shared) :]
        middle = offsets[children[top][-1]] / 2 if rows else 0
        for child in children[top]:
            offsets[child] -= middle
        outlines[top] = [(-widths[top] / 2, widths[top] / 2), *((a - middle, b - middle) for a, b in rows)]
    places = {0: complex(-min(left for left, _ in outlines[0]), 0)}
    row = [0]
    while row:
        below = places[row[0]].imag + max(heights[top] for top in row) + _DROP
        for top in row:
            places |= {each: complex(places[top].real + offsets[each], below) for each in children[top]}
        row = [child for top in row for child in children[top]]
    return places


def _box(at: complex, width: float, height: float, look: str, lines: list[str]) -> str:
    _, fill, outline = _LOOKS[look]
    cards = (
        tag("rect", x=at.real - width / 2 + step, y=at.imag + step, width=width, height=height, rx=4)
        for step in ([3, 0] if look == FOLDED else [0])
    )
    words = (svg.text(line, at + (_LEADING * row + 1) * 1j) for row, line in enumerate(lines, 1))
    shapes = svg.group(cards, fill=fill, stroke=outline)
    return joined([shapes, svg.group(words, font_size=_SIZE, text_anchor="middle", fill=INK)])


def _key(look: str) -> Figure:
    width = 10 + width_of(words := _LOOKS[look][0], _SIZE)
    return Figure(width + 3, 23, _box(width / 2, width, 20, look, [words]))
