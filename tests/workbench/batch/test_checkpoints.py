import errno
import hashlib
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from workbench.batch.checkpoints import Draft, Plan
from workbench.batch.parquet_layout import ParquetLayout
from workbench.formats.sources import Sources

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture(autouse=True)
def _puzzles(tmp_path, monkeypatch, rated):
    """A bad entry, which only the first part of a run sees, and half a second of work."""
    monkeypatch.chdir(tmp_path)
    puzzles = ["." * 81, *[row["puzzle"] for row in rated if float(row["er"]) < 7.5] * 20]
    Path("in.csv").write_text("id,puzzle\n" + "".join(f"{n},{text}\n" for n, text in enumerate(puzzles)))


def drafts():
    return sorted(path.name for path in Path().glob(".*"))


def fill_the_disk(spawn, *arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    with spawn("rate", "in.csv", *arguments, preexec_fn=limit) as process:
        return process.stderr.read(), process.wait()


@pytest.mark.parametrize(
    ("stop", "name", "options"),
    [
        ("SIGINT", "out.csv", "--min-er 2"),
        ("SIGTERM", "out.jsonl", ""),
        ("SIGKILL", "out.parquet", "--keep-columns"),
        ("SIGKILL", "out.txt", ""),
    ],
)
def test_a_stopped_run_goes_on_to_the_same_bytes(wb, spawn, stop, name, options):
    command = ["rate", "in.csv", *options.split(), "-o"]
    Path(name).write_text("precious")
    with spawn(*command, name, "-j1") as process:
        while not Path(f".{name}.checkpoint").exists():
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(getattr(signal, stop))
        assert ("--resume" in process.stderr.read()) == (stop != "SIGKILL")
    assert Path(name).read_text() == "precious"
    with Path(f".{name}.partial").open("ab") as draft:
        draft.write(b"half a row")
    resumed = wb(*command, name, "--resume")
    assert "resuming after" in resumed.err
    assert resumed.status == wb(*command, f"whole-{name}").status == 1
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()
    assert drafts() == []


def test_a_full_disk_is_an_error_that_can_be_resumed(wb, spawn):
    message, status = fill_the_disk(spawn, "-o", "out.csv")
    assert (status, Path("out.csv").exists()) == (2, False)
    assert "cannot write out.csv" in message
    assert "--resume" in message
    assert "resuming after" in wb("rate", "in.csv", "-o", "out.csv", "--resume").err
    assert Path("out.csv").read_text() == wb("rate", "in.csv", "--format", "csv").out


def test_a_disk_that_fills_while_packing_loses_no_work(wb, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(ParquetLayout, "pack", no_space)
        assert "No space left" in wb("rate", "in.csv", "-o", "out.parquet").err
    entries = len(Path("in.csv").read_text().splitlines()) - 1
    assert f"resuming after {entries:,} " in wb("rate", "in.csv", "-o", "out.parquet", "--resume").err
    assert drafts() == []


@pytest.fixture
def unfinished(data):
    """What the first release left of a run over three puzzles."""
    for name in ("three.txt", "three.csv.partial", "three.csv.checkpoint"):
        shutil.copy(data / "results" / name, name if name == "three.txt" else f".{name}")
    return ["rate", "three.txt", "-o", "three.csv", "--resume"]


@pytest.mark.parametrize("release", ["0.1.0", "0.0.1"])
def test_a_checkpoint_of_version_1_resumes_in_any_release(wb, unfinished, release):
    checkpoint = Path(".three.csv.checkpoint")
    checkpoint.write_text(checkpoint.read_text().replace("0.1.0", release))
    assert "resuming after 2 entries" in wb(*unfinished, "--jobs", "3").err
    rows = wb("rate", "three.txt", "--format", "csv").out.splitlines()
    assert Path("three.csv").read_text().splitlines() == [",".join(row.split(",")[:30]) for row in rows]


def test_a_checkpoint_of_version_2_resumes(wb, data, unfinished):
    for suffix in ("partial", "checkpoint"):
        shutil.copy(data / "results" / f"solved.csv.{suffix}", f".solved.csv.{suffix}")
    command = ["three.txt", "--time-limit", "5", "--format", "csv"]
    assert "it was begun by wb solve" in wb("check", *command, "-o", "solved.csv", "--resume").err
    assert "resuming after 1 " in wb("solve", *command, "-o", "solved.csv", "--resume").err
    assert Path("solved.csv").read_text() == wb("solve", *command).out


@pytest.mark.parametrize(
    "command",
    ["solve --all", "check --engines backtracking --format jsonl", "canon", "convert --seed 1 --format json",
     "dedupe --format csv", "explain --format jsonl --no-text", "rate --format line",
     "score --each --format csv"],
)  # fmt: skip
def test_every_command_with_a_row_for_each_entry_resumes(wb, monkeypatch, rated, command):
    def add_twice(self, data, tally, add=Draft.add):
        add(self, data, tally)
        if tally.entries > 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    text = f"{rated[0]['puzzle']}\n1.3....2.1....4.\n{'1' * 80}\n"
    replies = "puzzle,prediction\n" + text.replace("\n", ",r1c1=1\n")
    Path("a.txt").write_text(replies if command.startswith("score") else text)
    words = [*command.split(), "a.txt", "a.txt", "a.txt"]
    with monkeypatch.context() as patch:
        patch.setattr(Draft, "add", add_twice)
        assert wb(*words, "-o", "out.txt").status == 2
    resumed = wb(*words, "-o", "out.txt", "--resume")
    assert (resumed.status, "resuming after 3 entries" in resumed.err) == (1, True)
    assert Path("out.txt").read_text() == wb(*words).out


def test_a_draft_from_before_variants_were_read_keeps_its_columns(wb, unfinished):
    source, checkpoint = Path("three.txt"), Path(".three.csv.checkpoint")
    before = hashlib.sha256(source.read_bytes()).hexdigest()
    source.write_bytes(source.read_bytes() + b"1.3....2.1....4.\n")
    checkpoint.write_text(
        checkpoint.read_text().replace(before, hashlib.sha256(source.read_bytes()).hexdigest())
    )
    assert "resuming after 2 entries" in wb(*unfinished).err
    lines = Path("three.csv").read_text().splitlines()
    assert len(lines) == 5 and {line.count(",") for line in lines} == {29}


def test_a_draft_with_the_columns_of_variants_keeps_them_too(wb, monkeypatch):
    def add_once(self, data, tally, add=Draft.add):
        add(self, data, tally)
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("small.txt").write_text("1.3....2.1....4.\n")
    with monkeypatch.context() as patch:
        patch.setattr(Draft, "add", add_once)
        wb("rate", "small.txt", "small.txt", "-o", "out.csv")
    assert "resuming after 1 " in wb("rate", "small.txt", "small.txt", "-o", "out.csv", "--resume").err
    assert Path("out.csv").read_text() == wb("rate", "small.txt", "small.txt", "--format", "csv").out


def test_a_graded_draft_goes_on_without_the_columns_that_came_later(wb, data, unfinished):
    for suffix in ("partial", "checkpoint"):
        shutil.copy(data / "results" / f"graded.csv.{suffix}", f".graded.csv.{suffix}")
    resumed = wb("rate", "three.txt", "1.3....2.1....4.", "--grade", "-o", "graded.csv", "--resume")
    lines = Path("graded.csv").read_text().splitlines()
    assert "resuming after 3 entries" in resumed.err and lines[0].endswith(",xyz-wing,trial,grade")
    assert len(lines) == 5 and {line.count(",") for line in lines} == {48}


def test_a_plan_does_not_grow_with_the_puzzles_that_are_given_directly():
    def plan(last):
        return Plan("rate", [*(["argument", str(n)] for n in range(999)), ["argument", last]], [], [])

    assert len(plan("a").inputs) == 1
    assert plan("a").difference_from(Plan("rate", plan("a").inputs, [], [])) == ""
    assert plan("a").difference_from(plan("b")) == "the input argument changed"


@pytest.mark.parametrize(
    ("edit", "options", "cause"),
    [
        (("three.txt", "74.6", "74.."), "", "the input three.txt changed"),
        (None, "in.csv", "the input changed"),
        (None, "--ladder se", "the options changed"),
        (None, "--time-limit 5", "the options changed"),
        (None, "--format jsonl", "the options changed"),
        ((".three.csv.partial", "beginner", "advanced"), "", "is damaged"),
        ((".three.csv.checkpoint", "}", ""), "", "is damaged"),
        ((".three.csv.checkpoint", '"version": 1', '"version": 3'), "", "up to 2, not 3"),
        ((".three.csv.checkpoint", "x-wing", "nishio"), "", "techniques changed"),
    ],
)
def test_a_change_is_refused_and_nothing_is_lost(wb, unfinished, edit, options, cause):
    if edit:
        Path(edit[0]).write_text(Path(edit[0]).read_text().replace(*edit[1:]))
    before = {name: Path(name).read_bytes() for name in drafts()}
    ran = wb(*unfinished, *options.split())
    assert ran.status == 2
    assert cause in ran.err
    assert {name: Path(name).read_bytes() for name in drafts()} == before


def test_without_the_flag_or_a_checkpoint_a_run_starts_afresh(wb, unfinished):
    assert "starting three.csv again" in wb(*unfinished[:-1]).err
    first = Path("three.csv").read_text()
    assert "starts from the beginning" in wb(*unfinished).err
    assert Path("three.csv").read_text() == first
    assert len(first.splitlines()) == 4


@pytest.mark.parametrize("arguments", ["in.csv --format csv", "- -o out.csv", "in.csv -o out --format text"])
def test_what_cannot_be_resumed_says_so(wb, arguments):
    assert "--resume needs" in wb("rate", *arguments.split(), "--resume").err


def test_two_runs_cannot_share_an_output(wb):
    first = Draft(Path("out.csv").resolve(), Plan("rate", [], [], []))
    assert "another run is writing" in wb("rate", "in.csv", "-o", "out.csv").err
    first.discard()


def test_a_gap_in_a_list_keeps_the_digest_that_stored_checkpoints_have():
    digest = "4c819bf091dd41f31031e4fa155dd413f68f641f734758efbca325201aaf22cb"
    assert Sources([None, "." * 81]).fingerprints()[0] == ("argument", digest)
