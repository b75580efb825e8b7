"""Searching for a solution with few key steps, of which none is harder than the ladder's own need be."""

import contextlib
import functools
import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from strategies import Level, Position, Step, Technique
from strategies.catalogue import SINGLES, TECHNIQUES
from strategies.ladder import Walk
from strategies.technique import Search

BEAM_WIDTHS = (1, 4, 16)

BASICS = SINGLES | {
    id_
    for id_, technique in TECHNIQUES.items()
    if technique.family in ("direct", "intersection", "subset") or technique.level is Level.BEGINNER
}
BRAIDS = ("whip", "braid")
_INTERSECTIONS = [TECHNIQUES["pointing"], TECHNIQUES["claiming"]]


def braid_length(step: Step) -> int:
    """Return 0 if it is neither a whip nor a braid."""
    return step.chain.length if step.chain and step.technique in BRAIDS else 0


def is_among(step: Step, techniques: Collection[str]) -> bool:
    """A whip of length 1 is an intersection by another name."""
    return step.technique in techniques or (braid_length(step) == 1 and "pointing" in techniques)


def routine_in(steps: Sequence[Step]) -> frozenset[str]:
    """Return singles, intersections and subsets; or just singles, if no step is harder than those."""
    return SINGLES if all(is_among(step, BASICS) for step in steps) else BASICS


class _Route(NamedTuple):
    """This holds some steps, which go on until no routine technique applies."""

    steps: tuple[Step, ...]
    keys: tuple[Step, ...]
    end: Position

    @property
    def cost(self) -> tuple[int, int]:
        return len(self.keys), sum(map(_size, self.keys))

    @property
    def promise(self) -> tuple[float, tuple[int, int]]:
        """Less is better. The logarithm favours cells with few candidates, from which chains are made."""
        return sum(math.log(len(digits)) for digits in self.end.candidates if digits), self.cost


def _size(step: Step) -> int:
    return step.chain.length if step.chain else len(step.cells + step.extra_cells)


def shortened(
    start: Position, steps: Sequence[Step], rungs: Sequence[Sequence[Technique]], search: Search
) -> tuple[Sequence[Step], bool]:
    """Return the best solution found, which is never worse than the given one, and whether time ran out."""
    routine = routine_in(steps)
    best = _Route(tuple(steps), tuple(step for step in steps if not is_among(step, routine)), start)
    if not best.keys:
        return steps, False
    with contextlib.suppress(TimeoutError):
        planner = _Planner(start, best, routine, rungs, search)
        for route in planner.solutions():
            best = min(best, route, key=lambda each: each.cost)
        return best.steps, False
    return best.steps, True


class _Planner:
    def __init__(
        self,
        start: Position,
        plain: _Route,
        routine: frozenset[str],
        rungs: Sequence[Sequence[Technique]],
        search: Search,
    ) -> None:
        used = {step.technique for step in plain.steps}
        last = max(index for index, rung in enumerate(rungs) if any(t.id in used for t in rung))
        self._routine = [rung for rung in rungs if rung[0].id in routine]
        self._hard = [rung for rung in rungs[: last + 1] if rung[0].id not in routine]
        self._braids = [rung for rung in self._hard if rung[0].id in BRAIDS and "pointing" in routine]
        self._most_difficulty = max(step.difficulty or 0 for step in plain.keys)
        self._longest_chain = max((step.chain.length for step in plain.keys if step.chain), default=math.inf)
        self._plain, self._search = plain, search
        self._offers = functools.lru_cache(2048)(self._find)
        self._root = self._settled((), (), start)

    def solutions(self) -> Iterator[_Route]:
        """Cheap searches come first, so that there is something to show when time runs out."""
        if self._root.end.is_full:  # the ladder has a key technique before a routine one
            yield self._root
            return
        fewest = len(self._plain.keys)
        for width in (0, *BEAM_WIDTHS):  # at 0, the ladder's own route is pruned
            if found := self._beam(width, fewest) if width else self._plain:
                for route in self._pruned(found):
                    fewest = min(fewest, len(route.keys))
                    yield route
            if width and fewest <= 2:  # every single step has been tried
                return

    def _beam(self, width: int, depth: int) -> _Route | None:
        """Try every key step from each of a few routes, and go on with the most promising."""
        routes = [self._root]
        for _ in range(depth):
            reached: dict[Position, _Route] = {}
            for route in routes:
                for step in self._choices(route.end):
                    longer = self._after(route, step)
                    reached[longer.end] = min(reached.get(longer.end, longer), longer, key=lambda r: r.cost)
            routes = sorted(reached.values(), key=lambda route: route.promise)[:width]
            if routes and routes[0].end.is_full:
                return routes[0]
        return None

    def _pruned(self, route: _Route) -> Iterator[_Route]:
        """Yield the route, and then the same less each key step that the later ones can do without."""
        yield route
        for index in reversed(range(len(route.keys) - 1)):
            if index < len(route.keys) - 1 and (shorter := self._skipping(route, index)):
                yield (route := shorter)

    def _skipping(self, route: _Route, index: int) -> _Route | None:
        skipped = route.keys[index]
        detour = _Route(route.steps[: route.steps.index(skipped)], route.keys[:index], skipped.before)
        for old in route.keys[index + 1 :]:
            if any(candidate in detour.end for candidate in (*old.placements, *old.eliminations)):
                rung = next(n for n, rung in enumerate(self._hard) if old.technique in (t.id for t in rung))
                offers = self._offers(rung, detour.end)
                if step := next((new for new in offers if set(new.effects) & set(old.effects)), None):
                    detour = self._after(detour, step)
        return detour if detour.end.is_full else None

    def _choices(self, position: Position) -> list[Step]:
        """List the key steps on offer. Of those with the same effects, the easiest is kept."""
        choices: dict[tuple[str, ...], Step] = {}
        for rung in range(len(self._hard)):
            for step in self._offers(rung, position):
                choices.setdefault(step.effects, step)
        return list(choices.values())

    def _find(self, rung: int, position: Position) -> list[Step]:
        return [
            step
            for step in self._search.find(self._hard[rung], position, every=True)
            if (step.difficulty or 0) <= self._most_difficulty
            and (not step.chain or step.chain.length <= self._longest_chain)
        ]

    def _after(self, route: _Route, step: Step) -> _Route:
        return self._settled((*route.steps, step), (*route.keys, step), route.end.after(step))

    def _settled(self, steps: tuple[Step, ...], keys: tuple[Step, ...], position: Position) -> _Route:
        routine = Walk(position, self._next_routine).finish()
        return _Route((*steps, *routine.steps), keys, routine.end)

    def _next_routine(self, position: Position) -> list[Step]:
        steps = self._search.first(self._routine, position)
        if not steps and self._braids and self._search.find(_INTERSECTIONS, position):
            return self._search.first(self._braids, position)  # the shortest, so that intersection
        return steps
