"""The grids in an answer to a known puzzle, as rows, in a table, in LaTeX or on one line."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from strategies.rules import SYMBOLS

from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from .answers import ANSWER, answer_text, laid_over, parse_cells, signs_of
from .grid_rows import BARS, NUMERALS, ROW_WORDS, undecorated, without_label

_BREAK = re.compile(
    r"\\\\(?:\[\w+\])?|\\n(?![a-z])|<br ?/?>|</tr>|[\])}\"'] ?, ?(?=[\[({\"'])|;| / "
    r"|[.,:] (?=[Rr](?:ow)? ?[0-9]{1,2} ?[:=])"
)
MARKUP = re.compile(
    r"\\begin\{\w+\*?\}(?:\{(?:[lcr|@ ]|\*\{[0-9]+\}\{[lcr|]+\})*\})?|\\(?:end|(?:text|cell)?color)\{\w+\*?\}"
    r"|\\[a-zA-Z]+|<[/|]?[a-zA-Z][^<>]{0,80}>"
)
_REMARK = re.compile(r"(?<=[0-9A-Z\]*|,]) +(?:\(|#|//|<?[-—←→]+>? ?)\s?(?:[^\W\d_]{2}|[✓✔✅]).*")
_PROSE = re.compile(r":|[A-Za-z][a-z]+|[\u4e00-\u9fff]")
_NUMBERING = re.compile(r"[^\w.]{0,3}([0-9]{1,2})(?:[):]|\.(?= ))")
_SEPARATORS = str.maketrans(
    dict.fromkeys(BARS + "!,&[](){}*`$\"'+=:\t\r\\>~、。✓✔✅\ufe0f#", " ") | dict.fromkeys("_·?□", ".")
)
_BORDER = re.compile(r"[\W_]*(?:(?<=```)\w+\s*)?")
_WORD = re.compile(r"[0-9A-Za-z.]{6,}")
_FIGURES = re.compile(r"[0-9](?:[ ,|/-]{0,3}[0-9])+")


class Grid(NamedTuple):
    signs: str  # as `Puzzle.givens` has them, for the cells of the grid
    first: int  # line
    last: int


class GridFinder:
    """This finds grids that have the shape and the symbols of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, rules = puzzle, puzzle.rules
        self.givens = puzzle.grid_givens
        self._signs = frozenset(f"{puzzle.symbols}{puzzle.symbols.swapcase()}0123456789xX.- ")
        self.widths = [rules.columns] * rules.rows
        for row, _ in rules.holes:
            self.widths[row] -= 1

    def has_grid(self, text: str) -> bool:
        lines = text.split("\n")
        return bool(
            next(self.grids(lines), None) or self.bare(text) or self.labelled_rows(lines, self.givens)
        )

    def bare(self, text: str) -> str | None:
        """Read a text that is nothing but an answer, such as a digit for each empty cell."""
        if len(text) < 20 * len(self.givens):
            with contextlib.suppress(WorkbenchError):
                return parse_cells(self._puzzle, answer_text(text.strip())) if text.strip() else None
        return None

    def grids(self, lines: list[str]) -> Iterator[Grid]:
        """Yield those that say more than the puzzle does, from the last to the first."""
        for grid in self.all_grids(lines):
            signs = laid_over(grid.signs, self.givens)
            is_checklist = signs.startswith("123") and len(set(self._puzzle.rules.in_rows(signs))) == 1
            if (signs != self.givens or "." not in signs) and not is_checklist:
                yield grid._replace(signs=signs)

    def all_grids(self, lines: list[str]) -> Iterator[Grid]:
        """Yield them from the last to the first."""
        rows: list[list[str]] = []  # of the grid that is being read, from the bottom up
        count, last = len(self.widths), 0
        for number in reversed(range(len(lines))):
            for part in reversed(_parts_of(lines[number])):
                row = self._row_in(part, count - 1 - len(rows))
                if row is None and rows and not _BORDER.fullmatch(part):
                    rows = []
                    row = self._row_in(part, count - 1)
                if row and not rows and self._names_columns(row):
                    continue
                if row is None:
                    yield from (Grid(signs, number, number) for signs in self._on_one_line(part))
                    continue
                last = last if rows else number
                rows.append(row)
                if len(rows) == count:
                    if signs := self._spelled([sign for row in reversed(rows) for sign in row]):
                        yield Grid(signs, number, last)
                    rows = []

    def _names_columns(self, row: list[str]) -> bool:
        """Tell whether a line under a grid counts up, and cannot be its last row."""
        signs = signs_of(row, self._puzzle)
        return SYMBOLS.startswith(signs) and not re.fullmatch(self.givens[-len(signs) :], signs)

    def _row_in(self, line: str, row: int) -> list[str] | None:
        """Return a line's cells, if it can be a certain row of the grid."""
        width, rules = self.widths[row], self._puzzle.rules
        if len(line) < width or "---" in line:
            return None
        if len(words := line.split()) == width and line.isascii() and "".join(words).isdigit():
            return words
        for text in self._readings(line, row):
            words = text.translate(_SEPARATORS).split()
            if not self._signs.issuperset(joined := "".join(words)):
                continue
            if len(words) == width and (len(joined) == width or rules.size > 9):
                return words
            if len(joined) == width:
                return list(joined)
            if len(joined) == rules.columns:  # with a blank for each hole
                return [sign for column, sign in enumerate(joined) if (row, column) not in rules.holes]
        return None

    def _readings(self, line: str, row: int) -> Iterator[str]:
        """Yield the line, and what is left of it without a label, a remark or a table's empty cells."""
        if (numbering := _NUMBERING.match(line)) and int(numbering[1]) == row + 1:
            yield line[numbering.end() :]
        yield line
        if not any(map(str.isalnum, line)):
            return
        line = _REMARK.sub("", line[-1000:]).rstrip(" .")
        if label := ROW_WORDS.match(line):
            if _row_number(label) not in (row, row + 1):  # they may count from 0
                return
            line = re.sub(r"^[ *]*(?:is|becomes|是|为|-|–|→)", "", line[label.end() :])
        elif label := re.match(rf"\W{{0,9}}(?:{row + 1}|(?:Row )?{chr(ord('A') + row)})\b[ *]*[|:│ ]", line):
            yield line[label.end() :]
        yield line
        if without_label(line).lstrip(" |")[:1].isdigit():
            yield undecorated(line)
        if not row:  # it may follow the words that introduce it
            yield _PROSE.split(line)[-1]
        elif row == len(self.widths) - 1:
            yield _PROSE.split(line)[0].rstrip(" .")
        if line.count("|") > self.widths[row]:
            cells = line.strip().split("|")[1:-1]
            yield " ".join(cell.strip() or "." for cell in cells[-self.widths[row] :])

    def _on_one_line(self, line: str) -> Iterator[str]:
        """Yield whole grids within a line of prose. After a colon, the empty cells alone will do."""
        whole, empty = len(self.givens), self.givens.count(".")
        if len(line) < min(whole, empty):
            return
        words = [word for word in _WORD.findall(line) if len(word) >= whole]
        for word in reversed(words):
            word = word if len(word) == whole else re.sub(r"\.0*$", "", word)
            if len(word) == whole and (signs := self._spelled(list(word))):
                yield signs
        runs = [] if words else [run for run in _FIGURES.findall(line) if len(run) >= whole]
        grids = list(filter(None, map(self.bare, reversed(runs))))
        yield from grids
        if words or grids:
            return
        head, colon, tail = line.replace(" is ", ":").rpartition(":")
        count = sum(map(str.isalnum, tail))
        is_announced = count >= max(empty, len(self.widths) + 1) and colon and ANSWER.search(head)
        if (count >= whole or is_announced) and (signs := self.bare(tail.rstrip(". *"))):
            yield signs

    def labelled_rows(self, lines: list[str], start: str) -> str | None:
        """Gather rows that are told one by one among other words. The last telling of each counts."""
        rows = list(map(str, self._puzzle.rules.in_rows(start)))
        for line in itertools.chain.from_iterable(map(_parts_of, lines)):
            label = ROW_WORDS.match(line)
            if label and 0 <= (row := _row_number(label) - 1) < len(rows):
                told = self._spelled(self._row_in(line, row) or []) or rows[row]
                if "." not in rows[row] and SYMBOLS.startswith(told):  # it only checks that all are there
                    continue
                rows[row] = laid_over(told, rows[row])
        return None if (grid := "".join(rows)) == self.givens else grid

    def _spelled(self, words: list[str]) -> str | None:
        signs = signs_of(words, self._puzzle)
        return None if signs.strip(f".{SYMBOLS[: self._puzzle.rules.size]}") else signs


def _row_number(label: re.Match[str]) -> int:
    number = label[1] or label[2].lower()
    return int(number) if number.isdigit() else NUMERALS.index(number) % 9 + 1


def _parts_of(line: str) -> list[str]:
    """Return the rows that one line holds, as in LaTeX, HTML or nested lists, without their markup."""
    parts = _BREAK.split(line)
    return [MARKUP.sub(" ", part) for part in parts] if "\\" in line or "<" in line else parts
