"""What can happen in a game, and how a saved game writes it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from strategies import Candidate, Step, cell_name, parse_cell


class Action(StrEnum):
    PLACE = "place"
    ERASE = "erase"
    STRIKE = "strike"
    RESTORE = "restore"
    TRY = "try"
    FAIL = "fail"
    WITHDRAW = "withdraw"


@dataclass(frozen=True, slots=True)
class Move:
    """Something that the player did. The end of a trial names the candidate that was tried."""

    action: Action
    candidate: Candidate

    def __str__(self) -> str:
        return f"{self.action} {cell_name(self.candidate.cell)}={self.candidate.digit}"


@dataclass(frozen=True, slots=True)
class Hinted:
    """A step that a hint took."""

    technique: str
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]

    @property
    def step(self) -> Step:
        """The step, without its evidence."""
        return Step(self.technique, self.placements, self.eliminations)

    def __str__(self) -> str:
        return " ".join(["hint", self.technique, *self.step.effects])


Event = Move | Hinted

_PLACED, _REMOVED = r" (r[1-9]c[1-9])=([1-9])", r" (r[1-9]c[1-9])<>([1-9])"


def parse_event(text: str) -> Event:
    """The reverse of `str`. Raises `ValueError`.

    >>> print(parse_event("hint x-wing r1c2<>3 r1c8<>3"), "/", parse_event("strike r8c5=3"))
    hint x-wing r1c2<>3 r1c8<>3 / strike r8c5=3
    """
    if move := re.fullmatch(f"({'|'.join(Action)}){_PLACED}", text):
        return Move(Action(move[1]), *_candidates(_PLACED, text))
    if hint := re.fullmatch(f"hint ([a-z0-9-]+)(?:{_PLACED}|{_REMOVED})+", text):
        return Hinted(hint[1], _candidates(_PLACED, text), _candidates(_REMOVED, text))
    raise ValueError(f"{text[:40]!r} is not a move")


def _candidates(pattern: str, text: str) -> tuple[Candidate, ...]:
    return tuple(Candidate(parse_cell(cell), int(digit)) for cell, digit in re.findall(pattern, text))
