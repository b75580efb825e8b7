"""Writing a puzzle as f-puzzles JSON. What that editor lacks is also drawn, so that any player sees it."""

import itertools
import json
import math
import string
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from strategies import Cell, House, Rules, variants as v
from strategies.rules import Constraint, digits_in
from strategies.variants.clue import Form, drawn_cells, form_of, noun_for, number_of
from strategies.variants.outside import direction_of

from ...language import Wording
from ...language.rule_words import rules_in_words
from ...puzzles.alphabets import restricted_cells
from ...puzzles.clue_table import OWN_PEN, matching_groups, variety_of
from ...puzzles.iss import item_text
from ...puzzles.puzzle import Puzzle
from .fpuzzles import DIAGONALS, OWN, UNNUMBERED, UNREAD, Clue, read_fpuzzles, usual_regions

Part = tuple[str, Any]  # a field, and True or one more item of its list

_WHITE, _BLACK = "#FFFFFF", "#000000"
_BULB, _DIAMOND = {"width": 0.8, "height": 0.8}, {"width": 0.6, "height": 0.6, "angle": 45}


def as_fpuzzles(puzzle: Puzzle) -> str:
    """Return one line of ASCII. Raises `ValueError` for a rule that the format cannot hold."""
    if not puzzle.rules.is_square:
        raise ValueError("f-puzzles has no form for this puzzle's digits or outline; --format line keeps it")
    document = _document(puzzle, ())
    if lost := _differences(puzzle.rules, (written := read_fpuzzles(document)).rules):
        document = _document(puzzle, lost)
        lost = _differences(puzzle.rules, (written := read_fpuzzles(document)).rules)
    if lost and all(isinstance(rule, v.Pair | v.Nfa | v.AnyOf) for rule in lost):  # they come back as tables
        lost = _differences(Puzzle.parse(str(puzzle)).rules, written.rules)
    for rule in lost:
        name = rule if isinstance(rule, House) else noun_for(rule)
        raise ValueError(f"f-puzzles has no form for this puzzle's {name}; --format line keeps it")
    if puzzle.marks and puzzle.position.candidates != written.position.candidates:
        raise ValueError("f-puzzles has no form for a cell without candidates; --format line keeps it")
    return json.dumps(document, separators=(",", ":"))


def _document(puzzle: Puzzle, fieldless: Collection[House | Constraint]) -> dict[str, Any]:
    rules, about = puzzle.rules, puzzle.about
    prose = about.prose or ("" if puzzle.is_standard else "\n\n".join(rules_in_words(rules, Wording("en"))))
    told = {"title": about.title, "author": about.author, "ruleset": prose, UNREAD: list(about.unread)}
    document: dict[str, Any] = {"size": rules.size, **{key: value for key, value in told.items() if value}}
    left = json.loads(about.leftovers or "{}")
    document |= {"grid": _grid(puzzle, left.pop("grid", {}))} | left
    parts = [(_as_own if each in fieldless else _as_field)(each, rules) for each in rules.constraints]
    for key, item in itertools.chain(_houses(rules), *parts, _twins(rules)):
        document[key] = item if item is True else [*document.get(key, ()), item]
    if about.solution:
        document["solution"] = list(digits_in(about.solution))
    return document


def _differences(ours: Rules, theirs: Rules) -> list[House | Constraint]:
    """Return the rules that only one of the two has. What does not read back would be lost."""

    def gist(rules: Rules) -> dict[object, House | Constraint]:
        named: dict[object, House | Constraint] = {house.cells: house for house in rules.houses}
        for each in rules.constraints:
            same = replace(each, direction="") if isinstance(each, v.LittleKiller) else each
            named[tuple(sorted(each.cells)) if type(each) is v.ExtraRegion else same] = each
        return named

    one, other = gist(ours), gist(theirs)
    return [rule for key, rule in (other | one).items() if (key in one) != (key in other)]


def _grid(puzzle: Puzzle, colours: dict[str, Clue]) -> list[list[Clue]]:
    rules, progress = puzzle.rules, puzzle.about.progress
    region_of = {cell: number for number, house in enumerate(rules.boxes) for cell in house.cells}
    given_marks = restricted_cells(puzzle.position) if puzzle.marks else {}
    notes = restricted_cells(progress) if progress else {}
    cells, usual = [], usual_regions(rules.size)
    for cell, given in enumerate(digits_in(puzzle.givens)):
        content: Clue = {"value": given, "given": True} if given else {}
        if cell in given_marks:  # SudokuPad shows only the second field
            content["givenPencilMarks"] = content["centerPencilMarks"] = given_marks[cell]
        if progress and not given and progress.digits[cell]:
            content["value"] = progress.digits[cell]
        elif cell in notes:
            content["centerPencilMarks"] = notes[cell]
        content |= colours.get(str(cell), {})
        if (region := region_of.get(cell)) != usual[cell]:
            content["region"] = region
        cells.append(content)
    return list(map(list, rules.in_rows(cells)))


def _houses(rules: Rules) -> Iterator[Part]:
    flagged = {key: [rules.diagonal(rising=rising)] for key, rising in DIAGONALS.items()}
    if any(house.kind == "group" for house in rules.houses):
        flagged["disjointgroups"] = list(v.disjoint_groups(rules))
    left = {house.cells: None for house in rules.extra_houses}
    for key, houses in flagged.items():
        if all(house.cells in left for house in houses):
            left = {cells: None for cells in left if all(cells != house.cells for house in houses)}
            yield key, True
    yield from (("extraregion", {"cells": _names(cells, rules)}) for cells in left)


def _as_field(constraint: Constraint, rules: Rules) -> Iterator[Part]:
    """Yield a constraint's field, and the drawings that shadow it where the editor draws none."""
    variety = variety_of(constraint)
    key, clue = _written(constraint, rules)
    if key:
        yield key, clue
    if variety.shadow:
        yield from _drawings(constraint, rules, *variety.shadow)


def _as_own(constraint: Constraint, rules: Rules) -> Iterator[Part]:
    """Other programs show its drawing and its rule in words, and only ours reads its field."""
    yield OWN, item_text(constraint, rules)
    yield from _drawings(constraint, rules, OWN, variety_of(constraint).pen[0] or OWN_PEN[0])


def _drawings(clue: Constraint, rules: Rules, source: str, colour: str) -> Iterator[Part]:
    look = {"outlineC": colour, "fontC": _BLACK, "fromConstraint": source}
    cells, label, ends = _names(clue.cells, rules), v.label_of(clue, rules), variety_of(clue).ends
    outline = "circle" if ends == "circle" else "rectangle"
    match form_of(clue, rules):
        case Form.LINE:
            has_bulb = isinstance(clue, v.Thermometer)
            yield "line", {"lines": [cells], "width": 0.12 if ends and not has_bulb else 0.3, **look}
            for end in (cells[:1] if has_bulb else [cells[0], cells[-1]]) if ends else ():
                size = _DIAMOND if ends == "diamond" else _BULB
                yield outline, {"cells": [end], "baseC": _WHITE, **size, **look}
            if label:
                yield "text", {"cells": cells[:2], "value": label, "size": 0.3, **look}
        case Form.CELL:
            marked = _names(drawn_cells(clue)[:1], rules)
            yield "rectangle", {"cells": marked, "baseC": f"{colour}55", "width": 1, "height": 1, **look}
        case Form.EDGE | Form.CORNER:
            if isinstance(clue, v.GreaterThan):
                down, right = v.heading_of(clue, rules)
                label = "v" if down > 0 else "^" if down else ">" if right > 0 else "<"
            yield "text", {"cells": cells, "value": label or "?", "size": 0.5, **look, "outlineC": _WHITE}
        case Form.OUTSIDE:
            frame = {"baseC": _WHITE, "width": 0.7, "height": 0.7}
            yield outline, {"cells": [_outside(clue, rules)], "value": label, **frame, **look}
        case Form.CAGE if not isinstance(clue, v.Clone | v.SameValues):
            yield "cage", {"cells": cells, "value": label, **look}


def _twins(rules: Rules) -> Iterator[Part]:
    """Groups that match get an outline with the same letter, as all clones are shaded alike."""
    twins = [each for each in rules.constraints if isinstance(each, v.Clone | v.SameValues)]
    cloned = {cells for each in twins if isinstance(each, v.Clone) for cells in (each.first, each.second)}
    for letter, family in zip(itertools.cycle(string.ascii_uppercase), matching_groups(twins)):
        for cells in sorted(family):
            look = {
                "outlineC": _BLACK,
                "fontC": _BLACK,
                "fromConstraint": "Clone" if cells in cloned else OWN,
            }
            yield "cage", {"cells": _names(cells, rules), "value": letter, **look}


def _written(constraint: Constraint, rules: Rules) -> Part:
    key, number = variety_of(constraint).fpuzzles, number_of(constraint)
    cells = _names(constraint.cells, rules)
    value = {} if number is None or key in UNNUMBERED else {"value": str(number)}
    match constraint:
        case v.Arrow(bulb=bulb, shaft=shaft):
            start = min(bulb, key=lambda cell: math.dist(rules.place_of(cell), rules.place_of(shaft[0])))
            return key, {"cells": _names(bulb, rules), "lines": [_names((start, *shaft), rules)]}
        case v.XV(total=total):
            return key if total in constraint.signs else "", {"cells": cells, "value": constraint.noun}
        case v.Indexer(cell=cell):
            return key, {"cells": _names([cell], rules)}
        case v.Quadruple(digits=digits):
            return key, {"cells": cells, "values": list(digits)}
        case v.Clone(first=first):
            return key, {"cells": cells[: len(first)], "cloneCells": cells[len(first) :]}
        case v.LittleKiller():
            direction = direction_of(*v.heading_of(constraint, rules))
            return key, {"cell": _outside(constraint, rules), "direction": direction, "cells": cells} | value
        case v.NoRatio() | v.NoXV():
            return "negative", "ratio" if isinstance(constraint, v.NoRatio) else "xv"
    match key and form_of(constraint, rules):
        case Form.GRID:
            return key, True
        case Form.LINE:
            return key, {"lines": [cells]} | value
        case Form.CELL:
            return key, {"cell": cells[0]}
        case Form.OUTSIDE:
            return key, {"cell": _outside(constraint, rules)} | value
    return key, {"cells": cells} | (value if v.label_of(constraint, rules) else {})


def _names(cells: Sequence[Cell], rules: Rules) -> list[str]:
    return [rules.cell_name(cell).upper() for cell in cells]


def _outside(clue: Constraint, rules: Rules) -> str:
    """Return the name of the place beside the grid where a clue stands."""
    (row, column), (down, right) = rules.place_of(clue.cells[0]), v.heading_of(clue, rules)
    return f"R{row + 1 - down}C{column + 1 - right}"
