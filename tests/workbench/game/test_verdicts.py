"""The game goes by the same verdict as every other command."""

import json
from dataclasses import dataclass, replace

import pytest

import workbench
from strategies import STANDARD
from workbench.formats import Entry
from workbench.game import supply
from workbench.game.copies import copy_of
from workbench.game.refusals import RefusalError
from workbench.support.errors import WorkbenchError

EASY = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
SOLUTION = workbench.solve(EASY).solution
TWO = "".join("." if cell in (0, 2, 5, 11, 14) else digit for cell, digit in enumerate(SOLUTION))


def with_unread_rule(givens, **fields):
    cells = [{"value": int(d), "given": True} if d != "." else {} for d in givens]
    rule = "Digits in the green cells are prime."
    return json.dumps({"size": 9, "grid": STANDARD.in_rows(cells), "ruleset": rule, **fields}).encode()


def test_one_solution_under_the_rules_that_were_read_gives_hints_and_checks(sit_down):
    play = sit_down(with_unread_rule(EASY))
    assert "green cells" in play.session.welcome().text
    assert "r1c1=4" in play("apply").text and play("r1c2=2", "check").heading == "1 mistake"


def test_the_sources_solution_stands_in_and_hints_go_as_far_as_the_rules_that_were_read(sit_down):
    play = sit_down(with_unread_rule(TWO, solution=list(map(int, SOLUTION))))
    assert "r1c1=4" in play("apply").text and "rules that were not read" in play("hint").text
    assert play("r1c3=2", "check").heading == "1 mistake"


@pytest.mark.parametrize("stored", [{}, {"solution": [1] * 81}], ids=["none", "a false one"])
def test_without_a_solution_the_game_is_played_unchecked(sit_down, saves, stored):
    play = sit_down(with_unread_rule(TWO, **stored))
    assert all("rules that were not read" in play(line).text for line in ("hint", "check", "solution"))
    assert "Clash" in play("r1c1=4", "r1c3=2", "r1c6=9", "r2c3=9", "r2c6=9").text
    assert play("r2c6=2").heading == "Solved!" and not play.session.record.mistakes
    assert saves.read(play.session.record.name).game == play.game
    assert "Move 2 of 6" in play("replay", "next").text


def test_a_path_that_needs_the_unread_rules_is_refused_like_a_hint(sit_down):
    session = sit_down(with_unread_rule(TWO)).session
    with pytest.raises(RefusalError) as refusal:
        copy_of("path", session.state, session.reviewer())
    assert "rules that were not read" in session.words.error(refusal.value)


def test_rules_that_were_read_and_allow_nothing_can_still_be_played(sit_down):
    assert sit_down(with_unread_rule("2" + EASY[1:]))("r1c2=7").text.startswith("r1c2=7")


def test_a_clue_whose_relations_allow_what_it_bans_is_refused():
    @dataclass(frozen=True)
    class NoFour:
        cells: tuple = (0,)

        def holds(self, digits):
            return digits != (4,)

        def relations(self):
            return []

    puzzle = replace(workbench.Puzzle(EASY), rules=STANDARD.adding(NoFour()))
    with pytest.raises(WorkbenchError, match="cannot be played: the relations of"):
        supply._game_in(Entry("-", 1, puzzle))
