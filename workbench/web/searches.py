"""What the editor works out about a draft. Each search ends at once when its kit is cancelled."""

import re
from collections.abc import Iterable

from strategies import Candidate, Position
from strategies.variants.clue import Form, drawn_cells, form_of, with_number

from ..batch.kit import Kit
from ..engines.backtracking import Backtracking
from ..engines.engine import Limits
from ..engines.verdicts import examine, true_digits
from ..game.replies import Tone
from ..game.state import State
from ..game.words import Words
from ..language import Wording
from ..puzzles.clue_names import suggested_name
from ..puzzles.iss import item_for
from ..puzzles.placing import parts_of
from ..puzzles.puzzle import Status
from ..support.errors import WorkbenchError
from ..tasks.checking.diagnosis import COUNT_LIMIT, Examination
from ..tasks.checking.findings import (
    minimality_finding,
    reductions_finding,
    suggestions_finding,
)
from ..tasks.checking.suggestions import Bench, Suggestion
from .answers import Answer
from .boards import board_of
from .sheets import Sheet, state_in
from .verdicts import advice_on, laid_out, names_for

GLANCE = Limits(1000, 0.25, 1)  # for a first count, which says how far it got
_STAND_IN = 17  # a number that shows where a clue's item has its own


class Searches:
    def __init__(self, kit: Kit, wording: Wording, time_limit: float) -> None:
        self._kit, self._wording, self._time_limit = kit, wording, time_limit

    @property
    def _engine(self) -> Backtracking:
        return self._kit.tool(Backtracking)

    def count(self, sheet: Sheet, is_glance: bool = False) -> Answer:
        puzzle, say = state_in(sheet).puzzle, self._wording.say
        limits = GLANCE if is_glance else Limits(COUNT_LIMIT, self._time_limit, 1)
        verdict, found = examine(puzzle, self._engine, limits)
        reply = Words(self._wording).verdict(puzzle, verdict)
        heading = reply.heading
        is_exact = not (found.timed_out or found.is_enough)
        if verdict.status in (Status.MULTIPLE_SOLUTIONS, Status.TIMEOUT) and found.found:
            heading = say("web.editor.count" if is_exact else "web.editor.at-least", count=found.found)
        elif found.timed_out and is_glance:
            heading = say("web.editor.counting")
        return {
            "heading": heading,
            "tone": reply.tone if is_exact else Tone.NEUTRAL,
            "count": found.found,
            "isExact": is_exact,
        }

    def candidates(self, sheet: Sheet) -> Answer:
        """Draw the digits that each cell has in some solution. One that may have any is left empty."""
        puzzle = state_in(sheet).puzzle
        rules, every = puzzle.rules, true_digits(puzzle, self._engine, self._time_limit)
        forced = tuple(min(digits) if len(digits) == 1 else 0 for digits in every)
        shown = tuple(digits if 1 < len(digits) < rules.size else frozenset() for digits in every)
        board = board_of(Position(forced, shown, rules=rules), puzzle, self._wording)
        told = [[] if given else sorted(each) for given, each in zip(board["givens"], every, strict=True)]
        return {"board": board | {"digits": board["givens"], "candidates": told, "isTrue": True}}

    def advice(self, sheet: Sheet) -> Answer:
        state = state_in(sheet)
        return advice_on(state, self._wording.on(state.rules), self._engine, self._time_limit)

    def spare(self, sheet: Sheet) -> Answer:
        """Find what a puzzle with one solution can do without."""
        state, wording = state_in(sheet), self._wording
        names = names_for(state, wording)
        examination = Examination(state.puzzle, self._engine, self._time_limit)
        givens, rules = examination.redundant_clues(), examination.redundant_rules()
        findings = [minimality_finding(givens, rules, names)]
        if reductions := examination.reductions(rules):
            findings.append(reductions_finding(reductions, names))
        return {
            "findings": laid_out(findings, state),
            "cells": [cell for cell, _ in givens],
            "clues": [at for at, part in enumerate(parts_of(state.rules)) if part in rules],
        }

    def suggestions(self, sheet: Sheet, kind: str) -> Answer:
        """Find the best clues of a kind to add."""
        state = state_in(sheet)
        try:
            name = suggested_name(kind)
        except WorkbenchError:
            return {"findings": [{"text": self._wording.say("web.editor.not-suggested"), "mends": []}]}
        return self._offered(Bench(state.puzzle, self._kit, self._time_limit).suggestions([name]), state)

    def values(self, sheet: Sheet, clue: int) -> Answer:
        """Count the solutions for each number that a clue could have."""
        state = state_in(sheet)
        item = "~".join(item_for(with_number(parts_of(state.rules)[clue], _STAND_IN), state.rules))
        item = re.sub(rf"(?<=~){_STAND_IN}(?=[~_]|$)", "?", item, count=1)
        return self._offered(Bench(state.puzzle, self._kit, self._time_limit).values(item), state, "tried")

    def _offered(self, found: Iterable[Suggestion], state: State, key: str = "suggestions") -> Answer:
        """Each button says what its clue leaves, and can point out where it stands."""
        finding = suggestions_finding(found := list(found), names_for(state, self._wording), key=key)
        (answer,) = laid_out([finding], state, most=None)
        for mend, label, each in zip(answer["mends"], finding.items, found, strict=True):
            form = Form.CELL if isinstance(each.added, Candidate) else form_of(each.added, state.rules)
            mend |= {"label": label, "figure": {"form": form, "cells": drawn_cells(each.added)}}
        return {"findings": [answer]}
