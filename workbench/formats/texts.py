"""The one puzzle in a table's cell or a JSON string, where it may be written as in a file."""

import re

from ..puzzles.alphabets import SIZES
from ..puzzles.puzzle import Puzzle
from . import variants
from .companions import with_companions
from .entries import Found, Value, is_unfinished
from .fields import LONGEST_PROSE, choose, puzzle_in_cell, spaced_puzzle
from .free_text import FreeText
from .grids import grids_of
from .lists import ListReader
from .loose_rules import with_loose_rules
from .prompts import is_prompt
from .text import Lines, plain
from .unread_rules import UNREAD_COMMENT, minding, rule_in_words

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
    parts = FreeText(Lines(iter(["\n".join([*text.splitlines(), ""])]))).entries()
    items = with_companions(with_loose_rules(parts, bool, ""), bool, "")
    found = [each for item in items for each in item.entries()]
    return _chosen(found, text) if found else None


def _grid_among_words(text: str) -> Value | None:
    """Read nested lists after a sentence, as in a prompt."""
    if not (lists := _NESTED.findall(text)):
        return None
    found = grids_of(ListReader().events(0, " ".join(" ".join(lists).split())))
    return _chosen(found, text) if any(isinstance(each.value, Puzzle) for each in found) else None


def _chosen(found: list[Found], words: str) -> Value:
    return minding(rule_in_words(words), choose([each.value for each in found])[0])
