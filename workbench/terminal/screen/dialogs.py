"""What opens over the board: a menu, a line to type, and the help."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from ...game.words import Words
from . import looks

T = TypeVar("T")


class Dialog(ModalScreen[None], Generic[T]):
    """A dialog takes each key at once, and so does what follows from its answer: see `GameApp.on_event`."""

    CLOSING_KEYS: tuple[str, ...] = ("escape",)

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        self._then: Callable[[T], None] | None = None

    def open(self, then: Callable[[T], None] | None = None) -> None:
        self._then = then
        self.app.push_screen(self)

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None))
        self.ready.set()

    async def take_key(self, event: events.Key) -> None:
        if event.key in self.CLOSING_KEYS:
            self.answer(None)
        elif bound := self.active_bindings.get(event.key):
            await self.app.run_action(bound.binding.action, bound.node)

    def take_paste(self, text: str) -> None:
        """Most dialogs ignore a paste."""

    def answer(self, value: T | None) -> None:
        """None closes the dialog with nothing done. Only the first answer counts."""
        if self.app.screen is self:
            self.app.pop_screen()
            if value is not None and self._then:
                self._then(value)


class Menu(Dialog[T]):
    """A choice is made by arrows, mouse or number. With `pasted`, a paste is a choice too."""

    CLOSING_KEYS = ("escape", "q")

    def __init__(
        self,
        heading: str,
        choices: Sequence[tuple[str, T]],
        note: str = "",
        pasted: Callable[[str], T] | None = None,
    ) -> None:
        super().__init__()
        self._heading, self._choices, self._note, self._pasted = heading, choices, note, pasted

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(self._heading)
            labels = (
                Text.assemble((f"{number if number < 10 else ' '}  ", looks.AMBER), label)
                for number, (label, _) in enumerate(self._choices, 1)
            )
            yield OptionList(*labels)
            if self._note:
                yield Static(Text(self._note), classes="note")

    async def take_key(self, event: events.Key) -> None:
        if event.key in set("123456789"[: len(self._choices)]):
            self._choose(int(event.key) - 1)
        elif event.key == "enter":
            self._choose(self.query_one(OptionList).highlighted)
        else:
            await super().take_key(event)

    def take_paste(self, text: str) -> None:
        if self._pasted and text.strip():
            self.answer(self._pasted(text))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, index: int | None) -> None:
        if index is not None:
            self.answer(self._choices[index][1])


class Prompt(Dialog[str]):
    def __init__(self, heading: str, example: str) -> None:
        super().__init__()
        self._heading, self._example = heading, example

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(self._heading)
            yield Input(placeholder=self._example, select_on_focus=False)

    async def take_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self.answer(self.query_one(Input).value.strip() or None)
        elif event.is_printable and event.character:
            self._insert(event.character)
        else:
            await super().take_key(event)

    def take_paste(self, text: str) -> None:
        """A grid is taken whole, as it would not fit the line."""
        if len(text.strip().splitlines()) > 1:
            self.answer(text)
        else:
            self._insert(text.strip("\r\n"))

    def _insert(self, text: str) -> None:
        line = self.query_one(Input)
        line.replace(text, *line.selection)


class Help(Dialog[None]):
    CLOSING_KEYS = ("escape", "q", "question_mark", "enter")

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words

    def compose(self) -> ComposeResult:
        columns = Table.grid(padding=(0, 2), expand=True)
        columns.add_row(*(key_table(self._words(f"keys.{side}")) for side in ("left", "right")))
        with VerticalScroll(classes="dialog help") as dialog:
            dialog.border_title = Text(self._words("keys.heading"))
            yield Static(columns)
            yield Static(Text(self._words("keys.legend").strip()), classes="note")


def key_table(listing: str) -> Table:
    """The table is made from lines of `KEYS | meaning`. Any other line is a heading."""
    table = Table.grid(padding=(0, 1))
    table.add_column(style=looks.AMBER, justify="right", no_wrap=True)
    for line in listing.strip().split("\n"):
        keys, _, meaning = line.rpartition(" | ")
        table.add_row(Text(keys), Text(meaning, style="" if keys else f"bold {looks.BLUE}"))
    return table
