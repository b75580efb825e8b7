"""Rules that are too wide for the other techniques, such as full rank. The exact solver stands in."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from ...position import Position
from ...relations import beyond_techniques
from ...rules import Rules
from ...step import Demand, Step
from ..counting.solver import HIGHEST_LIMIT, Solver, solver_of_thread
from .board import DemandKind
from .reasoner import lost_between

MOST_CONFLICTS = 5000  # for one rule by itself, which is passed over if it takes more


def wide_rules(position: Position, time_limit: float | None) -> Iterator[Step]:
    """A candidate is false if no way to finish the grid under its houses and one wide rule has it.

    Where no single rule shows anything, all the rules are searched together, for one cell.
    """
    rules, masks, solver = position.rules, position.masks, solver_of_thread()
    step = Step("wide-rule", position=position)
    with solver.stopwatch:
        solver.stopwatch.limit(time_limit)
        for clue in beyond_techniques(rules):
            with contextlib.suppress(TimeoutError):
                left = _kept(solver, replace(rules, constraints=(clue,)), masks, MOST_CONFLICTS)
                if lost := lost_between(masks, left):
                    demand = Demand(DemandKind.OTHER, tuple(clue.cells), constraint=clue)
                    step = replace(step, eliminations=lost, demand=demand)
                    break
        else:
            lost = lost_between(masks, _kept(solver, rules, masks, HIGHEST_LIMIT))
            first = min((cell for cell, _ in lost), key=lambda cell: masks[cell].bit_count(), default=None)
            step = replace(step, eliminations=tuple(each for each in lost if each.cell == first))
    if step.eliminations:
        yield replace(step, cells=tuple(dict.fromkeys(cell for cell, _ in step.eliminations)))


def _kept(solver: Solver, rules: Rules, masks: list[int], most_conflicts: int) -> list[int]:
    """Return the digits that each cell has in some solution under some rules, as masks."""
    solver.begin(rules, masks, most_conflicts)
    grids = list(solver.witnesses())
    return [sum({1 << grid[cell] - 1 for grid in grids}) for cell in rules.cells]
