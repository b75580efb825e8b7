"""The backtracker of the textbooks, with the three choices that they discuss.

By default it takes the cells in order, tries the digits from 1 up and draws no conclusions, so a puzzle
with few clues in its first rows can take it hours.
"""

import functools
from collections.abc import Iterator
from typing import ClassVar

from strategies import Cell, Distinct, Position
from strategies.relations import AnyRelation, told_relations
from strategies.rules import digits_in, grid_text

from ..puzzles.puzzle import Puzzle
from .engine import Engine, Enumeration, Settings, allowed_digits
from .own_parts import OwnPart
from .search_tree import Outcome, SearchTree

EMPTY = 0

Grid = list[int]
Domains = list[int]  # for each empty cell, a bit for each digit that is left; 0 for a filled one
Placement = tuple[Cell, int]


@functools.lru_cache(maxsize=1 << 14)
def _digits_of(domain: int) -> frozenset[int]:
    return frozenset(digit for digit in range(domain.bit_length()) if domain >> digit & 1)


class Textbook(Engine):
    effort_unit = "placements"
    holds_gil = True
    settings: ClassVar[Settings] = {
        "order": ("first-cell", "fewest-candidates", "fewest-options"),
        "values": ("ascending", "descending", "least-constraining"),
        "propagation": ("none", "forward", "naked-singles", "singles"),
    }

    def __init__(self, order: str | OwnPart, values: str | OwnPart, propagation: str | OwnPart) -> None:
        super().__init__()
        self._choices = order, values, str(propagation)

    def explore(self, puzzle: Puzzle, enumeration: Enumeration) -> None:
        tree, most = _Tree(puzzle, *self._choices), enumeration.limits.tree_nodes
        record, enumeration.backtracks = SearchTree(most) if most else None, 0

        def completions(grid: Grid, domains: Domains, is_alive: bool) -> Iterator[str]:
            self.check_time()
            empty = grid.count(EMPTY) if record else 0
            is_alive = is_alive and tree.propagate(grid, domains)
            is_solved = is_alive and EMPTY not in grid
            branches = tree.branches(grid, domains) if is_alive and not is_solved else []
            if record:
                outcome = Outcome.SOLUTION if is_solved else Outcome.BRANCH if branches else Outcome.DEAD_END
                record.settle(outcome, empty - grid.count(EMPTY), len(branches))
            if is_solved:
                yield grid_text(grid)
            elif not branches:
                enumeration.backtracks = (enumeration.backtracks or 0) + 1
            for cell, digit in branches:
                enumeration.effort += 1
                after, left = grid.copy(), domains.copy()
                if record:
                    record.enter((cell, digit))
                yield from completions(after, left, tree.place(after, left, cell, digit))
                if record:
                    record.leave()

        try:
            for solution in completions(*tree.root()):
                enumeration.add(solution)
                if enumeration.is_enough:
                    return
        finally:
            if record:
                record.finish()
                enumeration.tree = list(record.nodes.values())


class _Tree:
    """This holds the shape of one puzzle's search: where it branches, and what is concluded at each node."""

    def __init__(self, puzzle: Puzzle, order: str | OwnPart, values: str | OwnPart, propagation: str) -> None:
        self._puzzle, self._order, self._values, self._propagation = puzzle, order, values, propagation
        rules = puzzle.rules
        self._digits, peers = rules.digits, list(rules.peers)
        self._all_relations = [relation for relation, _ in told_relations(rules)]
        self._shift = rules.face(0)
        self._relations: list[list[AnyRelation]] = [[] for _ in rules.cells]
        for relation in self._all_relations:
            for cell in set(relation.cells):
                self._relations[cell].append(relation)
                if isinstance(relation, Distinct):
                    peers[cell] |= set(relation.cells) - {cell}
        self._peers = list(map(tuple, peers))

    def root(self) -> tuple[Grid, Domains, bool]:
        """Return the grid with the givens placed, its domains, and whether they keep the rules."""
        puzzle, cells = self._puzzle, self._puzzle.rules.cells
        grid = [EMPTY] * len(cells)
        domains = [sum(1 << digit for digit in allowed_digits(puzzle, cell)) for cell in cells]
        givens = [(cell, digit) for cell, digit in enumerate(digits_in(puzzle.givens)) if digit]
        is_alive = all(self._revise(each, grid, domains) for each in self._all_relations)
        return grid, domains, is_alive and all(self.place(grid, domains, *given) for given in givens)

    def place(self, grid: Grid, domains: Domains, cell: Cell, digit: int) -> bool:
        """Place a digit, and tell whether the rules still hold."""
        if not domains[cell] >> digit & 1:
            return False
        grid[cell], domains[cell], others = digit, 0, ~(1 << digit)
        for peer in self._peers[cell]:
            domains[peer] &= others
        relations = self._relations[cell]
        return not relations or all(self._revise(each, grid, domains) for each in relations)

    def propagate(self, grid: Grid, domains: Domains) -> bool:
        """Place what is forced, and tell whether that meets no contradiction."""
        while self._propagation != "none" and EMPTY in grid:
            forced = self._fewest(grid, domains, in_houses=self._propagation == "singles")
            if len(forced) != 1 or self._propagation == "forward":
                return bool(forced)
            if not self.place(grid, domains, *forced[0]):
                return False
        return True

    def branches(self, grid: Grid, domains: Domains) -> list[Placement]:
        """Return placements of which each solution has exactly one, in the order to try them."""
        if isinstance(self._order, OwnPart):
            options = self._candidates(domains, self._own_cell(self._order, self._position(grid, domains)))
        elif self._order == "first-cell":
            options = self._candidates(domains, grid.index(EMPTY))
        else:
            options = self._fewest(grid, domains, in_houses=self._order == "fewest-options")
        if isinstance(self._values, OwnPart) and len(options) > 1 and options[0][0] == options[1][0]:
            return self._own_values(self._values, self._position(grid, domains), options[0][0])
        if self._values == "least-constraining":
            options.sort(key=lambda each: sum(domains[peer] >> each[1] & 1 for peer in self._peers[each[0]]))
        return options[::-1] if self._values == "descending" else options

    def _position(self, grid: Grid, domains: Domains) -> Position:
        return Position(tuple(grid), tuple(map(_digits_of, domains)), rules=self._puzzle.rules)

    def _own_cell(self, order: OwnPart, position: Position) -> Cell:
        cell = order(position)
        if cell not in position.rules.cells or position.digits[cell]:
            raise LookupError(f"its order of variables gave {cell!r:.40}, which is not an empty cell")
        return int(cell)

    def _own_values(self, order: OwnPart, position: Position, cell: Cell) -> list[Placement]:
        """An order that dropped a digit would lose solutions."""
        digits, due = list(order(position, cell)), sorted(position.candidates[cell])
        if sorted(digits) != due:
            raise LookupError(f"its order of values gave {digits!r:.80} for the candidates {due}")
        return [(cell, int(digit)) for digit in digits]

    def _revise(self, relation: AnyRelation, grid: Grid, domains: Domains) -> bool:
        """Test a relation whose cells are filled. Checking forward, narrow its last empty cell."""
        empty = {cell for cell in relation.cells if grid[cell] == EMPTY}
        if len(empty) == 1 and self._propagation != "none":
            for last, digit in self._candidates(domains, empty.copy().pop()):
                if not relation.holds([(grid[cell] or digit) + self._shift for cell in relation.cells]):
                    domains[last] ^= 1 << digit
        return bool(empty) or relation.holds([grid[cell] + self._shift for cell in relation.cells])

    def _candidates(self, domains: Domains, cell: Cell) -> list[Placement]:
        domain = domains[cell]
        return [(cell, digit) for digit in self._digits if domain >> digit & 1]

    def _fewest(self, grid: Grid, domains: Domains, *, in_houses: bool) -> list[Placement]:
        """Return the shortest list of options: a cell's candidates, or a digit's places in a house."""
        _, cell = min((domain.bit_count(), cell) for cell, domain in enumerate(domains) if not grid[cell])
        fewest = self._candidates(domains, cell)
        for house in self._puzzle.rules.full_houses if in_houses and len(fewest) > 1 else ():
            placed = {grid[cell] for cell in house.cells}
            for digit in (digit for digit in self._digits if digit not in placed):
                places = [(cell, digit) for cell in house.cells if domains[cell] >> digit & 1]
                if len(places) < len(fewest):
                    fewest = places
        return fewest
