"""A solution without the steps and eliminations that no placement needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...catalogue import SINGLES
from ...rules import Candidate
from ...step import Step
from .premises import Past, cut_down, replayed


def pruned(steps: Sequence[Step]) -> list[Step]:
    """The cells are filled in the same order. Each step that is kept holds in its new position."""
    if not any(step.eliminations for step in steps):
        return list(steps)
    ages = {each: age for age, step in enumerate(steps) for each in step.eliminations}
    used, needed, kept = {step.technique for step in steps}, set[Candidate](), []
    for step in reversed(steps):
        past = Past(ages, step.position)
        if step.technique in SINGLES:
            step = _cheapest_single(step, used, needed, past)
        if step.placements or not needed.isdisjoint(step.eliminations):
            kept.append(cut_down(step, needed, past))
    return list(replayed(_with_break_in_early(kept[::-1]), steps[0].before, whole_cells=True))


def _with_break_in_early(cut: Sequence[tuple[Step, set[Candidate]]]) -> list[Step]:
    """The first argument goes before any work on single clues that leads up to it and that it can spare."""
    steps = [step for step, _ in cut]
    if (end := next((index for index, step in enumerate(steps) if step.argument), None)) is None:
        return steps
    needed, start, before, after = set(cut[end][1]), end, list[Step](), list[Step]()
    while start and steps[start - 1].demand and not steps[start - 1].placements:
        start -= 1
        step, premises = cut[start]
        if needed.isdisjoint(step.eliminations):
            after.insert(0, step)
        else:
            before.insert(0, step)
            needed |= premises
    return [*steps[:start], *before, steps[end], *after, *steps[end + 1 :]]


def _cheapest_single(step: Step, used: set[str], needed: set[Candidate], past: Past) -> Step:
    """Of the singles that fill its cell, return the one that calls for the fewest further steps."""

    def cost(single: Step) -> int:
        premises = past.against(step.placements[0], next(iter(single.houses), None), step.before)
        return len({past.ages[each] for each in premises - needed})

    if not cost(step):
        return step
    return min([step, *(each for each in _singles(step) if each.technique in used)], key=cost)


def _singles(step: Step) -> Iterator[Step]:
    position, ((cell, digit),) = step.before, step.placements
    if len(position.candidates[cell]) == 1:
        yield replace(step, technique="naked-single", houses=())
    for house in position.rules.houses_of(cell):
        if position.places(house, digit) == (cell,) and house in position.rules.full_houses:
            yield replace(step, technique="hidden-single", houses=(house,))
