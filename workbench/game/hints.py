"""A hint from the player's own position: a nudge, then the reasoning, then something to do."""

import contextlib
import itertools
from dataclasses import dataclass, replace

from strategies import Candidate, Ladder, Step
from strategies.ladder import LEVELS
from strategies.proofs.marks import Marks, Role, family_of, marks_of

from ..explaining import Explanation, next_step
from ..tasks.proper import ImproperPuzzleError
from .commands import Verb
from .events import Action, Event, Hinted, Move
from .game import Game
from .refusals import RefusalError
from .replies import Offer, Reply, Tone
from .state import State
from .words import Words

# These hold whether or not a position has a solution, so they can follow a false trial to its end.
WITHOUT_ASSUMPTIONS = LEVELS.without("uniqueness")


@dataclass(frozen=True)
class Hint:
    """A hint is replies to give in turn, and then an event to play. Without one, the game is rolled back."""

    stages: tuple[Reply, ...]
    event: Event | None


def find_hint(game: Game, ladder: Ladder, words: Words, *, candidates_shown: bool = True) -> Hint:
    """This may take long, so it changes nothing and can run on any thread."""
    state = game.state
    if game.mistakes_in(state):
        offer = Offer(Verb.HINT, "rollback")
        return Hint((replace(mistakes_reply(game, words), offers=(offer,)),), None)
    if not game.false_trial(state):
        if not (step := _next_step(state, ladder, candidates_shown)):
            raise RefusalError("unread-rules" if game.puzzle.caveat else "no-hint")
    elif state.is_contradictory:
        return _end_of_trial(state, Action.FAIL, words)
    elif not (step := next(iter(WITHOUT_ASSUMPTIONS.next_steps(state.position)), None)):
        return _end_of_trial(state, Action.WITHDRAW, words)
    return _lesson(step, state, ladder, words, candidates_shown)


def mistakes_reply(game: Game, words: Words) -> Reply:
    """Give the result of a check for mistakes."""
    state = game.state
    if not (wrong := game.mistakes_in(state)):
        text = words("check.in-trial" if state.trials else "check.clean", count=state.position.empty_cells)
        return Reply(text, tone=Tone.GOOD)
    listed = game.mistakes(state).text(words.wording)
    back = words("check.back", count=game.played - game.roll_back().played)
    heading, offers = words("check.heading", count=len(wrong)), (Offer(Verb.ROLLBACK, "rollback"),)
    return Reply(f"{listed}\n{back}", heading, Tone.BAD, offers, wrong=wrong)


def _next_step(state: State, ladder: Ladder, candidates_shown: bool) -> Step | None:
    """The rules that were read may leave several solutions, or none."""
    with contextlib.suppress(ImproperPuzzleError):
        step = None if candidates_shown else _single_in_sight(state, ladder)
        return step or next_step(state.position, ladder=ladder, time_limit=None, partial=True)
    return next(iter(WITHOUT_ASSUMPTIONS.next_steps(state.position)), None)


def _single_in_sight(state: State, ladder: Ladder) -> Step | None:
    """Find a single that the digits alone show. Without candidates, a hidden one is the easier to see."""
    singles = (id_ for id_ in ("hidden-single", "naked-single") if id_ in ladder.ids)
    steps = (next_step(state.unmarked, ladder=ladder, technique=id_, partial=True) for id_ in singles)
    return next(filter(None, steps), None)


def _lesson(step: Step, state: State, ladder: Ladder, words: Words, candidates_shown: bool) -> Hint:
    told = Explanation(step, words.wording, ladder)
    marks, reasons = marks_of(step, state.position), told.text
    in_sight = family_of(step) == "single" and step.position == state.unmarked
    if in_sight and not candidates_shown and step.technique == "naked-single":
        witnesses = _witnesses(step.placements[0], state)
        marks = replace(marks, cells={**marks.cells, **dict.fromkeys(witnesses, Role.EXTRA)})
        reasons += "\n" + words("hint.witnesses", cells=words.wording.cells(witnesses))
    notes = [words("hint.on-trial", trials=words.trials(state))] if state.trials else []
    nudge = Reply(
        "\n".join(filter(None, [*notes, told.note, told.nudge])),
        words("hint.heading"),
        offers=(Offer(Verb.HINT, "explain"),),
        marks=Marks(houses=step.houses),
    )
    reasoning = Reply(
        "\n".join([*notes, reasons]),
        told.name,
        offers=(Offer(Verb.HINT, "apply"),),
        marks=marks,
        needs_candidates=not in_sight,
    )
    return Hint((nudge, reasoning), Hinted(step.technique, step.placements, step.eliminations))


def _witnesses(single: Candidate, state: State) -> list[int]:
    """Find, for each other digit, the nearest peer that holds it."""
    row, column = state.rules.place_of(single.cell)

    def order(peer: int) -> tuple[int, int, int]:
        its_row, its_column = state.rules.place_of(peer)
        return state.digits[peer], abs(its_row - row) + abs(its_column - column), peer

    peers = sorted((peer for peer in state.rules.peers[single.cell] if state.digits[peer]), key=order)
    return [next(holders) for _, holders in itertools.groupby(peers, state.digits.__getitem__)]


def _end_of_trial(state: State, action: Action, words: Words) -> Hint:
    note = words("hint.on-trial", trials=words.trials(state))
    text = f"{note}\n{words.contradiction(state) or words('hint.trial-stuck')}"
    reply = Reply(text, words("hint.heading"), Tone.BAD, (Offer(Verb.HINT, action),))
    return Hint((reply,), Move(action, state.trials[-1].candidate))
