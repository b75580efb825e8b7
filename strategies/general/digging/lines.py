"""Thermometers, arrows and dots that fit a solution. No two lines share a cell, and none crosses another."""

from collections.abc import Callable, Sequence

from ...rules import Cell, Rules
from ...variants import Arrow, Difference, NonConsecutive, Ratio, Thermometer
from ...variants.clue import Form
from ...variants.places import Spot, spots_of, ways_on

Line = tuple[Cell, ...]

SHORTEST, LONGEST_THERMOMETER, LONGEST_ARROW = 3, 6, 5
TRIES = 8  # for each cell of the grid


class Lines:
    def __init__(self, size: int, solution: Sequence[int], below: Callable[[int], int], kinds: int) -> None:
        """The kinds of line share out two fifths of the grid."""
        self._size, self._digits, self._below = size, solution, below
        self._share = 2 * len(solution) // (5 * max(kinds, 1))
        self._grid = Rules(size, ())
        self._taken: set[Cell] = set()
        self._spots: set[Spot] = set()  # that lines pass through

    def thermometers(self) -> list[Thermometer]:
        """Small steps make long thermometers, and those say the most."""
        digits, stride = self._digits, max(2, self._size // 3)

        def rises(line: Line, cell: Cell) -> bool:
            return len(line) < LONGEST_THERMOMETER and 0 < digits[cell] - digits[line[-1]] <= stride

        return [Thermometer(line) for line in self._lines(rises, lambda line: True)]

    def arrows(self) -> list[Arrow]:
        digits = self._digits

        def rest(line: Line) -> int:
            return 2 * digits[line[0]] - sum(digits[cell] for cell in line)

        def fits(line: Line, cell: Cell) -> bool:
            return len(line) < LONGEST_ARROW and digits[cell] <= rest(line)

        return [Arrow(line[:1], line[1:]) for line in self._lines(fits, lambda line: not rest(line))]

    def dots(self) -> list[Difference | Ratio]:
        """Return every one that holds, but for those between two cells on lines."""
        dots: list[Difference | Ratio] = []
        for pair in NonConsecutive(self._size).pairs:
            low, high = sorted(self._digits[cell] for cell in pair)
            if not self._taken.issuperset(pair) and high in (low + 1, 2 * low):
                is_black = self._below(2) if high == 2 else high == 2 * low
                dots.append(Ratio(pair) if is_black else Difference(pair))
        return dots

    def _lines(self, may_take: Callable[[Line, Cell], bool], is_whole: Callable[[Line], bool]) -> list[Line]:
        """The first quarter of the tries is kept for longer lines."""
        lines, covered, cells = [], 0, len(self._digits)
        for turn in range(TRIES * cells):
            if covered >= self._share:
                break
            line = self._walk(self._below(cells), may_take)
            if len(line) >= SHORTEST + (4 * turn < TRIES * cells) and is_whole(line):
                lines.append(line)
                covered += len(line)
                self._taken.update(line)
                self._spots |= spots_of(Form.LINE, line, self._grid)
        return lines

    def _walk(self, start: Cell, may_take: Callable[[Line, Cell], bool]) -> Line:
        line: Line = (start,)
        while start not in self._taken:
            ways = [
                cell
                for cell in ways_on(Form.LINE, line, self._grid)
                if may_take(line, cell)
                and self._spots.isdisjoint(spots_of(Form.LINE, (line[-1], cell), self._grid))
            ]
            if not ways:
                break
            line += (ways[self._below(len(ways))],)
        return line
