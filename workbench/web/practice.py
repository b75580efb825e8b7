"""The questions of the Practice view."""

import random
from dataclasses import replace

from strategies import Candidate, Ladder, Technique
from strategies.proofs.marks import Marks

from ..drawing.puzzle_picture import rules_for
from ..explaining import Explanation, next_step
from ..explaining.exercises import Outcome, exercise_for, judge, ladders_with, practicable
from ..explaining.lessons import idea_of
from ..explaining.phrases import fact
from ..explaining.shortening import BRAIDS
from ..formats.ladders import find_technique
from ..game.replies import Tone
from ..language import Wording
from .answers import Answer
from .boards import board_of
from .sheets import Sheet, sheet_at, state_in
from .walks import walk_of

Picks = list[list[int]]  # each a cell and a digit

_TONES = {Outcome.RIGHT: Tone.GOOD, Outcome.FALSE: Tone.BAD}


class Practice:
    def __init__(self, ladder: Ladder, wording: Wording) -> None:
        self._ladder, self._wording = ladder, wording

    def techniques(self) -> Answer:
        families: dict[str, list[Answer]] = {}
        for technique in practicable(self._ladder).values():
            key = f"web.family.{technique.family}"
            family = self._wording.say(key if self._wording.has(key) else "web.family.custom")
            name = self._wording.technique(technique)
            families.setdefault(family, []).append({"id": technique.id, "name": name})
        return {"families": [{"name": name, "techniques": listed} for name, listed in families.items()]}

    def exercise(self, technique: str) -> Answer:
        return {"sheet": sheet_at(*exercise_for(self._named(technique), self._ladder, random.Random()))}

    def task(self, technique: str, sheet: Sheet) -> Answer:
        state, chosen = state_in(sheet), self._named(technique)
        step, wording = judge(chosen, state.position, [], []).step, self._wording.on(state.rules)
        return {
            "name": wording.technique(chosen),
            "lesson": idea_of(chosen, wording),
            "rules": rules_for(state.puzzle, wording),
            "nudge": Explanation(step, wording, self._ladder).nudge,
            "places": bool(step.placements),
            "board": board_of(state.position, state.puzzle, wording),
        }

    def board(self, sheet: Sheet, placed: Picks, removed: Picks) -> Answer:
        state = state_in(sheet)
        return {"board": board_of(state.position, state.puzzle, self._wording, _marks(placed, removed))}

    def verdict(self, technique: str, sheet: Sheet, placed: Picks, removed: Picks) -> Answer:
        """Judge an answer. Its board rings the marks that are not right, and flags those that are false."""
        state = state_in(sheet)
        marks, wording = _marks(placed, removed), self._wording.on(state.rules)
        found = judge(self._named(technique), state.position, marks.placements, marks.eliminations)
        facts = [fact(each, wording) for each in found.placements]
        facts += [fact(each, wording, False) for each in found.eliminations]
        amiss = () if found.outcome is Outcome.INCOMPLETE else (*found.placements, *found.eliminations)
        wrong = [cell for cell, _ in amiss if found.outcome is Outcome.FALSE]
        is_longer = found.outcome is Outcome.UNFOUNDED and technique in BRAIDS
        key, marks = "longer" if is_longer else found.outcome, replace(marks, assumptions=amiss)
        return {
            "text": wording.say(f"web.verdict.{key}", facts=wording.listing(facts), count=len(facts)),
            "tone": _TONES.get(found.outcome, Tone.NEUTRAL),
            "board": board_of(state.position, state.puzzle, wording, marks, wrong=wrong),
        }

    def walk(self, technique: str, sheet: Sheet, placed: Picks, removed: Picks, inner: int = 0) -> Answer:
        """Walk through the instance that an answer comes closest to."""
        state, chosen, marks = state_in(sheet), self._named(technique), _marks(placed, removed)
        step = judge(chosen, state.position, marks.placements, marks.eliminations).step
        return walk_of(step, state.puzzle, self._wording, Ladder(technique, [chosen]), inner)

    def ladder(self, technique: str, sheet: Sheet) -> Answer:
        """Name the ladder on which Study takes this technique next. The command line's has no name."""
        position = state_in(sheet).position
        for ladder in ladders_with(self._named(technique), self._ladder):
            if (step := next_step(position, ladder=ladder, time_limit=None)) and step.technique == technique:
                return {"ladder": "" if ladder is self._ladder else ladder.name}
        return {"ladder": ""}

    def _named(self, technique: str) -> Technique:
        return find_technique(technique, practicable(self._ladder).values())


def _marks(placed: Picks, removed: Picks) -> Marks:
    placements, eliminations = (tuple(Candidate(*pick) for pick in picks) for picks in (placed, removed))
    return Marks(placements=placements, eliminations=eliminations)
