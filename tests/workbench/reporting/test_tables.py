"""The numbers of a report, against counts made in plain Python from the output of `wb rate`."""

import itertools
import statistics
from collections import Counter

import pytest
from pytest import approx

import workbench
from strategies import LADDERS, Ladder, Level
from workbench.reporting import report

IDS = LADDERS["classic"].ids


@pytest.fixture(scope="module")
def found(collection):
    return report(collection, ablate=True)


@pytest.fixture(scope="module")
def rows(saved, read_rows):
    return read_rows(saved)


@pytest.fixture(scope="module")
def good(rows):
    return [row for row in rows if row["status"] == "ok"]


def uses(row, technique):
    return int(row[technique]) > 0


def ratings(rows):
    return sorted(float(row["er"]) for row in rows)


def test_difficulty(found, good):
    expected = Counter((scale, row[scale]) for row in good for scale in ("level", "er"))
    assert {(row.scale, row.value): row.puzzles for row in found.difficulty.itertuples()} == expected
    assert list(found.difficulty["share"]) == approx(list(found.difficulty["puzzles"] / len(good)), abs=1e-6)


def test_quantiles(found, good):
    for row in found.quantiles.itertuples():
        place = int(row.quantile * (len(good) - 1))
        assert row.er == ratings(good)[place]
        steps = sorted(int(each["steps"]) for each in good if each["solved"] == "true")
        assert row.steps == steps[int(row.quantile * (len(steps) - 1))]


def test_technique_usage(found, good):
    assert tuple(found.techniques["technique"]) == IDS
    for row in found.techniques.to_dict("records"):
        id_ = row["technique"]
        counts = (
            sum(uses(each, id_) for each in good),
            sum(int(each[id_]) for each in good),
            sum(each["hardest"] == id_ for each in good),
        )
        assert (row["puzzles"], row["uses"], row["hardest"]) == counts
        shares = [row["share"], row["uses_per_puzzle"], row["hardest_share"]]
        assert shares == approx([count / len(good) for count in counts], abs=1e-6)
        for level in Level:
            expected = statistics.mean(uses(each, id_) for each in good if each["level"] == level)
            assert row[f"{level}_share"] == approx(expected, abs=1e-6)


def test_pairs(found, good):
    alone = Counter(id_ for row in good for id_ in IDS if uses(row, id_))
    both = Counter(
        pair for row in good for pair in itertools.combinations([id_ for id_ in IDS if uses(row, id_)], 2)
    )
    assert {(row.first, row.second): row.puzzles for row in found.pairs.itertuples()} == both
    for row in found.pairs.itertuples():
        by_chance = alone[row.first] / len(good) * alone[row.second]
        assert row.lift == approx(row.puzzles / by_chance, abs=1e-6)


@pytest.mark.parametrize(("table", "key"), [("clues", "clues"), ("sources", "source")])
def test_groups(found, good, table, key):
    records = getattr(found, table).to_dict("records")
    assert {str(record[key]) for record in records} == {row[key] for row in good}
    for record in records:
        group = [row for row in good if row[key] == str(record[key])]
        ers = ratings(group)
        assert record["puzzles"] == len(group)
        assert +Counter({level: record[level] for level in Level}) == Counter(row["level"] for row in group)
        assert (record["least_er"], record["most_er"]) == (ers[0], ers[-1])
        assert record["median_er"] == statistics.median_low(ers)
        assert record["mean_er"] == approx(statistics.mean(ers), abs=1e-6)


def test_clues_against_ratings(found, good):
    def ranks(name):
        values = [float(row[name]) for row in good]
        return [sum(other < value for other in values) + values.count(value) / 2 for value in values]

    (row,) = found.correlations.itertuples()
    assert row.er == approx(statistics.correlation(ranks("clues"), ranks("er")), abs=1e-6)


def test_hardest(found, good):
    expected = sorted(good, key=lambda row: [-float(row[name]) for name in ("er", "ep", "ed")])
    assert list(found.hardest["puzzle"]) == [row["puzzle"] for row in expected[:20]]


def test_rejected(found, rows):
    expected = [(row["source"], int(row["line"]), row["message"]) for row in rows if row["status"] != "ok"]
    assert [(row.source, row.line, row.message) for row in found.rejected.itertuples()] == expected
    assert list(found.rejected["status"]) == ["unreadable", "clash", "multiple-solutions"]
    assert list(found.sources["rejected"]) == [3, 0]
    assert found.sources["entries"].sum() == len(rows)


def test_ablation_of_classic_leaves_the_chain_out(found, good):
    def solved(ladder):
        return workbench.rate_many([row["puzzle"] for row in good], ladder=ladder)["solved"]

    patterns = LADDERS["classic"].without("forcing-chain")
    with_all = solved(patterns)
    expected = {id_: (with_all & ~solved(patterns.without(id_))).sum() for id_ in patterns.ids}
    table = found.techniques.set_index("technique")
    assert table["needed"].dropna().to_dict() == expected
    assert table["needed_share"].dropna().tolist() == approx(
        [n / len(good) for n in expected.values()], abs=1e-6
    )
    assert 0 < sum(expected.values()) < table["puzzles"].sum()


def test_a_ladder_of_one_technique_needs_it_wherever_it_solves(saved):
    found = report(saved, ladder=Ladder("one", ["hidden-single"]), ablate=True)
    assert found.techniques["needed"].tolist() == [(found.puzzles["er"] <= 1.5).sum()] != [0]


def test_minutes_are_flagged_beyond_the_validated_range(found):
    rated = found.puzzles.dropna(subset="er")
    assert (rated["minutes"] > 1).all()
    assert rated["minutes_validated"].tolist() == [er <= 2.8 for er in rated["er"]]
    assert "validated only" in str(found)


def test_labels_are_set_against_our_ratings(good, write_rows, tmp_path):
    def label(row):
        return "NA" if float(row["er"]) < 3 else "Fiendish"

    labelled = [
        row
        | {
            "id": number,
            "title": f"No. {number}",
            "label": label(row),
            "score": -number / 4,
            "stars": row["er"][0],
        }
        for number, row in enumerate(sorted(good, key=lambda row: float(row["er"])))
    ]
    found = report(write_rows(tmp_path / "labelled.csv", labelled))
    blocks = dict(list(found.labels.groupby("column")))
    assert set(blocks) == {"label", "score", "stars"}
    assert blocks["label"]["label"].tolist() == ["NA", "Fiendish"]
    for row in blocks["label"].itertuples():
        group = [each for each in good if label(each) == row.label]
        assert (row.puzzles, row.median_er) == (len(group), statistics.median_low(ratings(group)))
        assert row.expert == sum(each["level"] == "expert" for each in group)
    assert blocks["stars"].set_index("label")["puzzles"].to_dict() == Counter(row["er"][0] for row in good)
    assert (len(blocks["score"]), blocks["score"]["puzzles"].sum()) == (10, len(good))
    assert found.correlations.set_index("column")["er"]["score"] < -0.99
    assert found.puzzles["id"].tolist() == list(range(len(good)))


def test_gaps_do_not_turn_numbers_into_words(rated):
    easy = [row for row in rated if float(row["er"]) < 5][:40]
    theirs = ["NA", "?", *(row["er"] for row in easy[2:])]
    lines = (f"{row['puzzle']},{value}\n" for row, value in zip(easy, theirs, strict=True))
    found = report(f"puzzle,theirs\n{''.join(lines)}".encode(), keep_columns=True, human=False)
    assert found.correlations.set_index("column").loc["theirs", ["puzzles", "er"]].tolist() == [38, 1]
    assert found.labels["puzzles"].sum() == 38 and found.puzzles["theirs"][0] == "NA"
