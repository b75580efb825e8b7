"""Telling whether a solved puzzle of any rules has been met before, in some disguise."""

from collections import defaultdict
from typing import TYPE_CHECKING, Generic, TypeVar

from ..puzzle import Puzzle
from .forms import canon

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")


class Repeats(Generic[T]):
    """A standard puzzle is known by its canonical form, and any other by a graph of how its parts meet."""

    def __init__(self) -> None:
        self._forms: dict[str, T] = {}
        self._alike = defaultdict[int, list[tuple[Puzzle, str, T]]](list)

    def first_like(self, puzzle: Puzzle, solution: str, name: T) -> T:
        """The name of the first such puzzle, which is this one's if it is new."""
        if puzzle.is_standard and not puzzle.marks:
            return self._forms.setdefault(canon(puzzle), name)
        import networkx as nx

        graph = _graph_of(puzzle, solution)
        alike = self._alike[hash(tuple(sorted(nx.get_node_attributes(graph, "kind").values())))]
        for other, its_solution, its_name in alike:
            if nx.vf2pp_is_isomorphic(graph, _graph_of(other, its_solution), node_label="kind"):
                return its_name
        alike.append((puzzle, solution, name))
        return name


def _graph_of(puzzle: Puzzle, solution: str) -> "nx.Graph[int]":
    """Each cell is joined to its houses, its clues and its digit. No node tells its place or its value."""
    import networkx as nx

    rules, start = puzzle.rules, puzzle.position
    parts: list[tuple[object, tuple[int, ...]]] = [("house", house.cells) for house in rules.houses]
    parts += [((type(clue), getattr(clue, "total", None)), clue.cells) for clue in rules.constraints]
    parts += [
        ("digit", tuple(c for c in rules.cells if solution[c] == sign)) for sign in sorted(set(solution))
    ]
    graph = nx.Graph((node, cell) for node, (_, cells) in enumerate(parts, len(solution)) for cell in cells)
    kinds = [*(hash((bool(start.digits[c]), len(start.candidates[c]))) for c in rules.cells)]
    kinds += (hash(kind) for kind, _ in parts)
    for _ in range(4):  # then few nodes are of one kind, and few graphs need comparing
        kinds = [hash((kind, *sorted(kinds[n] for n in graph[node]))) for node, kind in enumerate(kinds)]
    nx.set_node_attributes(graph, dict(enumerate(kinds)), "kind")
    return graph
