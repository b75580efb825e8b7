"""The dialogs that end in a command."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from strategies import Level

from ...game.commands import Command, Verb
from ...game.copies import SUBJECTS
from ...game.session import Session
from .dialogs import Menu, Prompt


@dataclass(frozen=True)
class Menus:
    session: Session
    obey: Callable[[Command | str | None], None]

    def new_game(self) -> None:
        words = self.session.words
        level_name = words.wording.level
        choices = [(level_name(level).capitalize(), Command(Verb.NEW, word=level)) for level in Level]
        choices += [(words(f"menu.{verb}"), Command(verb)) for verb in (Verb.OPEN, Verb.EDIT, Verb.LIST)]
        choices.append((words("menu.kind"), Command(Verb.NEW)))

        def chosen(command: Command) -> None:
            if command.verb is Verb.OPEN and not command.text:
                self._complete(command, words("menu.open"), words("menu.open-example"))
            elif command == Command(Verb.NEW):
                Prompt(words("menu.kind"), "advanced 6 killer").open(lambda text: self.obey(f"new {text}"))
            else:
                self.obey(command)

        def pasted(text: str) -> Command:
            return Command(Verb.OPEN, text=text)

        Menu(words("menu.new"), choices, words("menu.new-note"), pasted).open(chosen)

    def copy(self) -> None:
        words = self.session.words
        choices = [
            (words(f"menu.to-{place}", name=words(f"copy.{subject}")), (subject, place))
            for place in ("clipboard", "file")
            for subject in SUBJECTS
        ]

        def chosen(choice: tuple[str, str]) -> None:
            if choice[1] == "file":
                self._complete(Command(Verb.COPY, word=choice[0]), words("menu.file"), f"{choice[0]}.txt")
            else:
                self.obey(Command(Verb.COPY, word=choice[0]))

        Menu(words("menu.copy"), choices).open(chosen)

    def saved_games(self) -> None:
        words, (records, damage) = self.session.words, self.session.saves.survey()
        choices = [(words.saved_game(record), Command(Verb.RESUME, text=record.name)) for record in records]
        note = "\n".join([words("menu.list-note" if records else "saved.none"), *map(words.error, damage)])
        Menu(words("menu.list"), choices, note).open(self.obey)

    def typed_command(self) -> None:
        Prompt(self.session.words("menu.command"), "r8c5=3").open(self.obey)

    def _complete(self, command: Command, heading: str, example: str) -> None:
        Prompt(heading, example).open(lambda text: self.obey(replace(command, text=text)))
