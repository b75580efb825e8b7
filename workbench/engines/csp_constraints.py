"""Each kind of relation as a constraint of python-constraint, which hides the digits that it rules out."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from constraint import AllDifferentConstraint, Constraint

from strategies import Allowed, Automaton, Cell, Distinct, Linear
from strategies.layers import Layers
from strategies.problem import FlatRelation
from strategies.relations import Connected, Partition

MOST_COMBINATIONS = 5000  # to go through for a cage, beyond which only its total is looked at

Options = Sequence[Collection[int]]  # for each cell of a relation, its digits


def constraint_for(
    relation: FlatRelation, size: int, distinct_groups: Iterable[frozenset[Cell]]
) -> Constraint:
    cells = frozenset(relation.cells)
    match relation:
        case Distinct() if len(cells) < len(relation.cells):
            return _Table(())
        case Distinct():
            return _EachDigitOnce() if len(cells) == size else AllDifferentConstraint()
        case Allowed():
            return _Table(relation.rows(size))
        case Automaton():
            return _Path(relation.layers(size))
        case Connected():
            return _Piece(relation)
        case Partition():
            return _Regions(relation)
    is_plain = relation.terms == dict.fromkeys(cells, 1) and math.comb(size, len(cells)) <= MOST_COMBINATIONS
    if is_plain and any(cells <= group for group in distinct_groups) and len(cells) == len(relation.cells):
        sets = itertools.combinations(range(1, size + 1), len(cells))
        return _Cage(relation, [frozenset(digits) for digits in sets if sum(digits) == relation.total])
    return _Total(relation)


class _EachDigitOnce(AllDifferentConstraint):  # type: ignore[misc]
    """As many different digits as there are leave none out, so a digit with one place goes there."""

    def __call__(
        self, cells: Sequence[Cell], domains: dict[Cell, Any], assigned: dict[Cell, int], forward: Any = False
    ) -> bool:
        if not super().__call__(cells, domains, assigned, forward):
            return False
        vacant = [domains[cell] for cell in cells if cell not in assigned]
        placed = [assigned.get(cell) for cell in cells]
        for digit in range(1, len(cells) + 1):
            if digit not in placed:
                places = [domain for domain in vacant if digit in domain]
                if not places:
                    return False
                if forward and len(places) == 1:
                    for other in set(places[0]) - {digit}:
                        places[0].hideValue(other)
        return True


class _Filter(Constraint):  # type: ignore[misc]
    def possible(self, options: Options) -> Options:
        """Return the digits that may still be part of a filling.

        With one for each cell, the answer must be exact.
        """
        raise NotImplementedError

    def __call__(
        self, cells: Sequence[Cell], domains: dict[Cell, Any], assigned: dict[Cell, int], forward: Any = False
    ) -> bool:
        possible = self.possible(
            [{assigned[cell]} if cell in assigned else set(domains[cell]) for cell in cells]
        )
        if not (possible and all(possible)):
            return False
        for cell, digits in zip(cells, possible, strict=True):
            if forward and cell not in assigned:
                for digit in [digit for digit in domains[cell] if digit not in digits]:
                    domains[cell].hideValue(digit)
                if not domains[cell]:
                    return False
        return True


class _Table(_Filter):
    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._rows = rows

    def possible(self, options: Options) -> Options:
        rows = self._rows
        for place, digits in enumerate(options):
            rows = [row for row in rows if row[place] in digits]
        return [set(column) for column in zip(*rows, strict=True)]


class _Path(_Filter):
    def __init__(self, layers: Layers) -> None:
        self._layers = layers

    def possible(self, options: Options) -> Options:
        states, taken = {0}, []
        for moves, digits in zip(self._layers, options, strict=True):
            taken.append([move for move in moves if move[0] in states and move[1] in digits])
            states = {after for _, _, after in taken[-1]}
        possible = []
        for layer in reversed(taken):
            onward = [move for move in layer if move[2] in states]
            states = {state for state, _, _ in onward}
            possible.append({digit for _, digit, _ in onward})
        return possible[::-1]


class _Piece(_Filter):
    def __init__(self, piece: Connected) -> None:
        self._piece = piece

    def possible(self, options: Options) -> Options:
        """What the first member cannot reach is no member."""
        piece = self._piece
        members = [place for place, digits in enumerate(options) if piece.digits.issuperset(digits)]
        apart = {place for place, digits in enumerate(options) if not piece.digits.isdisjoint(digits)}
        reached = members[:1] or list(apart)
        apart.difference_update(reached)
        for place in reached:
            reached += apart.intersection(piece.neighbours[place])
            apart.difference_update(piece.neighbours[place])
        if not reached or (piece.count is not None and not len(members) <= piece.count <= len(reached)):
            return []
        return [
            set(digits) - piece.digits if place in apart else digits for place, digits in enumerate(options)
        ]


class _Regions(_Filter):
    def __init__(self, partition: Partition) -> None:
        self._pieces = list(map(_Piece, partition.pieces.values()))

    def possible(self, options: Options) -> Options:
        digits, labels = options[: len(options) // 2], options[len(options) // 2 :]
        settled = [
            (*one, *other) for one, other in zip(digits, labels, strict=True) if len(one) == len(other) == 1
        ]
        for piece in self._pieces:
            labels = labels and piece.possible(labels)
        return [*digits, *labels] if labels and len(set(settled)) == len(settled) else []


class _Total(_Filter):
    def __init__(self, relation: Linear) -> None:
        self._weights, self._total = relation.weights, relation.total

    def possible(self, options: Options) -> Options:
        """What a digit leaves of the total must lie within the range of the other cells."""
        terms = list(zip(self._weights, options, strict=True))
        ranges = [sorted((weight * min(digits), weight * max(digits))) for weight, digits in terms]
        over, under = (self._total - sum(ends) for ends in zip(*ranges, strict=True))
        return [
            [digit for digit in digits if high + under <= weight * digit <= low + over]
            for (weight, digits), (low, high) in zip(terms, ranges, strict=True)
        ]


class _Cage(_Total):
    """This is a total of different digits."""

    def __init__(self, relation: Linear, combinations: list[frozenset[int]]) -> None:
        super().__init__(relation)
        self._combinations = combinations

    def possible(self, options: Options) -> Options:
        present = set[int]().union(*options)
        fitting = [
            each for each in self._combinations if each <= present and not any(map(each.isdisjoint, options))
        ]
        usable = set[int]().union(*fitting)
        return super().possible([usable.intersection(digits) for digits in options]) if fitting else []
