"""The Textual application around the game's screen."""

import os
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from ...game.replies import Response
from ..desk import Desk
from . import looks
from .game_screen import GameScreen


class GameApp(App[None]):
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, session: Desk, opening: Response) -> None:
        super().__init__()
        self.game_screen = GameScreen(session, opening)
        self.register_theme(looks.THEME)
        self.theme = looks.THEME.name

    def get_default_screen(self) -> GameScreen:
        return self.game_screen


def play_on_screen(session: Desk, opening: Response) -> None:
    for name in ("COLUMNS", "LINES"):  # Textual would believe these, whatever the terminal's size
        os.environ.pop(name, None)
    app = GameApp(session, opening)
    app.run()
    if app.return_code:
        raise RuntimeError("the screen closed after an error")
