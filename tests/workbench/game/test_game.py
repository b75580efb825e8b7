import tempfile
from pathlib import Path

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from strategies import PEERS, Candidate
from workbench.game.events import Action, Hinted, Move
from workbench.game.refusals import RefusalError
from workbench.game.saves import SavedGame, Saves
from workbench.game.supply import bundled

picks = st.integers(0, 1000)


def pick(options, number):
    return sorted(options)[number % len(options)]


@settings(max_examples=30, stateful_step_count=30)
class Games(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = bundled()[5].game
        self.folder = tempfile.TemporaryDirectory()

    def teardown(self):
        self.folder.cleanup()

    def play(self, action, candidate):
        self.game = self.game.play(Move(action, candidate))

    @rule(action=st.sampled_from(Action), cell=st.integers(0, 80), digit=st.integers(1, 9))
    def anything_is_played_or_refused(self, action, cell, digit):
        before = self.game
        try:
            self.play(action, Candidate(cell, digit))
        except RefusalError:
            return
        assert self.game.state != before.state == self.game.undo().state

    @rule(action=st.sampled_from([Action.PLACE, Action.STRIKE, Action.TRY]), number=picks)
    def use_a_candidate(self, action, number):
        self.play(action, pick(list(self.game.state.position), number))

    @rule(number=picks)
    def take_a_hint(self, number):
        doomed = pick(list(self.game.state.position), number)
        self.game = self.game.play(Hinted("x-wing", (), (doomed,)))
        assert doomed not in self.game.state.position

    @precondition(lambda self: self.game.state.struck)
    @rule(number=picks)
    def restore(self, number):
        self.play(Action.RESTORE, pick(self.game.state.struck, number))

    @precondition(lambda self: self.game.state.trials)
    @rule(action=st.sampled_from([Action.FAIL, Action.WITHDRAW]))
    def the_end_of_a_trial_restores_exactly(self, action):
        game = self.game
        tried, depth = game.state.trials[-1].candidate, len(game.state.trials)
        before = next(state for state in game.states[game.played :: -1] if len(state.trials) < depth)
        self.play(action, tried)
        assert self.game.state == (before.after(Move(Action.STRIKE, tried)) if action == "fail" else before)

    @precondition(lambda self: self.game.played)
    @rule()
    def redo_reverses_undo(self):
        assert self.game.undo().redo() == self.game
        self.game = self.game.undo()

    @precondition(lambda self: self.game.played < len(self.game.events) and not self.game.restarted_from)
    @rule()
    def undo_reverses_redo(self):
        assert self.game.redo().undo() == self.game
        self.game = self.game.redo()

    @precondition(lambda self: self.game.played)
    @rule(stay=st.booleans())
    def redo_reverses_restart(self, stay):
        restarted = self.game.restart()
        assert restarted.state.position == self.game.puzzle.position
        assert restarted.redo() == self.game
        assert restarted.redo_all().state == self.game.states[-1]
        self.game = restarted if stay else self.game

    @precondition(lambda self: self.game.mistakes_in(self.game.state))
    @rule()
    def rolling_back_stops_just_before_a_mistake(self):
        self.game = game = self.game.roll_back()
        assert not game.mistakes_in(game.state) and game.mistakes_in(game.redo().state)

    @rule()
    def saves_round_trip(self):
        saves, record = Saves(Path(self.folder.name)), SavedGame(self.game, seconds=12.5, hints=3)
        saves.write(record)
        loaded = saves.read(record.name)
        assert loaded == record and loaded.game.states == self.game.states
        self.game = loaded.game

    @invariant()
    def candidates_are_what_the_digits_allow_less_the_struck(self):
        state = self.game.state
        assert all(given in (".", str(state.digits[c])) for c, given in enumerate(state.puzzle.givens))
        for cell in (cell for cell in range(81) if not state.digits[cell]):
            gone = {state.digits[peer] for peer in PEERS[cell]} | {d for c, d in state.struck if c == cell}
            assert state.position.candidates[cell] == set(range(1, 10)) - gone


TestGames = Games.TestCase


@pytest.mark.parametrize(
    ("lines", "played"),
    [
        (["r1c2=5", "r1c3-8", "r2c6=3", "undo r1c2"], 0),
        (["r1c2=5", "r1c3-8", "r2c6=3", "undo r1c3-8"], 1),
        (["r1c2=5", "r1c2=0", "r1c2=5", "r2c6=3", "undo r1c2"], 2),
        (["r1c2=5", "r1c3-8", "undo", "undo", "redo all"], 2),
        (["r1c2=5", "r1c3-8", "r2c6=3", "undo", "restart", "redo"], 2),
        (["r2c6=3", "r1c2=8", "r4c4=8", "r1c3-7", "rollback"], 1),
        pytest.param(["r1c2=8", "r1c2=5", "r1c3-7", "r2c6=3", "rollback"], 2, id="a corrected mistake"),
        pytest.param(["r2c6=3", "try r1c2=5", "fail", "rollback"], 2, id="a true trial declared failed"),
    ],
)
def test_history(play, lines, played):
    assert play(*lines).tone != "bad"
    assert play.game.played == played


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["r1c1=3"], "r1c1 is a given."),
        (["r1c1=0"], "r1c1 is a given."),
        (["r1c2=0"], "r1c2 is empty."),
        (["r1c2-1"], "1 is not a candidate in r1c2."),
        (["r1c2+5"], "5 is not struck in r1c2."),
        (["try r1c2=5", "r1c2=8"], "r1c2 holds a trial."),
        (["fail"], "No trial is open."),
        (["undo"], "nothing to undo"),
        (["undo r1c2"], "no such entry"),
        (["redo all"], "nothing to redo"),
        (["rollback"], "no mistake"),
        (["replay"], "no moves"),
        (["next"], "only in a replay"),
        (["r0c2=5"], "is not a move"),
        (["r1c2-58"], "is not a move"),
        (["hnit"], "Did you mean hint?"),
        (["row 10"], "Write it as: row 1-9"),
        (["\x1b[2J"], '"\\x1b[2J" is not a command'),
        (["open no-such-file.txt"], "no such file"),
        (["resume ../../x"], "no saved game"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(play, lines, reason):
    play("time", *lines[:-1])
    before, reply = play.game, play(lines[-1])
    assert reason in reply.text and reply.tone == "bad" and play.game == before


def test_trials_nest_and_show_contradictions(play):
    reply = play("try r1c3=7", "try r1c2=8")
    assert "T1 r1c3=7, T2 r1c2=8" in reply.text and "box 1 has no place for 5" in reply.text
    assert "No mistakes" in play("check").text
    play("fail")
    assert play("r1c2").text == "r1c2: candidates 5; struck 8"
    play("withdraw")
    assert play.game.state == play.game.states[0]


def test_the_timer_runs_only_while_there_is_something_to_solve(play):
    moment = [0]
    play.session.timer = type(play.session.timer)(lambda: moment[0])
    play.session.record.seconds = 0
    for line, seconds in [("r1c2=5", 10), ("replay", 500), ("leave", 55), ("edit", 500), ("leave", 0)]:
        play(line)
        moment[0] += seconds
    assert play("time").text == "1:05"
