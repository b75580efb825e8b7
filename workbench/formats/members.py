"""Which of the grids under the keys of one record are entries, and which only belong to another."""

import json
import re
from collections import Counter
from typing import Any

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import size_for
from ..puzzles.puzzle import About, Puzzle, with_progress
from . import variants
from .answers import ANSWER
from .cell_lists import layout_in, size_caged
from .companions import extends
from .entries import Found, Value, is_unfinished
from .fields import is_solution
from .unread_rules import flat_cells, is_bare, is_for_clues
from .variants.plain import has_one_solution, is_layout, is_like_a_label, labels_in

REPLY = re.compile(f"{ANSWER.pattern}|ideal|target|output|response|completion|predict", re.IGNORECASE)
PROGRESS = re.compile("current|progress|state|player|user|save", re.IGNORECASE)
GRID_NAME = re.compile("cells|grid|board|givens|clues|puzzle|sudoku", re.IGNORECASE)
CAGES = re.compile("(?:killer_?)?cages?", re.IGNORECASE)
HISTORY = re.compile("moves|history|undo|redo", re.IGNORECASE)
_LABEL = re.compile(r"(?i:^u?u?id$|_id$|seed|number|time|hash)|[a-z]I[dD]$")
_LINKS_ELSEWHERE = ("short-link", "penpa", "scf")  # the causes for links that hold no puzzle that is read
_START = re.compile("initial|original|start|given|puzzle$", re.IGNORECASE)

Members = list[tuple[str, Found]]  # each entry with the key that it stands under


def without_asides(record: dict[str, Any], found: Members) -> Members:
    """Masks, maps, clues and lists of moves are laid out like grids, and a link may only name the source."""
    counts = Counter(key for key, _ in found)
    asides = {key for key in counts if _is_aside(key, record[key])}
    if any(GRID_NAME.search(key) and not isinstance(record[key], dict) for key in counts.keys() - asides):
        asides |= {key for key, each in found if _is_only_cages(record[key], each.value)}
    has_grid = any(is_unfinished(each.value) for key, each in found if key not in asides)

    def is_aside(key: str, each: Found) -> bool:
        value, content = each.value, record[key]
        if key in asides or not has_grid or each.is_record:
            return key in asides
        if isinstance(value, Unreadable) and value.key in _LINKS_ELSEWHERE:
            return counts[key] == 1
        is_listed = isinstance(content, list) and not isinstance(content[0], str)
        is_no_grid = isinstance(value, Unreadable) or bool(value.marks or value.clashes())
        return bool(labels_in(value)) or (is_listed and is_for_clues(key) and is_no_grid)

    return [member for member in found if not is_aside(*member)] or found


def _is_only_cages(content: Any, value: Value) -> bool:
    """Tell whether an object has cages and no grid, so that they belong to a grid beside it."""
    is_blank = isinstance(value, Puzzle) and not value.clues
    has_cages = isinstance(content, dict) and any(map(size_caged, content.values()))
    return is_blank and has_cages and not any(map(GRID_NAME.search, content))


def _is_aside(key: str, value: Any) -> bool:
    cells = [str(cell) for cell in flat_cells(value)]
    is_items = isinstance(value, str) and variants.are_loose_items(value)
    is_map = is_layout(cells) or bool(layout_in(value) or size_caged(value))
    return set(cells) == {"0", "1"} or is_map or is_items or bool(HISTORY.search(key))


def without_companions(record: dict[str, Any], found: Members) -> Members:
    """A record's answers, its labels, and its puzzle in a second form are no entries."""
    counts = Counter(key for key, _ in found)
    judged = {key for key in counts if _has_objects(record[key])}
    judged |= {key for key in counts if counts[key] > 1 and isinstance(record[key], dict)}
    puzzles = [each.value for _, each in found if isinstance(each.value, Puzzle)]
    has_larger = not all(map(is_like_a_label, puzzles))
    is_alone = sum(isinstance(each.value, Unreadable) or is_unfinished(each.value) for _, each in found) == 1

    def is_companion(key: str, each: Found) -> bool:
        if isinstance(grid := each.value, Unreadable) or (each.is_record and isinstance(record[key], list)):
            return False
        is_on_the_way = any(grid != puzzle and extends(grid, puzzle) for puzzle in puzzles)
        is_reply = REPLY.search(key) and (is_on_the_way or (is_alone and "." not in grid.givens))
        if is_reply or any(is_solution(grid, puzzle) for puzzle in puzzles):
            return True
        is_dotted = "." in grid.givens and grid.givens in flattened(record[key])  # as no number is
        if is_dotted or key in judged or not (has_larger and is_like_a_label(grid)):
            return False
        return bool(_LABEL.search(key)) or not (is_unfinished(grid) and has_one_solution(grid))

    kept: Members = []
    for key, each in (member for member in found if not is_companion(*member)):
        twins = (
            at
            for at, (other, first) in enumerate(kept)
            if _is_retold(first, each, record[other], record[key])
        )
        if (at := next(twins, None)) is None:
            kept.append((key, each))
        elif isinstance(each.value, Puzzle) and not (each.value.is_standard and each.value.about == About()):
            kept[at] = key, each
    return kept


def _has_objects(items: Any) -> bool:
    return isinstance(items, list) and any(isinstance(item, dict) for item in items)


def _is_retold(first: Found, second: Found, *contents: Any) -> bool:
    """Tell whether two fields hold the same grid in different forms, such as a line and a link."""
    if not (isinstance(one := first.value, Puzzle) and isinstance(other := second.value, Puzzle)):
        return False
    is_plain = one == other or is_bare(one) or is_bare(other)
    are_lists = any(_has_objects(each) and not size_for(len(each)) for each in contents)
    texts = [each if isinstance(each, list) else [each] for each in contents]
    is_repeated = contents[0] == contents[1] or any(
        isinstance(text, str) and len(text) >= len(one.givens) and text in texts[1] for text in texts[0]
    )
    return one.givens == other.givens and is_plain and not is_repeated and not are_lists


def progress_keys(record: dict[str, Any]) -> list[str]:
    """List the keys that are named for a later position. Beside one named for the start, `board` is."""
    plain = ("board", "grid") if any(map(_START.match, record)) else ()
    return [key for key in record if PROGRESS.search(key) or key.lower() in plain]


def with_saved_games(record: dict[str, Any], found: Members) -> Members:
    """A later position of one of the other puzzles is its progress, and no entry."""
    keys = set(progress_keys(record)) if found[1:] else ()

    def is_game(key: str, each: Found) -> bool:
        return key in keys and isinstance(each.value, Puzzle)

    games = [member for member in found if is_game(*member)]
    if not games or len(games) == len(found):
        return found
    kept = [member for member in found if not is_game(*member)]
    givens = {
        at: _givens_of(each.value) for at, (_, each) in enumerate(kept) if isinstance(each.value, Puzzle)
    }
    for key, game in games:
        assert isinstance(game.value, Puzzle)
        later = game.value.resumed
        filled = _givens_of(later)
        places = [at for at in givens if givens[at] <= filled or later.marks]
        places = [at for at in places if extends(later, kept[at][1].value)]
        if not places:
            kept.append((key, game))
            continue
        name, start = kept[at := max(places, key=lambda at: len(givens[at]))]
        if isinstance(start.value, Puzzle) and not is_solution(later, start.value):
            kept[at] = name, start._replace(value=with_progress(start.value, later.position))
    return kept


def _givens_of(puzzle: Puzzle) -> set[tuple[int, str]]:
    return {(cell, sign) for cell, sign in enumerate(puzzle.givens) if sign != "."}


def flattened(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value) if isinstance(value, list | dict) else ""
