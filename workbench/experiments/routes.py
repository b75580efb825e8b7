"""Short routes from a position to its facts.

The ladder is climbed with every step of a rung at once, the cheapest singles first, and each step
remembers the steps that it rests on. A route is then only those, and not the whole climb.
"""

import functools
import heapq
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from strategies import STANDARD, Candidate, Cell, Position, Rules, Step, Technique
from strategies.jit import bits
from strategies.ladder import hardest_of
from strategies.technique import Search

from .statements import Claim

NAKED, HIDDEN = "naked-single", "hidden-single"

Rungs = Sequence[Sequence[Technique]]
Route = int  # a bit for each step that it takes
Premise = tuple[Cell, int]  # a candidate that has to go; the digit 0 stands for a filled cell


class _Taken(NamedTuple):
    step: Step | str  # a single is only its technique
    placed: tuple[Cell, int] | None
    premises: Sequence[Premise]


class Link(NamedTuple):
    """This is a step of a route."""

    technique: str
    eliminations: tuple[Candidate, ...] = ()


def hardest_in(route: Iterable[Link], rungs: Rungs) -> str:
    return hardest_of((link.technique for link in route), itertools.chain(*rungs))


@functools.lru_cache(maxsize=64)
def _geometry(
    houses: tuple[tuple[Cell, ...], ...], size: int, cells: int
) -> tuple[list[int], list[list[int]], list[int]]:
    """Return as masks each cell's peers, each cell's full houses, and all of those."""
    peers, own, full = [0] * cells, [list[int]() for _ in range(cells)], []
    for house in houses:
        mask = sum(1 << cell for cell in house)
        for cell in house:
            peers[cell] |= mask ^ 1 << cell
        if len(house) == size:
            full.append(mask)
            for cell in house:
                own[cell].append(mask)
    return peers, own, full


def _geometry_of(rules: Rules) -> tuple[list[int], list[list[int]], list[int]]:
    return _geometry(tuple([house.cells for house in rules.houses]), rules.size, len(rules.cells))


class Routes:
    """This climbs from a position with one solution, only as far as the claims that it is asked about.

    Unless it `fills`, a digit that is found is not used for anything further.
    """

    def __init__(self, start: Position, rungs: Rungs, *, fills: bool = True) -> None:
        self.start, self._fills = start, fills
        self._rungs = [rung for rung in rungs if rung[0].id not in (NAKED, HIDDEN)]
        self._peers, self._houses, full = _geometry_of(start.rules)
        self._digits, self._left = list(start.digits), list(map(set, start.candidates))
        places = self._places = [0] * (start.rules.size + 1)  # for each digit
        for cell, digits in enumerate(start.candidates):
            for digit in digits:
                places[digit] |= 1 << cell
        self._first_places, self._placed = list(places), [0] * len(places)
        self._offered: dict[str, list[Step]] = {}  # at the start, by rung
        self._fewest: dict[tuple[int, frozenset[Premise]], Sequence[Premise]] = {}
        self._taken: list[_Taken] = []
        self._filled: dict[Cell, Route] = {}
        self._removed: dict[Premise, list[Route]] = {}  # by other steps than singles
        # A single waits as the least that it can cost, its house or 0, its cell and its digit.
        self._waiting = [(1, 0, cell, min(left)) for cell, left in enumerate(self._left) if len(left) == 1]
        for digit, cells in enumerate(places):
            lone = (house for house in full if (own := cells & house) and not own & own - 1)
            self._waiting += [(1, house, (cells & house).bit_length() - 1, digit) for house in lone]
        heapq.heapify(self._waiting)

    def single(self, claim: Claim) -> Link | None:
        """Return the single that shows a claim from the start, if there is one."""
        cell, start = claim.cell, self.start
        if digit := claim.placed:
            return self._single_at(cell, digit)
        doomed = start.candidates[cell] - claim.digits
        ways = [(cell, digit) for digit in start.candidates[cell] & claim.digits]
        if len(doomed) == 1:
            (digit,) = doomed
            ways += [(peer, digit) for peer in bits(self._peers[cell] & self._first_places[digit])]
        return max(filter(None, (self._single_at(*way) for way in ways)), default=None)

    def _single_at(self, cell: Cell, digit: int) -> Link | None:
        if len(self.start.candidates[cell]) == 1:
            return Link(NAKED)
        cells = self._first_places[digit]
        return Link(HIDDEN) if any(cells & house == 1 << cell for house in self._houses[cell]) else None

    def one_step(self, claim: Claim, rungs: Rungs, search: Search) -> Link | None:
        """Return the first step of some rungs that shows a claim from the start, by itself."""
        placement, doomed = (claim.cell, claim.placed), set(claim.ruled_out_in(self.start))
        for rung in rungs:
            if (offered := self._offered.get(rung[0].id)) is None:
                offered = self._offered[rung[0].id] = search.find(rung, self.start, every=True)
            for step in offered:
                if placement in step.placements if claim.placed else doomed.issubset(step.eliminations):
                    return Link(step.technique, step.eliminations)
        return None

    def to(self, claim: Claim, search: Search) -> list[Link] | None:
        """Return the steps to a true claim, or None if the rungs are stuck. Raises `TimeoutError`."""
        cell, placed = claim.cell, claim.placed
        while cell not in self._filled if placed else not self._left[cell] <= claim.digits:
            if not (self._take_a_single() or self._take_a_rung(search)):
                return None
        wanted: Sequence[Premise] = [(cell, 0)] if placed else claim.ruled_out_in(self.start)
        ways = list(map(self._ways_to, wanted))
        end = max(min(map(int.bit_length, each)) for each in ways)  # later steps were for other claims
        route = _cheapest([way for way in each if way.bit_length() <= end] for each in ways)
        return self._trimmed(route, set(wanted))

    def _take_a_single(self) -> bool:
        while self._waiting:
            least, house, cell, digit = heapq.heappop(self._waiting)
            if cell in self._filled:
                continue
            if house:
                premises = [(other, digit) for other in bits(self._first_places[digit] & house ^ 1 << cell)]
            else:
                premises = [(cell, other) for other in self.start.candidates[cell] if other != digit]
            cost = (route := self._cover(premises)).bit_count() + 1
            if cost > least and self._waiting and cost > self._waiting[0][0]:
                heapq.heappush(self._waiting, (cost, house, cell, digit))
                continue
            single = _Taken(HIDDEN if house else NAKED, (cell, digit), premises)
            self._place(cell, digit, self._take(single, route))
            return True
        return False

    def _next_steps(self, search: Search) -> list[Step]:
        """Return all that is new of the first rung that applies. Of most chains, only one is looked for."""
        position = Position(tuple(self._digits), tuple(map(frozenset, self._left)), rules=self.start.rules)
        for rung in self._rungs:
            is_quick = rung[0].id == "forcing-chain" and position.rules == STANDARD
            found = search.find(rung, position, every=is_quick or rung[0].is_pattern)
            if steps := [s for s in found if s.eliminations or s.placements[0].cell not in self._filled]:
                return steps
        return []

    def _take_a_rung(self, search: Search) -> bool:
        steps = self._next_steps(search)
        covers = list(map(self._premises_of, steps))
        routes = list(map(self._cover, covers))
        for step, premises, route in zip(steps, covers, routes, strict=True):
            route = self._take(_Taken(step, next(iter(step.placements), None), premises), route)
            for cell, digit in step.eliminations:
                self._removed.setdefault((cell, digit), []).append(route)
                self._strike(1 << cell, digit, route.bit_count() + 1)
            for cell, digit in step.placements:
                if cell not in self._filled:
                    self._place(cell, digit, route)
        return bool(steps)

    def _take(self, taken: _Taken, route: Route) -> Route:
        self._taken.append(taken)
        return route | 1 << len(self._taken) - 1

    def _place(self, cell: Cell, digit: int, route: Route) -> None:
        self._filled[cell] = route
        if self._fills:
            self._digits[cell], least = digit, route.bit_count() + 1
            self._placed[digit] |= 1 << cell
            self._places[digit] &= ~(1 << cell)
            others, self._left[cell] = self._left[cell] - {digit}, set()
            for other in others:
                self._strike(1 << cell, other, least)
            self._strike(self._peers[cell], digit, least)

    def _strike(self, cells: int, digit: int, least: int) -> None:
        lost, waiting = self._places[digit] & cells, self._waiting
        places = self._places[digit] = self._places[digit] ^ lost
        for cell in bits(lost):
            (left := self._left[cell]).discard(digit)
            if len(left) == 1:
                heapq.heappush(waiting, (least, 0, cell, min(left)))
            for house in self._houses[cell]:
                if (own := places & house) and not own & own - 1:
                    heapq.heappush(waiting, (least, house, own.bit_length() - 1, digit))

    def _cover(self, premises: Iterable[Premise]) -> Route:
        return _cheapest(map(self._ways_to, premises))

    def _ways_to(self, premise: Premise) -> list[Route]:
        """Return the routes by which a candidate has gone."""
        (cell, digit), filled = premise, self._filled
        ways = [filled[cell]] if self._digits[cell] or not digit else []
        if seen := self._placed[digit] & self._peers[cell]:
            ways += [filled[peer] for peer in bits(seen)]
        return ways + self._removed[premise] if premise in self._removed else ways

    def _premises_of(self, step: Step) -> list[Premise]:
        """Return all that has gone from the cells that a step looks at."""
        from strategies.general.reasoning.premises import read_by

        cells, digits = read_by(step)
        reads_whole_cells = 0 in digits or len(digits) in (0, self.start.rules.size)
        premises = []
        for cell in cells:
            if reads_whole_cells and self._digits[cell] and not self.start.digits[cell]:
                premises.append((cell, 0))
            else:
                gone = self.start.candidates[cell] - self._left[cell] - {self._digits[cell]}
                premises += [(cell, digit) for digit in gone if digit in digits]
        return premises

    def _trimmed(self, route: Route, needed: set[Premise]) -> list[Link]:
        """Go back through a route, and keep the steps whose work a later one needs."""
        kept = []
        for index in reversed(list(bits(route))):
            step, placed, premises = self._taken[index]
            lost = set() if isinstance(step, str) else needed.intersection(step.eliminations)
            if placed:
                cell, digit = placed
                peers = self._peers[cell]
                lost |= {(c, d) for c, d in needed if c == cell or (d == digit and peers >> c & 1)}
            if not lost:
                continue
            needed -= lost
            if isinstance(step, str):
                kept.append(Link(step))
            else:
                kept.append(Link(step.technique, step.eliminations))
                if premises and (key := (index, frozenset(lost))) not in self._fewest:
                    self._fewest[key] = _fewest_premises(step, lost, premises)
                premises = premises and self._fewest[key]
            needed.update((c, d) for c, d in premises if not d or d in self.start.candidates[c])
        return kept[::-1]


def _cheapest(choices: Iterable[list[Route]]) -> Route:
    """Join one route of each choice, so that they have few steps together."""
    route, open_choices = 0, []
    for ways in choices:
        if len(ways) == 1:
            route |= ways[0]
        else:
            open_choices.append(ways)

    def completed(route: Route) -> Route:
        for ways in open_choices[1:]:
            route = min([route | way for way in ways], key=int.bit_count)
        return route

    if not open_choices:
        return route
    return min([completed(route | way) for way in open_choices[0]], key=int.bit_count)


def _fewest_premises(step: Step, wanted: set[Premise], premises: Sequence[Premise]) -> Sequence[Premise]:
    """A chain, or a clue's step, seldom needs all that has gone from the cells that it could look at."""
    if step.chain and step.rules == STANDARD:
        from strategies.proofs.proof import proof_of

        read = set(premises)
        return [each for each in proof_of(step).graph["absent"] if each in read or (each.cell, 0) in read]
    if step.demand and not step.placements:
        from strategies.general.reasoning.premises import Past, cut_down

        past = Past({Candidate(*each): age for age, each in enumerate(premises)})
        return list(cut_down(step, {Candidate(*each) for each in wanted}, past)[1])
    return premises
