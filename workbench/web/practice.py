"""The questions of the Practice view."""

import random

from strategies import Candidate, Ladder, Step, Technique
from strategies.proofs.marks import Marks

from ..drawing.puzzle_picture import rules_for
from ..explaining import Explanation
from ..explaining.exercises import Verdict, exercise_for, judge, practicable
from ..explaining.lessons import idea_of
from ..explaining.phrases import effects
from ..game.replies import Tone
from ..ladders import find_technique
from ..language import Wording
from .boards import board_of
from .jobs import Answer
from .sheets import Sheet, sheet_at, state_in
from .walks import walk_of

Picks = list[list[int]]  # each a cell and a digit

_TONES = {Verdict.RIGHT: Tone.GOOD, Verdict.FALSE: Tone.BAD}


class Practice:
    def __init__(self, ladder: Ladder, wording: Wording) -> None:
        self._ladder, self._wording = ladder, wording

    def techniques(self) -> Answer:
        families: dict[str, list[Answer]] = {}
        for technique in practicable(self._ladder).values():
            key = f"web.family.{technique.family}"
            family = self._wording.say(key if self._wording.has(key) else "web.family.custom")
            families.setdefault(family, []).append(
                {"id": technique.id, "name": self._wording.technique(technique)}
            )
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
        marks = Marks(placements=_candidates(placed), eliminations=_candidates(removed))
        return {"board": board_of(state.position, state.puzzle, self._wording, marks)}

    def verdict(self, technique: str, sheet: Sheet, placed: Picks, removed: Picks) -> Answer:
        state = state_in(sheet)
        found = judge(self._named(technique), state.position, _candidates(placed), _candidates(removed))
        listed = effects(
            Step(technique, (*found.placements,), (*found.eliminations,)), self._wording.on(state.rules)
        )
        count = len(found.placements) + len(found.eliminations)
        is_longer = found.verdict is Verdict.UNFOUNDED and technique in ("whip", "braid")
        return {
            "text": self._wording.say(
                f"web.verdict.{'longer' if is_longer else found.verdict}", effects=listed, count=count
            ),
            "tone": _TONES.get(found.verdict, Tone.NEUTRAL),
        }

    def walk(self, technique: str, sheet: Sheet, placed: Picks, removed: Picks, inner: int = 0) -> Answer:
        """Of the instance that an answer comes closest to."""
        state, chosen = state_in(sheet), self._named(technique)
        step = judge(chosen, state.position, _candidates(placed), _candidates(removed)).step
        return walk_of(step, state.puzzle, self._wording, Ladder(technique, [chosen]), inner)

    def _named(self, technique: str) -> Technique:
        return find_technique(technique, practicable(self._ladder).values())


def _candidates(picks: Picks) -> tuple[Candidate, ...]:
    return tuple(Candidate(cell, digit) for cell, digit in picks)
