"""What a key of the pad does to the selected cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from strategies import Candidate, Cell

from ..game.events import Action, Event, Jotting, Move, Pen
from ..game.refusals import RefusalError
from ..game.state import State


def events_for(state: State, tool: str, digit: int, cells: Sequence[Cell], *, own: bool) -> list[Event]:
    """One undo takes them all back. With `own`, the pencil jots instead of striking."""
    return [
        replace(event, is_joined=number > 0) if isinstance(event, Move) else event
        for number, event in enumerate(_events(state, tool, digit, cells, own=own))
    ]


def _events(state: State, tool: str, digit: int, cells: Sequence[Cell], *, own: bool) -> Iterator[Event]:
    """What all of the cells have already is taken away. A digit for several cells is a mark."""
    asked = [Candidate(cell, digit) for cell in cells]
    empty = [candidate for candidate in asked if not state.digits[candidate.cell]]
    if tool == "colour":
        added = () if not digit or state.colours.issuperset(asked) else tuple(asked)
        removed = tuple(sorted(each for each in state.colours.difference(added) if each.cell in cells))
        yield from [Jotting(Pen.COLOUR, added, removed)] * bool(added or removed)
    elif not digit:
        yield from _erasing(state, cells, own=own)
    elif tool != "pencil" and len(asked) == 1:
        action = Action.TRY if tool == "try" else Action.ERASE if asked[0] in state.entries else Action.PLACE
        yield Move(action, asked[0])
    elif not empty:
        raise RefusalError("filled", asked[0])
    elif own:
        lacking = tuple(mark for mark in empty if mark not in state.pencilled)
        yield Jotting(Pen.PENCIL, lacking, () if lacking else tuple(empty))
    else:
        strikes = [Move(Action.STRIKE, each) for each in empty if each in state.position]
        restorings = [Move(Action.RESTORE, each) for each in empty if each in state.struck]
        refused = [Move(Action.STRIKE, empty[0])]  # so that the game says why
        yield from strikes or restorings or refused


def _erasing(state: State, cells: Sequence[Cell], *, own: bool) -> Sequence[Event]:
    """Digits go first, then the player's marks, then colours."""

    def among(candidates: frozenset[Candidate]) -> tuple[Candidate, ...]:
        return tuple(sorted(each for each in candidates if each.cell in cells))

    if entries := among(state.entries):
        free = [entry for entry in entries if not state.trial_at(entry.cell)]
        return [Move(Action.ERASE, entry) for entry in free or entries]
    if own and (marks := among(state.pencilled)):
        return [Jotting(Pen.PENCIL, removed=marks)]
    if not own and (struck := among(state.struck)):
        return [Move(Action.RESTORE, each) for each in struck]
    return [Jotting(Pen.COLOUR, removed=colours)] if (colours := among(state.colours)) else []
