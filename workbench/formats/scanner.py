"""The detector: it tells what a text is, line by line, and hands each part to its reader."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from strategies import Candidate

from ..language.unreadable import Unreadable, UnreadableError, attempted
from ..puzzles.puzzle import FEWEST_CLUES, Puzzle, with_about
from . import variants
from .answers import ANSWER
from .companions import Item, Moves, with_companions
from .decoding import LONGEST_LINE
from .delimited import find_header, read_table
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
from .foreign import refuse_foreign_text
from .grid_rows import WIDEST, GridRow, Shape, is_border, parse_row
from .grid_sizes import shape_at
from .grids import GridBuilder, overlapping_at, puzzle_in_text, read_flat_grid
from .headers import LINE_BREAK, Header
from .json_documents import read_json_document, read_json_line
from .lists import ListReader
from .loose_rules import LooseRules, Part, with_loose_rules
from .prompts import OPENINGS
from .text import EMPTY_LINES, Lines, plain
from .unread_rules import names_a_variant, rule_in_line, under_title, with_unread
from .variants.plain import is_like_a_label
from .wrappings import unwrapped, without_markup
from .yaml_documents import read_yaml

# Unfinished puzzles, each followed by nothing that is long enough to be a second one.
# Complete grids, and what could be a mask, a map of regions or a rule, need a closer look.
# Groups that repeat possessively are atomic, or Python 3.11.2 would end the match inside a line.
# From a dot to 9, less the slash, is twice as quick to match as `[0-9.]`.
_PLAIN_LINES = re.compile(
    r"(?>(?![1-9]{81}|[0-8]{81})(?=[^/]{81})[.-9]{81}"
    r"(?:\n|(?![^\n]*\.[A-Z]| *# unread)[ \t,;#][^\n]{0,39}+\n))++"
)
_LEADING_LINES = re.compile(r"(?> {0,8}+\n)++")
_HTML = re.compile(r"(?:<!--.*?-->\s*)*<(?:!DOCTYPE html|html|head|body|table|div|form)\b", re.I | re.S)
_XML = re.compile(
    r"<\?xml|<!DOCTYPE |<opensudoku|<game|<(?!pre|code|p\b|br|https?:)[A-Za-z](?:[^\n]*>[ \t]*\n|[^\n<]*><\w)"
)
# A link, Solo's ID or ISS text is no row of a grid, and that is slow to find out by trying.
_CODE = re.compile(
    r"https?://|\d\d?(?:x\d\d?|j)[jxk]*:(?:[a-z_\d,]{9}|d?:k:)"
    r"|\.+(?:(?:[A-Z][a-z]|NFA)[\w. ]*|[XV])?~[\w~. -]{9}"
)
_NO_MARKUP = re.compile(rb"[\w .,:~/?&=+%$-]{1,100000}")
_MOVE = re.compile(r"([IE])([0-7]\d|80)(?:\d\d)?([1-9])")  # Simple Sudoku enters or excludes a digit
_COUNT = re.compile(r"\s*\d{1,8}\s*")
# Headers that would pass for a comment, or for a row of cells
_ODD_HEADER = re.compile(r"#[,;\t]\w|[,;\t]?(?:0[,;\t])?1([,;\t])2\1(?:\d\1){7}10\1")
_STRINGS = re.compile(r"""[^"']*\[[\s{]*["']""")  # how a list of them begins
_ROWS = re.compile(r"[\[{]\s*[\[{](?:[^\[\]{},]{1,9},){8}")  # and how nested lists do
_RECORD = re.compile(r"""[^"']*\{\s*["']\w+["']\s*:""")
_MARKDOWN_HEAD = re.compile(r"\|(?:\s*:?-{3,}:?\s*\|){9}")
_ID_COMMENT = re.compile(r"# ([0-9a-f]{24}[\w-]*) ")  # as `wb generate --format text` writes it
_UNREAD_COMMENT = re.compile(r"# unread-rules: not read: (.*?)(?:; the rules that were read.*)?$")  # ours
HEADER_ATTEMPTS = 30  # a table's header comes after no more lines of prose than this


def scan(lines: Lines, name: str) -> Iterator[Item]:
    """Yield the entries of a text, in order. Its name is for notes."""
    items = with_loose_rules(_read_by_kind(lines), lines.is_waiting, name)
    return with_companions(items, lines.is_waiting, name)


def lone_code(data: bytes) -> Found | None:
    """Read a text that is only a link, a Solo ID or a line of ISS, or else leave it to `scan`.

    That would give the same, but setting it up takes as long as reading a small puzzle.
    """
    if not (_NO_MARKUP.fullmatch(data) and _CODE.match(line := data.decode())):
        return None
    match variants.variants_at(line, lambda: iter(())):
        case [(_, Puzzle() as puzzle)], _:
            return Found(1, puzzle, line)
    return None


def _read_by_kind(lines: Lines) -> Iterator[Part]:
    while lines.take_run(_LEADING_LINES):
        pass
    head = lines.head().lstrip()
    refuse_foreign_text(head)
    if _HTML.match(head):
        yield from _read_page(lines)
    elif head.startswith("SAVEFILE:"):
        yield Found(lines.number + 1, attempted(variants.read_solo_save, lines.rest(LONGEST_LINE) or ""))
    elif _XML.match(head):
        from .xml_documents import read_xml

        yield from read_xml(lines)
    elif (found := read_json_document(head, lines)) is not None or (found := read_yaml(head, lines)):
        yield from found
    else:
        yield from _Scanner(lines).entries()


def _read_page(lines: Lines) -> Iterator[Found | Moves]:
    from .html_pages import shown_lines

    if (page := lines.rest(LONGEST_LINE)) is None:
        raise UnreadableError(Unreadable("long-page", most=LONGEST_LINE >> 20))
    shown = shown_lines(page)
    text = Lines(iter(["".join(f"{text}\n" for _, text in shown)]))
    for item in with_loose_rules(_Scanner(text).entries(), text.is_waiting, "the page"):
        if isinstance(item, Moves):
            yield item
        else:
            yield from (each._replace(line=lines.number + shown[each.line - 1][0]) for each in item.entries())


class _Scanner:
    """This reads free text: puzzles on lines, drawn grids and lists, among titles and prose."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._grids = GridBuilder()
        self._lists = ListReader()
        self._at_start = True
        self._after_border = self._has_json_lines = False
        self._header_attempts = HEADER_ATTEMPTS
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
                self._at_start, self._header_attempts = False, 0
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
        if (records := self._records(number, original)) is not None:
            yield from self._after_grids(records)
            return
        if remark := _UNREAD_COMMENT.search(original):
            yield from self._grids.end()
            self._warning, original = functools.partial(with_unread, remark[1]), original[: remark.start()]
        if len(original) > LONGEST_PROSE:
            yield from self._after_grids(self._read_long_line(number, original))
            return
        line = without_markup(plain(original))
        stripped = line.strip()
        if _ODD_HEADER.match(line) and (table := find_header(original, self._lines)):
            yield from self._read_table(*table)
            return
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
        if not values and (events := self._list_events(number, line)) is not None:
            for event in events:
                yield from self._add_row(event, original) if event else self._grids.end()
        elif not has_a_puzzle and (row := row or parse_row(number, line)) and _outweighs(row, values):
            if not (row.is_blank and "|" in line and _MARKDOWN_HEAD.match(next(self._lines.ahead(), ""))):
                yield from self._add_row(row, original)
        elif not stripped:
            yield from self._grids.end_paragraph()
        elif values:
            chosen = _entries_among(values, stripped)
            yield from self._after_grids(Found(number, value, original) for value in chosen)
            if not all(map(is_like_a_label, values)):
                self._header_attempts = 0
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

    def _records(self, number: int, line: str) -> list[Found] | None:
        """Read a line of JSON Lines, or a prompt. Programs write those, so they have no markup."""
        if line.lstrip().startswith("{") and (found := read_json_line(number, line)) is not None:
            self._at_start, self._has_json_lines = False, True
            return found
        if line.strip() in OPENINGS:
            from .prompts.reading import read_prompt

            puzzle, taken = read_prompt(line.strip(), self._lines.ahead())
            self._skip(taken)
            return [Found(number, puzzle, is_record=True)]
        return None

    def _whole_entries(self, number: int, original: str, line: str) -> Sequence[Part]:
        """Read the forms that could pass for a row of a grid, and so are tried before one."""
        stripped = line.strip()
        if stripped.startswith("{"):
            if line != original and (found := read_json_line(number, line)):
                return found
            if self._has_json_lines and not puzzles_in_line(line):
                return [Found(number, Unreadable("broken-line"), original)]
        if value := puzzle_with_id(stripped) or (spaced_puzzle(line) if len(line) == 81 else None):
            return [Found(number, value, original if " " in stripped else stripped)]
        if LINE_BREAK in line and (drawn := list(filter(None, map(puzzle_in_text, line.split("\t"))))):
            return [Found(number, value) for value in drawn]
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
        return None if _CODE.match(line) else self._grids.row_of_other_size(number, line, self._coming_lines)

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

    def _table_under(self, line: str, *, is_title: bool = False) -> Iterator[Found | PlainLines]:
        if self._header_attempts > 0:
            self._header_attempts -= 1
            if table := find_header(line, self._lines):
                header = table[0]
                if is_title and not names_a_variant(header.names[header.columns[0]]):
                    self._warning = None  # the other columns speak for each row
                yield from self._read_table(*table)

    def _read_table(self, header: Header, delimiter: str) -> Iterator[Found | PlainLines]:
        yield from self._grids.end()
        yield from read_table(header, delimiter, self._lines)
        self._header_attempts = HEADER_ATTEMPTS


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
