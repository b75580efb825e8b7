"""A puzzle, and all that is said about it, as a few named texts. A draft's file holds them as JSON."""

import functools
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..language.unreadable import refusal
from ..puzzles.puzzle import Puzzle, with_about
from ..support.errors import WorkbenchError
from . import variants

FORMAT, VERSION = "sudoku-workbench-draft", 1

TEXTS = ("title", "author", "prose", "solution", "leftovers")  # of `About`, which are kept as they are
_LINES = ("unread", "unclear")
_CELLS = ("doubtful", "settled")
TEXT_NAMES = (*TEXTS, "puzzle", "moves", *_LINES, *_CELLS)
_KEYS = {name: "rules" if name == "prose" else name for name in TEXT_NAMES}  # in the file

_parsed = functools.lru_cache(maxsize=8)(Puzzle.parse)


def texts_of(puzzle: Puzzle) -> dict[str, str]:
    about = puzzle.about
    return {
        "puzzle": str(puzzle),
        **{name: "\n".join(getattr(about, name)) for name in _LINES},
        **{name: getattr(about, name) for name in TEXTS},
        **{name: " ".join(map(puzzle.rules.cell_name, getattr(about, name))) for name in _CELLS},
    }


def puzzle_in(texts: Mapping[str, str]) -> Puzzle:
    """Undo `texts_of`. Raises `WorkbenchError` or `ValueError` for texts that are damaged."""
    puzzle = _parsed(texts.get("puzzle", ""))
    told: dict[str, Any] = {name: texts.get(name, "") for name in TEXTS}
    told |= {name: tuple(texts.get(name, "").splitlines()) for name in _LINES}
    told |= {name: tuple(map(puzzle.rules.parse_cell, texts.get(name, "").split())) for name in _CELLS}
    return with_about(puzzle, **told)


def write_draft(texts: Mapping[str, str]) -> bytes:
    fields = {key: texts[name] for name, key in _KEYS.items() if texts.get(name)}
    document = json.dumps({"format": FORMAT, "version": VERSION, **fields}, indent=1, ensure_ascii=False)
    return f"{document}\n".encode(errors="backslashreplace")


def texts_in(document: object) -> dict[str, str]:
    """Return the texts of a draft's JSON. Raises `ValueError`, also for a key that might be a rule."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise refusal("draft-key", name="format")
    document = {key: value for key, value in document.items() if value is not None}
    if (version := str(document.get("version", "?"))) != str(VERSION):
        raise refusal("draft-version", version=version[:20], latest=VERSION)
    for key in sorted({*document, "puzzle"} - {"format", "version"}):
        if key not in _KEYS.values() or not isinstance(document.get(key), str):
            raise refusal("draft-key", name=key[:40])
    return {name: document[key] for name, key in _KEYS.items() if document.get(key)}


def read_draft(document: object) -> Puzzle:
    """Return a draft's puzzle as it is set, without a player's moves. Raises `ValueError`."""
    try:
        puzzle = puzzle_in(texts_in(document))
    except WorkbenchError as error:
        raise error.__cause__ or ValueError(str(error)) from None
    if doubtful := puzzle.about.doubtful:
        raise refusal("draft-unclear", cells=puzzle.listed(doubtful))
    return replace(puzzle, about=variants.with_prose_checked(puzzle.about, puzzle.rules))
