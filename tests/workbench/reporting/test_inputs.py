import gzip
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import workbench
from strategies import LADDERS, Ladder, Technique
from workbench import WorkbenchError
from workbench.reporting import report
from workbench.reporting.frames import csv_text
from workbench.reporting.statistics import TABLES

SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"


def texts(found):
    return {name: "".join(csv_text(getattr(found, name))) for name in TABLES}


@pytest.fixture(scope="module")
def expected(collection):
    return texts(report(collection, human=False))


def test_the_table_of_puzzles_is_what_wb_rate_writes(expected, saved):
    """Without variants, it leaves out the columns of their techniques."""
    assert expected["puzzles"].splitlines() == [
        row.rsplit(",", len(LADDERS["classic"].extras))[0] for row in saved.read_text().splitlines()
    ]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_saved_ratings_are_known_by_content(wb, collection, expected, tmp_path, suffix, pack):
    wb("rate", collection, "-o", tmp_path / f"saved{suffix}")
    (tmp_path / "ratings").write_bytes(pack((tmp_path / f"saved{suffix}").read_bytes()))
    assert texts(report(tmp_path / "ratings")) == expected


def test_ratings_that_other_programs_saved_again(saved, expected, tmp_path):
    frame = pd.read_csv(saved)
    frame.to_csv(tmp_path / "sheet.csv", sep=";", index=False, encoding="utf-8-sig", lineterminator="\r\n")
    frame.to_parquet(tmp_path / "frame.parquet")
    assert texts(report(tmp_path / "sheet.csv")) == texts(report(tmp_path / "frame.parquet")) == expected


@pytest.mark.parametrize("above", ["", "sep=;\n", "# my ratings\n\n", "My ratings\n"])
def test_ratings_from_a_spreadsheet_with_decimal_commas(saved, expected, tmp_path, above):
    (tmp_path / "sheet.csv").write_text(
        above + pd.read_csv(saved).to_csv(sep=";", decimal=",", index=False) + "# the end\n;;\n"
    )
    assert texts(report(tmp_path / "sheet.csv")) == expected


def test_saved_ratings_are_not_rated_again(saved, read_rows, write_rows, tmp_path):
    edited = write_rows(tmp_path / "edited.csv", [read_rows(saved)[0] | {"er": "11.9"}])
    assert report(edited).puzzles["er"].tolist() == [11.9]


def test_joined_files_may_repeat_the_header(saved, read_rows):
    assert len(report(saved.read_bytes() * 2).puzzles) == 2 * len(read_rows(saved))


def test_a_mix_keeps_its_order_and_follows_the_saved_ladder(wb, collection, tmp_path):
    wb("rate", collection / "b.txt", "--ladder", "se", "-o", tmp_path / "b.jsonl")
    mixed = report([collection / "a.txt", tmp_path / "b.jsonl"], human=True)
    assert mixed.about["ladder"] == "se"
    assert texts(mixed) == texts(report(collection, ladder="se"))


def test_another_ladder_replaces_the_saved_usage(wb, saved, collection, tmp_path):
    expected = texts(report(collection, ladder="se", human=False))
    assert texts(report(saved, ladder="se")) == expected
    wb("rate", collection / "a.txt", "--ladder", "se", "-o", tmp_path / "a.csv")
    wb("rate", collection / "b.txt", "--without", "fish", "-o", tmp_path / "b.csv")
    assert texts(report([tmp_path / "a.csv", tmp_path / "b.csv"])) == expected


def test_struck_candidates_survive_saving(wb, data, tmp_path):
    source = data / "formats/sukaku-no-givens.txt"
    wb("rate", source, "-o", tmp_path / "saved.csv")
    again = report(tmp_path / "saved.csv", ladder="se", human=True)
    assert again.puzzles["minutes"].notna().all()
    assert texts(again) == texts(report(source, ladder="se"))


def test_users_own_techniques_are_counted(collection, tmp_path):
    ladder = Ladder("mine", ["hidden-single", Technique("never", lambda position: ()), "naked-single"])
    workbench.rate_many(collection / "b.txt", ladder=ladder).to_csv(tmp_path / "mine.csv", index=False)
    assert tuple(report(tmp_path / "mine.csv").techniques["technique"]) == ladder.ids
    with pytest.raises(WorkbenchError, match="not built in"):
        report(tmp_path / "mine.csv", ablate=True)
    assert tuple(report(tmp_path / "mine.csv", ladder="se").techniques["technique"]) == LADDERS["se"].ids


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-40], r"Expected \d+ columns"),
        (lambda data: gzip.compress(data * 200)[:-40], "the rest is missing"),
        (lambda data: data.replace(b",expert,", b",tricky,"), "column level holds 'tricky'"),
        (lambda data: data.replace(b",1.2,", b",one,"), "column e[rpd]"),
    ],
)
def test_damaged_ratings_are_refused(saved, tmp_path, damage, cause):
    (tmp_path / "bad").write_bytes(damage(saved.read_bytes()))
    with pytest.raises(WorkbenchError, match=f"bad: the saved ratings are damaged.*{cause}"):
        report(tmp_path / "bad")


def test_standard_input_may_be_puzzles_or_ratings(wb, collection, saved, expected, read_rows, tmp_path):
    assert wb("report", "-", "-o", tmp_path, stdin=saved.read_bytes()).status == 1
    assert (tmp_path / "techniques.csv").read_text() == expected["techniques"]
    assert wb("report", "-", "-o", tmp_path, stdin=(collection / "b.txt").read_text()).status == 0
    assert [row["source"] for row in read_rows(tmp_path / "sources.csv")] == ["-"]


@pytest.mark.parametrize(
    ("content", "status", "headline"),
    [
        ("", 1, "1 entry from 1 source: 0 rated, 1 rejected"),
        ("HEADER", 0, "0 entries from 0 sources: 0 rated, 0 rejected"),
        ("PUZZLE", 0, "1 entry from 1 source: 1 rated, 0 rejected"),
        (f"{'1' * 80}\n11{'.' * 79}\n", 1, "2 entries from 1 source: 0 rated, 2 rejected"),
        (SOLVED, 0, "1 entry from 1 source: 0 rated, 0 rejected, 1 complete grid"),
    ],
    ids=["empty", "no rows", "one puzzle", "all invalid", "complete grid"],
)
def test_small_inputs(wb, saved, rated, tmp_path, content, status, headline):
    header = saved.read_text().splitlines(keepends=True)[0]
    (tmp_path / "in").write_text({"HEADER": header, "PUZZLE": rated[0]["puzzle"]}.get(content, content))
    ran = wb("report", tmp_path / "in", "--ablate", "-o", tmp_path / "out")
    assert (ran.status, ran.out.splitlines()[0]) == (status, headline)
    page = (tmp_path / "out/index.html").read_text()
    assert headline in page
    assert ("no rated puzzle" in page) == (" 0 rated" in headline) == ("<svg" not in page)
    for text in [ran.out, *(path.read_text() for path in (tmp_path / "out").iterdir())]:
        assert not re.search(r"(?i)\b(nan|inf)\b|<NA>|&lt;NA", text)


def test_no_sources_give_empty_tables():
    assert report([]).puzzles.empty


def test_the_default_folder_is_named_after_the_source(wb, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert str(Path("reports/ratings/index.html")) in wb("report", saved).out
    written = {path.name for path in (tmp_path / "reports/ratings").iterdir()}
    assert written == {"index.html", *(f"{name}.csv" for name in TABLES)}


def test_a_report_never_replaces_its_input(wb, saved, tmp_path):
    source = shutil.copy(saved, tmp_path / "puzzles.csv")
    ran = wb("report", source, "-o", tmp_path)
    assert (ran.status, "also an input" in ran.err) == (2, True)
    with pytest.raises(WorkbenchError, match="also an input"):
        report(source).write(tmp_path)
    assert "is not a folder" in wb("report", saved, "-o", source / "below").err
    assert list(tmp_path.iterdir()) == [source]
    assert source.read_bytes() == saved.read_bytes()


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_a_publishers_columns_reach_the_report(wb, rated, write_rows, tmp_path, suffix):
    table = [
        {
            "id": f"{number:03}",
            "puzzle": row["puzzle"],
            "level": f"={row['level']}",
            "score": -float(row["er"]),
        }
        for number, row in enumerate(rated[:40])
    ]
    source = write_rows(tmp_path / "published.csv", table)
    wb("rate", source, "--keep-columns", "--human", "-o", tmp_path / f"saved{suffix}")
    found = report(tmp_path / f"saved{suffix}")
    assert texts(found) == texts(report(source, keep_columns=True))
    assert found.puzzles["id"].tolist() == [row["id"] for row in table]
    assert found.correlations.set_index("column")["er"]["score"] == -1
    for row in found.labels.query("column == 'input_level'").to_dict("records"):
        assert (
            row[row["label"][1:]] == row["puzzles"] == [each["level"] for each in table].count(row["label"])
        )
    assert set(found.labels["column"]) == {"input_level", "score"}


def test_parquet_tells_how_its_ratings_were_made(wb, collection, tmp_path):
    wb("rate", collection, "--without", "fish", "-o", tmp_path / "saved.parquet")
    about = report(tmp_path / "saved.parquet").about
    made = about[f"ratings in {tmp_path / 'saved.parquet'}"]
    assert (about["ladder"], "x-wing" in about["techniques"]) == ("classic", False)
    assert all(fact in made for fact in (workbench.__version__, "wb rate", "--without fish"))


def test_minutes_for_only_some_puzzles_are_marked_so(saved, rated):
    assert "(of 1 puzzle only)" in str(report([saved, rated[0]["puzzle"]]))
    assert "only)" not in str(report([saved, rated[0]["puzzle"]], human=True))


def test_the_summary_is_utf8_in_any_locale(spawn, rated, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    out, _ = spawn("report", rated[0]["puzzle"], "-o", tmp_path / "报告", encoding="utf-8").communicate()
    assert out.endswith(f"The report is in {tmp_path / '报告' / 'index.html'}\n")


def test_a_table_brings_its_labels_and_its_gaps(rated):
    table = pd.DataFrame({"puzzle": [rated[0]["puzzle"], rated[1]["puzzle"], None, "-"], "tag": list("abab")})
    found = report(table, keep_columns=True, human=False)
    assert sorted(found.labels["label"]) == ["a", "b"]
    assert found.rejected["line"].tolist() == [3, 4]


def test_a_list_may_hold_arrays_and_gaps_as_for_rate_many(rated):
    items = [*workbench.to_array([row["puzzle"] for row in rated[:2]]), "", "some prose"]
    assert report(items, human=False).puzzles["status"].tolist() == ["ok", "ok", "unreadable", "unreadable"]


def test_the_pictures_in_a_folder_are_read_if_asked_for(wb, tmp_path, rated):
    (folder := tmp_path / "in").mkdir()
    wb("print", rated[0]["puzzle"], "-o", folder / "a.png")
    (folder / "b.txt").write_text(rated[1]["puzzle"])
    assert wb("report", folder, "--pictures", "-o", tmp_path / "out").out.startswith("2 entries from 2 ")
    (folder / "b.txt").unlink()
    assert report(folder, pictures=True).puzzles["puzzle"].tolist() == [rated[0]["puzzle"]]


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_results_that_the_first_release_wrote_as_text_open_whole(data, monkeypatch, suffix):
    monkeypatch.chdir(data / "results")
    found = report(f"version-1.{suffix}")
    assert f"ratings in version-1.{suffix}" in found.about
    assert texts(found) == texts(report("three.txt"))
