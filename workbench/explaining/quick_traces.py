"""The steps of a standard puzzle as JSON, from the moves that a kernel traced.

Nine steps in ten are singles. All of a single's record but its reasons recurs from puzzle to puzzle, so it
needs neither a search nor an `Explanation`. Only the other steps are searched for again, for their evidence.
"""

import functools
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from strategies import STANDARD, Candidate, House, Ladder, Position, Step
from strategies.catalogue import SINGLES
from strategies.ladder import rungs_of, still_useful
from strategies.scale import Er
from strategies.technique import Search
from strategies.tracer import Move, Tracer

from ..language import Wording
from .explanation import Explanation
from .paths import techniques_beyond
from .phrases import conclusion
from .reasons.singles import hidden_reasons, naked_reasons
from .records import effects_record

_HOUSES_OF = [sorted(STANDARD.houses_of(cell)) for cell in STANDARD.cells]

encoded = json.JSONEncoder(ensure_ascii=False).encode


def tracer_for(ladder: Ladder) -> Tracer:
    return Tracer(_deepened(ladder))


def _deepened(ladder: Ladder) -> Ladder:
    return Ladder(ladder.name, ladder.techniques + techniques_beyond(ladder, STANDARD))


@functools.lru_cache(maxsize=1 << 14)
def bare_line(move: Move) -> str:
    """Return the JSON of a move's technique and effects."""
    return encoded(effects_record(Step(*move)))


class Teller:
    """This gives the JSON of `Explanation.record` for the moves of a ladder's tracer."""

    def __init__(self, wording: Wording, ladder: Ladder) -> None:
        self._wording, self._ladder = wording.on(STANDARD), ladder
        self._rungs = {each.id: rung for rung in rungs_of(_deepened(ladder)) for each in rung}
        self._frame = functools.cache(self._new_frame)

    def lines(self, position: Position, moves: Iterable[Move], search: Search) -> Iterator[str]:
        """Raises `TimeoutError`."""
        found: list[Step] = []  # unique rectangles come several at a time
        for technique, placements, _ in moves:
            if technique in SINGLES:
                yield self._single(technique, placements[0], position)
                position = position.place(placements[0])
            else:
                found = found or list(still_useful(search.find(self._rungs[technique], position), position))
                step = found.pop(0)
                yield encoded(Explanation(step, self._wording, self._ladder).record)
                position = position.after(step)

    def _single(self, technique: str, single: Candidate, position: Position) -> str:
        if technique == "naked-single":
            house, difficulty = None, Er.NAKED_SINGLE
            reasons = [naked_reasons(single, position, self._wording)]
        else:
            house, difficulty = _house_of(single, position)
            reasons = hidden_reasons(single, house, position, self._wording)
        head, end, tail = self._frame(technique, single, house, difficulty)
        return f"{head}{encoded(self._wording.sentences([*reasons, end]))}{tail}"

    def _new_frame(
        self, technique: str, single: Candidate, house: House | None, difficulty: Er
    ) -> tuple[str, str, str]:
        """Return the JSON before the text, the text's last sentence, and the JSON after it."""
        step = Step(
            technique, (single,), cells=(single.cell,), digits=(single.digit,), difficulty=difficulty / 10
        )
        step = replace(step, houses=(house,) if house else ())
        record = Explanation(step, self._wording, self._ladder).record
        head, tail = encoded(record | {"text": None}).split("null")
        return head, conclusion(step, self._wording), tail


def _house_of(single: Candidate, position: Position) -> tuple[House, Er]:
    """The kernel takes a house with one empty cell first, and else the first in the order of `HOUSES`."""
    (cell, digit), candidates = single, position.candidates
    houses = _HOUSES_OF[cell]
    if len(candidates[cell]) == 1:
        for house in houses:
            if sum(not position.digits[each] for each in house.cells) == 1:
                return house, Er.HIDDEN_SINGLE
    house = next(house for house in houses if len(position.places(house, digit)) == 1)
    return house, Er.SINGLE_IN_BOX if house.kind == "box" else Er.SINGLE_IN_LINE
