"""From the chances of each cell to one reading, with the help of the rules.

Nearly every printed puzzle has one solution, so a reading with one is far likelier than the eye alone says.
But misprints exist: the rules weigh only so much, and so they never overrule a digit that is plain to see.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from strategies import Cell
from strategies.rules import grid_text

from ...puzzles.puzzle import Puzzle
from .digits import Array

MISPRINT = 0.004  # the weight of a reading without one solution, against 1 for a proper puzzle
SLIP = 0.01  # likewise of each wrong digit that a player may have entered, against the right one
SURE = 0.95
PLAUSIBLE = 0.002
MOST_READINGS = 300

Solver = Callable[[Puzzle], list[str]]  # gives up to two solutions


class Settled(NamedTuple):
    digits: Array  # 0 where there is none
    settled: set[Cell]  # the eye was unsure, and the rules decided
    doubtful: set[Cell]
    solution: str | None = None


def settle_givens(chances: Array, solve: Solver) -> Settled:
    """`chances` has a row for each cell: of no given, and of each digit."""
    weighed: list[tuple[float, Array, str | None]] = []
    for digits, chance in itertools.islice(_likeliest(chances), MOST_READINGS):
        if weighed and chance < PLAUSIBLE * max(weight for weight, *_ in weighed):
            break
        solutions = solve(Puzzle(as_text(digits)))
        solution = solutions[0] if len(solutions) == 1 else None
        weighed.append((chance * (1 if solution else MISPRINT), digits, solution))
    _, best, solution = max(weighed, key=lambda reading: reading[0])
    seen = chances[range(81), best]
    if solution is None:  # the rules are no help, and the fault may be in any cell that is less than plain
        return Settled(best, set(), _cells(seen < 0.99))
    weights = np.array([weight for weight, *_ in weighed])
    belief = weights @ np.array([digits == best for _, digits, _ in weighed]) / weights.sum()
    if weights.max() < MISPRINT * (1 - weights.sum()) * 0.2:  # too many readings were left untried
        belief = seen
    return Settled(best, _cells((seen < SURE) & (belief >= SURE)), _cells(belief < SURE), solution)


def settle_progress(chances: Array, solution: str | None) -> Settled:
    """Players are mostly right, but a wrong entry that is plain to see stays."""
    belief = chances.copy()
    if solution:
        belief[:, 1:] *= np.where(np.array(list(solution), int)[:, None] == np.arange(1, 10), 1, SLIP)
        belief /= belief.sum(axis=1, keepdims=True)
    best = np.where(chances[:, 0] > 0.5, 0, belief.argmax(axis=1))
    seen = chances[range(81), best]
    # No rule says that a cell is empty.
    is_sure = np.where(best > 0, (belief.max(axis=1) >= SURE) | (seen >= 0.99), seen >= 0.8)
    return Settled(best, _cells(is_sure & (best > 0) & (seen < SURE)), _cells(~is_sure))


def as_text(digits: Array) -> str:
    return grid_text(digits.tolist())


def _likeliest(chances: Array) -> Iterator[tuple[Array, float]]:
    """Yield whole readings with their chances, from the likeliest down."""
    first = chances.argmax(axis=1)
    odds = chances / chances.max(axis=1, keepdims=True)
    changes = [(cell, digit) for cell, digit in np.argwhere(odds > PLAUSIBLE) if digit != first[cell]]
    changes.sort(key=lambda change: -odds[change])
    waiting: list[tuple[float, tuple[int, ...]]] = [(-chances.max(axis=1).prod(), ())]
    while waiting:
        against, chosen = heapq.heappop(waiting)
        made = dict(changes[n] for n in chosen)
        if len(made) == len(chosen):
            digits = first.copy()
            digits[list(made)] = list(made.values())
            yield digits, -against
        # Each set of changes is reached once: by adding the next change, or by swapping its last for that.
        if (following := chosen[-1] + 1 if chosen else 0) < len(changes):
            further = against * odds[changes[following]]
            heapq.heappush(waiting, (further, (*chosen, following)))
            if chosen:
                heapq.heappush(waiting, (further / odds[changes[chosen[-1]]], (*chosen[:-1], following)))


def _cells(holds: Array) -> set[Cell]:
    return set(np.flatnonzero(holds).tolist())
