"""Text as the readers take it: in plain characters, and in numbered lines that come a block at a time."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from ..language.unreadable import Unreadable, UnreadableError
from .decoding import LONGEST_LINE

HEAD = 1 << 16  # characters by which the kind of a text is told
EMPTY_LINES = re.compile(r"(?>[ \t,;]*+\n){30,}+")  # too many to be rows of a grid
_EVERYTHING = re.compile(".+", re.DOTALL)


def plain(text: str) -> str:
    """Return text with full-width and similar characters as their ASCII twins."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).replace("。", ".").replace("\u200b", "")


def whole_lines(blocks: Iterator[str]) -> Iterator[str]:
    """Yield the same text in blocks that each end in LF."""
    unfinished: list[str] = []
    size = 0
    for block in blocks:
        end = block.rfind("\n") + 1
        if size + (block.index("\n") if end else len(block)) > LONGEST_LINE:
            raise UnreadableError(Unreadable("long-line", most=LONGEST_LINE >> 20))
        if end:
            text, unfinished, size = "".join([*unfinished, block[:end]]), [], 0
            yield text
        unfinished.append(block[end:])
        size += len(block) - end
    if size:
        yield "".join([*unfinished, "\n"])


class Lines:
    """This holds the lines of a text, to take singly or in runs, and to look ahead in."""

    def __init__(self, blocks: Iterator[str], is_silent: Callable[[], bool] = bool) -> None:
        """`is_silent` tells whether the blocks come from a pipe that has nothing more for now."""
        self._is_silent = is_silent
        self.number = 0  # of the last line taken
        self.has_ended = False  # all of the text has come, though it may not be taken yet
        self._blocks = blocks
        self._buffer = ""
        self._at = 0
        self._failure: UnreadableError | None = None

    @property
    def drained(self) -> bool:
        """Tell whether the next line means waiting for more input."""
        return self._at == len(self._buffer)

    def is_waiting(self) -> bool:
        return self.drained and self._is_silent()

    def head(self) -> str:
        """Return the start of the coming text, or as much of it as a pipe has sent."""
        while (
            len(self._buffer) - self._at < HEAD
            and (self.drained or not self._is_silent())
            and self._read_on()
        ):
            pass
        return self._buffer[self._at : self._at + HEAD]

    def rest(self, most: int) -> str | None:
        """Return all the coming text, which stays untaken, or None if it has more characters than that."""
        blocks, size = [self._buffer[self._at :]], len(self._buffer) - self._at
        while size <= most and (block := self._next_block()):
            blocks.append(block)
            size += len(block)
        self._buffer, self._at = "".join(blocks), 0
        return self._buffer if size <= most else None

    def take_block(self) -> str:
        """Take as many lines as are at hand, and none only at the end."""
        return self.take_run(_EVERYTHING) or self.take() or ""

    def take(self) -> str | None:
        if self.drained and not self._read_on():
            if self._failure:
                raise UnreadableError(self._failure.cause, self.number and self.number + 1)
            return None
        start, self._at = self._at, self._buffer.index("\n", self._at) + 1
        self.number += 1
        return self._buffer[start : self._at - 1]

    def take_run(self, lines: re.Pattern[str]) -> str:
        """Return the text of as many whole lines as a pattern matches, without waiting for more."""
        if self.drained:
            self._read_on()
        match = lines.match(self._buffer, self._at)
        if not match:
            return ""
        self._at = match.end()
        self.number += match[0].count("\n")
        return match[0]

    def ahead(self) -> Iterator[str]:
        """Yield the coming lines, which stay untaken."""
        offset = 0
        while self._at + offset < len(self._buffer) or self._read_on():
            start = self._at + offset
            line = self._buffer[start : self._buffer.index("\n", start)]
            offset += len(line) + 1
            yield line

    def _read_on(self) -> bool:
        if block := self._next_block():
            self._buffer, self._at = self._buffer[self._at :] + block, 0
        return bool(block)

    def _next_block(self) -> str:
        try:
            block = next(self._blocks, "")
        except UnreadableError as failure:  # it is reported once the lines before it are taken
            self._failure, block = failure, ""
        self.has_ended = not block
        return block
