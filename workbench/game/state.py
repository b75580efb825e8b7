"""The board at one moment of a game, and what each event does to it."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from strategies import Candidate, Cell, House, Position, Rules
from strategies.rules import digits_in

from ..explaining.mistakes import Mistakes
from ..puzzles.breaches import Breach, breaches_in, clashes_in
from ..puzzles.puzzle import Puzzle, with_about, with_givens
from .events import Action, Event, Hinted, Jotting, Pen
from .refusals import RefusalError


class OpenTrial(NamedTuple):
    """This is an assumption that has been neither failed nor withdrawn, with the board before it."""

    candidate: Candidate
    entries: frozenset[Candidate]
    struck: frozenset[Candidate]
    pencilled: frozenset[Candidate]


@dataclass(frozen=True)
class State:
    """Candidates are not stored: they are what the digits allow, less those that are struck."""

    puzzle: Puzzle
    entries: frozenset[Candidate] = frozenset()
    struck: frozenset[Candidate] = frozenset()
    trials: tuple[OpenTrial, ...] = ()
    pencilled: frozenset[Candidate] = frozenset()  # the player's own marks, which need not be candidates
    colours: frozenset[Candidate] = frozenset()  # cells, each with the number of a colour

    @property
    def rules(self) -> Rules:
        return self.puzzle.rules

    @functools.cached_property
    def digits(self) -> tuple[int, ...]:
        entered = dict(self.entries)
        givens = digits_in(self.puzzle.givens)
        return tuple(given or entered.get(cell, 0) for cell, given in enumerate(givens))

    @functools.cached_property
    def unmarked(self) -> Position:
        """Return the position with nothing struck by the player."""
        return with_givens(self.puzzle, self.entries).position

    @functools.cached_property
    def position(self) -> Position:
        return self.unmarked.without(self.struck)

    def mistakes(self, solution: Sequence[int]) -> Mistakes:
        """Find the wrong entries, and the right digits that are struck. Without a solution there are none."""
        entries = (each for each in self.entries if solution and solution[each.cell] != each.digit)
        removals = (
            each for each in self.struck - self.entries if solution and solution[each.cell] == each.digit
        )
        return Mistakes(tuple(sorted(entries)), tuple(sorted(removals)), rules=self.rules)

    @functools.cached_property
    def notes(self) -> tuple[frozenset[int], ...]:
        """List the digits that each cell shows to a player who keeps their own pencilmarks.

        A cell that has none shows its candidates once any is ruled out, as by a hint or a failed trial.
        So nothing that the game reasons from is hidden.
        """
        notes = [frozenset[int]()] * len(self.digits)
        for cell, digit in self.pencilled:
            notes[cell] |= set() if self.digits[cell] else {digit}
        for cell, _ in (*self.struck, *self.puzzle.shown_candidates):
            notes[cell] = notes[cell] or self.position.candidates[cell]
        return tuple(notes)

    @property
    def with_progress(self) -> Puzzle:
        """Return the puzzle as a source would give it, with this position as a player's progress."""
        return with_about(self.puzzle, progress=self.position)

    def is_given(self, cell: Cell) -> bool:
        return self.puzzle.givens[cell] != "."

    def struck_in(self, cell: Cell) -> list[int]:
        """List the struck digits that would otherwise be candidates."""
        return sorted(self.unmarked.candidates[cell] - self.position.candidates[cell])

    def trial_at(self, cell: Cell) -> int:
        """Return the number of the trial in a cell, from 1, or else 0."""
        return next((n for n, trial in enumerate(self.trials, 1) if trial.candidate.cell == cell), 0)

    def before_trial(self, number: int) -> Self:
        (_, entries, struck, pencilled), trials = self.trials[number - 1], self.trials[: number - 1]
        return replace(self, entries=entries, struck=struck, trials=trials, pencilled=pencilled)

    @functools.cached_property
    def clashes(self) -> list[Cell]:
        return sorted({cell for clash in clashes_in(self.digits, self.rules) for cell in clash.cells})

    @functools.cached_property
    def breaches(self) -> list[Breach]:
        return breaches_in(self.digits, self.rules)

    @property
    def troubled_cells(self) -> set[Cell]:
        return {*self.clashes, *self.dead_cells, *(cell for each in self.breaches for cell in each.cells)}

    @property
    def troubled_houses(self) -> tuple[House, ...]:
        """Give a house to point out, if the board has a contradiction that no cell shows."""
        return (self.homeless[0][0],) if self.homeless and not self.troubled_cells else ()

    @functools.cached_property
    def dead_cells(self) -> list[Cell]:
        """List the empty cells that have no candidate left."""
        return [cell for cell, digits in enumerate(self._possible) if not digits]

    @functools.cached_property
    def _possible(self) -> list[frozenset[int]]:
        """Give each cell's digit, or else its candidates."""
        cells = zip(self.digits, self.position.candidates, strict=True)
        return [frozenset([digit]) if digit else candidates for digit, candidates in cells]

    @functools.cached_property
    def homeless(self) -> list[tuple[House, int]]:
        """List the digits that a house lacks and has no place for."""
        every = frozenset(self.rules.digits)
        return [
            (house, digit)
            for house in self.rules.full_houses
            for digit in sorted(every.difference(*(self._possible[cell] for cell in house.cells)))
        ]

    @property
    def is_contradictory(self) -> bool:
        return bool(self.troubled_cells or self.homeless)

    def after(self, event: Event) -> Self:
        """Raises `RefusalError` for an event that cannot happen here."""
        if isinstance(event, Jotting) and event.pen is Pen.COLOUR:
            return replace(self, colours=self.colours.difference(event.removed).union(event.added))
        if isinstance(event, Jotting):
            return replace(self, pencilled=self.pencilled.difference(event.removed).union(event.added))
        if isinstance(event, Hinted):
            state = self._strike(event.eliminations)
            return functools.reduce(type(self)._place, event.placements, state)
        candidate = event.candidate
        match event.action:
            case Action.PLACE:
                return self._place(candidate)
            case Action.ERASE:
                self._require_changeable(candidate)
                _require(candidate in self.entries, "empty", candidate)
                return replace(self, entries=self.entries - {candidate})
            case Action.STRIKE:
                self._require_candidate(candidate)
                return self._strike([candidate])
            case Action.RESTORE:
                _require(candidate in self.struck, "not-struck", candidate)
                return replace(self, struck=self.struck - {candidate})
            case Action.TRY:
                refusal = "ruled-out" if candidate in self.unmarked.unmarked else "seen"
                self._require_candidate(candidate, refusal)
                trial = OpenTrial(candidate, self.entries, self.struck, self.pencilled)
                return replace(self._place(candidate), trials=(*self.trials, trial))
            case Action.FAIL | Action.WITHDRAW:
                _require(bool(self.trials) and self.trials[-1].candidate == candidate, "no-trial", candidate)
                before = self.before_trial(len(self.trials))
                return before._strike([candidate]) if event.action is Action.FAIL else before

    def _strike(self, struck: Collection[Candidate]) -> Self:
        return replace(self, struck=self.struck.union(struck), pencilled=self.pencilled.difference(struck))

    def _place(self, candidate: Candidate) -> Self:
        self._require_changeable(candidate)
        _require(candidate not in self.entries, "placed", candidate)
        replaced = Candidate(candidate.cell, self.digits[candidate.cell])
        seen = (Candidate(peer, candidate.digit) for peer in self.rules.peers[candidate.cell])
        pencilled = self.pencilled and self.pencilled.difference(seen)
        return replace(self, entries=self.entries - {replaced} | {candidate}, pencilled=pencilled)

    def _require_changeable(self, candidate: Candidate) -> None:
        _require(not self.is_given(candidate.cell), "given", candidate)
        _require(not self.trial_at(candidate.cell), "trial-cell", candidate)

    def _require_candidate(self, candidate: Candidate, refusal: str = "not-candidate") -> None:
        _require(not self.digits[candidate.cell], "filled", candidate)
        _require(candidate in self.position, refusal, candidate)


def _require(condition: bool, refusal: str, about: Candidate) -> None:
    if not condition:
        raise RefusalError(refusal, about)
