"""How things are named and said: a language, a notation for cells, and the TOML files in `messages/`."""

import functools
import string
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from importlib import resources
from typing import Any, Self

from strategies import STANDARD, Candidate, Cell, House, Level, Rules, Step, Technique, variants as v
from strategies.catalogue import TECHNIQUES
from strategies.rules import ROW_LETTERS, SYMBOLS

from ..support.errors import WorkbenchError
from .locales import Language, detect_language


class Notation(StrEnum):
    RC = "rc"  # r8c5
    A1 = "a1"  # H5


class Listing(str):
    """Words joined with "and". It keeps them, so that a message can count them or join them otherwise."""

    words: tuple[str, ...]

    def __new__(cls, text: str, words: Iterable[str] = ()) -> Self:
        listing = super().__new__(cls, text)
        listing.words = tuple(words)
        return listing


@dataclass(frozen=True, slots=True, init=False)
class Wording:
    """This is a language and a notation.

    Without a language, it is the locale's. Cells are those of its rules.

    >>> Wording("en").cells([0, 1, 67])
    'r1c1, r1c2 and r8c5'
    >>> chinese = Wording("zh", "a1")
    >>> chinese.technique("naked-pair"), chinese.level("expert"), chinese.cell(67)
    ('数对', '专家级', 'H5')
    """

    lang: Language
    notation: Notation
    rules: Rules = field(repr=False)
    letters: bool = field(repr=False)  # whether digits from 10 are letters, as a board shows them
    in_black: bool = field(repr=False)  # whether clues are named as they look in black ink

    def __init__(
        self,
        lang: str | None = None,
        notation: str = Notation.RC,
        *,
        rules: Rules = STANDARD,
        letters: bool = False,
        in_black: bool = False,
    ) -> None:
        if lang is not None and lang not in _LANGUAGES:
            raise WorkbenchError(f"unknown language {lang!r}: use {' or '.join(Language)}")
        if notation not in _NOTATIONS:
            raise WorkbenchError(f"unknown notation {notation!r}: use {' or '.join(Notation)}")
        object.__setattr__(self, "lang", Language(lang) if lang else detect_language())
        object.__setattr__(self, "notation", Notation(notation))
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "letters", letters)
        object.__setattr__(self, "in_black", in_black)

    def on(self, rules: Rules) -> Self:
        """Return the same wording for the cells of another grid."""
        return self if rules is self.rules else replace(self, rules=rules)

    def has(self, key: str) -> bool:
        return key in catalogue(self.lang) or key in catalogue(Language.EN)

    def say(self, key: str, /, **values: object) -> str:
        """Return a message with its fields filled in; the English one if this language lacks it.

        Beside Python's own formats, `{n:step|steps}` chooses by a number or by the length of a
        `Listing`, `{cells:or}` joins a listing with "or", and `{cells:#}` is its length in words.
        A field whose name ends in `digit` is written as `digit` writes it.
        """
        if self.in_black and self.has(f"black.{key}"):
            key = f"black.{key}"
        template = catalogue(self.lang).get(key)
        if template is None:
            template = catalogue(Language.EN)[key]
        return self.filled(template, **values)

    def filled(self, template: str, /, **values: object) -> str:
        words = []
        for text, name, spec, conversion in _pieces_of(template):
            words.append(text)
            if name is not None:
                value = values[name] if name in values else _FORMATTER.get_field(name, (), values)[0]
                if isinstance(value, int) and name.endswith("digit"):
                    value = self.digit(value)
                value = _FORMATTER.convert_field(value, conversion) if conversion else value
                spec = self.filled(spec, **values) if spec and "{" in spec else spec
                words.append(self._formatted(value, spec) if spec else f"{value}")
        return "".join(words)

    def _formatted(self, value: object, spec: str) -> str:
        count = len(value.words) if isinstance(value, Listing) else value
        if "|" in spec:
            return spec.split("|")[count != 1]
        if spec == "#":
            return self.say(key) if self.has(key := f"number.{count}") else str(count)
        if spec == "or" and isinstance(value, Listing):
            return self.listing(value.words, "or")
        return format(value, spec)

    def technique(self, technique: Technique | str) -> str:
        """Return the name of a technique, or of one with that id."""
        id_ = technique if isinstance(technique, str) else technique.id
        if self.has(key := f"technique.{id_}.name"):
            return self.say(key)
        known = TECHNIQUES.get(id_) if isinstance(technique, str) else technique
        return known.name if known else id_.replace("-", " ").capitalize()

    def level(self, level: Level | str) -> str:
        return self.say(f"level.{level}")

    def cell(self, cell: Cell) -> str:
        if self.notation is Notation.A1 and cell in self.rules.grid_cells:
            row, column = self.rules.place_of(cell)
            return f"{ROW_LETTERS[row]}{column + 1}"
        return self.rules.cell_name(cell)

    def digit(self, digit: int) -> str:
        face = self.rules.face(digit) if digit else 0
        return SYMBOLS[face - 1] if self.letters and face else str(face)

    def digits(self, digits: Iterable[int]) -> Listing:
        return self.listing(map(self.digit, digits))

    def house(self, house: House) -> str:
        return self.houses([house])

    def cells(self, cells: Iterable[Cell]) -> Listing:
        return self.listing(map(self.cell, cells))

    def houses(self, houses: Iterable[House]) -> Listing:
        """Houses of one kind share their noun: "rows 1, 4 and 7"."""
        if not (houses := tuple(houses)):
            return Listing("")
        names = [self._houses_of_kind(house.kind, [house]) for house in houses]
        if houses[1:] and len({house.kind for house in houses}) == 1:
            return Listing(self._houses_of_kind(houses[0].kind, houses), names)
        return self.listing(names)

    def listing(self, items: Iterable[object], joint: str = "and") -> Listing:
        """Digits, or anything else, joined with "and" or with "or"."""
        words = list(map(str, items))
        if len(words) < 2:
            return Listing("".join(words), words)
        messages = catalogue(self.lang)
        return Listing(
            messages["joint.comma"].join(words[:-1]) + messages[f"joint.{joint}"] + words[-1], words
        )

    def sentences(self, sentences: Iterable[str]) -> str:
        """Sentences as one paragraph."""
        return self.say("joint.sentence").join(sentences)

    def _label(self, house: House, lettered: bool) -> str:
        """Where grids overlap, a house is known by its ends, as several rows lie on one line."""
        if self.rules.holes:
            return f"{self.cell(house.cells[0])}–{self.cell(house.cells[-1])}"
        return ROW_LETTERS[house.number - 1] if lettered else str(house.number)

    def _houses_of_kind(self, kind: str, houses: Iterable[House]) -> str:
        lettered = kind == "row" and self.notation is Notation.A1
        labels = (self._label(house, lettered) for house in houses)
        kind = "region" if kind == "box" and v.is_jigsaw(self.rules) else kind
        if not self.has(f"house.{kind}"):
            return f"{kind} {self.listing(labels)}"
        return self.say(f"house.{kind}", labels=self.listing(labels))


def equation(candidate: Candidate, wording: Wording, holds: bool = True) -> str:
    """Write `r1c2=3`, or `r1c2<>3`."""
    return f"{wording.cell(candidate.cell)}{'=' if holds else '<>'}{wording.digit(candidate.digit)}"


def effects(step: Step, wording: Wording, most: int | None = None) -> str:
    """Write what a step does, or the first so many of its effects."""
    wording = wording.on(step.position.rules) if step.position else wording
    placed = [equation(candidate, wording) for candidate in step.placements]
    every = placed + [equation(candidate, wording, False) for candidate in step.eliminations]
    return ", ".join([*every[:most], "…"] if most and every[most:] else every)


_FORMATTER = string.Formatter()
_LANGUAGES, _NOTATIONS = frozenset(Language), frozenset(Notation)


@functools.lru_cache(maxsize=4096)
def _pieces_of(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(_FORMATTER.parse(template))


@functools.cache
def catalogue(language: Language) -> Mapping[str, str]:
    """Return a language's messages by their dotted keys, such as `technique.x-wing.name`."""
    import tomllib

    messages: dict[str, str] = {}
    for file in (resources.files(__package__) / "messages" / language).iterdir():
        if file.name.endswith(".toml"):
            for key, message in _flatten(tomllib.loads(file.read_text(encoding="utf-8"))):
                if key in messages:
                    raise ValueError(f"{language}/{file.name} defines {key} a second time")
                messages[key] = message
    return messages


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
