import csv
import json
from dataclasses import dataclass, replace

import pytest

from strategies import Allowed, variants as v
from workbench import Puzzle, WorkbenchError, check, check_answer, solve, solve_many
from workbench.engines.registry import ENGINES
from workbench.puzzles.puzzle import About

STANDARD_PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
SOLUTION = "1234341221434321"
CAGES = [v.Cage((0, 4), 4), v.Cage((1, 2), 5), v.Cage((8, 12), 6), v.Cage((10, 11), 7), v.Cage((3, 7), 6)]
PLUGIN = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Product:
    cells: tuple
    total: int

    def holds(self, digits):
        return digits[0] * digits[1] == self.total

products = [Product((0, 1), 2), Product((0, 4), 3)]
"""


def four(*clues, givens="", **about):
    return Puzzle(givens.ljust(16, "."), rules=v.grid(4).adding(*clues), about=About(**about))


KILLER = four(*CAGES, givens="1.......2.4")


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_honours_every_kind_of_relation(engine):
    grids = solve(four(), list_all=True).listed
    for clue in [
        v.Cage((0, 1, 6), 6), v.Cage((0, 0), 2), v.Cage((0, 1), 10**30), v.Arrow((0,), (5, 10, 5)), v.Odd(3),
        v.Between((0, 6, 9)), v.Whisper((0, 1), 4), v.Sandwich((0, 1, 2, 3), 2), v.XSum((0, 4, 8, 12), 99),
        v.Quadruple((1, 2, 5, 1), (1, 1)), v.Palindrome((0, 6, 0)), v.AntiKnight(4), v.NoXV(4),
        v.Quadruple((1, 2, 5, 6), (3,)), v.Quadruple((5, 6, 9, 10), (1, 2)), v.Skyscraper((0, 1, 2, 3), 2),
    ]:  # fmt: skip
        kept = [grid for grid in grids if clue.holds(tuple(int(grid[cell]) for cell in clue.cells))]
        assert sorted(solve(four(clue), engine=engine, list_all=True).listed) == sorted(kept), clue


def test_a_batch_mixes_sizes_and_rules():
    frame = solve_many([STANDARD_PUZZLE, KILLER, four(), STANDARD_PUZZLE, four(v.Cage((0, 1), 2))])
    assert list(frame["status"]) == ["ok", "ok", "multiple-solutions", "ok", "no-solution"]
    assert list(frame["solutions"]) == [1, 1, 2, 1, 0] and frame["solution"][1] == SOLUTION


def test_a_variant_keeps_to_its_time_limit():
    found = solve(Puzzle("." * 256, rules=v.grid(16)), limit=10**15, time_limit=0.05)
    assert (found.status, found.count) == ("timeout", None)


def test_a_mistyped_total_is_named_and_mended(wb):
    wrong = v.Cage((10, 11), 6)
    puzzle = four(*CAGES[:3], wrong, CAGES[4], givens=KILLER.givens)
    diagnosis = check(puzzle).diagnosis
    assert wrong in diagnosis.conflicting_rules
    assert 7 in next(repair.numbers for repair in diagnosis.rule_repairs if repair.rule == wrong)
    assert "cage (6) at r3c3 r3c4: change it to" in wb("check", puzzle).out
    record = json.loads(wb("check", puzzle, "--format", "jsonl").out)["diagnosis"]
    assert "cage (6) at r3c3 r3c4" in record["conflicting_rules"]


def test_redundant_constraints():
    result = check(KILLER, minimal=True)
    spare = [c for c in CAGES if solve(four(*set(CAGES) - {c}, givens=KILLER.givens)).count == 1]
    assert list(result.redundant_rules) == spare and 0 < len(spare) < len(CAGES)


def test_true_candidates_and_the_clues_that_are_lacking(wb):
    puzzle = four(*CAGES[:2])
    grids, result = solve(puzzle, list_all=True).listed, check(puzzle, true_candidates=True)
    assert result.true_candidates == tuple(set(map(int, column)) for column in zip(*grids, strict=True))
    assert result.diagnosis.count == len(grids)
    left = [grid for grid in grids if all(grid[cell] == str(d) for cell, d in result.diagnosis.additions)]
    assert left == [result.diagnosis.solutions[0]]
    (row,) = csv.DictReader(wb("check", puzzle, "--true-candidates", "--format", "csv").out.splitlines())
    assert row["true_candidates"].startswith("13 24 13 ")


def test_a_stored_solution_is_verified():
    assert check(replace(KILLER, about=About(solution=SOLUTION))).message is None
    result = check(replace(KILLER, about=About(solution="1243" + SOLUTION[4:])))
    assert (result.status, result.message) == ("ok", "the stored solution is wrong in 2 cells")
    assert result.stored.broken == (CAGES[1], CAGES[4])


def test_answers():
    assert check_answer(KILLER, SOLUTION).result == "correct"
    assert check_answer(four(v.Cage((0, 1), 7), givens="3"), "32" + "." * 14).wrong == (1,)
    twelve = Puzzle("." * 144, rules=v.grid(12))
    grid = solve(twelve, limit=1).solution
    assert check_answer(twelve, grid.lower()).result == "correct"
    assert check_answer(twelve, " ".join(str(int(sign, 36)) for sign in grid)).result == "correct"
    lettered = replace(twelve, about=About(alphabet="ABCDEFGHIJKL"))
    assert check_answer(lettered, lettered.spelled(grid)).result == "correct"
    with pytest.raises(WorkbenchError, match="'5'"):
        check_answer(KILLER, "5" * 16)


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_verdict_covers_only_the_rules_that_were_read(wb, command):
    cells = [
        [{"value": int(digit), "given": True} for digit in SOLUTION[at : at + 4]] for at in (0, 4, 8, 12)
    ]
    ran = wb(command, "-", stdin=json.dumps({"size": 4, "grid": cells, "snake": [{"cells": ["R1C1"]}]}))
    assert ran.status == 1 and "not read: the field snake" in ran.out


def test_a_plugin_needs_only_holds(wb, tmp_path):
    (tmp_path / "products.py").write_text(PLUGIN)
    line = ".Shape~4x4.~R1C3_3~R3C1_2~R3C3_4~R2C3_1~R3C2_1"
    assert wb("solve", line, "--plugin", tmp_path / "products.py").out == f"{SOLUTION}\n"
    ran = wb("check", line, "--plugin", tmp_path / "products.py", "--jobs", 2)
    assert "one solution; the engines agree" in ran.out


def test_faulty_constraints_are_named():
    @dataclass(frozen=True)
    class Lax(v.Clue):
        def holds(self, digits):
            return False

        def relations(self):
            yield Allowed(self.cells, [(1,)])

    @dataclass(frozen=True)
    class Vast(v.Clue):
        def holds(self, digits):
            return True

    assert "relations of the lax allow" in solve(four(Lax([0]))).message
    assert check(four(Lax([0]))).status == "unsupported"
    for result in solve(four(Vast(range(16)))), check(four(Vast(range(16)))):
        assert result.status == "unsupported" and "relations()" in result.message


@pytest.mark.parametrize(
    "row", ["Row {n}: {left} ¦ {right}", "r{n} {left} ! {right}", "{left} | {right}  as before"]
)
def test_an_answer_may_be_drawn_as_a_puzzle_may(row):
    rows = enumerate(["1234", "3412", "2143", "4321"], 1)
    answer = "\n".join(row.format(n=n, left=each[:2], right=each[2:]) for n, each in rows)
    assert check_answer("12..3..2.1.34..1", answer).result == "correct"


def test_an_answer_may_have_a_title_and_numbered_rows_and_columns():
    puzzle = "...382651562719384381564927745238196213697548698145732124973865956821473837456..9"
    grid = "479" + puzzle[3:-3] + "219"
    rows = [f"{row + 1} | {' '.join(grid[9 * row : 9 * row + 9])}" for row in range(9)]
    assert check_answer(puzzle, "\n".join(["My answer", "    1 2 3 4 5 6 7 8 9", *rows])).result == "correct"


@pytest.mark.parametrize("between", [",", "\n"])
def test_a_puzzle_and_a_wrong_grid_are_no_answer(between):
    puzzle = "...382651562719384381564927745238196213697548698145732124973865956821473837456..9"
    with pytest.raises(WorkbenchError):
        check_answer(puzzle, puzzle + between + "749" + puzzle[3:-3] + "219")


def test_solve_and_check_read_a_stored_solution_alike(wb):
    puzzle = "...382651562719384381564927745238196213697548698145732124973865956821473837456..9"
    table = f"puzzle,solution,rules\n{puzzle},47921,Fog hides the grid until digits are placed.\n"
    solved, checked = (
        wb(command, "-", "--format", "csv", stdin=table).rows for command in ("solve", "check")
    )
    assert solved[0]["status"] == checked[0]["status"] == "ok"
