"""Study without a browser: a path that is found in two goes, and exports."""

from dataclasses import replace

from strategies import LADDERS, Candidate
from workbench import Puzzle, Wording, puzzle_for_id, read, solution_path
from workbench.web import study
from workbench.web.inspections import inspection_of

EASY = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"


def test_the_first_steps_come_before_the_rest_and_lead_into_it(monkeypatch):
    def three_steps_at_first(position, ladder, time_limit):
        path = solution_path(position, ladder=ladder)
        if time_limit != study._FIRST_SECONDS:
            return path
        return replace(path, steps=path.steps[:3], end=path.before(3), timed_out=True)

    view, place = study.Study(LADDERS["classic"], Wording(), 60), {"sheet": {"puzzle": EASY}, "step": 0}
    forked = place | {"choices": [[5, 1]], "step": 12}
    whole, fork, walk = view.path(place, whole=True), view.path(forked, whole=True), view.walk(forked)
    monkeypatch.setattr(study, "_path_from", three_steps_at_first)
    assert view.path(place)["steps"] == whole["steps"][:3] and view.path(place)["hasMore"]
    assert view.path(place, whole=True) == view.path(place | {"step": 3}) == whole
    assert (view.path(forked), view.walk(forked)) == (fork, walk)


def test_a_sum_is_exported_as_convert_exports_it(wb):
    puzzle = f"{puzzle_for_id('0123456789abcdef01234567-4x4-killer-d1')}.Sum~7~R1C1~R2C2"
    view = study.Study(LADDERS["classic"], Wording(), 60)
    exported = view.export({"sheet": {"puzzle": puzzle}, "step": 0}, "sudokupad")
    assert exported["text"] == wb("convert", puzzle, "--format", "link").out.strip()


def test_an_exported_line_keeps_the_note_of_a_rule_that_was_not_read():
    view = study.Study(LADDERS["classic"], Wording(), 60)
    sheet = {"puzzle": EASY, "unread": "1 drawn line"}
    for place in ({"sheet": sheet}, {"sheet": sheet, "step": 0}):
        (entry,) = read(view.export(place, "position")["text"].encode())
        assert entry.puzzle.about.unread == ("1 drawn line",)


def test_a_supposition_fails_where_a_clue_cannot_be_filled():
    puzzle = Puzzle.parse(
        ".Shape~6x6.Thermo~R3C3~R3C2~R2C2~R2C1.Thermo~R2C6~R3C6~R4C6~R4C5.Thermo~R1C1~R1C2~R1C3~R2C3"
        ".~R1C4_6~R3C6_2~R5C4_5~R6C2_3"
    )
    seen = inspection_of(Candidate(6, 5), puzzle.position, puzzle, Wording("en").on(puzzle.rules))
    assert "no way left to fill the thermometer" in seen["follows"]["lines"][1]
