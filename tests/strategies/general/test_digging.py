"""The first three depths, without cages, against a plain reading of docs/generating.md."""

import copy
import itertools

import pytest

from strategies import variants as v
from strategies.general.digging.builder import Builder
from strategies.general.reasoning.reasoner import level_of


def first_depth(rules, options):
    """Each deduction as a cell, and the digits that it may keep."""
    every = set(rules.digits)
    for cell in rules.cells:
        if len(options[cell]) == 1:
            yield from ((peer, every - options[cell]) for peer in rules.peers[cell])
    for house, digit in itertools.product(rules.houses, every):
        places = [cell for cell in house.cells if digit in options[cell]]
        if len(places) <= 1:
            yield (places[0], {digit}) if places else (0, set())
    for clue in rules.constraints:
        if isinstance(clue, v.Arrow):
            signs = dict(zip(clue.cells, itertools.chain([-1], itertools.repeat(1)), strict=False))
            for cell, sign in signs.items():
                terms = [[signs[c] * d for d in options[c]] for c in signs if c != cell]
                yield cell, {d for d in every if sum(map(min, terms)) <= -sign * d <= sum(map(max, terms))}
        else:
            for a, b in itertools.pairwise(clue.cells):
                fitting = [pair for pair in itertools.product(options[a], options[b]) if clue.holds(pair)]
                yield from ((a, {x for x, _ in fitting}), (b, {y for _, y in fitting}))


def naked_sets(rules, options, count=2):
    for house in rules.houses:
        for cells in itertools.combinations(house.cells, count):
            if len(digits := set().union(*(options[cell] for cell in cells))) == count:
                yield from ((cell, set(rules.digits) - digits) for cell in house.cells if cell not in cells)


def third_depth(rules, options):
    yield from naked_sets(rules, options, 3)
    every = set(rules.digits)
    for house in rules.houses:
        places = {digit: {cell for cell in house.cells if digit in options[cell]} for digit in every}
        for digit, other in itertools.product(every, rules.houses):
            if places[digit] <= set(other.cells):
                yield from ((cell, every - {digit}) for cell in set(other.cells) - places[digit])
        for a, b in itertools.combinations(every, 2):
            if len(places[a] | places[b]) == 2:
                yield from ((cell, {a, b}) for cell in places[a] | places[b])


def solves(rules, givens, depth):
    options, before = [{given} if given else set(rules.digits) for given in givens], None
    while options != before:
        before = copy.deepcopy(options)
        for deductions in (first_depth, naked_sets, third_depth)[:depth]:
            for cell, kept in list(deductions(rules, options)):
                options[cell] &= kept
    return all(len(digits) == 1 for digits in options)


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("variants", ["jigsaw", "diagonal", "thermo", "arrow", "kropki", "plain"])
def test_a_puzzle_keeps_just_the_givens_that_its_depth_needs(variants, depth):
    builder = Builder(6, [variants], [[cell] for cell in range(36)])
    rules, givens, _ = builder.build(bytes([1]) * 12, depth)
    assert solves(rules, givens, depth)
    assert depth > 1 or level_of(rules, givens) == "beginner"  # which the generator takes for granted
    for cell in (cell for cell in rules.cells if givens[cell]):
        assert not solves(rules, givens[:cell] + b"\0" + givens[cell + 1 :], depth)
