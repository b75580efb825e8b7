"""Free text: puzzles on lines, drawn grids and lists, among titles and prose."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from strategies import Candidate

from ..language.unreadable import Unreadable
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle, with_about
from . import variants
from .answers import ANSWER
from .companions import Item, Moves
from .entries import Found, GridRole, PlainLines, Value
from .fields import (
    LONGEST_PROSE,
    NEARLY_A_PUZZLE,
    choose,
    is_comment,
    puzzle_with_id,
    puzzles_in_line,
    spaced_puzzle,
)
from .grid_rows import WIDEST, GridRow, Shape, is_border, parse_row, without_label
from .grid_sizes import shape_at
from .grids import GridBuilder, overlapping_at, read_flat_grid
from .lists import ListReader
from .loose_rules import LooseRules, Part
from .text import EMPTY_LINES, Lines, plain
from .unread_rules import UNREAD_COMMENT, names_a_variant, rule_in_line, under_title, with_unread
from .variants.plain import is_like_a_label
from .wrappings import unwrapped, without_markup

# Unfinished puzzles, each followed by nothing that is long enough to be a second one.
# Complete grids, and what could be a mask, a map of regions or a rule, need a closer look.
# Groups that repeat possessively are atomic, or Python 3.11.2 would end the match inside a line.
# From a dot to 9, less the slash, is twice as quick to match as `[0-9.]`.
_PLAIN_LINES = re.compile(
    r"(?>(?![1-9]{81}|[0-8]{81})(?=[^/]{81})[.-9]{81}"
    r"(?:\n|(?![^\n]*\.[A-Z]| *# unread)[ \t,;#][^\n]{0,39}+\n))++"
)
# A link, Solo's ID or ISS text is no row of a grid, and that is slow to find out by trying.
CODE = re.compile(
    r"https?://|\d\d?(?:x\d\d?|j)[jxk]*:(?:[a-z_\d,]{9}|d?:k:)"
    r"|\.+(?:(?:[A-Z][a-z]|NFA)[\w. ]*|[XV])?~[\w~. -]{9}"
)
_MOVE = re.compile(r"([IE])([0-7]\d|80)(?:\d\d)?([1-9])")  # Simple Sudoku enters or excludes a digit
_COUNT = re.compile(r"\s*\d{1,8}\s*")
_STRINGS = re.compile(r"""[^"']*\[[\s{]*["']""")  # how a list of them begins
_ROWS = re.compile(r"[\[{]\s*[\[{](?:[^\[\]{},]{1,9},){8}")  # and how nested lists do
_LIST_IN_A_SENTENCE = re.compile(
    r"(?=[^\[{]{0,300}[a-z]{2}(?: [a-z]{2}|:? .1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9))"
    r"[^\[{]*+[\[{][^\[\]{}]{1,40}[\]}][^\[\]{}]*"
)
_RECORD = re.compile(r"""[^"']*\{\s*["']\w+["']\s*:""")
_MARKDOWN_HEAD = re.compile(r"\|(?:\s*:?-{3,}:?\s*\|){9}")
_ID_COMMENT = re.compile(r"# ([0-9a-f]{24}[\w-]*) ")  # as `wb generate --format text` writes it


class FreeText:
    """This tells line by line what a text is, and hands each part to its reader."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._grids = GridBuilder()
        self._lists = ListReader()
        self._at_start = True
        self._after_border = False
        self._is_in_lists = False  # whether the last row came from a list
        self._has_puzzle_lines = False  # after which no header is looked for
        self._digits_passed = 0  # in prose since the last entry
        self._heading: tuple[int, GridRole] | None = None  # its line, and what it says of the next grid
        self._warning: Callable[[Value], Value] | None = None  # of rules that the next grid may have
        self._ids: list[tuple[int, str]] = []  # the last two, with their lines: a grid may be found late

    def entries(self) -> Iterator[Part]:
        for item in self._items():
            if isinstance(item, Found) and self._heading and self._heading[0] <= item.line:
                item, self._heading = item._replace(role=self._heading[1]), None
            elif isinstance(item, PlainLines):
                self._heading = None
            if self._warning and isinstance(item, Found | PlainLines):
                yield from self._warned(item, self._warning)
                continue
            self._digits_passed = 0
            yield self._with_id(item) if self._ids and isinstance(item, Found) else item

    def _warned(self, item: Item, warning: Callable[[Value], Value]) -> Iterator[Item]:
        self._warning = None
        first, *rest = item.entries()
        yield self._with_id(first._replace(value=warning(first.value)))
        yield from rest

    def _with_id(self, found: Found) -> Found:
        above = [game_id for line, game_id in self._ids if line < found.line]
        del self._ids[: len(above)]
        if not above or not isinstance(puzzle := found.value, Puzzle):
            return found
        return found._replace(value=with_about(puzzle, id=above[-1]))

    def _items(self) -> Iterator[Part]:
        lines = self._lines
        while True:
            first = lines.number + 1
            if text := lines.take_run(_PLAIN_LINES):
                yield from self._grids.end()
                yield _run(first, text, lines.number + 1 - first)
                self._at_start, self._has_puzzle_lines = False, True
            elif text := lines.take_run(EMPTY_LINES):
                for number, empty in enumerate(text.split("\n", 10)[:10], first):  # a grid may end in some
                    yield from self._read_line(number, empty)
                yield from self._grids.end()
            elif (line := lines.take()) is not None:
                yield from self._read_line(first, line)
            else:
                yield from self._grids.end()
                return

    def _read_line(self, number: int, original: str) -> Iterator[Part]:
        if remark := UNREAD_COMMENT.search(original):
            yield from self._grids.end()
            self._warning, original = functools.partial(with_unread, remark[1]), original[: remark.start()]
        if len(original) > LONGEST_PROSE:
            yield from self._after_grids(self._read_long_line(number, original))
            return
        line = without_markup(plain(original))
        stripped = line.strip()
        if is_comment(stripped):
            if comment := _ID_COMMENT.match(stripped):
                self._ids = [*self._ids[-1:], (number, comment[1])]
            return
        at_start, self._at_start = self._at_start, self._at_start and not stripped
        after_border, self._after_border = self._after_border, False
        is_sparse_row = len(stripped) == 1 and line.count("\t") >= 8
        is_count = at_start and _COUNT.fullmatch(line) and not is_sparse_row  # of the puzzles that follow
        if is_count and not shape_at(line, self._coming_lines):
            return
        self._heed(number, stripped)
        if parts := self._whole_entries(number, original, line):
            yield from self._after_grids(parts)
        elif other := self._row_of_other_size(number, line):
            yield from self._grids.add(*other)
        elif found := variants.variants_at(line, self._coming_lines):
            yield from self._after_grids(self._variants(number, original, *found))
        else:
            yield from self._read_cells(number, original, line, is_after_border=after_border)

    def _read_cells(self, number: int, original: str, line: str, *, is_after_border: bool) -> Iterator[Part]:
        """Read a line as whole grids, a part of a list, a row, a border, or else as prose."""
        stripped = line.strip()
        row = parse_row(number, line) if not self._grids.is_idle and self._lists.is_idle else None
        values = [] if row and not row.fault(9) else puzzles_in_line(line)
        has_a_puzzle = any(isinstance(value, Puzzle) for value in values)
        if not values and _LIST_IN_A_SENTENCE.fullmatch(without_label(line)):
            yield from self._after_grids(self._read_prose(number, stripped, original))
        elif not values and (events := self._list_events(number, line)) is not None:
            if events and not self._is_in_lists:  # a list's rows do not join a drawn grid
                yield from self._grids.end()
            self._is_in_lists = True
            for event in events:
                yield from self._add_row(event, original) if event else self._grids.end()
        elif not has_a_puzzle and (row := row or parse_row(number, line)) and _outweighs(row, values):
            if not (row.is_blank and "|" in line and _MARKDOWN_HEAD.match(next(self._lines.ahead(), ""))):
                yield from self._grids.end() if self._is_in_lists else ()
                self._is_in_lists = False
                yield from self._add_row(row, original)
        elif not stripped:
            yield from self._grids.end_paragraph()
        elif values:
            chosen = _entries_among(values, stripped)
            yield from self._after_grids(Found(number, value, original) for value in chosen)
            self._has_puzzle_lines |= not all(map(is_like_a_label, values))
        elif is_border(line):
            self._after_border = True
            if is_after_border:  # the bottom of one box, and the top of the next
                yield from self._grids.end_paragraph()
        else:
            yield from self._after_grids(self._read_prose(number, stripped, original))

    def _after_grids(self, parts: Iterable[Part]) -> Iterator[Part]:
        """Whatever is no row of a grid ends the grid under way."""
        yield from self._grids.end()
        yield from parts

    def _whole_entries(self, number: int, original: str, line: str) -> Sequence[Part]:
        """Read the forms that could pass for a row of a grid, and so are tried before one."""
        stripped = line.strip()
        if value := puzzle_with_id(stripped) or (spaced_puzzle(line) if len(line) == 81 else None):
            return [Found(number, value, original if " " in stripped else stripped)]
        if _MOVE.fullmatch(stripped):
            return [self._moves(stripped)]
        spread = unwrapped(stripped, self._coming_lines)
        if not spread and self._grids.is_idle:
            spread = overlapping_at(line, self._coming_lines)
        if spread:
            self._skip(spread[1])
            return [Found(number, spread[0])]
        return []

    def _row_of_other_size(self, number: int, line: str) -> tuple[GridRow, Shape] | None:
        return None if CODE.match(line) else self._grids.row_of_other_size(number, line, self._coming_lines)

    def _variants(
        self, number: int, first: str, entries: list[tuple[int, Value]], taken: int
    ) -> Iterator[Found | LooseRules]:
        texts = [first, *(self._lines.take() or "" for _ in range(taken))]
        for at, value in entries:
            found = Found(number + at, value, texts[at] if len(entries) > taken else "")
            if isinstance(value, Puzzle) and value.clues:
                yield found
                continue
            own_lines = texts[at : at + 1] if len(entries) > 1 else texts
            items = "\n".join(without_markup(plain(text)) for text in own_lines)
            yield LooseRules(items, found) if variants.are_loose_items(items) else found

    def _read_long_line(self, number: int, line: str) -> Iterator[Found]:
        """Only a program writes one, so it is a list of puzzles or of grids, or else nothing to search."""
        if _STRINGS.match(line[:WIDEST]) and (values := puzzles_in_line(line)):
            yield from (Found(number, value) for value in _entries_among(values, line))
        elif _ROWS.search(line[:WIDEST]):
            for event in self._lists.events(number, line):
                yield from self._add_row(event, "") if event else self._grids.end()
        else:
            yield Found(number, Unreadable("long-text", count=len(line)))

    def _read_prose(self, number: int, text: str, original: str) -> Iterator[Item]:
        self._digits_passed += sum(map(text[:WIDEST].count, "123456789"))
        if is_title := names_a_variant(text) and not self._warning:
            self._warning = functools.partial(under_title, text)
        if rule := rule_in_line(text):
            yield Found(number, Unreadable("loose-rule", rule=rule))
        yield from self._table_under(original, is_title=is_title)

    def _table_under(self, line: str, *, is_title: bool) -> Iterator[Item]:
        """Read the table that a line of prose may head. A table's own cell holds none."""
        return iter(())

    def _heed(self, number: int, text: str) -> None:
        """Note a heading that says what the next grid is."""
        if text.lower() == "[state]":
            self._heading = number, GridRole.POSITION
        elif self._digits_passed >= FEWEST_CLUES and ANSWER.search(text[:100]):
            self._heading = number, GridRole.ANSWER
        elif _RECORD.match(text) and sum(map(text.count, "123456789")) >= 81 + FEWEST_CLUES:
            self._heading = number, GridRole.ANSWER  # it is no JSON, and has more than a complete grid

    def _moves(self, first: str) -> Moves:
        coming = (line.strip() for line in self._lines.ahead())
        moves = list(itertools.takewhile(bool, map(_MOVE.fullmatch, itertools.chain([first], coming))))
        self._skip(len(moves) - 1)
        entered, excluded = (
            [Candidate(int(move[2]), int(move[3])) for move in moves if move and move[1] == kind]
            for kind in "IE"
        )
        return Moves(entered, excluded)

    def _skip(self, count: int) -> None:
        for _ in range(count):
            self._lines.take()

    def _coming_lines(self) -> Iterator[str]:
        return (without_markup(plain(line)) for line in self._lines.ahead())

    def _list_events(self, number: int, line: str) -> list[GridRow | None] | None:
        if self._lists.is_idle and "[" not in line and "{" not in line:
            return None
        return self._lists.read(number, line)

    def _add_row(self, row: GridRow, text: str) -> Iterator[Found]:
        if len(row.cells) < NEARLY_A_PUZZLE:
            yield from self._grids.add(row)
            return
        yield from self._grids.end()
        if not row.is_blank or (len(row.cells) == 81 and set(row.cells) <= {".", "0"}):  # else a ruler
            yield read_flat_grid(row)._replace(text=text)


def _outweighs(row: GridRow, faults: list[Value]) -> bool:
    """Tell whether a line is better taken as a row than as fields that are nearly puzzles."""
    return not faults or row.in_sheet or len(row.cells) in (9, 81)


def _entries_among(values: list[Value], line: str) -> list[Value]:
    """A line has one entry, unless it is a program's list, or JSON that does not parse."""
    if len(values) == 1 or not _STRINGS.match(line):
        return choose(values)
    is_cut = line.startswith(('[{"', '{"')) and line.count("[") > line.count("]")
    return [*values, Unreadable("json-cut")] if is_cut else values


def _run(first: int, text: str, count: int) -> PlainLines:
    if len(text) == 82 * count:
        givens = text.replace("\n", "")
    else:
        givens = "".join([line[:81] for line in text.split("\n")])
    return PlainLines(first, givens.replace("0", "."), text)
