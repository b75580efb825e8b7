import itertools
import shutil
import subprocess
from dataclasses import replace

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

from strategies import Rules, variants as v
from strategies.rules import SYMBOLS
from workbench import Puzzle, WorkbenchError, constraint_problem, convert, cpsat_model, solve
from workbench.engines.textbook import Textbook

UNIQUE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
FOUR = Rules.boxed(2, 2)
SETTINGS = ["cpsat:boolean"]
SETTINGS += [":".join(["textbook", *words]) for words in itertools.product(*Textbook.settings.values())]


def small(*clues, givens="1"):
    return Puzzle(givens.ljust(16, "."), rules=FOUR.adding(*clues))


# Between them they have every kind of relation.
PUZZLES = {
    "standard": Puzzle(UNIQUE),
    "cage": small(v.Cage((1, 2, 3), 9), v.Arrow((15,), (10, 9))),
    "lines": small(v.Thermometer((4, 5, 9)), v.Renban((2, 3, 7)), v.Ratio((12, 13)), givens=""),
    "outside": small(v.Skyscraper((8, 9, 10, 11), 2), v.Sandwich((1, 5, 9, 13), 3), v.Odd(6)),
    "quadruple": small(v.Quadruple((5, 6, 9, 10), (1, 1, 2)), v.Between((3, 7, 11))),
    "marks": replace(small(givens="12"), marks="1234" * 15 + ".23."),
    "impossible sum": small(v.Cage((1, 2, 3), 10**30)),
    "clash": small(givens="11"),
}
every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)


def solutions(puzzle, engine="backtracking"):
    return sorted(solve(puzzle, engine=engine, list_all=True).listed)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_the_puzzles_have_solutions_to_find():
    assert [name for name, puzzle in PUZZLES.items() if not solutions(puzzle)] == ["impossible sum", "clash"]


@needs("cadical")
@every_puzzle
def test_cadical_finds_each_solution_once_and_no_other(puzzle):
    _, header, *clauses = convert(puzzle, "cnf").splitlines()
    assert int(header.split()[3]) == len(clauses)
    size, expected, found = puzzle.rules.size, solutions(puzzle), []
    for _ in range(len(expected) + 1):
        text = "\n".join([f"p cnf {header.split()[2]} {len(clauses)}", *clauses, ""])
        ran = subprocess.run(["cadical", "-q"], input=text, text=True, capture_output=True)
        if model := [int(x) for line in ran.stdout.splitlines() if line[0] == "v" for x in line.split()[1:]]:
            found.append("".join(SYMBOLS[(x - 1) % size] for x in model if 0 < x <= size**3))
            clauses.append(" ".join(str(-x) for x in model))
    assert (sorted(found), ran.stdout) == (expected, "s UNSATISFIABLE\n")


@needs("minizinc")
@every_puzzle
def test_minizinc_finds_each_solution_and_no_other(puzzle, tmp_path):
    (model := tmp_path / "puzzle.mzn").write_text(convert(puzzle, "mzn"))
    ran = subprocess.run(["minizinc", "--solver", "gecode", "-a", model], text=True, capture_output=True)
    *lines, end = ran.stdout.split()
    assert sorted(line for line in lines if line.isalnum()) == solutions(puzzle)
    assert end == ("=" * 10 if lines else "=====UNSATISFIABLE=====")


def test_the_exported_cpsat_model_is_the_engines(wb, tmp_path):
    assert wb("convert", UNIQUE, "-o", tmp_path / "puzzle.pbtxt").status == 0
    proto = text_format.Parse((tmp_path / "puzzle.pbtxt").read_text(), cp_model_pb2.CpModelProto())
    assert (len(proto.variables), len(proto.constraints), proto.variables[2].domain) == (81, 27, [9, 9])


def test_a_model_is_of_one_puzzle(wb, tmp_path):
    ran = wb("convert", UNIQUE, UNIQUE, "-o", tmp_path / "two.cnf")
    assert (ran.status, "exactly one" in ran.err, (tmp_path / "two.cnf").exists()) == (2, True, False)


@pytest.mark.parametrize("encoding", ["integer", "boolean"])
def test_a_user_can_add_to_the_cpsat_model(encoding):
    model, cells = cpsat_model(UNIQUE, encoding=encoding)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
    solver.solve(model)
    assert "".join(str(solver.value(cell)) for cell in cells) == solve(UNIQUE).solution
    model.add(cells[0] != 4)
    assert solver.solve(model) == cp_model.INFEASIBLE


def test_a_user_can_add_to_the_constraint_problem():
    problem = constraint_problem(small())
    problem.addConstraint(lambda digit: digit == 2, [1])
    assert len(problem.getSolutions()) == 288 // 12


@pytest.mark.parametrize("engine", SETTINGS)
def test_no_setting_changes_the_solutions(engine):
    for name, puzzle in PUZZLES.items():
        if name != "standard":
            assert solutions(puzzle, engine) == solutions(puzzle), name


def test_stronger_settings_search_less():
    names = ["none", "forward", "naked-singles", "singles"]
    nodes = [solve(UNIQUE, engine=f"textbook:{name}").nodes for name in names]
    assert nodes == sorted(set(nodes), reverse=True)
    orders = [solve(UNIQUE, engine=f"textbook:{name}").nodes for name in Textbook.settings["order"]]
    assert orders == sorted(set(orders), reverse=True)
    assert solve(small(), engine="textbook:descending", limit=1).solution[:4] == "1432"


@pytest.mark.parametrize("engine", ["backtracking", "cpsat", "constraint", "textbook:fewest-options"])
def test_statistics_have_their_own_columns(wb, engine, rated):
    hard = max(rated, key=lambda row: float(row["er"]))["puzzle"]
    (row,) = wb("solve", hard, "--engine", engine, "--stats", "--format", "csv", "-j1").rows
    assert 0 < int(row["backtracks"]) <= int(row["nodes"])
    assert (row["engine"], float(row["seconds"]) > 0) == (engine, True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("textbook:fast", "it takes order: first-cell"), ("cpsat:integer:boolean", "one encoding")],
)
def test_a_bad_setting_is_named(name, cause):
    with pytest.raises(WorkbenchError, match=cause):
        solve(UNIQUE, engine=name)
