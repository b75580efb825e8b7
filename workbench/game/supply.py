"""Where games come from: the generator, a game ID or a source, without waiting for a compiler."""

import functools
import logging
import random
import threading
import tomllib
from collections.abc import Collection, Hashable
from importlib import resources
from typing import Any, Unpack

from strategies import Ladder, Level
from strategies.ladder import is_compiling

from ..engines.backtracking import load_counters
from ..formats import Entry, Reading, read
from ..formats.sources import ARGUMENT, failure_of, located
from ..language.unreadable import Unreadable
from ..puzzles.game_ids import is_game_id, puzzle_for_id
from ..puzzles.kinds import Kind
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError, WorkbenchError
from .game import Game
from .playable import examined, game_key, game_of, is_playable
from .replies import in_background
from .saves import SavedGame, Saves

_COMPILER_LOG = logging.getLogger("strategies")
SYMMETRY, BEGINNER_CLUES = "rotate180", (32, 36)  # of a new 9x9


class UnplayableError(UnmetRequestError):
    """A puzzle does not have exactly one solution, or its picture leaves doubt."""

    def __init__(self, message: str | Unreadable, puzzle: Puzzle) -> None:
        super().__init__(message)
        self.puzzle = puzzle


class Supply:
    """Inside its `with` block, kernels load or compile in the background and say nothing."""

    def __init__(self, ladder: Ladder, saves: Saves) -> None:
        self.ladder, self.saves = ladder, saves
        self._ready = threading.Event()

    def __enter__(self) -> "Supply":
        _COMPILER_LOG.disabled = True
        in_background(self._warm_up)
        return self

    def __exit__(self, *_: object) -> None:
        # Python must not exit in the middle of linking machine code.
        _COMPILER_LOG.disabled = not self._settle()

    def at_level(self, level: Level, kind: Kind | None = None) -> SavedGame:
        """Raises `WorkbenchError` if no such puzzle is found."""
        if kind and not kind.is_standard:
            try:
                return _generated(level, size=kind.size, variant=kind.variants)
            except TimeoutError:
                message = f"no {level} {kind} puzzle was found in time; try another level"
                raise UnmetRequestError(message) from None
        if self._settle():
            clues = BEGINNER_CLUES if level is Level.BEGINNER else None
            return _generated(level, symmetry=SYMMETRY, clues=clues)
        played = self._played()
        starters = [record for record in bundled() if record.level is level]
        return random.choice(
            [record for record in starters if game_key(record.game.puzzle) not in played] or starters
        )

    def from_source(self, source: str | bytes, **reading: Unpack[Reading]) -> SavedGame:
        """Begin a game of the first puzzle of a source that is playable and new to the player.

        Raises `WorkbenchError` if there is none to play.
        """
        if isinstance(source, str) and is_game_id(source):
            return game_for_id(source.strip().lower())
        played = self._played()
        spare: SavedGame | None = None
        first_error: WorkbenchError | None = None
        for entry in read(source, **reading):
            if spare and entry.puzzle and game_key(entry.puzzle) in played:
                continue
            try:
                record = SavedGame(game := _game_in(entry), _id_of(game.puzzle))
            except WorkbenchError as error:
                if not first_error or (entry.draft and not isinstance(first_error, UnplayableError)):
                    first_error = error
                continue
            if game_key(record.game.puzzle) not in played:
                return record
            spare = record
        if spare is None:
            raise first_error or WorkbenchError("there is no puzzle in that")
        return spare

    def _played(self) -> Collection[Hashable]:
        return {game_key(record.game.puzzle) for record in self.saves.games()}

    def _settle(self) -> bool:
        """Wait until all is loaded or the compiler is at work, and tell whether all is loaded."""
        while not self._ready.wait(0.005) and not is_compiling():
            pass
        return self._ready.is_set()

    def _warm_up(self) -> None:
        try:
            load_counters(self.ladder)
            self.ladder.next_steps(bundled()[0].game.state.position)  # hints first: they are wanted soonest
            _generated(Level.HARDCORE, symmetry=SYMMETRY)
        finally:
            self._ready.set()


def bundled() -> list[SavedGame]:
    """List the games for a first run."""
    return [
        SavedGame(Game.of(Puzzle(starter["puzzle"]), starter["solution"]), starter["id"], level)
        for level in Level
        for starter in _starters()[level]
    ]


@functools.cache
def _starters() -> dict[str, list[dict[str, str]]]:
    return tomllib.loads((resources.files(__package__) / "starters.toml").read_text(encoding="utf-8"))


def _generated(level: Level, **conditions: Any) -> SavedGame:
    from ..generating.production import generate

    (made,) = generate(level=level, jobs=1, **conditions)
    return SavedGame(Game.of(made.puzzle, made.filling), made.id, level)


def _id_of(puzzle: Puzzle) -> str:
    if not puzzle.about.id:
        return ""
    from ..tasks.equivalence.forms import game_id_of

    return game_id_of(puzzle) or ""


def game_for_id(game_id: str) -> SavedGame:
    for record in bundled():
        if record.game_id == game_id:
            return record
    return SavedGame(_game_in(Entry(ARGUMENT, 1, puzzle_for_id(game_id))), game_id)


def _game_in(entry: Entry) -> Game:
    if entry.draft:
        raise UnplayableError(failure_of(entry), entry.draft)
    if (puzzle := entry.puzzle) is None:
        raise WorkbenchError(failure_of(entry))
    if not is_playable(verdict := examined(puzzle)[0]):
        cause: Unreadable | str = verdict.message
        if verdict.count is not None:
            cause = Unreadable("entry.several" if verdict.count else "entry.none", message=cause)
        raise UnplayableError(located(entry, Unreadable("entry.unplayable", cause=cause)), puzzle)
    return game_of(puzzle, verdict)
