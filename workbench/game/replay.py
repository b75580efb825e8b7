"""Stepping through a game, with the verdict on each move: a technique, a guess or a mistake."""

import contextlib
from concurrent.futures import Future
from dataclasses import dataclass, replace

from strategies import Candidate, Ladder, Position, Step
from strategies.proofs.marks import Marks, marks_of

from ..explaining import Explanation, next_step
from ..explaining.drafts import for_drafts
from ..support.errors import WorkbenchError
from ..support.phrasing import capitalised
from .commands import Command, Verb
from .events import Action, Hinted, Jotting, Move
from .game import Game
from .hints import WITHOUT_ASSUMPTIONS
from .inference import SECONDS, justify
from .refusals import RefusalError
from .replies import LEAVE, Offer, Pending, Reply, Response, Tone, in_background
from .state import State
from .words import Words


@dataclass(frozen=True)
class Review:
    verdict: str  # a few words
    reasons: str
    marks: Marks
    tone: Tone = Tone.NEUTRAL
    wrong: frozenset[Candidate] = frozenset()


@dataclass(frozen=True)
class Reviewer:
    """Reviews may take long, so they change nothing and can run on any thread."""

    game: Game
    ladder: Ladder
    words: Words

    def review(self, index: int) -> Review:
        """Review the move or the hint that has an index, in the position before it."""
        event, before = self.game.events[index], self.game.states[index]
        assert not isinstance(event, Jotting)
        if isinstance(event, Hinted):
            return self._of_hint(event, before)
        if self.game.mistakes_in(self.game.states[index + 1]) - self.game.mistakes_in(before):
            if event.action in (Action.PLACE, Action.STRIKE, Action.FAIL):
                return self._of_mistake(event)
        elif event.action in (Action.PLACE, Action.STRIKE):
            return self._of_deduction(event, before)
        refuted = event.action is Action.FAIL
        reasons = self.words.contradiction(before) if refuted else ""
        kind = "guess" if refuted and not reasons else event.action
        return Review(self.words(f"review.{kind}"), reasons, _marks_of_move(event))

    def _of_mistake(self, move: Move) -> Review:
        cell = move.candidate.cell
        truth = self.words("review.truth", Candidate(cell, self.game.solution[cell]))
        wrong = frozenset([move.candidate])
        return Review(self.words("review.mistake"), truth, _marks_of_move(move), Tone.BAD, wrong)

    def _of_deduction(self, move: Move, before: State) -> Review:
        holds, steps, doubt = move.action is Action.PLACE, [], "review.unexplained"
        position = self._sound_position(before, move.candidate if holds else None)
        ladder = for_drafts(self.ladder) if before.puzzle.caveat else self.ladder
        ladder = WITHOUT_ASSUMPTIONS if self.game.false_trial(before) else ladder
        try:
            steps = justify(position, move.candidate, holds, ladder) if position else []
        except TimeoutError:
            doubt = "review.timed-out"
        if not position or not steps:
            return Review(self.words("review.guess"), self.words(doubt), _marks_of_move(move))
        told = [Explanation(step, self.words.wording, self.ladder) for step in steps]
        hardest = steps[-2] if len(steps) > 1 else steps[0]
        marks = marks_of(hardest, hardest.position or position)
        return Review(
            self.words.wording.listing(dict.fromkeys(each.name for each in told)),
            "\n".join(each.text for each in told),
            replace(marks, placements=(move.candidate,)) if holds else marks,
            Tone.GOOD,
        )

    def _of_hint(self, hinted: Hinted, before: State) -> Review:
        step = self._step_again(hinted, before) or hinted.step
        told = Explanation(step, self.words.wording, self.ladder)
        return Review(self.words("review.hint", name=told.name), told.text, marks_of(step, before.position))

    def _step_again(self, hinted: Hinted, before: State) -> Step | None:
        """A save keeps a hint's effects but not its evidence."""
        if not (position := self._sound_position(before)):
            return None
        if self.game.false_trial(before):
            steps = WITHOUT_ASSUMPTIONS.next_steps(position)
            return next((step for step in steps if step.effects == hinted.step.effects), None)
        with contextlib.suppress(TimeoutError, WorkbenchError):  # the technique may be another ladder's
            for start in (position, before.unmarked):
                step = next_step(
                    start, ladder=self.ladder, technique=hinted.technique, time_limit=SECONDS, partial=True
                )
                if step and step.effects == hinted.step.effects:
                    return step
        return None

    def _sound_position(self, state: State, placed: Candidate | None = None) -> Position | None:
        """Make a position to reason in, without its mistakes, or an entry that is about to be replaced."""
        wrong = self.game.mistakes_in(state)
        entries = (e for e in state.entries if e not in wrong or self.game.is_right(e))
        state = replace(
            state,
            entries=frozenset(entry for entry in entries if not placed or entry.cell != placed.cell),
            struck=frozenset(c for c in state.struck if c not in wrong and c != placed),
        )
        return None if state.is_contradictory else state.position


def _marks_of_move(move: Move) -> Marks:
    if move.action in (Action.PLACE, Action.TRY, Action.RESTORE):
        return Marks(placements=(move.candidate,))
    return Marks(eliminations=(move.candidate,))


class Replaying:
    """Each move is shown on the board as it was just before. Pencilmarks and colours are no moves."""

    offers = (Offer(Verb.NEXT, "next"), Offer(Verb.PREVIOUS, "previous"), LEAVE)

    def __init__(self, reviewer: Reviewer) -> None:
        self._reviewer, self._game, self._words = reviewer, reviewer.game, reviewer.words
        self._reviews: dict[int, Future[Review]] = {}
        played = self._game.played or len(self._game.events)  # after a restart, what redo holds
        self._moves = [index for index, _ in replace(self._game, played=played).moves]
        self.count, self.index = len(self._moves), 0
        if not self.count:
            raise RefusalError("no-moves")

    @property
    def state(self) -> State:
        return self._game.states[self._moves[self.index]]

    def do(self, command: Command) -> Response:
        last = self.count - 1
        targets = {Verb.FIRST: 0, Verb.PREVIOUS: self.index - 1, Verb.NEXT: self.index + 1, Verb.LAST: last}
        if command.verb not in targets:
            raise RefusalError("replaying")
        return self.go_to(targets[command.verb])

    def go_to(self, index: int) -> Pending:
        self.index = index = min(max(index, 0), self.count - 1)
        if index not in self._reviews:
            self._reviews[index] = in_background(lambda: self._reviewer.review(self._moves[index]))
        return Pending(self._reviews[index], self._show)

    def _show(self, review: Review) -> Reply:
        event = self._words.event(self._game.events[self._moves[self.index]])
        move = self._words("replay.move", number=self.index + 1, count=self.count, event=event)
        return Reply(
            f"{move}\n{review.reasons}".strip(),
            capitalised(review.verdict),
            review.tone,
            self.offers,
            review.marks,
            review.wrong,
            needs_candidates=True,
        )
