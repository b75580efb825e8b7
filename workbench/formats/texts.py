"""The one puzzle in a table's cell or a JSON string, where it may be written as in a file."""

import re

from ..puzzles.alphabets import SIZES
from ..puzzles.game_ids import is_game_id
from ..puzzles.puzzle import Puzzle
from . import variants
from .companions import with_companions
from .entries import Found, Value, is_unfinished
from .fields import LONGEST_PROSE, choose, puzzle_in_cell, spaced_puzzle
from .free_text import FreeText
from .grid_rows import undecorated
from .grids import grids_of
from .lists import ListReader
from .loose_rules import with_loose_rules
from .prompts import is_prompt
from .text import Lines, plain
from .unread_rules import UNREAD_COMMENT, minding, rule_in_words

_ROW = re.compile(r"^(?!.*[a-wyz]{2}).*[\d.]")  # it has cells, and no word
_NESTED = re.compile(r"\[(?:\s*\[[^\[\]]{7,200}\][\s,]*+){4,25}\]")


def puzzle_in_text(text: str) -> Value | None:
    """Return None for a text that was not meant as a puzzle."""
    if is_prompt(text):
        from .prompts.reading import read_prompt

        opening, *lines = text.split("\n")
        return read_prompt(opening.strip(), lines)[0]
    if len(text) > LONGEST_PROSE:
        return None
    if UNREAD_COMMENT.search(text):
        return _in_lines(text)
    value = spaced_puzzle(text) or variants.variant_in_text(plain(text)) or puzzle_in_cell(text)
    if not is_unfinished(value):
        value = _grid_among_words(plain(text)) or value
    elif len(text) > len(value.givens) + 4:  # it has room for a word
        value = minding(rule_in_words(text), value)
    return value or (_in_lines(text) if len(text.splitlines()) >= SIZES[0] else None)


def _in_lines(text: str) -> Value | None:
    """The text may be a note or a prompt, so words may part the rows, and a few rows are no damaged grid."""
    lines = [line for line in text.splitlines() if not is_game_id(line)]
    found = _entries_in(lines)
    if not _has_a_puzzle(found):
        rows = [line for line in lines if _ROW.search(undecorated(line))]
        if 0 < len(rows) < len(lines) and _has_a_puzzle(without_words := _entries_in(rows)):
            found = without_words
        elif len(lines) < 9:
            return None
    return _chosen(found, text) if found else None


def _entries_in(lines: list[str]) -> list[Found]:
    parts = FreeText(Lines(iter(["\n".join([*lines, ""])]))).entries()
    items = with_companions(with_loose_rules(parts, bool, ""), bool, "")
    return [each for item in items for each in item.entries()]


def _has_a_puzzle(found: list[Found]) -> bool:
    return any(isinstance(each.value, Puzzle) for each in found)


def _grid_among_words(text: str) -> Value | None:
    """Read nested lists after a sentence, as in a prompt."""
    if not (lists := _NESTED.findall(text)):
        return None
    found = grids_of(ListReader().events(0, " ".join(" ".join(lists).split())))
    return _chosen(found, text) if _has_a_puzzle(found) else None


def _chosen(found: list[Found], words: str) -> Value:
    return minding(rule_in_words(words), choose([each.value for each in found])[0])
