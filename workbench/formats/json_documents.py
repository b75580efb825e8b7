"""JSON and JSON Lines, as trees for `documents` to search."""

import functools
import json
import json.scanner
import re
from collections.abc import Callable
from typing import Any

from ..language.unreadable import Unreadable, UnreadableError
from . import variants
from .decoding import LONGEST_LINE
from .documents import TOO_DEEP, Digits, Items, Text, search
from .entries import Found, Value
from .text import HEAD, Lines
from .unread_rules import names_a_kind

_digits = functools.lru_cache(256)(Digits)  # or every cell would be an object of its own
_KEY = re.compile(r"""["'](\w{1,40})["']\s*:\s*(?![\s\]]|\[\s*\]|[Ff]alse|null|None)""")
_EDITOR = re.compile(r'"grid"\s*:\s*\[\s*\[\s*\{|"formatVersion"')  # these have a message of their own
_DECODER = json.JSONDecoder(parse_int=_digits)


def read_json_line(number: int, line: str) -> list[Found] | None:
    """Return the entries in one line of JSON Lines, or None if it is not JSON."""
    try:
        return [found._replace(text=line) for found in search(_DECODER.decode(line.strip()), number)]
    except (RecursionError, UnreadableError):
        return [Found(number, TOO_DEEP)]
    except ValueError as error:
        return _lost_rules(line, number, error) if line.rstrip(" ,").endswith("}") else None


def _lost_rules(text: str, line: int, error: ValueError) -> list[Found] | None:
    """Broken JSON is searched as plain text, unless it names rules, which its grids would then lose."""
    is_one_record = not re.search(r"^\{.*\}\s*\n\{", text[:HEAD], re.MULTILINE)
    names = (name for name in _KEY.findall(text[:HEAD]) if names_a_kind(name) or name == "regions")
    if is_one_record and not _EDITOR.search(text[:HEAD]) and (name := next(names, None)):
        return [Found(line, Unreadable("broken-rules", name=name, detail=str(error)))]
    return None


def read_json_document(head: str, lines: Lines) -> list[Found] | None:
    """Return the entries in all the lines, which stay untaken, or None if they are not one JSON document."""
    try:
        if not _begins_a_document(head):
            return None
        if (text := lines.rest(LONGEST_LINE)) is None:
            raise UnreadableError(Unreadable("long-json", most=LONGEST_LINE >> 20))
        first = lines.number + 1
        if _EDITOR.search(head) and (puzzle := _editors_puzzle(text)):
            return [Found(first, puzzle, is_record=True)]
        decoder = _LineTracker(text, first) if "\n" in text.strip() else _DECODER
        return search(decoder.decode(text), first)
    except RecursionError:
        raise UnreadableError(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        is_whole = not error.msg.startswith("Extra data") and re.match(r"""[\[{\s]+["']""", head)
        return _lost_rules(head, lines.number + 1, error) if is_whole else None
    except ValueError:
        return None


def _editors_puzzle(text: str) -> Value | None:
    """An editor's document is one puzzle, so it needs none of the slow work of tracking lines."""
    return variants.variant_in_text(text) if text.lstrip().startswith("{") else None


def _begins_a_document(head: str) -> bool:
    opening = head.partition("\n")[0].strip()
    if not opening.startswith(("{", "[")) or (opening.startswith("{") and opening.endswith("}")):
        return False  # the latter are JSON Lines, which stream
    try:
        _DECODER.decode(head)
    except json.JSONDecodeError as error:
        if not error.msg.startswith("Unterminated") and error.pos <= len(head.rstrip()) - 10:
            raise  # it is broken, and not only cut short
    return True


class _LineTracker(json.JSONDecoder):
    """This is a decoder whose strings and lists know their line."""

    def __init__(self, text: str, first: int) -> None:
        super().__init__(parse_int=_digits)
        line, counted = first, 0

        def tracked(parse: Callable[..., Any], kind: type[Text | Items], start: Callable[..., int]) -> Any:
            def parse_and_note(*arguments: Any) -> tuple[Any, int]:
                nonlocal line, counted
                at = start(*arguments)
                line, counted = line + text.count("\n", counted, at), at
                begins, (value, end) = line, parse(*arguments)
                noted = kind(value)
                noted.line = begins
                return noted, end

            return parse_and_note

        self.parse_string = tracked(vars(self)["parse_string"], Text, lambda _text, at, *_: at)
        self.parse_array = tracked(vars(self)["parse_array"], Items, lambda place, *_: place[1])
        self.scan_once = json.scanner.py_make_scanner(self)  # type: ignore[attr-defined]
