"""Numbered lines, from text that comes a block at a time."""

import re
from collections.abc import Iterator

from ..decoding import LONGEST_LINE
from ..errors import UnreadableError


def whole_lines(blocks: Iterator[str]) -> Iterator[str]:
    """The same text in blocks that each end in LF."""
    unfinished: list[str] = []
    size = 0
    for block in blocks:
        if end := block.rfind("\n") + 1:
            yield "".join([*unfinished, block[:end]])
            unfinished, size = [], 0
        unfinished.append(block[end:])
        if (size := size + len(block) - end) > LONGEST_LINE:
            raise UnreadableError(f"a line is longer than {LONGEST_LINE >> 20} MB; the rest was not read")
    if size:
        yield "".join([*unfinished, "\n"])


class Lines:
    """The lines of a text, to take singly or in runs, and to look ahead in."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.number = 0  # of the last line taken
        self._blocks = blocks
        self._buffer = ""
        self._at = 0
        self._failure: UnreadableError | None = None

    @property
    def drained(self) -> bool:
        """Whether the next line means waiting for more input."""
        return self._at == len(self._buffer)

    def take(self) -> str | None:
        if self.drained and not self._read_on():
            if self._failure:
                raise UnreadableError(str(self._failure), self.number and self.number + 1)
            return None
        start, self._at = self._at, self._buffer.index("\n", self._at) + 1
        self.number += 1
        return self._buffer[start : self._at - 1]

    def take_run(self, lines: re.Pattern[str]) -> str:
        """The text of as many whole lines as a pattern matches, without waiting for more."""
        if self.drained:
            self._read_on()
        match = lines.match(self._buffer, self._at)
        if not match:
            return ""
        self._at = match.end()
        self.number += match[0].count("\n")
        return match[0]

    def ahead(self) -> Iterator[str]:
        """The coming lines, which stay untaken."""
        offset = 0
        while self._at + offset < len(self._buffer) or self._read_on():
            start = self._at + offset
            line = self._buffer[start : self._buffer.index("\n", start)]
            offset += len(line) + 1
            yield line

    def _read_on(self) -> bool:
        try:
            block = next(self._blocks, "")
        except UnreadableError as failure:  # it is reported once the lines before it are taken
            block, self._failure = "", failure
        self._buffer, self._at = self._buffer[self._at :] + block, 0
        return bool(block)
