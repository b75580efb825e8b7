"""Where games come from: the generator, a game ID or a source, without waiting for a compiler."""

import functools
import random
import threading
import tomllib
from collections.abc import Collection
from importlib import resources

from strategies import Ladder, Level
from strategies.jit import compile_listeners
from strategies.sieve import load_ladders
from strategies.standard.counting.scalar import count_scalar

from ..engines.backtracking import best_counter
from ..engines.engine import Limits
from ..engines.registry import engine_named
from ..errors import WorkbenchError
from ..formats import Entry, read
from ..formats.sources import ARGUMENT
from ..game_ids import is_game_id, puzzle_for_id
from ..puzzle import Puzzle
from .game import Game
from .replies import in_background
from .saves import SavedGame, Saves

BEGINNER_CLUES = (32, 36)
UNCOMPILED_SECONDS = 2  # after that, waiting for the compiled solver is the better bet


class UnplayableError(WorkbenchError):
    """A puzzle does not have exactly one solution."""

    def __init__(self, message: str, puzzle: Puzzle) -> None:
        super().__init__(message)
        self.puzzle = puzzle


class Supply:
    """Inside its `with` block, kernels load or compile in the background and say nothing."""

    def __init__(self, ladder: Ladder, saves: Saves) -> None:
        self._ladder, self._saves = ladder, saves
        self._compiling = False
        self._settled = threading.Event()  # all is loaded, or else the compiler has started
        self._ready = threading.Event()

    def __enter__(self) -> "Supply":
        self._listeners, compile_listeners[:] = compile_listeners[:], [self._note_compiling]
        in_background(self._warm_up)
        return self

    def __exit__(self, *_: object) -> None:
        self._settled.wait()  # Python must not exit in the middle of linking machine code
        if not self.is_compiling:
            compile_listeners[:] = self._listeners

    @property
    def is_compiling(self) -> bool:
        return self._compiling and not self._ready.is_set()

    def at_level(self, level: Level) -> SavedGame:
        self._settled.wait()
        if not self.is_compiling:
            return _generated(level)
        played = self._played()
        starters = [record for record in bundled() if record.level is level]
        return random.choice([record for record in starters if record.game.puzzle not in played] or starters)

    def from_source(self, source: str | bytes) -> SavedGame:
        """Of several puzzles, the first that is playable and new to the player.

        Raises `WorkbenchError` if there is none to play.
        """
        if isinstance(source, str) and is_game_id(source):
            return _from_id(source.strip().lower())
        played = self._played()
        spare: SavedGame | None = None
        first_error: WorkbenchError | None = None
        for entry in read(source):
            if spare and entry.puzzle in played:
                continue
            try:
                record = SavedGame(_game_in(entry))
            except WorkbenchError as error:
                first_error = first_error or error
                continue
            if entry.puzzle not in played:
                return record
            spare = record
        if spare is None:
            raise first_error or WorkbenchError("there is no puzzle in that")
        return spare

    def _played(self) -> Collection[Puzzle]:
        return {record.game.puzzle for record in self._saves.survey()[0]}

    def _note_compiling(self) -> None:
        self._compiling = True
        self._settled.set()

    def _warm_up(self) -> None:
        try:
            load_ladders(self._ladder, also=[best_counter(), count_scalar])
            self._ladder.next_steps(bundled()[0].game.state.position)  # hints first: they are wanted soonest
            _generated(Level.HARDCORE)
        finally:
            self._ready.set()
            self._settled.set()


def solutions_of(puzzle: Puzzle, limit: int = 2) -> list[str]:
    """Some solutions. Until the compiled solver is ready, the plain Python one stands in."""
    if puzzle.clashes():
        return []
    if not best_counter().is_loaded:
        found = engine_named("constraint")().search(puzzle, Limits(limit, UNCOMPILED_SECONDS, limit))
        if not found.timed_out:
            return found.solutions
    return engine_named("backtracking")().search(puzzle, Limits(limit, listed=limit)).solutions


def bundled() -> list[SavedGame]:
    """The games for a first run."""
    return [
        SavedGame(Game.of(Puzzle(starter["puzzle"]), starter["solution"]), starter["id"], level)
        for level in Level
        for starter in _starters()[level]
    ]


@functools.cache
def _starters() -> dict[str, list[dict[str, str]]]:
    return tomllib.loads((resources.files(__package__) / "starters.toml").read_text(encoding="utf-8"))


def _generated(level: Level) -> SavedGame:
    from ..generating import generate

    clues = BEGINNER_CLUES if level is Level.BEGINNER else None
    (made,) = generate(level=level, symmetry="rotate180", clues=clues, jobs=1)
    return SavedGame(Game.of(made.puzzle, made.solution), made.id, level)


def _from_id(game_id: str) -> SavedGame:
    for record in bundled():
        if record.game_id == game_id:
            return record
    return SavedGame(_game_in(Entry(ARGUMENT, 1, puzzle_for_id(game_id))), game_id)


def _game_in(entry: Entry) -> Game:
    where = "" if entry.source == ARGUMENT else f"{entry.source}, line {entry.line}: "
    if (puzzle := entry.puzzle) is None:
        raise WorkbenchError(where + entry.message)
    if len(found := solutions_of(puzzle)) != 1:
        cause = next(iter(puzzle.clashes()), "it has several solutions" if found else "it has no solution")
        raise UnplayableError(f"{where}the puzzle cannot be played: {cause}", puzzle)
    return Game.of(puzzle, found[0])
