"""The `se` ladder against Sudoku Explainer's own solve paths."""

from pathlib import Path

import pytest

from strategies import LADDERS, Position

TRACES = (Path(__file__).parents[2] / "data" / "se-traces.txt").read_text().split("puzzle ")[1:]


@pytest.mark.parametrize("trace", TRACES, ids=lambda trace: trace[82:].split("/")[0])
def test_every_step_is_the_same(trace):
    head, *lines = trace.strip().split("\n")
    fields = (line.split("\t") for line in lines)
    expected = [
        (float(difficulty), length, set(effects.split())) for difficulty, _, length, effects in fields
    ]
    steps = LADDERS["se"].steps(Position.from_digits(head[:81]))
    assert [
        (s.difficulty, str(s.chain.length) if s.chain else "-", set(s.effects)) for s in steps
    ] == expected
