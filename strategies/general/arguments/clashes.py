"""The weak links that a sum with a few empty cells makes."""

import itertools
from collections.abc import Collection, Iterator

from ...position import Position
from ...rules import Candidate, Constraint
from ..reasoning.demands import demands_of
from .counts import fillings_of

MOST_EMPTY = 4


def clashes_in_sums(
    wanted: Collection[Candidate], position: Position
) -> Iterator[tuple[Candidate, Candidate, Constraint]]:
    """Yield two candidates that no filling has together, of which one is wanted, and their clue.

    Any digit may fill the other cells, so a link does not depend on what has been removed there.
    """
    rules, marks = position.rules, position.candidates
    masks = [1 << digit - 1 if digit else (1 << rules.size) - 1 for digit in position.digits]
    for demand in demands_of(rules):
        empty = [(at, cell) for at, cell in enumerate(demand.cells) if marks[cell]]
        if not (demand.constraint and demand.weights and 2 < len(empty) <= MOST_EMPTY):
            continue
        if (rows := fillings_of(demand, rules, masks)) is None:
            continue
        for (first, a), (second, b) in itertools.combinations(empty, 2):
            together = set(zip(rows[:, first].tolist(), rows[:, second].tolist(), strict=True))
            for x, y in itertools.product(sorted(marks[a]), sorted(marks[b])):
                if (x, y) not in together and ((a, x) in wanted or (b, y) in wanted):
                    yield Candidate(a, x), Candidate(b, y), demand.constraint
