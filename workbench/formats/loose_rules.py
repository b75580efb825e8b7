"""ISS items that stand apart from the grid whose rules they are."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..language.unreadable import Unreadable, UnreadableError
from ..puzzles.puzzle import Puzzle
from ..support.progress import note
from . import variants
from .companions import Item, Moves
from .entries import Found, PlainLines, Value
from .fields import without_solutions

MOST_PARTS = 8  # of one puzzle: its grid, its solution, and blocks of items between titles
FEWEST_SIGNS = 100  # in ISS items that could make a puzzle with no givens


class LooseRules(NamedTuple):
    """These are ISS items with no shape and no givens."""

    items: str
    alone: Found  # what they are without a grid


Part = Item | Moves | LooseRules


def with_loose_rules(
    parts: Iterator[Part], is_waiting: Callable[[], bool], name: str
) -> Iterator[Item | Moves]:
    """A source's only grid takes the ISS items before and after it. Among several, none does."""
    first: list[Part] = []
    try:
        for part in parts:
            first.append(part)
            if len(first) > MOST_PARTS or (isinstance(part, PlainLines) and part.givens[81:]) or is_waiting():
                break
    except UnreadableError:
        yield from (part.alone if isinstance(part, LooseRules) else part for part in first)
        raise
    if len(first) <= MOST_PARTS and (joined := _joined(first, name)):
        first = [joined]
    for part in itertools.chain(first, parts):
        if not isinstance(part, LooseRules):
            yield part
        elif len(part.items) < FEWEST_SIGNS and any(_is_plain(each.value) for each in _entries_in(first)):
            yield part.alone._replace(value=Unreadable("whose-rules"))
        else:
            yield part.alone


def _joined(parts: list[Part], name: str) -> Found | None:
    """Return the one puzzle that they make, if they are a plain grid and rules."""
    if not (rules := [part for part in parts if isinstance(part, LooseRules)]):
        return None
    entries = list(_entries_in(parts))
    match [entries[index] for index in without_solutions([each.value for each in entries])]:
        case [Found(line, Puzzle() as grid)] if _is_plain(grid):
            if name:
                note(f"{name}, line {rules[0].alone.line}: taken as the rules of the grid on line {line}")
            return Found(line, variants.with_items(grid, "\n".join(each.items for each in rules)))
    return None


def _entries_in(parts: list[Part]) -> Iterator[Found]:
    for part in parts:
        if isinstance(part, Found | PlainLines):
            yield from part.entries()


def _is_plain(value: Value) -> bool:
    """Tell whether it is a grid with no clues but its givens, whatever its boxes and symbols."""
    return isinstance(value, Puzzle) and not (value.rules.constraints or value.about.unread)
