import io

import numpy as np
import pandas as pd
import pytest

from workbench import generate, prompt, rate, score, solve

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
SOLUTION = solve(PUZZLE).solution
EMPTY = PUZZLE.count(".")
TABLE = pd.DataFrame(
    {
        "puzzle": PUZZLE,
        "prediction": [SOLUTION, "1" + SOLUTION[1:], SOLUTION[:80], None],
        "model": list("aabb"),
    }
)


@pytest.mark.parametrize(
    "data",
    [TABLE.to_csv(index=False), TABLE.to_json(orient="records", lines=True), TABLE.to_parquet()],
    ids=["csv", "jsonl", "parquet"],
)
def test_shares_overall_and_by_group(wb, data):
    ran = wb("score", "-", "--by", "level,er,model", "--format", "csv", stdin=data)
    assert [row["group"] for row in ran.rows] == ["all", "beginner", "er 2.0-2.9", "model a", "model b"]
    everything, *_, a, b = [[float(value) for value in list(row.values())[1:]] for row in ran.rows]
    assert everything == pytest.approx([4, 0.25, (2 * EMPTY - 1) / (4 * EMPTY), 161 / 324, 2], abs=1e-6)
    assert (ran.status, a[:2], b) == (0, [2, 0.5], [2, 0, 0, 0, 2])


def test_predictions_as_arrays():
    puzzle, solution = (list(map(int, grid.replace(".", "0"))) for grid in (PUZZLE, SOLUTION))
    guesses = np.array([solution, puzzle, np.negative(solution)]).reshape(3, 9, 9)
    np.savez(file := io.BytesIO(), puzzle=[puzzle] * 3, prediction=guesses)
    row = score(file.getvalue()).iloc[0]
    assert (row["exact"], row["cells"], row["malformed"]) == (1 / 3, 1 / 3, 1)


def test_other_rules_are_marked_and_improper_puzzles_left_out(wb):
    table = f"puzzle,prediction\n{PUZZLE},x\n1234341221434...,1234341221434321\n11{'.' * 79},{SOLUTION}\n"
    ran = wb("score", "-", "--format", "csv", stdin=table)
    assert (ran.status, ran.rows[0]["puzzles"], ran.rows[0]["exact"]) == (1, "2", "0.5")
    assert "line 4: " in ran.err and "1 twice" in ran.err


@pytest.mark.parametrize("write", ["to_csv", "to_parquet"])
def test_each_prediction_gets_a_row_and_its_words_are_no_rules(wb, write):
    reply = f'No killer cages, and no thermometer.\n\nr1c1=4, "so" r1c2=2.\n<answer>{SOLUTION}</answer>'
    table = pd.DataFrame({"PUZZLE": [PUZZLE, "." * 81, "11" + "." * 79], "Response": reply, "Answer": "kept"})
    ran = wb("score", "-", "--each", "--steps", "--format", "csv", stdin=getattr(table, write)(index=False))
    names = ["status", "exact", "answer", "first_false", "first_false_line", "input_Answer"]
    assert [[row[name] for name in names] for row in ran.rows] == [
        ["ok", "true", SOLUTION, "r1c2=2", "3", "kept"],
        ["multiple-solutions", "true", SOLUTION, "", "", "kept"],
        ["clash", "", "", "", "", "kept"],
    ]
    totals = wb(
        "score", "-", "--steps", "--by", "ANSWER", "--format", "csv", stdin=table.to_csv(index=False)
    ).rows
    assert [(row["group"], row["exact"], row["earned"]) for row in totals] == [
        ("all", "1.0", "0.5"),
        ("Answer kept", "1.0", "0.5"),
    ]


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (TABLE.drop(columns="prediction"), [], "no column prediction"),
        (TABLE.drop(columns="puzzle"), [], "puzzle and prediction"),
        (TABLE, ["--by", "colour"], "no column 'colour'"),
    ],
)
def test_a_missing_column_is_named(wb, tmp_path, table, options, cause):
    ran = wb("score", "-", *options, "-o", tmp_path / "scores.csv", stdin=table.to_csv(index=False))
    assert (ran.status, cause in ran.err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("prediction", ["7.39E+80", 7.39e80])
def test_predictions_that_a_spreadsheet_rounded_are_pointed_out(wb, prediction):
    ran = wb("score", "-", stdin=TABLE.assign(prediction=prediction).to_parquet())
    assert ran.err.count("turned 4 predictions into scientific notation") == 1


def test_a_prediction_that_a_spreadsheet_saved_as_a_number_is_right(wb):
    puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    solution = solve(puzzle).solution
    filled = "".join(digit for digit, given in zip(solution, puzzle, strict=True) if given == ".")
    table = f"puzzle,prediction\n{puzzle},{solution}.0\n{puzzle},{filled}.00\n"
    assert wb("score", "-", "--format", "csv", stdin=table).rows[0]["exact"] == "1.0"


def test_rules_beyond_the_techniques_are_still_marked():
    (chaos,) = generate(size=4, variant="chaos", seed=1)
    table = pd.DataFrame({"puzzle": [chaos.puzzle], "prediction": chaos.solution})
    assert rate(table.puzzle[0]).status == "unsupported"
    assert score(table)[["group", "exact"]].to_numpy().tolist() == [["all", 1], ["no level", 1]]


def test_prompts_stand_for_puzzles_though_a_reply_has_gaps():
    table = pd.DataFrame({"response": [SOLUTION, "." + SOLUTION[1:]], "prompt": prompt(PUZZLE)})
    for source in (table, table.to_csv(index=False).encode(), table.to_parquet()):
        assert score(source, each=True).exact.tolist() == [True, False]


def test_each_row_keeps_its_index_and_its_numbers():
    table = TABLE.assign(run=pd.array([2**60 + 1, None, 3, 4], "Int64")).set_axis(list("wxyz"))
    assert score(table, each=True)["run"].dropna().to_dict() == {"w": 2**60 + 1, "y": 3, "z": 4}
