"""Puzzles under clues that are sampled from their solution."""

import csv
import hashlib
import itertools
from dataclasses import dataclass, replace

import pytest

import workbench
from strategies import variants as v
from strategies.general.reasoning.reasoner import level_of
from strategies.rules import digits_in
from strategies.variants.places import gap_in
from workbench import Puzzle, WorkbenchError, check, generate, puzzle_for_id, rate, solve
from workbench.generating import production
from workbench.puzzles.clue_names import clue_names
from workbench.puzzles.clue_table import VARIETIES

LANGUAGE = {"pair", "all-pairs", "regex", "nfa", "one-of", "any-of"}
NINE_DIGITS = {"global-entropy", "dutch-flatmates", "connected-values"}
BUILT_IN = [
    name for name, kinds in clue_names().items() if kinds[0] in VARIETIES.values() and name not in LANGUAGE
]
HEART = ".........\n.##...##.\n#..#.#..#\n#...#...#\n#..#.#..#\n.#..#..#.\n..#...#..\n...#.#...\n....#....\n"
PLUGIN = """
from dataclasses import dataclass
from strategies.variants import Clue

@dataclass(frozen=True)
class SquareSum(Clue):
    total: int
    def holds(self, digits):
        return sum(digit * digit for digit in digits) == self.total
"""


def one(size, variant=None, **conditions):
    (made,) = generate(size=size, variant=variant, seed=1, jobs=1, **conditions)
    return made


def digest(puzzle):
    return hashlib.sha256(str(puzzle).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_clue_makes_a_puzzle_that_has_it(name):
    made = one(9 if name in NINE_DIGITS else 6, name)
    assert {type(clue) for clue in made.puzzle.rules.constraints} & {each.kind for each in clue_names()[name]}
    assert solve(Puzzle.parse(str(made.puzzle))).solution == made.solution
    assert puzzle_for_id(made.id.upper()) == made.puzzle


def test_ids_keep_their_puzzles(data):
    with (data / "sampled-ids.csv").open() as file:
        for row in csv.DictReader(file):
            assert digest(puzzle_for_id(row["id"])) == row["sha256_of_line"], row["id"]


def test_a_mix_has_every_kind_and_nothing_tangles():
    for made in generate(3, variant="jigsaw,renban,whisper,thermo,killer,quad,xv", seed=1, jobs=1):
        clues = made.puzzle.rules.constraints
        assert {*map(type, clues)} == {v.Renban, v.Whisper, v.Thermometer, v.Cage, v.Quadruple, v.XV}
        points = {clue: [complex(*divmod(cell, 9)) for cell in clue.cells] for clue in clues}
        lines = [points[clue] for clue in clues if clue.form is v.Form.LINE]
        spots = [
            *itertools.chain(*lines),
            *((a + b) / 2 for line in lines for a, b in itertools.pairwise(line)),
        ]
        spots += [
            sum(each) / len(each) for clue, each in points.items() if isinstance(clue, v.XV | v.Quadruple)
        ]
        caged = [cell for clue in clues if isinstance(clue, v.Cage) for cell in clue.cells]
        assert (len(set(spots)), len(set(caged))) == (len(spots), len(caged))
        assert v.is_jigsaw(made.puzzle.rules)
        assert not any(gap_in(clue, made.puzzle.rules) for clue in clues)


@pytest.mark.parametrize(("size", "grade"), [(9, 1), (9, 3), (9, 4), (9, 5), (9, 6), (9, 7), (6, 8)])
def test_the_grade_is_the_one_that_rating_gives(size, grade):
    made = one(size, "renban", grade=grade)
    rating = rate(made.puzzle, grade=True)
    assert (rating.grade, rating.level) == (grade, made.level)


def test_no_clue_can_go_without_making_it_harder():
    puzzle = one(9, "whisper,xv", level="advanced").puzzle
    clues, digits = puzzle.rules.constraints, list(digits_in(puzzle.givens))
    levels = {level_of(replace(puzzle.rules, constraints=set(clues) - {clue}), digits) for clue in clues}
    assert levels <= {"expert", "hardcore"}


@pytest.mark.parametrize("variant", ["renban,sandwich", "killer", None])
def test_a_minimal_one_passes_the_check(variant):
    made = one(6, variant, minimal=True)
    result = check(made.id, minimal=True, engines="backtracking")
    assert (result.puzzle, result.redundant, result.redundant_rules) == (made.puzzle, (), ())


def test_a_seed_repeats_whatever_the_threads_and_the_spelling():
    orders = (("little-killer,quad", 1), ("Quadruple,LittleKiller", 3))
    first, second = (
        [m.id for m in generate(4, size=6, variant=names, seed=2, jobs=jobs)] for names, jobs in orders
    )
    assert first == second
    assert len(set(first)) == 4


def test_a_book_shows_the_regions_that_a_solution_finds(wb, tmp_path):
    assert (
        wb("generate", "--size", 4, "--variant", "chaos", "--seed", 1, "-o", tmp_path / "a.pdf").status == 0
    )
    made = one(4, "chaos")
    assert (made.filling[:16], sorted(made.filling[16:])) == (made.solution, sorted("1234" * 4))


def test_symmetry_and_clues():
    signs = [sign == "." for sign in one(8, "whisper", symmetry="rotate180", clues=20).puzzle.givens]
    assert (signs, signs.count(False)) == (signs[::-1], 20)


def test_a_plugin_s_clue_needs_no_sampling_code(wb, tmp_path):
    (plugin := tmp_path / "squares.py").write_text(PLUGIN)
    order = ("--size", 6, "--variant", "square-sum,renban", "--seed", 1, "--format", "csv")
    (row,) = wb("generate", "--plugin", plugin, *order).rows
    assert ".SquareSum~" in row["puzzle"]
    assert wb("solve", row["id"], "--plugin", plugin).out.split() == [row["solution"]]
    assert wb("generate", "--id", row["id"], "--plugin", plugin).out == row["puzzle"] + "\n"


@dataclass(frozen=True)
class Ends(v.Clue):
    digits: tuple[int, int]

    form = v.Form.LINE
    lengths = range(3, 4)

    @classmethod
    def sample(cls, cells, solution, rules):
        yield cls(cells, (solution[cells[0]], solution[cells[-1]]))

    def holds(self, digits):
        return (digits[0], digits[-1]) == self.digits


@dataclass(frozen=True)
class Capped(v.Clue):
    most: int

    form = v.Form.EDGE

    def holds(self, digits):
        return max(digits) <= self.most


@dataclass(frozen=True)
class Lacks(v.Clue):
    digits: tuple[int, ...]

    def holds(self, digits):
        return set(digits).isdisjoint(self.digits)


def test_a_clue_with_other_fields_is_told_what_it_needs():
    with pytest.raises(WorkbenchError, match="`sample` to choose its digits"):
        generate(variant="lacks")


def test_a_clue_may_sample_itself_and_a_bound_is_as_tight_as_it_can_be():
    made = one(6, "ends,capped")
    clues, digits = made.puzzle.rules.constraints, digits_in(made.solution)
    assert {len(clue.cells) for clue in clues if isinstance(clue, Ends)} == {3}
    assert {clue.most - max(digits[c] for c in clue.cells) for clue in clues if isinstance(clue, Capped)} == {
        0
    }
    assert workbench.solve(made.puzzle).solution == made.solution


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--variant wisper", "did you mean 'whisper'"),
        ("--variant regex", "a way to write a rule"),
        ("--size 6 --variant global-entropy", "needs the digits 1 to 9"),
        ("--size 4 --variant anti-taxicab", "no grid keeps"),
        ("--size 6 --variant xv,no-xv", "xv finds no place"),
        ("--size 6 --variant full-rank --grade 6", "no level or grade"),
        ("--variant renban --minimal --clues 20", "do not go with --minimal"),
        ("--id 0123456789abcdef01234567-6x6-renban-k1", "does not fit its seed"),
        (f"--id 0123456789abcdef01234567-6x6-renban-k{'z' * 30}", "does not fit its seed"),
    ],
)
def test_an_impossible_order_is_refused(wb, options, cause):
    ran = wb("generate", *options.split())
    assert (ran.status, cause in ran.err) == (2, True)


def test_an_unknown_clue_in_an_id_is_named():
    with pytest.raises(WorkbenchError, match="no variant 'mine'"):
        puzzle_for_id("0123456789abcdef01234567-6x6-mine-k1")


def test_an_order_that_is_nearly_hopeless_says_so_first(wb, tmp_path):
    (heart := tmp_path / "heart.txt").write_text(HEART)
    ran = wb("generate", "--pattern", heart, "--grade", "2-3", "-n", 12, "--max-seconds", 0.1)
    assert "is as easy as grade 2" in ran.err.splitlines()[0]
    assert "Try a grade from 3 up" in ran.err
    assert not generate(pattern=HEART, grade="3-4").run.order.warning


@pytest.mark.parametrize(
    ("spent", "found", "is_doubted"), [(1, 0, False), (6, 1, True), (6, 2, False), (40, 1, False)]
)
def test_a_run_is_doubted_early_if_its_rate_will_not_do(spent, found, is_doubted):
    run = generate(12, max_seconds=60).run
    run._spent, run.found = spent, found
    assert ("At this rate 60 s will not be enough" in run.doubt) == is_doubted


def test_the_doubt_is_told_once(wb, monkeypatch):
    monkeypatch.setattr(production.Production, "doubt", "too slow")
    assert wb("generate", "-n", 50, "--jobs", 1).err.count("too slow. Raise --max-seconds") == 1
