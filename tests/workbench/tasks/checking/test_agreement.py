import json
import sys
from types import SimpleNamespace

import pytest

from workbench import Puzzle, check, solve
from workbench.batch.driver import tables_of
from workbench.batch.layouts import csv_layout
from workbench.engines.engine import Engine
from workbench.engines.registry import ENGINES
from workbench.engines.verdicts import solves
from workbench.formats import Sources
from workbench.tasks.checking.check import check_many
from workbench.tasks.rating.rater import Rate
from workbench.tasks.rating.request import Filter

UNIQUE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
SOLUTION = solve(UNIQUE).solution
TWO = "".join("." if cell in (2, 5, 11, 14) else digit for cell, digit in enumerate(SOLUTION))
EVERY_KIND = [UNIQUE, TWO, "2" + UNIQUE[1:], "9" + UNIQUE[1:], "12" * 30]
RELABELLED = SOLUTION.translate(str.maketrans("12", "21"))


@pytest.fixture
def fake_cpsat(monkeypatch):
    """Put an engine with a fixed answer in CP-SAT's place."""

    def install(*solutions, times_out=False):
        class Faulty(Engine):
            def explore(self, puzzle, enumeration):
                for solution in solutions:
                    enumeration.add(solution)
                if times_out:
                    raise TimeoutError

        monkeypatch.setitem(sys.modules, "faulty", SimpleNamespace(Faulty=Faulty))
        monkeypatch.setitem(ENGINES, "cpsat", "faulty:Faulty")
        monkeypatch.setattr("workbench.batch.kit._idle_kits", list)  # engines are kept by name

    return install


def test_the_verifier_knows_every_rule():
    empty = Puzzle("." * 81)
    latin_square = "".join("123456789"[row:] + "123456789"[:row] for row in range(9))
    swapped_in_row = SOLUTION[1] + SOLUTION[0] + SOLUTION[2:]
    swapped_in_column = SOLUTION[9] + SOLUTION[1:9] + SOLUTION[0] + SOLUTION[10:]
    assert solves(SOLUTION, Puzzle(UNIQUE))
    assert solves(RELABELLED, empty)
    assert not solves(RELABELLED, Puzzle(UNIQUE))
    assert not solves(SOLUTION, Puzzle("." * 81, "123.56789" * 81))
    for grid in (latin_square, swapped_in_row, swapped_in_column, SOLUTION[:80], SOLUTION[:80] + "."):
        assert not solves(grid, empty)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_row_for_every_kind_of_entry(wb, jobs):
    ran = wb("check", *EVERY_KIND, "--format", "csv", "--jobs", jobs)
    assert ran.out.startswith("source,line,puzzle,status,backtracking,cpsat,constraint,agree,message\n")
    assert [list(row.values())[3:8] for row in ran.rows] == [
        ["ok", "1", "1", "1", "true"],
        ["multiple-solutions", "2", "2", "2", "true"],
        ["no-solution", "0", "0", "0", "true"],
        ["clash", "0", "0", "0", "true"],
        ["unreadable", "", "", "", ""],
    ]
    assert ran.status == 1


def test_choosing_engines(wb):
    ran = wb("check", TWO, "--engines", "textbook,cpsat", "--format", "jsonl", "--jobs", 1)
    row = json.loads(ran.out)
    assert [row[name] for name in ENGINES] == [None, 2, None, 2]
    assert wb("check", UNIQUE, "--engines", "backtracking").status == 0
    assert wb("check", UNIQUE, "--engines", "oracle").status == 2
    assert wb("check", UNIQUE, "--engines", ",").status == 2


def test_a_frame_of_checks():
    frame = check_many(EVERY_KIND, engines="backtracking", minimal=True)
    assert frame["backtracking"].tolist() == [1, 2, 0, 0, None]
    assert frame["agree"].sum() == 4
    assert list(check_many([])) == list(frame)[:-1]


@pytest.mark.parametrize(
    ("puzzle", "claimed", "cause"),
    [
        pytest.param(UNIQUE, [], "found no solution and missed", id="misses the solution"),
        pytest.param(TWO, [SOLUTION], "found 1 solution and missed", id="stops early"),
        pytest.param(UNIQUE, [RELABELLED], "does not solve", id="right count, ignores the givens"),
        pytest.param(UNIQUE, [SOLUTION, SOLUTION], "twice", id="repeats itself"),
        pytest.param("2" + UNIQUE[1:], [SOLUTION], "does not solve", id="invents a solution"),
    ],
)
def test_a_faulty_engine_is_caught(wb, fake_cpsat, tmp_path, puzzle, claimed, cause):
    fake_cpsat(*claimed)
    ran = wb("check", puzzle, "--jobs", 1)
    assert ran.status == 3
    assert "ENGINES DISAGREE: cpsat" in ran.out
    assert cause in ran.err
    assert wb("check", puzzle, "--jobs", 1, "-o", tmp_path / "out.csv").status == 3
    assert ",false," in (tmp_path / "out.csv").read_text()


def test_one_solution_and_no_time_left_is_not_unique(wb, fake_cpsat):
    fake_cpsat(SOLUTION, times_out=True)
    result = check(UNIQUE)
    assert (result.status, result.counts["cpsat"], result.agree) == ("timeout", None, True)
    ran = wb("check", UNIQUE, "--format", "csv", "--jobs", 1)
    assert (ran.status, ran.rows[0]["cpsat"]) == (1, "unknown")


def cross_check_ratings(sources, **options):
    return tables_of(Rate(cross_check=True, **options), sources, 2)


def test_cross_checking_ratings():
    sukaku = Puzzle.from_position(Puzzle(TWO).position.without([(2, 2)]))
    rows = [row for table in cross_check_ratings(Sources([*EVERY_KIND, sukaku])) for row in table.records()]
    assert [row["cpsat"] for row in rows] == [1, 2, 0, 0, None, 1]
    assert [row["agree"] for row in rows] == [True, True, True, True, None, True]
    assert [(row["er"], row["message"]) for row in rows[:2]] == [
        (2.6, None),
        (None, "it has at least 2 solutions"),
    ]


def test_cross_checking_when_a_filter_keeps_nothing():
    (table,) = cross_check_ratings(Sources(UNIQUE), keep=Filter(min_er=9))
    assert (csv_layout(["cpsat", "agree", "message"]).rows(table), table.entries) == (b"", 1)


@pytest.mark.parametrize("claimed", [[], [RELABELLED]])
def test_a_failed_cross_check_has_its_own_exit_status(fake_cpsat, wb, claimed):
    fake_cpsat(*claimed)
    ran = wb("rate", UNIQUE, "--cross-check", "--format", "csv")
    assert (ran.status, ran.rows[0]["agree"]) == (3, "false")
    assert "ENGINES DISAGREE" in ran.err
