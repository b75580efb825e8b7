"""The shipped schemes against a plain implementation, which tries fillings one by one and shares no code."""

import functools
import itertools
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from strategies import Position
from strategies.catalogue import PROPAGATORS
from strategies.general.alldifferent import arc_consistent
from strategies.rules import digits_in
from workbench import generate, load_ladder, read, solve
from workbench.formats.ladders import SCHEMES

DATASETS = Path(__file__).parents[3] / "datasets"


@functools.cache
def can_differ(domains):
    if not domains:
        return True
    first, *rest = sorted(domains, key=len)
    return any(can_differ(tuple(each - {value} for each in rest)) for value in first)


def forward(domains):
    fixed = [value for each in domains if len(each) == 1 for value in each]
    return [{v for v in each if fixed.count(v) == (len(each) == 1)} for each in domains]


def fits(domains, at, value):
    return can_differ(tuple(frozenset(each) - {value} for n, each in enumerate(domains) if n != at))


def arc(domains):
    return [{value for value in each if fits(domains, at, value)} for at, each in enumerate(domains)]


def bounds(domains):
    spans = [range(min(each), max(each) + 1) if each else () for each in domains]
    return [
        {v for v in each if min(each) < v < max(each) or fits(spans, at, v)}
        for at, each in enumerate(domains)
    ]


def on_cells(rule):
    def apply(grid, rules):
        for house in rules.houses:
            for cell, kept in zip(house.cells, rule([grid[cell] for cell in house.cells]), strict=True):
                grid[cell] = kept

    return apply


def on_places(rule):
    def apply(grid, rules):
        for cells in (sorted(house.cells) for house in rules.houses):
            places = rule([{n for n, cell in enumerate(cells) if d in grid[cell]} for d in rules.digits])
            for n, cell in enumerate(cells):
                digits = {d for d in rules.digits if n in places[d - 1]}
                grid[cell] = {d for d in digits if places[d - 1] == {n}} or digits

    return apply


def same(grid, rules):
    for a, b in itertools.combinations((set(house.cells) for house in rules.houses), 2):
        if len(a & b) > 1:
            sides = [sorted(a - b), sorted(b - a)]
            ways = [
                [w for w in itertools.product(*(grid[c] for c in s)) if len(set(w)) == len(w)] for s in sides
            ]
            common = set(map(frozenset, ways[0])) & set(map(frozenset, ways[1]))
            for cells, own in zip(sides, ways, strict=True):
                for n, cell in enumerate(cells):
                    grid[cell] = {way[n] for way in own if frozenset(way) in common}


def matching(*pairs):
    def apply(grid, rules):
        for kinds, digit in itertools.product(pairs, rules.digits):
            ones, others = ([set(h.cells) for h in rules.houses if h.kind == kind] for kind in kinds)
            meets = [{n for n, b in enumerate(others) if any(digit in grid[c] for c in a & b)} for a in ones]
            for a, kept in zip(ones, arc(meets), strict=True):
                for cell in a.difference(*(others[n] for n in kept)):
                    grid[cell] = grid[cell] - {digit}

    return apply


def shaving(*inner):
    def apply(grid, rules):
        for cell in rules.cells:
            for digit in grid[cell] if len(grid[cell]) > 1 else ():
                if not all(fixpoint([*grid[:cell], {digit}, *grid[cell + 1 :]], rules, inner)):
                    grid[cell] = grid[cell] - {digit}
                    return

    return apply


def fixpoint(grid, rules, scheme):
    while all(grid):
        before = grid.copy()
        for apply in scheme:
            apply(grid, rules)
            if grid != before:
                break
        else:
            break
    return grid


FC, BC, HAC = on_cells(forward), on_cells(bounds), on_cells(arc)
EXTRA = {"s": same, "c": matching(("row", "column")), "3": matching(("row", "box"), ("column", "box"))}
PLAIN = {
    "fc": [FC],
    "fci": [FC, on_places(forward)],
    "bc": [FC, BC],
    "bci": [FC, on_places(forward), BC, on_places(bounds)],
    **{
        f"hac{more}": [FC, HAC, *map(EXTRA.get, more)]
        for more in ("", "s", "c", "3", "sc", "s3", "c3", "sc3")
    },
    "fcv": [FC, shaving(FC)],
    "bcv": [FC, BC, shaving(FC, BC)],
    "hacv": [FC, HAC, shaving(FC, HAC)],
}


def domains_of(position):
    return [
        {digit} if digit else set(left)
        for digit, left in zip(position.digits, position.candidates, strict=True)
    ]


@pytest.fixture(scope="module")
def puzzles():
    places = {"advanced": 0, "expert": 2, "hardcore": 130}  # between them they need each propagator
    standard = [list(read(DATASETS / f"{name}.txt"))[place].puzzle for name, place in places.items()]
    return [*standard, next(generate(size=6, variant="jigsaw", level="expert", seed=1)).puzzle]


@pytest.mark.parametrize("name", SCHEMES)
def test_a_scheme_leaves_the_candidates_that_a_plain_implementation_does(name, puzzles):
    ladder, used = load_ladder(name), set()
    for puzzle in puzzles[::3] if name.endswith("v") else puzzles:  # plain shaving is slow
        start = [{digit} if digit else set(puzzle.rules.digits) for digit in digits_in(puzzle.givens)]
        steps = list(ladder.steps(puzzle.position))
        end = functools.reduce(Position.after, steps, puzzle.position)
        assert domains_of(end) == fixpoint(start, puzzle.rules, PLAIN[name]), puzzle
        used |= {step.technique for step in steps}
    assert ladder.ids[-1] in used or name in ("hacs3", "hacsc3")  # on the 9x9, `same` leaves those nothing


@pytest.mark.parametrize("inner", ["forward", "bounds", "arc"])
def test_shaving_finds_just_the_candidates_that_fail_in_a_hard_puzzle(inner):
    position = next(iter(read(DATASETS / "famous" / "famous.txt"))).puzzle.position
    scheme = PLAIN[{"forward": "fc", "bounds": "bc", "arc": "hac"}[inner]]
    grid = domains_of(position)
    tried = [candidate for candidate in position if candidate.cell % 8 == 0]
    failing = {
        (c, d)
        for c, d in tried
        if not all(fixpoint([*grid[:c], {d}, *grid[c + 1 :]], position.rules, scheme))
    }
    found = {
        each for step in PROPAGATORS[f"{inner}-shaving"].find_all(position) for each in step.eliminations
    }
    assert found.intersection(tried) == failing != set(tried)


@given(st.lists(st.sets(st.integers(0, 6)), min_size=1, max_size=7))
def test_matching_keeps_just_the_values_that_some_filling_uses(domains):
    masks = [tuple(sum(1 << value for value in each) for each in some) for some in (domains, arc(domains))]
    assert arc_consistent(masks[0]) == masks[1]


@pytest.mark.parametrize(("size", "variant"), [(12, None), (9, "diagonal,thermo"), (6, "killer")])
def test_they_are_sound_under_other_rules(size, variant):
    puzzle = next(generate(size=size, variant=variant, level="advanced", seed=2)).puzzle
    truth = digits_in(solve(puzzle).solution)
    for technique in PROPAGATORS.values():
        for step in itertools.islice(technique.finder(puzzle.position), 10):
            assert all(truth[cell] != digit for cell, digit in step.eliminations), step


def test_a_propagator_keeps_to_the_time_limit():
    with pytest.raises(TimeoutError):
        PROPAGATORS["arc-shaving"].find_all(
            next(generate(size=25, filled=0.1, seed=1)).puzzle.position, time_limit=0.01
        )
