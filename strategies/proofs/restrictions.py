"""Which restricted digit joins which of a step's almost locked sets."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from ..position import Position
from ..rules import PEERS, Cell
from ..step import Step


class Restriction(NamedTuple):
    """At most one of two sets holds the digit."""

    digit: int
    first: tuple[Cell, ...]
    second: tuple[Cell, ...]


def places_in(position: Position, cells: Iterable[Cell], digit: int) -> list[Cell]:
    return sorted({cell for cell in cells if digit in position.candidates[cell]})


def restrictions_of(step: Step, position: Position) -> list[Restriction]:
    """Those of an `als-xz` or an `als-xy-wing`."""
    if not (hinge := step.subset_cells):
        return [Restriction(digit, step.cells, step.extra_cells) for digit in step.subset_digits]
    choices = (
        [Restriction(x, step.cells, hinge), Restriction(y, step.extra_cells, hinge)]
        for x, y in itertools.permutations(step.subset_digits)
    )
    return next(choice for choice in choices if all(_holds(each, position) for each in choice))


def _holds(restriction: Restriction, position: Position) -> bool:
    digit, first, second = restriction
    these, those = places_in(position, first, digit), places_in(position, second, digit)
    return bool(these and those) and all(PEERS[cell].issuperset(those) for cell in these)
