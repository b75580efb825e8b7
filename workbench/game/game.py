"""A game: a puzzle and a list of events. Undo, redo, saving and replay are all that one list."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from strategies import Candidate, Position
from strategies.rules import digits_in

from ..explaining.mistakes import Mistakes
from ..puzzles.puzzle import Puzzle
from .events import Action, Event, Hinted, Jotting, Move, is_joined
from .refusals import RefusalError
from .state import State


@dataclass(frozen=True)
class Game:
    """A command that cannot be carried out raises `RefusalError`."""

    puzzle: Puzzle
    solution: tuple[int, ...]  # empty if it is unknown, as some rules were not read
    events: tuple[Event, ...]
    states: tuple[State, ...] = field(compare=False, repr=False)  # before each event, and after the last
    played: int  # the events past this point wait for redo
    restarted_from: int = 0  # where redo leads, if a restart was the last thing done

    @classmethod
    def of(cls, puzzle: Puzzle, solution: str, events: Iterable[Event] = ()) -> Self:
        events = tuple(events)
        states = tuple(itertools.accumulate(events, State.after, initial=State(puzzle)))
        return cls(puzzle, tuple(digits_in(solution)), events, states, len(events))

    @property
    def state(self) -> State:
        return self.states[self.played]

    @property
    def moves(self) -> list[tuple[int, Move | Hinted]]:
        """List the moves and hints that are played, each with its index. Jottings are no moves."""
        played = enumerate(self.events[: self.played])
        return [(index, event) for index, event in played if not isinstance(event, Jotting)]

    @property
    def is_solved(self) -> bool:
        if self.solution:
            return self.state.digits == self.solution
        return all(self.state.digits) and not self.state.is_contradictory

    @property
    def was_solved(self) -> bool:
        """Tell whether its history ends in the solution, even if the player has gone back since."""
        return self._at(len(self.events)).is_solved

    def play(self, event: Event) -> Self:
        events = (*self.events[: self.played], event)
        states = (*self.states[: self.played + 1], self.state.after(event))
        return replace(self, events=events, states=states)._at(len(events))

    def undo(self) -> Self:
        if not self.played:
            raise RefusalError("no-undo")
        return self._at(next((n for n in reversed(range(self.played)) if not is_joined(self.events[n])), 0))

    def redo(self) -> Self:
        if self.played == len(self.events):
            raise RefusalError("no-redo")
        end = len(self.events)
        stops = (n for n in range(self.played + 1, end) if not is_joined(self.events[n]))
        return self._at(self.restarted_from or next(stops, end))

    def redo_all(self) -> Self:
        return self.redo()._at(len(self.events))

    def restart(self) -> Self:
        return replace(self.undo(), played=0, restarted_from=self.played)

    def before_entry(self, entry: Candidate) -> Self:
        if entry not in self.state.entries:
            raise RefusalError("no-entry", entry)
        return self._back_until(lambda state: entry not in state.entries)

    def before_strike(self, struck: Candidate) -> Self:
        if struck not in self.state.struck:
            raise RefusalError("not-struck", struck)
        return self._back_until(lambda state: struck not in state.struck)

    def roll_back(self) -> Self:
        """Go back to just before the first mistake. Those that have been put right since do not count."""
        if not self.mistakes_in(self.state):
            raise RefusalError("no-mistake")
        return self._back_until(lambda state: not self.mistakes_in(state))

    def is_right(self, candidate: Candidate) -> bool:
        return bool(self.solution) and self.solution[candidate.cell] == candidate.digit

    def is_wrong(self, candidate: Candidate) -> bool:
        return bool(self.solution) and not self.is_right(candidate)

    def false_trial(self, state: State) -> int:
        """Find the number of the first trial that assumes something false, or else 0."""
        return next((n for n, trial in enumerate(state.trials, 1) if self.is_wrong(trial.candidate)), 0)

    def mistakes(self, state: State) -> Mistakes:
        """Find the wrong entries, and the right candidates that are struck.

        A false trial is an assumption and not a mistake, and nothing that rests on it is judged.
        """
        if number := self.false_trial(state):
            state = state.before_trial(number)
        return state.mistakes(self.solution)

    def mistakes_in(self, state: State) -> frozenset[Candidate]:
        mistakes = self.mistakes(state)
        return frozenset([*mistakes.entries, *mistakes.removals])

    def _back_until(self, holds: Callable[[State], bool]) -> Self:
        return self._at(next(n for n in reversed(range(self.played)) if holds(self.states[n])))

    def _at(self, played: int) -> Self:
        return replace(self, played=played, restarted_from=0)


def entries_in(position: Position, puzzle: Puzzle) -> list[Candidate]:
    """List the digits that are not given."""
    filled = (Candidate(cell, digit) for cell, digit in enumerate(position.digits) if digit)
    return [entry for entry in filled if puzzle.givens[entry.cell] == "."]


def moves_to(position: Position, puzzle: Puzzle) -> list[Move]:
    """List the entries and strikes that lead from a puzzle to a position of it."""
    entries = entries_in(position, puzzle)
    struck = [each for each in State(puzzle, frozenset(entries)).position if each not in position]
    return [*(Move(Action.PLACE, each) for each in entries), *(Move(Action.STRIKE, each) for each in struck)]
