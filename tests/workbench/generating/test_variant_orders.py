import csv
import io
import itertools

import networkx as nx
import pytest

import workbench
from strategies import variants as v
from strategies.general.reasoning.reasoner import level_of
from strategies.rules import digits_in
from workbench import WorkbenchError, generate, puzzle_for_id
from workbench.puzzles.kinds import VARIANTS


def one(size, variant=None, **conditions):
    (made,) = generate(size=size, variant=variant, seed=1, jobs=1, **conditions)
    return made


def is_connected(cells, size):
    return nx.is_connected(nx.grid_2d_graph(size, size).subgraph(divmod(cell, size) for cell in cells))


def test_ids_keep_their_puzzles(data):
    with (data / "variant-ids.csv").open() as file:
        for row in csv.DictReader(file):
            assert puzzle_for_id(row["id"].upper()) == next(workbench.read(row["puzzle"])).puzzle, row["id"]


@pytest.mark.parametrize(
    ("size", "variant"),
    [*((9, name) for name in VARIANTS), (4, None), (12, None), (6, "jigsaw,killer,thermo")],
)
def test_a_puzzle_has_one_solution_and_an_id_and_a_line_that_rebuild_it(size, variant):
    for made in generate(2, size=size, variant=variant, seed=1, jobs=1):
        assert workbench.solve(str(made.puzzle)).solution == made.solution
        assert (
            next(workbench.read(made.id)).puzzle
            == made.puzzle
            == next(workbench.read(str(made.puzzle))).puzzle
        )
        assert made.er is None


@pytest.mark.parametrize("level", ["beginner", "advanced", "expert", "hardcore"])
@pytest.mark.parametrize("variant", ["jigsaw", "killer"])
def test_levels_are_exact(variant, level):
    made = one(9, variant, level=level)
    assert made.level == level == level_of(made.puzzle.rules, digits_in(made.puzzle.givens))
    assert workbench.solve(made.puzzle).solution == made.solution


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_jigsaw_pieces_are_connected_and_bent(size):
    pieces = [house.cells for house in one(size, "jigsaw").puzzle.rules.houses if house.kind == "box"]
    assert all(is_connected(cells, size) for cells in pieces)
    assert sum(house.cells in pieces for house in v.grid(size).houses) <= size // 8


def test_cages_cover_a_killer_that_has_no_givens():
    for made in generate(5, variant="killer", seed=1, jobs=1):
        cages = [cage.cells for cage in made.puzzle.rules.constraints]
        assert not made.puzzle.clues and sorted(itertools.chain(*cages)) == list(range(81))
        assert all(is_connected(cells, 9) and len(cells) <= 5 for cells in cages)
        assert sum(len(cells) == 1 for cells in cages) <= 5


def test_lines_neither_meet_nor_cross():
    for made in generate(10, variant="thermo,arrow", seed=1, jobs=1):
        lines = made.puzzle.rules.constraints
        assert {type(line) for line in lines} == {v.Arrow, v.Thermometer}
        points = [[complex(*divmod(cell, 9)) for cell in line.cells] for line in lines]
        steps = [step for line in points for step in itertools.pairwise(line)]
        spots = [*itertools.chain(*points), *((a + b) / 2 for a, b in steps)]
        assert len(set(spots)) == len(spots) and all(abs(a - b) < 2 for a, b in steps)


def test_small_grids_are_for_children_unless_asked_otherwise():
    assert [(made.level, made.puzzle.clues) for made in (one(4), one(6))] == [
        ("beginner", 6),
        ("beginner", 14),
    ]
    assert one(6, clues="8-10").puzzle.clues <= 10


def test_symmetry_and_clues():
    givens = one(8, symmetry="rotate180", clues=30).puzzle.givens
    assert [sign == "." for sign in givens] == [sign == "." for sign in givens[::-1]] and givens.count(
        "."
    ) == 34


def test_threads_do_not_show():
    runs = ([made.id for made in generate(12, size=6, variant="arrow", seed=2, jobs=jobs)] for jobs in (1, 3))
    assert len(set(map(tuple, runs))) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 7", "sizes 4, 6"),
        ("--variant samurai", "no variant 'samurai'"),
        ("--size 6 --variant windoku", "square boxes"),
        ("--variant jigsaw,disjoint", "regular boxes"),
        ("--variant kropki,non-consecutive", "white dot"),
        ("--size 4 --variant anti-king,killer", "there is no 4x4 grid"),
        ("--size 25 --variant windoku", "can find no"),
        ("--size 4 --level expert", "beginner level only"),
        ("--size 6 --variant anti-knight --level hardcore", "finds no hardcore"),
        ("--size 6 --clues 30 --level advanced", "over two thirds"),
        ("--size 6 --min-er 3", "standard puzzles only"),
        ("--size 16 --clues 40", "so few clues"),
        ("--size 6 --clues 36", "at most 35"),
        ("--size 6 --clues 15 --symmetry rotate180", "multiple of 2"),
        ("--variant killer --clues 20", "no givens"),
        ("--size 6 --id 0123456789abcdef01234567", "an ID says all"),
    ],
)
def test_an_impossible_order_is_refused(wb, options, cause):
    ran = wb("generate", *options.split())
    assert ran.status == 2 and cause in ran.err


@pytest.mark.parametrize(
    "suffix", ["6x6", "6x8-d1", "9x9-d1", "7x7-d1", "6x6-d6", "6x6-killer-d1-m", "4x4-d1-c16"]
)
def test_a_wrong_id_is_refused(suffix):
    with pytest.raises(WorkbenchError, match="game ID"):
        puzzle_for_id(f"0123456789abcdef01234567-{suffix}")


def test_the_formats_hold_the_same_puzzle(wb, tmp_path):
    order = ("generate", "--size", "6", "--variant", "killer", "--seed", "1")
    (row,) = csv.DictReader(io.StringIO(wb(*order, "--format", "csv").out))
    assert (row["level"], row["er"], row["clues"]) == ("beginner", "", "0")
    assert wb(*order).out == wb("generate", "--id", row["id"]).out == row["puzzle"] + "\n"
    assert [str(entry.puzzle) for entry in workbench.read(wb(*order, "--format", "text").out)] == [
        row["puzzle"]
    ]
    assert wb(*order, "-o", tmp_path / "book.pdf").status == 0


def test_an_expert_6x6_is_delivered_and_a_rarer_order_is_warned_of(wb):
    assert one(6, level="expert").level == "expert"
    ran = wb("generate", *"--size 6 --variant killer,kropki --level hardcore -n 50 --max-seconds 0.1".split())
    assert ran.status == 1 and "few 6x6 killer kropki puzzles are hardcore" in ran.err
    assert "Try another level or size" in ran.err


def test_time_runs_out_within_a_puzzle():
    with pytest.raises(TimeoutError):
        one(25, "killer", level="hardcore", max_seconds=0.05)
