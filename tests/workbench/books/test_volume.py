import io
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import workbench
from workbench.books import volume

EXAMPLES = Path(__file__).parents[3] / "docs" / "books"


@pytest.fixture(scope="module")
def sample_file(data, tmp_path_factory):
    file = tmp_path_factory.mktemp("sample") / "book.pdf"
    assert workbench.print_book(None, file, book=data / "books" / "version-1.toml") == []
    return file


@pytest.fixture(scope="module")
def sample(sample_file, printed):
    return printed(sample_file)


def page_of(pages, start):
    return next(number for number, page in enumerate(pages, 1) if start in page.text and number > 3)


def assert_fit_for_a_press(pages):
    assert len(pages) % 2 == 0
    assert min(width for page in pages for width in page.line_widths) >= 0.75
    assert min(word.size for page in pages for word in page.words) >= 7
    assert all("/FontFile2" in font.get("/FontDescriptor", ()) for font in pages[0].fonts)


def assert_solutions_belong(pages):
    """Each is found by its number, completes the printed puzzle, and names that puzzle's page."""
    asked, solved = {}, set()
    for number, page in enumerate(pages, 1):
        for grid in page.grids:
            label, aside, *_ = *grid.caption, ""
            if not aside.startswith("page "):
                asked[label] = number, grid
            elif "." not in grid.cells:
                page_number, question = asked[label]
                assert aside == f"page {page_number}"
                assert re.fullmatch(question.cells, grid.cells)
                ids = [text for text in question.under if re.match("[0-9a-f]{24}", text)]
                puzzle = workbench.puzzle_for_id(ids[0]) if ids else question.cells
                assert workbench.solve(puzzle).solution == grid.cells
                solved.add(label)
    assert solved == asked.keys() - {"Example"}
    return len(solved)


def test_a_book_file_of_version_1_gives_its_words_in_order(sample):
    assert {page.size for page in sample} == {(432, 648)}
    assert sample[0].text == "Café puzzles A sample The setter"
    assert sample[1].text == "No rights reserved."
    assert "One paragraph, on two lines. Another." in sample[4].text
    assert "dashed cage" in sample[page_of(sample, "How to play") - 1].text
    captions = [grid.caption for page in sample for grid in page.grids]
    assert captions[:3] == [["No. 1", "Easy"], ["No. 2", "Easy"], ["No. 3", "Expert"]]
    assert any("DejaVuSerif" in font["/BaseFont"] for font in sample[0].fonts)


def test_sections_start_on_the_right_where_the_contents_say(sample):
    for title in ("Introduction", "Old", "New", "Cages", "X-wing", "The steps", "Solutions"):
        number = next(n for n, page in enumerate(sample, 1) if page.text.startswith(f"{n} {title}"))
        entry = next(word for word in sample[2].words if word.text == title)
        assert number % 2 == 1
        assert [word.text for word in sample[2].words if word.y == pytest.approx(entry.y)] == [
            title,
            str(number),
        ]


def test_each_printed_solution_belongs_to_its_puzzle(sample):
    assert assert_solutions_belong(sample) == 9


def test_a_page_of_puzzles_names_the_page_of_their_answers(sample):
    referring = [(page, re.search(r"Answers: page (\d+)", page.text)) for page in sample]
    referring = [(page, sample[int(found[1]) - 1]) for page, found in referring if found]
    assert len(referring) >= 6
    for page, answers in referring:
        assert {grid.caption[0] for grid in page.grids} <= {grid.caption[0] for grid in answers.grids}


def test_lines_type_and_fonts_suit_a_press(sample):
    assert_fit_for_a_press(sample)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
def test_all_ink_lies_within_mirrored_margins(sample_file, sample, tmp_path):
    subprocess.run(["pdftoppm", "-r", "72", "-gray", sample_file, tmp_path / "page"], check=True)
    images = sorted(tmp_path.iterdir())
    assert len(images) == len(sample)
    edges = {0: [], 1: []}
    for number, image in enumerate(images, 1):
        rows, columns = np.nonzero(np.asarray(Image.open(io.BytesIO(image.read_bytes()))) < 200)
        if len(rows):
            assert 35 <= rows.min() < rows.max() <= 648 - 36
            edges[number % 2].append((columns.min(), 432 - 1 - columns.max()))
    assert np.min(edges[1], axis=0) == pytest.approx([45, 36], abs=1)
    assert np.min(edges[0], axis=0) == pytest.approx([36, 45], abs=1)


def test_the_gutter_follows_the_page_count(wb, file, stock, printed, monkeypatch):
    def gutter(per_page):
        assert wb("print", stock, "--paper", "6x9", "--per-page", per_page, "-o", file).status == 0
        return min(x for x, _ in printed(file)[4].points), len(printed(file))

    monkeypatch.setattr(volume, "GUTTERS", {10: 0.625, 99: 1})
    assert (gutter(2), gutter(1)) == ((45, 10), (72, 12))


def test_the_same_file_gives_the_same_book(spawn, sample_file, data, file, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    spawn(
        "print", "--book", data / "books" / "version-1.toml", "-o", file.name, cwd=file.parent
    ).communicate()
    assert file.read_bytes() == sample_file.read_bytes()


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("8.5x11", (612, 792)),
        ("A5", (419.5, 595.3)),
        ("130x200mm", (368.5, 566.9)),
        ("13,5 cm × 8in", (382.7, 576)),
        ("9x6", (648, 432)),
        ("4x6", (288, 432)),
    ],
)
def test_trim_sizes(wb, file, stock, printed, paper, size):
    assert wb("print", stock, "--paper", paper, "-o", file).status == 0
    pages = printed(file)
    assert {page.size for page in pages} == {size}
    assert_fit_for_a_press(pages)
    assert assert_solutions_belong(pages) == 6


def test_large_print_enlarges_the_solutions_too(wb, file, stock, printed):
    wb("print", stock, "--large-print", "--no-ids", "-o", file)
    pages = printed(file)
    assert min(word.size for page in pages for word in page.words) >= 14
    assert min(grid.side for page in pages for grid in page.grids) / 9 * 0.6 >= 16
    assert assert_solutions_belong(pages) == 6


def test_large_print_has_no_tiny_totals(wb, file, printed):
    wb("generate", "-n", 4, "--variant", "killer", "--seed", 1, "--large-print", "-o", file)
    assert min(word.size for page in printed(file) for word in page.words) >= 12


@pytest.mark.parametrize("paper", ["a4", "6x9"])
def test_ids_are_hidden_and_levels_renamed(wb, file, stock, printed, paper):
    wb("print", stock, "--paper", paper, "--no-ids", "--level-names", "expert=Hard,hardcore=Evil", "-o", file)
    text = " ".join(page.text for page in printed(file))
    assert re.search("Puzzle 1 Hard.*Puzzle 2 Evil", text)
    assert not re.search("[0-9a-f]{24}", text)


def test_puzzles_are_sorted_by_the_grades_that_they_show(wb, file, stock, printed):
    wb("print", stock, "--paper", "6x9", "--sort", "grade", "--show-grades", "--no-solutions", "-o", file)
    grids = [grid for page in printed(file) for grid in page.grids]
    grades = [workbench.rate(grid.cells, grade=True).grade for grid in grids]
    assert grades == sorted(grades) and len(set(grades)) > 2
    assert [grid.caption[1] for grid in grids] == [f"Grade {grade}" for grade in grades]


def test_a_rule_that_its_section_does_not_share_stands_under_a_puzzle(wb, file, printed):
    knight, plain = (
        str(next(workbench.generate(size=6, variant=v, seed=1)).puzzle) for v in ("anti-knight", None)
    )
    wb("print", knight, plain, "--paper", "6x9", "-o", file)
    first, second = (
        " ".join(grid.under) for page in printed(file) for grid in page.grids if "." in grid.cells
    )
    assert "knight" in first and "knight" not in second
    assert re.search("once each. Each rule that follows .* knight", printed(file)[2].text)


def test_among_other_sizes_a_standard_puzzle_has_its_rule_too(wb, file, stock, printed):
    wb("print", stock.read_text()[:81], next(workbench.generate(size=6, seed=1)).id, "--bound", "-o", file)
    first, second = (" ".join(grid.under) for grid in printed(file)[4].grids)
    assert "1 to 9" in first and "1 to 6" in second


def test_an_exercise_starts_where_its_technique_is_needed(wb, file, printed):
    assert (
        wb("generate", "-n", 2, "--lesson", "skyscraper", "--seed", 1, "--paper", "a5", "-o", file).status
        == 0
    )
    pages = printed(file)
    example, *exercises = (grid for page in pages for grid in page.grids if "." in grid.cells)
    assert (example.caption[-1], len(exercises)) == ("Example", 4)
    assert_fit_for_a_press(pages)
    for exercise, answer in zip(exercises[:2], exercises[2:], strict=True):
        listed = [{int(sign)} if sign != "." else set() for sign in exercise.cells]
        for cell, digit in exercise.candidates:
            listed[cell].add(digit)
        step = workbench.next_step(workbench.Puzzle.from_candidates(listed), ladder="modern")
        assert step.technique == "skyscraper"
        assert (answer.cells, answer.candidates) == (exercise.cells, exercise.candidates)
        assert workbench.Explanation(step).text.replace("\n", " ") in " ".join(answer.under)


def test_a_puzzle_that_does_not_need_the_lesson_is_left_out(wb, file, stock):
    needs = wb("generate", "--hardest", "x-wing", "--seed", 1).out
    ran = wb("print", "-", "--lesson", "x-wing", "-o", file, stdin=needs + stock.read_text().splitlines()[2])
    assert (ran.status, file.exists()) == (1, True)
    assert "left out -, line 2: it is solved without x-wing" in ran.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--paper 6x9 --per-page 4 --variant killer", "does not fit 4 to a page of 6x9"),
        ("--paper 3x5 --size 16", "does not fit a page"),
        ("--paper 6x9 --per-page 4 --large-print", "large print needs 85 mm"),
        ("--paper 152x229", "write 152x229mm"),
        ("--paper quarto", "no paper 'quarto'"),
        ("--font nothing", "no font 'nothing'"),
        (f"--font {__file__}", "not a TrueType or OpenType font"),
        ("--level-names easy=Soft", "no level 'easy'"),
        ("--level-names Easy", "beginner=Easy"),
        ("--lesson xwing", "did you mean x-wing"),
        ("--lesson x-wing --hardest pointing", "leave out --hardest"),
        ("--sort size", "grade or level"),
    ],
)
def test_what_cannot_be_made_is_refused_and_the_old_file_stays(wb, file, options, cause):
    file.write_text("mine")
    ran = wb("generate", "--seed", 1, *options.split(maxsplit=1 if "font" in options else -1), "-o", file)
    assert (ran.status, file.read_text()) == (2, "mine")
    assert cause in ran.err
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("name", "puzzles", "size"),
    [("paperback", 200, (432, 648)), ("booklet", 24, (419.5, 595.3)), ("children", 40, (612, 792))],
)
def test_the_examples_build(wb, book_file, file, printed, name, puzzles, size):
    """With two puzzles a section. benchmarks/books.py builds them whole."""
    text = (EXAMPLES / f"{name}.toml").read_text()
    assert sum(map(int, re.findall(r"count = (\d+)", text))) == puzzles
    text, sections = re.subn(r"count = \d+", "count = 2", text)
    ran = wb("print", "--book", book_file(text), "--ids", "-o", file)
    assert (ran.status, "repeats" in ran.err) == (0, False)
    pages = printed(file)
    assert {page.size for page in pages} == {size}
    assert_fit_for_a_press(pages)
    assert assert_solutions_belong(pages) == 2 * sections
