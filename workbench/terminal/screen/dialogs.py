"""What opens over the board: a menu, a line to type, and the help."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from ...game.words import Words
from . import looks

T = TypeVar("T")


class Menu(ModalScreen[T | None], Generic[T]):
    """Choices by arrows, mouse or number. With `pasted`, a paste is a choice too."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "dismiss")]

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

    def on_key(self, event: events.Key) -> None:
        if event.key in set("123456789"[: len(self._choices)]):
            event.stop()
            self.dismiss(self._choices[int(event.key) - 1][1])

    def on_paste(self, event: events.Paste) -> None:
        if self._pasted and event.text.strip():
            event.stop()
            self.dismiss(self._pasted(event.text))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index][1])


class Prompt(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, heading: str, example: str) -> None:
        super().__init__()
        self._heading, self._example = heading, example

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(self._heading)
            yield _Line(placeholder=self._example)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip() or None)


class _Line(Input):
    def on_paste(self, event: events.Paste) -> None:
        """A grid is taken whole, where an `Input` would keep its first line."""
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default().stop()
            self.screen.dismiss(event.text)


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,question_mark,enter", "dismiss")]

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
    """From lines of `KEYS | meaning`. Any other line is a heading."""
    table = Table.grid(padding=(0, 1))
    table.add_column(style=looks.AMBER, justify="right", no_wrap=True)
    for line in listing.strip().split("\n"):
        keys, _, meaning = line.rpartition(" | ")
        table.add_row(Text(keys), Text(meaning, style="" if keys else f"bold {looks.BLUE}"))
    return table
