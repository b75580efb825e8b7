import re
import sys

import pytest

import workbench
from workbench.formats import as_puzzle
from workbench.game.commands import Verb
from workbench.game.supply import bundled
from workbench.terminal import clipboard

FIRST, SECOND = (record.game for record in bundled()[:2])
PUZZLE = str(FIRST.puzzle)
MOVES = [f"r{c // 9 + 1}c{c % 9 + 1}={d}" for c, d in enumerate(FIRST.solution) if PUZZLE[c] == "."]
PLUGIN = """
from strategies import Candidate, Step

def my_trick(position):
    yield Step("my-trick", eliminations=[Candidate(1, 8)])
"""


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def test_a_game_is_played_listed_and_replayed(wb):
    ran = wb("play", PUZZLE, stdin=typed("r1c2=8", *MOVES, "r1c2=8", "quit", "never read"))
    assert ran.status == 0 and "Solved!" in ran.out and "Moves: 46\nHints: 0\nMistakes: 1" in ran.out
    assert "The puzzle is solved." in ran.out and "never" not in ran.out
    name, *rest = wb("play", "--list").out.split()
    assert "solved" in rest
    out = wb("play", "--replay", name, stdin=typed("next", "end", "r1c2=0")).out
    assert re.findall(r"Move (\d+) of 46", out) == ["1", "2", "46"] and "This is a replay" in out


@pytest.mark.parametrize("level", ["beginner", "advanced", "expert", "hardcore"])
def test_a_new_game_has_its_level_and_its_id(wb, level):
    out = wb("play", "--level", level, stdin="copy givens\n").out
    game_id, givens = out.split("\n")[0].split(" · ")[-1], re.search(r"[1-9.]{81}", out)[0]
    assert str(as_puzzle(game_id)) == givens and workbench.rate(givens).level == level


def test_a_file_of_puzzles_is_played_through(wb, tmp_path):
    (file := tmp_path / "book.txt").write_text(typed("1" * 81, PUZZLE, SECOND.puzzle))
    played = [re.search(r"[1-9.]{81}", wb("play", file, stdin="copy givens\n").out)[0] for _ in range(3)]
    assert played == [PUZZLE, str(SECOND.puzzle), PUZZLE]


@pytest.mark.parametrize(
    "name",
    "forum-ascii.txt pencilmarks.txt grid-spaces.txt unicode-box.txt python-lists.txt sheet-tabs.tsv "
    "sheet-commas.csv".split(),
)
def test_a_pasted_grid_opens(wb, data, name):
    text = (data / "formats" / name).read_text(encoding="utf-8")
    out = wb("play", PUZZLE, stdin=text + "\ncopy givens\n").out
    assert str(list(workbench.read(text))[-1].puzzle) in out


ROWS = [str(SECOND.puzzle)[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "lines",
    [
        [row.replace(".", "x") for row in ROWS],
        [
            "  1 2 3 4 5 6 7 8 9",
            *(" ".join(label + row) for label, row in zip("ABCDEFGHI", ROWS, strict=True)),
        ],
        ["board = [" + ",\n".join(str(list(row)) for row in ROWS) + "]"],
    ],
)
def test_rows_with_letters_are_one_grid(wb, lines):
    assert str(SECOND.puzzle) in wb("play", PUZZLE, stdin=typed(*lines, "copy givens")).out


def test_a_grid_that_is_cut_short_is_reported(wb):
    assert "8 rows" in wb("play", PUZZLE, stdin=typed(*ROWS[:8])).out


def test_open_takes_a_name_in_the_home_folder(wb, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "2024-01-01_001").write_text(typed(*ROWS))
    assert str(SECOND.puzzle) in wb("play", PUZZLE, stdin=typed("open ~/2024-01-01_001", "copy givens")).out


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["11" + "." * 79], 1, "has 1 twice"),
        (["1" + "." * 80], 1, "at least 2 solutions"),
        ([PUZZLE[:-1]], 2, "80 cells"),
        (["0123456789abcdef0123456"], 2, "24 hex digits"),
        (["--resume"], 2, "no saved game"),
        (["--resume", "--list"], 2, "cannot be used together"),
        ([PUZZLE, "--level", "expert"], 2, "cannot be used together"),
        (["--without", "nonsense"], 2, "unknown technique"),
    ],
)
def test_what_cannot_be_played(wb, arguments, status, cause):
    ran = wb("play", *arguments)
    assert (ran.status, ran.out) == (status, "") and cause in ran.err


def test_a_plug_in_gives_hints_and_its_game_replays_without_it(wb, tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN)
    (ladder := tmp_path / "mine.toml").write_text('techniques = ["my-trick", "naked-single"]')
    assert "My trick (hint)" in wb("play", PUZZLE, "--plugin", plugin, "--ladder", ladder, stdin="apply").out
    plugin.write_text("raise SystemExit('a save must not load this')")
    ran = wb("play", "--replay", stdin="copy moves")
    assert ran.status == 0 and "Move 1 of 1: My trick (hint): r1c2<>8" in ran.out


def test_offered_clues_lead_to_one_solution(play):
    assert play("edit", "r1c1=5", "r1c2=5").heading == "No solution"
    assert play("start").heading == "No solution" and play("undo").heading == "Several solutions"
    assert any(play("clue").heading == "One solution" for _ in range(80))
    play("start")
    assert workbench.solve(play.game.puzzle).status == "ok" and play.game.puzzle.givens[0] == "5"


def test_copies(play, tmp_path):
    play("r1c2=5", "r1c3-8", "r1c5=3")
    assert as_puzzle(play("copy position").to_copy).position == play.game.state.position
    assert play("copy givens").to_copy == PUZZLE + "\n"
    assert "Solved in 45 steps" in play("copy path").to_copy
    play(f"copy moves {tmp_path}/My Moves.txt")
    lines = (tmp_path / "My Moves.txt").read_text().splitlines()
    assert (lines[1], lines[3]) == ("1. r1c2=5  [Hidden single]", "3. r1c5=3  [mistake]")
    assert "exists already" in play(f"copy path {tmp_path}/My Moves.txt").text
    assert "Cannot write" in play(f"copy path {tmp_path}/no/folder").text


def test_clip_exe_gets_no_byte_order_mark(monkeypatch):
    given = {}
    monkeypatch.setattr(clipboard, "_clipboard_programs", lambda: [["clip.exe"]])
    monkeypatch.setattr(clipboard.shutil, "which", str)
    monkeypatch.setattr(clipboard.subprocess, "run", lambda _, **options: given.update(options))
    assert clipboard.to_clipboard("1格") and given["input"] == b"1\0\x3c\x68"


def test_the_systems_clipboard_is_preferred(play, tmp_path, monkeypatch):
    keep = f"import sys; open({str(tmp_path / 'clipboard')!r}, 'w').write(sys.stdin.read())"
    programs = [["not-installed"], [sys.executable, "-c", "exit(1)"], [sys.executable, "-c", keep]]
    monkeypatch.setattr("workbench.terminal.clipboard._clipboard_programs", lambda: programs)
    assert "to the clipboard" in play("copy givens").text
    assert (tmp_path / "clipboard").read_text() == PUZZLE + "\n"


def test_chinese_and_a1_cover_the_game(wb):
    lines = ["A2＝8", "check", "hint", "hint", "hint", "hint", "try a2=8", "row 1", "fail", "replay", "leave"]
    out = wb("play", PUZZLE, "--lang", "zh", "--notation", "a1", stdin=typed(*lines, "list", "undo a3")).out
    assert "有 1 处错误" in out and "唯一数" in out and "试数 A2=8" in out
    assert set(re.findall("[a-z]{2,}", re.sub(r"\b[0-9a-f]{6}\b", "", out))) <= {*Verb, "wb", "play"}


def test_wide_signs_may_follow_a_verb(play):
    assert play("try ｒ１ｃ２＝８").text.startswith("Trial r1c2=8")


def test_the_output_is_utf8_in_any_locale(spawn, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert spawn("play", PUZZLE, "--lang", "zh", encoding="utf-8").communicate("")[0].startswith("数独\n")


def test_chinese_covers_missing_and_damaged_saves(wb, saves):
    assert "还没有存档" in wb("play", "--resume", "--lang", "zh").err
    saves.folder.mkdir(parents=True)
    (saves.folder / "bad.json").write_text("{")
    out = wb("play", PUZZLE, "--lang", "zh", stdin=typed("resume other", "list")).out
    assert "没有名为“other”的存档" in out and "bad.json：这个存档已损坏" in out


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_help_names_every_command(sit_down, lang):
    unnamed = set(Verb) - set(re.findall("[a-z]+", sit_down(lang=lang)("help").text))
    assert unnamed <= {"place", "erase", "strike", "restore", "cell", "help"}  # these go by their signs


@pytest.mark.parametrize("subject", ["givens", "position"])
def test_a_copy_keeps_the_rules_that_were_not_read(wb, subject):
    source = f"{PUZZLE}  # unread-rules: not read: fog"
    (line,) = re.findall(r"[1-9.]{81}.*", wb("play", source, stdin=f"copy {subject}\n").out)
    assert line == source


def test_a_small_grid_on_one_line_is_opened(wb):
    assert "1..4.41..14.4..1\n" in wb("play", PUZZLE, stdin="1..4.41..14.4..1\ncopy givens\n").out
