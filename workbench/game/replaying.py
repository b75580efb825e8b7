"""Stepping through the moves of a game."""

from concurrent.futures import Future

from .commands import Command, Verb
from .refusals import RefusalError
from .replies import Offer, Pending, Reply, Response, in_background
from .reviews import Review, Reviewer
from .state import State

_OFFERS = (Offer(Verb.NEXT, "next"), Offer(Verb.PREVIOUS, "previous"), Offer(Verb.LEAVE, "leave"))


class Replaying:
    """Each move is shown on the board as it was just before."""

    def __init__(self, reviewer: Reviewer) -> None:
        self._reviewer, self._game, self._words = reviewer, reviewer.game, reviewer.words
        self._reviews: dict[int, Future[Review]] = {}
        self.count = self._game.played or len(self._game.events)  # after a restart, what redo holds
        self.index = 0
        if not self.count:
            raise RefusalError("no-moves")

    @property
    def state(self) -> State:
        return self._game.states[self.index]

    def do(self, command: Command) -> Response:
        last = self.count - 1
        targets = {Verb.FIRST: 0, Verb.PREVIOUS: self.index - 1, Verb.NEXT: self.index + 1, Verb.LAST: last}
        if command.verb not in targets:
            raise RefusalError("replaying")
        self.index = index = min(max(targets[command.verb], 0), last)
        if index not in self._reviews:
            self._reviews[index] = in_background(lambda: self._reviewer.review(index))
        return Pending(self._reviews[index], self._show)

    def _show(self, review: Review) -> Reply:
        event = self._words.event(self._game.events[self.index])
        move = self._words("replay.move", number=self.index + 1, count=self.count, event=event)
        return Reply(
            f"{move}\n{review.reasons}".strip(),
            review.verdict[:1].upper() + review.verdict[1:],
            review.tone,
            _OFFERS,
            review.marks,
            review.wrong,
            needs_candidates=True,
        )
