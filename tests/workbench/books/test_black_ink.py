import json
import re
from dataclasses import replace

import numpy as np
import pytest

import workbench
from strategies import TECHNIQUES, variants as v
from workbench import Puzzle, Wording, rules_in_words
from workbench.books.clue_examples import examples_for
from workbench.books.design import Design
from workbench.books.printed_grids import DIGIT_SIZE, PrintedGrid
from workbench.diagram import Curve, Label, diagram_of
from workbench.diagram.black import PATTERNS
from workbench.diagram.shapes import GIVEN_SHADE, INK
from workbench.explaining.lessons import example_of
from workbench.formats import as_puzzle
from workbench.language.wording import catalogue
from workbench.puzzles.clue_table import VARIETIES

GRID = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
GIVENS = "".join(f".~R{n // 9 + 1}C{n % 9 + 1}_{sign}" for n, sign in enumerate(GRID) if sign != ".")
LINES = f".Whisper~5~R1C3~R1C4~R1C5.Thermo~R1C4~R1C5{GIVENS}"
COLOURS = re.compile(
    r"\b(green|purple|yellow|orange|teal|pink|blue|olive|beige|violet|red|colour)|[绿紫黄橙青粉蓝红彩榄米]"
)


def test_no_two_kinds_of_line_look_alike_in_black():
    grid, looks = v.grid(9), {}
    for name, variety in VARIETIES.items():
        if variety.kind.form is v.Form.LINE and variety.pen[1]:
            rules = grid.adding(variety.on((0, 1, 2, 3), grid, 3 if variety.kind.number_field else None))
            shapes = diagram_of(rules, in_black=True).under
            looks[name] = tuple(replace(each, stroke="") for each in shapes if not isinstance(each, Label))
    assert len(set(looks.values())) == len(looks) > len(PATTERNS)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_in_black_the_rules_name_no_colour(lang):
    wording, messages = Wording(lang, in_black=True), catalogue(lang)
    told = (key for key in messages if key.startswith(("rule.", "rules.", "look.")))
    assert not [key for key in told if COLOURS.search(messages.get(f"black.{key}", messages[key]))]
    assert rules_in_words(as_puzzle(LINES).rules, wording) != rules_in_words(
        as_puzzle(LINES).rules, Wording(lang)
    )


def test_a_picture_in_black_has_only_greys(every_clue):
    puzzle = Puzzle("." * 81, rules=v.grid(9).adding(*every_clue(v.grid(9), 1)))
    svg = workbench.puzzle_svg(puzzle, Wording("en", in_black=True))
    colours = {bytes.fromhex(each) for each in re.findall(r"#([0-9a-f]{6})", svg.replace(INK, ""))}
    assert colours and all(max(colour) - min(colour) < 20 for colour in colours)


def test_a_book_is_black_unless_colour_is_asked_for(wb, tmp_path, printed):
    for ink, words in (([], "a zigzag line"), (["--ink", "colour"], "a green line")):
        assert (
            wb("print", LINES, "-o", tmp_path / "set.pdf", "--title", "Steps", "--author", "Me", *ink).status
            == 0
        )
        sheet, _ = printed(tmp_path / "set.pdf")
        assert words in sheet.text and "Steps by Me" in sheet.text
    assert wb("print", LINES, "-o", tmp_path / "set.pdf", "--ink", "blue").status == 2


def test_a_picture_and_a_link_take_a_title_and_an_author(wb, tmp_path):
    heading = ["--title", "<Steps>", "--author", "Me"]
    wb("print", LINES, "-o", tmp_path / "set.svg", *heading)
    assert "&lt;Steps&gt; by Me" in (tmp_path / "set.svg").read_text()
    about = as_puzzle(wb("convert", LINES, "--format", "link", *heading).out).about
    assert (about.title, about.author) == ("<Steps>", "Me")
    assert json.loads(workbench.convert(LINES, "fpuzzles", author="You"))["author"] == "You"
    assert "--format link" in wb("convert", LINES, "--format", "csv", *heading).err


def test_givens_are_shaded_unless_shading_is_a_clue():
    assert workbench.puzzle_svg(GRID, shade_givens=True).count(GIVEN_SHADE) == 81 - GRID.count(".")
    assert GIVEN_SHADE not in workbench.puzzle_svg(f".Windoku{GIVENS}", shade_givens=True)


def test_an_example_keeps_its_rule_and_does_not_depend_on_the_givens(every_clue):
    rules = v.grid(9).adding(*every_clue(v.grid(9), 1))
    examples = examples_for([Puzzle("." * 81, rules=rules)], Wording("en"))
    assert len(examples) > 20 and set(examples) <= set(rules_in_words(rules, Wording("en")))
    assert examples == examples_for([Puzzle(GRID, rules=rules)], Wording("en"))
    for example in examples.values():
        digits = [example.puzzle.position.digits[cell] for cell in example.clue.cells]
        assert not all(digits) or example.clue.holds(tuple(digits))
    assert sum(example.puzzle.givens != "." * 81 for example in examples.values()) > 20


def test_a_bound_book_shows_each_clue_and_a_lesson_says_how_cells_are_named(wb, tmp_path, printed):
    wb("print", LINES, "-o", tmp_path / "set.pdf", "--paper", "6x9")
    (rules,) = (page for page in printed(tmp_path / "set.pdf") if "How to play" in page.text)
    assert re.search(r"at least 5\.( ?\d){3} Digits on a thermometer .*bulb\.( ?\d){2}", rules.text)
    wb("generate", "-n", 1, "--lesson", "pointing", "--seed", 1, "-o", tmp_path / "lesson.pdf")
    assert any("r4c3 is in the fourth row" in page.text for page in printed(tmp_path / "lesson.pdf"))


@pytest.mark.parametrize("technique", ["x-chain", "xy-chain", "aic"])
def test_printed_links_go_around_the_digits(technique):
    shapes = list(PrintedGrid.of_step(example_of(TECHNIQUES[technique])).drawn(0, 330, Design()).shapes)
    digits = [each.centre for each in shapes if isinstance(each, Label) and each.size == DIGIT_SIZE]
    t = np.linspace(0, 1, 40)
    arcs = [
        (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end
        for points in (each.points for each in shapes if isinstance(each, Curve))
        for start, bend, end in zip(points[:-1:2], points[1::2], points[2::2], strict=True)
    ]
    gaps = np.subtract.outer(np.concatenate(arcs), digits) / DIGIT_SIZE
    assert np.hypot(gaps.real / 0.34, gaps.imag / 0.42).min() > 1  # the half axes of a bold digit
