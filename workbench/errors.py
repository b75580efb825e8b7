"""The errors that users are meant to see."""


class WorkbenchError(ValueError):
    """A file, a puzzle or an option cannot be used. The message says why."""


class UnmetRequestError(WorkbenchError):
    """The request makes sense, but this puzzle or this much time cannot meet it."""


class UnreadableError(Exception):
    """The rest of a source cannot be read."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line
