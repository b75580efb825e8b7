import re
import shutil

import pytest

import workbench

ONE = "[[section]]\ncount = 1\n"
MARCH = "start = 2027-03-01\nend = 2027-03-31\n"


def puzzles_in(pages):
    return [grid.cells for page in pages for grid in page.grids if "." in grid.cells]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2\nnovelty = 1", "version 1, not 2"),
        ('titel = "x"\n' + ONE, "unknown key 'titel'; did you mean title?"),
        ("paper = 6x9", "line 1"),
        ("title = “Rain”", "straight quotes"),
        ('[section]\ntitle = "a"\n[section]\n', "[[section]]"),
        ("[section]\ncount = 1", "[[section]]"),
        ('title = "x"', "no [[section]]"),
        ("count = 3", "count belongs under a [[section]]"),
        (ONE + 'paper = "a5"', "section 1: paper is for the whole book"),
        ('ids = "no"\n' + ONE, "ids must be true or false, not 'no'"),
        ('lang = "fr"\n' + ONE, "unknown language"),
        ('[words]\npuzzle = "{n}"\n' + ONE, "no field {n}"),
        ('[words]\npuzzle = "{number.real}"\n' + ONE, "no field {number.real}"),
        ('[words]\nriddle = "x"\n' + ONE, "no words 'riddle'"),
        (ONE + '[[section]]\ntitle = "Two"\ncount = true', "section 2 (Two): count must be a whole number"),
        ("[[section]]\ncount = 0", "1 or more"),
        ("[[section]]\ncount = 10001", "at most 10,000"),
        ('[[section]]\nlevel = "expert"', "a source, or a count"),
        (ONE + 'level = "easy"', "no level 'easy'"),
        (ONE + "grade = 11", "from 1 to 10"),
        (ONE + 'grade = 9\nlevel = "beginner"', "beginner puzzles have an ER of 3.0 or less"),
        (ONE + 'source = "nowhere.txt"', "nowhere.txt"),
        (ONE + 'source = "book.toml"\nsize = 6', "size is for an order"),
        (ONE + 'box = "2x3"', "box is for reading a source"),
        (ONE + 'lesson = "x-wing"\nhardest = "pointing"', "leave out hardest"),
        ('[[section]]\ndays = "mon"', "a start and an end"),
        ("start = 2027-03-02\nend = 2027-03-01\n[[section]]", "before the start"),
        ('start = "1/3/2027"\nend = 2027-03-01\n[[section]]', "written as 2027-03-01"),
        (MARCH + ONE, "leave out count"),
        (MARCH + '[[section]]\ndays = "moon"', "no day 'moon'"),
        (
            MARCH + '[[section]]\ndays = "mon, tue"\n[[section]]\ndays = ["Tuesday"]',
            "two sections have Tuesday",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_the_old_book_stays(wb, book_file, file, text, cause):
    file.write_text("mine")
    ran = wb("print", "--book", book_file(text), "-o", file)
    assert (ran.status, file.read_text()) == (2, "mine")
    assert "book.toml: " in ran.err
    assert cause in ran.err


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ('source = "stock.txt"\nlevel = "beginner"\ncount = 4', "it needs 4 puzzles, and only 3 fit"),
        ("count = 1\nclues = 17\nmax_seconds = 0.05", "time ran out with 0 of 1 found; raise max_seconds"),
    ],
)
def test_a_section_that_falls_short_makes_no_book(wb, book_file, file, stock, section, cause):
    shutil.copy(stock, file.parent)
    ran = wb("print", "--book", book_file(f"[[section]]\n{section}"), "-o", file)
    assert (ran.status, file.exists()) == (1, False)
    assert f"section 1: {cause}" in ran.err


def test_a_book_warns_of_a_rare_grade_and_says_that_it_waited_for_it(wb, book_file, file):
    order = "seed = 1\n[[section]]\ncount = 2\nsize = 6\ngrade = [1, 10]\nmax_seconds = 0.5"
    warning, failure = wb("print", "--book", book_file(order), "-o", file).err.splitlines()[-2:]
    assert "section 1: few 6x6 puzzles are of grade 10" in warning
    assert "1 of 2 found, waiting for grade 10" in failure


def test_one_days_lesson_is_not_the_whole_schedules(wb, book_file, file, printed):
    days = 'section = [{ days = "mon", lesson = "pointing" }, { grade = 1 }]'
    assert (
        wb("print", "--book", book_file(f"start = 2027-03-01\nend = 2027-03-02\n{days}"), "-o", file).status
        == 0
    )
    text = " ".join(page.text for page in printed(file))
    assert "2027-03-02" in text and "Each puzzle starts where" not in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_the_same(wb, book_file, file, printed, encoding):
    (path := book_file("")).write_bytes(
        f'title = "Café für zwei"\n{ONE}'.replace("\n", "\r\n").encode(encoding)
    )
    assert wb("print", "--book", path, "-o", file).status == 0
    assert printed(file)[0].text == "Café für zwei 1 puzzle"


def test_own_words_pad_numbers_and_choose_plurals(wb, book_file, file, printed):
    words = '[words]\npuzzle = "#{number:03}"\npuzzle_count = "{count} {count:grid|grids}"\n'
    wb("print", "--book", book_file(words + ONE), "-o", file)
    pages = printed(file)
    assert (pages[0].text, pages[4].grids[0].caption[0]) == ("Sudoku 1 grid", "#001")


def test_options_overrule_the_file_and_sources_make_a_last_section(wb, book_file, file, stock, printed):
    path = book_file('paper = "a5"\n[[section]]\ncount = 2')
    assert wb("print", stock, "--book", path, "--paper", "6x9", "-o", file).status == 0
    assert printed(file)[0].size == (432, 648)
    assert puzzles_in(printed(file))[2:] == [line[:81] for line in stock.read_text().splitlines()]


def test_a_section_keeps_its_puzzles_when_another_is_added(wb, book_file, file, printed):
    def puzzles(text):
        wb("print", "--book", book_file(text), "-o", file)
        return puzzles_in(printed(file))

    before, after = puzzles(ONE * 2), puzzles(f"{ONE}grade = 1\n{ONE * 2}")
    assert after[1:] == before and len(set(after)) == 3


def test_a_sections_own_seed_is_that_of_wb_generate(wb, book_file, file, printed):
    wb("print", "--book", book_file('[[section]]\ncount = 2\nseed = 5\nlevel = "expert"'), "-o", file)
    assert puzzles_in(printed(file)) == wb("generate", "-n", 2, "--seed", 5, "--level", "expert").out.split()


def test_sections_with_counts_share_a_source(wb, book_file, file, stock, printed):
    shutil.copy(stock, file.parent)
    ran = wb("print", "--book", book_file('[[section]]\nsource = "stock.txt"\ncount = 3\n' * 2), "-o", file)
    assert (ran.status, ran.err) == (0, "")
    assert puzzles_in(printed(file)) == [line[:81] for line in stock.read_text().splitlines()]


def test_a_book_is_not_written_over_its_own_source(wb, book_file, tmp_path, stock):
    shutil.copy(stock, source := tmp_path / "stock")
    ran = wb("print", "--book", book_file('[[section]]\nsource = "stock"'), "-o", source)
    assert ("is also an input" in ran.err, source.read_text()) == (True, stock.read_text())


def test_a_repeat_in_disguise_is_named(wb, file, stock, disguise):
    first, second = (line[:81] for line in stock.read_text().splitlines()[:2])
    ran = wb("print", "-", "-o", file, stdin="\n".join([first, second, disguise(first, 1), second]))
    assert ran.status == 0
    assert re.findall("puzzle .*", ran.err) == [
        "puzzle 3 (-, line 3) repeats puzzle 1 (-, line 1) in disguise",
        "puzzle 4 (-, line 4) repeats puzzle 2 (-, line 2)",
    ]


@pytest.mark.parametrize("variant", [None, "jigsaw", "killer", "thermo"])
def test_so_is_that_of_a_variant(wb, file, variant):
    first, second = (str(made.puzzle) for made in workbench.generate(2, size=6, variant=variant, seed=1))
    if variant is None:  # two rows and two digits change places
        twin = (first[6:12] + first[:6] + first[12:]).translate(str.maketrans("12", "21"))
    else:  # upside down
        twin = re.sub(r"R(\d)C", lambda row: f"R{7 - int(row[1])}C", first)
        twin = re.sub(r"(?<=Jigsaw~)\w{36}", lambda m: "".join(re.findall(".{6}", m[0])[::-1]), twin)
    ran = wb("print", first, second, twin, "-o", file)
    assert ran.status == 0
    assert re.findall(r"puzzle (\d).* repeats puzzle (\d).* in disguise", ran.err) == [("3", "1")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colour": True}, "no option 'colour'"),
        ({"width": 80}, "needs a unit"),
        ({"paper": (6, 9)}, "no paper"),
    ],
)
def test_from_python_a_wrong_option_is_refused(stock, file, options, cause):
    with pytest.raises(workbench.WorkbenchError, match=cause):
        workbench.print_book(stock, file, **options)
