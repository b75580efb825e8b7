"""Typing givens in, with a running verdict on how many solutions they have."""

from dataclasses import replace

from strategies import Candidate
from strategies.proofs.marks import Marks

from ..checking.diagnosis import rarest_clue
from ..puzzle import Puzzle, with_givens
from .commands import Command, Verb
from .refusals import RefusalError
from .replies import Offer, Pending, Reply, Response, Tone, in_background
from .state import State
from .supply import solutions_of
from .words import Words

SAMPLE = 30  # solutions to choose a clue from

_LEAVE = Offer(Verb.LEAVE, "leave")


class Setting:
    def __init__(self, puzzle: Puzzle, words: Words) -> None:
        self._drafts, self._words = [State(puzzle)], words

    @property
    def state(self) -> State:
        return self._drafts[-1]

    def do(self, command: Command) -> Response:
        match command.verb:
            case Verb.PLACE | Verb.ERASE:
                return self._set(command.candidate)
            case Verb.UNDO:
                if len(self._drafts) == 1:
                    raise RefusalError("no-undo")
                self._drafts.pop()
                return self.assess()
            case Verb.CLUE | Verb.HINT:
                return Pending(self.assess().future, self._add_clue)
        raise RefusalError("setting")

    def assess(self) -> Pending:
        puzzle = self.state.puzzle
        return Pending(in_background(lambda: solutions_of(puzzle, SAMPLE)), self.verdict)

    def verdict(self, solutions: list[str]) -> Reply:
        words, clues = self._words, self.state.puzzle.clues
        if not solutions:
            text = self._words.contradiction(self.state) or words("setting.none-text")
            return Reply(text, words("setting.none"), Tone.BAD, (Offer(Verb.UNDO, "undo"), _LEAVE))
        if len(solutions) == 1:
            offers = (Offer(Verb.START, "start"), _LEAVE)
            return Reply(words("setting.one-text", count=clues), words("setting.one"), Tone.GOOD, offers)
        clue = rarest_clue(solutions)
        return Reply(
            words("setting.several-text", clue, count=clues),
            words("setting.several"),
            offers=(Offer(Verb.CLUE, "clue"), _LEAVE),
            marks=Marks(placements=(clue,)),
        )

    def _add_clue(self, solutions: list[str]) -> Response:
        return self._set(rarest_clue(solutions)) if len(solutions) > 1 else self.verdict(solutions)

    def _set(self, given: Candidate) -> Pending:
        """A digit of 0 empties the cell. Either way the cell's own restrictions go."""
        cell, old = given.cell, self.state.puzzle
        marks = old.marks and old.marks[: 9 * cell] + "123456789" + old.marks[9 * cell + 9 :]
        if (new := replace(with_givens(old, [given]), marks=marks)) != old:
            self._drafts.append(State(new))
        return self.assess()
