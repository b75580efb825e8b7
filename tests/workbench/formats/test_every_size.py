"""What reads as a 9x9 reads at every size, and nothing beside a grid is lost in silence."""

import json
import string

import openpyxl
import pytest

import workbench
from strategies import variants as v
from strategies.rules import SYMBOLS
from workbench import Puzzle, Wording

SIZES = [4, 6, 8, 9, 12, 16]


def puzzle_of(size):
    height, width = v.default_box(size)
    digits = [
        0 if (row + 2 * column) % 5 == 1 else (row % height * width + row // height + column) % size + 1
        for row in range(size)
        for column in range(size)
    ]
    return Puzzle.from_digits(digits, rules=v.grid(size))


def found_in(content):
    return [
        entry.puzzle or entry.message
        for entry in workbench.read(content.encode() if isinstance(content, str) else content)
    ]


def barred(row, bar):
    width = v.default_box(len(row))[1]
    return f" {bar} ".join(" ".join(row[start : start + width]) for start in range(0, len(row), width))


DECORATIONS = {
    "named": lambda number, row: f"Row {number}: {' '.join(row)}",
    "named and compact": lambda number, row: f"Row {number}: {row}",
    "labelled": lambda number, row: f"r{number} {' '.join(row)}",
    "lettered": lambda number, row: f"{string.ascii_uppercase[number - 1]} | {barred(row, '|')} |",
    "numbered": lambda number, row: f"{number:2} | {barred(row, '|')} |",
    "noted": lambda number, row: " ".join(row) + "  # look here" * (number == 2),
    "pointed at": lambda number, row: " ".join(row) + " <- the last row" * (number == len(row)),
    "broken bars": lambda number, row: barred(row, "¦"),
    "box drawing": lambda number, row: f"│ {barred(row, '│')} │",
    "crosses": lambda number, row: " ".join(row).replace(".", "x"),
    "commas": lambda number, row: ", ".join(row.replace(".", "0")),
}


@pytest.mark.parametrize("decoration", DECORATIONS)
@pytest.mark.parametrize("size", SIZES)
def test_each_decoration_at_every_size(size, decoration):
    puzzle = puzzle_of(size)
    rows = [DECORATIONS[decoration](*each) for each in enumerate(puzzle.rules.in_rows(puzzle.givens), 1)]
    assert found_in("Monday's puzzle\n" + "\n".join(rows)) == [puzzle]


def numbered(rows, names, first):
    lines = [
        " ".join([f"{number:2}", *(f"{sign:>2}" for sign in row)]) for number, row in enumerate(rows, first)
    ]
    return "\n".join([" ".join(f"{name:>2}" for name in ["", *names[: len(rows)]]), *lines])


def markdown(rows):
    head = [[f"c{number + 1}" for number in range(len(rows))], ["---"] * len(rows)]
    return "\n".join(f"| {' | '.join(row)} |".replace(".", " ") for row in [*head, *rows])


LAYOUTS = {
    "numbered both ways": lambda rows: numbered(rows, range(1, 26), 1),
    "numbered from 0": lambda rows: numbered(rows, range(26), 0),
    "as in chess": lambda rows: numbered(rows, string.ascii_lowercase, 1),
    "slashes": "/".join,
    "markdown": markdown,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", SIZES)
def test_each_layout_at_every_size(size, layout):
    puzzle = puzzle_of(size)
    assert found_in(LAYOUTS[layout](puzzle.rules.in_rows(puzzle.givens))) == [puzzle]


@pytest.mark.parametrize("size", SIZES)
def test_grids_side_by_side_at_every_size(size):
    left = puzzle_of(size)
    right = Puzzle(left.givens[::-1], rules=left.rules)
    pairs = zip(*(each.rules.in_rows(each.givens) for each in (left, right)), strict=True)
    assert found_in("\n".join("     ".join(map(" ".join, pair)) for pair in pairs)) == [left, right]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("corner", [(1, 1), (2, 2), (4, 4), (2, 5)])
def test_a_grid_with_margins_in_a_workbook_keeps_its_size(tmp_path, size, corner):
    puzzle, book = puzzle_of(size), openpyxl.Workbook()
    for cell, sign in enumerate(puzzle.givens):
        row, column = puzzle.rules.place_of(cell)
        book.active.cell(
            row + corner[0], column + corner[1], None if sign == "." else SYMBOLS.index(sign) + 1
        )
    book.save(path := tmp_path / "grid.xlsx")
    assert found_in(path.read_bytes()) == [puzzle]


def solution_of(size):
    return workbench.solve(puzzle_of(size)).solution


def digits_of(puzzle):
    return [SYMBOLS.find(sign) + 1 for sign in puzzle.givens]


def rows_of(puzzle, blank="."):
    return puzzle.rules.in_rows(puzzle.givens.replace(".", blank))


def in_columns(puzzle):
    names = [puzzle.rules.cell_name(cell) for cell in puzzle.rules.cells]
    return f"id,{','.join(names)}\n7,{','.join(map(str, digits_of(puzzle)))}\n"


LINES = {
    "spaces as blanks": lambda puzzle: puzzle.givens.replace(".", " "),
    "middle dots": lambda puzzle: puzzle.givens.replace(".", "·"),
    "full stop": lambda puzzle: f"Try {puzzle.givens.replace('.', '0')}.",
    "numbered label": lambda puzzle: f"Puzzle #12: {puzzle}",
    "number": lambda puzzle: f"#12 {puzzle}",
    "label that touches": lambda puzzle: f"题目{puzzle}",
    "long label": lambda puzzle: f"from_the_weekend_supplement_of_the_paper {puzzle}",
    "bold": lambda puzzle: f"**{puzzle}**",
    "link": lambda puzzle: f"https://sudoku.example.com/play?p={puzzle}",
    "rows apart": lambda puzzle: " ".join(rows_of(puzzle)),
    "rows between bars": lambda puzzle: "|".join(rows_of(puzzle)),
    "rows between commas": lambda puzzle: ",".join(rows_of(puzzle, "0")),
    "list of rows": lambda puzzle: f"grid = {rows_of(puzzle)}",
    "list of cells": lambda puzzle: f"grid = {digits_of(puzzle)}",
}
HOLDERS = {"text": "{}", "table": 'id,puzzle\n1,"{}"\n', "json": '{{"puzzle": "{}"}}'}


@pytest.mark.parametrize("form", LINES)
@pytest.mark.parametrize("size", SIZES)
def test_each_line_at_every_size(size, form):
    puzzle = puzzle_of(size)
    holders = ["{}"] if form in ("number", "bold") else HOLDERS.values()
    assert [found_in(holder.format(LINES[form](puzzle))) for holder in holders] == [[puzzle]] * len(holders)


@pytest.mark.parametrize("size", SIZES)
def test_a_list_of_lines_and_a_column_for_each_cell_at_every_size(size):
    puzzle = puzzle_of(size)
    other = Puzzle(puzzle.givens[::-1], rules=puzzle.rules)
    assert found_in(f"puzzles = {[str(puzzle), str(other)]}") == [puzzle, other]
    assert found_in(in_columns(puzzle)) == [puzzle]


@pytest.mark.parametrize("size", [6, 9])
def test_a_bad_cell_in_a_column_spoils_only_its_row(size):
    puzzle = puzzle_of(size)
    good, bad = found_in(in_columns(puzzle) + f"8,oops{',0' * (size * size - 1)}\n")
    assert good == puzzle and "oops" in bad


@pytest.mark.parametrize("size", [12, 16])
def test_a_large_grid_may_be_wrapped(size):
    puzzle = puzzle_of(size)
    assert found_in("\n".join(puzzle.givens[at : at + 76] for at in range(0, size * size, 76))) == [puzzle]


@pytest.mark.parametrize("size", SIZES)
def test_candidates_and_a_players_digits_at_every_size(size):
    puzzle, solution = puzzle_of(size), solution_of(size)
    marks = "".join(each if each == sign else "." for sign in solution for each in SYMBOLS[:size])
    assert found_in(marks) == [Puzzle(solution, rules=puzzle.rules)]
    cell = puzzle.givens.index(".")
    (played,) = found_in(puzzle.givens.replace(".", f"+{solution[cell]}", 1))
    assert played == puzzle and played.resumed.givens[cell] == solution[cell]


@pytest.mark.parametrize("size", [6, 9])
def test_regions_may_stand_before_or_after_the_givens(size):
    rows = [(cell // size + (cell % size == 0)) % size + 1 for cell in range(size * size)]
    layout, givens = "".join(map(str, rows)), "12".ljust(size * size, ".")
    for line in (f"{givens} {layout}", f"{layout} {givens}", givens + layout, f"{givens}\n{layout}"):
        assert found_in(line) == [Puzzle(givens, rules=v.jigsaw(size, rows))]


def test_an_argument_in_letters_is_no_file_name():
    (entry,) = workbench.read("ABC..DABBC.A..BC")
    assert entry.puzzle.givens == "123..41223.1..23"


def as_objects(puzzle):
    places = map(puzzle.rules.place_of, puzzle.rules.cells)
    return [{"row": r, "col": c, "value": d} for (r, c), d in zip(places, digits_of(puzzle), strict=True)]


TREES = {
    "spaced rows": lambda puzzle: list(map(" ".join, rows_of(puzzle))),
    "spaces as blanks": lambda puzzle: rows_of(puzzle, " "),
    "rows with bars": lambda puzzle: [barred(row, "|") for row in rows_of(puzzle)],
    "a title first": lambda puzzle: ["Monday", *rows_of(puzzle)],
    "pandas' blanks": lambda puzzle: [digit or "<NA>" for digit in digits_of(puzzle)],
    "rows as objects": lambda puzzle: [{"row": at, "cells": row} for at, row in enumerate(rows_of(puzzle))],
    "cells as objects": lambda puzzle: [{"value": digit} for digit in digits_of(puzzle)],
    "rows of objects": lambda puzzle: puzzle.rules.in_rows([{"value": d or None} for d in digits_of(puzzle)]),
    "cells with places": as_objects,
    "places with a point": lambda puzzle: [{k: float(n) for k, n in c.items()} for c in as_objects(puzzle)],
    "givens with places": lambda puzzle: [cell for cell in as_objects(puzzle) if cell["value"]],
}


@pytest.mark.parametrize("form", TREES)
@pytest.mark.parametrize("size", SIZES)
def test_each_tree_at_every_size(size, form):
    puzzle = puzzle_of(size)
    assert found_in(json.dumps({"puzzle": TREES[form](puzzle)})) == [puzzle]


@pytest.mark.parametrize(
    "beside",
    [
        "https://example.com/?id=1111222233334441",
        "2020 2021 2022 2023",
        "1    2    3    4",
        "this that with from",
    ],
)
def test_other_numbers_and_words_are_no_small_grid(beside):
    puzzle = puzzle_of(9)
    assert found_in(json.dumps([{"note": beside}, {"puzzle": str(puzzle)}])) == [puzzle]


def test_a_cause_is_given_in_either_language():
    for text in ("1" + "." * 79, ".Shape~4x4.Cage~3~R1C1~R9C9", '{"size": 4, "grid": [[{}]]}'):
        (entry,) = workbench.read(text.encode())
        assert entry.cause(Wording("en")) == entry.message
        assert not entry.cause(Wording("zh")).isascii()


@pytest.mark.parametrize(
    "form", ["puzzle,notes\n{grid},{items}\n", '{{"puzzle": "{grid}", "extra": "{items}"}}']
)
@pytest.mark.parametrize("size", [6, 9])
def test_iss_items_in_a_column_or_a_key_are_read(form, size):
    plain = puzzle_of(size)
    (found,) = found_in(form.format(grid=plain.givens, items=".AntiKnight.Thermo~R1C1~R1C2"))
    assert found.rules == plain.rules.adding(v.AntiKnight(size), v.Thermometer((0, 1)))


def test_one_iss_puzzle_over_several_long_lines_stays_one():
    (made,) = workbench.generate(1, size=9, variant="killer", seed=1)
    items = [f".{item}" for item in str(made.puzzle).split(".")[2:]]
    third = len(items) // 3 + 1
    assert found_in("\n".join("".join(items[at : at + third]) for at in range(0, len(items), third))) == [
        made.puzzle
    ]


def test_a_cell_listed_twice_in_an_iss_cage_counts_twice():
    (puzzle,) = found_in(".Shape~4x4.Cage~4~R1C1~R1C2~R1C2")
    assert {solution[:2] for solution in workbench.solve(puzzle, list_all=True).listed} == {"21"}


@pytest.mark.parametrize(
    "document",
    [
        {"size": 4, "grid": [[{"value": 0, "given": True}, {}, {}, {}], *[[{}] * 4] * 3]},
        {"cells": [[{"value": 0}, {}, {}, {}], *[[{}] * 4] * 3], "regions": []},
    ],
)
def test_a_given_zero_does_not_vanish(document):
    assert found_in(json.dumps(document))[0].about.unread == ("the given 0 in r1c1",)


@pytest.mark.parametrize("depth", [101, 100_000])
def test_deep_xml_is_refused(depth):
    (cause,) = found_in("<a>" * depth + puzzle_of(9).givens + "</a>" * depth)
    assert "nested" in cause
