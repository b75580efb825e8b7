"""From the command line to a game in front of the player, and back."""

import contextlib
import os
import sys
from dataclasses import dataclass, field

from strategies import Ladder, Level
from strategies.variants import grid, with_variant

from ..formats import Reading
from ..formats.sources import STANDARD_INPUT
from ..game.commands import Command, Verb
from ..game.refusals import RefusalError
from ..game.saves import SavedGame, Saves
from ..game.supply import Supply, UnplayableError
from ..game.words import Words
from ..puzzles.kinds import Kind
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.progress import log
from .desk import Desk
from .typed_lines import play_plain


@dataclass(frozen=True)
class Start:
    """This is what the player asked for."""

    source: str | None = None  # with `resume` or `replay`, the name of a saved game
    level: Level = Level.BEGINNER
    resume: bool = False
    replay: bool = False
    edit: bool = False
    reading: Reading = field(default_factory=Reading)
    kind: Kind = field(default_factory=Kind)  # of a new game, or of a blank grid to edit


def launch(start: Start, ladder: Ladder, words: Words, *, plain: bool) -> None:
    """Play until the player quits. Raises `WorkbenchError` if there is nothing to play."""
    saves, source = Saves(), start.source
    record = _saved_game(start, saves, words) if start.resume or start.replay else None
    given: str | bytes | None = sys.stdin.buffer.read() if source == STANDARD_INPUT else source
    plain = plain or not _has_terminal(reopen=source == STANDARD_INPUT)
    draft = _blank(start.kind) if start.edit else None
    with Supply(ladder, saves) as supply:
        if record is None and given is not None:
            try:
                record = supply.from_source(given, **start.reading)
            except UnplayableError as error:
                if plain and not start.edit and not error.puzzle.about.doubtful:
                    raise UnmetRequestError(words("edit-it", cause=words.error(error))) from error
                draft = error.puzzle
            if record and start.edit:
                draft = record.game.state.with_progress
                record = None
        session = Desk(record or supply.at_level(start.level, None if draft else start.kind), words, supply)
        if record and not record.on_disk and (warning := session.save()):
            log.warning(warning)
        if draft:
            opening = session.set_givens(draft)
        else:
            opening = session.do(Command(Verb.REPLAY)) if start.replay else session.welcome()
        try:
            if plain:
                play_plain(session, opening)
            else:
                from .screen.app import play_on_screen

                play_on_screen(session, opening)
        finally:
            farewell = session.close()
    if farewell:
        print(farewell)


def list_games(words: Words) -> bool:
    """Print the saved games, and tell whether all could be read."""
    records, damage = Saves().survey()
    print("\n".join(map(words.saved_game, records)) or words("saved.none"))
    for error in damage:
        log.warning(words.error(error))
    return not damage


def _blank(kind: Kind) -> Puzzle:
    if kind.has_drawn_clues or "jigsaw" in kind.variants:
        raise WorkbenchError(
            "only givens can be typed in; give a puzzle that has its regions, cages and lines"
        )
    return Puzzle.blank(with_variant(grid(kind.size), *kind.variants))


def _saved_game(start: Start, saves: Saves, words: Words) -> SavedGame:
    if start.source is not None:
        try:
            return saves.read(start.source)
        except RefusalError as refusal:
            raise WorkbenchError(words.error(refusal)) from refusal
    records, damage = saves.survey()
    for error in damage:
        log.warning(words.error(error))
    if not records:
        raise WorkbenchError(words("saved.start-one"))
    fitting = (r for r in records if (r.game.events if start.replay else not r.game.is_solved))
    return next(fitting, records[0])


def _has_terminal(reopen: bool) -> bool:
    """After a puzzle has been piped in, the keys must come from the terminal itself."""
    if not sys.stdout.isatty() or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if reopen:
        with contextlib.suppress(OSError), open(os.ttyname(1) if os.name == "posix" else "CON") as terminal:
            os.dup2(terminal.fileno(), 0)
    return sys.stdin.isatty()
