"""Canonical forms: two puzzles have the same one exactly if a symmetry turns one into the other."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from strategies.jit import allocate
from strategies.rules import digits_in
from strategies.standard.minlex import Minlex, minlex_some
from strategies.variants.clue import Frozen, spelling_of
from strategies.variants.grids import box_of

from ...batch.kit import Kit
from ...puzzles.game_ids import is_game_id, puzzle_for_id
from ...puzzles.puzzle import About, Puzzle
from ...support.errors import WorkbenchError
from .shuffling import LINE_ORDERS
from .symmetries import Symmetry, turned_ways

Node = tuple[str | int, ...]  # of a grid's graph: its kind, and then what tells it from the others
_KINDS = ("way", "band", "line", "digits", "digit", "given", "struck")


class Canonicaliser:
    """This is one thread's kernel for the minlex forms of standard grids."""

    def __init__(self) -> None:
        self._job = allocate(Minlex)
        self._givens = np.frombuffer(memoryview(self._job.givens).cast("B"), "S81")  # type: ignore[arg-type]
        self._forms = np.frombuffer(memoryview(self._job.forms).cast("B"), "S81")  # type: ignore[arg-type]

    def forms(self, givens: bytes | bytearray) -> NDArray[np.bytes_]:
        """Return the forms of the first grids, which have 81 characters each."""
        count = self._job.count = len(givens) // 81
        self._givens[:count] = np.frombuffer(givens, "S81")
        return self._forms[: minlex_some(self._job)].copy()


def load_canonicaliser() -> None:
    minlex_some.load()


def canonical_form(puzzle: Puzzle, kit: Kit) -> Puzzle:
    if _has_minlex_form(puzzle):
        return Puzzle(kit.tool(Canonicaliser).forms(puzzle.givens.encode())[0].decode())
    return tidied(symmetry_to_form(puzzle, kit).image_of(puzzle))


def symmetry_to_form(puzzle: Puzzle, kit: Kit) -> Symmetry:
    """Find a symmetry that turns a puzzle into its canonical form, but for the order of its clues."""
    if _has_minlex_form(puzzle):
        return _symmetry_between(puzzle.givens, canonical_form(puzzle, kit).givens)
    if box := box_of(puzzle.rules):
        return _by_labelling(puzzle, box)
    return min(_smallest_of_each_turn(puzzle), key=lambda each: each[0])[1]


def tidied(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with its clues in one order, each written in one way."""
    clues = {each.tidied() if isinstance(each, Frozen) else each for each in puzzle.rules.constraints}
    rules = replace(puzzle.rules, constraints=tuple(sorted(clues, key=spelling_of)))
    return replace(puzzle, rules=rules, about=About())


def _has_minlex_form(puzzle: Puzzle) -> bool:
    return puzzle.is_standard and not puzzle.marks


def _smallest_of_each_turn(puzzle: Puzzle) -> Iterator[tuple[tuple[object, ...], Symmetry]]:
    """A variant has few turns, so all are tried. Each digit is made as low as the clues allow."""
    for turn, image, relabellings in turned_ways(puzzle):
        rules = tidied(image).rules
        symmetry = turn.then(relabellings.choose(_by_appearance(image), rules.digits))
        marks = symmetry.image_of(puzzle).marks if puzzle.marks else ""
        houses, clues = [house.key for house in rules.houses], list(map(spelling_of, rules.constraints))
        yield (houses, symmetry.grid(puzzle.givens), marks, clues), symmetry


def _by_appearance(puzzle: Puzzle) -> list[int]:
    """Return the digits in the order in which they are first given, or else first struck out."""
    size, marks, givens = puzzle.rules.size, puzzle.marks or "", digits_in(puzzle.givens)
    return sorted(
        puzzle.rules.digits,
        key=lambda digit: (
            [given != digit for given in givens],
            [sign != "." for sign in marks[digit - 1 :: size]],
        ),
    )


def _by_labelling(puzzle: Puzzle, box: tuple[int, int]) -> Symmetry:
    """A plain grid has too many arrangements to try, so a canonical labelling of its graph chooses one."""
    rules, (height, width) = puzzle.rules, box
    # For the rows and for the columns: how many there are, and how many make a band.
    ways = [(rules.rows, height), (rules.columns, 1 if height == 1 else width)]
    edges: list[tuple[Node, Node]] = [(("digit", digit), ("digits",)) for digit in rules.digits]
    for way, (count, together) in enumerate(ways):
        edges += [(("way", way), ("band", way, band)) for band in range(count // together)]
        edges += [(("band", way, line // together), ("line", way, line)) for line in range(count)]
    for kind, cell, digit in _marked(puzzle):
        row, column = rules.place_of(cell)
        ends: list[Node] = [("line", 0, row), ("line", 1, column), ("digit", digit)]
        edges += [((kind, cell, digit), end) for end in ends]
    rank = _canonical_ranks(edges)
    rows, columns = (
        sorted(range(count), key=lambda line: (rank["band", way, line // together], rank["line", way, line]))
        for way, (count, together) in enumerate(ways)
    )
    cells = np.array(rules.in_rows(rules.cells))[rows][:, columns]
    first, second = ((together, rank["way", way]) for way, (_, together) in enumerate(ways))
    arranged = Symmetry(tuple((cells if first < second else cells.T).ravel().tolist()), tuple(rules.digits))
    order = _by_appearance(arranged.image_of(puzzle))
    return arranged.then([order.index(digit) + 1 for digit in rules.digits])


def _marked(puzzle: Puzzle) -> Iterator[tuple[str, int, int]]:
    yield from (("given", cell, digit) for cell, digit in enumerate(digits_in(puzzle.givens)) if digit)
    if puzzle.marks:
        start = puzzle.position
        yield from (("struck", *candidate) for candidate in start.unmarked if candidate not in start)


def _canonical_ranks(edges: list[tuple[Node, Node]]) -> dict[Node, int]:
    """Tell where each node stands in the canonical form of a graph."""
    import igraph

    nodes = {node: number for number, node in enumerate(dict.fromkeys(itertools.chain(*edges)))}
    pairs = [(nodes[one], nodes[other]) for one, other in edges]
    graph = igraph.Graph(len(nodes), pairs, vertex_attrs={"node": list(nodes)})
    colours = [_KINDS.index(node[0]) for node in nodes]
    canonical = graph.permute_vertices(graph.canonical_permutation(color=colours))
    return {node: rank for rank, node in enumerate(canonical.vs["node"])}


def _symmetry_between(givens: str, image: str) -> Symmetry:
    """Find a symmetry that turns a standard grid into another of its class."""
    start, goal = (np.frombuffer(digits_in(grid), np.uint8) for grid in (givens, image))
    _, firsts, labels = np.unique(goal, return_index=True, return_inverse=True)
    wanted = goal.reshape(9, 9) > 0
    for cells in (np.arange(81).reshape(9, 9), np.arange(81).reshape(9, 9).T):
        row_orders, column_orders = (  # each line must get the right number of clues
            LINE_ORDERS[((start[cells] > 0).sum(axis)[LINE_ORDERS] == wanted.sum(axis)).all(axis=1)]
            for axis in (1, 0)
        )
        for rows in row_orders:
            orders = cells[rows][:, column_orders].transpose(1, 0, 2).reshape(-1, 81)
            moved = start[orders]
            fits = (moved == moved[:, firsts[labels]]) & ((moved > 0) == (goal > 0))
            for order in orders[fits.all(axis=1)]:
                digits = dict(zip(start[order].tolist(), goal.tolist(), strict=True))
                unused = (digit for digit in range(1, 10) if digit not in goal)
                relabelling = tuple(digits.get(digit) or next(unused) for digit in range(1, 10))
                return Symmetry(tuple(order.tolist()), relabelling)
    raise WorkbenchError("no symmetry turns the one grid into the other")


def game_id_of(puzzle: Puzzle, text: str = "") -> str | None:
    """Return the ID on its line of text or above it.

    Other collections have hex keys too, so it must rebuild the puzzle.
    """
    for word in filter(is_game_id, [puzzle.about.id, *re.findall(r"[\w-]+", text)]):
        with contextlib.suppress(WorkbenchError):
            if tidied(puzzle_for_id(word)) == tidied(puzzle):
                return str(word.lower())
    return None
