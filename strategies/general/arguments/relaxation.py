"""Finding counts across clues and houses, as certificates of the puzzle's linear relaxation.

A cell's digit is a real number here. Houses and sums fix some totals, and cells that must differ bound
others. Where those keep a cell from one end of its candidates, a second program looks for the smallest
combination of them that shows it. Only one in small whole numbers is kept, and `counts` checks it exactly.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from ...position import Position
from ...rules import Cell, House, Rules
from ...step import Count, Step, Term, side_of
from ..reasoning.board import DemandKind
from ..reasoning.demands import demands_of, sights_of
from .counts import count_step, most_of, reach_of, worths_of

MOST_SOLVES = 50  # of the relaxation, in one search
MOST_CERTIFICATES = 4
FEWEST_SUMS = 2  # that are still open; the other techniques see what follows from one
LEAST_BREACH = 0.4  # of a bound that is worth adding
LARGEST_PART = 5  # of the cells that one bound is about
MOST_TIMES = 2  # that a count takes one term
MOST_TERMS, MOST_TIGHT_TERMS = 14, 44  # a count that leaves nothing to spare may be larger
TIGHTNESS = 200  # how many terms a bound that is tighter by 1 is worth
EPSILON = 1e-6


class _Bound(NamedTuple):
    term: Term
    most: int


def counts(id_: str, position: Position) -> list[Step]:
    """A count that sets houses against houses is a set equivalence."""
    return [step for step in _counts_at(position) if step.technique == id_]


@functools.lru_cache(maxsize=4)
def _counts_at(position: Position) -> list[Step]:
    sums = [term for term, _ in _bounds_of(position.rules) if term.demand and (term.cells[2:] or term.total)]
    sums = [term for term in sums if not all(position.digits[cell] for cell in term.cells)]
    if len(sums) < FEWEST_SUMS:
        return []
    relaxation, steps = _Relaxation(position), {}
    ends = relaxation.ends_out_of_reach(adds_bounds=False)
    if not ends and sum(len(term.cells) > 2 for term in sums) > FEWEST_SUMS:
        ends = relaxation.ends_out_of_reach(adds_bounds=True)
    for count in _certificates(relaxation.bounds, ends, position) if ends else ():
        count = _with_parts_joined(count, position)
        signs = {term.weights[0] > 0 for term in count.terms if term.house and term.total is not None}
        if step := count_step("set-equivalence" if len(signs) > 1 else "counting", count, position):
            size = _size_of(count, position)
            if size <= MOST_TERMS or (size <= MOST_TIGHT_TERMS and len(step.eliminations) >= size):
                steps[step] = size / math.sqrt(len(step.eliminations))
    return sorted(steps, key=steps.__getitem__)


def _with_parts_joined(count: Count, position: Position) -> Count:
    """Two parts in one house become one, if their digits cannot both be at their limits."""
    rules, masks = position.rules, position.masks
    for one, other in itertools.combinations((term for term in count.terms if term.total is None), 2):
        cells = tuple(sorted({*one.cells, *other.cells}))
        if one.weights[0] != other.weights[0] or len(cells) < len(one.cells + other.cells):
            continue
        for house in rules.houses_with(*cells):
            both = Term(cells, one.weights[:1] * len(cells), house)
            joined, *apart = (reach_of(term, (), rules, masks).most for term in (both, one, other))
            if joined < sum(apart):
                terms = tuple(both if term is one else term for term in count.terms if term is not other)
                return _with_parts_joined(Count(terms), position)
    return count


def _size_of(count: Count, position: Position) -> int:
    return sum(not all(position.digits[cell] for cell in term.cells) for term in count.terms)


class _Relaxation:
    """The bounds on cells that must differ are too many to state, so each is added once it is broken."""

    def __init__(self, position: Position) -> None:
        rules = position.rules
        self._position, self._masks = position, position.masks
        self._solver = _solver()
        self._cells = [self._solver.NumVar((m & -m).bit_length(), m.bit_length(), "") for m in self._masks]
        self._worths = {s: tuple(s * worth for worth in worths_of((), rules.size)) for s in (1, -1)}
        self._summed = {cell for term, _ in _bounds_of(rules) if term.demand for cell in term.cells}
        parts = (
            (term, [c for c in term.cells if not position.digits[c] and (c in self._summed) == is_summed])
            for term in _groups_of(rules)
            for is_summed in (True, False)
        )
        self._groups = [(term, cells) for term, cells in parts if cells[1:]]
        self._solves_left = MOST_SOLVES
        self._mosts: dict[int, int] = {}  # for sets of cells, which are negative for their least
        self.bounds: list[_Bound] = []
        for bound in _bounds_of(rules):
            self._add(bound)
        for house, cells in _likely_parts_of(rules):
            if (empty := [cell for cell in cells if not position.digits[cell]])[1:]:
                self._add(self._bound(empty, 1, house))
                self._add(self._bound(empty, -1, house))

    def ends_out_of_reach(self, *, adds_bounds: bool) -> list[tuple[Cell, int]]:
        """Find a few cells that cannot be their highest candidate, with 1, or their lowest, with -1."""
        self._solves_left = MOST_SOLVES
        candidates, found = self._position.candidates, list[tuple[Cell, int]]()
        ends = {
            (cell, sign): max(sign * digit for digit in digits)
            for cell, digits in sorted(enumerate(candidates), key=lambda each: each[0] not in self._summed)
            for sign in (1, -1)
            if len(digits) > 1
        }
        aims, is_fruitful = list[tuple[Cell, int]](), True
        while ends and len(found) < MOST_CERTIFICATES:
            # Many ends are reached at once by aiming at all of them. The rest are tried one by one.
            aims = list(dict(reversed(ends.keys())).items()) if is_fruitful else [next(iter(ends))]
            if (values := self._furthest(aims, adds_bounds)) is None:
                break
            reached = [(c, sign) for (c, sign), end in ends.items() if sign * values[c] > end - 1 + EPSILON]
            if not is_fruitful and aims[0] not in reached:
                found.append(aims[0])
                reached += aims
            is_fruitful = is_fruitful and len(reached) > 1
            for end in reached:
                del ends[end]
        return found

    def _furthest(self, aims: Sequence[tuple[Cell, int]], adds_bounds: bool) -> list[float] | None:
        objective = self._solver.Objective()
        objective.Clear()
        for cell, sign in aims:
            objective.SetCoefficient(self._cells[cell], sign)
        objective.SetMaximization()
        while self._solves_left and self._solver.Solve() == pywraplp.Solver.OPTIMAL:
            self._solves_left -= 1
            values = [variable.solution_value() for variable in self._cells]
            if not adds_bounds or not (broken := list(self._broken_by(values))):
                return values
            for bound in broken:
                self._add(bound)
        return None

    def _broken_by(self, values: Sequence[float]) -> Iterator[_Bound]:
        """Yield for each group the highest few cells that are furthest above their bound, and the lowest."""
        for group, cells in self._groups:
            rising = sorted(cells, key=values.__getitem__)
            for sign, ordered in ((1, rising[::-1]), (-1, rising)):
                total, key, worst, part = sign * values[ordered[0]], sign << ordered[0], LEAST_BREACH, None
                for count, cell in enumerate(ordered[1:LARGEST_PART], 2):
                    total, key = total + sign * values[cell], key + (sign << cell)
                    if (most := self._mosts.get(key)) is None:
                        most = self._mosts[key] = self._most(ordered[:count], sign)
                    if total - most > worst:
                        worst, part = total - most, ordered[:count]
                if part:
                    yield self._bound(part, sign, group.house)

    def _bound(self, cells: Sequence[Cell], sign: int, house: House | None) -> _Bound:
        return _Bound(Term(tuple(sorted(cells)), (sign,) * len(cells), house), self._most(cells, sign))

    def _most(self, cells: Sequence[Cell], sign: int) -> int:
        return most_of(tuple(sorted([self._masks[cell] for cell in cells])), self._worths[sign])

    def _add(self, bound: _Bound) -> None:
        term, most = bound
        row = self._solver.Constraint(-math.inf if term.total is None else most, most)
        for cell, weight in zip(term.cells, term.weights, strict=True):
            row.SetCoefficient(self._cells[cell], weight)
        self.bounds.append(bound)


def _certificates(
    bounds: Sequence[_Bound], ends: Sequence[tuple[Cell, int]], position: Position
) -> Iterator[Count]:
    """Yield for each end of a cell the fewest bounds that add up to the tightest, with the cell's term."""
    solver, masks = _solver(), position.masks
    alone = [
        _Bound(Term((cell,), (side,)), side * (mask if side > 0 else mask & -mask).bit_length())
        for cell, mask in enumerate(masks)
        for side in (1, -1)
    ]
    rows, objective, columns = [solver.Constraint(0, 0) for _ in masks], solver.Objective(), []
    for term, most in (*bounds, *alone):
        effort = 0.1 if all(position.digits[cell] for cell in term.cells) else 1 + len(term.cells) / 20
        for side in (1,) if term.total is None else (1, -1):
            times = solver.NumVar(0, math.inf, "")
            objective.SetCoefficient(times, TIGHTNESS * side * most + effort)
            for cell, weight in zip(term.cells, term.weights, strict=True):
                rows[cell].SetCoefficient(times, side * weight)
            columns.append((term, side, times))
    for cell, sign in ends:
        rows[cell].SetBounds(sign, sign)
        if solver.Solve() == pywraplp.Solver.OPTIMAL:
            taken = [(term, side * times.solution_value()) for term, side, times in columns]
            taken = [(term, times) for term, times in taken if abs(times) > EPSILON]
            yield from _in_whole_numbers([*taken, (Term((cell,), (-sign,)), 1)])
        rows[cell].SetBounds(0, 0)


def _in_whole_numbers(taken: Sequence[tuple[Term, float]]) -> Iterator[Count]:
    for scale in range(1, MOST_TIMES + 1):
        terms = tuple(_times(term, round(scale * times)) for term, times in taken if round(scale * times))
        if max(abs(round(scale * times)) for _, times in taken) <= MOST_TIMES and _cancel(terms):
            yield Count(terms)
            return


def _times(term: Term, times: int) -> Term:
    total = None if term.total is None else times * term.total
    return term._replace(weights=tuple(times * weight for weight in term.weights), total=total)


def _cancel(terms: Sequence[Term]) -> bool:
    weights = Counter[Cell]()
    for term in terms:
        weights.update(dict(zip(term.cells, term.weights, strict=True)))
    return not any(weights.values())


def _solver() -> pywraplp.Solver:
    solver = pywraplp.Solver.CreateSolver("GLOP")
    solver.SetSolverSpecificParametersAsString("use_preprocessing: false")  # so that it starts where it ended
    return solver


@functools.lru_cache(maxsize=16)
def _bounds_of(rules: Rules) -> list[_Bound]:
    """List the totals of houses and sums."""
    whole = sum(rules.digits)
    terms = [Term(house.cells, (1,) * len(house.cells), house, total=whole) for house in rules.full_houses]
    terms += (
        Term(demand.cells, demand.weights, demand=demand, total=demand.total)
        for demand in demands_of(rules)
        if demand.kind >= DemandKind.CAGE
    )
    return [_Bound(term, term.total or 0) for term in terms]


@functools.lru_cache(maxsize=16)
def _likely_parts_of(rules: Rules) -> list[tuple[House, tuple[Cell, ...]]]:
    """List what one side of a sum has in a house, and what the same sides of all sums have there."""
    parts: dict[tuple[Cell, ...], House] = {}
    sums = [term for term, _ in _bounds_of(rules) if term.demand]
    for house, sign in itertools.product(rules.houses, (1, -1)):
        sides = [set(side_of(term, sign)) for term in sums]
        for side in (*sides, set().union(*sides)):
            if 1 < len(cells := side.intersection(house.cells)) <= LARGEST_PART:
                parts.setdefault(tuple(sorted(cells)), house)
    return [(house, cells) for cells, house in parts.items()]


@functools.lru_cache(maxsize=16)
def _groups_of(rules: Rules) -> list[Term]:
    """List the houses, and the clues whose cells all differ though no house holds them."""
    groups, sights = [Term(house.cells, (), house) for house in rules.houses], sights_of(rules)
    for cells in dict.fromkeys(tuple(sorted(set(demand.cells))) for demand in demands_of(rules)):
        is_distinct = all(len(sights[cell].intersection(cells)) == len(cells) - 1 for cell in cells)
        if len(cells) > 2 and is_distinct and not rules.houses_with(*cells):
            groups.append(Term(cells, ()))
    return groups
