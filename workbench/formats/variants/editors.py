"""What the readers of editors' documents share: loose numbers, and the account of what was not read."""

import functools
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from strategies import Cell, House, Rules, variants as v
from strategies.rules import Constraint
from strategies.variants.grids import SQUARE_SIZES
from strategies.variants.outside import direction_of

from ...language.unreadable import Unreadable, refusal
from ...puzzles.puzzle import About, Puzzle
from ...support.markup import printable
from ..answers import solution_in
from .prose import unknown_sentences

MOST_NAMED = 12
NOTE = re.compile(r"([A-Za-z]\w+):\s*(.*)", re.S)  # a label that is no clue
_KNOWN_NOTE = re.compile(r"(?:msg\w+|bgimage\w*|title|author|rules|solution|source|date|video):|FO[WG]", re.I)
_WHOLE = re.compile(r"\s*(-?[0-9]{1,6})(?:\.0+)?\s*")

Reader = Callable[[dict[str, Any]], Puzzle]


def checked_shapes(editor: str) -> Callable[[Reader], Reader]:
    """A reader takes each part for what it should be. A list in place of an object, say, is one error."""

    def checked(read: Reader) -> Reader:
        @functools.wraps(read)
        def run(document: dict[str, Any]) -> Puzzle:
            try:
                return read(document)
            except (ArithmeticError, AttributeError, LookupError, TypeError) as error:
                raise refusal("wrong-part", editor=editor) from error

        return run

    return checked


def whole_number(value: object, what: str) -> int:
    if not (match := _WHOLE.fullmatch(str(value))):
        raise refusal("not-whole", what=Unreadable(f"the-{what}"), text=str(value)[:20])
    return int(match[1])


def cells_at(places: Iterable[Sequence[int]], board: Rules) -> tuple[Cell, ...]:
    """Return the cells in some rows and columns, counted from 0. Raises `ValueError` for one off the grid."""
    cells = []
    for row, column in places:
        if not board.has_place(row, column):
            raise refusal("off-grid", name=f"r{row + 1}c{column + 1}", rows=board.rows, columns=board.columns)
        cells.append(board.cell_at(row, column))
    return tuple(cells)


def little_killer_from(row: int, column: int, down: int, right: int, total: int, board: Rules) -> Constraint:
    """Return the little killer whose number stands at a place, and whose arrow goes a step down and right."""
    (start,) = cells_at([(row + down, column + right)], board)
    return v.LittleKiller.from_cell(start, direction_of(down, right), total, board)


def total_in(label: object) -> int | None:
    """Return the number that a clue's label is, if it is one. Some programs write 5 as 5.0."""
    return int(match[1]) if (match := _WHOLE.fullmatch(str(label))) and "-" not in match[1] else None


def is_note(label: object) -> bool:
    """Tell whether a cage's label is a note for SudokuPad, such as its title or its fog, and so no clue."""
    return bool(_KNOWN_NOTE.match(str(label)))


def with_notes(told: Mapping[str, object], cages: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Add to a document's title, rules and the like what its cages tell, as in `title: Spring`."""
    notes = [
        (note[1].lower(), note[2]) for cage in cages if (note := NOTE.fullmatch(str(cage.get("value", ""))))
    ]
    rules = as_text(list(filter(None, [told.get("rules"), *(text for key, text in notes if key == "rules")])))
    return {**told, **{key: text for key, text in notes if not told.get(key)}, "rules": rules}


def negatives(clues: Sequence[object], size: int, kind: str) -> list[Constraint]:
    """Return the rule that every `difference`, `ratio` or `xv` is marked. It bans the dots' own ratios."""
    ratios = tuple(sorted({clue.value for clue in clues if isinstance(clue, v.Ratio)}))
    bans = v.bans_beside(clues, size, kind)
    return [replace(ban, ratios=ratios) if ratios and isinstance(ban, v.NoRatio) else ban for ban in bans]


def line_from(row: int, column: int, board: Rules) -> tuple[Cell, ...]:
    """Return the row or column that a clue looks along, or none if its place is not just outside one."""
    down, right = (row == -1) - (row == board.rows), (column == -1) - (column == board.columns)
    return board.ray(row + down, column + right, down, right) if bool(down) != bool(right) else ()


def line_beside(place: tuple[int, int], name: object, board: Rules) -> tuple[Cell, ...]:
    """Return the row or column that a clue looks along. Raises `ValueError` unless it is just outside."""
    if not (line := line_from(*place, board)):
        raise refusal("not-outside", name=str(name))
    return line


def with_windows(extras: list[House | Constraint], size: int) -> list[House | Constraint]:
    """Extra regions in just the places of a windoku are its windows."""
    shaded = {tuple(sorted(each.cells)): each for each in extras if isinstance(each, v.ExtraRegion)}
    windows = v.windows(size) if shaded and size in SQUARE_SIZES else ()
    if not all(window.cells in shaded for window in windows):
        return extras
    replaced = [shaded[window.cells] for window in windows]
    return [*windows, *(each for each in extras if each not in replaced)]


class Remarks:
    """This gathers what may be a rule and was not read."""

    def __init__(self) -> None:
        self._named: dict[str, None] = {}
        self._counted: Counter[tuple[str, str]] = Counter()
        self._doubts: list[str] = []
        self.leftovers: dict[str, Any] = {}  # as fields of f-puzzles, so that an export has them too

    def name(self, phrase: str) -> None:
        self._named[printable(phrase)] = None

    def doubt(self, phrase: str) -> None:
        """Name something that counts only if the puzzle has no single solution as it was read."""
        self._doubts.append(phrase)

    def field(self, key: str) -> None:
        self.name(f"the field {key[:40]}")

    def count(self, noun: str, number: int = 1, plural: str = "") -> None:
        self._counted[noun, plural or f"{noun}s"] += number

    def givens(self, values: Sequence[object], rules: Rules) -> list[int]:
        """Return a digit for each cell. A given 0 shows that the digits are others than ours."""
        given = {c: whole_number(value, "given") for c, value in enumerate(values) if value not in (None, "")}
        for cell in (cell for cell, digit in given.items() if not digit):
            self.name(f"the given 0 in {rules.cell_name(cell)}")
        return [given.get(cell, 0) for cell in rules.cells]

    def about(self, rules: Rules, told: Mapping[str, object]) -> About:
        """Return all that is said of a puzzle. `told` may have its title, author, rules and solution."""
        counts = [f"{number} {nouns[number > 1]}" for nouns, number in self._counted.items() if number]
        about = About(
            title=as_text(told.get("title")),
            author=as_text(told.get("author")),
            prose=as_text(told.get("rules")),
            solution=solution_in(told.get("solution"), Puzzle.blank(rules)),
            unread=(*counts, *self._named),
            unclear=tuple(self._doubts),
            leftovers=json.dumps(self.leftovers) if self.leftovers else "",
        )
        return with_prose_checked(about, rules)


def with_prose_checked(about: About, rules: Rules) -> About:
    """Count among what is unread or unclear the setter's sentences that tell of no clue in the rules."""
    sentences = list(unknown_sentences(about.prose, rules))
    if not (sentences or about.unread or about.unclear):
        return about
    unread = _few([*about.unread, *(each.phrase for each in sentences if each.may_be_a_rule)])
    unclear = _few([*about.unclear, *(each.phrase for each in sentences if not each.may_be_a_rule)])
    return replace(about, unread=unread, unclear=unclear)


def as_text(told: object) -> str:
    return "\n".join(map(as_text, told)) if isinstance(told, list) else str(told or "")


def _few(phrases: list[str]) -> tuple[str, ...]:
    phrases = list(dict.fromkeys(map(printable, phrases)))
    if len(phrases) > MOST_NAMED:
        phrases[MOST_NAMED - 1 :] = [f"{len(phrases) - MOST_NAMED + 1} more"]
    return tuple(phrases)
