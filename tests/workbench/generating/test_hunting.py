import itertools
import signal
import sys

import pytest

import workbench
from strategies.anatomy import Explorer, Move, Spare
from strategies.sieve import Sieve
from workbench import WorkbenchError, hunt, rate_many
from workbench.generating.clue_patterns import load_pattern
from workbench.generating.scouting import Scout

HEART = """\
.........
.##...##.
#..#.#..#
#...#...#
#..#.#..#
.#..#..#.
..#...#..
...#.#...
....#....
"""
SHEET = "".join(",".join(line).replace(".", "") + "\n" for line in HEART.split())
CELLS = {cell for cell, sign in enumerate(HEART.replace("\n", "")) if sign == "#"}
PUZZLE = "74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5"


def clue_cells(puzzle):
    return {cell for cell, sign in enumerate(puzzle) if sign != "."}


def changed(puzzle, changes):
    return "".join(changes.get(cell, sign) for cell, sign in enumerate(puzzle))


@pytest.mark.parametrize(
    ("removed", "move"),
    [(1, Move(1, Spare.KEPT)), (2, Move(2, Spare.KEPT, in_place=True)), (1, Move(2, Spare.DROPPED))],
)
def test_a_move_finds_what_trying_everything_does(removed, move):
    centre = ".........92.67...3.....95727..2.86...6.5.7...28..6..5.53.....4.8.67..3..4729.386."
    removals = list(itertools.combinations(sorted(clue_cells(centre)), removed))[:20]
    removals = [(46,)] if move.spare is Spare.DROPPED else removals
    tried = set()
    for cells in removals:
        rest = changed(centre, dict.fromkeys(cells, "."))
        free = [tuple(c) for c in workbench.Puzzle(rest).position if c.cell in cells or not move.in_place]
        for count in range(move.added if move.in_place else 1, move.added + 1):
            for added in itertools.combinations(free, count):
                if len(dict(added)) == count:
                    tried.add(changed(rest, {cell: str(digit) for cell, digit in added}))
    proper = workbench.solve_many(sorted(tried - {centre})).query("status == 'ok'")["puzzle"]
    if move.spare is Spare.DROPPED:
        proper = rate_many(list(proper), at_least={"minimal": 1}, er=False)["puzzle"]
    found = {each.decode() for each in Explorer().neighbours(centre.encode(), removals, move)}
    assert found == set(proper) and found


@pytest.mark.parametrize(
    ("goal", "column", "until"),
    [("minimise", "clues", 20), ("maximise", "clues", 31), ("maximise", "er", 9), ("maximise", "b", 6)],
)
def test_the_best_are_distinct_minimal_and_as_described(goal, column, until):
    found = hunt(**{goal: column}, until=until, seed=1, jobs=1, count=8)
    assert list(found) == ["puzzle", "clues", "er", "ep", "ed", *["b"] * (column == "b")]
    values = list(found[column])
    assert values == sorted(values, reverse=goal == "maximise") and len(values) > 1
    assert values[0] >= until if goal == "maximise" else values[0] <= until
    again = rate_many(list(found["puzzle"]), measure=["minimal", *["b"] * (column == "b")])
    assert again["minimal"].all() and again[list(found)].equals(found)
    assert len(set(map(workbench.canon, found["puzzle"]))) == len(found)


@pytest.mark.parametrize("suffix", ["txt", "csv", "jsonl"])
def test_a_hunt_goes_on_from_its_own_output(suffix, wb, tmp_path):
    first = tmp_path / f"first.{suffix}"
    assert wb("hunt", "--minimise", "clues", "--until", 21, "--seed", 1, "-o", first).status == 0
    best = next(workbench.read(first)).puzzle
    ran = wb("hunt", first, "--minimise", "clues", "--until", 21, "--format", "csv", "-j1")
    assert (ran.status, ran.rows[0]["puzzle"]) == (0, best.givens)
    assert "also an input" in wb("hunt", first, "--minimise", "clues", "-o", first).err


def test_bad_seeds_are_named_and_spare_clues_go(wb):
    grid = workbench.solve(PUZZLE).solution
    ran = wb(
        "hunt", "-", "--maximise", "clues", "--until", 17, "--format", "csv", stdin=f"11{'.' * 79}\n{grid}"
    )
    assert ran.status == 1 and "line 1: box 1 has 1 twice" in ran.err
    assert workbench.minimal_puzzle(grid).givens in [row["puzzle"] for row in ran.rows]


def test_a_record_among_the_seeds_is_told(wb):
    easy = next(workbench.generate(level="beginner", seed=1)).puzzle.givens
    ran = wb("hunt", PUZZLE, easy, "--maximise", "te_depth", "--until", 1, "-j1")
    assert ran.status == 0 and "te 1 after" in ran.err


def test_a_seed_that_cannot_be_appraised_still_leads_the_hunt(monkeypatch):
    def rate(scout, givens, rate=Scout.rate):
        if givens.decode() == seed:
            raise TimeoutError
        return rate(scout, givens)

    seed = workbench.minimal_puzzle(PUZZLE).givens
    monkeypatch.setattr(Scout, "rate", rate)
    found = hunt(seed, maximise="er", until=1, seed=1, jobs=1)["puzzle"][0]
    assert 0 < sum(a != b and b != "." for a, b in zip(seed, found, strict=True)) <= 2


@pytest.mark.parametrize(
    ("seeds", "what", "until", "is_restarted"),
    [((), "er", 9.2, True), (PUZZLE, "er", 9.0, False), ((), "clues", 31, False)],
)
def test_only_a_stalled_climb_in_er_from_random_puzzles_starts_afresh(
    monkeypatch, seeds, what, until, is_restarted
):
    def random_puzzles(scout, random_puzzles=Scout.random_puzzles):
        starts.append(scout)
        return random_puzzles(scout)

    starts = []
    monkeypatch.setattr(Scout, "random_puzzles", random_puzzles)
    monkeypatch.setattr("workbench.generating.hunting.PATIENCE", 2)
    assert hunt(seeds, maximise=what, until=until, seed=1, jobs=1)[what][0] >= until
    assert (len(starts) > (0 if seeds else 1)) == is_restarted


def test_a_missed_target_still_writes_the_best(wb):
    ran = wb("hunt", PUZZLE, "--minimise", "clues", "--until", 16, "--max-seconds", 0.3)
    assert ran.status == 1 and "time ran out with clues" in ran.err and " ED=" in ran.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_writes_what_was_found(spawn, tmp_path):
    process = spawn("hunt", "--maximise", "er", "--max-seconds", 0, "-o", tmp_path / "best.csv")
    record = next(line for line in process.stderr if " after " in line).split()[-1]
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert workbench.rate(next(workbench.read(tmp_path / "best.csv")).puzzle).er >= workbench.rate(record).er


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "one of --maximise and --minimise"),
        ("--maximise er --minimise clues", "one of --maximise and --minimise"),
        ("--maximise fun", "use er, clues, te"),
        ("--maximise minimal", "every puzzle of a hunt is minimal"),
        ("--maximise er --pattern missing.txt", "cannot read the pattern missing.txt"),
        (f"--maximise er {'.' * 81}", "none of the seeds"),
        (f"--maximise er {PUZZLE} mistyped", "mistyped: no such file"),
        ("--maximise er --variant diagonal", "leave out --variant"),
        ("--maximise er --box 2x3", "leave out --variant, --box"),
        ("--maximise er --until nan", "a number from 0 up"),
    ],
)
def test_refusals(options, cause, wb):
    ran = wb("hunt", *options.split())
    assert ran.status == 2 and cause in ran.err


@pytest.mark.parametrize(
    "text",
    [
        HEART.replace("\n", ""),
        HEART.replace("#", "x").replace(".", "0"),
        HEART.replace("#", "♥").replace(".", "-"),
        "\n".join(line.rstrip() for line in HEART.replace(".", " ").split("\n")),
        "\n".join(" ".join(line) for line in HEART.replace(".", " ").split("\n")),
        HEART.replace("##", "xo").replace("#", "A"),
        HEART.replace("#", "*").replace(".", "-"),
        HEART.replace("#", "1").replace(".", "0"),
        SHEET,
        SHEET.replace(",", "\t").replace("#", "x"),
        "# Heart number 2\n" + HEART.replace("#", "1").replace(".", "0"),
        "# 22 clues, a heart\n" + HEART.replace(".", " "),
        "\n".join(HEART.replace("\n", "")),
        "sep=;\nA heart" + ";" * 8 + "\n" + SHEET.replace(",", ";"),
        SHEET.replace("\n", ",\n") + ",,,,,,,,,\n" * 3,
        "".join(f',"{line}"\n' for line in SHEET.replace(",", '","').split()),
        "puzzle,er\n" + "".join(HEART.replace("\n", "").replace("#", d) + f",{d}.0\n" for d in "12"),
        "".join(f"Row {number}: {row[:3]}¦{row[3:]}\n" for number, row in enumerate(HEART.split(), 1)),
        str({"title": "A heart", "puzzle": HEART.replace("\n", "").replace("#", "7")}).replace("'", '"'),
        str([[int(sign == "#") for sign in row] for row in HEART.split()]),
        HEART.replace("\n", "").replace("#", "1") + " ED=9.1/1.5/1.5 clues=23",
        "A,B,C,D,E,F,G,H,I\n" + SHEET,
        "My heart\n```\n" + HEART.replace("#", "X") + "```\n",
        "  1 2 3 4 5 6 7 8 9\n" + "".join(f"{n} {' '.join(row)}\n" for n, row in enumerate(HEART.split(), 1)),
        "# A heart\n" + HEART.replace("#", "*"),
        HEART.replace("#", "x").replace("\n", "  # the top\n", 1),
        "".join(
            "+---+---+---+\n" * (row % 3 == 0) + f"|{line[:3]}|{line[3:6]}|{line[6:]}|\n"
            for row, line in enumerate(HEART.split())
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_patterns_as_people_write_them(text, encoding, tmp_path):
    (tmp_path / "heart.txt").write_text(text, encoding, newline="\r\n")
    assert load_pattern(tmp_path / "heart.txt") == CELLS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * 16 + "." * 65, "marks 16 clues"),
        ("." * 18 + "#" * 63, "rows 1 and 2"),
        ("###\n###", "9 rows of 9"),
        (",,,,,,,,\n" + SHEET, "9 rows of 9"),  # which of the empty rows is the margin?
        (f"{PUZZLE}\n{PUZZLE[::-1]}", "different clue cells"),
    ],
)
def test_patterns_that_no_puzzle_has(text, cause, tmp_path):
    (tmp_path / "pattern.txt").write_text(text)
    with pytest.raises(WorkbenchError, match=cause):
        load_pattern(tmp_path / "pattern.txt")


def test_a_pattern_is_filled_and_its_id_rebuilds_it():
    (made,) = workbench.generate(pattern=HEART, seed=1)
    assert clue_cells(made.puzzle.givens) == CELLS and workbench.solve(made.puzzle).solution == made.solution
    assert made.id == "931c7912e9159a38cc8ada83-p01014111252988ca58c00"
    assert (
        made.puzzle.givens
        == "..........48...32.7..1.9..65...1...21..6.5..7.9..7..4...6...9.....5.8.......2...."
    )
    assert workbench.puzzle_for_id(made.id) == made.puzzle and load_pattern(made.puzzle) == CELLS


def test_a_hunt_keeps_to_its_pattern():
    found = hunt(maximise="er", pattern=HEART, until=7, seed=1, jobs=1)
    assert found["er"][0] >= 7 and all(clue_cells(puzzle) == CELLS for puzzle in found["puzzle"])
    assert rate_many(list(found["puzzle"]), measure="minimal")["minimal"].all()


@pytest.mark.parametrize(
    ("order", "advice"),
    [("--min-er 10", "--maximise er --until 10.0"), ("--clues 18", "--minimise clues --until 18")],
)
def test_generate_points_to_the_hunt(order, advice, wb):
    ran = wb("generate", *order.split(), "--max-seconds", 0.05)
    assert ran.status == 1 and ran.err.count(f"wb hunt {advice}") == 2


def test_a_hunt_starts_from_the_same_puzzles_however_its_work_is_sliced(monkeypatch):
    def best():
        return hunt(minimise="clues", until=21, seed=1, jobs=1)["puzzle"].tolist()

    whole, dig = best(), Sieve.dig
    monkeypatch.setattr(Sieve, "dig", lambda self, digger, seeds, limit: dig(self, digger, seeds[:3], limit))
    assert best() == whole


def test_a_full_first_row_of_a_sheet_is_no_heading():
    rows = ["123456789", *HEART.replace("#", "5").split()[1:], "." * 9]
    sheet = "".join(",".join(row).replace(".", "") + "\n" for row in rows)
    assert load_pattern(sheet) == CELLS | set(range(9))
