"""Telling the forms of variants apart, at little cost to other text. Each reader is loaded on first use."""

import itertools
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from ...language.unreadable import Unreadable, attempted
from ...puzzles.puzzle import Puzzle
from .. import drafts
from ..entries import Value
from ..unread_rules import minding, names_a_kind, rule_in_line
from .plain import count_of, grid_in_line, grid_in_lists

Entries = list[tuple[int, Value]]  # entries, each with how many lines after the first it starts

MOST_ISS_LINES, MOST_JSON_LINES = 5000, 50_000

_SITE = (
    r"f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|cracking-the-cryptic\.web\.app|sudokumaker\.app"
    r"|tinyurl\.com|tinypuz\.com|/penpa-edit|Interactive-Sudoku-Solver/\S*[?&]q="
)
_LINK = re.compile(
    rf"(?:{_SITE})(?:(?<==)|(?=[/?#]))|(?:^|[/=])(?:fpuzzles|fpuz|scl|ctc)?N4[IS][gw][\w+/%]", re.I
)
_SOLO = re.compile(r"(?:\d\d?x\d\d?|\d\d?j)[jxk]{0,3}(?:[rm]\d|md|d[tbiaeu]|[ak])*(?::(?:[a-z0-9_,]+)|#\S+)")
_LABELLED_SOLO = re.compile(
    r"""(?<![^\s,;|"'`#])\d\d?(?:x\d\d?|j)[jxk]{0,3}:(?=[a-z,]*[\d_])[a-z0-9_,]{9,}\b"""
)
_LONG_KILLER = re.compile(r"3x3:[a-z]?:k:[\d:\s]*")
_SHORT_KILLER = re.compile(r"(?=(?:[^<>^]*[<>^]){9})[0-9A-Za-jv<>^`',.]{70,90}")
_SUMOCUE = re.compile(r"SumoCueV1[\w=+]*")
_ISS = re.compile(
    r"\.{1,3}(?:~\s*[Rr]\w[Cc]|(?:Or|And)\s*\.[A-Z~]|[A-Z][a-z]\w*[A-Za-z]\s*(?:~|\.[A-Z~]|\.?$)|(?:Or|[A-Z]\w{0,30})~)"
)
_ITEM = re.compile(r"\.[A-Z][a-z~]")
_REMARK = re.compile(r"(?:\.{2,3}[A-Z][a-z]+|\.[A-Z][a-z]{,4})\.?")  # an item with no arguments is longer
_WORD = re.compile(r"""[^\s,;|"'`]+""")
_ISS_GOES_ON = re.compile(r"\s*(?:$|#|\.?\w*~|[Rr]\w[Cc]\w(?:[~_.]|$)|\.(?:Or|And|End)\b|\.[A-Za-z]{6,}\s*$)")


def variant_in_text(text: str) -> Value | None:
    """The puzzle in a table's cell or a JSON string, or the cause of an error. None if it is no variant."""
    text = text.strip()
    if text.startswith("{"):
        try:
            return variant_in_json(json.loads(text))
        except (ValueError, RecursionError):
            return None
    if "\n" not in text and (value := _grid_beside_items(text)):
        return value
    if _ISS.match(re.sub(r"\A(?:#.*\n\s*)+", "", text)):
        return _read_iss(text)
    return None if "\n" in text else _in_line(text)


def variants_at(line: str, coming: Callable[[], Iterator[str]]) -> tuple[Entries, int] | None:
    """The variants that start on a line of free text, and how many of the coming lines they take."""
    if value := _grid_beside_items(line):
        return [(0, value)], 0
    if _ISS.match((first := _unlabelled(line)).strip()):
        entries, taken = _iss_block(first, map(_unlabelled, coming()))
        return (entries, taken) if taken or not _is_remark(first) else None
    text = line.strip()
    if text.startswith("{") and (document := _document_among_text(text, coming())):
        return document
    return ([(0, value)], 0) if (value := _in_line(text)) else None


def variant_in_json(value: Any, as_plain: Callable[[Any], Any] = lambda value: value) -> Value | None:
    """Read an object of one of the editors, or a list that is a grid of another size."""
    if isinstance(value, list):
        return grid_in_lists(value)
    if not isinstance(value, dict):
        return None
    if value.get("format") == drafts.FORMAT:
        return attempted(drafts.read_draft, as_plain(value))
    if "size" in value and _is_rows_of_objects(value.get("grid")):
        from .fpuzzles import read_fpuzzles

        return attempted(read_fpuzzles, as_plain(value))
    if value.keys() & {"regions", "cages", "cellSize"} and _is_rows_of_objects(value.get("cells")):
        from .sudokupad import read_sudokupad

        return attempted(read_sudokupad, as_plain(value))
    if _is_sudoku_maker(value):
        from .sudoku_maker import read_sudoku_maker

        return attempted(read_sudoku_maker, as_plain(value))
    return None


def solo_save(text: str) -> Value:
    from .solo import read_solo_save

    return attempted(read_solo_save, text)


def looks_like_variant(text: str) -> bool:
    """Whether an argument that names no file is meant as one."""
    text = text.strip()
    forms = (
        _LINK.search,
        _SOLO.match,
        _LONG_KILLER.match,
        _SHORT_KILLER.fullmatch,
        _SUMOCUE.match,
        _ISS.match,
        grid_in_line,
    )
    return text.startswith(('{"', "[[")) or any(matches(text) for matches in forms)


def are_items(text: str) -> bool:
    return bool(_ISS.match(text.lstrip())) and not _is_remark(text)


def are_loose_items(text: str) -> bool:
    """Whether it is ISS text with no shape and no givens, that is no killer either: a grid's rules, maybe."""
    if not _ISS.match(text.lstrip()) or re.search(r"\.\s*(?:Shape|~)", _uncommented(text)):
        return False
    return len(set(re.findall(r"R\dC\d", text.upper()))) < 81


def with_items(grid: Puzzle, items: str) -> Value:
    """A plain grid under the rules of some ISS items."""
    value = _read_iss(f"{grid.as_iss()}\n{items}")
    return replace(value, about=grid.about) if isinstance(value, Puzzle) else value


def _is_sudoku_maker(document: dict[str, Any]) -> bool:
    """Its whole document, or just the puzzle in it."""
    inner = document.get("puzzle") or document.get("sudoku") if "formatVersion" in document else document
    if not (isinstance(inner, dict) and isinstance(inner.get("constraints"), list) and "cells" in inner):
        return False
    types = [
        str(each.get("type")).removesuffix(".0") if isinstance(each, dict) else ""
        for each in inner["constraints"]
    ]
    return all(map(str.isdigit, types)) and (inner is not document or "0" in types)


def with_visual_elements(grid: Puzzle, elements: list[Any], told: dict[str, Any]) -> Value:
    """A plain grid under the clues that a record of Sudoku-Bench draws. `told` is as SudokuPad's metadata."""
    from .sudoku_bench import read_record

    return attempted(read_record, {"grid": grid, "elements": elements, "metadata": told})


def _is_rows_of_objects(rows: Any) -> bool:
    first = rows[0] if isinstance(rows, list) and rows else None
    return isinstance(first, list) and any(isinstance(cell, dict) for cell in first)


def _in_line(text: str) -> Value | None:
    word = re.split(r"\s#", text, maxsplit=1)[0].rstrip()
    if _LINK.search(word):
        if query := re.search(r"Solver/\S*?[?&]q=([^&\s]*)", text):
            return _read_iss(unquote(query[1]))
        from .links import read_link

        if value := attempted(read_link, word):
            return value
    if _LONG_KILLER.fullmatch(word) or _SHORT_KILLER.fullmatch(word):
        from .killer_codes import read_killer_code

        return attempted(read_killer_code, word)
    if code := _SUMOCUE.search(word):
        from .killer_codes import read_sumocue

        return attempted(read_sumocue, code[0])
    if ("x" in word or "j" in word) and (solo := _SOLO.fullmatch(word) or _LABELLED_SOLO.search(word)):
        from .solo import read_solo

        return attempted(read_solo, solo[0])
    grid = grid_in_line(text)
    return minding(rule_in_line(text), grid) if grid else None


def _read_iss(text: str) -> Value:
    return attempted(Puzzle.from_iss, _uncommented(text))


def _uncommented(text: str) -> str:
    return re.sub(r"\s#.*", "", text)


def _grid_beside_items(line: str) -> Value | None:
    """A line of one plain grid and some ISS items, in any order."""
    if not _ITEM.search(line):
        return None
    words = _WORD.findall(_uncommented(line))
    items, others = list(filter(_ISS.match, words)), list(itertools.filterfalse(_ISS.match, words))
    if all(map(_is_remark, items)) or len(others) != 1:
        return None
    is_standard = re.fullmatch("[0-9.]{81}", others[0])
    grid = Puzzle(others[0].replace("0", ".")) if is_standard else grid_in_line(others[0])
    return with_items(grid, " ".join(items)) if isinstance(grid, Puzzle) and "." in grid.givens else None


def _is_remark(text: str) -> bool:
    """Whether it is a word that only looks like an item, such as `...Continued`."""
    return bool(_REMARK.fullmatch(text.strip())) and not names_a_kind(text)


def _unlabelled(line: str) -> str:
    """A whole puzzle in ISS text, without the number, title, quotes or other fields on its line."""
    if "~" not in line or line.lstrip().startswith("#"):
        return line
    code, *others = sorted(_WORD.findall(_uncommented(line)), key=lambda word: "~" not in word) or [""]
    is_more = any(re.search(r"~|^\.|^[Rr]\w[Cc]\w|^(?=.*[0.])[0-9.]{16,}$", word) for word in others)
    return code if _ISS.match(code) and _is_whole(code) and not (is_more or code.endswith("~")) else line


def _iss_block(first: str, coming: Iterator[str]) -> tuple[Entries, int]:
    """Lines of items are one puzzle, up to a second shape, unless each looks like a whole one."""
    lines, has_shape = [first], ".Shape" in first
    for line in itertools.islice(coming, MOST_ISS_LINES):
        text = line.strip()
        is_argument = lines[-1].rstrip().endswith("~") and text.isalnum()
        if not (is_argument or _ISS_GOES_ON.match(line) or _ISS.match(text)):
            break
        if (text.startswith(".Shape") and (has_shape or _is_whole(line))) or _grid_beside_items(line):
            break
        lines.append(line)
        has_shape |= ".Shape" in line
    filled = {at: line for at, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")}
    are_several = all(map(_is_whole, filled.values())) and (has_shape or _are_several(list(filled.values())))
    if are_several and filled.keys() - {0} and re.search(r"\.(?:Var~|Chaos|Doppel)", "".join(lines)):
        are_several = all(
            isinstance(_read_iss(line), Puzzle) for line in filled.values()
        )  # or they share variables
    if are_several is None:
        return [(0, Unreadable("one-or-several"))], max(filled)
    if are_several:
        return [(at, _read_iss(line)) for at, line in filled.items()], max(filled)
    if len(lines) > MOST_ISS_LINES:
        return [(0, Unreadable("long-iss", most=MOST_ISS_LINES))], max(filled)
    return [(0, _read_iss("\n".join(lines)))], max(filled)


def _are_several(lines: list[str]) -> bool | None:
    """Whether long lines with no shape are a puzzle each, or parts of one. None means unknown."""
    if not lines[1:]:
        return True
    first, second, both = (_read_iss(text) for text in (lines[0], lines[-1], f"{lines[0]}\n{lines[-1]}"))
    if not (isinstance(first, Puzzle) and isinstance(second, Puzzle) and isinstance(both, Puzzle)):
        return True
    if count_of(both) and 2 in (count_of(first), count_of(second)):
        return False
    return 1 in (count_of(each) for each in (first, second)) or None


def _document_among_text(first: str, coming: Iterator[str]) -> tuple[Entries, int] | None:
    """An editor's JSON with other text around it, or with a slip in it."""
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
        return [
            (
                0,
                Unreadable(
                    "broken-fpuzzles",
                    editor=editor,
                    detail=str(error),
                ),
            )
        ], last
    value = variant_in_json(document)
    return ([(0, value)], text.count("\n", 0, end)) if value else None


def _is_whole(line: str) -> bool:
    is_long = len(line) >= 100 or (len(re.findall(r"\.[A-Z~]", line)) > 1 and "_" in line)
    return line.startswith(".") and (is_long or bool(re.match(r"\.Shape~[\w~-]+\.\S*R\wC\w", line)))
