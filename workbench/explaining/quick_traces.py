"""The JSON of a standard puzzle's singles, without a search or an `Explanation` for each.

Nine steps in ten are singles. All of a single's record but its reasons recurs from puzzle to puzzle.
"""

import functools
import json
from dataclasses import replace

from strategies import STANDARD, Candidate, House, Ladder, Position, Step

from ..language import Wording
from .explanation import Explanation
from .phrases import conclusion
from .reasons.singles import hidden_reasons, naked_reasons

NAKED, HIDDEN = "naked-single", "hidden-single"

_FULL_HOUSE, _IN_BOX, _IN_LINE, _NAKED = 1.0, 1.2, 1.5, 2.3  # their difficulties
_HOUSES_OF = [sorted(STANDARD.houses_of(cell)) for cell in STANDARD.cells]
_encoded = json.JSONEncoder(ensure_ascii=False).encode


class SingleLines:
    def __init__(self, wording: Wording, ladder: Ladder) -> None:
        self._wording, self._ladder = wording.on(STANDARD), ladder
        self._frame = functools.cache(self._new_frame)

    def line(self, technique: str, single: Candidate, position: Position) -> str:
        """Return what `Explanation.record` gives for the single that the ladder's kernel takes."""
        if technique == NAKED:
            house, difficulty, reasons = None, _NAKED, [naked_reasons(single, position, self._wording)]
        else:
            house, difficulty = _house_of(single, position)
            reasons = hidden_reasons(single, house, position, self._wording)
        head, end, tail = self._frame(technique, single, house, difficulty)
        return f"{head}{_encoded(self._wording.sentences([*reasons, end]))}{tail}"

    def _new_frame(
        self, technique: str, single: Candidate, house: House | None, difficulty: float
    ) -> tuple[str, str, str]:
        """Return the JSON before the text, the text's last sentence, and the JSON after it."""
        step = Step(technique, (single,), cells=(single.cell,), digits=(single.digit,), difficulty=difficulty)
        step = replace(step, houses=(house,) if house else ())
        head, tail = _encoded(Explanation(step, self._wording, self._ladder).record | {"text": None}).split(
            "null"
        )
        return head, conclusion(step, self._wording), tail


def _house_of(single: Candidate, position: Position) -> tuple[House, float]:
    """The kernel takes a house with one empty cell first, and else the first in the order of `HOUSES`."""
    (cell, digit), candidates = single, position.candidates
    houses = _HOUSES_OF[cell]
    if len(candidates[cell]) == 1:
        for house in houses:
            if sum(not position.digits[each] for each in house.cells) == 1:
                return house, _FULL_HOUSE
    house = next(house for house in houses if len(position.places(house, digit)) == 1)
    return house, _IN_BOX if house.kind == "box" else _IN_LINE
