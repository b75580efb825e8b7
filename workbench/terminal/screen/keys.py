"""What each key means. All are plain keys, as terminals drop or garble most chords."""

from dataclasses import dataclass

from strategies import Cell
from strategies.rules import SYMBOLS

from ...game.commands import KEYS, Command, Verb, parse_command
from ...game.editor import GivensEditor
from ...game.playing import Playing
from ...game.replay import Replaying
from ...game.state import State

# The first key of a command is the one that the screen names.
COMMANDS = {
    **{key: parse_command(line) for key, line in KEYS.items()},
    "ctrl+z": Command(Verb.UNDO),
    "ctrl+y": Command(Verb.REDO),
    "!": Command(Verb.ROLLBACK),  # for grids in which M is a digit
    "p": Command(Verb.CANDIDATES),
    "]": Command(Verb.DIGIT, word="next"),
    "[": Command(Verb.DIGIT, word="previous"),
    "s": Command(Verb.SPEAK),
    "v": Command(Verb.LISTEN),
    "g": Command(Verb.LIST),
    "?": Command(Verb.HELP),
    "f1": Command(Verb.HELP),
    "q": Command(Verb.QUIT),
    "escape": Command(Verb.LEAVE),
}
MENUS = {"n": Verb.NEW, "e": Verb.COPY}

_REPLAY = {"right": Verb.NEXT, "left": Verb.PREVIOUS, "down": Verb.NEXT, "up": Verb.PREVIOUS}
_REPLAY |= {"home": Verb.FIRST, "end": Verb.LAST}
_SETTING = {"enter": Verb.START, "a": Verb.CLUE}
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_PREFIXES = {"t": Verb.TRY, "d": Verb.DIGIT, "z": Verb.UNDO}
_HOUSES = {"b": Verb.BOX, "r": Verb.ROW, "c": Verb.COLUMN}
_BLANKS = {"0", ".", "delete", "backspace"}


def key_for(verb: Verb, size: int) -> str:
    verbs = {key: command.verb for key, command in COMMANDS.items() if not _digit(key, SYMBOLS[:size])}
    return next(key for keys in (verbs, MENUS, _REPLAY, _SETTING) for key in keys if keys[key] is verb)


def _digit(key: str, symbols: str) -> int:
    """Capitals stand for the digits from 10. Any other key gives 0."""
    return symbols.find(key) + 1 if len(key) == 1 else 0


@dataclass
class Keyboard:
    """This holds the cursor, and what the next digit will do. None of this is part of the game."""

    cursor: Cell = 40
    striking: bool = False
    prefix: Verb | None = None  # the command that waits for a digit

    def press(self, key: str, mode: Playing | Replaying | GivensEditor, only_digit: int) -> Command | None:
        if isinstance(mode, Replaying):
            return Command(_REPLAY[key]) if key in _REPLAY else COMMANDS.get(key)
        rules = mode.state.rules
        if key in _STEPS:
            self.cursor = rules.step_from(self.cursor, *_STEPS[key])
            return None
        if isinstance(mode, GivensEditor):
            return self._press_while_setting(key, mode.state)
        if digit := _digit(key, rules.symbols):
            return self.enter(digit, mode)
        prefix, self.prefix = self.prefix, None
        if key == "escape" and (prefix or self.striking):
            self.striking = False
            return None
        if only_digit and (key == "escape" or (key == "0" and prefix is Verb.DIGIT)):
            return Command(Verb.DIGIT, word="off")
        return self._press_while_playing(key, mode, only_digit)

    def enter(self, digit: int, mode: Playing, *, strike: bool = False) -> Command:
        """Make the command for a digit, whether it was typed or clicked."""
        prefix, self.prefix = self.prefix, None
        if prefix and not strike:
            return Command(prefix, self.cursor, digit, "-" if prefix is Verb.UNDO else "")
        if digit in mode.state.struck_in(self.cursor) and (strike or self.striking):
            return Command(Verb.RESTORE, self.cursor, digit)
        return Command(Verb.STRIKE if strike or self.striking else Verb.PLACE, self.cursor, digit)

    def _press_while_playing(self, key: str, mode: Playing, only_digit: int) -> Command | None:
        cell, state = self.cursor, mode.state
        if key in ("x", " "):
            self.striking = not self.striking
        elif key == "z" and not state.struck_in(cell):
            return Command(Verb.UNDO, cell)
        elif key in _PREFIXES:
            self.prefix = _PREFIXES[key]
        elif key in _BLANKS:
            return Command(Verb.ERASE, cell)
        elif key in _HOUSES:
            return Command(_HOUSES[key], cell)
        elif key == "enter":
            digits = [digit for digit in state.position.candidates[cell] if only_digit in (0, digit)]
            return self.enter(digits[0], mode) if len(digits) == 1 else None
        return COMMANDS.get(key)

    def _press_while_setting(self, key: str, state: State) -> Command | None:
        """Givens are typed like text: each digit or blank moves on to the next cell."""
        rules = state.rules
        if key in _SETTING:
            return Command(_SETTING[key])
        if not (digit := _digit(key, rules.symbols)) and key not in {*_BLANKS, " "}:
            return COMMANDS.get(key)
        cell = (
            max(self.cursor - 1, 0) if key == "backspace" and not state.digits[self.cursor] else self.cursor
        )
        self.cursor = cell if key in ("backspace", "delete") else (cell + 1) % len(rules.cells)
        return Command(Verb.PLACE, cell, digit) if digit else Command(Verb.ERASE, cell)
