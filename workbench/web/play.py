"""The questions of the Play view. They go to the `Session` that the terminal has too."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from strategies import Cell, Level

from ..game.commands import Command, Verb
from ..game.copies import copy_of
from ..game.events import Action, Jotting, Move, Pen
from ..game.game import Game
from ..game.playable import examined, game_key, game_of, is_playable
from ..game.refusals import RefusalError
from ..game.replay import Replaying
from ..game.replies import Pending, Reply, Response, in_background
from ..game.saves import SavedGame
from ..game.session import Session
from ..game.supply import Supply, game_for_id
from ..game.words import Words, clock
from ..puzzles.game_ids import is_game_id
from ..support.errors import WorkbenchError
from ..support.markup import printable
from .answers import Answer, SlowAnswer
from .pad import events_for
from .scenes import board_in
from .sheets import Sheet, sheet_of, state_in

LONGEST_STRETCH = 60  # seconds of play that one question can add
GLANCE_SECONDS = 60  # a new game that is left sooner than this, and untouched, is never saved

_NOT_HERE = (Verb.OPEN, Verb.EDIT, Verb.QUIT)  # puzzles come as sheets, and Study edits them
# These do not act on the position, so it does not matter whether the page shows it.
_AWAY_FROM_THE_BOARD = (
    *(Verb.NEW, Verb.RESUME, Verb.LEAVE),
    *(Verb.REPLAY, Verb.FIRST, Verb.PREVIOUS, Verb.NEXT, Verb.LAST),
)


class PageState(TypedDict, total=False):
    """This is what the page shows and remembers. It says so with each question."""

    game: str  # by default the latest that is unfinished, or else a new one
    id: str  # with the level, this makes a game again that has no file yet
    level: str
    revision: str  # of the game as the page shows it
    replay: int | None  # the move that a replay shows
    only: int  # the one digit whose marks are shown
    spent: float  # seconds of play since the last question


class _PageSession(Session):
    """The page keeps the time, as it alone knows of a pause or a hidden tab."""

    reply = Reply()  # the last that was no aside
    has_moved_on = False  # whether the game is no longer as the page shows it

    def tick(self) -> None:
        pass

    def welcome(self) -> Reply:
        """The rules have a place of their own on the page, so only those that were not read are told."""
        unread = ", ".join(self.state.puzzle.about.unread)
        text = self.words.wording.say("rules.unread", unread=unread) if unread else ""
        return self.playing.report(printable(text))

    def do(self, command: Command | str) -> Response:
        if isinstance(command, Command) and command.verb in _AWAY_FROM_THE_BOARD:
            return super().do(command)
        return self._unseen() or super().do(command)

    def enter(self, tool: str, digit: int, cells: Sequence[Cell], *, removes: bool) -> Response:
        def play_all() -> Reply:
            if self.mode is not self.playing:
                raise RefusalError("replaying")
            if tool == "pencil" and self.only_digit not in (0, digit):
                raise RefusalError("filtered")
            own = not self.candidates_shown
            reply = Reply(aside=True)
            for event in events_for(self.state, tool, digit, cells, removes=removes, own=own):
                reply = self.playing.play(event)
            self.record.own_marks = own  # or the default could change with the history
            return reply

        return self._unseen() or self._settle(play_all)

    def choose_marks(self, *, own: bool) -> Response:
        def choose() -> Reply:
            self.record.own_marks = own
            return Reply(aside=True)

        return self._settle(choose)

    def show_chosen_marks(self) -> None:
        own = self.record.own_marks
        self.candidates_shown = not (_suits_own_marks(self.record.game) if own is None else own)

    def _unseen(self) -> Reply | None:
        """Refuse to act on a position that the player does not have in front of them."""
        key = "moved-on" if self.has_moved_on else "showing-solution" if self.reply.solution else ""
        return self._refuse(self.words.error(RefusalError(key))) if key else None

    def _refuse(self, cause: str) -> Reply:
        """A refusal is only an aside here, so the reply before it keeps its place and its buttons."""
        return Reply(cause, aside=True)


class Play:
    def __init__(self, words: Words, supply: Supply) -> None:
        self.words, self._saves, self._supply = words, supply.saves, supply
        self._session: _PageSession | None = None

    def look(self, page: PageState) -> Answer | SlowAnswer:
        session = self._session_for(page)
        if isinstance(session.mode, Replaying):
            return self._shown(session, session.mode.go_to(session.mode.index))
        return self._shown(session, session.reply)

    def news(self, page: PageState) -> Answer:
        """Say whether the page should look at its game again. A save that has failed is tried once more."""
        session = self._session_for(page)
        is_saved_at_last = bool(session.save_failure) and not session.save()
        return {"hasNews": session.has_moved_on or is_saved_at_last}

    def command(self, page: PageState, line: str) -> Answer | SlowAnswer:
        """Carry out a line that could be typed in the terminal."""
        session = self._session_for(page)
        if (command := session.parse(line)).verb in _NOT_HERE:
            raise RefusalError("unknown", text=command.verb)
        return self._shown(session, session.do(command))

    def enter(
        self, page: PageState, tool: str, digit: int, cells: list[Cell], removes: bool = False
    ) -> Answer | SlowAnswer:
        """Put a digit into some cells, or take it out. The tool is `place`, `pencil`, `colour` or `try`."""
        session = self._session_for(page)
        rules = session.state.rules
        if not cells or not all(type(n) is int for n in (digit, *cells)):
            raise WorkbenchError("an entry needs a digit and some cells")
        if digit not in (0, *rules.digits) or not set(rules.cells).issuperset(cells):
            raise WorkbenchError("that digit or cell is not on this board")
        return self._shown(session, session.enter(tool, digit, sorted(set(cells)), removes=removes))

    def marks(self, page: PageState, own: bool) -> Answer | SlowAnswer:
        """Choose the player's own pencilmarks, or automatic ones, for this game."""
        session = self._session_for(page)
        return self._shown(session, session.choose_marks(own=bool(own)))

    def open(self, sheets: list[Sheet]) -> SlowAnswer:
        """Begin the first of some puzzles that can be played and is not solved, or else answer nothing."""

        def begin() -> Answer | SlowAnswer:
            if (record := found.result()) is None:
                return {}
            session = self._begin(record)
            if not record.on_disk:
                session.save()
            return self._shown(session, session.reply)

        return SlowAnswer(found := in_background(lambda: self._game_among(sheets)), begin)

    def clock(self, page: PageState) -> Answer:
        session = self._session_for(page)
        if session.record.on_disk or session.record.seconds > GLANCE_SECONDS:
            session.save()
        return {"unsaved": session.save_failure}

    def copy(self, page: PageState, subject: str) -> SlowAnswer:
        session = self._session_for(page)
        state, reviewer = session.state, session.reviewer()
        return SlowAnswer.of(lambda: {"text": copy_of(subject, state, reviewer)})

    def sheet(self, page: PageState) -> Answer:
        return {"sheet": sheet_of(self._session_for(page).state)}

    def games(self) -> Answer:
        def listed(record: SavedGame) -> Answer:
            details = [self.words.progress(record.game), clock(record.seconds), self.words.date(record)]
            return {"game": record.name, "title": self._title(record), "details": " · ".join(details)}

        records, damage = self._saves.survey()
        return {"games": list(map(listed, records)), "damage": list(map(self.words.error, damage))}

    def _session_for(self, page: PageState) -> _PageSession:
        """Find the page's game as it now is on the disk, and put it in the page's mode."""
        session = self._session
        if not session or page.get("game") != session.record.name or self._saves.is_outdated(session.record):
            session = self._begin(self._game_of(page))
        elif session.words.wording.lang is not self.words.wording.lang:
            session = self._begin(session.record)
        session.has_moved_on = page.get("revision") not in (None, session.record.revision)
        session.only_digit = only if (only := page.get("only", 0)) in session.state.rules.digits else 0
        if (move := page.get("replay")) is None:
            if session.mode is not session.playing:
                self._shown(session, session.do(Command(Verb.LEAVE)))
            if not session.record.game.is_solved and 0 < (spent := page.get("spent", 0)) <= LONGEST_STRETCH:
                session.record.seconds = round(session.record.seconds + spent, 3)
            return session
        if session.mode is session.playing:
            session.do(Command(Verb.REPLAY))
        if isinstance(session.mode, Replaying):
            session.mode.go_to(int(move))
        return session

    def _begin(self, record: SavedGame) -> _PageSession:
        self._session = session = _PageSession(record, self.words, self._supply)
        if self._saves.waiting:
            session.save()
        session.reply = session.welcome()
        session.show_chosen_marks()
        return session

    def _game_of(self, page: PageState) -> SavedGame:
        if not (name := page.get("game")):
            return next(self._saves.unfinished(), None) or self._supply.at_level(Level.BEGINNER)
        if page.get("id") and re.fullmatch("[0-9a-f]+", name) and not self._saves.has(name):
            return replace(game_for_id(page["id"]), name=name, level=Level(page["level"]))
        return self._saves.read(name)

    def _game_among(self, sheets: list[Sheet]) -> SavedGame | None:
        """A saved game goes on if it began as the sheet does, or stands where it does."""
        records, solved = self._saves.games(), None
        if self._session and not self._session.record.on_disk:
            records.insert(0, self._session.record)
        for sheet in sheets:
            state = state_in(sheet)
            if state.puzzle.about.doubtful or not is_playable(verdict := examined(state.puzzle)[0]):
                continue
            game = game_of(state.with_progress, verdict)
            same = [each for each in records if game_key(each.game.puzzle) == game_key(game.puzzle)]
            begun = [each for each in same if _goes_on(each.game, game)]
            fresh = SavedGame(game, sheet["id"] if is_game_id(sheet.get("id", "")) else "")
            if record := next((r for r in begun if not r.game.is_solved), None) if begun else fresh:
                return record
            solved = solved or fresh
        return solved

    def _title(self, record: SavedGame) -> str:
        return self.words.title(replace(record, game_id=""))

    def _shown(self, session: _PageSession, response: Response) -> Answer | SlowAnswer:
        if isinstance(response, Pending):
            pending = response
            return SlowAnswer(pending.future, lambda: self._shown(session, session.finish(pending)))
        self._session = session  # a slow new game counts, even if another was looked at meanwhile
        if not response.aside:
            session.reply = replace(response, spoken=False)
        session.show_chosen_marks()
        record, reply, state, words = session.record, session.reply, session.state, session.words
        game, replay = record.game, session.mode.index if isinstance(session.mode, Replaying) else None
        offers = reply.offers + (() if reply.solution else session.mode.offers)
        return {
            "game": record.name,
            "id": record.game_id,
            "level": record.level or "",
            "revision": record.revision,
            "hasMovedOn": session.has_moved_on,
            "hasFile": bool(record.on_disk),
            "unsaved": session.save_failure,
            "title": self._title(record),
            "rules": words.own_rules(state.puzzle),
            "seconds": record.seconds,
            "mode": _mode_of(session),
            "replay": replay,
            "own": not session.candidates_shown,
            "canUndo": game.played > 0,
            "canRedo": game.played < len(game.events),
            "board": board_in(session.scene(reply), words.wording),
            "heading": reply.heading,
            "text": reply.text,
            "tone": reply.tone,
            "hasChain": bool(reply.marks.assumptions) and replay is None,
            "offers": {words(f"offer.{label}"): verb for verb, label in offers},
            "aside": response.text if response.aside else "",
            "speech": words.for_the_ear(response.whole_text) if response.spoken else "",
        }


def _mode_of(session: _PageSession) -> str:
    if isinstance(session.mode, Replaying):
        return "replay"
    return "solution" if session.reply.solution else "solved" if session.record.game.is_solved else "playing"


def _goes_on(saved: Game, game: Game) -> bool:
    return saved.events[: game.played] == game.events or saved.state.position == game.state.position


def _suits_own_marks(game: Game) -> bool:
    """Automatic pencilmarks follow the houses alone, so among cages and lines they are mostly noise."""
    if any(isinstance(event, Jotting) and event.pen is Pen.PENCIL for event in game.events):
        return True
    has_struck = any(isinstance(event, Move) and event.action is Action.STRIKE for event in game.events)
    return bool(game.puzzle.rules.constraints) and not has_struck
