import re
from functools import cached_property
from typing import NamedTuple

import pypdf
import pytest


class Word(NamedTuple):
    text: str
    x: float
    y: float
    size: float


class Grid(NamedTuple):
    caption: list  # the texts on the line above it
    side: float
    cells: str
    candidates: set  # of cells and digits
    under: list  # the texts that follow it


def _operations(page):
    """ReportLab writes only numbers, names and strings, and pypdf's own parser is slow."""
    values = []
    for token in re.findall(rb"\((?:\\.|[^\\)])*\)|\S+", page.get_contents().get_data()):
        if token[:1].isalpha():
            yield values, token
            values = []
        else:
            values.append(token)


def _unescaped(string):
    return re.sub(rb"\\([()])", rb"\1", string[1:-1]).decode("unicode_escape")


class Printed:
    """A page, read back from its drawing operations."""

    def __init__(self, page):
        self._page = page
        self.size = round(float(page.mediabox.width), 1), round(float(page.mediabox.height), 1)
        self.words, self.line_widths, self.points, self._rulings = [], set(), [], []
        self.fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
        path, at, size = [], None, None
        for values, operator in _operations(page):
            if operator in (b"m", b"l"):
                path.append((float(values[0]), float(values[1])))
            elif operator == b"w":
                width = float(values[0])
            elif operator in (b"S", b"B", b"B*"):
                self.line_widths.add(width)
                self.points += path
                self._note_ruling(path, width)
                path = []
            elif operator in (b"f", b"f*", b"n"):
                path = []
            elif operator == b"Tm":
                at = float(values[4]), float(values[5])
            elif operator == b"Tf":
                size = float(values[1])
            elif operator == b"Tj":
                self.words.append(Word(_unescaped(values[0]), *at, size))

    @cached_property
    def text(self):
        return " ".join(self._page.extract_text().split())

    def _note_ruling(self, path, width):
        """The thin lines of a grid all have the same length."""
        ends = zip(path[::2], path[1::2], strict=False)
        lengths = [abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in ends]
        is_first = not self._rulings or self._rulings[-1][0] != len(self.words)
        if len(lengths) >= 10 and max(lengths) - min(lengths) < 0.01 < lengths[0] - 40 and is_first:
            left, top = min(x for x, _ in path) + width / 2, max(y for _, y in path) - width / 2
            self._rulings.append((len(self.words), left, top, lengths[0] - width, len(lengths) // 2 - 1))

    @cached_property
    def grids(self):
        grids, start = [], 0
        for (first, left, top, side, size), end in zip(
            self._rulings, [*(each[0] for each in self._rulings[1:]), None], strict=False
        ):
            cell, cells, candidates = side / size, ["."] * size**2, set()
            inside = [w for w in self.words[first:end] if 0 < w.x - left < side and 0 < top - w.y < side]
            for word in inside:
                index = int((top - word.y) / cell) * size + int((word.x - left) / cell)
                if word.size > cell / 2:
                    cells[index] = word.text
                else:
                    candidates.add((index, int(word.text)))
            under = [word.text for word in self.words[first:end] if word not in inside]
            above = [word.text for word in self.words[start:first] if word.y == self.words[first - 1].y]
            grids.append(Grid(above, side, "".join(cells), candidates, under))
            start = first
        return grids


@pytest.fixture(scope="session")
def printed():
    return lambda file: [Printed(page) for page in pypdf.PdfReader(file).pages]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "book.pdf"


@pytest.fixture(scope="session")
def stock(data):
    """An expert, a hardcore, three beginner's and an advanced puzzle, each with its ID."""
    return data / "books" / "stock.txt"


@pytest.fixture
def book_file(tmp_path):
    def write(text):
        (path := tmp_path / "book.toml").write_text(text, encoding="utf-8")
        return path

    return write
