import csv
import datetime
import xml.etree.ElementTree as ET
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

import workbench
from workbench.books import column

EXAMPLE = Path(__file__).parents[3] / "docs" / "books" / "column.toml"


def listed(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def digits_in(svg):
    cells = ["."] * 81
    for text in ET.parse(svg).iterfind(".//{*}text"):
        cells[int(float(text.get("y")) * 0.009) * 9 + int(float(text.get("x")) * 0.009)] = text.text
    return "".join(cells)


def test_each_grid_and_solution_has_a_file_and_a_row(wb, stock, tmp_path):
    folder = tmp_path / "new" / "grids"
    assert wb("print", stock, "--width", "8cm", "-o", folder / "{n}.svg").status == 0
    rows = listed(folder / "index.csv")
    assert [row["file"] for row in rows] == [f"{n}.svg" for n in range(1, 7)]
    assert [f"{row['puzzle']} {row['id']}" for row in rows] == stock.read_text().splitlines()
    for row in rows:
        assert digits_in(folder / row["file"]) == row["puzzle"]
        assert digits_in(folder / row["solution_file"]) == workbench.solve(row["puzzle"]).solution
    assert ET.parse(folder / "1.svg").getroot().get("width") == "80mm"


@pytest.mark.parametrize(
    ("options", "pixels", "dpi"), [("--width 2in --dpi 200", 400, 200), ("--width 777px", 777, 300)]
)
def test_a_png_has_its_size_and_its_digits(wb, stock, tmp_path, options, pixels, dpi):
    puzzle = stock.read_text()[:81]
    wb("print", puzzle, *options.split(), "--no-solutions", "-o", tmp_path / "day-{n:03}.png")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["day-001.png", "day-index.csv"]
    with Image.open(tmp_path / "day-001.png") as image:
        assert (image.size, round(image.info["dpi"][0])) == ((pixels, pixels), dpi)
        middles = np.asarray(image.convert("L").resize((90, 90))).reshape(9, 10, 9, 10)[:, 3:7, :, 3:7]
    assert (middles.min(axis=(1, 3)) < 200).flatten().tolist() == [sign != "." for sign in puzzle]


def test_a_month_follows_the_ramp_of_its_week(wb, tmp_path, printed):
    assert wb("print", "--book", EXAMPLE, "-o", tmp_path / "{date}.pdf").status == 0
    rows = listed(tmp_path / "index.csv")
    assert [row["date"] for row in rows] == [str(datetime.date(2027, 3, day)) for day in range(1, 32)]
    assert [row["grade"] for row in rows] == list("1234567" * 5)[:31]
    assert (rows[6]["weekday"], "cage" in rows[6]["rules"]) == ("Sunday", True)
    for row in rows[:7]:
        (puzzle,), (solution,) = printed(tmp_path / row["file"]), printed(tmp_path / row["solution_file"])
        assert (puzzle.size, solution.size) == ((226.8, 226.8), (113.4, 113.4))
        assert min(puzzle.line_widths | solution.line_widths) >= 0.75
        assert min(word.size for word in puzzle.words + solution.words) >= 7
        assert solution.grids[0].cells == workbench.solve(row["puzzle"]).solution


def test_days_without_a_section_have_no_puzzle(wb, book_file, stock, tmp_path):
    path = book_file(
        f"start = 2027-03-05\nend = 2027-03-09\n[[section]]\ndays = 'mon fri'\nsource = '{stock}'"
    )
    wb("print", "--book", path, "-o", tmp_path / "{n}.svg")
    assert [row["date"] for row in listed(tmp_path / "index.csv")] == ["2027-03-05", "2027-03-08"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o {n}.svg --width 30mm", "puzzle 1 does not fit in 30mm: type of 7 pt needs 38mm"),
        ("-o {n}.svg --width 80", "needs a unit"),
        ("-o {n}.png --width 40in", "lower the width or the dpi"),
        ("-o {n}.png --dpi 5", "dpi is from"),
        ("-o {n}.gif", "must end in .svg, .png, .pdf"),
        ("-o {n}/grid.svg", "not in a folder's"),
        ("-o {N}.pdf", "not {N}"),
        ("-o {n}-{level}.svg", "not {level}"),
        ("-o one.svg --lesson x-wing", "--lesson are for a book"),
        ("-o {date}.svg", "a start and an end"),
        ("-o book.pdf --width 80mm", "--width is for bare grids"),
    ],
)
def test_nothing_is_written_of_a_column_that_cannot_be_made(wb, stock, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    ran = wb("print", stock, *options.split())
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert cause in ran.err


def contents_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("obstacle", "cause"), [("3.svg/file", "is a folder"), ("solutions", "is not a folder")]
)
def test_an_old_column_stays_if_one_file_cannot_be_written(wb, stock, tmp_path, obstacle, cause):
    for path in (tmp_path / "1.svg", tmp_path / obstacle):
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    before = contents_of(tmp_path)
    assert cause in wb("print", stock, "-o", tmp_path / "{n}.svg").err
    assert contents_of(tmp_path) == before


def test_an_old_column_stays_after_ctrl_c(wb, stock, tmp_path, monkeypatch):
    wb("print", stock, "-o", tmp_path / "{n}.svg")
    before = contents_of(tmp_path)
    monkeypatch.setattr(column, "_picture", mock.Mock(side_effect=[b"new", b"new", KeyboardInterrupt]))
    with pytest.raises(KeyboardInterrupt):
        wb("print", stock, "-o", tmp_path / "{n}.svg")
    assert contents_of(tmp_path) == before


def test_another_start_gives_other_puzzles_and_another_end_the_same(wb, book_file, tmp_path):
    def puzzles(start, end):
        path = book_file(f"seed = 1\nstart = 2027-{start}\nend = 2027-{end}\n[[section]]")
        wb("print", "--book", path, "-o", tmp_path / "{n}.svg")
        return [row["puzzle"] for row in listed(tmp_path / "index.csv")]

    march = puzzles("03-01", "03-02")
    assert puzzles("03-01", "03-03")[:2] == march
    assert set(puzzles("04-01", "04-02")).isdisjoint(march)


def test_generate_says_how_to_make_a_column(wb, tmp_path):
    assert "to wb print" in wb("generate", "-o", tmp_path / "{n}.pdf").err


def test_the_list_is_not_written_over_a_source(wb, stock, tmp_path):
    (source := tmp_path / "index.csv").write_text(stock.read_text())
    assert "is also an input" in wb("print", source, "-o", tmp_path / "{n}.svg").err
    assert list(tmp_path.iterdir()) == [source]
