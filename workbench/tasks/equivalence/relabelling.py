"""Which changes of the digits keep a puzzle's rules.

A relation's fillings are the paths of its smallest automaton. So a relabelling keeps the rules exactly
if it extends to an automorphism of a graph of those automata, whose moves are joined to their digits.
"""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

from strategies import Allowed, Constraint, Distinct, Linear, Rules
from strategies.layers import Layers
from strategies.relations import AnyRelation, Connected, Nested, Partition, relations_in, stored
from strategies.variants import SameValues


class Relabellings:
    """These are the changes of the digits that keep some constraints."""

    def __init__(self, constraints: Iterable[Constraint], rules: Rules) -> None:
        # Matching groups ask the same of every digit, though each of their relations counts one.
        relations = (
            each for rule in constraints if not isinstance(rule, SameValues) for each in relations_in(rule)
        )
        size = rules.size
        self._digits = range(1, size + 1)
        self._automata = frozenset(filter(None, (automaton_of(relation, rules) for relation in relations)))
        self._is_fixed = any(_graph_of(frozenset([each]), size).is_rigid for each in self._automata)

    def keep(self, changes: dict[int, int]) -> bool:
        """Tell whether one of them changes some digits in this way."""
        if self._is_fixed:
            return all(old == new for old, new in changes.items())
        if not self._automata:
            return True
        return _graph_of(self._automata, len(self._digits)).allows(tuple(changes.items()))

    def choose(self, order: Iterable[int], preferred: Sequence[int]) -> tuple[int, ...]:
        """Return what the digits from 1 become, if each in turn takes the first preferred one that it can."""
        changes: dict[int, int] = {}
        for old in order:
            free = (new for new in preferred if new not in changes.values())
            changes[old] = next(new for new in free if self.keep(changes | {old: new}))
        return tuple(changes[digit] for digit in self._digits)


def automaton_of(relation: AnyRelation, rules: Rules) -> Layers | None:
    """A long sum stands in as the order of the digits, and with no direction if it holds upside down."""
    steps = list(itertools.pairwise(rules.digits))
    if isinstance(relation, Connected):
        return Allowed([0], [(rules.stored(digit),) for digit in relation.digits]).layers(rules.size)
    if isinstance(relation, Nested | Partition):  # these are taken to need every digit as it is
        return Allowed([0, 1], steps).layers(rules.size)
    relation = stored(relation, [rules.lowest] * len(relation.cells))
    if isinstance(relation, Linear):
        weights = tuple(relation.terms.values())
        if len(weights) <= 2:
            return (
                Linear(range(len(weights)), relation.total, weights).layers(rules.size) if weights else None
            )
        if sum(weights) * (rules.size + 1) == 2 * relation.total:
            steps += [(higher, lower) for lower, higher in steps]
        return Allowed([0, 1], steps).layers(rules.size)
    return None if isinstance(relation, Distinct) else relation.layers(rules.size)


class _Graph:
    """This is the graph of some automata. Its first nodes are the digits."""

    def __init__(self, automata: Iterable[Layers], size: int) -> None:
        import igraph

        self._colours, edges = [0] * size, []
        nodes: dict[object, int] = {}
        palette: dict[object, int] = {}

        def node(colour: object, name: object) -> int:
            if (colour, name) not in nodes:
                nodes[colour, name] = len(self._colours)
                self._colours.append(palette.setdefault(colour, size + 1 + len(palette)))
            return nodes[colour, name]

        for number, layers in enumerate(automata):
            for place, moves in enumerate(layers):
                for state, digit, after in moves:
                    move = node((number, place, "move"), (state, digit))
                    ends = digit - 1, node((number, place), state), node((number, place + 1), after)
                    edges += [(move, end) for end in ends]
        self._graph: Any = igraph.Graph(len(self._colours), edges)
        self.allows = functools.lru_cache(maxsize=1 << 14)(self._allows)

    @functools.cached_property
    def is_rigid(self) -> bool:
        return bool(self._graph.count_automorphisms(color=self._colours) == 1)

    def _allows(self, changes: tuple[tuple[int, int], ...]) -> bool:
        before, after = self._colours.copy(), self._colours.copy()
        for colour, (old, new) in enumerate(changes, 1):
            before[old - 1] = after[new - 1] = colour
        return bool(self._graph.isomorphic_bliss(self._graph, color1=before, color2=after))


_graph_of = functools.lru_cache(maxsize=256)(_Graph)
