"""A sheet is a puzzle, and a position in it, as a few texts: the page keeps them in its address."""

import base64
import functools
import itertools
import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from strategies import Position

from ..errors import WorkbenchError
from ..formats import Reading, as_puzzle, read
from ..formats.foreign import HEAD_BYTES
from ..formats.sources import located
from ..game.events import parse_event, write_event
from ..game.game import moves_to
from ..game.state import State
from ..game_ids import is_game_id
from ..photos.pictures import picture_format
from ..puzzle import Puzzle
from .jobs import Answer

Sheet = dict[str, str]

MOST_PUZZLES = 200  # from one source


def sheet_of(state: State) -> Sheet:
    return sheet_at(state.puzzle, state.position)


def sheet_at(puzzle: Puzzle, position: Position) -> Sheet:
    about, rules = puzzle.about, puzzle.rules
    sheet = {
        "puzzle": str(puzzle),
        "moves": ",".join(write_event(move, rules) for move in moves_to(position, puzzle)),
        "title": about.title,
        "author": about.author,
        "prose": about.prose,
        "unread": "\n".join(about.unread),
        "doubtful": " ".join(map(rules.cell_name, about.doubtful)),
        "settled": " ".join(map(rules.cell_name, about.settled)),
    }
    return {key: text for key, text in sheet.items() if text}


def state_in(sheet: Sheet) -> State:
    """Raises `WorkbenchError` or `RefusalError` for one that is damaged."""
    puzzle = _puzzle_in(sheet.get("puzzle", ""))
    try:
        about = replace(
            puzzle.about,
            title=sheet.get("title", ""),
            author=sheet.get("author", ""),
            prose=sheet.get("prose", ""),
            unread=tuple(sheet.get("unread", "").splitlines()),
            doubtful=tuple(map(puzzle.rules.parse_cell, sheet.get("doubtful", "").split())),
            settled=tuple(map(puzzle.rules.parse_cell, sheet.get("settled", "").split())),
        )
        moves = [parse_event(move, puzzle.rules) for move in sheet.get("moves", "").split(",") if move]
    except ValueError as error:
        raise WorkbenchError(str(error)) from error
    return functools.reduce(State.after, moves, State(replace(puzzle, about=about)))


@functools.lru_cache(maxsize=8)
def _puzzle_in(line: str) -> Puzzle:
    return as_puzzle(line.encode(errors="replace"))  # text could name a file


def sheets_in(source: str | bytes, **reading: Unpack[Reading]) -> Answer:
    """The first entries of a source, each with a sheet or an error.

    Only the command line may give text, which can name a file. Raises `WorkbenchError` if there is no sheet.
    """
    entries = list(itertools.islice(_entries(source, reading), MOST_PUZZLES + 1))
    if not any("sheet" in entry for entry in entries):
        raise WorkbenchError(entries[0]["error"])
    text = source if isinstance(source, str) else source[:300].decode(errors="replace")
    if is_game_id(text):
        entries[0]["sheet"]["id"] = text.strip().lower()
    return {"entries": entries[:MOST_PUZZLES], "hasMore": len(entries) > MOST_PUZZLES}


def _entries(source: str | bytes, reading: Reading) -> Iterator[Answer]:
    if picture_format(_head_of(source)) and not any(map(reading.get, ("variant", "box"))):
        yield from _grids(source)
        return
    for entry in read(source, **reading):
        if puzzle := entry.puzzle or entry.draft:
            yield {"line": entry.line, "sheet": _as_left(puzzle)}
        else:
            yield {"line": entry.line, "error": located(entry, entry.message)}


def _head_of(source: str | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:HEAD_BYTES]
    if not os.path.isfile(source):
        return b""
    with open(source, "rb") as file:
        return file.read(HEAD_BYTES)


def _grids(picture: str | bytes) -> Iterator[Answer]:
    from ..photos.reader import read_picture

    for number, grid in enumerate(read_picture(picture), 1):
        photo = f"data:image/jpeg;base64,{base64.b64encode(grid.photo).decode()}"
        found = {"error": grid.refusal} if grid.refusal else {"sheet": _as_left(grid.puzzle), "photo": photo}
        yield {"line": number, **found}


def _as_left(puzzle: Puzzle) -> Sheet:
    return sheet_at(puzzle, puzzle.about.progress or puzzle.position)
