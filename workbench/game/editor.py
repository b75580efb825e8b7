"""Typing givens in, with a running verdict on how many solutions they have."""

import functools
from dataclasses import replace

from strategies import Candidate
from strategies.proofs.marks import Marks, Role

from ..engines.verdicts import Verdict
from ..puzzles.puzzle import Puzzle, Status, with_about, with_givens, with_marks
from ..tasks.checking.diagnosis import rarest_clue
from .commands import Command, Verb
from .game import moves_to
from .playable import examined
from .refusals import RefusalError
from .replies import LEAVE, Offer, Pending, Reply, Response, in_background
from .state import State
from .words import Words

Examined = tuple[Verdict, list[str]]  # and some of the solutions

SAMPLE = 30  # solutions to choose a clue from


class GivensEditor:
    """A picture's doubtful cells stay marked until each is set. A player's digits stay beside the givens."""

    offers = (LEAVE,)

    def __init__(self, puzzle: Puzzle, words: Words) -> None:
        moves = moves_to(puzzle.about.progress or puzzle.position, puzzle)
        self._drafts = [functools.reduce(State.after, moves, State(puzzle))]
        self._words = words.on(puzzle.rules)

    @property
    def puzzle(self) -> Puzzle:
        """Return the puzzle as it now stands, ready to be played."""
        return with_about(self.state.with_progress, doubtful=(), settled=())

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
        return Pending(in_background(lambda: examined(puzzle, SAMPLE)), self.report)

    def report(self, found: Examined) -> Reply:
        reply, doubtful = self._next_move(*found), self.state.puzzle.about.doubtful
        if not doubtful:
            return reply
        doubt = self._words.doubts(self.state.puzzle)
        marks = replace(reply.marks, cells=dict.fromkeys(doubtful, Role.SUBSET))
        return replace(reply, text=f"{doubt}\n{reply.text}", marks=marks, new_board=True)

    def _next_move(self, verdict: Verdict, solutions: list[str]) -> Reply:
        """Follow a verdict with what the setter can do about it."""
        words, puzzle = self._words, self.state.puzzle
        reply, start = words.verdict(puzzle, verdict), (Offer(Verb.START, "start"), LEAVE)
        match verdict.status:
            case Status.OK:
                return replace(reply, text=words("setting.one-text", count=puzzle.clues), offers=start)
            case Status.UNREAD_RULES:
                return replace(reply, offers=start)
            case Status.MULTIPLE_SOLUTIONS:
                clue, offers = rarest_clue(solutions), (Offer(Verb.CLUE, "clue"), LEAVE)
                text = words("setting.several-text", clue, count=puzzle.clues)
                return replace(reply, text=text, offers=offers, marks=Marks(placements=(clue,)))
            case Status.CLASH | Status.NO_SOLUTION:
                text = words.contradiction(self.state) or words("setting.none-text")
                return replace(reply, text=text, offers=(Offer(Verb.UNDO, "undo"), LEAVE))
        return replace(reply, offers=self.offers)

    def _add_clue(self, found: Examined) -> Response:
        verdict, solutions = found
        if verdict.status is Status.MULTIPLE_SOLUTIONS:
            return self._set(rarest_clue(solutions))
        return self.report(found)

    def _set(self, given: Candidate) -> Pending:
        """A player's digit that is typed over stays the player's."""
        new = with_digit(self.state, given, is_given=given.cell not in dict(self.state.entries))
        if new != self.state or new.puzzle.about != self.state.puzzle.about:
            self._drafts.append(new)
        return self.assess()


def with_digit(draft: State, typed: Candidate, *, is_given: bool) -> State:
    """Type a given or a player's digit into a cell, or 0 to empty it.

    The cell's own restrictions go, and any doubt about it. The other cells keep their pencilmarks.
    """
    cell, old = typed.cell, draft.puzzle
    marks = old.marks and with_marks(old, ((cell, digit) for digit in old.rules.digits), allowed=True).marks
    puzzle = replace(with_givens(old, [(cell, typed.digit if is_given else 0)]), marks=marks)
    puzzle = with_about(puzzle, doubtful=tuple(other for other in old.about.doubtful if other != cell))
    entries, struck = (frozenset(c for c in each if c.cell != cell) for each in (draft.entries, draft.struck))
    return State(puzzle, entries | {typed} if typed.digit and not is_given else entries, struck)
