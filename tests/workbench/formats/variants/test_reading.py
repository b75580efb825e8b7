import io
import json
import random
import re
import tracemalloc

import lzstring
import numpy as np
import pandas as pd
import pytest

import workbench
from strategies import STANDARD, variants as v
from strategies.rules import SAMURAI
from workbench import Puzzle, WorkbenchError, read
from workbench.formats import as_puzzle
from workbench.formats.variants import links
from workbench.formats.writers import as_grid

STANDARD_LINE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
FOUR, SIX = ".1....2..3....3.", "...4..1...63.....13.....42...5..5..."
KILLER = "2x2k:p,_a_______caa_ab_,6_5a6a5_5a4d9b"
SIXTEEN = "".join(
    "123456789ABCDEFG"[(cell // 16 * 4 + cell // 64 + cell) % 16] if cell % 3 else "." for cell in range(256)
)


def found_in(source, **reading):
    return [entry.puzzle or entry.message for entry in read(source, **reading)]


def rows_of(cells):
    size = round(len(cells) ** 0.5)
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def fpuzzles(size=4, **fields):
    return json.dumps({"size": size, "grid": [[{}] * size] * size, **fields})


def packed(text):
    return lzstring.compress_to_base64(text)


def numbers(line, blank):
    return [blank if sign == "." else int(sign, 36) for sign in line]


FORMS = {
    "line": lambda line: f"A title\n{line.replace('.', '0')}  # a note",
    "compact": lambda line: "\n".join(rows_of(line)),
    "spaced": lambda line: "\n".join(map(" ".join, rows_of(line.replace(".", "-")))),
    "numbers": lambda line: "4\n" + "\n".join("\t".join(map(str, row)) for row in rows_of(numbers(line, -1))),
    "commas": lambda line: ",".join(map(str, numbers(line, 0))),
    "sheet": lambda line: "\n".join(",".join(map(str, row)) for row in rows_of(numbers(line, ""))),
    "sheet with a margin": lambda line: (
        pd.DataFrame(rows_of(numbers(line, None)))
        .reindex(range(-1, len(rows_of(line))))
        .to_csv(header=False, index=False)
    ),
    "frame": lambda line: pd.DataFrame(rows_of(numbers(line, 0))).to_csv(),
    "python": lambda line: "grid = [" + ",\n".join(map(str, rows_of(numbers(line, 0)))) + "]",
    "json": lambda line: json.dumps({"id": 7, "board": rows_of(numbers(line, None))}, indent=1),
    "json rows": lambda line: json.dumps(rows_of(line)),
    "json lines": lambda line: json.dumps({"puzzle": line}),
    "table": lambda line: f"id;grid;level\n1;{line};easy\n",
    "quoted": lambda line: "\n".join(f"> {' '.join(row)}" for row in rows_of(line)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("line", [FOUR, SIX, SIXTEEN], ids=len)
def test_plain_grids(form, line):
    puzzle = Puzzle(line, rules=v.grid(len(rows_of(line))))
    assert found_in(f"{FORMS[form](line)}\n".encode()) == [puzzle]


@pytest.mark.parametrize(
    ("symbols", "blank", "option"),
    [
        ("0123456789ABCDEF", ".", None),
        ("0123456789abcdef", "x", None),
        ("ABCDEFGHIJKLMNOP", "-", None),
        ("123456789ABCDEFG", "0", None),
        ("KLMNOPQRSTUVWXYZ", "0", "K-Z"),
    ],
)
def test_alphabets(symbols, blank, option):
    line = SIXTEEN.translate(str.maketrans("123456789ABCDEFG.", symbols + blank))
    (puzzle,) = found_in(line, alphabet=option)
    assert (puzzle.givens, puzzle.spelled("1G")) == (SIXTEEN, symbols[0] + symbols[-1])


def test_sixteen_small_grids_are_not_one_large_one():
    assert [str(puzzle) for puzzle in found_in(f"{FOUR}\n" * 16)] == [FOUR] * 16


@pytest.mark.parametrize(
    "text",
    [
        "{label} {line}",
        "{line},{label}",
        "id,grid\n{label},{line}\n",
        '{{"id": "{label}", "grid": "{line}"}}',
    ],
)
def test_a_long_label_stays_a_label(text):
    assert found_in(text.format(label="1020030040000100", line=STANDARD_LINE).encode()) == [
        Puzzle(STANDARD_LINE)
    ]


def test_a_checksum_is_no_grid():
    digest = random.Random(1).randbytes(128).hex()
    assert found_in(f"{digest}\n{STANDARD_LINE}\n") == [Puzzle(STANDARD_LINE)]


def test_boxes_lie_as_they_are_drawn_or_as_the_option_says():
    upright = Puzzle(SIX, rules=v.grid(6, (3, 2)))
    drawn = "\n".join(f"{row[0]} {row[1]} | {row[2]} {row[3]} | {row[4]} {row[5]}" for row in rows_of(SIX))
    assert found_in(drawn) == found_in(SIX, box="3x2") == [upright]
    lying = as_puzzle(SIX)
    assert (
        as_puzzle(lying, box="3x2")
        == as_puzzle(lying.as_iss(), box="3x2")
        == as_puzzle(SIX, box="3x2")
        != lying
    )
    assert found_in(STANDARD_LINE, box="3x2") == ["boxes of 3x2 do not fit a grid of 9 rows"]


def test_variants_are_added_on_every_path(wb, tmp_path):
    rules = v.with_variant(STANDARD, "diagonal", "anti-king")
    pd.DataFrame({"puzzle": [STANDARD_LINE]}).to_parquet(tmp_path / "in.parquet")
    sources = [STANDARD_LINE, f"{STANDARD_LINE}\n".encode(), Puzzle(STANDARD_LINE), tmp_path / "in.parquet"]
    assert found_in(sources, variant="diagonal, anti-king") == [Puzzle(STANDARD_LINE, rules=rules)] * 4
    assert wb("convert", FOUR, "--variant", "anti-king").out.startswith(".Shape~4x4.AntiKing.~R1C2_1")
    assert "windoku needs square boxes" in found_in(SIX, variant="windoku")[0]


@pytest.mark.parametrize(
    "reading", [{"variant": "killer"}, {"box": "2"}, {"alphabet": "AAB"}, {"alphabet": "0-8"}]
)
def test_a_wrong_option_is_refused(reading):
    with pytest.raises(WorkbenchError):
        found_in(FOUR, **reading)


def test_a_layout_after_the_givens_makes_a_jigsaw():
    layout = "AAABCABBCCDBCDDD"
    expected = [Puzzle(FOUR, rules=v.jigsaw(4, layout))]
    assert (
        found_in(f"{FOUR} {layout}")
        == found_in("\n".join([*rows_of(FOUR), "", *rows_of(layout)]))
        == expected
    )


def test_solo():
    (killer,) = found_in(KILLER)
    assert sum(cage.total for cage in killer.rules.constraints) == 40
    assert workbench.solve(killer).status == "ok"
    (jigsaw,) = found_in("5j:1e2e4e1e3,ca__aa__ac_b_aba_bd")
    assert (jigsaw.givens[:7], workbench.solve(jigsaw).status) == ("1.....2", "ok")
    assert found_in("2x2x:p") == found_in("." * 16, variant="diagonal")


def test_the_two_killer_codes_agree():
    short = "F<<" * 27
    long = "3x3::k:" + "".join(f"{256 * 15 + cell // 3}:" for cell in range(81))
    cages = [v.Cage(range(start, start + 3), 15) for start in range(0, 81, 3)]
    assert found_in(short) == found_in(long) == [Puzzle("." * 81, rules=STANDARD.adding(*cages))]


def test_iss_text_may_take_many_lines_and_a_file_may_hold_many():
    text = (
        "# Mine\n.Shape~4x4\n\n  .Thermo~r1c1~R1C2\n  # dots\n.WhiteDot~R2C1~R2C2~R3C2\n.~R4C4_2~R4C1_1_3\n"
    )
    first, second = found_in(text + text.replace("_2", "_4"))
    assert first.rules.constraints == (v.Thermometer((0, 1)), v.Difference((4, 5)), v.Difference((5, 9)))
    assert (first.givens[-1], second.givens[-1], first.position.candidates[12]) == ("2", "4", {1, 3})
    assert len(found_in(".AntiKing.~R1C1_1\n.AntiKnight.~R1C1_2\n")) == 2


def test_fpuzzles_fields():
    document = json.loads(fpuzzles(title="T", nonconsecutive=True, solution=[1, 2, 3, 4] * 4))
    document["grid"][0][:3] = [{"value": 1, "given": True}, {"value": 2}, {"givenPencilMarks": [2, 4]}]
    document |= {"ratio": [{"cells": ["R1C1", "R1C2"]}], "xv": [{"cells": ["R2C1", "R2C2"]}]}
    document |= {"sandwichsum": [{"cell": "R0C1", "value": "0"}, {"cell": "R0C2"}]}
    document |= {"arrow": [{"cells": ["R4C1"], "lines": [["R4C1", "R4C2"], ["R4C1", "R3C1"]]}]}
    (puzzle,) = found_in(json.dumps(document, indent=2))
    assert set(puzzle.rules.constraints) == {
        v.Ratio((0, 1)), v.NonConsecutive(4, {(0, 1)}), v.Sandwich((0, 4, 8, 12), 0),
        v.Arrow((12,), (13,)), v.Arrow((12,), (8,)),
    }  # fmt: skip
    assert (puzzle.clues, puzzle.position.candidates[2]) == (1, {2, 4})
    assert (puzzle.about.title, puzzle.about.solution, puzzle.about.unread) == ("T", "1234" * 4, ())


@pytest.mark.parametrize(
    "link",
    [
        "https://www.f-puzzles.com/?load={}",
        "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
        "Try <https://beta.sudokupad.app/fpuz{}>",
        "app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
        "{}",
    ],
)
def test_links(link):
    payload = packed(fpuzzles(antiknight=True, title="".join(map(chr, range(60, 500, 3)))))
    assert "+" in payload
    for spelling in (payload, payload.rstrip("="), payload.replace("+", "%2B"), payload.replace("+", " ")):
        assert found_in(link.format(spelling)) == found_in("." * 16, variant="anti-knight")


def test_fpuzzles_among_other_text():
    document = json.dumps(json.loads(fpuzzles(antiking=True)) | {"size": 4.0}, indent=2)
    assert found_in(f"Try it:\n```json\n{document}\n```\n{FOUR}\n") == found_in(
        [fpuzzles(antiking=True), FOUR]
    )
    (message,) = found_in(document.replace("true", "true,"))
    assert "f-puzzles JSON is broken" in message


def test_sudokupad_shorthand():
    boxes = [[divmod(cell, 4) for cell in house.cells] for house in v.grid(4).houses[:4]]
    text = (
        "{id:'x',ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:'2'}]],metadata:{antiknight:t},"
        "ca:[{v:'title: Ann\\'s \"one\"'},{unique:t,sum:7,ce:[[1,0],[1,1]],v:7}],"
        f"l:[{{c:CFCFCF,wp:[[0.5,0.5],[0.5,1.5]]}}],re:{json.dumps(boxes)}}}"
    )
    (puzzle,) = found_in(f"https://sudokupad.app/scl{packed(text)}")
    assert puzzle == Puzzle("1" + "." * 14 + "2", rules=v.grid(4).adding(v.Cage((4, 5), 7), v.AntiKnight(4)))
    assert (puzzle.about.title, puzzle.about.unread) == ('Ann\'s "one"', ("1 drawn line",))


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"magic": [{"cell": "R1C1"}]}, "the field magic"),
        ({"line": [{"lines": [["R1C1", "R1C2"]]}]}, "1 drawn line"),
        ({"line": [{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}]}, "1 drawn line"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}, "the label '<5'"),
        ({"negative": ["kings"]}, "the negative constraint kings"),
        ({"ruleset": "Normal rules apply. Anti-knight."}, "Anti-knight"),
        ({"ruleset": "The four corner digits are prime."}, "corner digits"),
        ({"ruleset": "四个角上的数字都是质数。"}, "质数"),
        ({"ruleset": "Normal sudoku rules apply. Enjoy!", "disabledlogic": ["wings"], "magic": []}, ""),
        ({"ruleset": "标准数独规则适用。"}, ""),
    ],
)
def test_what_may_be_a_rule_is_named(fields, named):
    (puzzle,) = found_in(fpuzzles(9, **fields))
    assert named in puzzle.caveat
    assert bool(puzzle.caveat) == bool(named)
    assert workbench.solve(puzzle).status == ("unread-rules" if named else "multiple-solutions")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://sudokupad.app/8bNmDd4J9G", "This short link holds no puzzle"),
        ("https://f-puzzles.com/?id=abc123", "short link"),
        ("https://tinyurl.com/abc123", "short link"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb5tAEL", "ask for an f-puzzles link"),
        (f"https://f-puzzles.com/?load={packed(fpuzzles())[:-9]}", "damaged"),
        (f"https://f-puzzles.com/?load={packed('[1]')}", "no puzzle"),
        ("\n".join(["0" * 9 + "..." + "1" * 9] * 6 + ["1" + "0" * 20] * 15), "samurai"),
        ("3x3#123", "random seed"),
        ("2x2:a1d", "6 cells instead of 16"),
        ("2x2:9o", "r1c1 has 9"),
        ("4j:p,aaa", "walls"),
        ("6x6:z", "from 4 to 25"),
        (".Shape~6x9~8.AntiKing", "6x9~8"),
        (".Snake~abc~R1C1", "the rule Snake is not supported"),
        (".Cage~9~R1C1~RaC1", "RAC1 is not a cell"),
        (".Nabner~R1C1~R1C2~x", "~x: its arguments are wrong"),
        (".Ratio~3~R1C17~R1C2", "R1C17 is not"),
        ("<" * 81, "off the grid"),
        ("3x3::k:256:257:", "2 cells instead of 81"),
        (fpuzzles(killercage=[{"cells": ["R5C1"]}]), "killercage: the cell r5c1 is off the 4x4 grid"),
        (fpuzzles(thermometer=[7]), "wrong type"),
        (fpuzzles(renban=[{"cells": ["R1C1"]}]), "renban"),
        (fpuzzles().replace("{}", '{"region": 1}', 1), "region at r1c1 has 5 cells"),
        (SIXTEEN[1:], "255 cells instead of 256"),
        (SIXTEEN.replace(".", "Z", 1), "'Z' in cell 1"),
        ("\n".join(rows_of(SIXTEEN)[1:]), "15 rows instead of 16"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, cause):
    (message,) = found_in(text)
    assert cause in message


@pytest.mark.parametrize(
    "code",
    [
        "2x2:a1d2b3d3a",
        ".Shape~4x4.Cage~3~R1C1~R1C2",
        ".Cage~3~R1C1~R1C2 .AntiKnight",
        ".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_2 Spring",
        ".Shape~4x4.Cage~3~R1C1~R5C2",
        links.link_to(fpuzzles()),
    ],
)
def test_a_code_alone_is_read_as_in_a_file(code):
    assert list(read(code.encode())) == list(read(f"{code}\n".encode()))


def test_unpacking_agrees_with_the_library():
    dice = random.Random(3)
    for length in range(1, 400, 7):
        text = "".join(dice.choices("aab{}é数", k=length))
        assert links.unpack(packed(text)) == text


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(links, "MOST_UNPACKED", 10_000)
    bomb = packed("a" * 300_000)
    tracemalloc.start()
    with pytest.raises(ValueError, match="unpacks to more than"):
        links.unpack(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_standard_work_names_the_cause(wb):
    for source in ([KILLER], [STANDARD_LINE, "--variant", "anti-king"], [fpuzzles(9, magic=True)]):
        ran = wb("hunt", *source, "--maximise", "er")
        assert ran.status == 2 and re.search("standard 9x9|not read|no solution", ran.err)


def test_a_mixed_batch_is_rated_and_deduped(tmp_path):
    cages = [".Shape~4x4.Cage~3~R1C1~R1C2.AntiKing", ".Shape~4x4.AntiKing.Cage~3~R1C2~R1C1"]
    sources = [STANDARD_LINE, KILLER, FOUR, KILLER, *cages, cages[0].replace("~3", "~4"), FOUR[::-1]]
    assert workbench.rate_many(sources)["status"].tolist() == workbench.solve_many(sources)["status"].tolist()
    assert workbench.dedupe(sources)["kept"].tolist() == [True, True, True, False, True, False, True, False]
    frame = workbench.solve_many(sources)
    frame.to_parquet(tmp_path / "out.parquet")
    assert found_in(tmp_path / "out.parquet") == found_in(sources)


@pytest.mark.parametrize("names", [("boxHeight", "boxWidth"), ("block_rows", "block_cols")], ids=str)
def test_a_record_may_say_how_its_boxes_lie(names):
    def record(puzzle, *box):
        return json.dumps({"puzzle": puzzle, **dict(zip(names, box, strict=True))}).encode()

    assert found_in(record(SIX, 3, 2)) == [Puzzle(SIX, rules=v.grid(6, (3, 2)))] != found_in(SIX)
    assert found_in(record(STANDARD_LINE, 3, 3)) == [Puzzle(STANDARD_LINE)]
    assert "box" in found_in(record(SIX, 3, 3))[0]


def saved(table, form, folder):
    path = folder / f"table.{form}"
    if form == "npz":
        np.savez(path, **{name: np.array(column.tolist()) for name, column in table.items()})
    elif form != "frame":
        getattr(table, f"to_{form}")(path, index=False)
    return table if form == "frame" else path


@pytest.mark.parametrize("form", ["csv", "parquet", "npz", "frame"])
def test_every_kind_of_table_takes_rules_from_its_other_columns(form, tmp_path):
    boxed = pd.DataFrame({"puzzle": [SIX], "box_height": [3], "box_width": [2]})
    assert [each.rules for each in found_in(saved(boxed, form, tmp_path))] == [v.grid(6, (3, 2))]
    noted = pd.DataFrame({"puzzle": STANDARD_LINE, "note": ["easy"] * 250 + [".AntiKnight"]})
    *plain, last = found_in(saved(noted, form, tmp_path))
    assert {each.rules for each in plain} == {STANDARD} and last.rules == v.with_variant(
        STANDARD, "anti-knight"
    )


def test_items_in_one_field_leave_the_other_fields_their_say():
    record = {"puzzle": STANDARD_LINE, "title": "Killer", "rules": ".Cage~10~R1C2~R1C5"}
    caged = as_puzzle(json.dumps(record | {"cages": [{"cells": ["r1c1", "r1c4"], "sum": 4}]}))
    assert set(caged.rules.constraints) == {v.Cage((0, 3), 4), v.Cage((1, 4), 10)}
    assert not caged.about.unread and not caged.about.unclear
    assert "thermos" in as_puzzle(json.dumps(record | {"thermos": [["r1c1", "r1c2"]]})).caveat


@pytest.mark.parametrize("text", ["{} {}", "{}\n{}", '{{"puzzle": "{}", "regions": "{}"}}'])
def test_a_map_of_regions_leaves_the_other_rules(text):
    rules = as_puzzle(text.format("EO.EO.......1...", "1112132233423444")).rules
    assert v.is_jigsaw(rules) and len(rules.constraints) == 4


@pytest.mark.parametrize("blank", ["nil", "undefined", "Null"])
def test_a_program_s_word_for_nothing_is_a_blank_at_every_size(blank):
    for line in (SIX, STANDARD_LINE):
        assert found_in(",".join(line).replace(".", blank) + "\n") == found_in(line)


@pytest.mark.parametrize(
    "dressed",
    [
        json.dumps,
        lambda text: text.replace(".", "·").replace("|", "¦"),
        lambda text: "".join(
            f"r{n % 9 + 1}: {row}\n" for n, row in enumerate(text.splitlines()) if "-" not in row
        ),
    ],
)
def test_a_samurai_may_be_dressed_as_any_grid(dressed):
    samurai = Puzzle(("1" + "." * 9) * 36 + "2" * 9, rules=v.overlapping())
    text = dressed(as_grid(samurai))
    assert found_in(f'{{"puzzle": {text}}}' if dressed is json.dumps else text) == [samurai]


REGIONS = [row // 3 * 3 + column // 3 for row in range(9) for column in range(9)]
REGIONS[2], REGIONS[21] = REGIONS[21], REGIONS[2]


@pytest.mark.parametrize("is_loaded", [False, True])
def test_parquet_s_lists_give_regions_and_cages(is_loaded, tmp_path):
    record = {"puzzle": STANDARD_LINE, "regions": REGIONS}
    for each in (record, record | {"cages": [{"cells": ["r1c1", "r1c2"], "sum": 13}]}):
        path = saved(pd.DataFrame([each]), "parquet", tmp_path)
        (puzzle,) = found_in(pd.read_parquet(path) if is_loaded else path)
        assert puzzle == as_puzzle(json.dumps(each)) and v.is_jigsaw(puzzle.rules) and not puzzle.caveat


def test_a_rule_that_is_given_twice_counts_once():
    items = ".NoBoxes.Jigsaw~" + "".join(map(str, REGIONS)) + ".Thermo~R1C4~R1C5.Cage~10~R2C3~R2C4"
    again = {
        "regions": REGIONS,
        "thermos": [["R1C4", "R1C5"]],
        "cages": [{"cells": ["r2c4", "r2c3"], "sum": 10}],
    }
    puzzle = as_puzzle(
        json.dumps({"puzzle": STANDARD_LINE, "iss": items, "variant": "killer thermo"} | again)
    )
    assert puzzle == as_puzzle(f"{STANDARD_LINE} {items}") and not puzzle.caveat


def test_cages_beside_a_variant_are_kept():
    line = as_puzzle(f"{STANDARD_LINE} .Thermo~R1C2~R1C1").as_iss()
    puzzle = as_puzzle(json.dumps({"puzzle": line, "cages": [{"cells": ["r1c1", "r1c2"], "sum": 3}]}))
    assert set(puzzle.rules.constraints) == {v.Thermometer((1, 0)), v.Cage((0, 1), 3)}


def test_the_table_of_canonical_forms_reads_back(tmp_path):
    path = saved(workbench.canon_many(KILLER), "csv", tmp_path)
    assert found_in(path) == found_in(KILLER)


@pytest.mark.parametrize("name", ["solution", "solution_string", "final_answer", "答案"])
def test_a_solution_under_any_such_name_settles_an_unread_rule(name):
    record = {
        "puzzle": STANDARD_LINE,
        "rules": "Fog covers the cells.",
        name: workbench.solve(STANDARD_LINE).solution,
    }
    assert workbench.solve(json.dumps(record)).status == "ok"


def test_a_grid_without_boxes_gets_none():
    assert not as_puzzle(".Shape~6x6.NoBoxes.~R1C1_1", box="2x3").rules.boxes


@pytest.mark.parametrize("size", [6, 9])
def test_answers_after_all_the_puzzles_are_passed_over(size):
    made = list(workbench.generate(2, size=size, clues=4 * size, seed=1))
    text = "\n".join([*(each.puzzle.givens for each in made), *(each.solution for each in made)])
    assert found_in(text) == [each.puzzle for each in made]


@pytest.mark.parametrize("blank", [-1, np.nan])
def test_an_array_s_blanks_may_be_negative_or_missing(blank):
    assert found_in(np.array([blank if sign == "." else int(sign) for sign in SIX])) == found_in(SIX)


@pytest.mark.parametrize("words", ["All white dots are given.", "All white dots have been marked."])
def test_words_for_a_negative_rule_need_that_rule(words):
    dotted = {"difference": [{"cells": ["R1C1", "R1C2"]}], "ruleset": words}
    assert (
        as_puzzle(fpuzzles(**dotted)).caveat and not as_puzzle(fpuzzles(**dotted, nonconsecutive=True)).caveat
    )


def test_a_cell_that_was_kept_from_being_a_formula_reads_back():
    table = workbench.convert(f"puzzle,tag\n{STANDARD_LINE},+y\n", "csv", keep_columns=True)
    assert "'+y" in table and json.loads(workbench.convert(table, "jsonl", keep_columns=True))["tag"] == "+y"


def test_items_with_a_shape_are_added_to_a_variant():
    record = {"puzzle": f"{STANDARD_LINE} .AntiKnight", "rules": ".Shape~9x9.Thermo~R1C2~R1C1"}
    assert v.Thermometer((1, 0)) in as_puzzle(json.dumps(record)).rules.constraints


@pytest.mark.parametrize(("name", "is_news"), [("lines", False), ("cages", False), ("arrows", True)])
def test_beside_a_variant_only_another_kind_of_clue_is_unread(name, is_news):
    record = {"puzzle": f"{STANDARD_LINE} .Cage~3~R1C1~R1C2.AntiKnight", name: [[[1, 1], [1, 2]]]}
    assert bool(as_puzzle(json.dumps(record)).about.unread) is is_news


def test_a_sum_that_is_given_is_no_negative_rule():
    record = {"puzzle": STANDARD_LINE, "cages": [{"cells": ["r1c1", "r1c2"], "sum": 11}]}
    rules = "The sum of all digits in a cage is given."
    assert not as_puzzle(json.dumps(record | {"rules": rules})).about.unread


@pytest.mark.parametrize("kind", ["modular", "Region Sum", "chaos construction"])
def test_a_type_that_names_a_clue_is_an_unread_rule(kind):
    assert as_puzzle(json.dumps({"puzzle": STANDARD_LINE, "type": kind})).about.unread


def test_a_diagnosis_beside_a_puzzle_is_no_rule(wb):
    flawed = STANDARD_LINE.replace("9", ".", 1).replace("6", ".", 1)
    assert not as_puzzle(wb("check", flawed, "--format", "jsonl").out).about.has_doubts


def test_minus_one_is_a_blank_in_a_table_s_cell():
    cells = [-1 if sign == "." else int(sign) for sign in STANDARD_LINE]
    table = pd.DataFrame({"id": [1], "puzzle": [cells]})
    assert found_in(table.to_parquet()) == found_in(table.to_csv()) == found_in(STANDARD_LINE)


def test_a_large_array_may_count_from_zero():
    cells = np.array([-1 if sign == "." else int(sign, 17) - 1 for sign in SIXTEEN])
    assert found_in(cells) == found_in(SIXTEEN)


def test_a_board_beside_the_initial_one_is_progress():
    record = {"initial_board": STANDARD_LINE, "board": "4" + STANDARD_LINE[1:]}
    assert as_puzzle(json.dumps(record)).about.progress.digits[0] == 4


def test_a_record_s_puzzle_may_be_a_game_id():
    (made,) = workbench.generate(1, seed=1)
    assert found_in(json.dumps({"puzzle": made.id})) == [made.puzzle]


def test_pictures_and_pages_tell_of_unread_rules(wb):
    record = json.dumps({"puzzle": STANDARD_LINE, "rules": "Fog covers the cells."})
    assert "Fog" in workbench.position_svg(record) and "Fog" in wb("explain", record, "--format", "html").out


def test_a_link_to_iss_beside_a_grid_gives_its_rules():
    line = as_puzzle(STANDARD_LINE).as_iss() + ".AntiKnight"
    record = {"puzzle": STANDARD_LINE, "link": f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={line}"}
    assert found_in(json.dumps(record)) == found_in(line)


@pytest.mark.parametrize(
    "text",
    [
        "A = [" + ";\n".join(map(" ".join, rows_of(STANDARD_LINE.replace(".", "0")))) + "];",
        "# unread-rules: not read: fog\n" + "\n".join(rows_of(STANDARD_LINE)),
        f"{STANDARD_LINE}  # unread-rules: not read: fog",
        "\n".join(f"**Row {at}:** {' '.join(row)}" for at, row in enumerate(rows_of(STANDARD_LINE), 1)),
        "\n".join(f"{at}. {' '.join(row)}" for at, row in enumerate(rows_of(STANDARD_LINE), 1)),
    ],
    ids=["matrix", "comment", "trailing comment", "bold", "numbered"],
)
def test_a_json_string_reads_as_a_file_does(text):
    in_file, in_string = (as_puzzle(each.encode()) for each in (text, json.dumps({"puzzle": text})))
    assert in_file.givens == in_string.givens == STANDARD_LINE
    assert in_file.about.unread == in_string.about.unread == (("fog",) if "fog" in text else ())


def test_a_samurai_s_holes_may_be_minus_one_or_empty():
    rules, frame = v.overlapping(SAMURAI), np.zeros((21, 21), int)
    frame[tuple(zip(*rules.holes, strict=True))] = -1
    frame[[0, 0, 10, 20, 20], [0, 20, 10, 0, 20]] = range(1, 6)
    sheet = "\n".join("\t".join(str(each) if each > 0 else "" for each in row) for row in frame)
    assert [(each.rules, each.clues) for each in found_in(frame) + found_in(sheet)] == [(rules, 5)] * 2


def test_a_column_named_puzzle_wins_over_a_question():
    table = pd.DataFrame({"question": ["What is the solution?"], "puzzle": [STANDARD_LINE]})
    assert found_in(table) == found_in(table.to_json(orient="records").encode()) == found_in(STANDARD_LINE)


@pytest.mark.parametrize("title", ["杀手数独", "对角线数独", "Extra region"])
def test_a_title_that_names_a_variant_casts_doubt(title):
    assert workbench.solve(f"{title}\n{STANDARD_LINE[:40].ljust(81, '.')}").status == "unread-rules"


@pytest.mark.parametrize(
    ("before", "gap", "after"),
    [
        ("Allowed digits: [1, 2, 3, 4, 5, 6, 7, 8, 9]\n\n", "\n\n", ""),
        ("", "\n", "\nUse {1,2,3,4,5,6,7,8,9}."),
    ],
)
def test_a_list_in_a_sentence_is_no_row_of_the_grid_beside_it(before, gap, after):
    text = before + gap.join(map(" ".join, rows_of(STANDARD_LINE))) + after
    assert found_in(json.dumps({"question": text})) == found_in(STANDARD_LINE)


def test_a_database_key_is_no_game_id():
    record = {"puzzle": "507f1f77bcf86cd799439011", "grid": STANDARD_LINE}
    assert found_in(json.dumps(record)) == found_in(STANDARD_LINE)


def test_a_large_sheet_with_letters_and_empty_cells():
    rows = ["1,,,4,,,,8,,A,,,,,F,", *(",".join(row).replace(".", "") for row in rows_of(SIXTEEN)[1:])]
    assert as_puzzle("\n".join(rows).encode()).givens == "1..4...8.A....F." + SIXTEEN[16:]


def test_numbered_sentences_are_no_rows():
    text = "1. Each row has 1 to 9.\n2. Each column too.\n\n" + "\n".join(map(" ".join, rows_of(SIXTEEN)))
    assert found_in(text) == found_in(SIXTEEN)


@pytest.mark.parametrize(
    "columns", [{"question": [STANDARD_LINE], "puzzle": [1]}, {"grid": [STANDARD_LINE], "n": [1]}]
)
def test_every_table_chooses_the_same_column(columns):
    table = pd.DataFrame(columns)
    np.savez(arrays := io.BytesIO(), **columns)
    for source in (table, table.to_csv(index=False).encode(), table.to_parquet(), arrays.getvalue()):
        assert found_in(source) == found_in(STANDARD_LINE)


def test_a_samurai_s_first_box_is_no_number_of_a_row():
    rules = v.overlapping(SAMURAI)
    frame = [[" " if (row, column) in rules.holes else "." for column in range(21)] for row in range(21)]
    frame[0][:2] = "32"
    text = "\n".join(" ".join(re.findall("...", "".join(row))) for row in frame)
    assert as_puzzle(text.encode()) == Puzzle("32".ljust(369, "."), rules=rules)


def test_a_record_s_list_of_puzzles_is_read_beside_its_puzzle():
    record = {"puzzles": [STANDARD_LINE, STANDARD_LINE[::-1]], "puzzle": STANDARD_LINE[::-1]}
    assert found_in(json.dumps(record))[0] == as_puzzle(STANDARD_LINE)


def test_an_archive_s_solutions_are_not_its_puzzles():
    solution = [list(map(int, workbench.solve(STANDARD_LINE).solution))]
    np.savez(arrays := io.BytesIO(), grid=[STANDARD_LINE], solution=solution, level=["easy"])
    assert found_in(arrays.getvalue()) == found_in(STANDARD_LINE)


@pytest.mark.parametrize(
    "note", ["Row 1 is\n4 7 9 3 8 2 6 5 1\nand so\non", "Key\n507f1f77bcf86cd799439011\nof\nit"]
)
def test_a_note_of_several_lines_is_no_entry(note):
    assert found_in(json.dumps({"board": STANDARD_LINE, "reasoning": note})) == found_in(STANDARD_LINE)


def test_rows_of_floats_without_their_zeros():
    rows = (" ".join(f"{sign}." for sign in row) for row in rows_of(STANDARD_LINE.replace(".", "0")))
    assert found_in("\n".join(["Digits: {1, 2, 3, 4, 5, 6, 7, 8, 9}", *rows])) == found_in(STANDARD_LINE)


def test_words_above_and_between_the_rows():
    rows = list(map(" ".join, rows_of(STANDARD_LINE)))
    titled = "\n".join(f"Row {at}:\n{row}" for at, row in enumerate(rows, 1))
    introduced = "\n".join(["Fill in the digits [1,2,3,4,5,6,7,8,9].", *rows])
    assert found_in(json.dumps({"puzzle": titled})) == found_in(introduced) == found_in(STANDARD_LINE)
