import pytest

from workbench import WorkbenchError, report, solve

SMALL = "1234341221434..."


def test_engines_are_compared_on_the_proper_puzzles(rated, tmp_path):
    puzzles = [rated[0]["puzzle"], SMALL, rated[400]["puzzle"]]
    engine = "textbook:fewest-options:singles"
    names = f"backtracking,textbook:singles:fewest-options,{engine}"
    made = report([*puzzles, "." * 81], engines=names, human=False)
    assert made.engines[["engine", "solved"]].values.tolist() == [["backtracking", 3], [engine, 3]]
    searches = made.searches[made.searches["engine"] == engine]
    assert searches["nodes"].tolist() == [solve(puzzle, engine=engine).nodes for puzzle in puzzles]
    page = made.write(tmp_path).read_text("utf-8")
    assert "Cactus plot" in page and "Effort against ER" in page


def test_an_engine_that_runs_out_of_time_solves_nothing(tmp_path):
    slow = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
    made = report(slow, engines="textbook", time_limit=0.5, human=False)
    assert made.engines[["solved", "timeouts"]].values.tolist() == [[0, 1]]
    assert "Cactus plot" not in made.write(tmp_path).read_text("utf-8")


def test_an_unknown_engine_is_refused():
    with pytest.raises(WorkbenchError, match="no engine 'quick'"):
        report("." * 81, engines="quick")
