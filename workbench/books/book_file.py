"""Reading a book file.

version = 1
title = "Rainy days"
paper = "6x9"

[[section]]
title = "Warming up"
count = 40
grade = "1-3"
"""

import contextlib
import datetime
import difflib
import os
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from strategies import LADDERS

from ..formats import Sources
from ..formats.ladders import load_ladder
from ..formats.settings import settings_in
from ..generating.production import generate
from ..support.errors import WorkbenchError
from ..support.progress import note
from ..tasks.rating.grades import grades_named
from ..tasks.rating.request import Names, levels_named, listed
from .design import Design, check_size
from .schedule import dates_of
from .sections import Section

FORMAT_VERSION = 1
MOST_SECONDS = 300  # for a section's order, by default

_TYPES = {
    "text": (str,),
    "true or false": (bool,),
    "a whole number": (int,),
    "a number": (int, float),
    "a number or text": (int, str),
    "text, or a list of texts": (str, list),
    "a grade, a range in quotes or a list": (int, str, list),
    "a date such as 2027-03-01": (datetime.date, str),
    "a table of texts": (dict,),
    "a list of tables, each under [[section]]": (list,),
}
_TEXT, _FLAG, _WHOLE, _NUMBER, _EITHER, _TEXTS, _GRADES, _DATE, _TABLE, _SECTIONS = _TYPES

_OF_A_SECTIONS_DESIGN = {"per_page": _WHOLE, "sort": _TEXT, "lesson": _TEXT}
DESIGN_KEYS = {
    **dict.fromkeys(["lang", "title", "subtitle", "author", "copyright", "introduction"], _TEXT),
    **dict.fromkeys(["font", "bold_font", "paper", "ink", "width", "solution_width"], _TEXT),
    **dict.fromkeys(["large_print", "solutions", "ids", "show_grades", "shade_givens"], _FLAG),
    "level_names": _TABLE,
    "words": _TABLE,
    "dpi": _WHOLE,
    **_OF_A_SECTIONS_DESIGN,
}
_BOOK = DESIGN_KEYS | {"version": _WHOLE, "seed": _EITHER, "start": _DATE, "end": _DATE, "section": _SECTIONS}
_READING = {"variant": _TEXTS, "box": _TEXT, "alphabet": _TEXT, "encoding": _TEXT}
_CHOICE = {"level": _TEXTS, "grade": _GRADES}
_ORDER = _CHOICE | {
    "size": _WHOLE,
    "variant": _TEXTS,
    "technique": _TEXTS,
    "clues": _EITHER,
    "minimal": _FLAG,
    "seed": _EITHER,
    **dict.fromkeys(["min_er", "max_er", "max_seconds"], _NUMBER),
    **dict.fromkeys(["hardest", "symmetry", "pattern"], _TEXT),
}
_OF_ANY_SECTION = _OF_A_SECTIONS_DESIGN | {"title": _TEXT, "text": _TEXT, "ladder": _TEXT}
_OF_ANY_SECTION |= {"source": _TEXTS, "count": _WHOLE, "days": _TEXTS}


def read_book(
    path: Path, settings: Mapping[str, Any], sources: Sources | None
) -> tuple[Design, list[Section]]:
    """The settings take the place of the file's own, and the sources make a last section.

    Every order is checked before any is filled.
    """
    with _naming(f"{path}: "):
        book = _checked(_load(path), _BOOK)
        own = {key: book[key] for key in book.keys() & DESIGN_KEYS}
        own |= {key: _beside(path, own[key]) for key in own.keys() & {"font", "bold_font"}}
        design = Design(**{"lang": "en", "bound": True, **own, **settings})
        tables, names = book.get("section", []), []
        for number, table in enumerate(tables, 1):
            title = f" ({table['title']})" if "title" in table else ""
            names.append(f"section {number}{title}: ")
            with _naming(names[-1]):
                _checked(table, _OF_ANY_SECTION | _ORDER | _READING)
        if sources:
            tables, names = [*tables, {"source": sources}], [*names, ""]
        if not tables:
            raise WorkbenchError("it has no [[section]], and no source was given")
        sections, seeds = [], _seeds(book.get("seed", design.heading), book.get("start"), tables)
        for table, name, seed, dates in zip(tables, names, seeds, _schedule(book, tables), strict=True):
            with _naming(name):
                sections.append(replace(_section(table, design, path, seed, dates), name=f"{path}: {name}"))
        check_size(sum(section.count or 0 for section in sections))
    if "seed" not in book and any(not table.keys() & {"source", "seed"} for table in tables):
        note(f"{path} has no seed, so another title will give other puzzles")
    return design, sections


@contextlib.contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except WorkbenchError as error:
        raise WorkbenchError(f"{place}{error}") from error


def _load(path: Path) -> dict[str, Any]:
    try:
        return settings_in(path, "book", FORMAT_VERSION)
    except ValueError as error:
        raise WorkbenchError(str(error)) from error


def _checked(table: dict[str, Any], kinds: Mapping[str, str]) -> dict[str, Any]:
    for key, value in table.items():
        if key not in kinds:
            if key in _BOOK:
                raise WorkbenchError(f"{key} is for the whole book; move it above the first [[section]]")
            if key in _OF_ANY_SECTION | _ORDER | _READING:
                raise WorkbenchError(f"{key} belongs under a [[section]]")
            close = difflib.get_close_matches(key.lower(), kinds, n=1)
            advice = f"did you mean {close[0]}?" if close else f"use {', '.join(sorted(kinds))}"
            raise WorkbenchError(f"unknown key {key!r}; {advice}")
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        of_items = {_SECTIONS: (dict,), _GRADES: (int, str)}.get(kinds[key], (str,))
        if type(value) not in _TYPES[kinds[key]] or any(type(item) not in of_items for item in items):
            raise WorkbenchError(f"{key} must be {kinds[key]}, not {reprlib.repr(value)}")
    return table


def _beside(path: Path, name: str) -> str:
    """A file is looked for beside the book file. Anything else, such as a font's name, stays as it is."""
    file = path.parent / os.path.expanduser(name)
    is_file = os.path.exists(file) or os.path.exists(name) or re.search(r"\.[a-z]\w+$|\*", name)
    return str(file) if is_file else name


def _seeds(seed: object, start: object, tables: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """A section's seed follows from its own order, so it keeps its puzzles when another is added or changed.

    It follows from a schedule's start too, or next month's column would repeat this month's.
    """
    seed = f"{seed}:{start}" if start else seed
    met = Counter[str]()
    for table in tables:
        keys = sorted(table.keys() & {*_ORDER, "lesson"} - {"max_seconds"})
        order = repr([(key, table[key]) for key in keys])
        met[order] += 1
        yield f"{seed}:{order}:{met[order]}"


def _schedule(
    book: Mapping[str, Any], tables: Sequence[Mapping[str, Any]]
) -> Sequence[list[datetime.date] | None]:
    """Return each section's dates, if there is a schedule."""
    if not ("start" in book or "end" in book or any("days" in table for table in tables)):
        return [None] * len(tables)
    if "start" not in book or "end" not in book:
        raise WorkbenchError("a schedule needs both a start and an end, such as start = 2027-03-01")
    return dates_of([_words(table.get("days")) for table in tables], _date(book["start"]), _date(book["end"]))


def _date(value: datetime.date | str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(str(value))
    except ValueError:
        raise WorkbenchError(f"a date is written as 2027-03-01, not as {value!r}") from None


def _words(names: Names) -> list[str]:
    return [word for name in listed(names) for word in name.replace(",", " ").split()]


def _section(
    table: Mapping[str, Any], design: Design, path: Path, seed: str, dates: Sequence[datetime.date] | None
) -> Section:
    if dates is not None and "count" in table:
        raise WorkbenchError("the schedule says how many puzzles there are; leave out count")
    if table.get("count", 1) < 1:
        raise WorkbenchError("count must be 1 or more")
    conditions = {key: table[key] for key in table.keys() & _ORDER}
    conditions |= {key: _words(table[key]) for key in table.keys() & {"level", "technique"}}
    ladder = table.get("ladder", "classic")
    section = Section(
        replace(design, **{key: table[key] for key in table.keys() & _OF_A_SECTIONS_DESIGN}),
        table.get("title", ""),
        table.get("text", ""),
        ladder=load_ladder(ladder if ladder in LADDERS else _beside(path, ladder)),
        count=table.get("count") if dates is None else len(dates),
        dates=dates or (),
    )
    if "source" in table:
        if unfit := table.keys() & _ORDER.keys() - {*_CHOICE, *_READING}:
            raise WorkbenchError(
                f"{min(unfit)} is for an order to the generator, and this section has a source"
            )
        levels_named(conditions.get("level"))
        grades_named(conditions.get("grade"))
        if not isinstance(sources := table["source"], Sources):
            reading = {key: table[key] for key in table.keys() & _READING}
            for name in (names := [_beside(path, name) for name in listed(sources)]):
                Sources(name)  # in a list, a mistyped name would pass for a bad puzzle
            sources = Sources(names, keep_text=True, **reading)
        return replace(section, sources=sources, conditions=conditions)
    if unfit := table.keys() & _READING.keys() - _ORDER.keys():
        raise WorkbenchError(f"{min(unfit)} is for reading a source, and this section has none")
    if section.count is None:
        raise WorkbenchError("it needs a source, or a count of puzzles to generate")
    if (lesson := section.design.lesson) and conditions.setdefault("hardest", lesson) != lesson:
        raise WorkbenchError("after a lesson, its technique is the hardest; leave out hardest")
    if "pattern" in conditions:
        conditions["pattern"] = Path(_beside(path, conditions["pattern"]))
    conditions = {"seed": seed, "max_seconds": MOST_SECONDS, **conditions}
    generate(0, ladder=section.ladder, **conditions)  # refuses what cannot be made
    return replace(section, conditions=conditions)
