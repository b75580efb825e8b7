"""A session at the player's own computer, with its speech, microphone, clipboard and files."""

import functools
import os
from collections.abc import Callable
from dataclasses import replace

from ..formats.sources import STANDARD_INPUT, is_puzzle_text
from ..game.commands import Command, Verb
from ..game.refusals import RefusalError
from ..game.replies import Offer, Pending, Reply, Response, Tone, in_background
from ..game.session import Session, switched
from .clipboard import copy
from .listening import listen
from .speaking import Speaker


class Desk(Session):
    @functools.cached_property
    def speaker(self) -> Speaker:
        return Speaker(self.words)

    def close(self) -> str:
        self.speaker.stop()
        return super().close()

    def _settle(self, act: Callable[[], Response]) -> Response:
        response = super()._settle(act)
        if isinstance(response, Pending):
            return response
        if response.spoken:
            self.speaker.say(response.whole_text)
        if self.save_failure and not response.aside:
            response = replace(response, text=f"{response.text}\n{self.save_failure}".lstrip(), tone=Tone.BAD)
        if complaint := self.speaker.complaint():
            return replace(response, text=f"{response.text}\n{complaint}".lstrip("\n"))
        return response

    def _do(self, command: Command) -> Response:
        match command.verb:
            case Verb.SPEAK:
                self.speaker.switch(switched(command, self.speaker.is_on))
                return Reply(self.words("speech.on" if self.speaker.is_on else "speech.off"), aside=True)
            case Verb.LISTEN:
                self.speaker.stop()
                return Pending(in_background(listen), self._obey, "listening")
            case Verb.COPY:
                subject = command.word or "position"
                work = functools.partial(copy, subject, command.text, self.state, self.reviewer())
                return Pending(in_background(work), lambda reply: reply, aside=True)
        return super()._do(command)

    def _source_in(self, text: str) -> str | bytes:
        """Text that is no puzzle is a file's name."""
        name = os.path.expanduser(text.strip())
        if name == STANDARD_INPUT:  # it carries the commands
            raise RefusalError("usage", usage="open PUZZLE|ID|FILE")
        return super()._source_in(text) if is_puzzle_text(name) and not os.path.lexists(name) else name

    def _obey(self, line: str | None) -> Response:
        if line is None:
            return Reply(self.words("speech.unheard"), offers=(Offer(Verb.LISTEN, "listen"),))
        return self._do(self.parse(line))
