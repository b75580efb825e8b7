"""The chain of a modern step: its nodes in order, and where each link lies."""

import itertools
from collections.abc import Iterator

from ..jit import bits
from ..position import Position
from ..rules import STANDARD, Candidate, Cell
from ..standard.modern.chains import ChainSearch, regrow
from ..standard.tables import NONE
from ..step import ChainKey, Step
from ..technique import Search
from .nodes import Place, ProofNode
from .parts import digits_among

_Group = tuple[tuple[Cell, ...], int]  # a digit is in one of some cells


def nodes_of(step: Step, key: ChainKey) -> list[ProofNode]:
    """Return a chain's nodes. The first is OFF, and then they are ON and OFF in turn."""
    groups = _of_shape(step, key) if step.cells else _searched(key, step.before)
    return [
        ProofNode(Candidate(cells[0], digit), index % 2 == 1, more_cells=cells[1:])
        for index, (cells, digit) in enumerate(groups)
    ]


def _of_shape(step: Step, key: ChainKey) -> list[_Group]:
    start, end, (digit,) = key.premise // 9, key.conclusion // 9, step.extra_digits
    if step.technique == "w-wing":
        (bridge,) = step.digits
        near, far = next(
            (near, far)
            for near, far in itertools.permutations(step.cells)
            if STANDARD.houses_with(start, near) and STANDARD.houses_with(far, end)
        )
        inner = [((cell,), bridge) for cell in (start, near, far, end)]
        return [((start,), digit), *inner, ((end,), digit)]
    (line,) = (house for house in step.houses if start in house.cells)
    near_side = tuple(cell for cell in step.cells if cell in line.cells)
    far_side = tuple(cell for cell in step.cells if cell not in line.cells)
    ends = tuple(cell for cell in step.extra_cells if cell != start)
    return [(cells, digit) for cells in ((start,), near_side, far_side, ends)]


def _searched(key: ChainKey, position: Position) -> list[_Group]:
    with Search() as search:
        memory = search.workspace.memory(ChainSearch)
        regrow(search.workspace.board_for(position), memory, key.mode, key.premise)
        tree, numbers = memory.tree, []
        link = tree.ons[: tree.count].index(key.conclusion)
        while link != NONE:
            numbers += [tree.ons[link], tree.offs[link]]
            link = tree.parents[link]
        return [(tuple(bits(memory.web.nodes[n].cells)), n % 9 + 1) for n in reversed(numbers)]


def weak_place(first: ProofNode, second: ProofNode, step: Step) -> Place:
    """Return the house or the cell in which two groups clash."""
    if first.candidate.digit != second.candidate.digit:
        return {"house": None, "cell": first.cells[0]}
    houses = STANDARD.houses_with(*first.cells, *second.cells)
    return {"house": max(houses, key=lambda house: house in step.cover_houses, default=None), "cell": None}


def strong_place(first: ProofNode, second: ProofNode, step: Step) -> Place:
    """Return the house, the cell or the smallest set that needs one of two groups."""
    cells, digits = {*first.cells, *second.cells}, {first.candidate.digit, second.candidate.digit}
    position = step.before
    if len(digits) == 1:
        houses = (h for h in STANDARD.houses_with(*cells) if cells.issuperset(position.places(h, *digits)))
        return {"house": max(houses, key=lambda house: house in step.houses), "cell": None}
    if len(cells) == 1 and len(position.candidates[first.cells[0]]) == 2:
        return {"house": None, "cell": first.cells[0]}
    return min(_sets_around(cells, digits, position), key=lambda place: len(place["als"]))


def _sets_around(cells: set[Cell], digits: set[int], position: Position) -> Iterator[Place]:
    """Yield the almost locked sets that have two digits in some cells only."""
    marks = position.candidates
    for house in STANDARD.houses_with(*cells):
        others = [cell for cell in house.cells if marks[cell] and marks[cell].isdisjoint(digits)]
        for count in range(len(others) + 1):
            for added in itertools.combinations(others, count):
                als = tuple(sorted((*cells, *added)))
                if len(digits_among(position, als)) == len(als) + 1:
                    yield {"house": house, "cell": None, "als": als}
