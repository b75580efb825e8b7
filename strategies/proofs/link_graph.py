"""A position's links as a networkx graph, and the classic ladder's forcing chain within it."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import networkx as nx

from ..position import Position
from ..relations import Distinct, Relation, owned_relations
from ..rules import STANDARD, Candidate, House
from ..standard.chains.links import Mode
from ..standard.chains.ranking import ChainKind, off, on
from ..step import ChainKey, Step
from .nodes import Place, Proof, ProofNode

if TYPE_CHECKING:
    _Graph = nx.Graph[Candidate]
else:
    _Graph = nx.Graph


class _Link(dict[str, Any]):
    """networkx's writers go through `items`, and take neither None, a `House` nor a constraint."""

    def items(self) -> Any:
        plain = {key: str(value) if isinstance(value, House) else value for key, value in super().items()}
        if "constraint" in plain:
            plain["constraint"] = repr(plain["constraint"])
        return {key: value for key, value in plain.items() if value is not None}.items()


class LinkGraph(_Graph):
    edge_attr_dict_factory = _Link


def link_graph(position: Position) -> LinkGraph:
    """Return the candidates of a position, with an edge between any two that cannot both hold.

    An edge's `kind` is `strong` if one of the two must hold, as they are a cell's only candidates
    or a digit's only places in a house, and otherwise `weak`. A strong link may serve as a weak
    one. Its `cell` or its `house` says where the link lies, and the other is None. A weak link
    that only a constraint makes has neither, but that `constraint`. In a file that networkx
    writes, a house is its name and None is left out.

    >>> graph = link_graph(Position.from_digits("1234567" + "." * 74))
    >>> graph.edges[Candidate(7, 8), Candidate(8, 8)]
    {'kind': 'strong', 'house': House(kind='row', number=1), 'cell': None}
    """
    position = getattr(position, "position", position)
    if not isinstance(position, Position):
        raise TypeError("link_graph takes a Position or a Puzzle; Position.from_digits makes one from text")
    return links_at(set(position), position)


def links_at(wanted: set[Candidate], position: Position) -> LinkGraph:
    """Return the links that have one of some candidates at an end."""
    graph = LinkGraph()
    graph.add_nodes_from(sorted(wanted))
    for rivals, place in _rival_groups(position, wanted):
        if len(rivals) == 2 and (place["house"] is None or len(place["house"].cells) == position.rules.size):
            graph.add_edge(*rivals, kind="strong", **place)
        else:
            pairs = (pair for pair in itertools.combinations(rivals, 2) if not wanted.isdisjoint(pair))
            graph.add_edges_from((pair for pair in pairs if not graph.has_edge(*pair)), kind="weak", **place)
    cells = {cell for cell, _ in wanted}
    for relation, constraint in owned_relations(position.rules):
        if not cells.isdisjoint(relation.cells):
            clashes = (pair for pair in _clashes(relation, wanted, position) if not graph.has_edge(*pair))
            graph.add_edges_from(clashes, kind="weak", house=None, cell=None, constraint=constraint)
    if position.rules.constraints:
        from ..general.arguments.clashes import clashes_in_sums

        for one, other, clue in clashes_in_sums(wanted, position):
            if not graph.has_edge(one, other):
                graph.add_edge(one, other, kind="weak", house=None, cell=None, constraint=clue)
    return graph


def _clashes(
    relation: Relation, wanted: set[Candidate], position: Position
) -> Iterator[tuple[Candidate, Candidate]]:
    """Yield equal digits in cells that must differ, and pairs that break a relation's last two cells."""
    marks = position.candidates
    empty = [cell for cell in dict.fromkeys(relation.cells) if marks[cell]]
    if isinstance(relation, Distinct):
        for a, b in itertools.combinations(empty, 2):
            equal = (d for d in sorted(marks[a] & marks[b]) if (a, d) in wanted or (b, d) in wanted)
            yield from ((Candidate(a, digit), Candidate(b, digit)) for digit in equal)
    elif len(empty) == 2:
        for one, other in itertools.product(*([Candidate(c, d) for d in sorted(marks[c])] for c in empty)):
            if one in wanted or other in wanted:
                filled = dict((one, other))
                if not relation.holds([filled.get(cell) or position.digits[cell] for cell in relation.cells]):
                    yield one, other


def _rival_groups(position: Position, wanted: set[Candidate]) -> Iterator[tuple[list[Candidate], Place]]:
    """Yield the groups around some candidates of which at most one holds. But for a short house, one must."""
    for cell in sorted({cell for cell, _ in wanted}):
        digits = sorted(position.candidates[cell])
        yield [Candidate(cell, digit) for digit in digits], {"house": None, "cell": cell}
    for house, digit in sorted({(each, d) for cell, d in wanted for each in position.rules.houses_of(cell)}):
        places = position.places(house, digit)
        yield [Candidate(cell, digit) for cell in places], {"house": house, "cell": None}


def implication_graph(links: LinkGraph) -> Proof:
    """Return what each candidate's being ON or OFF implies, among those that can lie inside a chain.

    Those are the ones with a strong link, as a chain enters or leaves every candidate by one.
    """
    strong = [(a, b) for a, b, link in links.edges(data=True) if link["kind"] == "strong"]
    nodes = {c: (ProofNode(c, False), ProofNode(c, True)) for pair in strong for c in pair}
    graph = Proof()
    for a, b in strong:
        graph.add_edges_from([(nodes[a][False], nodes[b][True]), (nodes[b][False], nodes[a][True])])
    graph.add_edges_from((nodes[a][True], nodes[b][False]) for a in nodes for b in links[a] if b in nodes)
    return graph


def forcing_chains(position: Position) -> Iterator[Step]:
    """If a being OFF turns b ON, one of the two holds, so every rival of both is false.

    The shortest chains come first, then those that remove most, then the lowest (a, b).
    `alternating` is the compiled twin, for batches.
    """
    groups = (rivals for rivals, _ in _rival_groups(position, set(position)))
    linked = {candidate for rivals in groups if len(rivals) == 2 for candidate in rivals}
    links = links_at(linked, position)  # no other link can matter to a chain
    implications = implication_graph(links)
    rivals = {candidate: frozenset(links[candidate]) for candidate, *_ in implications}
    starts = [node for node in implications if not node.holds]
    # All searches advance together, so none goes further than the chains that are asked for.
    layers = itertools.zip_longest(*(nx.bfs_layers(implications, [start]) for start in starts), fillvalue=[])
    for length, reached in enumerate(layers, 1):
        chains = [
            (a, b, doomed)
            for (a, *_), layer in zip(starts, reached, strict=True)
            for b, holds, *_ in layer
            if holds and a <= b and (doomed := rivals[a] & rivals[b])
        ]
        for a, b, doomed in sorted(chains, key=lambda chain: (-len(chain[2]), chain[:2])):
            first, last = (cell * position.rules.size + digit - 1 for cell, digit in (a, b))
            key = ChainKey(ChainKind.ALTERNATING, Mode.XY, off(first), on(last), length)
            if position.rules != STANDARD:  # no kernel can find it again
                nodes = nx.shortest_path(implications, ProofNode(a, False), ProofNode(b, True))
                path = [node.candidate for node in nodes]
                joints = [{}, *(links.edges[pair] for pair in itertools.pairwise(path))]
                key = key._replace(path=tuple(zip(path, (tuple(dict.items(j)) for j in joints), strict=True)))
            yield Step("forcing-chain", eliminations=tuple(sorted(doomed)), chain=key, position=position)
