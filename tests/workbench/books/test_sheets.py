import json
import re
import shutil
import subprocess

import pypdf
import pytest

import workbench
from strategies import STANDARD
from strategies.rules import SAMURAI
from workbench.books import design
from workbench.drawing import fonts

SEED = "0123456789abcdef01234567"


def pages_of(file):
    return [page.extract_text() for page in pypdf.PdfReader(file).pages]


def grid_under(page, caption, length):
    """The digits of a grid, which is drawn just after its caption and its level."""
    return re.sub(r"\D", "", page.partition(caption)[2])[:length]


@pytest.fixture
def no_installed_font(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", list)
    fonts.bold_of.cache_clear()
    yield
    fonts.bold_of.cache_clear()


def test_a_book_has_its_puzzles_with_captions_and_then_their_solutions(wb, file):
    asked = ["generate", "-n", 5, "--seed", 1, "--symmetry", "mirror"]
    assert wb(*asked, "--title", "Rainy <b>days</b>", "-o", file).status == 0
    *puzzles, solutions = pages_of(file)
    assert all(page.startswith("Rainy <b>days</b>") for page in (*puzzles, solutions))
    assert "Solutions" in solutions
    for index, row in enumerate(wb(*asked, "--format", "csv").rows):
        page, caption, clues = puzzles[index // 4], f"Puzzle {index + 1}", row["puzzle"].replace(".", "")
        rest = "".join(
            digit for given, digit in zip(row["puzzle"], row["solution"], strict=True) if given == "."
        )
        assert re.search(rf"{caption}\s+{row['level']}[\s\d]+{row['id']}", page)
        assert grid_under(page, caption, len(clues)) == clues
        assert grid_under(solutions, caption, 81) == clues + rest


@pytest.mark.parametrize(
    ("options", "pages", "size"),
    [
        ("--per-page 1", 13 + 2, (595, 842)),
        ("--per-page 2 --paper Letter", 7 + 2, (612, 792)),
        ("--per-page 4 --no-solutions", 4, (595, 842)),
        ("--per-page 6 --paper letter", 3 + 2, (612, 792)),
    ],
)
def test_pages_and_paper(wb, file, options, pages, size):
    wb("generate", "-n", 13, "-o", file, *options.split())
    boxes = [page.mediabox for page in pypdf.PdfReader(file).pages]
    assert [(round(box.width), round(box.height)) for box in boxes] == [size] * pages


@pytest.mark.parametrize("format_", ["csv", "jsonl", "text"])
@pytest.mark.parametrize(
    "order", ["--symmetry rotate180 --clues 24-30", "--size 6", "--size 6 --variant jigsaw,killer"]
)
def test_printing_a_saved_run_gives_the_very_same_book(wb, file, tmp_path, format_, order):
    asked = ["generate", "-n", 3, "--seed", 3, *order.split()]
    wb(*asked, "-o", tmp_path / "direct.pdf")
    assert wb("print", "-", "-o", file, stdin=wb(*asked, "--format", format_).out).status == 0
    assert file.read_bytes() == (tmp_path / "direct.pdf").read_bytes()


def test_large_grids_are_fewer_to_a_sheet(wb, file, printed):
    wb("generate", "-n", 2, "--size", 16, "--seed", 1, "--no-ids", "-o", file)
    assert min(word.size for page in printed(file) for word in page.words) >= 7


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_samurai_gets_cells_that_can_be_written_in(wb, file, paper):
    def sign(row, column):
        is_inside = any(0 <= row - top < 9 and 0 <= column - left < 9 for top, left in SAMURAI)
        return str((3 * row + row // 3 + column) % 9 + 1) if is_inside else " "

    samurai = "\n".join("".join(sign(row, column) for column in range(21)) for row in range(21))
    source = f".{samurai[1:]}\n\n" * 3
    assert wb("print", "-", "-o", file, "--paper", paper, "--no-solutions", stdin=source).status == 0
    assert [page.count("Puzzle") for page in pages_of(file)] == [2, 1]


def test_an_id_given_as_a_source_is_printed(wb, file):
    assert wb("print", f"{SEED.upper()}-r90", "-", "-o", file, stdin=f"{SEED}-m\n").status == 0
    assert re.findall(rf"{SEED}\S*", pages_of(file)[0]) == [f"{SEED}-r90", f"{SEED}-m"]


def test_an_id_that_names_another_puzzle_is_not_printed(wb, file):
    puzzle = wb("generate", "--seed", 1).out
    assert wb("print", "-", "-o", file, stdin=f"id,puzzle\n{SEED},{puzzle}{SEED}-x,{puzzle}").status == 0
    assert "Puzzle 2" in pages_of(file)[0]
    assert SEED not in pages_of(file)[0]


def test_bad_entries_are_named_and_left_out(wb, file):
    ran = wb("print", "-", "-o", file, stdin="." * 81 + "\n" + wb("generate").out + "1" * 80)
    assert ran.status == 1
    assert "line 1: it has at least 2 solutions" in ran.err
    assert "line 3: 80 cells" in ran.err
    assert re.findall(r"Puzzle \d", pages_of(file)[0]) == ["Puzzle 1"]


def test_with_no_good_entry_an_existing_book_stays(wb, file):
    file.write_text("mine")
    assert wb("print", "." * 81, "-o", file).status == 1
    assert file.read_text() == "mine"


def test_restricted_candidates_are_printed(wb, file, data):
    sukaku = data / "formats" / "sukaku-no-givens.txt"
    wb("print", sukaku, "-o", file)
    puzzle = next(workbench.read(sukaku)).puzzle
    digits = "".join(str(digit) for _, digit in puzzle.position)
    assert len(digits) > 81
    assert grid_under(pages_of(file)[0], "Puzzle 1", len(digits)) == digits


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--per-page", 3], "1, 2, 4 or 6"),
        (["--title", "long " * 30], "at most 120 characters"),
        (["--title", "bell\a"], "U+0007"),
        (["-n", 10_001], "at most 10,000 puzzles"),
    ],
)
def test_a_book_that_cannot_be_made_is_refused(wb, file, options, cause):
    ran = wb("generate", "-o", file, *options)
    assert (ran.status, file.exists()) == (2, False)
    assert cause in ran.err


def test_print_refuses_another_suffix_and_too_many_puzzles(wb, file, monkeypatch):
    puzzles = wb("generate", "-n", 3).out
    assert "must end in .pdf" in wb("print", "-", "-o", file.with_suffix(".txt"), stdin=puzzles).err
    monkeypatch.setattr(design, "MOST_PUZZLES", 2)
    assert "at most 2 puzzles" in wb("print", "-", "-o", file, stdin=puzzles).err


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_chinese_is_embedded_though_no_font_is_installed(wb, file, no_installed_font, printed, paper):
    ran = wb("generate", "--level", "expert", "--lang", "zh", "--title", "周末", "--paper", paper, "-o", file)
    assert (ran.status, ran.err) == (0, "")
    text = re.sub(r"\s", "", "".join(pages_of(file)))
    assert all(words in text for words in ("周末", "第1题", "专家级", "答案"))
    assert all("/FontFile2" in font["/FontDescriptor"] for font in printed(file)[0].fonts)


def test_a_font_is_found_by_the_name_in_a_menu_and_its_bold_by_its_family(tmp_path, monkeypatch):
    for name, file in {"DejaVu Serif": "times.ttf", "DejaVu Serif Bold": "timesbd.ttf"}.items():
        shutil.copy(fonts.find_font(name).path, tmp_path / file)
    (tmp_path / "damaged.ttf").write_text("?")
    monkeypatch.setattr(fonts, "_installed", lambda: [*sorted(tmp_path.iterdir()), fonts.noto_chinese().path])
    regular = fonts.find_font("dejavu serif")
    assert (regular.path.name, fonts.bold_of(regular).path.name) == ("times.ttf", "timesbd.ttf")
    assert fonts.find_font("Noto Sans CJK SC") == fonts.noto_chinese() != fonts.find_font("Noto Sans CJK JP")


def test_a_script_that_would_be_printed_backwards_is_named(wb, file):
    assert wb("generate", "--title", "סודוקו", "-o", file).err.count("runs right to left") == 1


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
def test_chinese_characters_are_drawn(wb, file):
    def ink(title):
        wb("generate", "--title", title, "-o", file)
        heading = ["pdftoppm", "-l", "1", "-gray", "-H", "115", str(file)]
        return sum(shade < 128 for shade in subprocess.run(heading, capture_output=True, check=True).stdout)

    assert ink("") < ink("一") < ink("三") < ink("数")  # boxes for missing glyphs would all be alike


def test_a_long_game_id_goes_on_in_the_next_line(wb, file):
    asked = ["generate", "--size", 6, "--variant", "whisper,little-killer,sandwich,xv", "--seed", 3]
    assert wb(*asked, "-o", file).status == 0
    (row,), page = wb(*asked, "--format", "csv").rows, pages_of(file)[0]
    assert row["id"] not in page and row["id"] in page.replace("\n", "")


@pytest.mark.parametrize(("options", "is_shrunk"), [([], False), (["--per-page", 6], True)])
def test_long_rules_take_a_larger_share_of_a_sheet_or_else_smaller_type(
    wb, file, printed, options, is_shrunk
):
    (made,) = workbench.generate(1, seed=1)
    cells = [{"value": int(d), "given": True} if d != "." else {} for d in made.puzzle.givens]
    rules, solution = "Digits in the green cells are prime. " * 40, list(map(int, made.solution))
    source = json.dumps({"size": 9, "grid": STANDARD.in_rows(cells), "ruleset": rules, "solution": solution})
    wb("print", "-", "-o", file, *options, stdin=source)
    page = printed(file)[0]
    assert page.text.count("are prime") >= 40 and min(word.y for word in page.words) > 30
    assert (min(word.size for word in page.words) < 7) == is_shrunk
