"""No row depends on where a batch is cut, on how long a slice of time is, or on the number of jobs."""

import json

import pytest
from hypothesis import given, settings, strategies as st

import workbench
from workbench.batch import driver, jobs

PLAIN = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
COMMANDS = ["solve", "check --engines backtracking", "rate", "canon", "dedupe", "convert"]
FORMATS = dict.fromkeys(COMMANDS, "--format csv") | {"explain": "--format jsonl"}
TIMES = ("seconds", "milliseconds")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Standard puzzles, variants, a position and bad lines, in an order that sorting would change."""
    killers, thermos = (
        [str(each.puzzle) for each in workbench.generate(5, size=size, variant=variant, seed=1)]
        for size, variant in ((4, "killer"), (6, "thermo"))
    )
    unread = json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": "Grey cells are odd."})
    plain = [str(workbench.shuffle(PLAIN, seed=seed)) for seed in range(4)]
    odd = [PLAIN[:-1], "9" + PLAIN[1:], "." * 81, unread, PLAIN.replace("6", ".", 1)]
    lines = [line for row in zip(killers, [*plain, PLAIN], thermos, odd, strict=True) for line in row]
    (path := tmp_path_factory.mktemp("driver") / "mixed.txt").write_text(
        "\n".join([*lines, *lines[:4]]) + "\n"
    )
    return path


def untimed(ran):
    rows = ran.rows if ran.out.startswith("source") else map(json.loads, ran.out.splitlines())
    return [{key: value for key, value in row.items() if not key.endswith(TIMES)} for row in rows]


@pytest.mark.parametrize("command", FORMATS)
def test_rows_are_the_same_however_the_work_is_cut(wb, mixed, command):
    def rows(count):
        return untimed(wb(*command.split(), mixed, *FORMATS[command].split(), "--jobs", count))

    expected = rows(1)
    assert len(expected) >= 10
    assert "unsupported" not in {row.get("status") for row in expected}

    @settings(max_examples=5)
    @given(st.sampled_from([0, 1, 10_000]), st.integers(1, 25), st.integers(1, 3))
    def check(milliseconds, batch_rows, count):
        cut = driver._cut
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(jobs, "SLICE_MILLISECONDS", milliseconds)
            patch.setattr(driver, "_cut", lambda batches, _: cut(batches, batch_rows))
            assert rows(count) == expected

    check()
