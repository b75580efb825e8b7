"""What the board shows, as plain data. Each face of the game chooses the looks."""

from dataclasses import dataclass
from typing import Literal

from strategies import Candidate, Cell
from strategies.proofs.marks import Role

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

    def shows(self, candidate: Candidate) -> bool:
        """Tell whether a candidate is on the board, struck or not."""
        if candidate not in self.state.unmarked or self.reply.solution:
            return False
        if self.reply.needs_candidates or self.mark(candidate):
            return True
        return candidate.digit == self.only_digit if self.only_digit else self.candidates_shown

    def mark(self, candidate: Candidate) -> Role | Literal["wrong", "eliminated", "placed"] | None:
        marks = self.reply.marks
        if candidate in self.reply.wrong:
            return "wrong"
        if candidate in marks.eliminations:
            return "eliminated"
        if candidate in marks.placements:
            return "placed"
        return marks.candidates.get(candidate)
