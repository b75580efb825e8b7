"""What the rules demand of a few cells at a time: parts of constraints, and what the houses leave over."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...jit import bits
from ...relations import (
    Allowed,
    Automaton,
    Distinct,
    Linear,
    Relation,
    beyond_techniques,
    owned_relations,
)
from ...rules import Cell, Constraint, House, Rules
from ...step import Demand
from ...variants import Arrow, is_jigsaw
from ...variants.clue import has_a_place
from ...variants.outlines import corners_of
from ...variants.places import Cells
from ..areas import areas_across, areas_of, mask_of
from .board import MOST_HOUSES, MOST_TERMS, DemandKind

MOST_LEFT = 10  # of the cells that stick out of some houses; more seldom say anything

_Area = tuple[int, tuple[House, ...]]  # the cells that some whole houses make up, and those houses


def groups_of(rules: Rules) -> list[tuple[Sequence[Cell], Constraint]]:
    """Return the cells that a constraint keeps different."""
    return [(each.cells, clue) for each, clue in owned_relations(rules) if isinstance(each, Distinct)]


@functools.lru_cache(maxsize=16)
def keepers_of(rules: Rules) -> list[dict[Cell, Constraint]]:
    """Give for each cell those outside its houses that must differ from it, and the rule that says so."""
    keepers: list[dict[Cell, Constraint]] = [{} for _ in rules.cells]
    for cells, constraint in groups_of(rules):
        for cell, other in itertools.permutations(cells, 2):
            if other not in rules.peers[cell]:
                keepers[cell].setdefault(other, constraint)
    return keepers


@functools.lru_cache(maxsize=16)
def sights_of(rules: Rules) -> list[frozenset[Cell]]:
    """Give for each cell all those that must differ from it."""
    return [peers.union(kept) for peers, kept in zip(rules.peers, keepers_of(rules), strict=True)]


@functools.lru_cache(maxsize=16)
def demands_of(rules: Rules) -> list[Demand]:
    """Make a demand of each relation of a constraint, but a rising line or a run of digits is seen whole."""
    demands: list[Demand] = []
    wide = beyond_techniques(rules)  # their plain parts are many, and say little
    told = (pair for pair in owned_relations(rules) if pair[1] not in wide)
    for constraint, owned in itertools.groupby(told, key=lambda pair: pair[1]):
        relations = [relation for relation, _ in owned]
        whole = _as_a_whole(relations, constraint, rules.size)
        demands += [whole] if whole else _one_by_one(relations, constraint, rules)
    return [demand for demand in demands if 0 < len(demand.cells) <= MOST_TERMS]


@functools.lru_cache(maxsize=16)
def demands_by_clue(rules: Rules) -> dict[Constraint, tuple[Demand, ...]]:
    grouped = itertools.groupby(demands_of(rules), lambda demand: demand.constraint)
    return {clue: tuple(demands) for clue, demands in grouped if clue}


@functools.lru_cache(maxsize=16)
def lines_of(rules: Rules) -> dict[Constraint | None, Demand]:
    """Return the clues that consist of several links between two or three cells, each as one demand."""
    lines: dict[Constraint | None, Demand] = {}
    for clue, links in demands_by_clue(rules).items():
        if links[1:] and has_a_place(clue, rules) and all(len(x.cells) in (2, 3) and x.layers for x in links):
            cells = tuple(dict.fromkeys(clue.cells))
            lines[clue] = Demand(DemandKind.OTHER, cells, constraint=clue, parts=links)
    return lines


def links_of(demand: Demand) -> tuple[Demand, ...]:
    """Return the links of a line. Any other demand has none."""
    return () if demand.houses else demand.parts


def is_cage(demand: Demand) -> bool:
    """Tell whether it is the total of some different digits."""
    return demand.kind == DemandKind.CAGE


def _as_a_whole(relations: list[Relation], clue: Constraint, size: int) -> Demand | None:
    """A thermometer and a renban are told by what they allow, so that any clue like them is treated alike."""
    cells = tuple(dict.fromkeys(clue.cells))
    tables = {tuple(each.cells): each for each in relations if isinstance(each, Allowed)}
    groups = [set(each.cells) for each in relations if isinstance(each, Distinct)]
    if len(tables) + len(groups) < len(relations) or groups not in ([], [set(cells)]):
        return None

    def says(pairs: Iterable[tuple[Cell, Cell]], test: Callable[[int, int], bool]) -> bool:
        if not tables or set(pairs) != tables.keys():
            return False
        wanted = tuple(pair for pair in itertools.product(range(1, size + 1), repeat=2) if test(*pair))
        return all(table.rows(size) == wanted for table in tables.values())

    if (cells[2:] or groups) and says(itertools.pairwise(cells), operator.lt):
        return _of_automaton(DemandKind.THERMOMETER, cells, _rising, clue, size)
    if groups and says(itertools.combinations(cells, 2), lambda a, b: 0 < abs(a - b) < len(cells)):
        return _of_automaton(DemandKind.OTHER, cells, _run, clue, size)
    return None


def _one_by_one(relations: list[Relation], clue: Constraint, rules: Rules) -> Iterator[Demand]:
    groups = [set(each.cells) for each in relations if isinstance(each, Distinct)]
    cages = [
        each
        for each in relations
        if isinstance(each, Linear) and set(each.terms.values()) == {1} and set(each.cells) in groups
    ]
    other_sums = DemandKind.ARROW if type(clue) is Arrow else DemandKind.SUM
    for relation in relations:
        cells = tuple(relation.cells)
        if isinstance(relation, Linear):
            kind = DemandKind.CAGE if relation in cages else other_sums
            yield Demand(kind, tuple(relation.terms), tuple(relation.terms.values()), relation.total, clue)
        elif not isinstance(relation, Distinct):
            yield Demand(DemandKind.OTHER, cells, constraint=clue, layers=relation.layers(rules.size))
        elif len(cells) > 2 and all(set(cage.cells) != set(cells) for cage in cages):
            yield Demand(DemandKind.OTHER, cells, constraint=clue)


_State = tuple[int, int, int, int]  # the line's length, the cells to come, and the least and greatest digit
_Step = Callable[[_State, int], _State | None]
_END = (0, 0, 0, 0)


def _of_automaton(
    kind: DemandKind, cells: tuple[Cell, ...], step: _Step, clue: Constraint, size: int
) -> Demand:
    layers = Automaton(cells, (len(cells), len(cells), size, 0), step, _END).layers(size)
    return Demand(kind, cells, constraint=clue, layers=layers)


def _rising(state: _State, digit: int) -> _State | None:
    length, left, _, high = state
    return None if digit <= high else (length, left - 1, 0, digit) if left > 1 else _END


def _run(state: _State, digit: int) -> _State | None:
    length, left, low, high = state
    low, high = min(low, digit), max(high, digit)
    return None if high - low >= length else (length, left - 1, low, high) if left > 1 else _END


@functools.lru_cache(maxsize=16)
def derived_demands_of(rules: Rules, most_houses: int = MOST_HOUSES) -> list[Demand]:
    """List innies, outies and leftovers. Of those on the same cells, the one with fewest houses stays."""
    found: dict[tuple[int, int, bool], Demand] = {}
    areas = _areas(rules.size, tuple([(house, house.cells) for house in rules.full_houses]), _grids_in(rules))
    areas = [area for area in areas if len(area[1]) <= most_houses]
    for demand, added, taken in itertools.chain(_innies_and_outies(rules, areas), _leftovers(rules, areas)):
        key = (max(added, taken), min(added, taken), demand.kind == DemandKind.LEFTOVERS)
        if key not in found:
            weights = (1,) * added.bit_count() + (-1,) * taken.bit_count()
            found[key] = demand._replace(cells=(*bits(added), *bits(taken)), weights=weights)
    return list(found.values())


def _grids_in(rules: Rules) -> tuple[Cells, ...]:
    """Return the cells of each grid, where several overlap."""
    corners = corners_of(rules) if rules.side != rules.size else ()
    return tuple(tuple(rules.block(corner, (rules.size, rules.size))) for corner in corners)


@functools.lru_cache(maxsize=16)
def _areas(size: int, houses: tuple[tuple[House, Cells], ...], grids: tuple[Cells, ...]) -> list[_Area]:
    """List the areas that houses of one kind make up, smallest first."""
    masks = {house: mask_of(cells) for house, cells in houses}
    areas = []
    found = areas_across(grids, size, masks.values()) if grids else areas_of(size, tuple(masks.values()))
    for area in sorted(found, key=int.bit_count):
        inside = [house for house, mask in masks.items() if not mask & ~area]
        for kind in dict.fromkeys(house.kind for house in inside):
            parts = tuple(house for house in inside if house.kind == kind)
            if len(parts) * size == area.bit_count() and sum(masks[part] for part in parts) == area:
                areas.append((area, parts))
                break
    return areas


def _innies_and_outies(rules: Rules, areas: list[_Area]) -> Iterator[tuple[Demand, int, int]]:
    """Take the sums that lie wholly in an area off its total; or all that touch it; or those mostly in it."""
    sums = [
        (mask_of(demand.cells), demand)
        for demand in demands_of(rules)
        if demand.kind >= DemandKind.CAGE and set(demand.weights) == {1}
    ]
    sums.sort(key=lambda each: -len(each[1].cells))
    for area, houses in areas if sums else ():
        touching = [each for each in sums if each[0] & area]
        wholly = [each for each in touching if not each[0] & ~area]
        mostly = [each for each in touching if 2 * (each[0] & area).bit_count() > len(each[1].cells)]
        for chosen in (wholly, touching, mostly):
            covered, total, parts = 0, len(houses) * rules.size * (rules.size + 1) // 2, []
            for mask, demand in chosen:
                if not mask & covered:
                    covered, total = covered | mask, total - demand.total
                    parts.append(demand)
            innies, outies = area & ~covered, covered & ~area
            if parts and 0 < (innies | outies).bit_count() <= MOST_LEFT:
                kind = DemandKind.DIFFERENCE if innies and outies else DemandKind.INNIES
                demand = Demand(kind, (), (), total if innies else -total, houses=houses, parts=tuple(parts))
                yield (demand, innies, outies) if innies else (demand, outies, 0)


def _leftovers(rules: Rules, areas: list[_Area]) -> Iterator[tuple[Demand, int, int]]:
    """Yield some rows or columns, against as many of the irregular boxes: those that lie most within them."""
    boxes = [(mask_of(house.cells), house) for house in rules.full_houses if house.kind == "box"]
    if not is_jigsaw(rules):
        return
    for area, lines in areas:
        if lines[0].kind in ("row", "column") and len(lines) <= len(boxes):
            nearest = sorted(boxes, key=lambda box: -(box[0] & area).bit_count())[: len(lines)]
            covered = sum(mask for mask, _ in nearest)
            if 0 < (area ^ covered).bit_count() <= MOST_LEFT and covered.bit_count() == area.bit_count():
                others = tuple(sorted(house for _, house in nearest))
                demand = Demand(DemandKind.LEFTOVERS, (), houses=lines, others=others)
                yield demand, area & ~covered, covered & ~area
