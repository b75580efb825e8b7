"""The puzzle as clauses for a SAT solver.

Variable `cell * size + digit` is true if that cell, from 0, holds that digit, from 1. The later
variables follow from those, so the formula has exactly one model for each solution.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from strategies import Cell, Distinct, Linear
from strategies.layers import MOST_STATES, Layers
from strategies.problem import FALSE, TRUE, FlatRelation, problem_for
from strategies.relations import Connected, Partition

from ..puzzles.puzzle import Puzzle
from .engine import allowed_digits

Clause = Sequence[int]
MOST_CLAUSES = 3_000_000


def dimacs_text(puzzle: Puzzle) -> str:
    formula = Formula(puzzle)
    lines = [
        f"c variable cell * {puzzle.rules.size} + digit: that cell, from 0, holds that digit, from 1",
        f"p cnf {formula.variables} {len(formula.clauses)}",
        *(" ".join(map(str, [*clause, 0])) for clause in formula.clauses),
    ]
    return "\n".join([*lines, ""])


_TOO_LARGE = f"its rules need more than {MOST_CLAUSES:,} clauses; try mzn or cpsat"


class Formula:
    """This has a puzzle's clauses. If they would be too many, it raises `ValueError` before writing any."""

    def __init__(self, puzzle: Puzzle, check_time: Callable[[], None] = lambda: None) -> None:
        self._rules = rules = puzzle.rules
        problem = problem_for(rules)
        self.variables, relations, needed = len(problem.variables) * rules.size, problem.relations(), 0
        for relation in relations:
            check_time()
            if (needed := needed + _most_clauses(relation, rules.size)) > MOST_CLAUSES:
                raise ValueError(_TOO_LARGE)
        clauses: list[Clause] = []
        for cell in problem.variables:
            clauses += _exactly_one([self.holds(cell, digit) for digit in rules.digits])
            allowed = allowed_digits(puzzle, cell) if cell in rules.cells else [FALSE, TRUE]
            if len(allowed) == 1:
                clauses.append([self.holds(cell, allowed[0])])
            else:
                clauses += [[-self.holds(cell, digit)] for digit in rules.digits if digit not in allowed]
        for relation in relations:
            check_time()
            clauses += self._clauses_for(relation)
        self.clauses = list(dict.fromkeys(map(tuple, clauses)))

    def holds(self, cell: Cell, digit: int) -> int:
        return cell * self._rules.size + digit

    def _clauses_for(self, relation: FlatRelation) -> Iterator[Clause]:
        cells, digits = relation.cells, self._rules.digits
        if isinstance(relation, Distinct):
            for digit in digits:
                places = [self.holds(cell, digit) for cell in cells]
                yield from _exactly_one(places) if len(cells) == len(digits) else _at_most_one(places)
        elif isinstance(relation, Connected):
            yield from self._piece(relation)
        elif isinstance(relation, Partition):
            yield from self._regions(relation)
        elif len(cells) > 2:
            yield from self._path_through(cells, relation.layers(len(digits)))
        else:
            for row in itertools.product(digits, repeat=len(cells)):
                if not relation.holds(row):
                    yield [-self.holds(cell, digit) for cell, digit in zip(cells, row, strict=True)]

    def _path_through(self, cells: Sequence[Cell], layers: Layers) -> Iterator[Clause]:
        """Each state and each move has a variable. A move is taken exactly if its state and digit hold."""
        states: defaultdict[tuple[int, int], int] = defaultdict(self._new_variable)
        yield [states[0, 0]]
        for place, (cell, moves) in enumerate(zip(cells, layers, strict=True)):
            supports: dict[int, list[int]] = {self.holds(cell, digit): [] for digit in self._rules.digits}
            for state, digit, after in moves:
                move = self._new_variable()
                origin, sign, goal = states[place, state], self.holds(cell, digit), states[place + 1, after]
                yield [move, -origin, -sign]
                for implied in (origin, sign, goal):
                    yield [-move, implied]
                    supports.setdefault(implied, []).append(move)
            yield from ([-implied, *moves] for implied, moves in supports.items())

    def _piece(self, piece: Connected) -> Iterator[Clause]:
        """Round by round, find the members that are so many steps from the first.

        The last round has them all.
        """
        clauses: list[Clause] = []

        def either(*literals: int) -> int:
            result = self._new_variable()
            clauses.extend([[-result, *literals], *([result, -each] for each in literals)])
            return result

        digits = sorted(piece.digits.intersection(self._rules.digits))
        members = [either(*(self.holds(cell, digit) for digit in digits)) for cell in piece.cells]
        reached = [-either(-member, *members[:place]) for place, member in enumerate(members)]
        for _ in range(_rounds(piece)):
            near = [
                either(own, *(reached[at] for at in others))
                for own, others in zip(reached, piece.neighbours, strict=True)
            ]
            reached = [-either(-member, -each) for member, each in zip(members, near, strict=True)]
        clauses += [members, *([-member, each] for member, each in zip(members, reached, strict=True))]
        if piece.count is not None:
            at_least = [-either(), *[either()] * (min(piece.count, len(members)) + 1)]
            for member in members:
                at_least[1:] = [
                    either(more, -either(-member, -fewer)) for fewer, more in itertools.pairwise(at_least)
                ]
            clauses += [[at_least[-2]], [-at_least[-1]]] if 0 < piece.count <= len(members) else [[either()]]
        yield from clauses

    def _regions(self, partition: Partition) -> Iterator[Clause]:
        pairs = list(zip(partition.members, partition.labels, strict=True))
        for label, piece in partition.pieces.items():
            yield from self._piece(piece)
            for digit in self._rules.digits:
                places = [self._new_variable() for _ in pairs]
                for place, (cell, own) in zip(places, pairs, strict=True):
                    both = self.holds(cell, digit), self.holds(own, label)
                    yield from ([place, -both[0], -both[1]], [-place, both[0]], [-place, both[1]])
                yield from (_exactly_one if partition.size == self._rules.size else _at_most_one)(places)

    def _new_variable(self) -> int:
        self.variables += 1
        return self.variables


def _at_most_one(variables: Sequence[int]) -> list[Clause]:
    return [(-one, -other) for one, other in itertools.combinations(variables, 2)]


def _exactly_one(variables: Sequence[int]) -> list[Clause]:
    return [variables, *_at_most_one(variables)]


def _rounds(piece: Connected) -> int:
    return min(piece.count or len(piece.cells), len(piece.cells)) - 1


def _most_clauses(relation: FlatRelation, size: int) -> int:
    length = len(relation.cells)
    if isinstance(relation, Connected):
        return 16 * length * length
    if isinstance(relation, Partition):
        return size * size * length * length // 8
    if isinstance(relation, Distinct):
        return size * math.comb(length, 2)
    if isinstance(relation, Linear) and length * length * size > 10 * MOST_STATES:
        raise ValueError(_TOO_LARGE)  # even counting its states would take long
    return 5 * sum(map(len, relation.layers(size))) if length > 2 else int(size**length)
