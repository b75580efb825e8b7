"""The backtracker of the textbooks: take the cells in order, and try the digits from 1 up.

It draws no conclusions, so a puzzle with few clues in its first rows can take it hours.
"""

from collections import defaultdict
from collections.abc import Iterator

from strategies import Cell
from strategies.relations import Relation, relations_in

from ..puzzle import Puzzle
from .engine import Engine, Enumeration, allowed_digits, digits_in, grid_text

EMPTY = 0


class Textbook(Engine):
    effort_unit = "placements"
    holds_gil = True

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        rules, grid = puzzle.rules, list(digits_in(puzzle.givens))
        empty_cells = [cell for cell in rules.cells if grid[cell] == EMPTY]
        allowed = [allowed_digits(puzzle, cell) for cell in rules.cells]
        due: defaultdict[Cell | None, list[Relation]] = defaultdict(list)  # by the last cell to be filled
        for constraint in rules.constraints:
            for relation in relations_in(constraint):
                due[max((cell for cell in relation.cells if grid[cell] == EMPTY), default=None)].append(
                    relation
                )

        def digits_seen_from(cell: Cell) -> set[int]:
            return {grid[peer] for peer in rules.peers[cell]}

        def keeps(relations: list[Relation]) -> bool:
            return all(relation.holds([grid[cell] for cell in relation.cells]) for relation in relations)

        def completions(empty_cells: list[Cell]) -> Iterator[str]:
            if not empty_cells:
                yield grid_text(grid)
                return
            self.check_time()
            cell, rest = empty_cells[0], empty_cells[1:]
            taken = digits_seen_from(cell)
            for digit in allowed[cell]:
                if digit not in taken:
                    grid[cell] = digit
                    enumeration.effort += 1
                    if cell not in due or keeps(due[cell]):
                        yield from completions(rest)
            grid[cell] = EMPTY

        if any(grid[cell] in digits_seen_from(cell) for cell in rules.cells if grid[cell] != EMPTY):
            return
        for solution in completions(empty_cells) if keeps(due[None]) else ():
            enumeration.add(solution)
            if enumeration.is_enough:
                return
