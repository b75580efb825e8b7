"""What a rules text says that the drawings stand for."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ...puzzles.clue_table import VARIETIES
from .drawings import HUES, Colour
from .prose import says_all_given

MOST_OFF = 42  # degrees of hue between a colour and the name that a setter gives it
SHADE = 8  # a colour that is so much nearer to a name takes it from another

# How setters define a line without its name. The first that fits counts.
_DEFINITIONS = {
    "Nabner": r"no two digits.*consecutive",
    "Renban": r"(?:set|run|sequence|string|group) of (?:[\w-]+,? )?consecutive|consecutive.*any order",
    "Lockout": r"diamond.*(?:not|n't|never).*between",
    "Whisper": r"differ\w*(?: \w+){0,3} (?:at least|\w+ or (?:more|greater))|at least \w+ apart",
    "Palindrome": r"same (?:\w+ )?(?:forwards?|backwards?|(?:from|in) (?:both|either))",
    "Zipper": r"(?:equal|same) distance|equally far|equidistant",
    "RegionSumLine": r"^(?=.*(?:box|region)).*(?:equal|same) (?:sum|total)",
    "Entropic": r"\blow\b.*\bhigh\b|\bhigh\b.*\blow\b",
    "Modular": r"remainder|residu",
    "DoubleArrow": r"(?:sum|add).*circles",
    "Between": r"between.*circle",
}
_OUTSIDE = {
    "Sandwich": r"between (?:the )?(?:digits )?1 and",
    "XSum": r"(?:first|nearest) [xn] ",
    "Skyscraper": "visible",
    "NumberedRoom": "nth cell",
}
_COLOUR = re.compile(rf"\b({'|'.join(HUES)}|gr[ae]y|black)\b")
_NUMBERS = {"three": 3, "four": 4, "five": 5, "six": 6}
_MARKS = {
    "difference": r"(?<!black )dots?\b|kropki",
    "ratio": r"(?<!white )dots?\b|kropki",
    "xv": r"\b[xv]'?s?\b|\bxv",
}


class LineKind(NamedTuple):
    name: str  # in `VARIETIES`
    number: int | None = None


class Legend:
    """This looks up a drawing in a rules text.

    >>> Legend("Neighbours on a green line differ by 4 or more.").line(Colour("#67f067"), [])
    LineKind(name='Whisper', number=4)
    """

    def __init__(self, prose: str) -> None:
        self._text = prose.lower().replace("’", "'")
        self._sentences = re.split(r"[.!?]\s|\n", self._text)
        self._lines: dict[str, set[LineKind]] = {}  # by colour, which is empty if none is named
        for sentence in self._sentences:
            if kind := _line_in(sentence):
                for colour in _COLOUR.findall(sentence) or [""]:
                    self._lines.setdefault(colour.replace("gray", "grey"), set()).add(kind)

    def line(self, colour: Colour, others: Collection[Colour], *, has_ends: bool = False) -> LineKind | None:
        """Return the meaning of a line among those of other colours. The only colour needs no name."""

        def fits(name: str) -> bool:
            return colour.distance(name) <= min([MOST_OFF, *(each.distance(name) + SHADE for each in others)])

        name = min(filter(fits, filter(None, self._lines)), key=colour.distance, default="")
        kinds = self._lines.get(name, set()) if name or set(others) <= {colour} else set()
        kinds = {kind for kind in kinds if bool(VARIETIES[kind.name].ends) == has_ends}
        is_clear = len({kind.name for kind in kinds}) == 1
        return max(kinds, key=lambda kind: kind.number or 0) if is_clear else None

    @property
    def outside(self) -> str | None:
        """Return the variety of the bare numbers outside the grid."""
        names = [name for name, words in _OUTSIDE.items() if self.says(f"{words}|{VARIETIES[name].keywords}")]
        return names[0] if len(names) == 1 else None

    @property
    def negatives(self) -> list[str]:
        """Return the kinds of mark that are all given."""
        told = " ".join(filter(says_all_given, self._sentences))
        return [kind for kind, words in _MARKS.items() if re.search(words, told)]

    def says(self, words: str) -> bool:
        return bool(re.search(words, self._text))

    def allows(self, words: str) -> bool:
        """Tell whether it has some words, or is empty, so that a shape can only have its usual meaning."""
        return not self._text.strip() or self.says(words)


def _line_in(sentence: str) -> LineKind | None:
    if re.search(r"parity line|^(?=.*\blines?\b)(?=.*alternat).*\bodd\b", sentence):
        return LineKind("Modular", 2)
    named = [name for name in _DEFINITIONS if re.search(VARIETIES[name].keywords, sentence)]
    if not named and re.search(r"\blines?\b", sentence):
        named = [name for name, words in _DEFINITIONS.items() if re.search(words, sentence)][:1]
    if len(named) != 1:
        return None
    if named != ["Whisper"]:
        return LineKind(named[0])
    if gap := re.search(r"(?:least|by|of) (\d\d?|three|four|five|six)\b", sentence):
        return LineKind("Whisper", _NUMBERS.get(gap[1]) or int(gap[1]))
    return LineKind("Whisper", 4 if "dutch" in sentence else None)
