"""The questions of the Play view. They go to the `Session` that the terminal has too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from strategies import Cell, Ladder, Level, Position
from strategies.proofs.marks import Marks, Role

from ..errors import WorkbenchError
from ..game.commands import Command, Verb
from ..game.copies import copy_of
from ..game.events import Action, Jotting, Move, Pen
from ..game.game import Game, moves_to
from ..game.refusals import RefusalError
from ..game.replay import Replaying
from ..game.replies import Pending, Reply, Response, in_background
from ..game.saves import SavedGame, Saves
from ..game.scene import Scene
from ..game.session import Session
from ..game.state import State
from ..game.supply import Supply, solutions_of
from ..game.words import Words
from ..game_ids import is_game_id
from .boards import board_of
from .jobs import Answer, Job
from .pad import events_for
from .sheets import Sheet, sheet_of, state_in

LONGEST_STRETCH = 60  # seconds of play that one question can add

_NOT_HERE = (Verb.OPEN, Verb.EDIT, Verb.QUIT)  # puzzles come as sheets, and Study edits them


class Seat(TypedDict, total=False):
    """What the page remembers, and says with each question."""

    game: str  # by default the latest that is unfinished, or else a new one
    replay: int | None  # the move that a replay shows
    own: bool | None  # whether the pencilmarks are the player's own; by default, as suits the game
    only: int  # the one digit whose marks are shown
    spent: float  # seconds of play since the last question


class _PageSession(Session):
    """The page keeps the time, as it alone knows of a pause or a hidden tab."""

    own: bool | None = None  # as the seat has it
    reply = Reply()  # the last that was no aside

    def tick(self) -> None:
        pass

    def choose_marks(self) -> None:
        self.candidates_shown = not (_suits_own_marks(self.record.game) if self.own is None else self.own)

    def welcome(self) -> Reply:
        """The rules have a place of their own on the page."""
        return self.playing.report()

    def enter(self, tool: str, digit: int, cells: Sequence[Cell]) -> Response:
        def play_all() -> Reply:
            if self.mode is not self.playing:
                raise RefusalError("replaying")
            events = events_for(self.state, tool, digit, cells, own=not self.candidates_shown)
            return [Reply(aside=True), *map(self.playing.play, events)][-1]

        return self._settle(play_all)

    def copy(self, subject: str) -> Job:
        state, reviewer = self.state, self._reviewer()
        return Job.of(lambda: {"text": copy_of(subject, state, reviewer)})


class Play:
    def __init__(self, ladder: Ladder, words: Words, saves: Saves, supply: Supply) -> None:
        self._ladder, self._words, self._saves, self._supply = ladder, words, saves, supply
        self._session: _PageSession | None = None

    def look(self, seat: Seat) -> Answer | Job:
        session = self._sit(seat)
        if isinstance(session.mode, Replaying):
            return self._shown(session, session.mode.go_to(session.mode.index))
        return self._shown(session, session.reply)

    def command(self, seat: Seat, line: str) -> Answer | Job:
        """One that could be typed in the terminal."""
        session = self._sit(seat)
        if (command := session.parse(line)).verb in _NOT_HERE:
            raise RefusalError("unknown", text=command.verb)
        return self._shown(session, session.do(command))

    def enter(self, seat: Seat, tool: str, digit: int, cells: list[Cell]) -> Answer | Job:
        """A digit from the pad, or 0 to erase. The tool is `place`, `pencil`, `colour` or `try`."""
        session = self._sit(seat)
        rules = session.state.rules
        if not cells or not all(type(n) is int for n in (digit, *cells)):
            raise WorkbenchError("an entry needs a digit and some cells")
        if digit not in (0, *rules.digits) or not set(rules.cells).issuperset(cells):
            raise WorkbenchError("that digit or cell is not on this board")
        return self._shown(session, session.enter(tool, digit, sorted(set(cells))))

    def open(self, seat: Seat, sheets: list[Sheet]) -> Job:
        """The first of some puzzles that can be played and is not solved. If there is none, no `game`."""

        def begin() -> Answer | Job:
            if (record := found.result()) is None:
                return {}
            session = self._begin(record, seat)
            return self._shown(session, session.reply)

        return Job(found := in_background(lambda: self._game_among(sheets)), begin)

    def clock(self, seat: Seat) -> Answer:
        return {"aside": self._sit(seat).save()}

    def copy(self, seat: Seat, subject: str) -> Job:
        return self._sit(seat).copy(subject)

    def sheet(self, seat: Seat) -> Answer:
        return {"sheet": sheet_of(self._sit(seat).state)}

    def games(self) -> Answer:
        records, damage = self._saves.survey()
        games = [{"game": record.name, "text": self._words.saved_game(record)} for record in records]
        return {"games": games, "damage": list(map(self._words.error, damage))}

    def _sit(self, seat: Seat) -> _PageSession:
        """At the page's game, as it now is on the disk."""
        session, name = self._session, seat.get("game")
        if session is None or name != session.record.name or self._saves.is_outdated(session.record):
            session = self._begin(self._saves.read(name) if name else self._latest(), seat)
        session.own, only = seat.get("own"), seat.get("only", 0)
        session.only_digit = only if only in session.state.rules.digits else 0
        session.choose_marks()
        if (move := seat.get("replay")) is None:
            if session.mode is not session.playing:
                self._shown(session, session.do(Command(Verb.LEAVE)))
            if not session.record.game.is_solved and 0 < (spent := seat.get("spent", 0)) <= LONGEST_STRETCH:
                session.record.seconds = round(session.record.seconds + spent, 3)
            return session
        if session.mode is session.playing:
            session.do(Command(Verb.REPLAY))
        if isinstance(session.mode, Replaying):
            session.mode.go_to(int(move))
        return session

    def _begin(self, record: SavedGame, seat: Seat) -> _PageSession:
        self._session = session = _PageSession(record, self._ladder, self._words, self._saves, self._supply)
        session.reply, session.own = session.welcome(), seat.get("own")
        return session

    def _latest(self) -> SavedGame:
        unfinished = (record for record in self._saves.survey()[0] if not record.game.is_solved)
        return next(unfinished, None) or self._supply.at_level(Level.BEGINNER)

    def _game_among(self, sheets: list[Sheet]) -> SavedGame | None:
        """A saved game goes on if it began as the sheet does, or stands where it does."""
        records, solved = self._saves.survey()[0], None
        for sheet in sheets:
            state = state_in(sheet)
            if state.puzzle.about.doubtful or len(solutions := solutions_of(state.puzzle)) != 1:
                continue
            game = Game.of(state.puzzle, solutions[0], moves_to(state.position, state.puzzle))
            begun = [r for r in records if r.game.puzzle == game.puzzle and _goes_on(r.game, game)]
            fresh = SavedGame(game, sheet["id"] if is_game_id(sheet.get("id", "")) else "")
            if record := next((r for r in begun if not r.game.is_solved), None) if begun else fresh:
                return record
            solved = solved or fresh
        return solved

    def _shown(self, session: _PageSession, response: Response) -> Answer | Job:
        if isinstance(response, Pending):
            pending = response
            return Job(pending.future, lambda: self._shown(session, session.finish(pending)))
        aside = "" if session.record.on_disk else session.save()  # the page will ask for it by its name
        if not response.aside:
            session.reply = replace(response, spoken=False)
        session.choose_marks()  # the game may be another
        scene, words, game = session.scene(session.reply), session.words, session.record.game
        state, is_replay = scene.state, isinstance(session.mode, Replaying)
        return {
            "game": session.record.name,
            "title": words.title(replace(session.record, game_id="")),
            "id": session.record.game_id,
            "hasChain": bool(session.reply.marks.assumptions) and not is_replay,
            "rules": [] if state.puzzle.is_standard else words.rules(state.puzzle).split("\n"),
            "seconds": session.record.seconds,
            "replay": session.mode.index if isinstance(session.mode, Replaying) else None,
            "own": not session.candidates_shown,
            "only": session.only_digit,
            "boxes": [state.rules.houses_of(cell)[0].number for cell in state.rules.cells],
            "isSolved": game.is_solved,
            "canUndo": game.played > 0 and not is_replay,
            "canRedo": game.played < len(game.events) and not is_replay,
            "board": _board(scene, words),
            "heading": session.reply.heading,
            "text": session.reply.text,
            "tone": session.reply.tone,
            "offers": [
                {"label": words(f"offer.{label}"), "line": verb} for verb, label in session.reply.offers
            ],
            "aside": aside or response.text * response.aside,
            "speech": words.for_the_ear(f"{response.heading}\n{response.text}") if response.spoken else "",
        }


def _goes_on(saved: Game, game: Game) -> bool:
    return saved.events[: game.played] == game.events or saved.state.position == game.state.position


def _suits_own_marks(game: Game) -> bool:
    """Automatic ones follow the houses alone, so among cages and lines they are mostly noise."""
    if any(isinstance(event, Jotting) and event.pen is Pen.PENCIL for event in game.events):
        return True
    has_struck = any(isinstance(event, Move) and event.action is Action.STRIKE for event in game.events)
    return bool(game.puzzle.rules.constraints) and not has_struck


def _own_marks(state: State) -> list[frozenset[int]]:
    marks = [frozenset[int]()] * len(state.digits)
    for cell, digit in state.pencilled:
        marks[cell] |= set() if state.digits[cell] else {digit}
    return marks


def _cells_in_question(marks: Marks) -> set[Cell]:
    """Those whose candidates a step rests on. There are none for a chain, which may rest on any."""
    if marks.links or marks.assumptions:
        return set()
    marked = (*marks.candidates, *marks.placements, *marks.eliminations)
    in_houses = (cell for house in (*marks.houses, *marks.cover_houses) for cell in house.cells)
    return {*marks.cells, *in_houses, *(cell for cell, _ in marked)}


def _board(scene: Scene, words: Words) -> Answer:
    state, reply, rules = scene.state, scene.reply, scene.state.rules
    if reply.solution:
        return board_of(Position.from_digits(reply.solution, rules=rules), state.puzzle, words.wording)
    candidates = list(state.position.candidates)
    if not reply.needs_candidates and not scene.candidates_shown:
        candidates = _own_marks(state)
    elif not scene.candidates_shown and rules.constraints and (cells := _cells_in_question(reply.marks)):
        candidates = [
            candidates[cell] if cell in cells else own for cell, own in enumerate(_own_marks(state))
        ]
    if not reply.needs_candidates and scene.only_digit:
        candidates = [digits & {scene.only_digit} for digits in candidates]
    missed = {candidate: Role.EXTRA for candidate in reply.wrong if not state.digits[candidate.cell]}
    return board_of(
        Position(state.digits, tuple(candidates), rules=rules),
        state.puzzle,
        words.wording,
        replace(reply.marks, candidates={**reply.marks.candidates, **missed}),
        wrong={*state.troubled_cells, *(cell for cell, _ in reply.wrong)},
    ) | {"colours": dict(state.colours), "trials": [trial.candidate.cell for trial in state.trials]}
