"""Commands: what keys, clicks, typed lines and speech all become."""

import difflib
import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from strategies import Candidate, Cell, parse_cell

from ..formats.fields import CELL_SIGNS, NEARLY_A_PUZZLE
from ..game_ids import is_game_id
from .refusals import RefusalError


class Verb(StrEnum):
    """Each value is the word that a player types."""

    PLACE = "place"
    ERASE = "erase"
    STRIKE = "strike"
    RESTORE = "restore"
    TRY = "try"
    FAIL = "fail"
    WITHDRAW = "withdraw"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    CHECK = "check"
    ROLLBACK = "rollback"
    HINT = "hint"
    APPLY = "apply"
    SOLUTION = "solution"
    BOARD = "board"
    CELL = "cell"
    ROW = "row"
    COLUMN = "column"
    BOX = "box"
    CANDIDATES = "candidates"
    DIGIT = "digit"
    TIME = "time"
    REPLAY = "replay"
    NEXT = "next"
    PREVIOUS = "previous"
    FIRST = "first"
    LAST = "last"
    LEAVE = "leave"
    NEW = "new"
    OPEN = "open"
    EDIT = "edit"
    CLUE = "clue"
    START = "start"
    LIST = "list"
    RESUME = "resume"
    COPY = "copy"
    SPEAK = "speak"
    LISTEN = "listen"
    HELP = "help"
    QUIT = "quit"


@dataclass(frozen=True)
class Command:
    verb: Verb
    cell: Cell | None = None
    digit: int = 0  # or the number of a house
    word: str = ""  # one of the verb's choices
    text: str = ""  # a source, a file or the name of a saved game

    @property
    def candidate(self) -> Candidate:
        assert self.cell is not None
        return Candidate(self.cell, self.digit)


_CELL = r"(?P<cell>r[1-9]c[1-9]|[a-i][1-9])"
_CANDIDATE = _CELL + r" ?[-+= ] ?(?P<digit>[1-9])"
_SIGNS = {"=": Verb.PLACE, "-": Verb.STRIKE, "<>": Verb.STRIKE, "+": Verb.RESTORE}
_SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "h": "hint", "u": "undo", "show": "board"}
_SYNONYMS |= {"trial": "try", "col": "column", "prev": "previous", "home": "first", "end": "last"}

# What may follow each verb, and how to say so. The others take nothing.
_ARGUMENTS = {
    **dict.fromkeys([Verb.PLACE, Verb.STRIKE, Verb.RESTORE, Verb.TRY], (_CANDIDATE, "r8c5=3")),
    **dict.fromkeys([Verb.ERASE, Verb.CELL], (_CELL, "r8c5")),
    **dict.fromkeys([Verb.ROW, Verb.COLUMN, Verb.BOX], ("(?P<digit>[1-9])", "1-9")),
    **dict.fromkeys([Verb.CANDIDATES, Verb.SPEAK], ("(?P<word>on|off)?", "[on|off]")),
    **dict.fromkeys([Verb.RESUME, Verb.REPLAY], ("(?P<text>.*)", "[NAME]")),
    Verb.UNDO: (f"(?:{_CELL}(?: ?(?P<word>=|-|<>) ?(?P<digit>[1-9]))?)?", "[r8c5|r8c5-3]"),
    Verb.BOARD: ("(?P<word>candidates)?", "[candidates]"),
    Verb.REDO: ("(?P<word>all)?", "[all]"),
    Verb.DIGIT: ("(?P<digit>[1-9])|(?P<word>next|previous|off)", "1-9|next|previous|off"),
    Verb.NEW: ("(?P<word>beginner|advanced|expert|hardcore)?", "[beginner|advanced|expert|hardcore]"),
    Verb.OPEN: ("(?P<text>.+)", "PUZZLE|ID|FILE"),
    Verb.COPY: (
        "(?:(?P<word>position|givens|path|moves)(?: +(?P<text>.+))?)?",
        "position|givens|path|moves [FILE]",
    ),
}


def parse_command(text: str) -> Command:
    """The command in a typed line. Raises `RefusalError`.

    >>> parse_command("H5 = 3") == parse_command("r8c5=3") == Command(Verb.PLACE, cell=67, digit=3)
    True
    """
    line = text.strip()
    folded = _folded(line)
    if move := re.fullmatch(_CELL + r"\s*(?:(=|-|<>|\+)\s*([0-9]))?", folded):
        verb = Verb.ERASE if move.group(2, 3) == ("=", "0") else _SIGNS.get(move[2], Verb.CELL)
        return Command(verb, parse_cell(move[1]), int(move[3] or 0))
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    if named := verb_in(line):
        return _with_arguments(named, rest)
    if is_game_id(line) or len(line.splitlines()) > 1 or cell_signs(line) >= NEARLY_A_PUZZLE // 2:
        return Command(Verb.OPEN, text=text)
    if re.match(r"r\d+c|[a-z]\d", folded):
        raise RefusalError("bad-move", text=line[:40])
    close = difflib.get_close_matches(_folded(first)[:40], list(Verb), n=1, cutoff=0.7)
    raise RefusalError("misspelt" if close else "unknown", text=line[:40], verb="".join(close))


def verb_in(line: str) -> Verb | None:
    """The one that a line starts with."""
    word = _folded([*line.split(maxsplit=1), ""][0])
    word = _SYNONYMS.get(word, word)
    return Verb(word) if word in set(Verb) else None


def cell_signs(text: str) -> int:
    return sum(sign in CELL_SIGNS for sign in _folded(text))


def _folded(text: str) -> str:
    """A Chinese keyboard gives wide signs."""
    return unicodedata.normalize("NFKC", text).lower()


def _with_arguments(verb: Verb, arguments: str) -> Command:
    pattern, usage = _ARGUMENTS.get(verb, ("", ""))
    if "<text>" not in pattern:  # names stay as they were typed
        arguments = _folded(arguments)
    if not (found := re.fullmatch(pattern, arguments, re.IGNORECASE | re.ASCII)):
        raise RefusalError("usage", usage=f"{verb} {usage}".strip())
    parts = found.groupdict("")
    cell = parse_cell(parts["cell"]) if parts.get("cell") else None
    return Command(
        verb, cell, int(parts.get("digit") or 0), parts.get("word", "").lower(), parts.get("text", "")
    )
