import json
import shutil

import pytest

from strategies import Candidate, variants as v
from workbench import Puzzle, read
from workbench.diagram import diagram_of
from workbench.game.editor import GivensEditor
from workbench.game.pasting import gather_grids
from workbench.game.replies import Reply
from workbench.game.scene import Scene
from workbench.game.state import State
from workbench.game.words import Words
from workbench.language import Wording
from workbench.puzzles.kinds import Kind
from workbench.puzzles.puzzle import with_about
from workbench.terminal.screen.keys import Keyboard
from workbench.terminal.screen.painting import paint
from workbench.terminal.screen.scales import BARS, fit, scales_for

KILLER = "2x2k:p,_a_______caa_ab_,6_5a6a5_5a4d9b"
SEED = "0123456789abcdef01234567"


def board(puzzle, width=80, height=24):
    scale, _ = fit(width, height, diagram_of(puzzle.rules))
    lines = paint(Scene(State(puzzle), Reply()), scale, lettered=False)
    return ["".join(segment.text for segment in line) for line in lines]


def test_the_rules_and_the_clues_are_told(wb):
    out = wb("play", KILLER, stdin="r1c1\nr5c1=1\nr1c1=5\n").out
    assert "dashed cage" in out and "r1c1: candidates 1 2 3 4 · 6 cage: r1c1 r2c1" in out
    assert out.count("a digit from 1 to 4") == 2


@pytest.mark.parametrize(
    ("source", "moves", "cells"),
    [(KILLER, ["r1c1=1", "r2c1=2"], "r1c1 and r2c1"), (f"{SEED}-6x6-anti-king-d1", [], "")],
    ids=["cage", "anti-king"],
)
def test_a_broken_rule_is_named(sit_down, source, moves, cells):
    play = sit_down(source)
    if not moves:
        state = play.game.state
        pairs = (pair for pair in v.AntiKing(6).pairs if pair[1] not in state.rules.peers[pair[0]])
        a, b, digit = next(
            (a, b, digit)
            for a, b in pairs
            for digit in state.position.candidates[a] & state.position.candidates[b]
        )
        moves = [f"{state.rules.cell_name(cell)}={digit}" for cell in (a, b)]
        cells = " and ".join(map(state.rules.cell_name, (a, b)))
    assert "broken" not in play(moves[0]).text
    assert f"A rule is broken in {cells}." in play(moves[1]).text
    assert play("check").wrong


def test_two_digit_moves_are_played_saved_and_keyed(sit_down, saves):
    play = sit_down(f"{SEED}-16x16-d1")
    cell = max(
        c for c, digit in enumerate(play.game.solution) if digit == 16 and not play.game.state.digits[c]
    )
    name = play.game.puzzle.rules.cell_name(cell)
    key = Keyboard(cell).press("G", play.session.mode, 0)
    assert key == play.session.parse(f"{name}=16") and play(key).text == f"{name}=16"
    assert saves.read(play.session.record.name).game == play.game


@pytest.mark.parametrize("kind", ["6x6-jigsaw-killer-d2", "6x6-anti-knight-thermo-d4", "4x4-arrow-kropki-d1"])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_hints_lead_to_the_end_and_are_replayed(sit_down, kind, lang):
    play = sit_down(f"{SEED}-{kind}", lang=lang)
    marks = play("hint", "hint").marks
    assert marks.eliminations or marks.placements
    while not play.game.is_solved:
        played = play.game.played
        assert play("apply") and play.game.played == played + 1
    assert not play.session.record.mistakes and len(play("replay").text.splitlines()) > 1


def test_a_replay_names_the_technique_of_a_cage(sit_down):
    assert "combination" in sit_down(KILLER)("r1c1-1", "replay").heading.lower()


def test_the_sample_of_version_2_still_resumes(wb, saves, data):
    saves.folder.mkdir(parents=True)
    shutil.copy(data / "saves" / "version-2.json", saves.folder)
    assert "Undone: r1c1=2" in wb("play", "--resume", stdin="undo\nundo\n").out
    (saved,) = saves.folder.glob("*.json")
    sample = data / "saves" / "version-2.json"
    assert json.loads(saved.read_text())["events"] == json.loads(sample.read_text())["events"]


def test_a_new_game_keeps_its_kind_until_another_is_named(play):
    play("new 6 killer", "new advanced")
    assert "-6x6-killer-" in play.session.record.game_id and play.session.record.level == "advanced"
    assert "no variant" in play("new easy").text
    play("new 9")
    assert play.game.puzzle.is_standard


def test_the_command_line_names_a_kind(wb):
    assert "-6x6-jigsaw-d1" in wb("play", "--size", "6", "--variant", "jigsaw", stdin="").out
    assert "One solution" not in wb("play", "--size", "4", "--edit", stdin="r4c4=4\n").out
    assert wb("play", "--size", "6", KILLER).status == 2


def test_cages_are_drawn_with_their_totals():
    assert board(next(read(KILLER)).puzzle)[1:5] == [
        " ┏6━━━━━5━━━━┳━━━━━━6━━━━┓",
        "1┃ 1 2 │ 1 2 ╏ 1 2 │ 1 2 ┃",
        " ┃ 3 4 │ 3 4 ╏ 3 4 │ 3 4 ┃",
        " ┃     ├5────┃5────┤     ┃",
    ]


def test_lines_and_marks_are_drawn_between_their_cells():
    clues = v.Thermometer((0, 1, 8)), v.Ratio((3, 4)), v.GreaterThan((5, 4))
    top, under = board(Puzzle("." * 36, rules=v.grid(6).adding(*clues)), 64, 18)[2:4]
    assert top == "1┃  · ●═  ·  │  ·  ┃  ·  ●  ·  <  ·  ┃" and under[13] == "╲"


@pytest.mark.parametrize("kind", ["4", "6 killer", "9 jigsaw", "9 killer thermo", "12", "16"])
def test_usual_grids_fit_80_by_24(sit_down, kind):
    suffix = str(Kind.parse(kind)).replace(" ", "-")
    lines = board(sit_down(f"{SEED}-{suffix}-d1").game.puzzle)
    assert len(lines) + BARS <= 24 and len(lines[0]) <= 56


@pytest.mark.parametrize("size", [6, 7, 12])
def test_every_clue_is_painted_at_every_scale(every_clue, size):
    grid = v.grid(size)
    puzzle = Puzzle("." * size**2, rules=grid.adding(*every_clue(grid, 1)))
    for scale in scales_for(diagram_of(puzzle.rules)):
        lines = paint(Scene(State(puzzle), Reply(), size**2 - 1), scale, lettered=True)
        assert {sum(segment.cell_length for segment in line) for line in lines} == {scale.width}


def test_a_box_can_be_asked_for_as_a_region(play):
    assert play("region 3") == play("box 3") and play("box 3").marks.houses[0].number == 3


def test_a_mistake_is_named_by_its_own_grid(sit_down):
    play = sit_down(KILLER)
    assert "r3c2" in play(f"r3c2={play.game.solution[9] % 4 + 1}", "check").text


def test_editing_keeps_the_candidates_that_were_struck():
    puzzle = Puzzle("..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......")
    played = with_about(puzzle, progress=puzzle.position.without([Candidate(1, 2)]))
    assert GivensEditor(played, Words(Wording("en"))).puzzle.about.progress == played.about.progress


@pytest.mark.parametrize("row", ["{1}", "Row {0}: {2}"])
def test_a_small_grid_may_be_typed_in(wb, row):
    rows = ["...4..", "1...63", ".....1", "3.....", "42...5", "..5..."]
    typed = "".join(row.format(at, each, " ".join(each)) + "\n" for at, each in enumerate(rows, 1))
    assert "r1c4: given 4" in wb("play", KILLER, stdin=typed + "r1c4\n").out


def test_a_game_from_a_file_keeps_its_id(wb, tmp_path):
    (tmp_path / "id.txt").write_text(f"{SEED}\n")
    assert SEED in wb("play", tmp_path / "id.txt", stdin="").out


@pytest.mark.parametrize("line", ["STRIKE R1C1-4", "PLACE R1C1 4", "NEW 6 KILLER", "CANDIDATES OFF", "x1-3"])
def test_a_command_is_no_row_of_a_large_grid(line):
    assert list(gather_grids([line])) == [line]
