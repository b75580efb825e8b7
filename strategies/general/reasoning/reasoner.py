"""The kernel as Python sees it: a puzzle's level, and the steps that a position offers."""

import ctypes
import functools
import math
import operator
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ...jit import allocate, bits
from ...jit.stopwatch import FOREVER, Stopwatch
from ...levels import Level, level_for
from ...position import Position
from ...rules import Candidate, Cell, House, Rules, Shape
from ...step import Demand, Step
from ...threads import per_thread
from ...variants.outlines import corners_of
from ..tables import graph_table, write_words
from . import climb
from .board import (
    DEMAND_WORDS,
    MOST_DEMANDS,
    MOST_DIGITS,
    MOST_GRIDS,
    MOST_HOUSES,
    MOST_WORDS,
    NO_CELL,
    NONE,
    WIDTH,
    Board,
    Effect,
    Finding,
    TechniqueId,
)
from .demands import demands_of, derived_demands_of, groups_of, lines_of, links_of

PATIENCE = 400  # digits to try for one filling; a candidate that takes more is kept

IDS = tuple(way.name.lower().replace("_", "-") for way in TechniqueId)
LEVEL_OF = tuple(map(level_for, IDS))
LAST_WAY = {level: max(way for way in TechniqueId if LEVEL_OF[way].rank <= level.rank) for level in Level}

_FISH = (TechniqueId.X_WING, TechniqueId.SWORDFISH, TechniqueId.JELLYFISH, TechniqueId.LARGE_FISH)
_IN_A_HOUSE = {
    way for way in TechniqueId if way.name.startswith(("NAKED", "HIDDEN", "POINTING", "CLAIMING", "SHARED"))
}


class Reasoner:
    """This is one thread's board.

    It keeps the last rules, so a run of puzzles with the same ones is quickest.
    """

    def __init__(self) -> None:
        climb.set_up.load()
        self.board = allocate(Board)
        self.board.patience = PATIENCE
        self.stopwatch = Stopwatch(self.board.clock)
        self.demands: list[Demand] = []
        self._rules: Rules | None = None
        self._houses: Sequence[House] = ()
        self._position: Position | None = None
        self._has_derived = False

    def level_of(
        self, rules: Rules, digits: Sequence[int], most: Level = Level.HARDCORE, allowed: Sequence[int] = ()
    ) -> Level | None:
        """See the function `level_of`."""
        board = self.board
        board.clock.times[:] = 0, FOREVER
        self._begin(rules, digits, allowed)
        hardest = climb.climb(board, LAST_WAY[most if self._has_derived else Level.BEGINNER])
        if board.marks.unfilled and not self._has_derived and most is not Level.BEGINNER:
            if self.demands:  # single houses often do, and are far fewer than their unions
                self._write_demands([*demands_of(rules), *derived_demands_of(rules, 1)][:MOST_DEMANDS])
                hardest = max(hardest, climb.climb(board, LAST_WAY[Level.ADVANCED]))
            if board.marks.unfilled:
                self.derive()
                hardest = max(hardest, climb.climb(board, LAST_WAY[most]))
        if board.marks.fault:
            return None
        if board.marks.unfilled:
            return most if most is Level.HARDCORE else None
        return LEVEL_OF[max(hardest, 0)]

    def find(self, id_: str, position: Position) -> Iterator[Step]:
        """Yield every step of a compiled technique, the plainest first. Take them before the next search."""
        way = TechniqueId(IDS.index(id_))
        self.load(position, keep=True)
        if way > LAST_WAY[Level.BEGINNER]:
            self.derive()
        climb.find(self.board, way)
        order = sorted(range(self.board.finding_count), key=lambda index: self._effort(index, position))
        steps = (_as_placement(self.step(index, position), position) for index in order)
        takes_lines = way in (TechniqueId.SIMPLE_CLUE, TechniqueId.CLUE_FILLING)
        return self._by_whole_lines(steps, way) if takes_lines else steps

    def meet(self, id_: str, demand: Demand, position: Position) -> Callable[[Sequence[int]], list[int]]:
        """Return a function that gives what one technique leaves of some masks, from one demand or line.

        The masks are a position's, with other candidates. Call it before the next search.
        """
        self.load(position)
        self.derive()
        links = links_of(demand)
        first = self.demands.index((links or [demand._replace(rests=())])[0])
        options, way = self.board.marks.options, IDS.index(id_)
        filled = [(cell, 1 << digit - 1) for cell, digit in enumerate(position.digits) if digit]

        def narrowed(masks: Sequence[int]) -> list[int]:
            write_words(options, array("i", masks))
            for cell, _ in filled:
                options[cell] = 0
            climb.meet_some(self.board, way, first, len(links) or 1)
            left = options[: len(masks)]
            for cell, mask in filled:
                left[cell] = mask
            return left

        return narrowed

    def _by_whole_lines(self, steps: Iterator[Step], way: TechniqueId) -> Iterator[Step]:
        """The links of a line, such as a whisper, make one step that goes as far as they do."""
        seen = set()
        for step in steps:
            assert step.demand
            position, line = step.before, lines_of(step.rules).get(step.demand.constraint)
            if line is None or step.placements:
                yield step
            elif line.constraint not in seen:
                seen.add(line.constraint)
                masks = position.masks
                left = self.meet(step.technique, line, position)(masks)
                yield replace(step, eliminations=lost_between(masks, left), cells=line.cells, demand=line)
                self.load(position, keep=True)  # meeting the line overwrote the other findings
                climb.find(self.board, way)

    def load(self, position: Position, *, keep: bool = False) -> None:
        """With `keep`, the caller promises to leave the board as it is."""
        if position is not self._position:
            self._begin(position.rules, position.digits, position.masks)
        self._position = position if keep else None

    def prepare(self, rules: Rules) -> None:
        """Have all the demands of some rules, whatever the position."""
        if rules is not self._rules:
            self._write_rules(rules)
            self._position = None
        self.derive()

    def derive(self) -> None:
        """Add the demands that follow from the houses. Easy puzzles are solved sooner than they are found."""
        if not self._has_derived and self._rules:
            if derived := derived_demands_of(self._rules):
                self._write_demands([*demands_of(self._rules), *derived][:MOST_DEMANDS])
            self._has_derived = True

    def step(self, index: int, position: Position) -> Step:
        """Return one of the findings, as a step from some position."""
        finding = self.board.findings[index]
        way, digits = TechniqueId(finding.way), tuple(bits(finding.digits << 1))
        effects = self._effects(index)
        doomed = {Candidate(each.cell, digit) for each in effects for digit in bits(each.digits << 1)}
        found = functools.partial(
            Step, IDS[way], eliminations=tuple(sorted(doomed)), digits=digits, position=position
        )
        if way <= TechniqueId.HIDDEN_SINGLE:
            placements = () if way is TechniqueId.NO_REPEAT else (Candidate(finding.subject, *digits),)
            return found(placements, cells=(finding.subject,), houses=self._cover(finding))
        if way in _FISH:
            return _fish(found(), finding, position)
        if way in _IN_A_HOUSE:
            house = self._houses[finding.subject]
            cells = tuple(house.cells[at] for at in bits(finding.chosen))
            return found(cells=cells, houses=(house,), cover_houses=self._cover(finding))
        demand = self.demands[finding.subject]
        if way in (TechniqueId.ARROW_BOUNDS, TechniqueId.SUM_BOUNDS):
            demand = demand._replace(rests=tuple((each.cell, each.least, each.most) for each in effects))
        cells = tuple(demand.cells[term] for term in bits(finding.chosen)) or demand.cells
        cells = tuple(dict.fromkeys(cells))
        return found(cells=cells, houses=demand.houses, cover_houses=demand.others, demand=demand)

    def _effects(self, index: int) -> list[Effect]:
        findings = self.board.findings
        return self.board.effects[findings[index - 1].end if index else 0 : findings[index].end]

    def _cover(self, finding: Finding) -> tuple[House, ...]:
        return () if finding.cover == NONE else (self._houses[finding.cover],)

    def _effort(self, index: int, position: Position) -> tuple[int, ...]:
        """Demands that settle a cell come first, then those with few empty cells. So do full houses."""
        finding = self.board.findings[index]
        if finding.way == TechniqueId.HIDDEN_SINGLE:
            return (len(_empty(self._houses[finding.cover].cells, position)) > 1,)
        if finding.way <= TechniqueId.NAKED_SINGLE or finding.way in _FISH or finding.way in _IN_A_HOUSE:
            return ()
        demand = self.demands[finding.subject]
        effects = self._effects(index)
        options = self.board.marks.options
        fewest = min((options[each.cell] & ~each.digits).bit_count() for each in effects)
        removed = sum(each.digits.bit_count() for each in effects)
        return fewest > 1, len(_empty(demand.cells, position)) + len(demand.houses), fewest, -removed

    def _begin(self, rules: Rules, digits: Sequence[int], allowed: Sequence[int]) -> None:
        count, self._position = len(rules.cells), None
        givens = digits if isinstance(digits, bytes) else bytes(list(digits))
        if len(givens) != count or max(givens) > rules.size or len(allowed) not in (0, count):
            raise ValueError(f"a puzzle needs {count} cells, each a digit from 1 to {rules.size} or 0")
        if rules is not self._rules:
            self._write_rules(rules)
        ctypes.memmove(self.board.givens, givens, count)  # type: ignore[arg-type]
        masks = array("i", allowed) if allowed else array("i", [(1 << rules.size) - 1]) * count
        write_words(self.board.marks.options, masks)
        climb.begin(self.board)

    def _write_rules(self, rules: Rules) -> None:
        board, houses, self._rules = self.board, rules.houses, None
        groups = array("q", [word for cells, _ in groups_of(rules) for word in (len(cells), *cells)])
        if len(houses) > MOST_HOUSES or len(groups) > MOST_WORDS:
            raise ValueError("the rules have more clues than the techniques have room for")
        board.size, board.house_count, board.group_words = rules.size, len(houses), len(groups)
        if len(houses) != len(self._houses) or any(map(operator.is_not, houses, self._houses)):
            for index, house in enumerate(houses):
                board.houses[index][:] = [*house.cells, *[NO_CELL] * (MOST_DIGITS - len(house.cells))]
                board.is_box[index] = house.kind == "box"
        board.is_full[: len(houses)] = [len(house.cells) == rules.size for house in houses]
        board.cell_count, board.words = len(rules.cells), math.ceil(len(rules.cells) / WIDTH)
        grids = _grids_of(rules)[:MOST_GRIDS]
        board.grid_count = len(grids)
        for index, rows in enumerate(grids):
            board.grids[index][: rules.size**2] = [cell for row in rows for cell in row]
        write_words(board.groups, groups)
        climb.set_up(board)
        self._houses = houses
        self._write_demands(demands_of(rules))
        self._rules, self._has_derived = rules, False

    def _write_demands(self, demands: list[Demand]) -> None:
        words, terms, graphs, addresses = array("q"), array("q"), array("q"), {id(None): NONE}
        for kind, cells, weights, total, _, layers, *_ in demands:
            if layers is not None and id(layers) not in addresses:
                addresses[id(layers)] = len(graphs)
                graphs += graph_table(layers)
            words.extend((kind, len(terms), len(cells), total, addresses[id(layers)]))
            pairs = [1] * (2 * len(cells))
            pairs[::2], pairs[1::2] = cells, weights or pairs[1::2]
            terms.extend(pairs)
        if len(words) > MOST_DEMANDS * DEMAND_WORDS or max(len(terms), len(graphs)) > MOST_WORDS:
            raise ValueError("the rules have more clues than the techniques have room for")
        write_words(self.board.demands, words)
        write_words(self.board.terms, terms)
        write_words(self.board.graphs, graphs)
        self.board.edition += 1
        self.board.demand_count, self.demands = len(demands), demands


reasoner = per_thread(Reasoner)


def level_of(
    rules: Rules, digits: Sequence[int], most: Level = Level.HARDCORE, allowed: Sequence[int] = ()
) -> Level | None:
    """Return a puzzle's level; or None if that is above `most`, or the puzzle is seen to have no solution.

    `digits` has 0 for an empty cell, and is quickest as `bytes`. `allowed` may restrict each cell to
    a mask, with bit 0 for the 1. Any level but hardcore proves that there is exactly one solution.

    >>> print(level_of(Rules.boxed(2, 2), [0, 1, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 3, 0]))
    beginner
    """
    return reasoner().level_of(rules, digits, most, allowed)


def level_at(position: Position) -> Level | None:
    """Do the same for a position, with its candidates. A complete grid has no level."""
    return None if position.is_full else level_of(position.rules, position.digits, allowed=position.masks)


def lost_between(masks: Sequence[int], left: Sequence[int]) -> tuple[Candidate, ...]:
    """Return the candidates that some masks have, and others lack."""
    changed = ((cell, mask & ~left[cell]) for cell, mask in enumerate(masks) if mask != left[cell])
    return tuple(Candidate(cell, digit) for cell, lost in changed for digit in bits(lost << 1))


def _as_placement(step: Step, position: Position) -> Step:
    """A plain sum's last empty cell is simply filled in."""
    demand = step.demand
    if demand and set(demand.weights) == {1} and not demand.rests and not step.digits:
        cell, *others = _empty(demand.cells, position)
        if not others:
            digit = demand.total - sum(position.digits[each] for each in demand.cells)
            return replace(step, placements=(Candidate(cell, digit),), eliminations=())
    return step


def _fish(step: Step, finding: Finding, position: Position) -> Step:
    named = {house.cells: house for house in position.rules.houses if house.kind in ("row", "column")}
    rows = _grids_of(position.rules)[finding.subject // 2]
    columns = list(zip(*rows, strict=True))
    along, across = (rows, columns) if finding.subject % 2 else (columns, rows)
    base = tuple(named[along[line]] for line in bits(finding.chosen))
    cover = tuple(named[across[line]] for line in bits(finding.cover))
    corners = sorted(cell for line in base for cell in position.places(line, step.digits[0]))
    return replace(step, cells=tuple(corners), houses=base, cover_houses=cover)


def _empty(cells: Sequence[Cell], position: Position) -> list[Cell]:
    return [cell for cell in cells if not position.digits[cell]]


def _grids_of(rules: Rules) -> list[list[tuple[Cell, ...]]]:
    """List the rows of each whole grid, in which there can be fish."""
    lines = tuple([house.key for house in rules.full_houses if house.kind in ("row", "column")])
    return _grids_among(lines, rules.size, rules.shape)


@functools.lru_cache(maxsize=64)
def _grids_among(
    lines: tuple[tuple[str, int, tuple[Cell, ...]], ...], size: int, shape: Shape
) -> list[list[tuple[Cell, ...]]]:
    rows, columns, holes = shape
    rules = Rules(size, tuple(House(*line) for line in lines), rows=rows, columns=columns, holes=holes)
    return [
        [rules.ray(top + row, left, 0, 1)[:size] for row in range(size)] for top, left in corners_of(rules)
    ]
