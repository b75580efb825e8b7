"""Measure the time and peak memory of `wb dataset` on a million random puzzles.

    python benchmarks/dataset_scale.py [--count 1000000] [--puzzles FILE]

A file of puzzles, one a line, saves generating them. To show that memory follows the classes and not
the rows, it also builds from a fiftieth of the puzzles, once alone and once five times over. The exit
status is 1 if those repeats take a quarter more memory. It needs a POSIX system.
"""

import argparse
import itertools
import json
import tempfile
import time
from pathlib import Path

from report_scale import wb

MOST_GROWTH = 1.25


def build(*sources: Path) -> int:
    """Print a row, and give the peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        seconds, peak = wb("dataset", *sources, "-o", folder, "--stratify", "er", "--augment", 1)
        counts = json.loads(Path(folder, "dataset.json").read_text())["counts"]
    figures = f"{seconds:8.1f}{time.monotonic() - started:8.1f}{peak / 1e6:8.0f}"
    print(f"{counts['entries']:10,}{counts['classes']:10,}{figures}", flush=True)
    return peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--puzzles", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        puzzles, few = options.puzzles or Path(scratch, "all.txt"), Path(scratch, "few.txt")
        if not options.puzzles:
            wb("generate", "-n", options.count, "--seed", 1, "--max-seconds", 0, "-o", puzzles)
        with puzzles.open() as lines:
            few.write_text("".join(itertools.islice(lines, options.count // 50)))
        print(f"{'entries':>10}{'classes':>10}{'CPU s':>8}{'wall s':>8}{'MB':>8}")
        build(puzzles)
        alone, repeated = build(few), build(*[few] * 5)
    return int(repeated > MOST_GROWTH * alone)


if __name__ == "__main__":
    raise SystemExit(main())
