import csv
import itertools
import json
import random

import numpy as np
import pytest

from strategies import Candidate
from workbench import Puzzle, solve
from workbench.tasks.equivalence.canon import canon, canon_many
from workbench.tasks.equivalence.duplicates import dedupe
from workbench.tasks.equivalence.shuffling import shuffle

UNIQUE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
OTHER = "74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5"
SOLUTION = solve(UNIQUE).solution
MARKED = Puzzle.from_position(Puzzle(UNIQUE).position.without([Candidate(0, 2)]))

ORDERS = np.array(
    [
        order
        for order in itertools.permutations(range(9))
        if all(order[at] // 3 == order[at + 1] // 3 == order[at + 2] // 3 for at in (0, 3, 6))
    ],
    np.uint8,
)


def brute_force_minlex(puzzle):
    """Start with all 3,359,232 arrangements, and at each cell keep those with the smallest label."""
    grid = np.array([0 if sign == "." else int(sign) for sign in puzzle], np.uint8).reshape(9, 9)
    grids = np.stack([grid, grid.T])
    side, rows, columns = np.indices((2, len(ORDERS), len(ORDERS)), np.int16).reshape(3, -1)
    met, form = [], ""  # for each label, the digit that has it in each arrangement
    for row, column in itertools.product(range(9), repeat=2):
        digits = grids[side, ORDERS[rows, row], ORDERS[columns, column]]
        labels = np.where(digits == 0, np.uint8(0), np.uint8(len(met) + 1))
        for label, earlier in enumerate(met, 1):
            labels[digits == earlier] = label
        least = labels.min()
        met += [digits] * bool(least > len(met))
        keep = np.flatnonzero(labels == least)
        side, rows, columns, met = side[keep], rows[keep], columns[keep], [each[keep] for each in met]
        form += str(least or ".")
    return form


def thinned(grid, clues, seed=0):
    kept = random.Random(seed).sample(range(81), clues)
    return "".join(sign if cell in kept else "." for cell, sign in enumerate(grid))


PATTERNED = "".join(str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
NOISE = "".join(random.Random(1).choices("12.", k=81))


@pytest.mark.parametrize(
    "puzzle", [UNIQUE, OTHER, SOLUTION, PATTERNED, NOISE, thinned(SOLUTION, 6), thinned(SOLUTION, 72)]
)
def test_canon_is_the_brute_force_minlex(puzzle):
    assert canon(puzzle) == brute_force_minlex(puzzle)


def test_canon_of_nearly_nothing():
    assert canon("." * 81) == "." * 81
    assert canon("." * 40 + "7" + "." * 40) == "." * 80 + "1"
    assert canon("987654321" + "." * 72) == "." * 72 + "123456789"


@pytest.mark.parametrize("grid", [SOLUTION, PATTERNED, NOISE])
def test_canon_is_the_same_under_any_symmetry(grid):
    for clues in range(82):
        puzzle = thinned(grid, clues, clues)
        form = canon(puzzle)
        assert {canon(form), *(canon(shuffle(puzzle, seed=seed)) for seed in range(3))} == {form}


def test_batches_give_the_same_forms():
    grids = [str(shuffle(SOLUTION, seed=seed)) for seed in range(100)]  # more than one call's work
    frame = canon_many([*grids, UNIQUE, MARKED], jobs=2)
    assert frame["canonical"].tolist() == [canon(SOLUTION)] * 100 + [canon(UNIQUE), canon(MARKED)]


def test_restricted_candidates_have_a_form_too():
    assert canon(shuffle(MARKED, seed=3)) == canon(MARKED) != canon(UNIQUE)


def test_a_symmetry_moves_restricted_candidates_with_the_givens():
    for seed in range(5):
        moved = shuffle(MARKED, seed=seed)
        assert moved == Puzzle.from_position(moved.position) != Puzzle(moved.givens)
        assert solve(moved).solution == str(shuffle(SOLUTION, seed=seed))


def test_every_kind_of_symmetry_is_drawn():
    moved = [str(shuffle("12" + "." * 79, seed=seed)) for seed in range(400)]
    places = [[cell for cell in range(81) if grid[cell] != "."] for grid in moved]
    assert {cell for pair in places for cell in pair} == set(range(81))
    assert {second - first for first, second in places} == {1, 2, 9, 18}
    assert set("".join(moved)) == set(".123456789")


def test_dedupe_keeps_the_first_and_says_what_it_dropped(wb):
    ran = wb("dedupe", "-", stdin=f"{UNIQUE}\n{OTHER}\n{shuffle(UNIQUE, seed=1)}\n{OTHER}\n")
    assert (ran.status, ran.out.split()) == (0, [UNIQUE, OTHER])
    assert ran.err.splitlines()[-3:] == [
        "wb: dropped -, line 3: the same as -, line 1",
        "wb: dropped -, line 4: the same as -, line 2",
        "wb: kept 2 of 4; dropped 2 duplicates",
    ]


def test_dedupe_finds_leaks(wb, tmp_path):
    train, test, report = tmp_path / "train.txt", tmp_path / "test.txt", tmp_path / "dropped.csv"
    train.write_text(f"{OTHER}\n{UNIQUE}\n{OTHER}\n{'12' * 30}\n{'12' * 30}\n")
    test.write_text(f"# held out\n{shuffle(UNIQUE, seed=2)}\n")
    ran = wb("dedupe", train, "--against", test, "--dropped", report)
    assert (ran.status, [line[:8] for line in ran.out.splitlines()]) == (
        1,
        [OTHER[:8], "# line 4", "# line 5"],
    )
    rows = csv.DictReader(report.read_text().splitlines())
    assert [(row["line"], row["same_as_source"], row["same_as_line"], row["leak"]) for row in rows] == [
        ("2", str(test), "2", "true"),
        ("3", str(train), "1", "false"),
    ]
    assert dedupe(train, against=test)["kept"].dropna().tolist() == [True, False, False]
    assert wb("dedupe", test, "--against", test)[:2] == (0, "")


def test_dedupe_refuses_to_lose_a_file_or_miss_a_leak(wb, tmp_path):
    file = tmp_path / "test.txt"
    file.write_text(UNIQUE)
    assert wb("dedupe", OTHER, "--against", file, "-o", file).status == 2
    assert wb("dedupe", file, "--dropped", file).status == 2
    assert wb("dedupe", OTHER, "--against", "12" * 30).status == 2
    assert file.read_text() == UNIQUE


def test_one_puzzle_with_unread_rules_has_the_form_that_it_has_among_many(caplog):
    grid = [[{"value": 1, "given": True}, {}, {}, {}], *[[{}] * 4] * 3]
    unread = json.dumps({"size": 4, "grid": grid, "ruleset": "Grey cells are odd."})
    (row,) = canon_many([unread]).itertuples()
    assert (canon(unread), row.status) == (row.canonical, "unread-rules")
    assert caplog.messages == [f"unread-rules: {row.message}"]
