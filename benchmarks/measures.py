"""Check `wb rate --measure` against published values and, given SHC, time the two side by side.

    python benchmarks/measures.py FOLDER [--shc SHC.jar]

docs/performance.md describes the folder and the method. The exit status is 1 if a check misses its bar.
"""

import argparse
import csv
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from speed import Bench, Program, run, wb

import workbench
from strategies.measures import MEASURES

BARS = {"te": 1, "b": 1, "w": 0.99, "bxb": 1, "backdoor": 1}
VERBS = {"te": "TE-depth", "b": "B", "bxb": "BxB"}
LEAST_SECONDS = 2


def agrees(path: Path, every: int) -> Iterator[bool]:
    published = pd.read_csv(path)
    for id_, bar in BARS.items():
        if (column := MEASURES[id_].column) in published:
            rows = published.dropna(subset=column)[:: every if id_ in ("w", "bxb") else 1]
            found = workbench.rate_many(list(rows["puzzle"]), measure=id_, er=False)[column].set_axis(
                rows.index
            )
            differing = rows[(found != rows[column]).fillna(True)]
            passed = 1 - len(differing) / len(rows) >= bar
            matches = f"{len(rows) - len(differing)} of {len(rows)}"
            print(f"{'ok  ' if passed else 'FAIL'} {path.name}: {id_}: {matches}", flush=True)
            for index, row in differing.head(20).iterrows():
                print(f"         {row['puzzle']}: {found[index]}, published as {row[column]:.0f}")
            yield passed


def workloads(folder: Path) -> Iterator[tuple[str, str, list[str]]]:
    """A measure, a name and some puzzles, which take SHC about a quarter of a minute."""
    ordinary, chosen = (pd.read_csv(folder / name) for name in ("cbg-000.csv", "measures.csv"))

    def spread(condition: str, count: int) -> list[str]:
        puzzles = list(chosen.query(condition)["puzzle"])
        return puzzles[:: max(1, len(puzzles) // count)][:count]

    yield "te", "cbg-000", list(ordinary["puzzle"][:10_000])
    yield "te", "depth 2", spread("te_depth == 2", 375)
    yield "te", "depth 3", spread("te_depth == 3", 101)
    yield "b", "cbg-000", list(ordinary["puzzle"][:1000])
    yield "b", "B 5 to 7", spread("5 <= b <= 7", 50)
    yield "bxb", "BxB 1 to 5", spread("bxb <= 5", 5)
    yield "bxb", "BxB 6 and 7", spread("6 <= bxb <= 7", 2)


def shc(jar: Path, verb: str) -> Program:
    def classify(puzzles: Path):
        output, lengths = puzzles.with_suffix(".shc"), [] if verb == "TE-depth" else ["-max-length", "14"]
        command = ["java", "-jar", str(jar), verb, *lengths, "-input", str(puzzles), "-output", str(output)]
        return run(command, puzzles)._replace(output=output)

    return classify


def seconds_each(program: Program, puzzles: list[str], bench: Bench) -> tuple[float, list[str]]:
    """CPU time a puzzle, less the start-up, and the lines of output. A short run is made longer."""
    start_up = min(program(bench.one).cpu for _ in range(2))
    result, lines = program(bench.file("puzzles", puzzles)), len(puzzles)
    output = result.output.read_text().splitlines()
    if (spent := max(result.cpu - start_up, 0.1)) < LEAST_SECONDS:
        lines *= round(LEAST_SECONDS / spent)
        result = program(bench.file("puzzles", puzzles, lines))
    return (result.cpu - start_up) / lines, output


def race(folder: Path, jar: Path, bench: Bench) -> None:
    for id_, name, puzzles in workloads(folder):
        theirs, said = seconds_each(shc(jar, VERBS[id_]), puzzles, bench)
        for more in ([], ["--without", "forcing-chain"])[: 2 if name == "cbg-000" else 1]:
            command = wb("rate", "--measure", id_, "--no-er", "--format", "csv", "-j1", *more)
            ours, table = seconds_each(command, puzzles, bench)
            values = [row[MEASURES[id_].column] for row in csv.DictReader(table)]
            same = sum(a == b for a, b in zip(values, said[1:], strict=False))
            print(
                f"{id_}, {' '.join([name, *more])}: {ours * 1000:.3g} ms against {theirs * 1000:,.1f} ms, "
                f"{theirs / ours:.0f}x; the same for {same} of {len(puzzles)}",
                flush=True,
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shc", type=Path, help="time this instead of checking")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="check only every Nth W and BxB")
    options = parser.parse_args()
    public = options.folder / "public"
    if options.shc:
        with tempfile.TemporaryDirectory() as scratch:
            race(public, options.shc.resolve(), Bench(Path(scratch), 1))
        return 0
    checks = [ok for name in ("measures.csv", "cbg-000.csv") for ok in agrees(public / name, options.every)]
    return int(not all(checks))


if __name__ == "__main__":
    sys.exit(main())
