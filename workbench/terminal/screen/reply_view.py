"""The text that goes with the board."""

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from ...game.replies import Reply, Tone
from ...game.words import Words
from . import looks
from .dialogs import key_table
from .keys import key_for

_COLOURS = {Tone.NEUTRAL: looks.BLUE, Tone.GOOD: looks.GREEN, Tone.BAD: looks.RED}
_ROOM_FOR_KEYS, _ROOM_FOR_ALL = 20, 30  # lines
_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "right": "→", "left": "←"}


class ReplyView(Widget):
    """This shows a reply's text, the keys that it offers and, if there is room, the first keys to learn."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self._reply: Reply | None = None
        self._message, self._offers = Static(id="message"), Static(id="offers")
        self._reading = VerticalScroll(self._message, id="reading", can_focus=False)
        self._keys = key_table(words("keys.basic"))
        self._legend = Static(self._keys, id="legend")

    def compose(self) -> ComposeResult:
        yield from (self._reading, self._offers, self._legend)

    def show(self, reply: Reply, size: int, *, room: int, keys: bool) -> None:
        is_long = reply.heading or (reply.new_board and reply.text)
        self._legend.display = keys = keys and room >= (_ROOM_FOR_ALL if is_long else _ROOM_FOR_KEYS)
        taken = len(reply.offers) + 1 + (self._keys.row_count + 1 if keys else 0)
        self.styles.height, self._reading.styles.max_height = max(room, 0), max(room - taken, 1)
        if reply is not self._reply:
            self._reply = reply
            self._message.update(_message(reply))
            self._offers.update(_offers(reply, self._words, size))
            self._reading.scroll_home(animate=False)

    def turn_page(self, *, forward: bool) -> None:
        (self._reading.scroll_page_down if forward else self._reading.scroll_page_up)(animate=False)


def _message(reply: Reply) -> Text:
    heading = Text(reply.heading, f"bold {_COLOURS[reply.tone]}")
    text = Text(reply.text, looks.RED if reply.tone is Tone.BAD and not reply.heading else "")
    if reply.tone is not Tone.BAD:
        text.highlight_regex(r"r\d+c\d+|\b[A-Y][1-9]\d?\b", f"bold {looks.WHITE}")
    return Text("\n").join(part for part in (heading, text) if part)


def _offers(reply: Reply, words: Words, size: int) -> Text:
    """List the keys to press next. They can be clicked too."""
    lines = []
    for verb, label in reply.offers:
        key = key_for(verb, size)
        line = Text.assemble((f" {_KEY_NAMES.get(key, key)} ", f"reverse {looks.AMBER}"), " ")
        line.append(words(f"offer.{label}")).stylize(Style(meta={"key": key}))
        lines.append(line)
    return Text("\n").join(lines)
