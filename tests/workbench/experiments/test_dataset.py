import csv
import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from workbench import canon, rate_many, read, solve, solve_many
from workbench.experiments.splits import PARTS

SMALL = ["1234341221434...", "1234341223414...", "1234432121433...", "1243431221343..."]


@pytest.fixture(scope="module")
def puzzles(rated):
    easy = [row["puzzle"] for row in rated if float(row["er"]) < 7.3]
    return easy[:: len(easy) // 100][:100]


@pytest.fixture
def table(tmp_path, puzzles, disguise):
    """A hundred classes, and then twenty of them again in disguise."""
    grids = [*puzzles, *(disguise(puzzle, 1) for puzzle in puzzles[:20])]
    columns = {"source": ["odd", "even"] * 60, "puzzle": grids, "answer": solve_many(grids)["solution"]}
    pd.DataFrame(columns).to_csv(path := tmp_path / "puzzles.csv", index_label="id")
    return path


def parts_in(folder):
    return [list(csv.DictReader((folder / f"{part}.csv").read_text().splitlines())) for part in PARTS]


def test_a_data_set_is_distinct_stratified_augmented_and_recorded(wb, table, tmp_path):
    ran = wb(
        "dataset", table, "-o", tmp_path / "out", "--split", "60/20/20", "--stratify", "er", "--augment", 2
    )
    train, validation, test = parts = parts_in(tmp_path / "out")
    assert (ran.status, [len(part) for part in parts]) == (0, [180, 20, 20])
    assert list(test[0]) == ["puzzle", "solution", "level", "er", "id", "source", "answer"]
    originals = train[::3] + validation + test
    assert sorted(int(row["id"]) for row in originals) == list(range(100))
    assert len({row["puzzle"] for row in train}) == 180
    for place, row in enumerate(train):
        first = train[place - place % 3]
        assert (canon(row["puzzle"]), row["er"], row["id"]) == (
            canon(first["puzzle"]),
            first["er"],
            first["id"],
        )
        assert row["solution"] == row["answer"] == solve(row["puzzle"]).solution
    ratings = rate_many([canon(row["puzzle"]) for row in originals])
    assert [(row["level"], float(row["er"])) for row in originals] == list(
        zip(ratings["level"], ratings["er"], strict=True)
    )
    tested = Counter(row["er"] for row in test)
    assert all(abs(tested[er] - count / 5) < 1 for er, count in Counter(r["er"] for r in originals).items())
    record = json.loads((tmp_path / "out" / "dataset.json").read_text())
    assert record["command"].endswith("--split 60/20/20 --stratify er --augment 2 --seed 0 --format csv")
    assert (record["format"], record["counts"]["repeats"], record["counts"]["copies"]) == (1, 20, 120)


@pytest.mark.parametrize("format_", ["csv", "jsonl", "parquet", "npz"])
def test_the_same_seed_gives_the_same_bytes_however_the_work_is_cut(
    wb, table, tmp_path, format_, monkeypatch
):
    def files(seed, jobs):
        folder = tmp_path / f"{seed}-{jobs}"
        wb("dataset", table, "-o", folder, "--augment", 1, "--seed", seed, "-j", jobs, "--format", format_)
        assert sum(bool(entry.puzzle) for entry in read(folder / f"train.{format_}")) == 160
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    first = files(1, 1)
    monkeypatch.setattr("workbench.rating.canonical.ROWS_AT_ONCE", 7)
    assert files(1, 2) == first
    assert files(2, 1)[f"test.{format_}"] != first[f"test.{format_}"]


def test_neither_order_nor_disguise_moves_a_class_or_its_labels(wb, puzzles, disguise, tmp_path):
    def classes(grids):
        wb("dataset", "-", "-o", tmp_path, "--stratify", "level", stdin="\n".join(grids))
        return [{(canon(row["puzzle"]), row["er"]) for row in part} for part in parts_in(tmp_path)]

    assert classes(puzzles) == classes(disguise(puzzle, 5) for puzzle in reversed(puzzles))


def test_arrays_hold_digits_and_no_pickles(wb, table, tmp_path):
    wb("dataset", table, "-o", tmp_path, "--format", "npz", "--split", "90/0/10", "--stratify", "source")
    with np.load(tmp_path / "test.npz") as test, np.load(tmp_path / "validation.npz") as validation:
        assert (test["puzzle"].shape, test["solution"].dtype, validation["puzzle"].shape) == (
            (10, 81),
            "u1",
            (0, 81),
        )
        assert (sorted(test["source"]), test["er"].dtype) == (["even"] * 5 + ["odd"] * 5, float)
        assert solve("".join(map(str, test["puzzle"][3]))).solution == "".join(map(str, test["solution"][3]))


def test_other_rules_are_split_and_bad_entries_named(wb, tmp_path):
    grids = [*SMALL, SMALL[0], "." * 81]
    ran = wb("dataset", *grids, "-o", tmp_path, "--split", "50/25/25")
    assert (ran.status, "at least 2 solutions" in ran.err) == (1, True)
    rows = [row for part in parts_in(tmp_path) for row in part]
    assert sorted(row["solution"] for row in rows) == sorted(solve(grid).solution for grid in SMALL)
    assert "leave out --augment" in wb("dataset", *grids, "-o", tmp_path, "--augment", 1).err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(
            (["--split", split], "add up to 100")
            for split in ("80/10/20", "80/20", "110/-5/-5", "a/b/c", "nan/1/1")
        ),
        (["--split", "99.8/0.1/0.1"], "too few puzzles: with 100 distinct"),
        (["--stratify", "colour"], "no column 'colour'"),
    ],
)
def test_a_request_that_cannot_be_met_writes_nothing(wb, table, tmp_path, options, cause):
    ran = wb("dataset", table, "-o", tmp_path / "new" / "out", *options)
    assert (ran.status, cause in ran.err, list(tmp_path.iterdir())) == (2, True, [table])


def test_an_input_is_not_replaced(wb, table, tmp_path):
    assert "also an input" in wb("dataset", table.rename(tmp_path / "train.csv"), "-o", tmp_path).err
