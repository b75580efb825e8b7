"""What a step rests on, and a run of steps cut down to those that something later needs.

A premise is a candidate that must be gone for the step to hold. The digit 0 stands for a filled cell.
"""

import itertools
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...position import Position
from ...rules import Candidate, Cell, House
from ...step import Count, Joint, Sameness, Split, Step, Trial
from .demands import keepers_of, links_of
from .reasoner import IDS, lost_between, reasoner

Narrowing = Callable[[Sequence[int]], list[int]]  # gives what an argument leaves of some masks

_WITHIN_THEIR_CELLS = """
    naked-single naked-pair naked-triple naked-quad naked-set
    xy-wing xyz-wing unique-rectangle-1 unique-rectangle-2
    """.split()


class Past(NamedTuple):
    """This holds the candidates that earlier steps removed."""

    ages: Mapping[Candidate, int]  # when each went; a later one has a higher number
    floor: Position | None = None  # what a filled cell of this position rules out needs no step

    def among(self, cells: Iterable[Cell], digits: Iterable[int], position: Position) -> set[Candidate]:
        """Return those of some cells and digits that are gone from a position, and only thanks to a step."""
        found, floor = set(), self.floor
        for cell, digit in itertools.product(cells, digits):
            if (cell, digit) not in self.ages or digit in position.candidates[cell]:
                continue
            if digit == 0 and not position.digits[cell]:
                continue
            if not floor or not (floor.digits[cell] or (digit and _is_seen(floor, cell, digit))):
                found.add(Candidate(cell, digit))
        return found

    def against(self, single: Candidate, house: House | None, position: Position) -> set[Candidate]:
        """Return those that compete with a candidate: for its digit in a house, or else for its cell."""
        if house:
            return self.among(house.cells, [single.digit], position)
        return self.among([single.cell], position.rules.digits, position)

    def after(self, losses: Iterable[Iterable[Candidate]]) -> "Past":
        """Add what each of some further steps removes."""
        first = max(self.ages.values(), default=0) + 1
        ages = {each: age for age, lost in reversed(list(enumerate(losses, first))) for each in lost}
        return self._replace(ages=ChainMap(ages, self.ages) if self.ages else ages)  # type: ignore[arg-type]


def _is_seen(position: Position, cell: Cell, digit: int) -> bool:
    return digit in map(position.digits.__getitem__, position.rules.peers[cell])


def cut_down(step: Step, needed: set[Candidate], past: Past) -> tuple[Step, set[Candidate]]:
    """Return a step with just the needed eliminations, and its premises, which replace them in `needed`.

    It may take over needed ones from earlier steps. A joint does not, as they would hide its point.
    """
    position = step.before
    wanted = needed.intersection(step.eliminations)
    if step.trial:
        trial, premises = cut_trial(step.eliminations[0], step.trial, position, past)
        step = replace(step, trial=trial)
    elif isinstance(step.argument, Split):
        split, premises = cut_split(step.argument, wanted, position, past)
        step = replace(step, argument=split)
    elif narrowing := narrowing_of(step, position):
        scope = _scope_of(step)
        adoptable = set() if isinstance(step.argument, Joint) else needed
        premises = _fewest(narrowing, scope, wanted, adoptable, position, past)
        premises |= past.among(scope, [0], position)
    else:
        premises = _premises_of_pattern(step, past)
    needed -= wanted
    needed |= premises
    kept = tuple(sorted(wanted))
    return step if kept == step.eliminations else replace(step, eliminations=kept), premises


def cut_trial(
    supposed: Candidate, trial: Trial, position: Position, past: Past
) -> tuple[Trial, set[Candidate]]:
    """Return a trial with just the steps that its contradiction needs, and its premises."""
    losses, end = losses_of(supposed, trial.steps, position)
    past = past.after(losses)
    needed = premises_of_fault(trial, end, past)
    return trial._replace(steps=_cut_run(trial.steps, losses, needed, past)), needed


def premises_of_fault(trial: Trial, end: Position, past: Past) -> set[Candidate]:
    """Return what must be gone from the position in which a trial ends, for its contradiction to stand."""
    if trial.house:
        return past.among(trial.house.cells, [trial.digit], end)
    if trial.demand:
        own, cells = reasoner(), trial.demand.cells
        meet = own.meet("clue-filling", trial.demand, end)

        def emptied(masks: Sequence[int]) -> list[int]:
            meet(masks)
            return [0] * len(masks) if own.board.marks.fault else list(masks)

        witness = Candidate(cells[0], end.masks[cells[0]].bit_length())  # it goes only if the demand fails
        return _fewest(emptied, cells, {witness}, set(), end, past) | past.among(cells, [0], end)
    if trial.cell is not None and trial.digit:
        twins = [cell for cell in keepers_of(end.rules)[trial.cell] if end.digits[cell] == trial.digit]
        return past.among([trial.cell, *twins[:1]], [0], end)
    return past.among([trial.cell or 0], end.rules.digits, end)


def cut_split(
    split: Split, wanted: set[Candidate], position: Position, past: Past
) -> tuple[Split, set[Candidate]]:
    """Return a split with just the steps that each case needs to remove some candidates, and its premises."""
    premises, cases = past.against(split.cases[0][0], split.house, position), []
    for supposed, steps in split.cases:
        losses, needed = losses_of(supposed, steps, position)[0], set(wanted)
        cases.append((supposed, _cut_run(steps, losses, needed, past.after(losses))))
        premises |= needed
    return split._replace(cases=tuple(cases)), premises


def losses_of(
    supposed: Candidate, steps: Sequence[Step], position: Position
) -> tuple[list[set[Candidate]], Position]:
    """Return what a supposition removes, and then each step from it; and where they end."""
    every = [Step("", (supposed,), position=position), *steps]
    return [set(_lost_by(step)) for step in every], every[-1].before.after(every[-1])


def _lost_by(step: Step) -> Iterator[Candidate]:
    candidates, peers = step.before.candidates, step.rules.peers
    yield from step.eliminations
    for cell, digit in step.placements:
        yield from (Candidate(cell, each) for each in (0, *candidates[cell]))
        yield from (Candidate(peer, digit) for peer in peers[cell] if digit in candidates[peer])


def _cut_run(
    steps: Sequence[Step], losses: list[set[Candidate]], needed: set[Candidate], past: Past
) -> tuple[Step, ...]:
    kept = []
    for step, lost in zip(reversed(steps), reversed(losses), strict=False):
        if not needed.isdisjoint(lost):
            kept.append(cut_down(step, needed, past)[0])
            needed -= lost
    needed -= losses[0]
    return tuple(reversed(kept))


def narrowing_of(step: Step, position: Position) -> Narrowing | None:
    """Return the step's argument as a function of the candidates, if it can be made from any."""
    argument, rules = step.argument, position.rules
    if step.demand and step.eliminations and step.technique in IDS:
        meet = reasoner().meet(step.technique, step.demand, position)
        if step.technique != "required-digit":
            return meet
        others = ~(1 << step.digits[0] - 1)
        return lambda masks: [left | mask & others for mask, left in zip(masks, meet(masks), strict=True)]
    if isinstance(argument, Joint):
        from ..arguments.filler import filler

        return lambda masks: filler().narrowed(argument, rules, masks)
    if isinstance(argument, Count):
        from ..arguments import counts

        return lambda masks: counts.narrowed_by(argument, rules, masks)
    if isinstance(argument, Sameness):
        from ..arguments import sameness

        return lambda masks: sameness.narrowed_by(argument, rules, masks)
    return None


def _scope_of(step: Step) -> set[Cell]:
    """Return the cells whose candidates its narrowing reads."""
    match step.argument:
        case Joint() as joint:
            return set(joint.cells)
        case Count(terms):
            bounded = (term for term in terms if term.total is None)
            return {cell for term in bounded for cell in (term.demand or term).cells}
        case Sameness(start, matches):
            return {start, *(cell for match in matches for cell in (match.house or match).cells)}
    return set(step.demand.cells if step.demand else ())


def _fewest(
    narrowing: Narrowing,
    scope: Iterable[Cell],
    wanted: set[Candidate],
    needed: set[Candidate],
    position: Position,
    past: Past,
) -> set[Candidate]:
    """Put back what earlier steps took from each cell, the latest first, as long as the argument holds.

    What is needed anyway is put back only if the argument removes it again, and then it is `wanted` too.
    """
    empty = [cell for cell in set(scope) if not position.digits[cell]]
    absent = sorted(past.among(empty, position.rules.digits, position), key=lambda c: (-past.ages[c], c))
    groups = [set(group) for _, group in itertools.groupby(absent, lambda c: (past.ages[c], c.cell))]
    masks = position.masks

    def holds_with(restored: set[Candidate]) -> bool:
        nonlocal masks
        looser = list(masks)
        for cell, digit in restored:
            looser[cell] |= 1 << digit - 1
        left, adopted = narrowing(looser), restored & needed
        if any(left[cell] >> digit - 1 & 1 for cell, digit in wanted | adopted):
            return False
        masks = looser
        wanted.update(adopted)
        return True

    return _put_back(groups, holds_with)


def _put_back(
    groups: Sequence[set[Candidate]], holds_with: Callable[[set[Candidate]], bool]
) -> set[Candidate]:
    """Offer groups of candidates, many at once while that works, and give those that were refused."""
    restored = set[Candidate]().union(*groups)
    if not groups or holds_with(restored):
        return set()
    half = len(groups) // 2
    if not half:
        return restored
    return _put_back(groups[:half], holds_with) | _put_back(groups[half:], holds_with)


def _premises_of_pattern(step: Step, past: Past) -> set[Candidate]:
    """Return the premises of a step that has no narrowing."""
    position = step.before
    if step.demand and step.placements and step.technique in IDS:
        return past.among(step.demand.cells, [0], position)
    if step.chain and step.chain.path:
        strong_links = step.chain.path[1::2]
        return {each for on, link in strong_links for each in past.against(on, dict(link)["house"], position)}
    return past.among(*read_by(step), position)


def read_by(step: Step) -> tuple[Sequence[Cell], Sequence[int]]:
    """Return the cells that a step looks at, and the digits. An unknown technique may look at all."""
    rules, id_ = step.rules, step.technique
    if id_ == "no-repeat":
        return step.cells, [0]
    if id_ in _WITHIN_THEIR_CELLS:
        return step.cells + step.extra_cells, rules.digits
    if id_ not in IDS:
        return rules.cells, rules.digits
    if step.demand:
        return step.demand.cells, rules.digits
    return [cell for house in step.houses for cell in house.cells], step.digits


def replayed(steps: Iterable[Step], position: Position, *, whole_cells: bool = False) -> Iterator[Step]:
    """Yield steps that have been cut down, each in the position that the ones before it now lead to.

    With `whole_cells`, a step removes all that it can from the cells that it narrows, as a person would.
    A line, a count and a digit that is followed then remove all that they can anywhere.
    """
    for step in steps:
        step = _moved(step, position, whole_cells)
        if step.placements or step.eliminations:
            yield step
            position = position.after(step)


def _moved(step: Step, position: Position, whole_cells: bool) -> Step:
    lost = {each for each in step.eliminations if each in position}
    changes: dict[str, object] = {}
    if step.trial:
        inner = replayed(step.trial.steps, position.place(step.eliminations[0]))
        changes["trial"] = step.trial._replace(steps=tuple(inner))
    elif isinstance(split := step.argument, Split):
        cases = tuple((case, tuple(replayed(steps, position.place(case)))) for case, steps in split.cases)
        changes["argument"] = split._replace(cases=cases)
    elif narrowing := narrowing_of(step, position):
        masks, cells = position.masks, {cell for cell, _ in lost}
        possible = lost_between(masks, narrowing(masks))
        is_whole = isinstance(step.argument, Count | Sameness) or (step.demand and links_of(step.demand))
        lost |= {each for each in possible if whole_cells and (is_whole or each.cell in cells)}
        if step.demand and (step.demand.rests or step.technique == "required-digit"):
            own = reasoner()
            again = (own.step(index, position) for index in range(own.board.finding_count))
            if same := next((each for each in again if each.digits == step.digits), None):
                changes |= {"demand": same.demand, "cells": same.cells}
    return replace(step, eliminations=tuple(sorted(lost)), position=position, **changes)  # type: ignore[arg-type]
