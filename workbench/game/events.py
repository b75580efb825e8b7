"""What can happen in a game, and how a saved game writes it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from strategies import STANDARD, Candidate, Rules, Step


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
    """This is something that the player did. The end of a trial names the candidate that was tried."""

    action: Action
    candidate: Candidate
    is_joined: bool = False  # it was made at one stroke with the move before, and is undone with it


@dataclass(frozen=True, slots=True)
class Hinted:
    """This is a step that a hint took."""

    technique: str
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]

    @property
    def step(self) -> Step:
        """Return the step, without its evidence."""
        return Step(self.technique, self.placements, self.eliminations)


class Pen(StrEnum):
    PENCIL = "pencil"
    COLOUR = "colour"  # a colour's number stands in the place of a digit


@dataclass(frozen=True, slots=True)
class Jotting:
    """This is a change to the player's own pencilmarks or colours. Nothing reasons from them."""

    pen: Pen
    added: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()


Event = Move | Hinted | Jotting

_PLACED, _REMOVED = (f" (r[0-9]+c[0-9]+|[A-Z]+[0-9]*){sign}([1-9][0-9]?)" for sign in ("=", "<>"))


def is_joined(event: Event) -> bool:
    return isinstance(event, Move) and event.is_joined


def write_event(event: Event, rules: Rules = STANDARD) -> str:
    def facts(candidates: Iterable[Candidate], sign: str) -> str:
        return "".join(f" {rules.cell_name(cell)}{sign}{digit}" for cell, digit in candidates)

    if isinstance(event, Move):
        return ("and " if event.is_joined else "") + event.action + facts([event.candidate], "=")
    if isinstance(event, Jotting):
        return event.pen + facts(event.added, "=") + facts(event.removed, "<>")
    return f"hint {event.technique}{facts(event.placements, '=')}{facts(event.eliminations, '<>')}"


def parse_event(text: str, rules: Rules = STANDARD) -> Event:
    """Read what `write_event` writes. Raises `ValueError`.

    >>> [write_event(parse_event(text)) for text in ("hint x-wing r1c2<>3 r1c8<>3", "strike r8c5=3")]
    ['hint x-wing r1c2<>3 r1c8<>3', 'strike r8c5=3']
    """
    if move := re.fullmatch(f"(and )?({'|'.join(Action)}){_PLACED}", text):
        return Move(Action(move[2]), _candidates(_PLACED, text, rules)[0], is_joined=bool(move[1]))
    if hint := re.fullmatch(f"hint ([a-z0-9-]+)(?:{_PLACED}|{_REMOVED})+", text):
        return Hinted(hint[1], _candidates(_PLACED, text, rules), _candidates(_REMOVED, text, rules))
    if jotting := re.fullmatch(f"({'|'.join(Pen)})(?:{_PLACED}|{_REMOVED})+", text):
        return Jotting(Pen(jotting[1]), _candidates(_PLACED, text, rules), _candidates(_REMOVED, text, rules))
    raise ValueError(f"{text[:40]!r} is not a move")


def _candidates(pattern: str, text: str, rules: Rules) -> tuple[Candidate, ...]:
    found = tuple(Candidate(rules.parse_cell(cell), int(digit)) for cell, digit in re.findall(pattern, text))
    if any(digit > rules.size for _, digit in found):
        raise ValueError(f"{text[:40]!r} has a digit above {rules.size}")
    return found
