"""The commands of a game in progress: moves, history and hints."""

import functools
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from strategies import Candidate, Ladder
from strategies.proofs.marks import Marks

from .commands import Command, Verb
from .events import Action, Event, Move
from .game import Game
from .hints import Hint, find_hint, mistakes_reply
from .refusals import RefusalError
from .replies import LEAVE, Offer, Pending, Reply, Response, Tone, in_background
from .saves import SavedGame
from .state import State
from .words import Words

_NEED_THE_SOLUTION = (Verb.HINT, Verb.APPLY, Verb.CHECK, Verb.ROLLBACK, Verb.SOLUTION)


class Playing:
    def __init__(
        self, record: SavedGame, ladder: Ladder, words: Words, candidates_shown: Callable[[], bool]
    ) -> None:
        self.record, self._ladder, self._words = record, ladder, words.on(record.game.puzzle.rules)
        self._candidates_shown = candidates_shown
        self._search: tuple[object, Future[Hint]] | None = None  # the latest, and what it was for
        self._hint: Hint | None = None
        self._stage = 0  # how many of its replies the player has just seen

    @property
    def state(self) -> State:
        return self.record.game.state

    @property
    def offers(self) -> tuple[Offer, ...]:
        """List the ways on that the position calls for, whatever was last said."""
        if self.record.game.is_solved:
            return Offer(Verb.NEW, "new"), Offer(Verb.REPLAY, "replay")
        return (Offer(Verb.FAIL, "fail"), Offer(Verb.WITHDRAW, "withdraw")) if self.state.trials else ()

    def do(self, command: Command) -> Response:
        if command.verb in _NEED_THE_SOLUTION and not self.record.game.solution:
            raise RefusalError("unread-rules")
        if command.verb in (Verb.HINT, Verb.APPLY):
            return self._ask_for_hint(at_once=command.verb is Verb.APPLY)
        reply = self._obey(command)
        self.drop_hint()
        return reply

    def _obey(self, command: Command) -> Reply:
        game = self.record.game
        match command.verb:
            case Verb.PLACE | Verb.STRIKE | Verb.RESTORE | Verb.TRY:
                return self.play(Move(Action(command.verb), command.candidate))
            case Verb.ERASE:
                return self.play(Move(Action.ERASE, self._entry_at(command)))
            case Verb.FAIL | Verb.WITHDRAW:
                if not self.state.trials:
                    raise RefusalError("no-trial")
                return self.play(Move(Action(command.verb), self.state.trials[-1].candidate))
            case Verb.UNDO if command.cell is None:
                return self._go_to(game.undo())
            case Verb.UNDO if command.word in ("-", "<>"):
                return self._go_to(game.before_strike(command.candidate))
            case Verb.UNDO:
                return self._go_to(game.before_entry(self._entry_at(command)))
            case Verb.REDO:
                return self._go_to(game.redo_all() if command.word else game.redo())
            case Verb.RESTART:
                self.record.game = game.restart()
                return Reply(self._words("history.restarted"), offers=(Offer(Verb.REDO, "unrestart"),))
            case Verb.ROLLBACK:
                return self._go_to(game.roll_back())
            case Verb.CHECK:
                return mistakes_reply(game, self._words)
            case Verb.SOLUTION:
                self.record.saw_solution |= not game.is_solved
                return Reply(heading=self._words("solution"), offers=(LEAVE,), solution=game.solution)
        raise RefusalError("not-setting" if command.verb in (Verb.CLUE, Verb.START) else "not-replaying")

    def drop_hint(self) -> None:
        """Something else has taken its place, so the next hint starts with the nudge again."""
        self._stage = 0

    def report(self, text: str = "") -> Reply:
        """Say what has just happened, and then what stands out in the position."""
        state, words = self.state, self._words
        if self.record.game.is_solved:
            heading, summary = words("summary.heading"), f"{text}\n{words.summary(self.record)}".strip()
            return Reply(summary, heading, Tone.GOOD, self.offers, new_board=True, spoken=True)
        trouble = words.contradiction(state)
        lines = [text, words("trials", trials=words.trials(state)) if state.trials else "", trouble]
        tone, marks = Tone.BAD if trouble else Tone.NEUTRAL, Marks(houses=state.troubled_houses)
        return Reply("\n".join(filter(None, lines)), tone=tone, offers=self.offers, marks=marks)

    def _entry_at(self, command: Command) -> Candidate:
        cell, digit = command.candidate
        return Candidate(cell, digit or self.state.digits[cell])

    def play(self, event: Event) -> Reply:
        if (before := self.record.game).is_solved:
            raise RefusalError("solved")
        self.record.game = game = before.play(event)
        self.drop_hint()
        if game.mistakes_in(game.state) - game.mistakes_in(before.state):
            self.record.mistakes += 1
        return self.report(self._words.event(event))

    def _go_to(self, game: Game) -> Reply:
        start, stop = sorted([game.played, self.record.game.played])
        key = "history.undone" if game.played == start else "history.redone"
        self.record.game = game
        if stop - start == 1:
            return self.report(self._words(key, event=self._words.event(game.events[start])))
        return self.report(self._words(f"{key}-many", count=stop - start))

    def _ask_for_hint(self, at_once: bool) -> Response:
        game, shown = self.record.game, self._candidates_shown()
        if game.is_solved:
            raise RefusalError("solved")
        if self._hint and self._stage:
            return self._advance(self._hint, at_once)
        wanted = (game, shown)
        if self._search is None or self._search[0] != wanted:
            work = functools.partial(find_hint, game, self._ladder, self._words, candidates_shown=shown)
            self._search = wanted, in_background(work)
        return Pending(self._search[1], lambda hint: self._advance(hint, at_once))

    def _advance(self, hint: Hint, at_once: bool) -> Reply:
        if hint is not self._hint:
            self._hint = hint
            self.record.hints += 1
        if self._stage < len(hint.stages) and not at_once:
            self._stage += 1
            return replace(hint.stages[self._stage - 1], spoken=True)
        self.drop_hint()
        reply = self.play(hint.event) if hint.event else self._go_to(self.record.game.roll_back())
        return replace(reply, spoken=True)
