"""From a puzzle to its line."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any

from strategies import Constraint, Position, Rules, variants as v
from strategies.rules import digits_in
from strategies.variants.clue import Form, drawn_cells, form_of, is_built_in, number_of
from strategies.variants.outside import direction_of

from ..alphabets import restricted_cells
from ..clue_table import variety_of
from .arguments import Item, escaped, line_name, names_of, segment_names
from .codes import machine_code, pairs_code, pattern_code
from .items import EXACT, TAKEN, TIED_RANK, entropic_pattern, meaning_of
from .outline import Outline, outline_items
from .stand_ins import merged, stand_ins


def write_iss(givens: str, restricted: Position | None, rules: Rules, alphabet: str) -> str:
    """Return the line that `parse_iss` reads back.

    It begins with the shape, which tells it from the line before.
    """
    names, (grid_items, outline) = names_of(rules), outline_items(rules)
    items, constraints = list(grid_items), list(rules.constraints)
    has_bans = any(isinstance(each, v.NoRatio | v.NoXV) for each in constraints)
    for name, kinds in (("StrictKropki", ("difference", "ratio")), ("StrictXV", ("xv",))):
        bans = v.bans_beside(constraints, rules, *kinds) if has_bans else []
        if bans and all(ban in constraints for ban in bans):
            items.append([name])
            constraints = [each for each in constraints if each not in bans]
    items += merged([_for_both(constraint, *outline) for constraint in constraints])
    filled = [f"{names[cell]}_{rules.face(digit)}" for cell, digit in enumerate(digits_in(givens)) if digit]
    if restricted:
        filled += _restrictions(restricted)
    if filled:
        items.append(["", *filled])
    if alphabet:
        items.append(["Alphabet", alphabet])
    text = _text(items)
    if f".{TIED_RANK}~" in text and ".FullRank~" not in text:
        return text.replace(f".{TIED_RANK}~", ".FullRank~") + ".FullRankTies~any"
    return text


def _restrictions(position: Position) -> Iterator[str]:
    """Yield the candidates of each cell that has lost some. A lone one comes twice, unlike a given."""
    rules = position.rules
    for cell, faces in restricted_cells(position).items():
        yield _joined([names_of(rules)[cell], *(faces if faces[1:] else 2 * faces)])


def _text(items: Iterable[Item]) -> str:
    return "".join("." + "~".join(item) for item in items)


def _for_both(constraint: Constraint, board: Rules, box_cells: int = 0) -> Item:
    """Give a constraint's item, in a form that ISS reads too if there is one."""
    item = item_for(constraint, board, box_cells)
    is_ours = item[0].removeprefix(EXACT) == type(constraint).__name__ and item[0] not in TAKEN
    inner = stand_ins(constraint, board) if is_ours else None
    return item if inner is None else f"And~{'~'.join(item)}{_text(inner)}.End".split("~")


def item_text(constraint: Constraint, board: Rules) -> str:
    """Return a constraint's item as a user would type it."""
    return _text([item_for(constraint, board)])


def item_for(constraint: Constraint, board: Rules, box_cells: int = 0) -> Item:
    """Return ISS's own item, if that reads back as just this constraint.

    An `Or` comes with the items in it.
    """
    if general := _general_item(constraint, board):
        return general
    if constraint.cells and is_built_in(constraint):
        with contextlib.suppress(ValueError):
            usual = list(map(str, _usual_item(constraint, board)))
            if usual and list(meaning_of(usual, Outline(board, box_cells))) == [constraint]:
                return usual
    return _class_item(constraint, board)


def _general_item(constraint: Constraint, board: Rules) -> Item:
    """A function cannot be read back, but its table can, and that means the same."""
    match constraint:
        case v.AnyOf(branches=branches):
            return f"Or{''.join(_branch_text(branch, board) for branch in branches)}.End".split("~")
        case v.Pair(label=label, cells=cells) if is_built_in(constraint):
            name = "PairX" if isinstance(constraint, v.AllPairs) else "Pair"
            code = pairs_code(constraint.allows, board.faces)
            return [name, code, f"_{escaped(label)}", *segment_names([cells], board)]
        case v.Nfa(label=label, segments=segments):
            if (packed := machine_code(constraint.machine, board.faces)) is not None:
                return ["NFA", packed, f"_{escaped(label)}", *segment_names(segments, board)]
    return []


def _branch_text(branch: Sequence[Constraint], board: Rules) -> str:
    text = _text(_part_item(part, board) for part in branch)
    return text if len(branch) == 1 else f".And{text}.End"


def _part_item(part: Constraint, board: Rules) -> Item:
    if isinstance(part, v.OneOf) and part.digits <= set(board.faces):
        return ["", _joined([names_of(board)[part.cell], *sorted(part.digits)])]
    return _for_both(part, board)


def _usual_item(constraint: Constraint, board: Rules) -> list[object]:
    number, name_of = number_of(constraint), names_of(board)
    names = [name_of[cell] for cell in constraint.cells]
    match constraint:
        case v.Arrow(bulb=bulb):
            return ["Arrow", *names] if len(bulb) == 1 else ["PillArrow", len(bulb), *names]
        case v.XV():
            return [constraint.noun, *names]
        case v.Clone() | v.SameValues():
            return ["SameValues", 2, *names]
        case v.Quadruple(digits=digits):
            return ["Quad", names[0], *digits]
        case v.LittleKiller():
            return _little_killer_item(constraint, names, board)
        case v.Sandwich():
            return ["Sandwich", number, line_name(constraint.cells, board)]
        case v.Indexer(cell=cell, kind=kind):
            return ["Indexing", kind[0].upper(), name_of[cell]]
        case v.Entropic() if board.size != 9:
            return ["Regex", pattern_code(entropic_pattern(board.size)), *names]
        case v.Regex(pattern=pattern):
            return ["Regex", pattern_code(pattern), *names]
        case v.WeightedSum(weights=weights):
            return ["Sum", _joined([number, "=", *weights]), *names]
        case v.SumLine(is_loop=True):
            return ["SumLine", number, *names, "LOOP"]
        case v.LookAndSay(digits=digits):
            return ["LookAndSay", "".join(map(str, digits)), *names]
        case v.Contains(digits=digits):
            return ["ContainExact" if constraint.is_exact else "ContainAtLeast", _joined(digits), *names]
        case v.EqualSums(pieces=pieces):
            return ["EqualSum", *segment_names(pieces, board)]
        case v.NoRankTies():
            return ["FullRankTies", "none"]
        case v.ConnectedValues(digits=digits, count=count):
            group = extra.name if (extra := board.extra_of(constraint.cells[0])) else ""
            return ["ConnectedValues", group, _joined(sorted(digits)), *filter(None, [count])]
        case v.Chaos():
            return ["ChaosConstruction"]
        case v.ChaosCount(offset=offset):
            return ["ChaosCount", names[0], offset, *names[1:]]
        case v.ChaosArrow(offset=offset, arms=arms):
            return ["ChaosArrow", names[0], offset, *segment_names(arms, board)]
    variety, line = variety_of(constraint), drawn_cells(constraint)
    match variety.iss and form_of(constraint, board):
        case Form.GRID:
            return [variety.iss]
        case Form.OUTSIDE:
            numbers = ["", number] if line[0] > line[-1] else [number]  # from the near end and the far one
            return [variety.iss, line_name(line, board), *numbers]
        case Form.LINE | Form.CAGE if variety.kind.number_field:
            return [variety.iss, number or 0, *names]
    return [variety.iss, *names] if variety.iss else []


def _little_killer_item(clue: v.LittleKiller, names: Item, board: Rules) -> list[object]:
    """ISS has an item for one end of each longer diagonal. Any other is a sum that notes its direction."""
    (row, column), (down, right) = board.place_of(clue.cells[0]), v.heading_of(clue, board)
    is_inside = 0 < row < board.rows - 1, 0 < column < board.columns - 1
    is_known = {
        (1, 1): column == 0,
        (1, -1): row == 0,
        (-1, -1): column == board.columns - 1 and is_inside[0],
        (-1, 1): row == board.rows - 1 and is_inside[1],
    }
    if names[1:] and is_known.get((down, right)):
        return ["LittleKiller", clue.total, names[0]]
    return ["Sum", f"{clue.total}_{direction_of(down, right)}", *names]


def _joined(values: Iterable[object]) -> str:
    return "_".join(map(str, values))


def _class_item(constraint: Constraint, board: Rules) -> Item:
    name, keyed = type(constraint).__name__, list[str]()
    values: list[Any] = [constraint.cells, getattr(constraint, "__dict__", {})]
    if dataclasses.is_dataclass(constraint):
        fields = [(field, getattr(constraint, field.name)) for field in dataclasses.fields(constraint)]
        values = [value for field, value in fields if not field.kw_only]
        keyed = [
            f"{each.name}={_literal(value)}"
            for each, value in fields
            if each.kw_only and value != each.default
        ]
    cells = []
    if isinstance(constraint, v.Clue) or getattr(constraint, "form", None) is Form.CELL:
        first, *values = values
        cells = [names_of(board)[cell] for cell in (first if isinstance(first, tuple) else [first])]
    name = EXACT + name if name in TAKEN else name
    return [*map(escaped, [name, *map(_literal, values), *keyed]), *cells]


def _literal(value: object) -> str:
    if isinstance(value, Integral) and not isinstance(value, int):  # such as NumPy's
        return str(value)
    if isinstance(value, frozenset):
        return "{" + ",".join(sorted(map(_literal, value))) + "}" if value else "set()"
    return f"({''.join(_literal(item) + ',' for item in value)})" if isinstance(value, tuple) else repr(value)
