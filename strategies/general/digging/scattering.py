"""Clues of any kinds, scattered over a solution so that none overlaps or crosses another."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from ...rules import Constraint, Rules
from ...variants.clue import Form, tidied
from ...variants.places import Spot
from ...variants.sampling import Dice, Sampler, Solution

# How many cells the clues of a form stand on, for each cell of the grid. Kinds of one form share that out.
_SHARES = {
    Form.LINE: 0.55, Form.CAGE: 0.6, Form.EDGE: 0.9, Form.CORNER: 0.7, Form.CELL: 0.3, Form.OUTSIDE: 2.0,
}  # fmt: skip


def scattered(
    kinds: Sequence[Sequence[Sampler]], solution: Solution, rules: Rules, dice: Dice
) -> list[list[Constraint]]:
    """Return the clues of each kind, which may have several samplers. They take turns, so each finds room."""
    forms = Counter(samplers[0].form for samplers in kinds)
    crowding = math.sqrt(len(forms.keys() - {Form.OUTSIDE}))
    taken: set[Spot] = set()
    drawn: set[Constraint] = set()  # a diagonal has the same total from either end

    def clues_of(samplers: Sequence[Sampler]) -> Iterator[Constraint]:
        form = samplers[0].form
        room = _SHARES[form] * len(rules.grid_cells) / forms[form] / (1 if form is Form.OUTSIDE else crowding)
        for sampler, place in dice.shuffled((each, place) for each in samplers for place in each.places):
            if room <= 0:
                return
            if (clue := sampler.at(place, solution, dice, taken)) and tidied(clue) not in drawn:
                taken.update(sampler.spots(clue))
                drawn.add(tidied(clue))
                room -= len(clue.cells if sampler.grows else place)
                yield clue

    turns = list(itertools.zip_longest(*map(clues_of, kinds)))
    return [[turn[kind] for turn in turns if turn[kind]] for kind in range(len(kinds))]
