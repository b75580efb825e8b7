"""The detector: it tells what kind of text a source is, and finds its tables and records."""

import re
from collections.abc import Iterator, Sequence

from ..language.unreadable import Unreadable, UnreadableError, attempted
from ..puzzles.puzzle import Puzzle
from . import variants
from .companions import Item, Moves, with_companions
from .decoding import LONGEST_LINE
from .delimited import HEADER_ATTEMPTS, find_header, read_table
from .entries import Found
from .fields import (
    puzzles_in_line,
)
from .foreign import refuse_foreign_text
from .free_text import CODE, FreeText
from .headers import LINE_BREAK, Header
from .json_documents import read_json_document, read_json_line
from .loose_rules import Part, with_loose_rules
from .prompts import OPENINGS
from .text import Lines
from .texts import puzzle_in_text
from .unread_rules import names_a_variant
from .yaml_documents import read_yaml

_LEADING_LINES = re.compile(r"(?> {0,8}+\n)++")
_HTML = re.compile(r"(?:<!--.*?-->\s*)*<(?:!DOCTYPE html|html|head|body|table|div|form)\b", re.I | re.S)
_XML = re.compile(
    r"<\?xml|<!DOCTYPE |<opensudoku|<game|<(?!pre|code|p\b|br|https?:)[A-Za-z](?:[^\n]*>[ \t]*\n|[^\n<]*><\w)"
)
_NO_MARKUP = re.compile(rb"[\w .,:~/?&=+%$-]{1,100000}")
# Headers that would pass for a comment, or for a row of cells
_ODD_HEADER = re.compile(r"#[,;\t]\w|[,;\t]?(?:0[,;\t])?1([,;\t])2\1(?:\d\1){7}10\1")


def scan(lines: Lines, name: str) -> Iterator[Item]:
    """Yield the entries of a text, in order. Its name is for notes."""
    items = with_loose_rules(_read_by_kind(lines), lines.is_waiting, name)
    return with_companions(items, lines.is_waiting, name)


def lone_code(data: bytes) -> Found | None:
    """Read a text that is only a link, a Solo ID or a line of ISS, or else leave it to `scan`.

    That would give the same, but setting it up takes as long as reading a small puzzle.
    """
    if not (_NO_MARKUP.fullmatch(data) and CODE.match(line := data.decode())):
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


class _Scanner(FreeText):
    """A whole source may also have tables, JSON Lines and prompts among its text."""

    def __init__(self, lines: Lines) -> None:
        super().__init__(lines)
        self._has_json_lines = False
        self._header_attempts = HEADER_ATTEMPTS

    def _read_line(self, number: int, original: str) -> Iterator[Part]:
        if (records := self._records(number, original)) is not None:
            return self._after_grids(records)
        if _ODD_HEADER.match(original) and (table := find_header(original, self._lines)):
            return self._read_table(*table)
        return super()._read_line(number, original)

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
        if line.lstrip().startswith("{"):
            if line != original and (found := read_json_line(number, line)):
                return found
            if self._has_json_lines and not puzzles_in_line(line):
                return [Found(number, Unreadable("broken-line"), original)]
        if LINE_BREAK in line and (drawn := list(filter(None, map(puzzle_in_text, line.split("\t"))))):
            return [Found(number, value) for value in drawn]
        return super()._whole_entries(number, original, line)

    def _table_under(self, line: str, *, is_title: bool) -> Iterator[Item]:
        if self._header_attempts > 0 and not self._has_puzzle_lines:
            self._header_attempts -= 1
            if table := find_header(line, self._lines):
                header = table[0]
                if is_title and not names_a_variant(header.names[header.columns[0]]):
                    self._warning = None  # the other columns speak for each row
                yield from self._read_table(*table)

    def _read_table(self, header: Header, delimiter: str) -> Iterator[Item]:
        yield from self._grids.end()
        yield from read_table(header, delimiter, self._lines)
        self._header_attempts, self._has_puzzle_lines = HEADER_ATTEMPTS, False
