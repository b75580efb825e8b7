"""Laying out a graph without cycles in layers, so that every edge points downwards."""

import itertools
import statistics
from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

import networkx as nx

N = TypeVar("N", bound=Hashable)

SWEEPS = 12
LANE = 14  # the width of an edge that passes through a layer


class Spot(NamedTuple):
    x: float
    layer: int


class Layering(NamedTuple, Generic[N]):
    nodes: dict[N, Spot]
    edges: dict[tuple[N, N], list[Spot]]  # where each passes the layers between its ends
    width: float


def lay_out(widths: dict[N, float], edges: Sequence[tuple[N, N]]) -> Layering[N]:
    """Place nodes of these widths, with few crossings and each near its neighbours.

    >>> lay_out({"a": 10, "b": 10, "c": 10}, [("a", "b"), ("a", "c")]).nodes
    {'a': Spot(x=10.0, layer=0), 'b': Spot(x=5.0, layer=1), 'c': Spot(x=15.0, layer=1)}
    """
    index = {node: number for number, node in enumerate(widths)}
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(index.values())
    graph.add_edges_from((index[start], index[end]) for start, end in edges)
    depth, room = _depths(graph), list(widths.values())
    passes = {}
    for start, end in edges:  # a long edge gets a stand-in node in each layer that it passes
        layers = range(depth[index[start]] + 1, depth[index[end]])
        passes[start, end] = stand_ins = range(len(room), len(room) + len(layers))
        room += [LANE] * len(layers)
        depth.update(zip(stand_ins, layers, strict=True))
        graph.remove_edge(index[start], index[end])
        nx.add_path(graph, [index[start], *stand_ins, index[end]])
    rows: list[list[int]] = [[] for _ in range(max(depth.values()) + 1)]
    for number in nx.dfs_preorder_nodes(graph):
        rows[depth[number]].append(number)
    x = _spread(graph, _untangle(graph, rows), room)
    left = min(x[number] - room[number] / 2 for number in graph)
    spots = {number: Spot(round(x[number] - left, 1), depth[number]) for number in graph}
    return Layering(
        {node: spots[number] for node, number in index.items()},
        {edge: [spots[number] for number in stand_ins] for edge, stand_ins in passes.items()},
        max(spots[number].x + room[number] / 2 for number in graph),
    )


def _depths(graph: "nx.DiGraph[int]") -> dict[int, int]:
    depth = {node: layer for layer, nodes in enumerate(nx.topological_generations(graph)) for node in nodes}
    for node in graph:
        if not graph.pred[node] and graph.succ[node]:  # a fact that stands alone goes where it is used
            depth[node] = min(depth[child] for child in graph.succ[node]) - 1
    return depth


def _untangle(graph: "nx.DiGraph[int]", rows: list[list[int]]) -> list[list[int]]:
    """Sort each row by where its neighbours are, down and up in turn, and keep the best order."""
    place = {node: index for row in rows for index, node in enumerate(row)}

    def crossings() -> int:
        between_rows = ([(place[a], place[b]) for a in row for b in graph.succ[a]] for row in rows)
        pairs = (pair for edges in between_rows for pair in itertools.combinations(edges, 2))
        return sum((a - c) * (b - d) < 0 for (a, b), (c, d) in pairs)

    fewest, best = crossings(), [*map(list, rows)]
    for sweep in range(SWEEPS):
        if not fewest:
            break
        neighbours = graph.succ if sweep % 2 else graph.pred
        for row in reversed(rows) if sweep % 2 else rows:
            row.sort(key=lambda node: statistics.fmean([place[n] for n in neighbours[node]] or [place[node]]))
            place.update((node, index) for index, node in enumerate(row))
        if (count := crossings()) < fewest:
            fewest, best = count, [*map(list, rows)]
    return best


def _spread(graph: "nx.DiGraph[int]", rows: list[list[int]], room: list[float]) -> dict[int, float]:
    x = dict.fromkeys(graph, 0.0)
    for sweep in range(SWEEPS + 1):
        for row in reversed(rows) if sweep % 2 else rows:
            wishes = [statistics.fmean([x[n] for n in nx.all_neighbors(graph, node)] or [0]) for node in row]
            x.update(zip(row, _pack(wishes, [room[node] for node in row]), strict=True))
    return x


def _pack(wishes: list[float], widths: list[float]) -> list[float]:
    """Return the centres nearest to the wishes that keep their order and do not overlap."""
    centres = [right - width / 2 for right, width in zip(itertools.accumulate(widths), widths, strict=True)]
    blocks: list[list[float]] = []  # nodes that touch, by the shift that each would like
    for wish, centre in zip(wishes, centres, strict=True):
        blocks.append([wish - centre])
        while len(blocks) > 1 and statistics.fmean(blocks[-2]) > statistics.fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = (statistics.fmean(block) for block in blocks for _ in block)
    return [centre + shift for centre, shift in zip(centres, shifts, strict=True)]
