import pytest

from strategies import LADDERS, Candidate, Ladder, Step, Technique, cell_name
from strategies.proofs.marks import Role
from workbench.game.supply import bundled

STARTERS = [record.game_id for record in bundled()]
NEEDS_NISHIO = "74.6..1.....13.....23.......7..4..62.6.7.38..41..6...7....12...2......3....38...5"


def finish(play, command="hint"):
    """Every reply up to the end of the game."""
    replies = []
    while not play.game.is_solved:
        replies.append(play(command))
        assert len(replies) < 1000
    return replies


def test_a_hint_nudges_then_explains_then_moves(play):
    nudge, reasoning = play("hint"), play("hint")
    assert "r2c6" not in nudge.text and not nudge.marks.placements
    assert "r2c6 is 3" in reasoning.text and reasoning.marks.placements == (Candidate(14, 3),)
    assert not play.game.played
    play("hint")
    assert play.game.state.entries == {Candidate(14, 3)} and play.session.record.hints == 1


def test_a_move_puts_an_old_hint_aside(play):
    assert play("hint", "hint", "r2c6=3", "hint").heading == "Hint"
    assert play("hint", "restart", "hint").heading == "Hint" and not play.game.played


@pytest.mark.parametrize("source", [*STARTERS[::5], NEEDS_NISHIO])
def test_hints_alone_finish_a_puzzle(sit_down, source):
    replies = finish(sit_down(source))
    assert replies[-1].heading == "Solved!" and "Mistakes: 0" in replies[-1].text
    assert any("stronger chains" in reply.text for reply in replies) == (source == NEEDS_NISHIO)


@pytest.mark.parametrize(
    "mess",
    [
        ["r1c2=8", "r1c3=8"],
        ["r1c2-5"],
        ["try r1c2=8", "try r1c3=7"],
        ["try r1c2=5", "r1c3=8"],
        ["try r9c2=1", "candidates off"],
        ["r1c3=8", "try r1c2=5"],
    ],
)
def test_hints_alone_get_out_of_any_mess(play, mess):
    play(*mess)
    assert finish(play)[-1].heading == "Solved!"


def test_after_a_mistake_the_hint_offers_to_roll_back(play):
    reply = play("r2c6=3", "r1c2=8", "r4c4=8", "hint")
    assert "8 in r1c2" in reply.text and reply.wrong == {Candidate(1, 8)} and play.game.played == 3
    play("hint")
    assert play.game.played == 1


@pytest.mark.parametrize("trial", ["r1c2=5", "r9c2=1"])
def test_a_hint_inside_a_trial_says_so_whether_it_is_true_or_not(play, trial):
    assert f"rests on a trial: T1 {trial}" in play(f"try {trial}", "hint").text


def test_without_candidates_singles_are_shown_by_placed_digits(sit_down):
    play = sit_down(ladder=Ladder("naked", ["naked-single"]))
    reply = play("candidates off", "hint", "hint")
    witnesses = [cell for cell, role in reply.marks.cells.items() if role is Role.EXTRA]
    assert sorted(play.game.state.digits[cell] for cell in witnesses) == [1, 2, 4, 5, 6, 7, 8, 9]
    reply = sit_down()("candidates off", "hint", "hint")
    assert reply.heading == "Hidden single" and "rule" in reply.text and not reply.needs_candidates


def test_a_technique_of_ones_own_gives_hints_and_verdicts(sit_down):
    own = Technique("my-trick", lambda position: [Step("my-trick", eliminations=(Candidate(1, 8),))])
    play = sit_down(ladder=Ladder("mine", [own, *LADDERS["classic"].techniques]))
    assert play("hint", "hint").heading == "My trick"
    assert play("hint", "replay").heading == "My trick (hint)"


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["r2c6=3"], "Naked single"),
        (["r1c2=5"], "Hidden single"),
        (["r1c2=8"], "Mistake"),
        (["r1c2-5"], "Mistake"),
        (["r1c2=8", "r2c6=3"], "Naked single"),
        (["r1c2=8", "r1c2=5"], "Hidden single"),
        (["r7c5=4"], "Naked quad and Hidden single"),
        (["r9c7=2"], "Guess"),
        (["try r1c2=8", "fail"], "Trial refuted"),
        (["try r9c2=1", "fail"], "Guess"),
        (["try r1c2=5", "fail"], "Mistake"),
    ],
)
def test_replay_judges_a_move(play, lines, verdict):
    reply = play(*lines, "replay", "last")
    assert reply.heading == verdict and (reply.marks.placements or reply.marks.eliminations)


@pytest.mark.parametrize("source", [STARTERS[5], STARTERS[11], STARTERS[16]])
def test_a_player_who_follows_the_ladder_never_guesses(sit_down, source):
    play = sit_down(source)
    steps = list(LADDERS["classic"].steps(play.game.state.position))
    for step in steps:
        play(step.effects[0].replace("<>", "-"))
        verdict = play("replay", "last")
        assert verdict.tone == "good", step
        play("leave", *(effect.replace("<>", "-") for effect in step.effects[1:]))
    assert play.game.is_solved


def test_a_placement_may_rest_on_eliminations_that_were_never_made(sit_down):
    play = sit_down(STARTERS[6])
    for step in LADDERS["classic"].steps(play.game.state.position):
        for cell, digit in step.placements:
            play(f"{cell_name(cell)}={digit}")
    moves = play("copy moves").to_copy
    assert "and Naked single]" in moves or "and Hidden single]" in moves
    assert "[guess]" not in moves
