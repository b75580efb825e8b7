"""Measure what `wb explain --shortest` and `--key-steps` save, on a table with the columns `puzzle` and `er`.

python benchmarks/shortening.py ratings.csv [--each N] [--ladder NAME]
"""

import argparse
import csv
import statistics
import time
from pathlib import Path

from workbench import Wording, solution_path
from workbench.explaining.transcripts import as_text

RATINGS = ("7.2", "8.5", "9.0")
ENGLISH = Wording("en")


def measure(puzzle: str, ladder: str) -> dict[str, float]:
    plain, began = solution_path(puzzle, ladder=ladder), time.process_time()
    short = solution_path(puzzle, ladder=ladder, shortest=True, time_limit=None)
    return {
        "seconds": time.process_time() - began,
        "key steps": len(plain.key_steps),
        "shortest": len(short.key_steps),
        "words": len(as_text(plain, ENGLISH).split()),
        "folded": len(as_text(plain, ENGLISH, key_steps=True).split()),
        "both": len(as_text(short, ENGLISH, key_steps=True).split()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--each", type=int, default=9, help="how many puzzles of each rating")
    parser.add_argument("--ladder", default="classic")
    arguments = parser.parse_args()
    with arguments.table.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    for er in RATINGS:
        puzzles = [row["puzzle"] for row in rows if row["er"] == er][: arguments.each]
        results = [measure(puzzle, arguments.ladder) for puzzle in puzzles]
        medians = (f"{name} {statistics.median(r[name] for r in results):.1f}" for name in results[0])
        print(f"ER {er}, medians of {len(results)}: {', '.join(medians)}", flush=True)


if __name__ == "__main__":
    main()
