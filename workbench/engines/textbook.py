"""The backtracker of the textbooks: take the cells in order, and try the digits from 1 to 9.

It draws no conclusions, so a puzzle with few clues in its first rows can take it hours.
"""

from collections.abc import Iterator

from strategies import PEERS, Cell

from ..puzzle import Puzzle
from .engine import Engine, Enumeration, allowed_digits

EMPTY = 0


class Textbook(Engine):
    effort_unit = "placements"
    holds_gil = True

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        grid = [EMPTY if given == "." else int(given) for given in puzzle.givens]
        allowed = [allowed_digits(puzzle, cell) for cell in range(81)]

        def digits_seen_from(cell: Cell) -> set[int]:
            return {grid[peer] for peer in PEERS[cell]}

        def completions(empty_cells: list[Cell]) -> Iterator[str]:
            if not empty_cells:
                yield "".join(map(str, grid))
                return
            self.check_time()
            cell, rest = empty_cells[0], empty_cells[1:]
            taken = digits_seen_from(cell)
            for digit in allowed[cell]:
                if digit not in taken:
                    grid[cell] = digit
                    enumeration.effort += 1
                    yield from completions(rest)
            grid[cell] = EMPTY

        if any(grid[cell] in digits_seen_from(cell) for cell in range(81) if grid[cell] != EMPTY):
            return
        for solution in completions([cell for cell in range(81) if grid[cell] == EMPTY]):
            enumeration.add(solution)
            if enumeration.is_enough:
                return
