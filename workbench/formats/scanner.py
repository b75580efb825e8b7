"""The detector: it tells what a text is, line by line, and hands each part to its reader."""

import re
from collections.abc import Iterable, Iterator

from ..decoding import LONGEST_LINE
from ..puzzle import Puzzle
from .delimited import find_header, read_table
from .entries import Found, Stretch
from .fields import NEARLY_A_PUZZLE, choose, is_comment, plain, puzzle_with_id, puzzles_in_line
from .grid_rows import GridRow, is_border, parse_row
from .grids import GridBuilder, read_flat_grid
from .headers import Header
from .json_documents import read_json_document, read_json_line
from .lists import ListReader
from .text import Lines
from .variants import variants_at
from .wrappings import without_markup
from .xml_documents import read_xml

# Unfinished puzzles, each followed by nothing that is long enough to be a second one
_PLAIN_LINES = re.compile(r"(?:(?![1-9]{81})[0-9.]{81}(?:[ \t,;#][^\n]{0,39}+)?+\n)++")
_COUNT = re.compile(r"\s*\d{1,8}\s*")
# Headers that would pass for a comment, or for a row of cells
_ODD_HEADER = re.compile(r"#[,;\t]\w|[,;\t]?(?:0[,;\t])?1([,;\t])2\1(?:\d\1){7}10\1")
_STRINGS = re.compile(r"""[^"']*\[[\s{]*["']""")  # how a list of them begins
_MARKDOWN_HEAD = re.compile(r"\|(?:\s*:?-{3,}:?\s*\|){9}")
HEADER_ATTEMPTS = 30  # a table's header comes after no more lines of prose than this


def scan(lines: Lines) -> Iterator[Found | Stretch]:
    """The entries of a text, in order."""
    opening = next((line.strip() for line in lines.ahead() if line.strip()), "")
    if re.match(r"<(\?xml|!DOCTYPE (?!html)|opensudoku|game)", opening):
        return _without_solutions(read_xml(lines))
    if opening.startswith(("{", "[")) and (found := _as_json_document(lines, opening)) is not None:
        return iter(found)
    return _without_solutions(_Scanner(lines).entries())


def _as_json_document(lines: Lines, opening: str) -> list[Found] | None:
    if opening.startswith("{") and opening.endswith("}"):
        return None  # JSON Lines, which stream
    texts, size = [], 0
    for line in lines.ahead():
        texts.append(line)
        size += len(line)
        if size > LONGEST_LINE:
            return None
    return read_json_document("\n".join(texts))


def _without_solutions(items: Iterable[Found | Stretch]) -> Iterator[Found | Stretch]:
    """Leave out a complete grid that solves the puzzle straight before it."""
    before: Puzzle | str = ""
    for item in items:
        if isinstance(item, Stretch):
            yield item
            before = Puzzle(item.givens[-81:])
            continue
        if not item.solves(before):
            yield item
        before = item.value


class _Scanner:
    """Reads free text: puzzles on lines, drawn grids and lists, among titles and prose."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._grids = GridBuilder()
        self._lists = ListReader()
        self._at_start = True
        self._after_border = self._has_json_lines = False
        self._header_attempts = HEADER_ATTEMPTS

    def entries(self) -> Iterator[Found | Stretch]:
        lines = self._lines
        while True:
            first = lines.number + 1
            if text := lines.take_run(_PLAIN_LINES):
                yield from self._grids.end()
                yield _run(first, text, lines.number + 1 - first)
                self._at_start, self._header_attempts = False, 0
            elif (line := lines.take()) is not None:
                yield from self._read_line(first, line)
            else:
                yield from self._grids.end()
                return

    def _read_line(self, number: int, original: str) -> Iterator[Found | Stretch]:
        line = without_markup(plain(original))
        stripped = line.strip()
        if _ODD_HEADER.match(line) and (table := find_header(original, self._lines)):
            yield from self._read_table(*table)
            return
        if is_comment(stripped):
            return
        at_start, self._at_start = self._at_start, self._at_start and not stripped
        after_border, self._after_border = self._after_border, False
        if at_start and _COUNT.fullmatch(line):
            return
        if stripped.startswith("{") and (found := read_json_line(number, line)) is not None:
            yield from self._grids.end()
            yield from found
            self._has_json_lines = True
        elif stripped.startswith("{") and self._has_json_lines and not puzzles_in_line(line):
            yield Found(number, "this line is broken JSON", original)
        elif value := puzzle_with_id(stripped):
            yield from self._grids.end()
            yield Found(number, value, stripped)
        elif variants := variants_at(line, self._coming_lines):
            yield from self._grids.end()
            entries, taken = variants
            texts = [original, *(self._lines.take() or "" for _ in range(taken))]
            yield from (
                Found(number + at, value, texts[at] * (len(entries) > taken)) for at, value in entries
            )
        elif (events := self._list_events(number, line)) is not None:
            for event in events:
                yield from self._add_row(event, original) if event else self._grids.end()
        elif row := parse_row(number, line):
            if not (row.is_blank and "|" in line and _MARKDOWN_HEAD.match(next(self._lines.ahead(), ""))):
                yield from self._add_row(row, original)
        elif not stripped:
            yield from self._grids.end_paragraph()
        elif values := puzzles_in_line(line):
            yield from self._grids.end()
            yield from (Found(number, value, original) for value in _entries_among(values, stripped))
            self._header_attempts = 0
        elif is_border(line):
            self._after_border = True
            if after_border:  # the bottom of one box, and the top of the next
                yield from self._grids.end_paragraph()
        else:
            yield from self._grids.end()
            yield from self._table_under(original)

    def _coming_lines(self) -> Iterator[str]:
        return (without_markup(plain(line)) for line in self._lines.ahead())

    def _list_events(self, number: int, line: str) -> list[GridRow | None] | None:
        if self._lists.is_idle and "[" not in line and "{" not in line:
            return None
        events = self._lists.read(number, line)
        return None if events and puzzles_in_line(line) else events  # a list beside a puzzle is a note

    def _add_row(self, row: GridRow, text: str) -> Iterator[Found]:
        if len(row.cells) < NEARLY_A_PUZZLE:
            yield from self._grids.add(row)
            return
        yield from self._grids.end()
        if not row.is_blank or (len(row.cells) == 81 and set(row.cells) <= {".", "0"}):  # else a ruler
            yield read_flat_grid(row)._replace(text=text)

    def _table_under(self, line: str) -> Iterator[Found | Stretch]:
        if self._header_attempts > 0:
            self._header_attempts -= 1
            if table := find_header(line, self._lines):
                yield from self._read_table(*table)

    def _read_table(self, header: Header, delimiter: str) -> Iterator[Found | Stretch]:
        yield from self._grids.end()
        yield from read_table(header, delimiter, self._lines)
        self._header_attempts = HEADER_ATTEMPTS


def _entries_among(values: list[Puzzle | str], line: str) -> list[Puzzle | str]:
    """A line has one entry, unless it is a program's list, or JSON that does not parse."""
    if len(values) == 1 or not _STRINGS.match(line):
        return choose(values)
    is_cut = line.startswith(('[{"', '{"')) and line.count("[") > line.count("]")
    return [*values, "the JSON is cut short"] if is_cut else values


def _run(first: int, text: str, count: int) -> Stretch:
    if len(text) == 82 * count:
        givens = text.replace("\n", "")
    else:
        givens = "".join([line[:81] for line in text.split("\n")])
    return Stretch(first, givens.replace("0", "."), text)
