"""Saves and game IDs of Solo, in Simon Tatham's collection: `PARAMS:GIVENS[,REGIONS][,CAGES,TOTALS]`."""

import itertools
import re
from collections.abc import Iterator

from strategies import Cell, Position, Rules
from strategies.rules import cells_by_label
from strategies.variants import Cage, grid, jigsaw, with_variant
from strategies.variants.grids import lines_of

from ...language.unreadable import refusal
from ...puzzles.puzzle import Puzzle, with_progress

_LONGEST_RUN = 25  # of open edges in one letter


def read_solo(text: str) -> Puzzle:
    """Read a game ID. Raises `ValueError`.

    >>> print(read_solo("2x2:a1d2b3d3a"))
    .1....2..3....3.
    """
    if "#" in text:
        raise refusal("solo-seed")
    parameters, _, description = text.partition(":")
    shape = re.match(r"(\d+)(?:x(\d+))?", parameters)
    assert shape
    height, width, flags = int(shape[1]), int(shape[2] or 1), parameters[shape.end() :]
    size, is_jigsaw, is_killer = height * width, "j" in flags or min(height, width) == 1, "k" in flags
    rules = grid(size) if is_jigsaw else grid(size, (height, width))
    givens, *parts = description.split(",")
    wanted = (1 if is_jigsaw else 0) + (2 if is_killer else 0)  # the regions; the cages and their totals
    if len(parts) != wanted:
        raise refusal("solo-parts", kind=parameters, wanted=wanted + 1, count=len(parts) + 1)
    if is_jigsaw:
        rules = jigsaw(size, _blocks(parts.pop(0), rules))
    if "x" in flags:
        rules = with_variant(rules, "diagonal")
    if is_killer:
        rules = rules.adding(*_cages(_blocks(parts[0], rules), _numbers(parts[1], rules), rules))
    return Puzzle.from_digits(_numbers(givens, rules), rules=rules)


def _cages(blocks: list[Cell], totals: list[int], rules: Rules) -> Iterator[Cage]:
    for cells in cells_by_label(blocks).values():
        if len(listed := [totals[cell] for cell in cells if totals[cell]]) > 1:
            raise refusal("totals", cell=rules.cell_name(cells[0]))
        yield Cage(tuple(cells), sum(listed) or None)


def read_solo_save(text: str) -> Puzzle:
    """Read a saved game, with the digits that its moves have placed as progress. Raises `ValueError`."""
    fields = re.findall(r"^([A-Z]+) *:\d+:(.*?)\r?$", text, re.MULTILINE)
    told = dict(fields)
    if told.get("GAME", "Solo") != "Solo":
        raise refusal("other-game", game=told["GAME"][:40])
    if not re.match(r"\d\d?(?!\d)", parameters := told.get("CPARAMS", "")) or "DESC" not in told:
        raise refusal("solo-save")
    puzzle = read_solo(f"{parameters}:{told['DESC']}")
    rules, start = puzzle.rules, puzzle.position
    moves = [(key, move) for key, move in fields if key in ("MOVE", "SOLVE", "RESTART")]
    if told.get("STATEPOS", "").isdigit():
        moves = moves[: int(told["STATEPOS"]) - 1]  # the rest are undone
    digits = list(start.digits)
    for key, move in moves:
        if key == "RESTART":
            digits = list(start.digits)
        elif placed := re.fullmatch(r"R(\d\d?),(\d\d?),(\d\d?)", move):
            column, row, digit = map(int, placed.groups())
            if not rules.has_place(row, column) or digit > rules.size:
                raise refusal("solo-save")
            cell = rules.cell_at(row, column)
            digits[cell] = start.digits[cell] or digit
    return with_progress(puzzle, Position.from_digits(digits, rules=rules))


def _numbers(text: str, rules: Rules) -> list[int]:
    numbers: list[int] = []
    for word in re.findall(r"\d{1,6}|[a-z]", text[: 8 * len(rules.cells)]):
        numbers += [int(word)] if word.isdigit() else [0] * (ord(word) - ord("a") + 1)
    if len(numbers) != len(rules.cells):
        raise refusal("solo-cells", count=len(numbers), wanted=len(rules.cells))
    return numbers


def _blocks(text: str, rules: Rules) -> list[Cell]:
    """Return for each cell the first cell of the block that the walls put it in."""
    edges = [edge for line in lines_of(rules.size) for edge in itertools.pairwise(line.cells)]
    is_open: list[bool] = []
    for sign in text[: len(edges) + 2]:
        run = max(0, ord(sign) - ord("a") + 1)
        is_open += [True] * _LONGEST_RUN if run > _LONGEST_RUN else [True] * run + [False]
    if len(is_open) != len(edges) + 1 or not re.fullmatch("[a-z_]+", text):
        raise refusal("solo-walls")
    leader = list(rules.cells)

    def first(cell: Cell) -> Cell:
        while leader[cell] != cell:
            cell = leader[cell]
        return cell

    for edge, joins in zip(edges, is_open, strict=False):
        if joins:
            low, high = sorted(map(first, edge))
            leader[high] = low
    return list(map(first, rules.cells))
