"""The hints for a position: its mistakes if it has any, and else the next step or all that are on offer."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from strategies import Ladder, Position, Step
from strategies.soundness import UnsoundStepError

from ..language import Wording
from ..puzzles.puzzle import Puzzle, Status
from ..support.errors import UnmetRequestError
from ..tasks.proper import ImproperPuzzleError
from .drafts import false_candidates, true_candidates, what_is_left
from .explanation import Explanation
from .mistakes import Mistakes, find_mistakes, within
from .paths import all_steps, next_step


@dataclass(frozen=True)
class Hints:
    wording: Wording
    mistakes: Mistakes | None = None
    steps: Sequence[Explanation] = ()
    lack: str = ""  # why there is no sound step, unless the grid is full

    def laid_out(self, format_: str, *, nudge: bool) -> str:
        """Return them as `text`, `compact` or `json`."""
        if format_ == "json":
            mistakes = {"mistakes": self.mistakes.record} if self.mistakes else {}
            return json.dumps({"steps": [step.record for step in self.steps], **mistakes}, ensure_ascii=False)
        if self.mistakes:
            return self.mistakes.text(self.wording)
        notes = [step.note for step in self.steps[:1] if step.note and format_ == "text"]
        if nudge:
            return "\n".join([*notes, *dict.fromkeys(step.nudge for step in self.steps)])
        if format_ == "compact":
            return "\n".join(step.compact for step in self.steps)
        return "\n\n".join([*notes, *map(str, self.steps)])


def hints_for(
    position: Position,
    puzzle: Puzzle | None,
    ladder: Ladder,
    wording: Wording,
    *,
    technique: str | None,
    every: bool,
    time_limit: float | None,
    partial: bool,
) -> Hints:
    """Mistakes can be found only if the puzzle is given. Raises `UnmetRequestError`."""
    try:
        if puzzle is not None:
            if mistakes := find_mistakes(position, puzzle, partial=partial, time_limit=time_limit):
                return Hints(wording, mistakes)
            position = within(position, puzzle)
        found = (all_steps if every else next_step)(
            position, ladder=ladder, technique=technique, time_limit=time_limit, partial=partial
        )
    except ImproperPuzzleError as error:
        if puzzle is None and error.status in (Status.CLASH, Status.NO_SOLUTION):
            raise ImproperPuzzleError(f"{error}\n{wording.say('hint.check')}", error.status) from error
        raise
    except UnsoundStepError as error:
        if not technique:
            raise
        unsound = Explanation(error.step, wording)  # its author wants to see it
        return Hints(wording, steps=[unsound], lack=str(error))
    except TimeoutError:
        raise UnmetRequestError(wording.say("hint.timed-out")) from None
    steps = [found] if isinstance(found, Step) else found or []
    if steps or position.is_full:
        climbed = None if technique else ladder
        return Hints(wording, steps=[Explanation(step, wording, climbed) for step in steps])
    name = wording.technique(technique or "")
    if technique and not ladder.offered[technique].applies_to(position.rules):
        return Hints(wording, lack=wording.say("variant.inapplicable", name=name))
    lack = [wording.say("hint.absent" if technique else "hint.none", name=name)]
    if partial and not technique:
        false = false_candidates(position, true_candidates(position, time_limit))
        lack.append(what_is_left(false, wording.on(position.rules)))
    return Hints(wording, lack=wording.sentences(lack))
