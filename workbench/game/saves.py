"""Saved games: one JSON file each, replaced whole after every move."""

import functools
import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from strategies import STANDARD, Level, Rules
from strategies.rules import grid_text

from ..engines.verdicts import solves
from ..formats.drafts import TEXTS
from ..puzzles.game_ids import parse_id
from ..puzzles.iss import parse_iss
from ..puzzles.puzzle import About, Puzzle
from ..support.files import replacing, turn_in
from .events import parse_event, write_event
from .game import Game
from .refusals import RefusalError

T = TypeVar("T")

VERSION = 3
LARGEST_FILE = 16 << 20  # over half a million moves

_TIMES = re.compile(rb'"(saved_at|seconds)": [^,]*')
# The keys for what a source said of its puzzle, with the fields of `About` that they hold.
_TOLD = {"stored_solution" if name == "solution" else name: name for name in TEXTS}


def data_folder() -> Path:
    return Path(os.environ.get("WB_DATA_DIR") or platformdirs.user_data_dir("sudoku-workbench"))


def new_name() -> str:
    return os.urandom(3).hex()


@dataclass
class SavedGame:
    """This is a game, with all else that is kept about it."""

    game: Game
    game_id: str = ""
    level: Level | None = None
    seconds: float = 0
    hints: int = 0
    mistakes: int = 0  # also those that were undone
    saw_solution: bool = False
    saved_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    name: str = field(default_factory=new_name)
    own_marks: bool | None = None  # whether the page shows the player's own pencilmarks; None until chosen
    on_disk: bytes | None = field(default=None, compare=False, repr=False)  # as last read or written
    saved_revision: str = field(default="", compare=False, repr=False)  # likewise

    @property
    def revision(self) -> str:
        """Return a digest that changes with everything that is saved, except the times."""
        return _revision_of(_content_for(self))

    def branch_off(self) -> None:
        """Make this a game of its own, which leaves the file that it came from as it is."""
        self.name, self.on_disk, self.saved_revision = new_name(), None, ""


class Saves:
    """This is the folder of saved games. Nothing in it is ever deleted.

    A game that could not be written waits here. It is read and listed as if it had been, and the next
    write tries it again.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "games"
        self.waiting: list[SavedGame] = []

    def write(self, record: SavedGame) -> None:
        """Save a game, or raise `OSError`. If two windows have both played on in it, it becomes two games.

        A window where only the clock has run gives way to the other.
        """
        self.waiting = [record, *(each for each in self.waiting if each is not record)]
        while self.waiting:
            with turn_in(self.folder):
                self._write(self.waiting[0])
            self.waiting = self.waiting[1:]

    def _write(self, record: SavedGame) -> None:
        record.saved_at = datetime.now(UTC)
        revision = _revision_of(content := _content_for(record))
        while self.is_outdated(record):
            if revision == record.saved_revision:
                return
            record.branch_off()
        with replacing(self._path(record.name)) as file:
            file.write(content)
        record.on_disk, record.saved_revision = content, revision

    def has(self, name: str) -> bool:
        return any(each.name == name for each in self.waiting) or self._path(name) in self._files()

    def read(self, name: str) -> SavedGame:
        """Raises `RefusalError` if there is no such game, or its file is damaged."""
        if not self.has(name):
            raise RefusalError("no-such-save", name=name)
        return next((each for each in self.waiting if each.name == name), None) or _read(self._path(name))

    def is_outdated(self, record: SavedGame) -> bool:
        """Tell whether another window has changed more than the clock since this one read or wrote it."""
        path = self._path(record.name)
        return os.path.isfile(path) and _revision_of(_content(path)) != _revision_of(record.on_disk or b"")

    def survey(self) -> tuple[list[SavedGame], list[RefusalError]]:
        """List the games, latest first, and a refusal for each damaged file."""
        records, damage = list(self.waiting), []
        superseded = {record.name for record in records}
        for path in (path for path in self._files() if path.stem not in superseded):
            try:
                records.append(_read(path))
            except RefusalError as error:
                damage.append(error)
        return sorted(records, key=lambda record: record.saved_at, reverse=True), damage

    def games(self) -> list[SavedGame]:
        return self.survey()[0]

    def unfinished(self) -> Iterator[SavedGame]:
        return (record for record in self.games() if not record.game.is_solved)

    def _files(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("*.json") if path.is_file())

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_FILE + 1)


def _content_for(record: SavedGame) -> bytes:
    return json.dumps(_to_fields(record), indent=1).encode() + b"\n"


def _revision_of(content: bytes) -> str:
    return hashlib.sha256(_TIMES.sub(b"", content)).hexdigest()[:16]


def _read(path: Path) -> SavedGame:
    try:
        content = _content(path)
        if len(content) > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE >> 20} MB")
        record = _from_fields(_upgraded(json.loads(content)))
        return replace(record, name=path.stem, on_disk=content, saved_revision=record.revision)
    except RefusalError:
        cause = "it has an impossible move"
    except OSError as error:
        cause = str(error.strerror)
    except (ValueError, OverflowError, RecursionError) as error:
        cause = str(error)
    raise RefusalError("damaged", file=path, cause=cause)


def _to_fields(record: SavedGame) -> dict[str, object]:
    game, rules, about = record.game, record.game.puzzle.rules, record.game.puzzle.about
    return {
        "version": VERSION,
        "rules": _rules_text(rules),
        "unread": about.unread,
        **{key: text for key, name in _TOLD.items() if (text := getattr(about, name))},
        "saved_at": record.saved_at.isoformat(),
        "id": record.game_id,
        "level": record.level or "",
        "givens": game.puzzle.givens,
        "marks": game.puzzle.marks or "",
        "solution": grid_text(game.solution),
        "seconds": record.seconds,
        "hints": record.hints,
        "mistakes": record.mistakes,
        "saw_solution": record.saw_solution,
        "own_marks": record.own_marks,
        "played": game.played,
        "restarted_from": game.restarted_from,
        "events": [write_event(event, rules) for event in game.events],
    }


@functools.lru_cache(maxsize=1)
def _rules_text(rules: Rules) -> str:
    return Puzzle.blank(rules).as_iss()


def _upgraded(fields: Any) -> Any:
    """Bring the fields of any released version up to the latest."""
    if not 1 <= (version := _field(fields, "version", int)) <= VERSION:
        raise ValueError(f"this release reads versions up to {VERSION}, not {version}")
    if version < 2:
        fields |= {"rules": _rules_text(STANDARD), "unread": []}
    return fields  # what version 3 adds may be missing


def _from_fields(fields: Any) -> SavedGame:
    def text(name: str) -> str:
        return _field(fields, name, str)

    def number(name: str, most: int = 10**9) -> Any:
        value = fields.get(name)
        if type(value) not in ((int, float) if name == "seconds" else (int,)) or not 0 <= value <= most:
            raise ValueError(f"its {name!r} is missing or out of range")
        return value

    told: dict[str, Any] = {name: text(key) for key, name in _TOLD.items() if key in fields}
    told["unread"] = tuple(map(str, _field(fields, "unread", list)))
    rules = parse_iss(text("rules")).rules
    puzzle = Puzzle(text("givens"), text("marks") or None, rules=rules, about=About(**told))
    if (text("solution") or not puzzle.caveat) and not solves(text("solution"), puzzle):
        raise ValueError("its solution does not fit its puzzle")
    if text("id"):
        parse_id(text("id"))
    events = (parse_event(str(event), rules) for event in _field(fields, "events", list))
    game = Game.of(puzzle, text("solution"), events)
    played = number("played", game.played)
    return SavedGame(
        replace(game, played=played, restarted_from=number("restarted_from", 0 if played else game.played)),
        text("id"),
        Level(text("level")) if text("level") else None,
        number("seconds"),
        number("hints"),
        number("mistakes"),
        _field(fields, "saw_solution", bool),
        datetime.fromisoformat(text("saved_at")).astimezone(),
        own_marks=None if fields.get("own_marks") is None else _field(fields, "own_marks", bool),
    )


def _field(fields: object, name: str, kind: type[T]) -> T:
    value = fields.get(name) if isinstance(fields, dict) else None
    if not isinstance(value, kind):
        raise ValueError(f"its {name!r} is missing or of the wrong kind")
    return value
