"""What readers give: entries one at a time, runs of plain lines, and batches of both."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Self, TypeGuard

from strategies import Position

from ..language import Wording
from ..language.unreadable import Unreadable
from ..puzzles.puzzle import About, Puzzle

NO_GIVENS = "." * 81
_NOTHING = About()

Fields = Mapping[str, Any]  # what stands beside a puzzle in a table's row, by the names of the columns


Value = Puzzle | Unreadable  # what a reader makes of something that was meant as a puzzle


def is_unfinished(value: Value | None) -> TypeGuard[Puzzle]:
    """Tell whether it is a puzzle with an empty cell, and so neither a solution nor an error."""
    return isinstance(value, Puzzle) and "." in value.givens


@dataclass(frozen=True, slots=True)
class Entry:
    """This is a puzzle in a source, or something there that was meant as one and cannot be read."""

    source: str
    line: int  # where it starts, from 1; 0 means the whole source
    puzzle: Puzzle | None
    message: str = ""  # why there is no puzzle, or what could not be read beside it
    failure: Unreadable | None = field(default=None, repr=False, compare=False)  # the same, as a value

    @property
    def origin(self) -> str:
        return f"{self.source}, line {self.line}"

    @property
    def draft(self) -> Puzzle | None:
        """Return the best reading of an unclear picture, to be corrected."""
        return self.failure.values.get("draft") if self.failure else None

    def cause(self, wording: Wording) -> str:
        """Return the message, in some language."""
        return self.failure.words(wording) if self.failure else self.message


class GridRole(Enum):
    """This says what the form of a grid, or its heading, says about it."""

    DRAWING = auto()  # of digits alone
    POSITION = auto()  # it may be a player's progress on the puzzle before it
    ANSWER = auto()  # to something that was passed over as prose


class Found(NamedTuple):
    """This is an entry, as the readers know it."""

    line: int
    value: Value
    text: str = ""  # its line of input, if it has just one
    fields: Callable[[], Fields] = dict  # worked out only if they are wanted
    is_record: bool = False  # it has a row or an object of its own, so it is never another's solution
    role: GridRole | None = None

    def entries(self) -> Iterator["Found"]:
        yield self


class PlainLines(NamedTuple):
    """These are consecutive lines with an unrestricted puzzle each: the fast path."""

    line: int
    givens: str  # 81 characters for each
    text: str
    fields: Callable[[], list[Fields]] | None = None

    def entries(self) -> Iterator[Found]:
        fields = self.fields() if self.fields else None
        for row, text in enumerate(self.text.split("\n")[:-1]):
            puzzle = Puzzle(self.givens[81 * row : 81 * row + 81])
            yield Found(self.line + row, puzzle, text, functools.partial(dict, fields[row] if fields else {}))

    def split(self) -> tuple["PlainLines", Found]:
        """Return all but the last entry, and the last."""
        end, count = self.text.rfind("\n", 0, -1) + 1, len(self.givens) // 81 - 1
        fields = self.fields() if self.fields else [{}] * (count + 1)
        last = Found(self.line + count, Puzzle(self.givens[-81:]), self.text[end:-1], lambda: fields[-1])
        return PlainLines(self.line, self.givens[:-81], self.text[:end], lambda: fields[:-1]), last


@dataclass(slots=True)
class Batch:
    """This holds consecutive entries of one source, without a Python object for each.

    A variant is in `unusual`. It has no givens in `givens`, and no position in `positions`, so that
    a standard kernel finds nothing in its row.
    """

    source: str
    first: int = 0  # how many entries the run had before these
    lines: list[int] = field(default_factory=list)
    givens: bytearray = field(default_factory=bytearray)  # 81 characters for each
    unusual: dict[int, Value] = field(default_factory=dict)  # by row: all that its givens do not tell
    texts: list[str] | None = None  # each one's line of input, if that was asked for
    fields: Any = None  # likewise: a list with each one's `Fields`, or an Arrow record batch
    share: float | None = None  # of the source that is read by now, if its bytes do not tell

    def __len__(self) -> int:
        return len(self.lines)

    def holding(self, *items: Found | PlainLines, source: str = "") -> Self:
        """Return a new batch that keeps the same things as this one."""
        texts, fields = (None if kept is None else list[Any]() for kept in (self.texts, self.fields))
        batch = type(self)(source or self.source, texts=texts, fields=fields)
        for item in items:
            batch.add(item)
        return batch

    def add(self, item: Found | PlainLines) -> None:
        if isinstance(item, PlainLines):
            self.lines += range(item.line, item.line + len(item.givens) // 81)
            self.givens += item.givens.encode()
            if self.texts is not None:
                self.texts += item.text.split("\n")[:-1]
            if self.fields is not None:
                self.fields += item.fields() if item.fields else [{}] * (len(item.givens) // 81)
            return
        value = item.value
        standard = value if isinstance(value, Puzzle) and value.is_standard else None
        if not standard or standard.marks or standard.about != _NOTHING:
            self.unusual[len(self)] = value
        self.lines.append(item.line)
        self.givens += (standard.givens if standard else NO_GIVENS).encode()
        if self.texts is not None:
            self.texts.append(item.text or ("" if isinstance(value, Unreadable) else str(value)))
        if self.fields is not None:
            self.fields.append(item.fields())

    def changed(self, change: Callable[[Puzzle], Value]) -> Self:
        """Return the batch with another puzzle, or the cause of an error, in the place of each puzzle."""
        found = (
            Found(each.line, change(each.puzzle) if each.puzzle else self.unusual[row])
            for row, each in enumerate(self)
        )
        rows = Batch(self.source).holding(*found)
        return replace(self, givens=rows.givens, unusual=rows.unusual)

    def part(self, start: int, stop: int) -> Self:
        if start == 0 and stop >= len(self):
            return self
        rows = self.unusual.keys() & range(start, min(stop, len(self))) if self.unusual else ()
        return replace(
            self,
            first=self.first + start,
            lines=self.lines[start:stop],
            givens=self.givens[81 * start : 81 * stop],
            unusual={row - start: self.unusual[row] for row in rows},
            texts=None if self.texts is None else self.texts[start:stop],
            fields=None if self.fields is None else self.fields[start:stop],
        )

    def entry(self, row: int) -> Entry:
        value = self.unusual.get(row) or Puzzle(self.givens[81 * row : 81 * row + 81].decode())
        puzzle, failure = (value, value.about.lost) if isinstance(value, Puzzle) else (None, value)
        return Entry(self.source, self.lines[row], puzzle, str(failure or ""), failure)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.entry, range(len(self)))

    @property
    def positions(self) -> dict[int, Position | None]:
        """Return the position of each unusual row, or None if it is no standard puzzle."""
        return {
            row: value.position if isinstance(value, Puzzle) and value.is_standard else None
            for row, value in self.unusual.items()
        }


def batches_of_lines(
    lines: Iterable[str], rows: int, parse: Callable[[str], Value] = Puzzle.parse
) -> Iterator[Batch]:
    """Yield the puzzles of our own lines, so many at a time."""
    lines, first = iter(lines), 0
    while texts := list(itertools.islice(lines, rows)):
        batch, joined = Batch("", first), "".join(texts)
        if set(map(len, texts)) == {81} and not joined.encode().translate(None, b".123456789"):
            batch.add(PlainLines(first + 1, joined, ""))
        else:
            for line, text in enumerate(texts, first + 1):
                batch.add(Found(line, parse(text)))
        first += len(texts)
        yield batch
