"""Tables with a header, and a puzzle in one column of each row."""

import csv
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..language.unreadable import Unreadable, UnreadableError
from .decoding import LONGEST_LINE
from .entries import Fields, Found, PlainLines, Value
from .fields import choose, is_comment, puzzles_in_line
from .grid_rows import parse_row
from .headers import SAMPLE_ROWS, Header, columns_named, header_for
from .side_fields import beside
from .text import EMPTY_LINES, Lines, plain
from .texts import puzzle_in_text
from .unread_rules import may_tell_rules

LONGEST_RECORD = 200  # lines that a quoted field may span
HEADER_ATTEMPTS = 30  # a table's header comes after no more lines of prose than this
WIDEST_HEADER = 1 << 20  # characters

_RULER = re.compile(r"[|:\s]*-{3}[-|:\s]*\|[-|:\s]*")  # under the header in Markdown
_NUMBERED = re.compile(r"#\d+[,;\t|]")


def find_header(line: str, lines: Lines) -> tuple[Header, str] | None:
    """Return the header and delimiter if, by the rows that follow, the line just taken heads a table."""
    for names, delimiter in names_in(line):
        coming = itertools.takewhile(lambda text: len(text) <= WIDEST_HEADER, lines.ahead())
        records = _records(itertools.islice(coming, 20 * SAMPLE_ROWS), delimiter)
        sample = list(itertools.islice(records, SAMPLE_ROWS))
        # With no name to go by, the line is a header only if the rows have its shape from the start.
        fits = all(len(names) <= len(record) <= len(names) + 1 for record in sample[:5])
        begins = bool(sample) and any(map(puzzle_in_text, sample[0]))
        if header := header_for(names, sample, by_name_only=not (fits and begins)):
            is_padded = all(re.search(r"^\s|\s$", name) for name in line.split(delimiter)[1:] if name)
            return replace(header, is_padded=is_padded), delimiter
    return None


def names_in(line: str) -> Iterator[tuple[list[str], str]]:
    """Yield the ways to split a line into the names of columns, each with its delimiter, likeliest first."""
    for delimiter in sorted(",;\t|", key=line.count, reverse=True) if len(line) <= WIDEST_HEADER else ():
        if len(names := _names(line, delimiter)) > 1:
            yield names, delimiter


def is_no_row(line: str) -> bool:
    """Tell whether a line among rows is a comment, a ruler, or nothing but delimiters."""
    return (
        (is_comment(line) and not _NUMBERED.match(line))
        or not line.strip(" ,;\t|")
        or bool(_RULER.fullmatch(line))
    )


def is_note(record: list[str]) -> bool:
    """Tell whether a line between or under the rows is one field of words."""
    return len(record) == 1 and not re.fullmatch(r"[\d.]+", record[0].strip())


def read_table(header: Header, delimiter: str, lines: Lines) -> Iterator[Found | PlainLines]:
    """Read the rows under a header, up to a drawn grid, another header or the end of the text."""
    if ambiguity := header.ambiguity:
        yield Found(lines.number, ambiguity)
        while lines.take() is not None:
            pass
        return
    (column,), sign = header.columns, re.escape(delimiter)
    field = rf'(?:"[^"\n]*+"|[^{sign}"\n]*+)'
    row = rf'(?![#%/])(?:{field}{sign}){{{column}}}("?)([0-9.]{{81}})\1(?>{sign}{field})*+\n'
    one_row, many_rows = re.compile(row), re.compile(f"(?>{row})++")
    while True:
        first = lines.number + 1
        if lines.take_run(EMPTY_LINES):
            continue
        if not header.tells_rules and (text := lines.take_run(many_rows)):
            givens = "".join([puzzle for _, puzzle in one_row.findall(text)])
            run = PlainLines(first, givens.replace("0", "."), text, partial(_fields, header, delimiter, text))
            yield from map(_with_its_rules, run.entries()) if may_tell_rules(text, header.names) else [run]
        elif _ends_table(header, delimiter, lines.ahead()) or (line := lines.take()) is None:
            return
        else:
            record, extra_lines = _record(line, lines.ahead(), delimiter)
            if not extra_lines and _is_overlong(line, lines.ahead(), delimiter):
                raise UnreadableError(Unreadable("long-field", most=LONGEST_RECORD), first)
            for _ in range(extra_lines):
                lines.take()
            text = header.text(record) if header.holds_ids else line
            for value in _read_record(header, record, line):
                fields = partial(header.fields, record)
                yield Found(first, header.checked(value, record), text, fields, is_record=True)


def _with_its_rules(row: Found) -> Found:
    return row._replace(value=beside(row.value, row.fields()), is_record=True)


def _ends_table(header: Header, delimiter: str, coming: Iterator[str]) -> bool:
    """One odd line is a bad row. It takes the lines after it to show that something else begins."""
    line = next(coming, "")
    if is_comment(line) or len(line) > WIDEST_HEADER or re.search("[0-9.]{20}", line):
        return False
    names = _names(line, delimiter)
    if len(names) == 1:
        rows = (parse_row(0, plain(text)) for text in itertools.chain([line], itertools.islice(coming, 2)))
        return all(row and not row.fault(9) for row in rows)
    titled = columns_named(names)
    if not titled or names == header.names:
        return False
    return any(map(puzzle_in_text, _names(next(coming, ""), delimiter)[titled[0] : titled[0] + 1]))


def _names(line: str, delimiter: str) -> list[str]:
    return [name.strip().strip("\"'") for name in _record(line, iter(()), delimiter)[0]]


def _fields(header: Header, delimiter: str, text: str) -> list[Fields]:
    return [header.fields(_record(line, iter(()), delimiter)[0]) for line in text.split("\n")[:-1]]


def _read_record(header: Header, record: list[str], line: str) -> list[Value]:
    texts = [field.strip() for field in record]
    if not any(texts) or texts == header.names or _RULER.fullmatch(line):
        return []
    if is_comment(line.lstrip()) and (header.columns == [0] or len(record) != len(header.names)):
        return []
    text = header.text(record)
    if value := header.value(text):
        return [value]
    if len(record) != len(header.names) and (values := puzzles_in_line(plain(line))):
        return choose(values)
    if is_note(record):
        return []
    return [header.fault(text)]


def _records(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    for line in lines:
        if not is_no_row(line):
            yield _record(line, itertools.islice(lines, LONGEST_RECORD), delimiter)[0]


def _is_overlong(line: str, following: Iterator[str], delimiter: str) -> bool:
    """Tell whether a quote stays open for longer than a field may. A stray one has rows after it."""
    if not re.search(rf'(?:^|{re.escape(delimiter)}) *"(?>[^"]|"")*+$', line):
        return False
    texts = list(itertools.islice(following, LONGEST_RECORD))
    is_unclosed = not any('"' in text.replace('""', "") for text in texts[:-1])
    return len(texts) == LONGEST_RECORD and is_unclosed and not any(map(puzzles_in_line, texts))


def _record(line: str, following: Iterator[str], delimiter: str) -> tuple[list[str], int]:
    """Return the fields that start on a line, and how many more lines a quoted one takes.

    A quote that is never closed must not swallow the rows after it, so it counts as plain text.
    """
    if '"' in line:
        texts = itertools.chain([line], itertools.islice(following, LONGEST_RECORD - 1))
        is_padded = bool(re.search(rf'(?:^|{re.escape(delimiter)}) +"[^{re.escape(delimiter)}"]', line))
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        reader = csv.reader(
            (f"{text}\n" for text in texts), delimiter=delimiter, skipinitialspace=is_padded, strict=True
        )
        try:
            return next(reader), reader.line_num - 1
        except csv.Error:
            pass
    return line.split(delimiter, WIDEST_HEADER), 0
