"""The puzzle as a MiniZinc model, which prints each solution as a line."""

from collections.abc import Iterable, Iterator, Sequence

from strategies import Allowed, Automaton, Distinct, Linear
from strategies.problem import FALSE, TRUE, FlatRelation, problem_for
from strategies.relations import Connected, Partition

from ..puzzles.puzzle import Puzzle
from .engine import allowed_digits


def minizinc_text(puzzle: Puzzle) -> str:
    rules, size = puzzle.rules, puzzle.rules.size
    problem, count = problem_for(rules), len(rules.grid_cells)
    others = len(problem.variables) - count
    if rules.holes:
        outline, names = f"1..{count}", [f"grid[{cell + 1}]" for cell in rules.grid_cells]
    else:
        outline = f"1..{rules.rows}, 1..{rules.columns}"
        names = [f"grid[{row + 1},{column + 1}]" for row, column in map(rules.place_of, rules.grid_cells)]
    names += [f"unseen[{number}]" for number in range(1, others + 1)]
    lines = [
        'include "alldifferent.mzn";',
        'include "table.mzn";',
        f"array[{outline}] of var 1..{size}: grid;",
    ]
    if others:
        lines.append(f"array[1..{others}] of var 1..{size}: unseen;")
    for cell, name in enumerate(names):
        digits = allowed_digits(puzzle, cell) if cell in rules.cells else [FALSE, TRUE]
        if len(digits) == 1:
            lines.append(f"constraint {name} = {digits[0]};")
        elif len(digits) < size:
            lines.append(f"constraint {name} in {{{_listed(digits)}}};")
    for number, relation in enumerate(problem.relations()):
        lines += _items(relation, [names[cell] for cell in relation.cells], size, f"state{number}")
    symbols = _listed(f'"{symbol}"' for symbol in puzzle.symbols)
    # MiniZinc drops a solution whose output it has seen, so the extras are shown too.
    extras = len(rules.cells) - count
    unseen = f' ++ [" ", show(unseen[1..{extras}])]' if extras else ""
    lines += [
        "solve :: int_search(array1d(grid), dom_w_deg, indomain_min) satisfy;",
        f'output [[{symbols}][fix(digit)] | digit in array1d(grid)]{unseen} ++ ["\\n"];',
    ]
    return "\n".join([*lines, ""])


def _items(relation: FlatRelation, cells: list[str], size: int, states: str) -> Iterator[str]:
    match relation:
        case _ if not cells:
            yield f"constraint {str(relation.holds([])).lower()};"
        case Distinct():
            yield f"constraint alldifferent([{_listed(cells)}]);"
        case Linear() if relation.is_in_reach(size):
            terms = zip(relation.weights, cells, strict=True)
            total = " + ".join(cell if weight == 1 else f"{weight} * {cell}" for weight, cell in terms)
            yield f"constraint {total} = {relation.total};"
        case Allowed() if rows := relation.rows(size):
            yield _table(cells, rows)
        case Automaton() if all(layers := relation.layers(size)):
            last = max(state for moves in layers for state, _, _ in moves)
            yield f"array[0..{len(cells)}] of var 0..{last}: {states};"
            for place, (cell, moves) in enumerate(zip(cells, layers, strict=True)):
                yield _table([f"{states}[{place}]", cell, f"{states}[{place + 1}]"], moves)
        case Connected():
            yield from _piece(relation, cells, states)
        case Partition():
            digits, labels = cells[: len(relation.members)], cells[len(relation.members) :]
            pairs = (f"{size} * {label} + {digit}" for label, digit in zip(labels, digits, strict=True))
            yield f"constraint alldifferent([{_listed(pairs)}]);"
            for label, piece in relation.pieces.items():
                yield from _piece(piece, labels, f"{states}_{label}")
        case _:
            yield "constraint false;"  # no digits can keep it


def _piece(piece: Connected, cells: list[str], distances: str) -> Iterator[str]:
    """Each member has its distance from the first, and every other cell is far from it."""
    far, members = piece.count or len(cells), f"{distances}_members"
    tests = (f"{cell} in {{{_listed(sorted(piece.digits))}}}" for cell in cells)
    yield f"array[1..{len(cells)}] of var bool: {members} = [{_listed(tests)}];"
    yield f"array[1..{len(cells)}] of var 0..{far}: {distances};"
    yield f"constraint sum({members}) {'> 0' if piece.count is None else f'= {piece.count}'};"
    for place, others in enumerate(piece.neighbours, 1):
        nearest = _listed([far, *(f"{distances}[{other + 1}]" for other in others)])
        own, is_later = f"{distances}[{place}]", f"exists(i in 1..{place - 1})({members}[i])"
        yield f"constraint {members}[{place}] <-> {own} < {far};"
        yield f"constraint {members}[{place}] -> {own} = {is_later} * (min([{nearest}]) + 1);"


def _table(variables: Sequence[str], rows: Iterable[Sequence[int]]) -> str:
    return f"constraint table([{_listed(variables)}], [|{'|'.join(map(_listed, rows))}|]);"


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
