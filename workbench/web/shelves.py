"""A shelf has the puzzles of one source, each as a sheet and perhaps with its photo."""

import base64
import itertools
import os
from collections.abc import Iterator
from typing import Unpack

from ..formats import Reading, as_puzzle, read
from ..formats.foreign import HEAD_BYTES
from ..formats.photos.pictures import picture_format
from ..formats.sources import failure_of
from ..language import Wording
from ..language.unreadable import cause_in
from ..puzzles.game_ids import is_game_id
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from .answers import Answer
from .sheets import Sheet, sheet_at

MOST_PUZZLES = 200  # from one source


def shelf_of(source: str | bytes, wording: Wording, **reading: Unpack[Reading]) -> Answer:
    """Read the first entries of a source. Each has an error, or a sheet and the reader's note on it.

    Only the command line may give text, which can name a file. Raises `WorkbenchError` if there is no sheet.
    """
    entries = list(itertools.islice(_entries(source, wording, reading), MOST_PUZZLES + 1))
    if not any("sheet" in entry for entry in entries):
        raise WorkbenchError(entries[0]["error"])
    text = source if isinstance(source, str) else source[:300].decode(errors="replace")
    if is_game_id(text):
        entries[0]["sheet"]["id"] = text.strip().lower()
    return {"entries": entries[:MOST_PUZZLES], "hasMore": len(entries) > MOST_PUZZLES}


def _entries(source: str | bytes, wording: Wording, reading: Reading) -> Iterator[Answer]:
    if picture_format(_head_of(source)):
        yield from _grids(source, wording, reading)
        return
    for entry in read(source, **reading):
        if puzzle := entry.puzzle or entry.draft:
            note = "" if entry.draft else entry.cause(wording)
            yield {"line": entry.line, "sheet": _as_left(puzzle), "note": note}
        else:
            yield {"line": entry.line, "error": failure_of(entry).words(wording)}


def _head_of(source: str | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:HEAD_BYTES]
    if not os.path.isfile(source):
        return b""
    with open(source, "rb") as file:
        return file.read(HEAD_BYTES)


def _grids(picture: str | bytes, wording: Wording, reading: Reading) -> Iterator[Answer]:
    """A photo that is refused is shown with the cause, so that its digits can be typed beside it."""
    from ..formats.photos.reader import NoGridError, read_picture

    try:
        grids = [(grid.puzzle, grid.cause, grid.photo, True) for grid in read_picture(picture)]
    except NoGridError as error:
        grids = [(Puzzle.blank(), cause_in(error), error.photo, False)]
    for number, (puzzle, cause, jpeg, is_straight) in enumerate(grids, 1):
        photo = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        yield {
            "line": number,
            "sheet": _as_left(as_puzzle(puzzle, **reading)),
            "note": cause.words(wording) if cause else "",
            "photo": photo,
            "isStraight": is_straight,
        }


def _as_left(puzzle: Puzzle) -> Sheet:
    return sheet_at(puzzle, puzzle.about.progress or puzzle.position)
