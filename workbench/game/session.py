"""Carrying out commands, for the screen and for typed lines alike."""

import time
from collections.abc import Callable
from dataclasses import replace

from strategies import Candidate, Cell, House, Level, TechniqueError
from strategies.ladder import is_compiling
from strategies.proofs.marks import Marks

from ..puzzles.game_ids import is_game_id, kind_in
from ..puzzles.kinds import Kind
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from ..support.markup import printable
from .commands import Command, Verb, parse_command
from .editor import Examined, GivensEditor
from .pasting import as_content
from .playable import game_of, is_playable
from .playing import Playing
from .refusals import RefusalError
from .replay import Replaying, Reviewer
from .replies import Pending, Reply, Response, Tone, in_background
from .saves import SavedGame
from .scene import Scene
from .state import State
from .supply import Supply, UnplayableError
from .words import Words, clock


class Session:
    """A session holds one game, which a replay or the typing-in of givens may stand in front of.

    `do` and `finish` never raise for a player's error: they reply with it.
    """

    def __init__(self, record: SavedGame, words: Words, supply: Supply) -> None:
        self.ladder, self._words, self.saves, self.supply = supply.ladder, words, supply.saves, supply
        self.candidates_shown = True
        self.only_digit = 0  # the one digit whose candidates are shown, if any
        self.timer = Timer()
        self.playing = Playing(record, self.ladder, words, lambda: self.candidates_shown)
        self.mode: Playing | Replaying | GivensEditor = self.playing
        self.has_quit = False
        self.save_failure = ""  # a warning that stands for as long as the game on the disk is behind
        self.tick()

    @property
    def record(self) -> SavedGame:
        return self.playing.record

    @property
    def state(self) -> State:
        return self.mode.state

    @property
    def words(self) -> Words:
        """Give the words that name the cells of the grid that is shown."""
        return self._words.on(self.state.rules)

    def do(self, command: Command | str) -> Response:
        return self._settle(lambda: self._do(self.parse(command) if isinstance(command, str) else command))

    def parse(self, line: str) -> Command:
        """Raises `RefusalError`."""
        return parse_command(line, self.state.rules)

    def finish(self, pending: Pending) -> Response:
        """Wait for the work, if it is not done yet."""
        return self._settle(lambda: pending.finish(pending.future.result()))

    def waiting_for(self, pending: Pending) -> str:
        """Name the message under `play.wait` that says what some work is waiting for."""
        return "compiling" if pending.note == "thinking" and is_compiling() else pending.note

    def welcome(self) -> Reply:
        puzzle, words = self.state.puzzle, self.words
        lines = [] if self.record.game.is_solved else words.own_rules(puzzle)
        if puzzle.about.settled:
            lines.append(words("settled", cells=words.wording.cells(puzzle.about.settled)))
        return replace(self.playing.report("\n".join(lines)), new_board=True)

    def scene(self, reply: Reply, cursor: Cell | None = None) -> Scene:
        """Return the board that goes with a reply."""
        if isinstance(self.mode, GivensEditor):
            return Scene(self.state, reply, cursor, candidates_shown=False)
        if isinstance(self.mode, Replaying):
            reply, cursor = replace(reply, needs_candidates=True), None
        return Scene(self.state, reply, cursor, self.candidates_shown, self.only_digit)

    def reviewer(self) -> Reviewer:
        return Reviewer(self.record.game, self.ladder, self._words.on(self.record.game.puzzle.rules))

    def set_givens(self, puzzle: Puzzle) -> Response:
        self.mode = GivensEditor(puzzle, self.words)
        return self.mode.assess()

    def tick(self) -> None:
        """Bring the game's time up to date. It stands still unless there is something to solve."""
        running = self.mode is self.playing and not self.record.game.is_solved
        self.timer.run_for(self.record if running else None)

    def save(self) -> str:
        """Save the game, and return a warning if that fails. The game goes on regardless."""
        self.tick()
        return self._write(self.record)

    def close(self) -> str:
        """Save, and say how to go on."""
        if self.mode is not self.playing and not self.record.on_disk and not self.record.game.events:
            return ""  # the player never saw this game
        key = "saved.finished" if self.record.game.is_solved else "saved.unfinished"
        return self.save() or self.words(key, name=printable(self.record.name))

    def _write(self, record: SavedGame) -> str:
        self.save_failure = ""
        try:
            self.saves.write(record)
        except OSError as error:
            self.save_failure = self.words("saved.failed", folder=self.saves.folder, cause=error.strerror)
        return self.save_failure

    def _settle(self, act: Callable[[], Response]) -> Response:
        """Carry something out, turn its refusal into a reply, and save what it has changed."""
        self.tick()
        record, before = self.record, replace(self.record)
        try:
            response = act()
        except (RefusalError, WorkbenchError, TechniqueError) as error:
            return self._refuse(self.words.error(error))
        self.tick()
        if before.game.was_solved and record.game.events != before.game.events:
            # A finished game keeps its file and its replay, and the new attempt gets another.
            self._write(replace(before, game=before.game.redo_all()))
            record.branch_off()
        changed = record is self.record and replace(before, seconds=record.seconds) != record
        if changed and record.saved_at == before.saved_at:
            self.save()
        return response

    def _refuse(self, cause: str) -> Reply:
        self.playing.drop_hint()
        return Reply(cause, tone=Tone.BAD, offers=self.mode.offers)

    def _do(self, command: Command) -> Response:
        words = self.words
        match command.verb:
            case Verb.CANDIDATES:
                self.candidates_shown = switched(command, self.candidates_shown)
                return Reply(words("view.shown" if self.candidates_shown else "view.hidden"), aside=True)
            case Verb.DIGIT:
                return self._show_digit(command)
            case Verb.CELL:
                return Reply(words.cell(self.state, command.candidate.cell), aside=True)
            case Verb.ROW | Verb.COLUMN | Verb.BOX:
                around = () if command.cell is None else self.state.rules.houses_of(command.cell)
                numbers = (house.number for house in around if house.kind == command.verb)
                return self._show_house(House(command.verb, next(numbers, command.digit)))
            case Verb.RULES:
                self.playing.drop_hint()
                text = f"{words.rules(self.state.puzzle)}\n\n{words.clues(self.state.rules)}"
                return Reply(text.strip(), words("view.rules"))
            case Verb.BOARD:
                return Reply(new_board=True, needs_candidates=bool(command.word), aside=True)
            case Verb.TIME:
                return Reply(clock(self.record.seconds), aside=True)
            case Verb.HELP:
                return Reply(words("typed-help").strip(), aside=True)
            case Verb.QUIT:
                self.has_quit = True
                return Reply()
        return self._change_mode(command) or self.mode.do(command)

    def _change_mode(self, command: Command) -> Response | None:
        match command.verb:
            case Verb.NEW:
                return self._new_game(command)
            case Verb.OPEN:
                return Pending(in_background(lambda: self._open(command)), self._begin_or_set)
            case Verb.EDIT:
                return self.set_givens(Puzzle.blank())
            case Verb.START if isinstance(self.mode, GivensEditor):
                return self._start(self.mode)
            case Verb.LIST:
                records, damage = self.saves.survey()
                lines = [*map(self.words.saved_game, records), *map(self.words.error, damage)]
                return Reply("\n".join(lines) or self.words("saved.none"), aside=True)
            case Verb.RESUME:
                return self._resume(command.text)
            case Verb.REPLAY:
                if command.text:
                    self._resume(command.text)
                self.playing.drop_hint()
                self.mode = Replaying(self.reviewer())
                return self.mode.do(Command(Verb.FIRST))
            case Verb.LEAVE:
                self.mode = self.playing
                self.playing.drop_hint()
                return replace(self.welcome(), spoken=False)
        return None

    def _new_game(self, command: Command) -> Pending:
        """Another kind starts at the first level. Otherwise what is not named stays as it is."""
        kind = Kind.parse(command.text) if command.text else kind_in(self.record.game_id)
        level = Level(command.word or (not command.text and self.record.level) or Level.BEGINNER)
        return Pending(in_background(lambda: self.supply.at_level(level, kind)), self._begin)

    def _open(self, command: Command) -> SavedGame | Puzzle:
        try:
            return self.supply.from_source(self._source_in(command.text))
        except UnplayableError as error:
            return error.puzzle

    def _source_in(self, text: str) -> str | bytes:
        """Take a text for a game ID or for content, and never for the name of a file."""
        return text.strip() if is_game_id(text) else as_content(text)

    def _begin_or_set(self, opened: SavedGame | Puzzle) -> Response:
        if isinstance(opened, Puzzle):
            return self.set_givens(opened)
        reply = self._begin(opened)
        self.save()
        return reply

    def _start(self, editor: GivensEditor) -> Pending:
        def begin(found: Examined) -> Response:
            if not is_playable(verdict := found[0]):
                return editor.report(found)
            return self._begin_or_set(SavedGame(game_of(editor.puzzle, verdict)))

        return Pending(editor.assess().future, begin)

    def _resume(self, name: str) -> Reply:
        if name:
            return self._begin(self.record if name == self.record.name else self.saves.read(name))
        for record in self.saves.unfinished():
            if record.name != self.record.name:
                return self._begin(record)
        raise RefusalError("no-saves")

    def _begin(self, record: SavedGame) -> Reply:
        if self.save_failure or (self.record.on_disk and not self.record.game.is_solved):
            self.save()
        self.mode = self.playing = Playing(record, self.ladder, self.words, lambda: self.candidates_shown)
        self.only_digit = 0
        return self.welcome()

    def _show_digit(self, command: Command) -> Reply:
        step, rules = {"next": 1, "previous": -1}.get(command.word), self.state.rules
        self.only_digit = digit = (self.only_digit + step) % (rules.size + 1) if step else command.digit
        if not digit:
            return Reply(self.words("view.all-digits"), aside=True)
        cells = [cell for cell in rules.cells if Candidate(cell, digit) in self.state.position]
        key = "view.digit" if cells else "view.digit-done"
        return Reply(self.words(key, digit=digit, cells=self.words.wording.cells(cells)), aside=True)

    def _show_house(self, name: House) -> Reply:
        if not (house := next((house for house in self.state.rules.houses if house == name), None)):
            raise RefusalError("no-house")
        self.playing.drop_hint()
        heading = self.words("view.house", house=self.words.wording.house(house))
        return Reply(self.words.house(self.state, house), heading, marks=Marks(houses=(house,)))


def switched(command: Command, is_on: bool) -> bool:
    return command.word == "on" if command.word else not is_on


class Timer:
    """A timer adds the time that passes to whichever game it was last told is being played."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._since = now, now()
        self._record: SavedGame | None = None

    def run_for(self, record: SavedGame | None) -> None:
        moment = self._now()
        if self._record:
            self._record.seconds = round(self._record.seconds + moment - self._since, 3)
        self._record, self._since = record, moment
