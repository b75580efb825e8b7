"""What the board shows, as plain data. Each face of the game chooses the looks."""

import functools
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from strategies import Candidate, Cell
from strategies.proofs.marks import Marks, Role

from .replies import Reply
from .state import State


@dataclass(frozen=True)
class Scene:
    """A scene has all that decides how the board looks."""

    state: State
    reply: Reply
    cursor: Cell | None = None
    candidates_shown: bool = True
    only_digit: int = 0
    has_own_marks: bool = False  # whether the player's own stand in for candidates that are hidden

    def pencilmarks(self, cell: Cell, candidates: frozenset[int]) -> frozenset[int]:
        """Return the digits that the player has chosen to see in a cell with some candidates."""
        if self.candidates_shown:
            return candidates
        return self.state.notes[cell] if self.has_own_marks else frozenset()

    def shown(self, cell: Cell, candidates: frozenset[int]) -> frozenset[int]:
        """Return those that are on the board now, as a filter or a hint may change them."""
        if self.reply.needs_candidates:
            return candidates if cell in self._in_question else self.pencilmarks(cell, candidates)
        if not self.only_digit:
            return self.pencilmarks(cell, candidates)
        return (self.pencilmarks(cell, candidates) if self.has_own_marks else candidates) & {self.only_digit}

    @functools.cached_property
    def _in_question(self) -> Collection[Cell]:
        rules = self.state.rules
        return (rules.constraints and _cells_in_question(self.reply.marks)) or rules.cells

    def shows(self, candidate: Candidate) -> bool:
        """Tell whether a candidate is on the board, struck or not."""
        if candidate not in self.state.unmarked or self.reply.solution:
            return False
        cell, digit = candidate
        return bool(self.mark(candidate)) or digit in self.shown(cell, self.state.unmarked.candidates[cell])

    def mark(self, candidate: Candidate) -> Role | Literal["wrong", "eliminated", "placed"] | None:
        marks = self.reply.marks
        if candidate in self.reply.wrong:
            return "wrong"
        if candidate in marks.eliminations:
            return "eliminated"
        if candidate in marks.placements:
            return "placed"
        return marks.candidates.get(candidate)


def _cells_in_question(marks: Marks) -> set[Cell]:
    """Find the cells whose candidates a step rests on. A chain may rest on any, so it gives none."""
    if marks.links or marks.assumptions:
        return set()
    marked = (*marks.candidates, *marks.placements, *marks.eliminations)
    in_houses = (cell for house in (*marks.houses, *marks.cover_houses) for cell in house.cells)
    return {*marks.cells, *in_houses, *(cell for cell, _ in marked)}
