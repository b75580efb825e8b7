"""The kernel against `holds`, on rules whose solutions can all be listed."""

import functools
import itertools
import random
from dataclasses import dataclass, replace

import pytest

from strategies import STANDARD, variants as v
from strategies.general.areas import mask_of
from strategies.general.counting.solver import Solver
from strategies.general.counting.sums import bundled_sums, derived_sums, diagonal_masks
from strategies.relations import Allowed, Automaton, Distinct, Linear, Nested, always
from strategies.rules import Extra


@pytest.fixture(params=[0, 100], ids=["as if hard", "as usual"])
def solver(request, monkeypatch):
    monkeypatch.setattr("strategies.general.counting.solver.TRIAL_CONFLICTS", request.param)
    solver = Solver()
    with solver.stopwatch:
        yield solver


def solutions(solver, rules, givens=(), limit=None):
    allowed = dict.fromkeys(rules.cells, -1) | {cell: 1 << digit - 1 for cell, digit in givens}
    solver.begin(rules, list(allowed.values()))
    return list(itertools.islice(solver.solutions(), limit))


@functools.cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        rows = itertools.product(squares, itertools.permutations(range(1, 5)))
        squares = [s + row for s, row in rows if all(digit not in s[c::4] for c, digit in enumerate(row))]
    return list(map(bytes, squares))


def any_clue(grid, size, dice):
    """Its cells lie anywhere, and may repeat."""
    cells = dice.choices(range(size * size), k=dice.randint(3, 5))
    pair, first = dice.sample(range(size * size), 2), dice.randrange(size) * size
    row, total = range(first, first + size), sum(grid[cell] for cell in cells)
    lines = (v.Cage, v.Renban, v.Between, v.Zipper, v.DoubleArrow, v.Modular, v.Thermometer)
    return dice.choice([
        *(kind(cells) for kind in lines), v.Cage(cells, total), v.Sum(cells, total), v.Lockout(cells, 1),
        v.Quadruple(cells, [grid[cell] for cell in pair]), v.Difference(pair), v.Ratio(pair),
        v.Arrow(cells[:1], cells[1:]), v.Arrow(pair, cells), v.Skyscraper(row, 2),
        v.Sandwich(row, dice.randrange(2 * size)), v.XSum(row, dice.randrange(3 * size)),
    ])  # fmt: skip


def clue_for(grid, size, dice):
    while True:
        clue = any_clue(grid, size, dice)
        if clue.holds(tuple(grid[cell] for cell in clue.cells)):
            return clue


def killer(grid, size, dice):
    cages, free = [], set(range(size * size))
    while free:
        cells = [min(free)]
        for _ in range(dice.randint(1, 4)):
            near = {cell + step for cell in cells for step in (1, size)} & free
            if options := sorted(cell for cell in near if grid[cell] not in [grid[each] for each in cells]):
                cells.append(dice.choice(options))
        free -= set(cells)
        cages.append(v.Cage(cells, sum(grid[cell] for cell in cells)))
    return cages


def test_known_counts(solver):
    miracle = v.with_variant(STANDARD, "anti-knight", "anti-king", "non-consecutive")
    for rules, count in (v.grid(4), 288), (v.grid(5), 161_280), (miracle, 72):
        solver.begin(rules, [-1] * len(rules.cells))
        assert solver.count(10**9) == count


def test_it_finds_just_the_grids_that_keep_the_rules(solver):
    dice, counts = random.Random(1), set()
    for _ in range(80):
        clues = [clue_for(dice.choice(latin_squares()), 4, dice) for _ in range(dice.randint(1, 3))]
        rules = dice.choice([v.grid(4), v.jigsaw(4, [None] * 16)]).adding(*clues)
        expected = [grid for grid in latin_squares() if not rules.broken_by(grid)]
        assert sorted(solutions(solver, rules)) == expected, clues
        solver.begin(rules, [-1] * 16)
        shown = {clue for grid in solver.witnesses() for clue in enumerate(grid)}
        assert shown == {clue for grid in expected for clue in enumerate(grid)}
        counts.add(len(expected))
    assert 0 in counts and len(counts) > 10


def ranks_for(grid, dice):
    lines = [v.FullRank(range(4), 1).line, *v.FullRank(range(4), 1).rivals]
    numbers = [[grid[cell] for cell in line] for line in lines]
    return [
        v.FullRank(lines[at], 1 + sum(each < numbers[at] for each in numbers), dice.random() < 0.7)
        for at in dice.sample(range(16), dice.choice([1, 2, 5, 16]))
    ]


def loop_for(grid, dice):
    return [v.SumLine(dice.choices(range(16), k=dice.randint(9, 11)), dice.randint(4, 8), is_loop=True)]


def circles_for(grid, dice):
    places = {digit: [cell for cell in range(16) if grid[cell] == digit] for digit in range(1, 5)}
    digits = dice.sample(range(1, 5), dice.randint(1, 3))
    return [v.CountingCircles([cell for digit in digits for cell in dice.sample(places[digit], digit)])]


@pytest.mark.parametrize("clues_for", [ranks_for, loop_for, circles_for])
def test_a_restated_clue_keeps_its_meaning(solver, clues_for):
    dice, counts = random.Random(2), set()
    for _ in range(12):
        clues = clues_for(dice.choice(latin_squares()), dice)
        rules = v.jigsaw(4, [None] * 16).adding(*clues)
        assert all(list(clue.restated(rules)) for clue in clues)
        expected = [grid for grid in latin_squares() if all(rules.keeps(clue, grid) for clue in clues)]
        assert sorted(solutions(solver, rules)) == expected, clues
        counts.add(len(expected))
    assert len(counts) > 3


def assert_same_as_by_trying(solver, rules):
    grids = map(bytes, itertools.product(rules.digits, repeat=len(rules.cells)))
    assert sorted(solutions(solver, rules)) == [grid for grid in grids if not rules.broken_by(grid)]


@pytest.mark.parametrize("lowest", [0, 1])
@pytest.mark.parametrize("cells", [(0, 1, 3), (0, 1, 2, 4), (0, 3, 4), (0, 0, 1)])
def test_circles_count_extras_and_repeated_cells(solver, cells, lowest):
    rules = replace(v.board(2, 2, 4, lowest=lowest), extras=(Extra("VA", 1),))
    assert_same_as_by_trying(solver, rules.adding(v.CountingCircles(cells)))


@dataclass(frozen=True)
class Stated:
    relation: object
    cells = range(4)

    def holds(self, digits):
        return self.relation.holds([digits[cell] for cell in self.relation.cells])

    def relations(self):
        yield self.relation


@pytest.mark.parametrize("lowest", [0, 1])
@pytest.mark.parametrize(
    "relation",
    [
        pytest.param(Nested((0, Linear((1, 2), 4)), Distinct((0, 1))), id="a digit differs from a truth"),
        pytest.param(Nested((0, Allowed((), ())), Linear((0, 1), 1)), id="the truth of no cells"),
        pytest.param(Allowed((), ()), id="a false table of no cells"),
        pytest.param(Allowed((), [()]), id="a true table of no cells"),
        pytest.param(Automaton((), 0, max, 1), id="a false automaton of no cells"),
        pytest.param(Automaton((), 0, max, always), id="a true automaton of no cells"),
    ],
)
def test_an_unusual_relation_keeps_its_meaning(solver, relation, lowest):
    assert_same_as_by_trying(solver, v.board(2, 2, 3, lowest=lowest).adding(Stated(relation)))


@pytest.mark.parametrize("lowest", [0, 1])
@pytest.mark.parametrize("kind", [v.Sandwich, v.Lunchbox])
def test_a_restated_filling_allows_the_same_digits(kind, lowest):
    rules = v.board(6, 6, lowest=lowest)
    for total in range(16):
        clue = kind.on(range(6 if kind is v.Sandwich else 5), rules, total)
        *_, relation = clue.restated(rules)
        rows = itertools.permutations(rules.faces, len(clue.cells))
        assert all(relation.holds(row) == clue.holds(row) for row in rows)


def test_a_clue_derived_from_a_restated_one_goes_by_its_own_relations(solver):
    class Mirrored(v.Sandwich):
        def holds(self, digits):
            return digits[0] == self.total

        def relations(self):
            yield Linear(self.cells[:1], self.total)

    assert {grid[0] for grid in solutions(solver, v.grid(4).adding(Mirrored(range(4), 2)))} == {2}


def test_a_graph_of_many_states_loses_no_solution(solver):
    dice, clue = random.Random(3), v.Lunchbox((0, 1, 2, 3, 12, 21, 20), 14)
    assert max(state for moves in list(clue.restated(STANDARD))[1].layers(9) for state, _, _ in moves) > 64
    (grid,) = solutions(solver, STANDARD.adding(clue), limit=1)
    givens = dice.sample(list(enumerate(grid))[27:], 40)
    kept = [each for each in solutions(solver, STANDARD, givens) if STANDARD.keeps(clue, each)]
    assert sorted(solutions(solver, STANDARD.adding(clue), givens)) == sorted(kept) and kept[1:]


def test_a_diagonal_joins_the_little_killers_beside_it():
    (grid,) = solutions(Solver(), rules := v.with_variant(STANDARD, "diagonal"), limit=1)
    rays = [rules.ray(row, column, 1, 1) for row, column in ((0, 1), (0, 2), (1, 0), (2, 0))]
    lines = [(mask_of(ray), 0, sum(grid[cell] for cell in ray)) for ray in rays]
    houses = [mask_of(house.cells) for house in rules.houses]
    sums = list(bundled_sums(9, houses, [*lines, (diagonal_masks(9)[0], 0, 45)]))
    for added, taken, total in sums:
        assert sum(grid[c] * ((added >> c & 1) - (taken >> c & 1)) for c in rules.cells) == total
    assert (12, 0) in [(added.bit_count(), taken) for added, taken, _ in sums]


@pytest.mark.parametrize("seed", range(6))
def test_learning_loses_no_solution(solver, seed):
    """Among many solutions that plain rules allow, clues must leave those for which they hold."""
    dice = random.Random(seed)
    grid = solutions(solver, v.grid(6), [(dice.randrange(36), 3)], 500)[-1]
    givens = dice.sample(list(enumerate(grid)), 7)
    every = solutions(solver, v.grid(6), givens)
    for clues in dice.sample(killer(grid, 6, dice), 5), [clue_for(grid, 6, dice) for _ in range(3)]:
        kept = [g for g in every if all(c.holds(tuple(g[cell] for cell in c.cells)) for c in clues)]
        assert sorted(solutions(solver, v.grid(6).adding(*clues), givens)) == sorted(kept)


@pytest.mark.parametrize(("size", "shown"), [(9, 0), (12, 50), (16, 130), (25, 400)])
def test_a_killer_keeps_the_grid_that_it_was_made_from(solver, size, shown):
    dice = random.Random(size)
    (grid,) = solutions(solver, v.grid(size), limit=1)
    diagonals = [range(start, size * (size - start), size + 1) for start in range(3)]
    lines = [v.LittleKiller(cells, sum(grid[cell] for cell in cells)) for cells in diagonals]
    rules = v.grid(size).adding(*killer(grid, size, dice), *lines)
    found = solutions(solver, rules, dice.sample(list(enumerate(grid)), shown))
    assert grid in found and len(set(found)) == len(found)
    assert not any(map(rules.broken_by, found))


def test_an_innie_is_derived():
    cages = [(mask_of(range(4)), 0, 10), (mask_of(range(4, 8)), 0, 26)]
    assert (1 << 8, 0, 9) in derived_sums(9, tuple(mask_of(house.cells) for house in STANDARD.houses), cages)
