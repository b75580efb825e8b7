"""Small turns of English, for messages that are not translated."""

import itertools
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral

from .errors import WorkbenchError


def counted(count: int, one: str, many: str = "") -> str:
    """Return a number with its noun.

    >>> counted(1, "entry", "entries"), counted(1200, "puzzle")
    ('1 entry', '1,200 puzzles')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    """Make the first letter a capital. Unlike `str.capitalize`, this leaves the others as they are."""
    return text[:1].upper() + text[1:]


def one_message(*remarks: str | None) -> str:
    """Join some remarks, of which any may be missing.

    >>> one_message("time ran out", None, "not read: fog")
    'time ran out; not read: fog'
    """
    return "; ".join(filter(None, remarks))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lay out a table for a terminal. The last cell of a short row may run across the other columns.

    >>> aligned([["line", "level", "ER"], ["1", "专家", "4.5"], ["2", "unreadable"]])
    ['line  level  ER', '1     专家   4.5', '2     unreadable']
    """
    columns = itertools.zip_longest(*(row[:-1] for row in rows), fillvalue="")
    widths = [*(max(map(_width_of, column)) for column in columns), 0]

    def padded(cell: str, width: int) -> str:
        return cell + " " * (width - _width_of(cell))

    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]


def _width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def option_words(options: Mapping[str, object]) -> list[str]:
    """Return the options as on a command line. One with a list is repeated.

    >>> option_words({"--seed": 0, "--box": None, "--pearl": True, "--human": False})
    ['--seed', '0', '--pearl']
    """
    words = []
    for name, value in options.items():
        for each in value if isinstance(value, list) else [value]:
            if each is not None and each is not False:
                words += [name] if each is True else [name, str(each)]
    return words


def range_in(text: str) -> tuple[int, int] | None:
    """Return the ends of a range of whole numbers, or a lone number twice, or else None.

    >>> range_in("30 - 35"), range_in("3–5"), range_in("7"), range_in("7-")
    ((30, 35), (3, 5), (7, 7), None)
    """
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", text)
    return (int(found[1]), int(found[2] or found[1])) if found else None


def split_commas(values: str | Iterable[str] | None) -> list[str]:
    """Return the items of an option that may be repeated, or list several with commas.

    >>> split_commas(["te, b", "w"]), split_commas("te,b")
    (['te', 'b', 'w'], ['te', 'b'])
    """
    texts = [values] if isinstance(values, str) else values or ()
    return [item.strip() for text in texts for item in text.split(",") if item.strip()]


def span_in_words(least: float, most: float, median: float) -> str:
    return f"from {least:.1f} to {most:.1f}, median {median:.1f}"


def check_choice(what: str, name: object, offered: Collection[str]) -> None:
    """Raise `WorkbenchError` unless a name, such as a format's, is on offer."""
    if name not in offered:
        raise WorkbenchError(f"there is no {what} {name!r}; choose from {', '.join(offered)}")


def check_count(count: object, least: int) -> None:
    """Raise `WorkbenchError` unless that is a number of puzzles."""
    if not isinstance(count, Integral) or int(count) < least:
        raise WorkbenchError(f"the number of puzzles must be a whole number from {least} up, not {count!r}")
