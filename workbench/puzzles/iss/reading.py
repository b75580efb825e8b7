"""From the text to a puzzle: items that hold others are unfolded, and the givens are set apart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from strategies import Candidate, Cell, Constraint, House, Rules, variants as v
from strategies.relations import MOST_RELATIONS

from ...language.unreadable import cause_in, refusal
from ..alphabets import parse_alphabet
from .arguments import Item, cells_by_name, cells_in, names_of, number_in
from .codes import flags_in
from .items import OF_THE_PUZZLE, TIED_RANK, meaning_of
from .outline import OF_THE_GRID, Outline, read_outline
from .stand_ins import stand_ins

DEEPEST = 20  # of items within items
_NO_CLUES = frozenset([*OF_THE_GRID, *OF_THE_PUZZLE])
_HOLDERS = ("Or", "And", "Replicate")
_WITH_A_CODE = ("Pair", "PairX", "Binary", "BinaryX", "Regex", "NFA")


class IssPuzzle(NamedTuple):
    rules: Rules
    digits: list[int]
    struck: list[Candidate]
    alphabet: str


class _Node(NamedTuple):
    item: Item
    children: list["_Node"]


def parse_iss(text: str) -> IssPuzzle:
    """Return the rules and the start that some items give. Raises `ValueError`.

    >>> start = parse_iss(".Shape~4x4 .Cage~3~R1C1~R1C2 .~R4C4_2")
    >>> start.rules.constraints, start.digits[-1]
    ((Cage(cells=(0, 1), total=3),), 2)
    """
    tops = _tree("".join(uncommented(text).split()))
    named = _by_name(tops)
    outline = read_outline(named)
    board, nodes = outline.board, _unfolded(tops, outline.board)
    clues = (node for node in nodes if node.item[0] not in _NO_CLUES)
    more = [each for node in clues for each in _read(node, outline)]
    if named["StrictKropki"]:
        more += v.bans_beside(more, board, "difference", "ratio")
    if named["StrictXV"]:
        more += v.bans_beside(more, board, "xv")
    alphabet = "".join(parse_alphabet("".join(arguments)) for arguments in named["Alphabet"])
    if len(alphabet) not in (0, board.size):
        raise refusal("iss-alphabet", size=board.size)
    rules = board.adding(*more)
    givens = (given for item, _ in nodes if not item[0] for given in item if given)
    return IssPuzzle(rules, *_start(givens, rules), alphabet)


def uncommented(text: str) -> str:
    return re.sub(r"(?:^|\s)#.*", "", text) if "#" in text else text


def read_item(text: str, board: Rules) -> Sequence[House | Constraint]:
    """Return what one item adds to a grid. It may have spaces, or lack its dot. Raises `ValueError`."""
    nodes = _unfolded(_tree("".join(text.split())), board)
    return [each for node in nodes for each in _read(node, Outline(board))]


def _tree(text: str) -> list[_Node]:
    may_tie = ".FullRankTies~any" in text
    open_lists: list[list[_Node]] = [[]]
    for item in (each.split("~") for each in text.split(".") if each):
        if item[0] == "End":
            open_lists.pop()
        else:
            item[0] = TIED_RANK if may_tie and item[0] == "FullRank" else item[0]
            open_lists[-1].append(node := _Node(item, []))
            if item[0] in _HOLDERS:
                open_lists.append(node.children)
        if not 0 < len(open_lists) <= DEEPEST:
            raise refusal("nested" if open_lists else "iss-end")
    if len(open_lists) > 1:
        raise refusal("iss-end")
    return open_lists[0]


def _by_name(nodes: Iterable[_Node]) -> defaultdict[str, list[Item]]:
    named = defaultdict(list)
    for (name, *arguments), _ in nodes:
        named[name].append(arguments)
    return named


def _unfolded(nodes: Iterable[_Node], board: Rules) -> list[_Node]:
    """Return items that must all hold, with none left that is an `And` or a `Replicate`."""
    flat: list[_Node] = []
    for node in nodes:
        if node.item[0] == "Or":
            branches = [_Node(["And"], _unfolded([each], board)) for each in node.children]
            flat.append(_Node(node.item, branches))
        elif node.item[0] == "And" and node.item[1:] and _stands_in(node, board):
            flat.append(_Node(node.item[1:], []))
        elif node.item[0] in _HOLDERS:
            inner = _unfolded(node.children, board)
            if misplaced := [name for (name, *_), _ in inner if name and name in _NO_CLUES]:
                raise refusal("iss-inside", name=misplaced[0])
            flat += inner if node.item[0] == "And" else _copies(node.item[1:], inner, board)
        else:
            flat.append(node)
    return flat


def _stands_in(node: _Node, board: Rules) -> bool:
    """Tell whether the items in an `And` say just what the clue in its arguments does."""
    try:
        (clue,) = meaning_of(node.item[1:], Outline(board))
    except (ValueError, TypeError):
        return False
    return not isinstance(clue, House) and stand_ins(clue, board) == [child.item for child in node.children]


def _copies(arguments: Item, template: list[_Node], board: Rules) -> Iterator[_Node]:
    """Return the template once for each target, moved as far as the target is from the origin."""
    code, origin_name = [*arguments, "", ""][:2]
    (origin,), offsets, names = cells_in([origin_name or "R1C1"], board), flags_in(code), names_of(board)
    if len(offsets) * _count(template) > MOST_RELATIONS:
        raise refusal("iss-copies", most=MOST_RELATIONS)

    def group_of(cell: Cell) -> range:
        return board.cells_of(extra) if (extra := board.extra_of(cell)) else board.grid_cells

    def moved(argument: str, target: Cell) -> str:
        name, mark, digits = argument.partition("_")
        if (cell := cells_by_name(board).get(name.upper())) is None:
            return argument
        places = zip(*map(board.place_of, (cell, target, origin)), strict=True)
        place = [own + there - here for own, there, here in places]
        fits = board.has_place(*place) and board.cell_at(*place) in group_of(target)
        if not fits or cell not in group_of(origin):
            raise refusal("iss-copy", name=name, target=names[target])
        return names[board.cell_at(*place)] + mark + digits

    def copy(node: _Node, target: Cell) -> _Node:
        kept = 2 if node.item[0] in _WITH_A_CODE else 1
        item = node.item[:kept] + [moved(argument, target) for argument in node.item[kept:]]
        return _Node(item, [copy(child, target) for child in node.children])

    if offsets and origin + offsets[-1] not in board.cells:
        raise refusal("iss-code")
    return (copy(node, origin + offset) for offset in offsets for node in template)


def _count(nodes: list[_Node]) -> int:
    return sum(1 + _count(node.children) for node in nodes)


def _read(node: _Node, outline: Outline) -> Sequence[House | Constraint]:
    if node.item[0] == "Or":
        return _choice(
            [[each for part in branch.children for each in _read(part, outline)] for branch in node.children]
        )
    try:
        if node.item[0] == "":
            listed = (_listed(given, outline.board) for given in node.item[1:] if given)
            return [v.OneOf(cell, frozenset(digits)) for cell, digits in listed]
        return meaning_of(node.item, outline)
    except (ValueError, TypeError) as error:
        raise refusal("within", part=f".{'~'.join(node.item)[:40]}", cause=cause_in(error)) from None


def _choice(branches: list[list[House | Constraint]]) -> list[Constraint]:
    if not branches:
        return [v.OneOf(0, frozenset())]
    for house in (each for branch in branches for each in branch if isinstance(each, House)):
        raise refusal("iss-inside", name=str(house))
    constraints = tuple(tuple(each for each in branch if not isinstance(each, House)) for branch in branches)
    return [v.AnyOf(constraints)] if any(constraints) else []


def _listed(given: str, rules: Rules) -> tuple[Cell, list[int]]:
    """Return a cell, and the face values that it may hold."""
    name, *listed = given.split("_")
    (cell,), values = cells_in([name], rules), list(map(number_in, listed))
    if not set(values) <= set(rules.faces):
        raise refusal("iss-digit", given=given[:40], lowest=rules.lowest, size=rules.faces[-1])
    if rules.shown_at(cell) != cell:
        raise refusal("iss-region-number", name=name)
    return cell, values


def _start(givens: Iterable[str], rules: Rules) -> tuple[list[int], list[Candidate]]:
    """One digit is a given, and any other number of them are candidates."""
    digits, struck = [0] * len(rules.cells), []
    for given in givens:
        cell, faces = _listed(given, rules)
        values = list(map(rules.stored, faces))
        if len(values) == 1 and digits[cell] in (0, values[0]):
            digits[cell] = values[0]
        elif len(values) == 1:
            raise refusal("iss-givens", cell=rules.cell_name(cell))
        else:
            struck += [Candidate(cell, digit) for digit in rules.digits if digit not in values]
    for cell, digit in struck:
        if digits[cell] == digit:
            raise refusal("iss-candidates", cell=rules.cell_name(cell))
    return digits, struck
