"""No technique removes a solution's digit or places a wrong one, whatever the position."""

import functools
import random
from collections import Counter

import pytest

from strategies import LADDERS, TECHNIQUES, Candidate, Position
from strategies.catalogue import VARIANT_TECHNIQUES
from workbench import solve
from workbench.explaining.lessons import example_of

SLOW = ["nested-chain", "nested-multiple-chain", "nested-dynamic-chain", "doubly-nested-chain"]
QUICK = [technique for technique in TECHNIQUES.values() if technique.id not in {*SLOW, *VARIANT_TECHNIQUES}]


@functools.cache
def truth_of(puzzle):
    return {Candidate(cell, int(digit)) for cell, digit in enumerate(solve(puzzle).solution)}


def assert_sound(step, position, truth):
    assert step.placements or step.eliminations
    assert all(candidate in position for candidate in (*step.placements, *step.eliminations)), step
    assert truth.issuperset(step.placements), (step, position)
    assert truth.isdisjoint(step.eliminations), (step, position)


def part_solved(position, truth, chance):
    """As a player might leave it: some right digits placed, and some false candidates struck."""
    open_truths = sorted(candidate for candidate in truth if candidate in position)
    for candidate in chance.sample(open_truths, chance.randint(0, 12)):
        position = position.place(candidate)
    share = chance.random() * 0.4
    return position.without([c for c in position if c not in truth and chance.random() < share])


@pytest.mark.parametrize("ladder", LADDERS.values(), ids=LADDERS)
@pytest.mark.parametrize("fresh", [True, False], ids=["fresh", "part-solved"])
def test_ladders(ladder, fresh, rated):
    chance = random.Random(1)
    for row in rated[::8]:
        position, truth = Position.from_digits(row["puzzle"]), truth_of(row["puzzle"])
        position = position if fresh else part_solved(position, truth, chance)
        for step in ladder.steps(position):
            assert_sound(step, position, truth)
            position = position.after(step)


def test_every_instance_of_every_technique(data):
    chance, seen = random.Random(2), Counter()
    for block in (data / "se-traces.txt").read_text().split("puzzle ")[1:]:
        start, truth = Position.from_digits(block[:81]), truth_of(block[:81])
        hard = [step for step in LADDERS["se"].steps(start) if step.difficulty > 3.5]
        positions = [step.position for step in sorted(hard, key=lambda step: seen[step.technique])[:2]]
        for position in [*positions, part_solved(start, truth, chance)]:
            for technique in QUICK:
                if technique.family != "chain" or seen[technique.id] < 600:
                    for step in technique.find_all(position):
                        assert_sound(step, position, truth)
                        seen[technique.id] += 1
    for technique in (technique for technique in QUICK if technique.family == "structure"):
        position = example_of(technique).position
        truth = truth_of(str(position))
        for start in (position, *(part_solved(position, truth, chance) for _ in range(20))):
            for step in technique.find_all(start):
                assert_sound(step, start, truth)
                seen[technique.id] += 1
    assert [technique.id for technique in QUICK if not seen[technique.id]] == []


@pytest.mark.parametrize("technique", SLOW)
def test_nested_chains(technique, rated):
    puzzle = max(rated, key=lambda row: float(row["er"]))["puzzle"]
    position = next(s for s in LADDERS["se"].steps(Position.from_digits(puzzle)) if s.chain).position
    steps, truth = TECHNIQUES[technique].find_all(position), truth_of(puzzle)
    assert steps
    for step in steps:
        assert_sound(step, position, truth)
