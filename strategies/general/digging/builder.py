"""The kernel as Python sees it: from a seed to rules, givens and their solution."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from ... import variants as v
from ...jit import allocate
from ...jit.stopwatch import Stopwatch
from ...rules import Cell, Constraint, Rules
from ...standard.dice import below
from . import building
from .deductions import LARGEST_CAGE, TOTALS, Depth, Group, Site
from .lines import Lines

MOST_GRIDS = 100  # to try for one seed

# What a link asks of the digits in its first cell and its second.
_LINKS: dict[str, Callable[[int, int], bool]] = {
    "rising": lambda a, b: a < b,
    "falling": lambda a, b: a > b,
    "white dot": lambda a, b: abs(a - b) == 1,
    "black dot": lambda a, b: a == 2 * b or b == 2 * a,
    "non-consecutive rule": lambda a, b: abs(a - b) != 1,
}


class Built(NamedTuple):
    rules: Rules
    givens: bytes  # a digit for each cell, or 0
    solution: bytes


class Builder:
    """One thread's site. Inside `with builder.stopwatch`, its expiry raises `TimeoutError`."""

    def __init__(self, size: int, variants: Collection[str], orbits: Sequence[Sequence[Cell]]) -> None:
        building.sow.load()
        site = self._site = allocate(Site)
        self.stopwatch, self._variants = Stopwatch(site.clock), variants
        self._fixed = [name for name in v.VARIANTS if name in variants]
        self._bare = v.with_variant(v.grid(size), *self._fixed)
        self._boxes = [self._bare.houses_of(cell)[0].number - 1 for cell in self._bare.cells]
        self._loaded: Rules | None = None
        site.size, site.orbit_count = size, len(orbits)
        _write_groups(site.orbits, orbits)
        digits = self._bare.digits
        for row, allows in zip(site.partners, _LINKS.values(), strict=False):
            row[:size] = [_mask(b for b in digits if allows(a, b)) for a in digits]
        if "killer" in variants:
            masks, starts = _combinations(size)
            _write(site.combinations, masks)
            _write(site.first_combination, starts)

    def build(self, seed: bytes, depth: int, fewest_clues: int = 0) -> Built | None:
        """None if the seed leads to no grid that fits."""
        site, size = self._site, self._site.size
        site.dice.seed[:] = seed
        building.sow(site)
        for _ in range(MOST_GRIDS):
            self._load(self._bare)
            is_filled = building.fill(site)
            self._check_time()
            if not is_filled:
                return None
            grid, solution = self._grid(), bytes(site.solution)[: size * size]
            if grid and (rules := self._with_clues(grid, solution)):
                break
        else:
            return None
        self._load(rules)
        if "killer" in self._variants:
            building.merge_cages(site, depth, _largest_cage(size, depth))
            groups = (cage for cage in site.cages[: size * size] if cage.count)
            cages = sorted((sorted(cage.cells[: cage.count]), cage.total) for cage in groups)
            rules = rules.adding(*(v.Cage(tuple(cells), total) for cells, total in cages))
        else:
            building.dig(site, depth, fewest_clues)
        self._check_time()
        return Built(rules, bytes(site.givens)[: size * size], solution)

    def _grid(self) -> Rules | None:
        """None for a jigsaw that hardly looks like one."""
        if "jigsaw" not in self._variants:
            return self._bare
        site, size = self._site, self._site.size
        _write(site.pieces, self._boxes)
        building.bend(site)
        pieces, self._loaded = site.pieces[: size * size], None
        overlaps = set(zip(self._boxes, pieces, strict=True))
        unbent = sum(count == 1 for count in Counter(box for box, _ in overlaps).values())
        return v.with_variant(v.jigsaw(size, pieces), *self._fixed) if unbent <= size // 8 else None

    def _with_clues(self, grid: Rules, solution: bytes) -> Rules | None:
        """None if the solution has no room for some kind of clue."""
        kinds = sum(name in self._variants for name in ("thermo", "arrow"))
        lines = Lines(grid.size, solution, functools.partial(below, self._site.dice), kinds)
        makers: dict[str, Callable[[], Iterable[Constraint]]]
        makers = {"arrow": lines.arrows, "thermo": lines.thermometers, "kropki": lines.dots}
        clues = [list(make()) for name, make in makers.items() if name in self._variants]
        if not all(clues):
            return None
        return grid.adding(*itertools.chain(*clues)) if clues else grid

    def _load(self, rules: Rules) -> None:
        if rules is self._loaded:
            return
        site, arrows = self._site, []
        pairs: list[tuple[Cell, Cell]] = []
        links: list[tuple[Cell, Cell, str, str]] = []
        for rule in rules.constraints:
            match rule:
                case v.AntiKnight() | v.AntiKing():
                    pairs += rule.pairs
                case v.NonConsecutive():
                    links += [(a, b, rule.noun, rule.noun) for a, b in rule.pairs]
                case v.Difference(cells=(a, b)) | v.Ratio(cells=(a, b)):
                    links.append((a, b, rule.noun, rule.noun))
                case v.Thermometer():
                    links += [(a, b, "rising", "falling") for a, b in itertools.pairwise(rule.cells)]
                case v.Arrow():
                    arrows.append(rule.cells)
        site.house_count, site.pair_count = len(rules.houses), len(pairs)
        site.link_count, site.arrow_count = 2 * len(links), len(arrows)
        for row, house in zip(site.houses, rules.houses, strict=False):
            _write(row, house.cells)
        row_of = list(_LINKS).index
        _write(site.links, [x for a, b, to, fro in links for x in (a, b, row_of(to), b, a, row_of(fro))])
        _write(site.pairs, list(itertools.chain(*pairs)))
        _write_groups(site.arrows, arrows)
        building.set_up(site)
        self._loaded = rules

    def _check_time(self) -> None:
        if self.stopwatch.expired:
            raise TimeoutError


def _largest_cage(size: int, depth: int) -> int:
    if size in (8, 9) and depth > Depth.SINGLES:
        return LARGEST_CAGE
    return 3 if size == 4 or (size == 6 and depth == Depth.SINGLES) else 4


@functools.cache
def _combinations(size: int) -> tuple[list[int], list[int]]:
    """The digits that a cage may hold, by count and total, and where each count and total starts."""
    keyed: list[list[int]] = [[] for _ in range((LARGEST_CAGE + 1) * TOTALS)]
    for count in range(1, max(4, _largest_cage(size, Depth.TRIALS)) + 1):
        for digits in itertools.combinations(range(1, size + 1), count):
            keyed[count * TOTALS + sum(digits)].append(_mask(digits))
    return list(itertools.chain(*keyed)), list(itertools.accumulate(map(len, keyed), initial=0))


def _mask(digits: Iterable[int]) -> int:
    return sum(1 << digit - 1 for digit in digits)


def _write(target: Any, values: Sequence[int]) -> None:
    target[: len(values)] = values


def _write_groups(groups: list[Group], listed: Iterable[Sequence[Cell]]) -> None:
    for index, cells in enumerate(listed):
        groups[index].count = len(cells)
        _write(groups[index].cells, cells)
