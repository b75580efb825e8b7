import csv
import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from workbench import (
    canon,
    dataset,
    generate,
    prompt,
    rate_many,
    read,
    score,
    solve,
    solve_many,
)
from workbench.experiments.splits import PARTS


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
    monkeypatch.setattr("workbench.tasks.rating.rater.FORMS_AT_ONCE", 7)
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
    small = [str(made.puzzle) for made in generate(4, size=6, seed=1)]
    ran = wb("dataset", *small, small[0], "." * 81, "-o", tmp_path, "--split", "50/25/25")
    assert (ran.status, "at least 2 solutions" in ran.err) == (1, True)
    rows = [row for part in parts_in(tmp_path) for row in part]
    assert sorted(row["solution"] for row in rows) == sorted(solve(grid).solution for grid in small)


def test_no_small_puzzle_is_in_two_parts_in_disguise(wb, tmp_path):
    grids = [str(made.puzzle) for made in generate(300, size=4, seed=1)]
    wb("dataset", "-", "-o", tmp_path, "--augment", 2, stdin="\n".join(grids))
    train, validation, test = ({smallest_4x4(row["puzzle"]) for row in part} for part in parts_in(tmp_path))
    assert train | validation | test == set(map(smallest_4x4, grids))
    assert len(train) + len(validation) + len(test) == len(train | validation | test) < 250


def smallest_4x4(grid):
    """The least of all 128 arrangements, with the digits numbered as they come."""
    orders = [
        a + b for one in ((0, 1), (1, 0)) for two in ((2, 3), (3, 2)) for a, b in ((one, two), (two, one))
    ]
    images = (
        [grid[r * down + c * across] for r in rows for c in columns]
        for rows in orders
        for columns in orders
        for down, across in ((4, 1), (1, 4))
    )
    return min(tuple(map(list(dict.fromkeys([".", *image])).index, image)) for image in images)


@pytest.mark.parametrize(
    "kind", [{"size": 6}, {"size": 6, "variant": "killer"}, {"size": 6, "variant": "thermo,jigsaw"}]
)
def test_copies_of_any_puzzle_keep_its_solution_and_its_own_grids(wb, tmp_path, kind):
    table = "puzzle,answer\n" + "".join(
        f"{made.puzzle},{made.solution}\n" for made in generate(3, seed=1, **kind)
    )
    assert wb("dataset", "-", "-o", tmp_path, "--augment", 5, "--split", "100/0/0", stdin=table).status == 0
    train, _, _ = parts_in(tmp_path)
    assert len(train) == 18 and len({row["puzzle"] for row in train}) > 9
    assert len({canon(row["puzzle"]) for row in train}) == 3
    assert all(solve(row["puzzle"]).solution == row["solution"] == row["answer"] for row in train)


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


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_chats_hold_the_prompt_and_a_reply_that_earns_its_answer(tmp_path, lang):
    made = [*generate(2, level="expert", seed=1), *generate(2, size=6, variant="killer", seed=1)]
    counts = dataset(made, tmp_path, split="75/0/25", augment=1, format="chat", lang=lang, jobs=1)["counts"]
    records = [json.loads(line) for line in (tmp_path / "train.jsonl").read_text("utf-8").splitlines()]
    assert len({record["puzzle"] for record in records}) == counts["train"] + counts["copies"] == 6
    for record in records:
        question, reply = record["messages"]
        assert question == {"role": "user", "content": prompt(record["puzzle"], lang=lang)}
        assert (reply["role"], reply["content"].count("<answer>")) == ("assistant", 1)
    (row,) = score(tmp_path / "train.jsonl", steps=True, by=[], jobs=1).to_dict("records")
    assert (row["exact"], row["false_claims"], row["leaps"], row["explained"]) == (1, 0, 0, 1)
