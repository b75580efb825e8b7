"""The codes in which forums pass 9x9 killers and jigsaws around."""

import re
import string

from strategies import STANDARD, Cell
from strategies.rules import cells_by_label
from strategies.variants import Cage, jigsaw, with_variant

from ...language.unreadable import refusal
from ...puzzles.puzzle import Puzzle

_TOTALS = string.digits + string.ascii_uppercase + "abcdefghij"
_POINTERS = {
    "<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0),
    "`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1),
}  # fmt: skip


def read_long_killer(text: str) -> Puzzle:
    """Each cell has a number: 256 times its cage's total, plus the cage's own. Raises `ValueError`."""
    _, flag, _, *numbers = "".join(text.split()).rstrip(":").split(":")
    if len(numbers) != 81:
        raise refusal("code-cells", count=len(numbers))
    if flag not in ("", "d") or not all(0 < len(number) < 7 for number in numbers):
        raise refusal("code-part")
    groups = cells_by_label(map(int, numbers)).items()
    rules = STANDARD.adding(*(Cage(tuple(cells), number // 256) for number, cells in groups if number >= 256))
    return Puzzle("." * 81, rules=with_variant(rules, "diagonal") if flag else rules)


def read_short_killer(code: str) -> Puzzle:
    """Each cell has its cage's total as one sign, or points to another of its cage. Raises `ValueError`."""
    if len(code) != 81:
        raise refusal("code-cells", count=len(code))
    groups = cells_by_label(_head_of(cell, code) for cell in STANDARD.cells).items()
    cages = (Cage(tuple(cells), _TOTALS.index(code[head]) or None) for head, cells in groups)
    return Puzzle("." * 81, rules=STANDARD.adding(*(cage for cage in cages if cage.total or cage.cells[1:])))


def read_sumocue(text: str) -> Puzzle:
    """Each cell is `=total`, or `+` and the first cell of its cage, and then perhaps `J` and its region.

    A total on a lone cell is a given. Raises `ValueError`.
    """
    code = re.fullmatch(r"SumoCueV1(D?)((?:[=+]\d\d?(?:J\d)?)*)", text)
    if not code:
        raise refusal("sumocue")
    parts = re.findall(r"([=+])(\d+)(J\d)?", code[2])
    if len(parts) != 81:
        raise refusal("cells", count=len(parts), wanted=81)
    cages: dict[Cell, list[Cell]] = {cell: [] for cell, (sign, _, _) in enumerate(parts) if sign == "="}
    for cell, (sign, number, _) in enumerate(parts):
        if (head := cell if sign == "=" else int(number)) not in cages:
            raise refusal("sumocue")
        cages[head].append(cell)
    regions = [region or None for _, _, region in parts]
    rules = jigsaw(9, regions) if any(regions) else STANDARD
    totals = {head: int(parts[head][1]) for head in cages}
    rules = rules.adding(
        *(Cage(tuple(cells), totals[head]) for head, cells in cages.items() if cells[1:] and totals[head])
    )
    digits = [totals[cell] if cages.get(cell) == [cell] else 0 for cell in rules.cells]
    return Puzzle.from_digits(digits, rules=with_variant(rules, "diagonal") if code[1] else rules)


def _head_of(start: Cell, code: str) -> Cell:
    """Return the cell with the total, to which the pointers lead."""
    cell, rules = start, STANDARD
    for _ in rules.cells:
        if code[cell] in _TOTALS:
            return cell
        if not (onward := rules.ray(*rules.place_of(cell), *_POINTERS[code[cell]])[1:]):
            raise refusal("code-off", cell=rules.cell_name(start))
        cell = onward[0]
    raise refusal("code-circle", cell=rules.cell_name(start))
