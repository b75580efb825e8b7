"""Where a joint fails if a false candidate is put into it, for the telling."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from ...jit import bits
from ...position import Position
from ...rules import Candidate, Cell, House
from ...step import Demand, Joint
from ..reasoning.demands import sights_of
from .filler import filler


class Failure(NamedTuple):
    """This says what a candidate leaves of some cells, and the part of the joint that then cannot be filled.

    Without a part, the cells are two that must differ, and are left the same digit.
    """

    forced: dict[Cell, tuple[int, ...]]
    part: Demand | House | None = None


def failure_of(joint: Joint, supposed: Candidate, position: Position) -> Failure | None:
    """Return None if going from part to part does not show where the joint fails."""
    rules, sights, cells = position.rules, sights_of(position.rules), joint.cells
    start = position.masks
    start[supposed.cell] = 1 << supposed.digit - 1
    parts: dict[Joint, Demand | House] = {Joint((each,)): each for each in joint.demands}
    parts |= {Joint((), (each,)): each for each in joint.houses}

    def spread(masks: Sequence[int]) -> list[int]:
        left = list(masks)
        for cell in (cell for cell in cells if masks[cell].bit_count() == 1):
            for other in sights[cell].intersection(cells):
                left[other] &= ~masks[cell]
        return left

    def fails(part: Joint, masks: Sequence[int]) -> bool:
        return not filler().narrowed(part, rules, spread(masks))[part.cells[0]]

    def forced(masks: Sequence[int], among: Sequence[Cell]) -> dict[Cell, tuple[int, ...]]:
        return {cell: tuple(bits(masks[cell] << 1)) for cell in among if masks[cell] != start[cell]}

    masks = start
    while not (broken := next((part for part in parts if fails(part, masks)), None)):
        before = spread(masks)
        narrowed = [filler().narrowed(part, rules, before) for part in parts]
        after = list(masks)
        for left, cell in itertools.product(narrowed, cells):
            if left[cell] != before[cell] or left[cell].bit_count() == 1:
                after[cell] &= left[cell]
        if after == masks or not all(after):
            return None
        masks = after
        for a, b in itertools.combinations(forced(masks, cells), 2):
            if masks[a] == masks[b] and masks[a].bit_count() == 1 and b in sights[a]:
                return Failure(forced(masks, (a, b)))
    for cell in sorted(forced(masks, cells), key=lambda cell: -masks[cell].bit_count()):
        if fails(broken, looser := [*masks[:cell], start[cell], *masks[cell + 1 :]]):
            masks = looser
    return Failure(forced(masks, cells), parts[broken])
