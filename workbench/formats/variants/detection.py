"""Telling the forms of variants apart, at little cost to other text. Each reader is loaded on first use."""

import itertools
import json
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

from ...language.unreadable import Unreadable, attempted
from .. import drafts, variants
from ..entries import Value
from .editors import Reader, total_in
from .iss_text import Entries, iss_at, iss_in_text, read_iss, starts_with_an_item

MOST_JSON_LINES = 50_000

_SITE = (
    r"f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|cracking-the-cryptic\.web\.app|sudokumaker\.app"
    r"|tinyurl\.com|tinypuz\.com|/penpa-edit|Interactive-Sudoku-Solver/\S*[?&]q="
)
_LINK = re.compile(
    rf"(?:{_SITE})(?:(?<==)|(?=[/?#]))|(?:^|[/=])(?:fpuzzles|fpuz|scl|ctc)?N4[IS][gw][\w+/%]", re.I
)
LINE_IN_A_LINK = re.compile(r"(?<![\w.])[0-9.]{81}(?![\w.])")
_WHOLE_LINK = re.compile(
    r"(?:^|[/=]|fpuzzles|fpuz|scl|ctc)N4[IS][gw][\w+/%$-]{20}|Solver/\S*[?&]q=|solo.html#\w+(?::|%3A)"
)
_SOLO = re.compile(r"(?:\d\d?x\d\d?|\d\d?j)[jxk]{0,3}(?:[rm]\d|md|d[tbiaeu]|[ak])*(?::(?:[a-z0-9_,]+)|#\S+)")
_LABELLED_SOLO = re.compile(
    r"""(?<![^\s,;|"'`#])\d\d?(?:x\d\d?|j)[jxk]{0,3}:(?=[a-z,]*[\d_])[a-z0-9_,]{9,}\b"""
)
_LONG_KILLER = re.compile(r"3x3:[a-z]?:k:[\d:\s]*")
_SHORT_KILLER = re.compile(r"(?=(?:[^<>^]*[<>^]){9})[0-9A-Za-jv<>^`',.]{70,90}")
_SUMOCUE = re.compile(r"SumoCueV1[\w=+]*")


def variant_in_text(text: str) -> Value | None:
    """Read a table's cell or a JSON string, or return None if it is no variant."""
    text = text.strip()
    if text.startswith("{"):
        try:
            return variant_in_json(json.loads(text))
        except (ValueError, RecursionError):
            return None
    return iss_in_text(text) or (None if "\n" in text else _in_line(text))


def variants_at(line: str, coming: Callable[[], Iterator[str]]) -> tuple[Entries, int] | None:
    """Read the variants that start on a line of free text, and count the coming lines that they take."""
    if items := iss_at(line, coming):
        return items
    text = line.strip()
    if text.startswith("{") and (document := _document_among_text(text, coming())):
        return document
    return ([(0, value)], 0) if (value := _in_line(text)) else None


def variant_in_json(value: Any, as_plain: Callable[[Any], Any] = lambda value: value) -> Value | None:
    """Read an object of one of the editors."""
    read = reader_for(value)
    return attempted(read, as_plain(value)) if read else None


def reader_for(document: Any, *, is_linked: bool = False) -> Reader | None:
    """Tell which editor wrote a document. One from a link is surely theirs, so it needs fewer signs."""
    if not isinstance(document, dict):
        return None
    if document.get("format") == drafts.FORMAT:
        return drafts.read_draft
    if _is_sudoku_maker(document) or (is_linked and "formatVersion" in document):
        return variants.read_sudoku_maker
    if "grid" in document and (is_linked or ("size" in document and _is_rows_of_objects(document["grid"]))):
        return variants.read_fpuzzles
    is_drawn = document.keys() & {"regions", "cages", "cellSize"} and _is_rows_of_objects(
        document.get("cells")
    )
    return variants.read_sudokupad if is_drawn or (is_linked and "cells" in document) else None


def links_to_a_variant(text: str) -> bool:
    """Tell whether a text is a link with a whole puzzle in it, and not just one that names it."""
    return bool(_WHOLE_LINK.search(text[:400]))


def looks_like_variant(text: str) -> bool:
    """Tell whether an argument that names no file is meant as one."""
    text = text.strip()
    is_code = any(form.match(text) for form in (_SOLO, _LONG_KILLER, _SUMOCUE)) or _SHORT_KILLER.fullmatch(
        text
    )
    is_document = text.startswith(('{"', "[[")) or _LINK.search(text)
    return bool(is_code or is_document or starts_with_an_item(text))


def _is_sudoku_maker(document: dict[str, Any]) -> bool:
    """Tell whether it is that editor's whole document, or just the puzzle in one."""
    inner = document.get("puzzle") or document.get("sudoku") if "formatVersion" in document else document
    if not (isinstance(inner, dict) and isinstance(inner.get("constraints"), list) and "cells" in inner):
        return False
    types = [
        str(total_in(each.get("type"))) if isinstance(each, dict) else "" for each in inner["constraints"]
    ]
    return all(map(str.isdigit, types)) and (inner is not document or "0" in types)


def _is_rows_of_objects(rows: Any) -> bool:
    first = rows[0] if isinstance(rows, list) and rows else None
    return isinstance(first, list) and any(isinstance(cell, dict) for cell in first)


def _in_line(text: str) -> Value | None:
    word = re.split(r"\s#", text, maxsplit=1)[0].rstrip()
    if _LINK.search(word):
        if query := re.search(r"Solver/\S*?[?&]q=([^&\s]*)", text):
            return read_iss(unquote(query[1]))
        if value := attempted(variants.read_link, word):
            return value
    if _LONG_KILLER.fullmatch(word):
        return attempted(variants.read_long_killer, word)
    if _SHORT_KILLER.fullmatch(word):
        return attempted(variants.read_short_killer, word)
    if code := _SUMOCUE.search(word):
        return attempted(variants.read_sumocue, code[0])
    if ("x" in word or "j" in word) and (solo := _SOLO.fullmatch(word) or _LABELLED_SOLO.search(word)):
        return attempted(variants.read_solo, solo[0])
    return None


def _document_among_text(first: str, coming: Iterator[str]) -> tuple[Entries, int] | None:
    """Read an editor's JSON with other text around it, or with a slip in it."""
    lines = [first, *itertools.islice(coming, 0 if first.endswith(("}", "},")) else 8)]
    head = "".join(lines)[:5000]
    is_draft = f'"{drafts.FORMAT}"' in head
    if not (is_draft or re.search(r'"size"\s*:.*"grid"\s*:\s*\[\s*\[\s*\{|"formatVersion".*"puzzle"', head)):
        return None
    if len(lines) > 1:
        lines += itertools.islice(coming, MOST_JSON_LINES)
    text = "\n".join(lines)
    try:
        document, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        editor = "wb serve" if is_draft else "Sudoku Maker" if "formatVersion" in text else "f-puzzles"
        last = next((at for at, line in enumerate(lines) if line.startswith("}")), len(lines) - 1)
        return [(0, Unreadable("broken-fpuzzles", editor=editor, detail=str(error)))], last
    value = variant_in_json(document)
    return ([(0, value)], text.count("\n", 0, end)) if value else None
