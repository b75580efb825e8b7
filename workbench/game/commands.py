"""Commands: what keys, clicks, typed lines and speech all become."""

import difflib
import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from strategies import STANDARD, Candidate, Cell, Rules

from ..formats.fields import CELL_SIGNS
from ..formats.sources import is_puzzle_text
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
    RULES = "rules"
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
    text: str = ""  # a source, a file, the name of a saved game, or a size and variants

    @property
    def candidate(self) -> Candidate:
        assert self.cell is not None
        return Candidate(self.cell, self.digit)


# The keys that stand for the same line in the terminal and on the page.
KEYS = {
    "h": "hint", "a": "apply", "S": "solution", "m": "check", "M": "rollback", "i": "rules", "R": "replay",
    "u": "undo", "y": "redo", "Y": "redo all", "Z": "restart", "f": "fail", "w": "withdraw",
}  # fmt: skip

_NUMBER = "[1-9][0-9]?"
_CELL = f"(?P<cell>(?:r{_NUMBER}c|[a-y]){_NUMBER}|(?:v[a-z]+|dg[rcb])[0-9]{{,3}})"
_DIGIT = f"(?P<digit>0|{_NUMBER})"
_CANDIDATE = f"{_CELL} ?[-+= ] ?{_DIGIT}"
_SIGNS = {"=": Verb.PLACE, "-": Verb.STRIKE, "<>": Verb.STRIKE, "+": Verb.RESTORE}
_SYNONYMS = {
    "?": "help", "exit": "quit", "q": "quit", "h": "hint", "u": "undo", "show": "board", "trial": "try",
    "col": "column", "region": "box", "prev": "previous", "home": "first", "end": "last",
}  # fmt: skip

# What may follow each verb, and how to say so. The others take nothing.
_ARGUMENTS = {
    **dict.fromkeys([Verb.PLACE, Verb.STRIKE, Verb.RESTORE, Verb.TRY], (_CANDIDATE, "r8c5=3")),
    **dict.fromkeys([Verb.ERASE, Verb.CELL], (_CELL, "r8c5")),
    **dict.fromkeys([Verb.ROW, Verb.COLUMN, Verb.BOX], (f"(?P<number>{_NUMBER})|{_CELL}", "1-{size}")),
    **dict.fromkeys([Verb.CANDIDATES, Verb.SPEAK], ("(?P<word>on|off)?", "[on|off]")),
    **dict.fromkeys([Verb.RESUME, Verb.REPLAY], ("(?P<text>.*)", "[NAME]")),
    Verb.UNDO: (f"(?:{_CELL}(?: ?(?P<word>=|-|<>) ?{_DIGIT})?)?", "[r8c5|r8c5-3]"),
    Verb.BOARD: ("(?P<word>candidates)?", "[candidates]"),
    Verb.REDO: ("(?P<word>all)?", "[all]"),
    Verb.DIGIT: (f"{_DIGIT}|(?P<word>next|previous|off)", "{lowest}-{highest}|next|previous|off"),
    Verb.NEW: (
        r"(?P<word>beginner|advanced|expert|hardcore)? *(?P<text>[\w ,-]*)",
        "[beginner|advanced|expert|hardcore] [SIZE] [VARIANT,...]",
    ),
    Verb.OPEN: ("(?P<text>.+)", "PUZZLE|ID|FILE"),
    Verb.COPY: (
        "(?:(?P<word>position|givens|path|moves)(?: +(?P<text>.+))?)?",
        "position|givens|path|moves [FILE]",
    ),
}


def parse_command(text: str, rules: Rules = STANDARD) -> Command:
    """Read the command in a typed line. Raises `RefusalError`.

    >>> parse_command("H5 = 3") == parse_command("r8c5=3") == Command(Verb.PLACE, cell=67, digit=3)
    True
    """
    line = text.strip()
    folded = _folded(line)
    move = re.fullmatch(_CELL + r"\s*(?:(=|-|<>|\+)\s*([0-9]{1,2}))?", folded)
    if move and _is_on_board(move[1], move[3], rules):
        digit = _stored(move[3], rules)
        verb = Verb.ERASE if move[2] == "=" and not digit else _SIGNS.get(move[2], Verb.CELL)
        return Command(verb, rules.parse_cell(move[1]), digit)
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    if named := verb_in(line):
        return _with_arguments(named, rest, rules)
    if is_puzzle_text(line):
        return Command(Verb.OPEN, text=text)
    if re.match(r"r\d+c|[a-z]\d", folded):
        raise RefusalError("bad-move", text=line[:40], lowest=rules.lowest, highest=rules.faces[-1])
    close = difflib.get_close_matches(_folded(first)[:40], list(Verb), n=1, cutoff=0.7)
    raise RefusalError("misspelt" if close else "unknown", text=line[:40], verb="".join(close))


def verb_in(line: str) -> Verb | None:
    """Return the verb that a line starts with, if it has one."""
    word = _folded([*line.split(maxsplit=1), ""][0])
    word = _SYNONYMS.get(word, word)
    return Verb(word) if word in set(Verb) else None


def cell_signs(text: str) -> int:
    return sum(sign in CELL_SIGNS for sign in _folded(text))


def _folded(text: str) -> str:
    """A Chinese keyboard gives wide signs."""
    return unicodedata.normalize("NFKC", text).lower()


def _is_on_board(cell: str | None, digit: str | None, rules: Rules) -> bool:
    try:
        rules.parse_cell(cell or rules.cell_name(0))
    except ValueError:
        return False
    return _stored(digit, rules) <= rules.size


def _stored(face: str | None, rules: Rules) -> int:
    """Turn a typed digit into the stored one. That is 0 for none, and for a 0 that is no digit."""
    return rules.stored(int(face)) if face else 0


def _with_arguments(verb: Verb, arguments: str, rules: Rules) -> Command:
    pattern, usage = _ARGUMENTS.get(verb, ("", ""))
    if "<text>" not in pattern:  # names stay as they were typed
        arguments = _folded(arguments)
    found = re.fullmatch(pattern, arguments, re.IGNORECASE | re.ASCII)
    parts = found.groupdict("") if found else {}
    digit = int(parts.get("number") or 0) or _stored(parts.get("digit"), rules)
    is_void = parts.get("digit") and not digit
    if not found or is_void or digit > rules.size or not _is_on_board(parts.get("cell"), None, rules):
        usage = usage.format(size=rules.size, lowest=rules.lowest, highest=rules.faces[-1])
        raise RefusalError("usage", usage=f"{verb} {usage}".strip())
    cell = rules.parse_cell(parts["cell"]) if parts.get("cell") else None
    return Command(verb, cell, digit, parts.get("word", "").lower(), parts.get("text", ""))
