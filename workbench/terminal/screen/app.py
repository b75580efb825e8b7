"""The Textual application around the game's screen."""

import os

from textual import events
from textual.app import App

from ...game.replies import Response
from ..desk import Desk
from . import looks
from .dialogs import Dialog
from .game_screen import GameScreen


class GameApp(App[None]):
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, session: Desk, opening: Response) -> None:
        super().__init__()
        self.game_screen = GameScreen(session, opening)
        self.register_theme(looks.THEME)
        self.theme = looks.THEME.name

    def get_default_screen(self) -> GameScreen:
        return self.game_screen

    async def on_event(self, event: events.Event) -> None:
        """Keys are dealt with one at a time, to the end.

        Textual would queue a whole burst for the screen that is on top when it arrives, though its
        first key may open or close a dialog.
        """
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif isinstance(screen := self.screen, GameScreen | Dialog) and not self.game_screen.session.has_quit:
            await screen.ready.wait()
            if isinstance(event, events.Key):
                await screen.take_key(event)
            else:
                screen.take_paste(event.text)


def play_on_screen(session: Desk, opening: Response) -> None:
    for name in ("COLUMNS", "LINES"):  # Textual would believe these, whatever the terminal's size
        os.environ.pop(name, None)
    app = GameApp(session, opening)
    app.run()
    if app.return_code:
        raise RuntimeError("the screen closed after an error")
