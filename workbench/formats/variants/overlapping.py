"""A samurai and its smaller relatives, as they are drawn in text."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from strategies import Rules, variants as v
from strategies.rules import SAMURAI, Place

from ...language.unreadable import Unreadable
from ...puzzles.puzzle import Puzzle

SIDE = 9
LAYOUTS: dict[str, tuple[Place, ...]] = {
    "samurai": SAMURAI,
    "windmill": ((0, 3), (3, 12), (6, 6), (9, 0), (12, 9)),
    "sohei": ((0, 6), (6, 0), (6, 12), (12, 6)),
    "three in a diagonal": ((0, 0), (6, 6), (12, 12)),
    "three in a V": ((0, 0), (0, 12), (6, 6)),
    "flower": ((0, 3), (3, 0), (3, 3), (3, 6), (6, 3)),
    "gattai-3": ((0, 3), (3, 6), (6, 0)),
    "triple": ((0, 0), (3, 3), (6, 6)),
    "twodoku": ((0, 0), (6, 6)),
    "sensei": ((0, 0), (3, 3)),
}
_WIDEST, _MOST_LINES = 21, 45
_DRAWN = re.compile(r"[\s0-9.xX*#_?|+=\-:\u2500-\u257f]*")
_SIGN = re.compile(r"[0-9.xX*#_?\-]")
_BORDER = re.compile(r"[^0-9xX#_?]*(?:[=\u2500\u2501\u2550]|\+-|-\+|-{4})[^0-9xX#_?]*")
_FIELDS = re.compile(r"(?: *+[0-9.xX*#_?\-]? *+[,;]){20} *+[0-9.xX*#_?\-]?\s*")  # a spreadsheet's row

Row = list[tuple[int, str]]  # its signs, each with where it stands in the line


def overlapping_at(line: str, coming: Callable[[], Iterator[str]]) -> tuple[Puzzle, int] | None:
    """Read the overlapping grids that start on a line, and count the coming lines that they take."""
    if len(line) > 8 * _WIDEST or not SIDE <= len(_row_in(line)) <= _WIDEST or not _is_drawn(line):
        return None
    rows, taken = list[Row](), []
    for count, each in enumerate(itertools.islice(itertools.chain([line], coming()), _MOST_LINES)):
        row = _row_in(each)
        if not _is_drawn(each) or len(rows) == _WIDEST or (row and not SIDE <= len(row) <= _WIDEST):
            break
        if row:
            rows.append(row)
            taken.append(count)
        if len(rows) == 7 and max(map(len, rows)) == SIDE:
            return None  # by now every layout has had a longer row
    for height in (21, 15, 12):
        if len(rows) >= height and (puzzle := _puzzle_in(rows[:height], is_whole=len(rows) == height)):
            return puzzle, taken[height - 1]
    return None


def samurai_in(cells: str) -> Puzzle | Unreadable:
    """Read a samurai from a symbol for each of its cells, or for each place of its frame."""
    frames = (_grids()[0], v.grid(_WIDEST))
    rows = next((each.in_rows(cells) for each in frames if len(each.cells) == len(cells)), [])
    return _puzzle_in([list(enumerate(row)) for row in rows], is_whole=True) or Unreadable("samurai")


def _is_drawn(line: str) -> bool:
    return bool(_DRAWN.fullmatch(line) or _FIELDS.fullmatch(line))


def _row_in(line: str) -> Row:
    if _FIELDS.fullmatch(line):
        return [(at, field.strip() or ".") for at, field in enumerate(re.split("[,;]", line))]
    is_border = _BORDER.fullmatch(line) and line.count(".") < SIDE
    return [] if is_border else [(sign.start(), sign[0]) for sign in _SIGN.finditer(line.expandtabs())]


def _puzzle_in(rows: Sequence[Row], *, is_whole: bool) -> Puzzle | None:
    """Take the one layout that fits. Of several that fit a frame, its holes have their own sign."""
    fitting = [
        (rules, *found) for rules in _grids() if rules.rows == len(rows) and (found := _fit(rows, rules))
    ]
    if not (clear := [each for each in fitting if each[2]]) and is_whole and len(rows) == _WIDEST:
        # The holes are drawn as blanks, so it is taken for a samurai if each of its grids has a given.
        clear = [each for each in fitting if each[0] is _grids()[0] and _has_givens_all_over(*each[:2])]
    if len(clear) != 1:
        return None
    rules, signs, _ = clear[0]
    return Puzzle.from_digits([int(sign) if sign.isdigit() else 0 for sign in signs], rules=rules)


def _has_givens_all_over(rules: Rules, signs: list[str]) -> bool:
    given = [rules.place_of(cell) for cell, sign in enumerate(signs) if sign in "123456789"]
    return all(
        any(0 <= row - top < SIDE and 0 <= column - left < SIDE for row, column in given)
        for top, left in SAMURAI
    )


def _fit(rows: Sequence[Row], rules: Rules) -> tuple[list[str], bool] | None:
    """Give the signs of the cells if the rows fit a layout, and tell whether its holes are plain to see."""
    if all(len(row) == rules.columns for row in rows):
        signs = {(r, c): sign for r, row in enumerate(rows) for c, (_, sign) in enumerate(row)}
        outside = {signs[hole] for hole in rules.holes}
        inside = [signs[rules.place_of(cell)] for cell in rules.cells]
        are_holes = len(outside) == 1 and min(outside) not in "123456789"
        return (inside, outside.isdisjoint(inside)) if are_holes else None
    if list(map(len, rows)) != list(map(len, rules.in_rows(rules.cells))):
        return None
    cells = [cell for row in rows for cell in row]
    columns = sorted({at for at, _ in cells})
    is_placed = [columns.index(at) for at, _ in cells] == [rules.place_of(cell)[1] for cell in rules.cells]
    # Rows that all start at the margin do not tell a layout from its mirror image, so the first is taken.
    is_flush = len({row[0][0] for row in rows}) == 1 and rules is _first_with(tuple(map(len, rows)))
    return [sign for _, sign in cells], is_placed or is_flush


@functools.cache
def _first_with(lengths: tuple[int, ...]) -> Rules:
    return next(each for each in _grids() if tuple(map(len, each.in_rows(each.cells))) == lengths)


@functools.cache
def _grids() -> list[Rules]:
    """Build each layout, turned and mirrored in every way."""
    ways: dict[frozenset[Place], None] = {}
    for corners in LAYOUTS.values():
        for down, across, is_transposed in itertools.product((1, -1), (1, -1), (False, True)):
            places = (corner[::-1] for corner in corners) if is_transposed else corners
            turned = [(row * down, column * across) for row, column in places]
            top, left = map(min, zip(*turned, strict=True))
            ways[frozenset((row - top, column - left) for row, column in turned)] = None
    return list(map(v.overlapping, ways))
