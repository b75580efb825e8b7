"""The questions of the Play view. They go to the `Session` that the terminal has too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypedDict

from strategies import Candidate, Cell, Ladder, Level, Position
from strategies.proofs.marks import Role

from ..errors import WorkbenchError
from ..game.commands import Command, Verb
from ..game.copies import copy_of
from ..game.events import Action, Event, Jotting, Move, Pen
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


class _Table(Session):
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
            events = list(_events_for(self.state, tool, digit, cells, own=not self.candidates_shown))
            return [Reply(aside=True), *map(self.playing.play, events)][-1]

        return self._settle(play_all)

    def copy(self, subject: str) -> Job:
        state, reviewer = self.state, self._reviewer()
        return Job.of(lambda: {"text": copy_of(subject, state, reviewer)})


class Play:
    def __init__(self, ladder: Ladder, words: Words, saves: Saves, supply: Supply) -> None:
        self._ladder, self._words, self._saves, self._supply = ladder, words, saves, supply
        self._table: _Table | None = None

    def look(self, seat: Seat) -> Answer | Job:
        table = self._sit(seat)
        if isinstance(table.mode, Replaying):
            return self._shown(table, table.mode.go_to(table.mode.index))
        return self._shown(table, table.reply)

    def command(self, seat: Seat, line: str) -> Answer | Job:
        """One that could be typed in the terminal."""
        table = self._sit(seat)
        if (command := table.parse(line)).verb in _NOT_HERE:
            raise RefusalError("unknown", text=command.verb)
        return self._shown(table, table.do(command))

    def enter(self, seat: Seat, tool: str, digit: int, cells: list[Cell]) -> Answer | Job:
        """A digit from the pad, or 0 to erase. The tool is `place`, `pencil`, `colour` or `try`."""
        table = self._sit(seat)
        rules = table.state.rules
        if not cells or not all(type(n) is int for n in (digit, *cells)):
            raise WorkbenchError("an entry needs a digit and some cells")
        if digit not in (0, *rules.digits) or not set(rules.cells).issuperset(cells):
            raise WorkbenchError("that digit or cell is not on this board")
        return self._shown(table, table.enter(tool, digit, sorted(set(cells))))

    def open(self, seat: Seat, sheets: list[Sheet]) -> Job:
        """The first of some puzzles that can be played and is not solved. If there is none, no `game`."""

        def begin() -> Answer | Job:
            if (record := found.result()) is None:
                return {}
            table = self._begin(record, seat)
            return self._shown(table, table.reply)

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

    def _sit(self, seat: Seat) -> _Table:
        """At the page's game, as it now is on the disk."""
        table, name = self._table, seat.get("game")
        if table is None or name != table.record.name or self._saves.is_outdated(table.record):
            table = self._begin(self._saves.read(name) if name else self._latest(), seat)
        table.own, only = seat.get("own"), seat.get("only", 0)
        table.only_digit = only if only in table.state.rules.digits else 0
        table.choose_marks()
        if (move := seat.get("replay")) is None:
            if table.mode is not table.playing:
                self._shown(table, table.do(Command(Verb.LEAVE)))
            if not table.record.game.is_solved and 0 < (spent := seat.get("spent", 0)) <= LONGEST_STRETCH:
                table.record.seconds = round(table.record.seconds + spent, 3)
            return table
        if table.mode is table.playing:
            table.do(Command(Verb.REPLAY))
        if isinstance(table.mode, Replaying):
            table.mode.go_to(int(move))
        return table

    def _begin(self, record: SavedGame, seat: Seat) -> _Table:
        self._table = table = _Table(record, self._ladder, self._words, self._saves, self._supply)
        table.reply, table.own = table.welcome(), seat.get("own")
        return table

    def _latest(self) -> SavedGame:
        unfinished = (record for record in self._saves.survey()[0] if not record.game.is_solved)
        return next(unfinished, None) or self._supply.at_level(Level.BEGINNER)

    def _game_among(self, sheets: list[Sheet]) -> SavedGame | None:
        """A saved game goes on if it began as the sheet does."""
        records, solved = self._saves.survey()[0], None
        for sheet in sheets:
            state = state_in(sheet)
            if state.puzzle.about.doubtful or len(solutions := solutions_of(state.puzzle)) != 1:
                continue
            game = Game.of(state.puzzle, solutions[0], moves_to(state.position, state.puzzle))
            begun = [
                r
                for r in records
                if (r.game.puzzle, r.game.events[: game.played]) == (game.puzzle, game.events)
            ]
            fresh = SavedGame(game, sheet["id"] if is_game_id(sheet.get("id", "")) else "")
            if record := next((r for r in begun if not r.game.is_solved), None) if begun else fresh:
                return record
            solved = solved or fresh
        return solved

    def _shown(self, table: _Table, response: Response) -> Answer | Job:
        if isinstance(response, Pending):
            pending = response
            return Job(pending.future, lambda: self._shown(table, table.finish(pending)))
        aside = "" if table.record.on_disk else table.save()  # the page will ask for it by its name
        if not response.aside:
            table.reply = replace(response, spoken=False)
        table.choose_marks()  # the game may be another
        scene, words, game = table.scene(table.reply), table.words, table.record.game
        state, is_replay = scene.state, isinstance(table.mode, Replaying)
        return {
            "game": table.record.name,
            "title": words.title(replace(table.record, game_id="")),
            "id": table.record.game_id,
            "hasChain": bool(table.reply.marks.assumptions) and not is_replay,
            "rules": [] if state.puzzle.is_standard else words.rules(state.puzzle).split("\n"),
            "seconds": table.record.seconds,
            "replay": table.mode.index if isinstance(table.mode, Replaying) else None,
            "own": not table.candidates_shown,
            "only": table.only_digit,
            "boxes": [state.rules.houses_of(cell)[0].number for cell in state.rules.cells],
            "isSolved": game.is_solved,
            "canUndo": game.played > 0 and not is_replay,
            "canRedo": game.played < len(game.events) and not is_replay,
            "board": _board(scene, words),
            "heading": table.reply.heading,
            "text": table.reply.text,
            "tone": table.reply.tone,
            "offers": [
                {"label": words(f"offer.{label}"), "line": verb} for verb, label in table.reply.offers
            ],
            "aside": aside or response.text * response.aside,
            "speech": words.for_the_ear(f"{response.heading}\n{response.text}") if response.spoken else "",
        }


def _suits_own_marks(game: Game) -> bool:
    """Automatic ones follow the houses alone, so among cages and lines they are mostly noise."""
    if any(isinstance(event, Jotting) and event.pen is Pen.PENCIL for event in game.events):
        return True
    has_struck = any(isinstance(event, Move) and event.action is Action.STRIKE for event in game.events)
    return bool(game.puzzle.rules.constraints) and not has_struck


def _board(scene: Scene, words: Words) -> Answer:
    state, reply, rules = scene.state, scene.reply, scene.state.rules
    if reply.solution:
        return board_of(Position.from_digits(reply.solution, rules=rules), state.puzzle, words.wording)
    candidates = list(state.position.candidates)
    if not reply.needs_candidates and not scene.candidates_shown:
        candidates = [frozenset()] * len(candidates)
        for cell, digit in state.pencilled:
            candidates[cell] |= set() if state.digits[cell] else {digit}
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


def _events_for(state: State, tool: str, digit: int, cells: Sequence[Cell], *, own: bool) -> Iterator[Event]:
    """What all of the cells have already is taken away. A digit for several cells is a mark."""
    asked = [Candidate(cell, digit) for cell in cells]
    empty = [candidate for candidate in asked if not state.digits[candidate.cell]]
    if tool == "colour":
        added = () if not digit or state.colours.issuperset(asked) else tuple(asked)
        removed = tuple(sorted(each for each in state.colours.difference(added) if each.cell in cells))
        yield from [Jotting(Pen.COLOUR, added, removed)] * bool(added or removed)
    elif not digit:
        yield from _erasing(state, cells, own=own)
    elif tool != "pencil" and len(asked) == 1:
        action = Action.TRY if tool == "try" else Action.ERASE if asked[0] in state.entries else Action.PLACE
        yield Move(action, asked[0])
    elif not empty:
        raise RefusalError("filled", asked[0])
    elif own:
        lacking = tuple(mark for mark in empty if mark not in state.pencilled)
        yield Jotting(Pen.PENCIL, lacking, () if lacking else tuple(empty))
    else:
        strikes = [Move(Action.STRIKE, each) for each in empty if each in state.position]
        restorings = [Move(Action.RESTORE, each) for each in empty if each in state.struck]
        refused = [Move(Action.STRIKE, empty[0])]  # so that the game says why
        yield from strikes or restorings or refused


def _erasing(state: State, cells: Sequence[Cell], *, own: bool) -> Sequence[Event]:
    """Digits go first, then the player's marks, then colours."""

    def among(candidates: frozenset[Candidate]) -> tuple[Candidate, ...]:
        return tuple(sorted(each for each in candidates if each.cell in cells))

    if entries := among(state.entries):
        free = [entry for entry in entries if not state.trial_at(entry.cell)]
        return [Move(Action.ERASE, entry) for entry in free or entries]
    if own and (marks := among(state.pencilled)):
        return [Jotting(Pen.PENCIL, removed=marks)]
    if not own and (struck := among(state.struck)):
        return [Move(Action.RESTORE, each) for each in struck]
    return [Jotting(Pen.COLOUR, removed=colours)] if (colours := among(state.colours)) else []
