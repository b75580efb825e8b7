import pandas as pd
import pytest

from workbench import check, check_many, solve

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
SOLUTION = solve(PUZZLE).solution
TABLE = pd.DataFrame({"puzzle": PUZZLE, "Solution": [SOLUTION, "1" + SOLUTION[1:], SOLUTION[:80], None]})


@pytest.mark.parametrize(
    "data",
    [TABLE.to_csv(index=False), TABLE.to_json(orient="records", lines=True), TABLE.to_parquet()],
    ids=["csv", "jsonl", "parquet"],
)
def test_a_wrong_solution_in_a_table_is_named(wb, data):
    ran = wb("check", "-", "--engines", "backtracking", stdin=data)
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "4 entries: 2 ok, 2 with a wrong stored solution")
    assert "r1c1" in ran.out and "not a full grid" in ran.out


def test_kept_columns_and_counts_of_solutions_are_no_obstacle():
    table = TABLE.assign(solutions=1).to_csv(index=False).encode()
    frame = check_many(table, engines="backtracking", keep_columns=True)
    assert frame["message"].notna().tolist() == [False, True, True, False]
    assert frame["Solution"][0] == SOLUTION


@pytest.mark.parametrize("row", range(len(TABLE)))
def test_a_table_with_one_puzzle_is_checked_as_one_with_many(row):
    result = check(TABLE[row : row + 1].to_csv(index=False), engines="backtracking")
    assert result.has_wrong_solution == (row in (1, 2))
