"""What belongs to a puzzle and is no entry of its own: answers, progress, masks and maps."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from strategies import Candidate, Position
from strategies.rules import digits_in

from ..language.unreadable import Unreadable, UnreadableError
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle, with_about, with_progress
from ..support.phrasing import counted
from ..support.progress import note
from .entries import Found, GridRole, PlainLines, Value
from .fields import is_solution
from .variants.plain import is_jigsaw_layout, labels_in, with_layout

MOST_REMEMBERED = 100_000  # puzzles whose answers may yet come
MASK, ONLY_THE_ANSWER = Unreadable("mask"), Unreadable("only-answer")
_NOTHING = Found(0, Unreadable("none"))


class Moves(NamedTuple):
    """This says what a player did to the puzzle before."""

    placements: list[Candidate]
    eliminations: list[Candidate]


Item = Found | PlainLines


def with_companions(
    items: Iterable[Item | Moves], is_waiting: Callable[[], bool], name: str
) -> Iterator[Item]:
    """Each entry is held back until the next shows that it is whole, unless that would mean waiting.

    What is joined is noted under the source's name, if it has one.
    """
    joiner = _Joiner(name)
    try:
        for item in items:
            yield from joiner.add(item)
            if is_waiting():
                yield from joiner.release()
    except UnreadableError:
        yield from joiner.release()
        raise
    yield from joiner.release()
    if name and (count := joiner.answers_passed):
        note(f"{name}: passed over {counted(count, 'complete grid')}, as answering earlier puzzles")


def extends(later: Puzzle, puzzle: Value) -> bool:
    """Tell whether a grid could be a position on the way to a puzzle's solution."""
    if not isinstance(puzzle, Puzzle) or puzzle.rules != later.rules or puzzle.marks:
        return False
    if not FEWEST_CLUES / 81 <= puzzle.clues / len(puzzle.givens) < 1:
        return False
    masks = later.position.masks if later.marks else [0] * len(later.givens)
    cells = zip(digits_in(puzzle.givens), digits_in(later.givens), masks, strict=True)
    return all(given in (0, placed) or mask == 1 << given - 1 for given, placed, mask in cells)


class _Joiner:
    """This holds the last entry back, and joins to it what follows, or else lets it go."""

    def __init__(self, name: str) -> None:
        self.answers_passed = 0
        self._name = name
        self._held: list[Item] = []  # the last entry, or a drawn grid and one that may be its progress
        self._before: Found = _NOTHING
        self._is_second = False  # whether two entries are held
        self._unanswered = functools.cache(_Unanswered)  # by the number of cells
        self._unread = 0  # entries whose answers may come, though they could not be read
        self._has_complete_grids = False
        self._map: Value | None = None  # one that no grid came before

    def add(self, item: Item | Moves) -> Iterator[Item]:
        if isinstance(item, Moves):
            self._make(item)
            return
        if isinstance(item, Found):
            if (found := self._unless_joined(item)) is None:
                return
            item = found
        self._is_second = self._may_be_progress(item)
        if not self._is_second:
            yield from self.release()
        self._hold(item)

    def release(self) -> Iterator[Item]:
        held, self._held, self._is_second = self._held, [], False
        return iter(held)

    @property
    def _last(self) -> Puzzle | None:
        """Return the puzzle of the last entry, while it can still be amended."""
        value = self._before.value
        return value if self._held and isinstance(value, Puzzle) else None

    def _unless_joined(self, found: Found) -> Found | None:
        value, last = found.value, self._last
        if found.is_record:
            return found
        if labels := labels_in(value):
            return self._with_map(found, labels)
        if isinstance(value, Unreadable):
            if found.role is GridRole.POSITION and last and not last.marks:
                self._amend(with_about(last, lost=Unreadable("lost-marks", cause=value)))
            return found
        if set(value.givens) == {".", "1"} and value.clues >= FEWEST_CLUES:
            return self._amend(MASK) if last and "." not in last.givens else found._replace(value=MASK)
        if "." not in value.givens:
            return self._unless_an_answer(found, value)
        if found.role is GridRole.POSITION and self._held and self._before.role is not GridRole.POSITION:
            return None if self._take_up(found.line, value) else found
        return found

    def _with_map(self, found: Found, labels: Sequence[str]) -> Found | None:
        """A map belongs to the puzzle before it. With none, it may be meant for all that follow."""
        if self._last and len(self._last.givens) == len(labels):
            return self._amend(with_layout(self._last, labels))
        self._map = found.value if is_jigsaw_layout(labels) else self._map
        return found

    def _unless_an_answer(self, found: Found, grid: Puzzle) -> Found | None:
        before = self._before.value
        if isinstance(before, Puzzle) and is_solution(grid, before):
            self._unanswered(len(before.givens)).forget_last(before.givens)
            self._before = _NOTHING
        elif self._unanswered(len(grid.givens)).take(grid.givens):
            self.answers_passed += 1
        elif self._unread and not self._has_complete_grids:
            self.answers_passed, self._unread = self.answers_passed + 1, self._unread - 1
        elif found.role is GridRole.ANSWER:
            return found._replace(value=ONLY_THE_ANSWER)
        else:
            self._has_complete_grids = True
            return found
        return None

    def _may_be_progress(self, item: Item) -> bool:
        """HoDoKu and Simple Sudoku copy a game as three grids, and a post may give its puzzle twice."""
        if len(self._held) != 1 or (isinstance(item, PlainLines) and item.givens[81:]):
            return False
        found = next(item.entries())
        is_drawn = found.role is self._before.role is GridRole.DRAWING
        if found.is_record or not isinstance(later := found.value, Puzzle):
            return False
        return later == self._before.value or (is_drawn and extends(later, self._before.value))

    def _take_up(self, line: int, later: Puzzle) -> bool:
        if not extends(later, self._before.value):
            return False
        if self._is_second:
            first = self._held[0]
            self._held, self._before = [first], first.split()[1] if isinstance(first, PlainLines) else first
        assert isinstance(self._before.value, Puzzle)
        self._is_second = False
        self._amend(with_progress(self._before.value, later.position))
        if self._name:
            note(f"{self._name}, line {line}: taken as progress on the puzzle of line {self._before.line}")
        return True

    def _make(self, moves: Moves) -> None:
        if (puzzle := self._last) and puzzle.is_standard:
            digits = dict(enumerate((puzzle.about.progress or puzzle.position).digits))
            digits |= {cell: digit for cell, digit in moves.placements if puzzle.givens[cell] == "."}
            position = Position.from_digits(list(digits.values())).without(moves.eliminations)
            self._amend(with_progress(puzzle, position))

    def _amend(self, value: Value) -> Found | None:
        """Give the last entry another value."""
        last = self._held.pop()
        if isinstance(last, PlainLines):
            earlier, last = last.split()
            self._held += [earlier] if earlier.givens else []
        self._before = last._replace(value=value)
        self._held.append(self._before)
        return None

    def _hold(self, item: Item) -> None:
        if self._map:
            self._held += [each._replace(value=self._map) for each in item.entries()]
            self._before = _NOTHING
            return
        self._held.append(item)
        if isinstance(item, PlainLines):
            self._before = Found(0, Puzzle(item.givens[-81:]))
            self._unanswered(81).add(item.givens)
            return
        self._before = item
        if isinstance(item.value, Unreadable):
            self._unread += not item.is_record
        else:
            self._unanswered(len(item.value.givens)).add(item.value.givens)


class _Unanswered:
    """This holds the givens of a source's first puzzles that have so many cells."""

    def __init__(self, cells: int) -> None:
        self._cells, self._givens = cells, bytearray()
        self._fewest = min(FEWEST_CLUES, cells // 4)  # givens, or any grid might fit by chance
        self._next = 0  # the one after the last to be answered

    def add(self, givens: str) -> None:
        if len(self._givens) < 81 * MOST_REMEMBERED and "." in givens:
            self._givens += givens.encode()

    def forget_last(self, givens: str) -> None:
        if self._givens.endswith(givens.encode()):
            del self._givens[-self._cells :]

    def take(self, grid: str) -> bool:
        """Tell whether a complete grid solves one of them, which then needs no other answer."""
        if not self._givens:
            return False
        puzzles, blank = np.frombuffer(self._givens, np.uint8).reshape(-1, self._cells), ord(".")
        for rows in (np.arange(self._next, min(self._next + 1, len(puzzles))), np.arange(len(puzzles))):
            for cell, digit in enumerate(grid.encode()):
                if len(rows) > 1:
                    rows = rows[(puzzles[rows, cell] == blank) | (puzzles[rows, cell] == digit)]
            for row in rows.tolist():
                givens = puzzles[row][puzzles[row] != blank]
                answers = np.frombuffer(grid.encode(), np.uint8)[puzzles[row] != blank]
                if len(givens) >= self._fewest and (givens == answers).all():
                    puzzles[row], self._next = 0, row + 1
                    return True
        return False
