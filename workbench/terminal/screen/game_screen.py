"""The screen: it turns keys and clicks into commands, and shows the replies."""

import asyncio
import contextlib
import math
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from strategies import Cell

from ...diagram import diagram_of
from ...game.commands import Command, Verb
from ...game.editor import GivensEditor
from ...game.refusals import RefusalError
from ...game.replay import Replaying
from ...game.replies import Pending, Reply, Response
from ...game.words import clock
from ...language.wording import Notation
from ..desk import Desk
from .board_view import BoardView
from .dialogs import Help
from .keys import MENUS, Keyboard
from .menus import Menus
from .reply_view import ReplyView
from .scales import BARS, PANEL_ROOM, PANEL_WIDTH, fit

SAVE_SECONDS = 15  # how much of the timer a kill can lose
PATIENCE_SECONDS = 0.15  # quicker work is waited for, so that keys typed ahead are not lost


class GameScreen(Screen[None]):
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    @dataclass
    class Done(Message):
        pending: Pending

    def __init__(self, session: Desk, opening: Response) -> None:
        super().__init__()
        self.session, self.words, self._opening = session, session.words, opening
        self.keyboard, self.reply = Keyboard(), Reply()
        self.board = BoardView(lettered=self.words.wording.notation is Notation.A1)
        self._panel = ReplyView(self.words)
        self.waiting: list[Pending] = []
        self._mode: object = None  # as last shown
        self._asked: Command | None = None  # what the waiting is for
        self._aside = ""
        self.ready = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(id="name"), Static(id="clock"), id="title")
        yield Container(self.board, self._panel, id="table")
        yield Horizontal(Static(id="cell"), Static(id="modes"), id="status")

    def on_mount(self) -> None:
        self._menus = Menus(self.session, self.obey)
        self.set_interval(0.5, self._show_clock)
        self.set_interval(SAVE_SECONDS, self._save_time)
        self._receive(self._opening)
        self.ready.set()

    def on_resize(self) -> None:
        self._redraw()

    async def take_key(self, event: events.Key) -> None:
        self._press(event.character if event.is_printable and event.character else event.key)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self._press(key)

    def take_paste(self, text: str) -> None:
        if text.strip():
            self.obey(Command(Verb.OPEN, text=text))

    def on_board_view_clicked(self, click: BoardView.Clicked) -> None:
        self.keyboard.cursor, self._aside, playing = click.cell, "", self.session.playing
        if click.digit and self.session.mode is playing:
            self.obey(self.keyboard.enter(click.digit, playing, strike=not click.is_primary))
        self._redraw()

    def on_game_screen_done(self, done: Done) -> None:
        if any(pending is done.pending for pending in self.waiting):
            self.waiting = [pending for pending in self.waiting if pending is not done.pending]
            self._receive(self.session.finish(done.pending))

    def obey(self, command: Command | str | None) -> None:
        if isinstance(command, str):
            with contextlib.suppress(RefusalError):  # the session words the refusal
                command = self.session.parse(command)
        verb = command.verb if isinstance(command, Command) else None
        is_slow = verb in (Verb.HINT, Verb.APPLY, Verb.LISTEN)
        if command is None or (is_slow and self.waiting and command == self._asked):
            return
        if verb is Verb.HELP:
            Help(self.words).open()
        elif verb is Verb.LIST:
            self._menus.saved_games()
        else:
            response = self.session.do(command)
            if not response.aside:  # an answer that is still to come would be about another position
                self.waiting = [pending for pending in self.waiting if pending.aside]
                self._asked = command if isinstance(command, Command) else None
            self._receive(response)
        if self.session.has_quit:
            self.app.exit()

    def _press(self, key: str) -> None:
        self._aside = ""
        if MENUS.get(key) is Verb.NEW:
            self._menus.new_game()
        elif MENUS.get(key) is Verb.COPY:
            self._menus.copy()
        elif key == ":":
            self._menus.typed_command()
        elif key in ("pageup", "pagedown"):
            self._panel.turn_page(forward=key == "pagedown")
        else:
            self.obey(self.keyboard.press(key, self.session.mode, self.session.only_digit))
        self._redraw()

    def _receive(self, response: Response) -> None:
        while isinstance(response, Pending) and response.is_done_within(PATIENCE_SECONDS):
            response = self.session.finish(response)
        if self.session.mode is not self._mode:
            self._mode, self.reply = self.session.mode, Reply()
            self.keyboard = Keyboard(self._first_cursor())
        if isinstance(response, Pending):
            response = self._wait_for(response)
        if response.to_copy:
            self.app.copy_to_clipboard(response.to_copy)
            self._aside = self.words("copy.to-terminal")
        elif response.aside:
            self._aside = response.text
        else:
            self.reply = response
        self._redraw()

    def _first_cursor(self) -> Cell:
        """Givens are typed from the corner. Otherwise the cursor stays, or starts in a new grid's middle."""
        rules, shown = self.session.state.rules, self.board.scale.diagram.rules
        if isinstance(self.session.mode, GivensEditor):
            return 0
        if (rules.shape, rules.extras) == (shown.shape, shown.extras):
            return self.keyboard.cursor
        middle = rules.rows // 2, rules.columns // 2
        return min(rules.grid_cells, key=lambda cell: math.dist(rules.place_of(cell), middle))

    def _wait_for(self, pending: Pending) -> Reply:
        def done(_: object) -> None:
            with contextlib.suppress(RuntimeError):  # the player has quit meanwhile
                self.post_message(self.Done(pending))

        self.waiting.append(pending)
        pending.future.add_done_callback(done)
        return Reply(self.words(f"wait.{self.session.waiting_for(pending)}"), aside=pending.aside)

    def _redraw(self) -> None:
        session, reply, (width, height) = self.session, self.reply, self.app.size
        scale, beside = fit(width, height, diagram_of(session.state.rules))
        self.board.display = fits = scale.width <= width and scale.height + BARS <= height
        if not fits:
            reply = Reply(self.words("view.no-room", width=scale.width, height=scale.height + BARS))
        is_setting = isinstance(session.mode, GivensEditor)
        self.board.show(session.scene(self.reply, self.keyboard.cursor), scale)
        room = min(height - BARS, max(scale.height, PANEL_ROOM)) if beside else height - BARS - scale.height
        self._panel.show(reply, scale.size, room=room, keys=beside and session.mode is session.playing)
        self._panel.styles.max_width = None if beside else scale.width
        table = self.query_one("#table").set_class(not beside, "stacked")
        table.set_class(beside and width >= scale.width + PANEL_WIDTH + 8, "roomy")
        self._update("name", Text(self.words("setting.title") if is_setting else self._title()))
        self._update("cell", Text(self._aside or self._status()))
        self._update("modes", Text(" · ".join(self._modes())))
        self._show_clock()

    def _title(self) -> str:
        self.app.title = self.words.title(self.session.record)
        return self.app.title

    def _status(self) -> str:
        mode = self.session.mode
        if isinstance(mode, Replaying | GivensEditor):
            return self.words("status.replay" if isinstance(mode, Replaying) else "status.setting")
        if prefix := self.keyboard.prefix:
            return self.words(f"status.{prefix}")
        return self.session.words.cell(mode.state, self.keyboard.cursor)

    def _modes(self) -> list[str]:
        session, words = self.session, self.words
        modes = {
            words("status.striking"): self.keyboard.striking,
            words("status.only", digit=session.only_digit): session.only_digit,
            f"T{len(session.state.trials)}": session.state.trials,
            words("status.speaking"): session.speaker.is_on,
            words("status.help"): True,
        }
        return [name for name, is_on in modes.items() if is_on]

    def _show_clock(self) -> None:
        self.session.tick()
        is_setting = isinstance(self.session.mode, GivensEditor)
        self._update("clock", Text("" if is_setting else clock(self.session.record.seconds)))

    def _save_time(self) -> None:
        record = self.session.record
        if record.on_disk and not record.game.is_solved and (warning := self.session.save()):
            self._receive(Reply(warning, aside=True))

    def _update(self, id_: str, text: Text) -> None:
        for widget in self.query(f"#{id_}").results(Static):  # none, once the screen is closing
            if widget.content != text:
                widget.update(text)
