"""The library as a whole: its own values go wherever a puzzle does, and loops keep no memory."""

import gc
import io
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import workbench
from strategies import TECHNIQUES, link_graph, variants as v
from workbench import Explanation, Puzzle, WorkbenchError
from workbench.explaining.lessons import example_of

A = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
TAKERS = {
    **{
        name: getattr(workbench, name)
        for name in "rate solve canon convert next_step all_steps solution_path position_svg".split()
    },
    "check": lambda value: workbench.check(value, engines="backtracking"),
    "shuffle": lambda value: workbench.shuffle(value, seed=1),
    "find_mistakes": lambda value: workbench.find_mistakes(value, value),
    "check_answer": lambda value: workbench.check_answer(value, Puzzle(A).position),
    "solve_many": lambda value: workbench.solve_many([value])["solution"].tolist(),
    "rate_many": lambda value: workbench.rate_many(value)["er"].tolist(),
}


@pytest.mark.parametrize("name", TAKERS)
def test_every_function_takes_our_own_types(name):
    generated = workbench.GeneratedPuzzle("0" * 24, Puzzle(A), "", "beginner", 1.2)
    for value in (Puzzle(A), Puzzle(A).position, generated, next(workbench.read(A))):
        assert TAKERS[name](value) == TAKERS[name](A)
    if name != "solve_many":
        with pytest.raises(WorkbenchError, match="a Puzzle or a Position"):
            TAKERS[name](7)


def test_the_others_say_what_they_want():
    with pytest.raises(WorkbenchError, match="takes a Step"):
        workbench.step_svg(A)
    with pytest.raises(TypeError, match="takes a Position"):
        link_graph(A)


def test_networkx_writes_a_link_graph():
    links = link_graph(Puzzle(A))
    nx.write_graphml(links, file := io.BytesIO())
    written = nx.parse_graphml(file.getvalue())
    for one, other, link in links.edges(data=True):
        place = {"house": str(link["house"])} if link["house"] else {"cell": link["cell"]}
        assert written.edges[str(one), str(other)] == {"kind": link["kind"], **place}


def test_graphml_declares_each_key_once(wb):
    root = ElementTree.fromstring(wb("chain", A, "--links", "--format", "graphml").out)
    ids = [key.get("id") for key in root.iterfind("{*}key")]
    assert len(set(ids)) == len(ids) > 4


def test_a_compact_als_xy_wing_lists_every_digit_of_each_set():
    position = example_of(TECHNIQUES["als-xy-wing"]).position
    steps = TECHNIQUES["als-xy-wing"].find_all(position)
    assert any(len(step.subset_cells) > 1 for step in steps)
    for step in steps:
        for term in Explanation(step).compact.partition(": ")[2].partition(" =>")[0].split(" + "):
            digits, _, cells = term[1:].partition(")")
            assert len(digits) == cells.count("c") + 1, term


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "call", [lambda: list(workbench.generate(1, jobs=1)), lambda: workbench.rate_many([A], jobs=1)]
)
def test_a_loop_gives_its_buffers_back_without_the_garbage_collector(call):
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[0]) // 256

    call()
    gc.disable()
    try:
        before = megabytes()
        for _ in range(20):
            call()
        assert megabytes() - before < 500  # each once kept 90 or more; a thread's heap is 64
    finally:
        gc.enable()


def test_names_are_listed_with_commas_as_on_the_command_line():
    small = "1.3....2.1....4."
    assert list(workbench.check(small, engines="backtracking,textbook").counts) == [
        "backtracking",
        "textbook",
    ]
    assert workbench.load_ladder("classic", without="fish, uniqueness").ids[-2] == "hidden-quad"
    table = f'puzzle,prediction,"a,b"\n{small},,x\n'.encode()
    assert workbench.score(table, by="level,clues")["group"].tolist() == ["all", "beginner", "clues 5"]
    assert workbench.score(table, by="a,b")["group"].tolist() == ["all", "a,b x"]


def test_one_file_of_constraints_needs_no_list(tmp_path):
    (path := tmp_path / "odd.py").write_text("from strategies.variants import Odd\nclue = Odd(0)\n")
    for given in (path, str(path), [path]):
        assert [each.cells for each in workbench.load_constraints(given)] == [(0,)]


def test_a_seed_is_a_number_however_python_spells_it():
    assert len({workbench.convert("123" + "." * 78, seed=seed) for seed in (1000, "1_000", " +1000")}) == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_solves_after_its_parent_has():
    script = """if True:
        import multiprocessing, workbench
        def count(_):
            return workbench.solve("." * 16, limit=1000).count
        print(count(0), end=" ", flush=True)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.map_async(count, [0]).get(60))"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=120
    )
    assert ran.stdout == "288 [288]\n"


def test_a_variant_is_solved_while_python_exits():
    script = "import atexit, workbench as w; w.solve('.' * 16)"
    script += "; atexit.register(lambda: print(w.solve('.' * 16).count))"
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=120
    )
    assert ran.stdout == "2\n"


def test_numpy_numbers_on_a_clue_read_back():
    puzzle = Puzzle("." * 16, rules=v.grid(4).adding(v.Odd(np.int64(3)), v.Lockout((0, 1, 2), np.int64(2))))
    assert Puzzle.parse(str(puzzle)) == puzzle


def test_a_kind_of_clue_is_bypassed_by_the_name_that_generates_it(wb):
    killer = wb("generate", "--size", 4, "--variant", "killer", "--seed", 1).out
    assert "cage" in wb("explain", "-", "--bypass", "killer", stdin=killer).out


@pytest.mark.parametrize("names", ["antiknight", "Anti_Knight", "diagonal anti-king"])
def test_a_variant_is_spelled_alike_for_making_and_for_reading(names):
    (made,) = workbench.generate(variant=names, seed=1)
    assert next(workbench.read(made.puzzle.givens, variant=names)).puzzle == made.puzzle
