"""What every batch command and function shares: kept columns, Parquet, and a Series' index."""

import csv
import json
import shlex
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import workbench
from workbench import WorkbenchError, solve, solve_many

UNIQUE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
OTHER = ".764...35.9......64..9...8.35............3....64.....11..6.....9..83..7..3.7.91.."
SEVERAL = UNIQUE.replace("9", ".", 1)
MANY = [workbench.rate_many, solve_many, workbench.check_many, workbench.canon_many, workbench.dedupe]


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text(f"number,puzzle,status\n7,{UNIQUE},a\n8,{UNIQUE},b\n9,oops,c\n10,{OTHER},d\n")
    return path


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("command", ["solve", "check --engines backtracking", "canon", "dedupe", "convert"])
def test_every_command_keeps_the_labels(wb, labelled, command, suffix):
    output = labelled.with_name(f"out.{suffix}")
    assert wb(*command.split(), labelled, "--keep-columns", "-o", output).status == 1
    rows = {
        "csv": lambda: list(csv.DictReader(output.read_text().splitlines())),
        "jsonl": lambda: list(map(json.loads, output.read_text().splitlines())),
        "parquet": lambda: pq.read_table(output).to_pylist(),
    }[suffix]()
    expected = [(7, "a", "ok"), (8, "b", "ok"), (9, "c", "unreadable"), (10, "d", "ok")]
    if command == "dedupe":
        del expected[1]
    assert [(int(row["number"]), row["input_status"], row["status"]) for row in rows] == expected


@pytest.mark.parametrize("command", ["solve", "check", "canon", "dedupe", "convert"])
def test_a_format_without_columns_refuses_to_keep_them(wb, labelled, command):
    ran = wb(command, labelled, "--keep-columns")
    assert (ran.status, ran.out) == (2, "")
    assert "no place for --keep-columns" in ran.err


def test_parquet_has_a_typed_row_for_each_listed_solution(wb, tmp_path):
    ran = wb("solve", SEVERAL, "--all", "--stats", "-o", tmp_path / "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet")
    assert table["solution"].to_pylist() == list(solve(SEVERAL, list_all=True).listed)
    assert len(table) == solve(SEVERAL, limit=10_000).count > 2
    assert (table["solutions"].type, table["seconds"].type) == (pa.int64(), pa.float64())
    assert "1 entry was not ok" in ran.err


def test_parquet_views_are_read_and_kept(wb, tmp_path):
    columns = {"puzzle": [UNIQUE, OTHER], "note": ["a", None]}
    pq.write_table(
        pa.table({name: pa.array(values, pa.string_view()) for name, values in columns.items()}),
        tmp_path / "in.parquet",
    )
    assert wb("rate", tmp_path / "in.parquet", "--keep-columns", "-o", tmp_path / "out.parquet").status == 0
    assert pq.read_table(tmp_path / "out.parquet").select(list(columns)).to_pydict() == columns


@pytest.mark.parametrize("many", MANY)
def test_a_series_keeps_its_index_and_a_row_for_each_gap(many):
    values = [OTHER, "", None, float("nan"), "to do", "-", "*", "see a.txt", UNIQUE.replace(".", "0")]
    series = pd.Series(values, index=[9, 3, 3, 70, 1, 0, 5, 6, 2], dtype=object)
    frame = many(series)
    assert frame.index.equals(series.index)
    assert frame["status"].tolist() == ["ok", *["unreadable"] * 7, "ok"]
    assert frame.loc[2, "puzzle"] == UNIQUE


def test_the_index_follows_filters_and_items_with_several_puzzles():
    series = pd.Series([UNIQUE, f"{OTHER}\n{UNIQUE}", OTHER], index=list("abc"))
    assert solve_many(series).index.tolist() == list("abbc")
    er = workbench.rate(OTHER).er
    assert workbench.rate_many(series, min_er=er, max_er=er).index.tolist() == ["b", "c"]


def test_a_list_may_have_gaps_but_no_missing_file(wb):
    assert solve_many(["", float("nan"), "to do", UNIQUE])["status"].tolist() == [*["unreadable"] * 3, "ok"]
    with pytest.raises(WorkbenchError, match="no such file"):
        solve_many([UNIQUE, "missing.txt"])
    with pytest.raises(WorkbenchError, match="one column"):
        solve_many(pd.DataFrame({"grid": [UNIQUE], "other": [UNIQUE]}))
    assert wb("solve", UNIQUE, "missing").status == 2


def recorded_command(path):
    return json.loads(pq.read_schema(path).metadata[b"sudoku-workbench"])["command"]


@pytest.mark.parametrize(
    "line",
    [
        "rate in.csv --keep-columns --variant diagonal",
        "solve in.csv --keep-columns --variant diagonal --limit 1 --time-limit 5",
        "solve in.csv --plugin odd.py",
        "check in.csv --engines backtracking --minimal --true-candidates",
        f"check {UNIQUE} --engines backtracking --answer {UNIQUE}",
        "canon in.csv --keep-columns",
        f"dedupe in.csv --against {OTHER}",
        "convert in.csv --shuffle",
    ],
)
def test_the_command_in_a_parquet_file_makes_it_again(wb, labelled, monkeypatch, line):
    monkeypatch.chdir(labelled.parent)
    Path("odd.py").write_text("from strategies.variants import Odd\nclue = Odd(0)\n")
    wb(*line.split(), "-o", "first.parquet")
    wb(*shlex.split(recorded_command("first.parquet"))[1:], "-o", "second")
    assert Path("second").read_bytes() == Path("first.parquet").read_bytes()


def test_from_python_it_names_a_ladders_file_and_not_a_tables_puzzles(data, tmp_path):
    ladder, table = data / "ladders" / "version-1.toml", pd.Series([UNIQUE, OTHER] * 50)
    workbench.RatingRun(table, ladder=ladder).write(tmp_path / "out.parquet")
    words = shlex.split(recorded_command(tmp_path / "out.parquet"))
    assert words == ["wb", "rate", "argument", "--ladder", str(ladder), "--format", "parquet"]
    assert workbench.dataset(table, tmp_path, split="50/0/50")["command"].startswith("wb dataset argument --")
