"""The choices about a book's look and words. Each is a key of a book file."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from strategies import Level
from strategies.catalogue import TECHNIQUES

from ..formats.ladders import find_technique
from ..language import Language, Wording
from ..language.wording import catalogue
from ..support.errors import WorkbenchError
from ..support.phrasing import capitalised
from .paper import LONGEST_SIDE, Paper, length_of

MOST_PUZZLES = 10_000  # a book is held in memory
LONGEST_TITLE = 120
RESOLUTIONS = range(50, 2401)

SORTS = ("grade", "level")

_FIELD = re.compile(r"\{(\w+)(?::(?:0[1-9]|[^{}|]*\|[^{}|]*))?\}")  # {n}, {n:03} or {n:step|steps}


@dataclass(frozen=True)
class Design:
    lang: str | None = None
    title: str | None = None
    subtitle: str = ""
    author: str = ""
    copyright: str = ""
    introduction: str = ""
    level_names: Mapping[str, str] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)  # in the place of the messages `book.*`
    font: str | None = None
    bold_font: str | None = None

    paper: str = "a4"
    bound: bool = False
    large_print: bool = False
    per_page: int | None = None
    solutions: bool = True
    ids: bool = True
    show_grades: bool = False
    sort: str | None = None
    lesson: str | None = None
    ink: str = "black"
    shade_givens: bool = False

    width: str | None = None  # this and the rest are for a file a grid
    solution_width: str | None = None
    dpi: int = 300

    page: Paper = field(init=False, compare=False)
    wording: Wording = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "page", Paper.parse(self.paper))
        object.__setattr__(self, "wording", wording_in(self.ink, self.lang))
        if self.per_page not in (None, 1, 2, 4, 6):
            raise WorkbenchError(f"a page holds 1, 2, 4 or 6 puzzles, not {self.per_page}")
        if len(self.heading) > LONGEST_TITLE:
            raise WorkbenchError(f"a title may have at most {LONGEST_TITLE} characters")
        if self.sort not in (None, *SORTS):
            raise WorkbenchError(f"puzzles are sorted by {' or '.join(SORTS)}, not by {self.sort!r}")
        if unknown := self.level_names.keys() - set(Level):
            raise WorkbenchError(f"no level {min(unknown)!r} to rename: use {', '.join(Level)}")
        if self.lesson is not None:
            find_technique(self.lesson, TECHNIQUES.values())
        if self.dpi not in RESOLUTIONS:
            raise WorkbenchError(f"dpi is from {RESOLUTIONS[0]} to {RESOLUTIONS[-1]}, not {self.dpi}")
        for width in filter(None, [self.width, self.solution_width]):
            if not 0 < length_of(width, self.dpi) <= LONGEST_SIDE:
                raise WorkbenchError(f"a grid cannot be {width} wide")
        for key, text in self.words.items():
            _check_phrase(key, text)

    @property
    def is_bound(self) -> bool:
        """Tell whether it is laid out for a print shop, and not as loose sheets."""
        front_matter = self.subtitle, self.copyright, self.introduction
        return any([self.bound, self.large_print, self.lesson, not self.page.is_office_sheet, *front_matter])

    @property
    def heading(self) -> str:
        title = self.say("title") if self.title is None else self.title
        return " ".join(unicodedata.normalize("NFC", title).split())

    def say(self, key: str, **values: object) -> str:
        if key in self.words:
            return _FIELD.sub(lambda found: self.wording.filled(found[0], **values), self.words[key])
        return self.wording.say(f"book.{key}", **values)

    def id_of(self, game_id: str | None) -> str:
        return game_id if game_id and self.ids else ""

    def difficulty(self, level: Level | None, grade: int | None) -> str:
        if self.show_grades:
            return self.say("grade", grade=grade) if grade else ""
        if level is None:
            return ""
        if level in self.level_names:
            return self.level_names[level]
        return capitalised(self.wording.level(level)) if self.is_bound else self.wording.level(level)


def wording_in(ink: str, lang: str | None) -> Wording:
    if ink not in ("black", "colour", "color"):
        raise WorkbenchError(f"the ink is black or colour, not {ink!r}")
    return Wording(lang, in_black=ink == "black")


def _check_phrase(key: str, text: str) -> None:
    messages = catalogue(Language.EN)
    phrases = {name.removeprefix("book."): messages[name] for name in messages if name.startswith("book.")}
    if key not in phrases:
        raise WorkbenchError(f"a book has no words {key!r}; it has {', '.join(phrases)}")
    for written in re.findall(r"\{[^{}]*\}", text):
        if not (found := _FIELD.fullmatch(written)) or found[1] not in _FIELD.findall(phrases[key]):
            raise WorkbenchError(f"the words {key!r} have no field {written}; ours are {phrases[key]!r}")


def check_size(puzzles: int) -> None:
    if puzzles > MOST_PUZZLES:
        raise WorkbenchError(f"a book holds at most {MOST_PUZZLES:,} puzzles")
