"""The kernel as Python sees it: from a seed to rules, givens and their solution."""

import functools
import itertools
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from ... import variants as v
from ...jit import allocate
from ...jit.stopwatch import Stopwatch
from ...position import digit_mask
from ...rules import Cell, Constraint, Rules
from ...standard.dice import below
from . import building
from .deductions import LARGEST_CAGE, TOTALS, Depth, DigState, Group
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
    """This digs puzzles for one thread. Inside `with builder.stopwatch`, its expiry raises `TimeoutError`."""

    def __init__(self, size: int, variants: Collection[str], orbits: Sequence[Sequence[Cell]]) -> None:
        building.sow.load()
        site = self._site = allocate(DigState)
        self.stopwatch, self._variants = Stopwatch(site.clock), variants
        self._fixed = [name for name in v.VARIANTS if name in variants]
        self._bare = v.with_variant(v.grid(size), *self._fixed)
        self._drawn = [name for name in ("arrow", "thermo", "kropki") if name in variants]
        self._loaded: tuple[Constraint, ...] = ()
        self._write_grid()
        site.orbit_count = len(orbits)
        _write_groups(site.orbits, orbits)
        digits = self._bare.digits
        for row, allows in zip(site.partners, _LINKS.values(), strict=False):
            row[:size] = [digit_mask(tuple(b for b in digits if allows(a, b))) for a in digits]
        if "killer" in variants:
            masks, starts = _combinations(size)
            _write(site.combinations, masks)
            _write(site.first_combination, starts)

    def build(self, seed: bytes, depth: int, fewest_clues: int = 0) -> Built | None:
        """Return None if the seed leads to no grid that fits."""
        site, cells = self._site, len(self._bare.cells)
        site.dice.seed[:] = seed
        building.sow(site)
        rules = self._rules()
        if rules and "killer" in self._variants:
            building.merge_cages(site, depth, _largest_cage(rules.size, depth))
            groups = (cage for cage in site.cages[:cells] if cage.count)
            cages = sorted((sorted(cage.cells[: cage.count]), cage.total) for cage in groups)
            rules = rules.adding(*(v.Cage(tuple(members), total) for members, total in cages))
        elif rules:
            building.dig(site, depth, fewest_clues)
        if self.stopwatch.expired:
            raise TimeoutError
        return Built(rules, bytes(site.givens)[:cells], bytes(site.solution)[:cells]) if rules else None

    def _rules(self) -> Rules | None:
        """Fill the grid, and give all the rules but cages."""
        site, rules, is_jigsaw = self._site, self._bare, "jigsaw" in self._variants
        self._load(rules.constraints)
        for _ in range(MOST_GRIDS):
            if is_jigsaw:
                building.straighten(site)
            if not building.fill(site):
                break
            if is_jigsaw and not building.bend(site):
                continue
            if all(clues := self._clues()):
                if is_jigsaw:
                    rules = v.with_variant(v.jigsaw(site.size, site.pieces[: site.size**2]), *self._fixed)
                if clues:
                    rules = rules.adding(*itertools.chain(*clues))
                    self._load(rules.constraints)
                return rules
        return None

    def _clues(self) -> list[Sequence[Constraint]]:
        """Return those of each kind that is drawn. The solution may have no room for any."""
        if not self._drawn:
            return []
        site, kinds = self._site, sum(name != "kropki" for name in self._drawn)
        lines = Lines(
            site.size, bytes(site.solution)[: site.size**2], functools.partial(below, site.dice), kinds
        )
        makers: dict[str, Callable[[], Sequence[Constraint]]]
        makers = {"arrow": lines.arrows, "thermo": lines.thermometers, "kropki": lines.dots}
        return [makers[name]() for name in self._drawn]

    def _write_grid(self) -> None:
        site, rules, size = self._site, self._bare, self._bare.size
        bans = (rule for rule in rules.constraints if isinstance(rule, v.AntiKnight | v.AntiKing))
        pairs = [pair for ban in bans for pair in ban.pairs]
        site.size, site.house_count, site.pair_count = size, len(rules.houses), len(pairs)
        site.is_regular = len(rules.houses) == 3 * size and not pairs and "jigsaw" not in self._variants
        _write(site.pairs, list(itertools.chain(*pairs)))
        for members, house in zip(site.houses, rules.houses, strict=False):
            _write(members, house.cells)
        lines = set(range(size))
        for cell in rules.cells:
            row, column = divmod(cell, size)
            site.boxes[cell] = rules.houses_of(cell)[0].number - 1
            beside = ((row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column))
            site.neighbours[cell][:] = [r * size + c if {r, c} <= lines else cell for r, c in beside]
        building.set_up(site)

    def _load(self, constraints: tuple[Constraint, ...]) -> None:
        """Write the links and the arrows."""
        if constraints is self._loaded:
            return
        site, arrows = self._site, []
        links: list[tuple[Cell, Cell, str, str]] = []
        for rule in constraints:
            match rule:
                case v.NonConsecutive():
                    links += [(a, b, rule.noun, rule.noun) for a, b in rule.pairs]
                case v.Difference(cells=(a, b)) | v.Ratio(cells=(a, b)):
                    links.append((a, b, rule.noun, rule.noun))
                case v.Thermometer():
                    links += [(a, b, "rising", "falling") for a, b in itertools.pairwise(rule.cells)]
                case v.Arrow():
                    arrows.append(rule.cells)
        site.link_count, site.arrow_count = 2 * len(links), len(arrows)
        row_of = list(_LINKS).index
        _write(site.links, [x for a, b, to, fro in links for x in (a, b, row_of(to), b, a, row_of(fro))])
        _write_groups(site.arrows, arrows)
        self._loaded = constraints


def _largest_cage(size: int, depth: int) -> int:
    if size in (8, 9) and depth > Depth.SINGLES:
        return LARGEST_CAGE
    return 3 if size == 4 or (size == 6 and depth == Depth.SINGLES) else 4


@functools.cache
def _combinations(size: int) -> tuple[list[int], list[int]]:
    """Return the digits that a cage may hold, by count and total, and where each count and total starts."""
    keyed: list[list[int]] = [[] for _ in range((LARGEST_CAGE + 1) * TOTALS)]
    for count in range(1, max(4, _largest_cage(size, Depth.TRIALS)) + 1):
        for digits in itertools.combinations(range(1, size + 1), count):
            keyed[count * TOTALS + sum(digits)].append(digit_mask(digits))
    return list(itertools.chain(*keyed)), list(itertools.accumulate(map(len, keyed), initial=0))


def _write(target: Any, values: Sequence[int]) -> None:
    target[: len(values)] = values


def _write_groups(groups: list[Group], listed: Iterable[Sequence[Cell]]) -> None:
    for index, cells in enumerate(listed):
        groups[index].count = len(cells)
        _write(groups[index].cells, cells)
