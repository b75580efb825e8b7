"""The two codes in which forums pass 9x9 killers around."""

import string

from strategies import STANDARD, Cell, Rules
from strategies.variants import Cage, with_variant

from ...puzzle import Puzzle

_TOTALS = string.digits + string.ascii_uppercase + "abcdefghij"
_POINTERS = {
    "<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0),
    "`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1),
}  # fmt: skip


def read_killer_code(text: str) -> Puzzle:
    """Raises `ValueError`."""
    rules, cages = STANDARD, dict[int, list[Cell]]()
    is_long = text.startswith("3x3:")
    _, flag, _, *numbers = "".join(text.split()).rstrip(":").split(":") if is_long else ["", "", "", *text]
    if len(numbers) != 81:
        raise ValueError(f"the killer code has {len(numbers)} cells instead of 81")
    if flag not in ("", "d") or (is_long and not all(0 < len(number) < 7 for number in numbers)):
        raise ValueError("the killer code has a part that is not a cage's number, or d for diagonals")
    for cell in rules.cells:
        cages.setdefault(int(numbers[cell]) if is_long else _head_of(cell, text), []).append(cell)
    totals = [key // 256 if is_long else _TOTALS.index(text[key]) for key in cages]
    found = zip(cages.values(), totals, strict=True)
    rules = rules.adding(*(Cage(tuple(cells), total or None) for cells, total in found if total or cells[1:]))
    return Puzzle("." * 81, rules=with_variant(rules, "diagonal") if flag else rules)


def _head_of(start: Cell, code: str, rules: Rules = STANDARD) -> Cell:
    """The cell with the total, to which the pointers lead."""
    row, column = divmod(start, 9)
    for _ in rules.cells:
        if code[row * 9 + column] in _TOTALS:
            return row * 9 + column
        down, right = _POINTERS[code[row * 9 + column]]
        row, column = row + down, column + right
        if not (0 <= row < 9 and 0 <= column < 9):
            raise ValueError(f"the killer code's pointers lead from {rules.cell_name(start)} off the grid")
    raise ValueError(f"the killer code's pointers lead from {rules.cell_name(start)} in a circle")
