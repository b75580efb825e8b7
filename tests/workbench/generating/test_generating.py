import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from ortools.sat.python import cp_model

import workbench
from strategies import HOUSES, LADDERS, Level
from workbench import Puzzle, WorkbenchError
from workbench.generating.production import Production, generate
from workbench.generating.standard_order import StandardOrder
from workbench.puzzles.game_ids import puzzle_for_id
from workbench.tasks.rating.request import Filter

ROOT = Path(__file__).parents[3]
SEED = "0123456789abcdef01234567"

IMAGES = {
    "none": lambda r, c: (r, c),
    "rotate180": lambda r, c: (8 - r, 8 - c),
    "rotate90": lambda r, c: (c, 8 - r),
    "mirror": lambda r, c: (r, 8 - c),
    "diagonal": lambda r, c: (c, r),
}


def orbit(cell, symmetry):
    places = [divmod(cell, 9)]
    for _ in range(3):
        places.append(IMAGES[symmetry](*places[-1]))
    return frozenset(9 * row + column for row, column in places)


def cp_sat_finds_another(givens, solution):
    model = cp_model.CpModel()
    cells = [model.new_int_var(*((1, 9) if given == "." else [int(given)] * 2), "") for given in givens]
    for house in HOUSES:
        model.add_all_different(cells[cell] for cell in house.cells)
    differs = [model.new_bool_var("") for _ in cells]
    for cell, digit, flag in zip(cells, solution, differs, strict=True):
        model.add(cell != int(digit)).only_enforce_if(flag)
    model.add_bool_or(differs)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
    return solver.solve(model) != cp_model.INFEASIBLE


@pytest.mark.parametrize("symmetry", IMAGES)
@pytest.mark.parametrize("level", Level)
def test_puzzles_are_unique_minimal_symmetric_and_of_their_level(level, symmetry):
    for made in generate(3, level=level, symmetry=symmetry, seed=1):
        givens, rating = made.puzzle.givens, workbench.rate(made.puzzle)
        assert (rating.level, rating.er) == (made.level, made.er) == (level, made.er)
        assert puzzle_for_id(made.id) == made.puzzle
        assert re.fullmatch(givens, made.solution) and not Puzzle(made.solution).clashes()
        assert not cp_sat_finds_another(givens, made.solution)
        for cells in {orbit(cell, symmetry) for cell in range(81) if givens[cell] != "."}:
            assert all(givens[cell] != "." for cell in cells)
            fewer = "".join("." if cell in cells else given for cell, given in enumerate(givens))
            assert workbench.rate(fewer).status == "multiple-solutions"


def test_cp_sat_does_notice_a_second_solution():
    (made,) = generate(seed=1)
    assert cp_sat_finds_another(re.sub(r"\d", ".", made.puzzle.givens, count=1), made.solution)


@pytest.mark.parametrize(
    ("clues", "symmetry", "expected"),
    [
        ("30-35", "none", {30, 31, 32, 33, 34, 35}),
        ((0, 22), "none", {21, 22}),
        (31, "rotate180", {31}),
        ("30-37", "rotate90", {32, 33, 36, 37}),
        ("79-81", "mirror", {79, 80}),
    ],
)
def test_clues_cover_their_range(clues, symmetry, expected):
    made = list(generate(80, clues=clues, symmetry=symmetry, seed=1))
    assert {each.puzzle.clues for each in made} == expected
    assert all(puzzle_for_id(each.id) == each.puzzle for each in made)


@pytest.mark.parametrize(
    "options",
    [
        "--level expert",
        "--level beginner,hardcore --max-er 4.2",
        "--min-er 2.5 --max-er 3.4",
        "--min-er 7.25",
        "--max-er 1.5",
        "--technique x-wing",
        "--technique pointing,naked-pair --level advanced",
        "--technique xy-wing --ladder se",
    ],
)
def test_early_rejection_loses_nothing_that_the_rater_would_keep(wb, options):
    kept = wb(
        "rate", "-", *options.split(), "--format", "csv", stdin=wb("generate", "-n", 600, "--seed", 5).out
    )
    expected = [row["puzzle"] for row in kept.rows if row["solved"] == "true" or "technique" not in options]
    assert expected
    assert wb("generate", "-n", len(expected), "--seed", 5, *options.split()).out.split() == expected


def test_a_shortened_ladder_must_solve_the_puzzle(wb):
    made = wb("generate", "-n", 30, "--seed", 1, "--without", "forcing-chain", "--format", "csv")
    assert {row["level"] for row in made.rows} <= {"beginner", "advanced", "expert"}
    assert len(made.rows) == 30


def test_a_seed_repeats_a_run_whatever_the_jobs_and_the_format(wb):
    asked = ["generate", "-n", 300, "--level", "advanced", "--seed", 7]
    first = wb(*asked, "--jobs", 1).out
    assert len(set(first.split())) == 300
    assert wb(*asked, "--jobs", 5).out == first
    assert [row["puzzle"] for row in wb(*asked, "--format", "csv").rows] == first.split()
    assert wb(*asked[:-1], 8).out != first


def test_without_a_seed_every_run_is_fresh(wb):
    assert wb("generate").out != wb("generate").out


def test_no_puzzle_repeats_within_a_run(monkeypatch):
    monkeypatch.setattr(Production, "seed_of", lambda _, number: bytes([number // 3 % 256] * 12))
    assert [made.id for made in generate(4)] == [f"{number:02}" * 12 for number in range(4)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--level easy", "no level 'easy'"),
        ("--level beginner --min-er 3.1", "ER of 3.0 or less"),
        ("--level hardcore --max-er 4", "ER of 4.2 or more"),
        ("--min-er 5 --max-er 4", "no rating lies between"),
        ("--min-er 2.1 --max-er 2.2", "from 2.0 straight to 2.3"),
        ("--min-er 12", "they run from 1.0 to 11.9"),
        ("--max-er 0.9", "they run from 1.0 to 11.9"),
        ("--max-er 1", "takes 54 clues or more"),
        ("--max-er 1.1 --clues 30-53", "takes 54 clues or more"),
        ("--level advanced --technique x-wing", "solved without x-wing"),
        ("--level expert --technique forcing-chain", "solved without forcing-chain"),
        ("--max-er 3 --technique x-wing", "solved without x-wing"),
        ("--ladder se --max-er 7 --technique nishio", "solved without nishio"),
        ("--ladder se --level beginner --technique xy-wing", "solved without xy-wing"),
        ("--technique skyscraper", "has no technique 'skyscraper'; try --ladder modern"),
        ("--technique xyz-wing", "has no technique 'xyz-wing'; try --ladder se"),
        ("--technique trial", "only variants use it"),
        ("--technique x-wing --without fish", "has no technique 'x-wing'"),
        ("--level hardcore --without forcing-chain", "solves no hardcore puzzle"),
        ("--clues 10-16", "fewer than 17 clues"),
        ("--clues 81", "at most 80 clues"),
        ("--clues 35-30", "write 30-35"),
        ("--clues many", "a number or a range"),
        ("--clues 30-31 --symmetry rotate90", "multiple of 4"),
        ("--clues 75-80 --level expert", "singles solve every puzzle"),
        ("--clues 75-80 --technique naked-pair", "singles solve every puzzle"),
        (f"--id {SEED} --level expert", "an ID says all"),
        (f"--id {SEED}-x", "may be followed by"),
        ("--title Mine", "are for a book"),
    ],
)
def test_an_impossible_request_is_refused(wb, options, cause):
    ran = wb("generate", *options.split(), "--max-seconds", 0.1)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_what_a_known_puzzle_meets_is_never_refused(rated):
    for row in rated:
        StandardOrder(keep=Filter(frozenset([Level(row["level"])]), float(row["er"]), float(row["er"])))
    for ladder in (LADDERS["classic"], LADDERS["se"]):
        for made in generate(150, seed=2):
            used = tuple(workbench.rate(made.puzzle, ladder=ladder).techniques)
            StandardOrder(keep=Filter(frozenset([made.level]), made.er, made.er, used), ladder=ladder)


def test_the_lowest_rating_is_made_with_enough_clues():
    assert [made.er for made in generate(3, max_er=1, clues="70-75")] == [1.0] * 3


@pytest.mark.parametrize("clues", [np.int64(30), (np.int64(30), np.int8(30))])
def test_numpy_integers_are_whole_numbers(clues):
    assert list(generate(np.int64(2), clues=clues, seed=1)) == list(generate(2, clues=30, seed=1))


def test_the_library_refuses_before_it_is_iterated():
    with pytest.raises(WorkbenchError, match="no symmetry 'spiral'"):
        generate(symmetry="spiral")


def test_when_time_runs_out_what_was_found_is_kept(wb, tmp_path):
    file = tmp_path / "some.txt"
    ran = wb("generate", "-n", 10**9, "--max-seconds", 0.3, "--seed", 1, "-o", file)
    found = file.read_text().split()
    assert ran.status == 1
    assert f"found {len(found):,} of 1,000,000,000 puzzles" in ran.err
    assert found[0] == wb("generate", "--seed", 1).out.strip()


def test_a_run_that_finds_nothing_leaves_a_file_alone(wb, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("mine")
    assert wb("generate", "--clues", 17, "--max-seconds", 0.1, "--seed", 1, "-o", file).status == 1
    assert file.read_text() == "mine"
    with pytest.raises(TimeoutError, match="found 0 of 1 puzzle"):
        next(generate(clues=17, max_seconds=0.1, seed=1))


def test_ids_rebuild_their_rows(wb):
    made = wb("generate", "-n", 5, "--symmetry", "diagonal", "--clues", "26-30", "--format", "csv")
    assert made.out.startswith("id,puzzle,solution,clues,level,er\n")
    assert wb("generate", "--id", ",".join(row["id"] for row in made.rows), "--format", "csv").out == made.out


def test_an_id_is_rebuilt_even_if_it_has_more_clues_than_its_range(wb):
    row = json.loads(wb("generate", "--id", f"{SEED}-c17-18", "--format", "jsonl").out)
    assert (row["puzzle"], row["clues"] > 18) == (str(puzzle_for_id(SEED)), True)


@pytest.mark.parametrize("format_", ["text", "csv", "jsonl"])
def test_the_reader_takes_every_format(wb, format_):
    text = wb("generate", "-n", 3, "--seed", 1, "--format", format_).out
    assert [entry.puzzle for entry in workbench.read(text.encode())] == [
        m.puzzle for m in generate(3, seed=1)
    ]


def test_results_stream_and_a_closed_pipe_ends_the_run(spawn):
    with spawn("generate", "-n", 10**9, "--max-seconds", 0) as process:
        assert len(process.stdout.readline()) == 82
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")


@pytest.mark.parametrize("level", Level)
def test_the_recorded_commands_rebuild_the_datasets(wb, level):
    readme = (ROOT / "datasets" / "README.md").read_text()
    (command,) = re.findall(rf"^wb (.*) -o datasets/{level}.txt$", readme, re.MULTILINE)
    assert wb(*shlex.split(command)).out == (ROOT / "datasets" / f"{level}.txt").read_text()
