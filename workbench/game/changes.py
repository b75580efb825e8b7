"""The changes that a setter makes to a draft. Each gives a new one, or raises `ValueError`."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from strategies import Cell, Constraint, House, Rules, variants as v
from strategies.relations import relations_in
from strategies.rules import SYMBOLS
from strategies.variants.clue import Form, drawn_cells, number_field_of, numbers_on, with_number

from ..language.unreadable import refusal
from ..puzzles.clue_table import varieties, variety_of
from ..puzzles.iss import read_item
from ..puzzles.placing import Rule, with_clues, without_rules
from ..puzzles.puzzle import Puzzle
from .clue_kinds import kinds_for


def with_parts(puzzle: Puzzle, added: Sequence[Rule] = (), dropped: Sequence[Rule] = ()) -> Puzzle:
    """Return a puzzle with other clues. The new ones stand where the first of the old ones stood."""
    rules, new = puzzle.rules, [each for each in added if not isinstance(each, House)]
    for clue in new:
        relations_in(clue)
    clues = [each for each in rules.constraints if each not in dropped]
    place = next((at for at, each in enumerate(rules.constraints) if each in dropped), len(clues))
    houses = without_rules(puzzle, dropped).rules.adding(*(h for h in added if isinstance(h, House))).houses
    clues[place:place] = new
    return replace(puzzle, rules=replace(with_clues(rules, clues), houses=houses))


def drawn(name: str, cells: Sequence[Cell], written: str, rules: Rules) -> Constraint:
    """Return the clue of a kind on some cells, with what is written on it."""
    variety = varieties()[name]
    if len(cells) < getattr(variety.kind, "fewest_cells", 1):
        raise refusal("few-cells", count=variety.kind.fewest_cells)  # type: ignore[attr-defined]
    clue = variety.on(cells, rules, _number_in(written, variety.lists_digits, rules))
    return clue.tidied() if variety.kind.form in (Form.CAGE, Form.EDGE, Form.CORNER) else clue  # type: ignore[attr-defined]


def renumbered(clue: Any, written: str, rules: Rules) -> Constraint:
    """Return a clue with another number. With none it has its usual one, if it can do without."""
    variety = variety_of(clue)
    if (number := _number_in(written, variety.lists_digits, rules)) is None:
        try:
            return variety.on(drawn_cells(clue), rules)
        except TypeError:
            raise refusal("needs-number") from None
    return with_number(clue, number)


def written_on(clue: Rule) -> str | None:
    """Return what `renumbered` takes to leave a clue as it is, or None if it can have no number."""
    if isinstance(clue, House):
        return None
    if variety_of(clue).lists_digits:
        return "".join(f"0{SYMBOLS}"[digit : digit + 1] for digit in numbers_on(clue))
    return "".join(map(str, numbers_on(clue))) if number_field_of(clue) else None


def _number_in(written: str, lists_digits: bool, rules: Rules) -> int | tuple[int, ...] | None:
    if not written:
        return None
    if lists_digits and set(written) <= {"0", *rules.symbols}:
        return tuple(int(sign, 36) for sign in written)
    if not lists_digits and re.fullmatch("[0-9]{1,9}", written):
        return int(written)
    raise refusal("not-number", text=written[:20])


def typed(text: str, rules: Rules) -> Sequence[Rule]:
    """Return the clues of some items of Interactive Sudoku Solver."""
    if not (clues := read_item(text, rules)):
        raise refusal("no-clue")
    return clues


def with_region(puzzle: Puzzle, cells: Sequence[Cell]) -> Puzzle:
    """Make some cells a region, and take them out of the others.

    If the first is in a region that has room for them all, they join it.
    """
    rules, region = puzzle.rules, set(cells)
    if len(region) > rules.size:
        raise refusal("large-region", size=rules.size)
    boxes = [set(house.cells) for house in rules.boxes]
    joined = region.union(*(box for box in boxes if cells[0] in box))
    region = joined if len(joined) <= rules.size else region
    return with_regions(puzzle, [region, *(box - region for box in boxes)])


def with_regions(puzzle: Puzzle, regions: Sequence[set[Cell]]) -> Puzzle:
    return replace(puzzle, rules=puzzle.rules.with_boxes(sorted(filter(None, regions), key=min)))


def grid_rules(rules: Rules) -> dict[str, Sequence[Rule]]:
    """Return by name the rules for the whole grid that it can have, each as it stands in it or would."""
    found: dict[str, Sequence[Rule]] = {}
    if rules.side == rules.size >= 4:
        found["falling"] = [rules.diagonal(rising=False)]
        found["rising"] = [rules.diagonal(rising=True)]
        for name in ("windoku", "disjoint"):
            with contextlib.suppress(ValueError):
                found[name] = list(v.VARIANTS[name](rules))
    for kind in kinds_for(rules.size, rules.lowest):
        if kind.form is Form.GRID:
            with contextlib.suppress(ValueError):
                present = [each for each in rules.constraints if type(each) is type(kind.example)]
                found[kind.name] = present or [kind.variety.on(rules.grid_cells, rules)]
    return found
