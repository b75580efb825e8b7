"""Which technique justifies a move that the player made without saying why."""

from collections.abc import Iterable, Sequence

from strategies import TECHNIQUES, Candidate, Ladder, Position, Step
from strategies.ladder import rungs_of
from strategies.technique import Search

SECONDS = 20

_SINGLES = [TECHNIQUES["hidden-single"], TECHNIQUES["naked-single"]]


def justify(position: Position, candidate: Candidate, holds: bool, ladder: Ladder) -> list[Step]:
    """Find steps that place a candidate, or that remove it, easiest technique first. A guess has none.

    Players keep eliminations in their heads, so a placement may rest on several patterns. But while
    a single is on offer, some chain leads to almost any right digit. So chains, and patterns that
    need other patterns first, count only in a position without one. Raises `TimeoutError`.
    """
    rungs = rungs_of(ladder.on(position.rules))
    pattern_rungs = [rung for rung in rungs if rung[0].is_pattern and rung[0].family != "single"]
    chain_rungs = [rung for rung in rungs if rung[0].family == "chain"]
    with Search(SECONDS) as search:
        singles = _singles(search, position)
        if direct := next((step for step in singles if _shows(step, candidate, holds)), None):
            return [direct]
        while True:
            patterns: list[Step] = []
            for rung in pattern_rungs:
                patterns += search.find(rung, position, every=True)
                if steps := _enough(search, position, patterns, candidate, holds):
                    return steps
            reduced = _without(position, patterns)
            if singles:
                return []
            if reduced == position or _singles(search, reduced):
                break
            position = reduced
        for rung in chain_rungs:
            chains = search.find(rung, position, every=True)
            for chain in chains:
                if steps := _enough(search, position, [chain], candidate, holds):
                    return steps
            if chains or patterns:
                break  # the ladder goes no deeper than it must
    return []


def _singles(search: Search, position: Position) -> list[Step]:
    return [step for technique in _SINGLES for step in search.find([technique], position, every=True)]


def _shows(step: Step, candidate: Candidate, holds: bool) -> bool:
    if holds:
        return candidate in step.placements
    rules = step.rules
    return candidate in step.eliminations or any(rules.are_rivals(candidate, p) for p in step.placements)


def _enough(
    search: Search, position: Position, steps: Sequence[Step], candidate: Candidate, holds: bool
) -> list[Step]:
    """Pick one step that shows the move, or the few that leave a single, and then that single."""
    if direct := next((step for step in steps if _shows(step, candidate, holds)), None):
        return [direct]
    if not holds or not _is_forced(_without(position, steps), candidate):
        return []
    needed = list(steps)
    for step in reversed(steps):
        others = [other for other in needed if other is not step]
        if _is_forced(_without(position, others), candidate):
            needed = others
    singles = _singles(search, _without(position, needed))
    return needed + [single for single in singles if candidate in single.placements][:1]


def _without(position: Position, steps: Iterable[Step]) -> Position:
    return position.without(candidate for step in steps for candidate in step.eliminations)


def _is_forced(position: Position, candidate: Candidate) -> bool:
    cell, digit = candidate
    houses = (house for house in position.rules.full_houses if cell in house.cells)
    places = (position.places(house, digit) for house in houses)
    return position.candidates[cell] == {digit} or (cell,) in places
