"""Measure the time and peak memory of books, and build the examples of docs/books whole.

    python benchmarks/books.py [--counts 200,2000]

The exit status is 1 if the time per puzzle grows with the size of a book. It needs a POSIX system.
"""

import argparse
import tempfile
from pathlib import Path

import pypdf
from report_scale import wb

EXAMPLES = Path(__file__).parent.parent / "docs" / "books"
MOST_GROWTH = 1.3
ORDERS = {"standard": [], "killer": ["--variant", "killer"]}


def measure(name: str, *arguments: object, output: Path) -> float:
    """Print a row, and give the CPU time."""
    seconds, peak = wb("print", *arguments, "-o", output)
    pages = len(pypdf.PdfReader(output).pages) if output.exists() else ""
    size = f"{output.stat().st_size / 1e6:.1f}" if output.exists() else ""
    print(f"{name:32}{seconds:8.1f}{peak / 1e6:8.0f}{pages:>8}{size:>8}", flush=True)
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", default="200,2000")
    counts, grows = sorted(map(int, parser.parse_args().counts.split(","))), False
    print(f"{'':32}{'CPU s':>8}{'peak MB':>8}{'pages':>8}{'file MB':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        puzzles, book = Path(scratch, "puzzles.csv"), Path(scratch, "book.pdf")
        for kind, order in ORDERS.items():
            paces = []
            for count in counts:
                wb("generate", "-n", count, *order, "--seed", 1, "--max-seconds", 0, "-o", puzzles)
                paces.append(
                    measure(f"{count:,} {kind}, 6x9", puzzles, "--paper", "6x9", output=book) / count
                )
            grows |= paces[-1] > MOST_GROWTH * paces[0]
        for example in sorted(EXAMPLES.glob("*.toml")):
            output = Path(scratch, "{date}.png") if example.stem == "column" else book
            measure(example.name, "--book", example, output=output)
    return int(grows)


if __name__ == "__main__":
    raise SystemExit(main())
