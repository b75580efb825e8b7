"""Saying no to a command, in whichever language the player reads."""

from strategies import Candidate


class RefusalError(Exception):
    """A command cannot be carried out. The key names a message under `play.refusal`."""

    def __init__(self, key: str, about: Candidate | None = None, **values: object) -> None:
        super().__init__(key)
        self.key, self.about, self.values = key, about, values
