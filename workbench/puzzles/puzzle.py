"""A puzzle, and the verdicts that one can get."""

import functools
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from strategies import STANDARD, Candidate, Cell, Position, Rules, variants as v
from strategies.position import svg_of
from strategies.rules import SYMBOLS, digits_in, grid_text

from ..language.unreadable import Unreadable
from ..support.errors import UnmetRequestError, WorkbenchError
from .alphabets import digits_by, guess_alphabet, size_for
from .breaches import Clash, clashes_in

FEWEST_CLUES = 17  # no standard puzzle with fewer has one solution


class Status(StrEnum):
    """This says what became of an entry."""

    OK = "ok"
    UNREADABLE = "unreadable"
    CLASH = "clash"
    NO_SOLUTION = "no-solution"
    MULTIPLE_SOLUTIONS = "multiple-solutions"
    TIMEOUT = "timeout"
    UNSUPPORTED = "unsupported"  # it was read, but this work is not for its rules
    UNREAD_RULES = "unread-rules"  # its source holds what may be a rule, and that was not read


@dataclass(frozen=True, slots=True)
class About:
    """This says what a source says of a puzzle, beside its givens and the rules that could be read."""

    title: str = ""
    author: str = ""
    prose: str = ""  # the rules in the setter's words
    solution: str = ""  # as stored, so perhaps wrong; in the symbols of `Puzzle.givens`
    alphabet: str = ""  # the source's symbol for each digit, unless they are 1-9A-P
    unread: tuple[str, ...] = ()  # what may be a rule and was not read, each as a phrase
    unclear: tuple[str, ...] = ()  # other text that was not recognised; one solution clears it
    leftovers: str = ""  # those parts of an f-puzzles source, as JSON, so that they can be written again
    progress: Position | None = None  # where a player has got to, if that is past the start
    lost: Unreadable | None = None  # why the pencilmarks that follow it could not be taken as such progress
    doubtful: tuple[Cell, ...] = ()  # unclear in a picture, so that the puzzle is only a best reading
    settled: tuple[Cell, ...] = ()  # unclear in a picture, and decided by the rules
    id: str = ""  # the game ID in a comment above it, which need not be its own
    drawn: str = ""  # the clues that its drawings were taken for, such as "3 thermometers"

    @property
    def has_doubts(self) -> bool:
        """Tell whether it takes a search to know that the rules which were read are all."""
        return bool(self.unread or self.unclear)

    def unread_with(self, solutions: int | None) -> tuple[str, ...]:
        """Return what counts as unread, if the rules that were read allow so many solutions."""
        return self.unread if solutions == 1 else self.unread + self.unclear


_NOTHING_SAID = About()


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Givens under some rules and, for a sukaku or a pencilmark grid, the candidates that are still allowed.

    >>> Puzzle("1" + "." * 79 + "2").clues
    2
    """

    givens: str  # a character a cell: its digit, or a dot
    marks: str | None = None  # for each cell, each digit or a dot in its place; None if nothing is struck
    rules: Rules = field(default=STANDARD, kw_only=True)
    about: About = field(default=_NOTHING_SAID, kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        givens, marks = _patterns(self.rules.size, len(self.rules.cells))
        if not givens.fullmatch(self.givens):
            raise WorkbenchError(
                f"a Puzzle takes {len(self.rules.cells)} digits and dots; `read` takes other forms"
            )
        if self.marks is not None and not marks.fullmatch(self.marks):
            raise WorkbenchError(
                f"marks are {self.rules.size} characters a cell: each digit in its place or a dot"
            )

    @classmethod
    def blank(cls, rules: Rules = STANDARD) -> Self:
        """Make one with no givens."""
        return cls("." * len(rules.cells), rules=rules)

    @classmethod
    def from_digits(
        cls,
        digits: Sequence[int],
        struck: Collection[Candidate] = (),
        *,
        rules: Rules = STANDARD,
        about: About | None = None,
    ) -> Self:
        """Make one from a number for each cell, with 0 for a blank, and the candidates that are ruled out."""
        for cell, digit in enumerate(digits):
            if not 0 <= digit <= rules.size:
                cause = Unreadable("digit", cell=rules.cell_name(cell), digit=digit, size=rules.size)
                raise WorkbenchError(cause)
        marks = None
        if struck:
            marks = cls.from_position(Position.from_digits(digits, rules=rules).without(struck)).marks
        return cls(grid_text(map(int, digits)), marks, rules=rules, about=about or _NOTHING_SAID)

    @classmethod
    def from_position(cls, position: Position) -> Self:
        """The filled cells become givens, and struck candidates stay struck."""
        rules = position.rules
        if position == position.unmarked:
            return cls(str(position), rules=rules)
        cells = zip(position.digits, position.candidates, strict=True)
        listed = [(digit,) if digit else candidates for digit, candidates in cells]
        marks = (
            SYMBOLS[digit - 1] if digit in digits else "." for digits in listed for digit in rules.digits
        )
        return cls(str(position), "".join(marks), rules=rules)

    @classmethod
    def from_candidates(cls, cells: Sequence[Collection[int]], *, rules: Rules = STANDARD) -> Self:
        """Make one from the digits listed in each cell. A lone one is a given unless a peer lists it too."""
        digits = [min(listed) if len(listed) == 1 else 0 for listed in cells]
        for cell, digit in enumerate(digits):
            if digit and any(digit in cells[peer] for peer in rules.peers[cell]):
                digits[cell] = 0
        candidates = (frozenset(() if digits[cell] else cells[cell]) for cell in rules.cells)
        return cls.from_position(Position(tuple(digits), tuple(candidates), rules=rules))

    @classmethod
    def from_marks(cls, marks: str, *, rules: Rules = STANDARD) -> Self:
        """Make one from a character for each digit of each cell: that digit, or a dot."""
        cells = (marks[at : at + rules.size].replace(".", "") for at in range(0, len(marks), rules.size))
        return cls.from_candidates([set(digits_in(cell)) for cell in cells], rules=rules)

    @classmethod
    def from_iss(cls, text: str) -> Self:
        """Make one from the text of Interactive Sudoku Solver. Raises `ValueError`."""
        from .iss import parse_iss

        rules, digits, struck, alphabet = parse_iss(text)
        return cls.from_digits(digits, struck, rules=rules, about=About(alphabet=alphabet))

    @classmethod
    def parse(cls, line: str) -> Self:
        """Return the puzzle whose `str` is a line.

        Unlike `read`, this guesses nothing, and raises `WorkbenchError`.

        >>> Puzzle.parse(".Shape~4x4.Cage~3~R1C1~R1C2").rules.constraints
        (Cage(cells=(0, 1), total=3),)
        """
        try:
            if line.startswith(".Shape~"):
                return cls.from_iss(line)
            givens, marks = _patterns(STANDARD.size, len(STANDARD.cells))
            if givens.fullmatch(line):
                return cls(line)
            if marks.fullmatch(line):
                return cls.from_marks(line)
            if (size := size_for(len(line))) and (alphabet := guess_alphabet(line)):
                about = About(alphabet="" if alphabet == SYMBOLS[:size] else alphabet)
                puzzle = cls.from_digits(digits_by(line, alphabet), rules=v.grid(size), about=about)
                if str(puzzle) == line:
                    return puzzle
        except ValueError as error:
            raise WorkbenchError(str(error)) from error
        raise WorkbenchError(f"{line[:40]!r} is not a puzzle's own line, or is cut short")

    def __str__(self) -> str:
        """Return a line that reads back as this puzzle: its symbols if they say it all, or else `as_iss`."""
        if self.is_standard:
            return self.marks or self.givens
        return self.spelled(self.givens) if self.is_plain else self.as_iss()

    def as_iss(self) -> str:
        """Return it in the text of Interactive Sudoku Solver."""
        from .iss import write_iss

        return write_iss(self.givens, self.position if self.marks else None, self.rules, self.about.alphabet)

    def _repr_svg_(self) -> str | None:
        return svg_of(self)

    @property
    def is_plain(self) -> bool:
        """Tell whether a symbol for each cell tells all, its size's usual boxes and its alphabet included."""
        size, givens = self.rules.size, self.givens
        if self.marks or self.rules.constraints or size < 4 or self.rules != v.grid(size):
            return False
        if size > 9 and ("." not in givens or max(givens) <= "9") and (size == 21 or self.clashes()):
            return False  # it would pass for a checksum, a samurai or a damaged 9x9
        if size == 5 and not self.clues:
            return False  # or for a border
        if size == 9 or (size < 9 and not self.about.alphabet):
            return True
        guess = guess_alphabet(self.spelled(givens)) or ""
        return guess.upper() == (self.about.alphabet.upper() or SYMBOLS[:size])

    def spelled(self, grid: str) -> str:
        """Return a grid of this puzzle, such as its solution, in the alphabet of its source."""
        if not self.about.alphabet:
            return self.rules.spelled(grid)
        return grid.translate(str.maketrans(SYMBOLS[: self.rules.size], self.about.alphabet))

    @property
    def symbols(self) -> str:
        """Give each digit as its source writes it."""
        return self.about.alphabet or self.rules.symbols

    def stored(self, grid: str) -> str:
        """Undo `spelled`, for letters of either case."""
        return grid.translate(to_stored(self.symbols))

    @property
    def grid_givens(self) -> str:
        """Return the givens without those of the extras."""
        return self.givens[: len(self.rules.grid_cells)]

    def shown(self, solution: str) -> str:
        """Return a solution as results give it: spelled, and without the extras."""
        return self.spelled(solution[: len(self.rules.grid_cells)])

    @property
    def is_standard(self) -> bool:
        """Tell whether its rules are those of the plain 9x9."""
        return self.rules == STANDARD

    @property
    def caveat(self) -> str:
        """This names what its source holds that may be a rule and was not read. It is empty if nothing is."""
        return f"not read: {', '.join(self.about.unread)}" if self.about.unread else ""

    @property
    def remark(self) -> str:
        """This says how its drawings were read, or which cells were not read from its picture alone."""
        if self.about.drawn:
            return f"the drawings were read as {self.about.drawn}"
        settled = self.about.settled
        return f"unclear in the picture, and settled by the rules: {self.listed(settled)}" if settled else ""

    def listed(self, cells: Iterable[Cell]) -> str:
        """Return some cells by name, with what the source has in each."""
        signs = self.resumed.givens
        return ", ".join(f"{self.rules.cell_name(c)} ({signs[c].replace('.', 'empty')})" for c in cells)

    @property
    def clues(self) -> int:
        return len(self.givens) - self.givens.count(".")

    @property
    def position(self) -> Position:
        """Return the position where solving starts."""
        position = Position.from_digits(self.givens, rules=self.rules)
        if not self.marks:
            return position
        return position.without(each for each in position if not self.allows(*each))

    def allows(self, cell: Cell, digit: int) -> bool:
        """Tell whether the marks leave a digit in a cell, whatever is given there."""
        return not self.marks or self.marks[cell * self.rules.size + digit - 1] != "."

    @property
    def resumed(self) -> Self:
        """Return the puzzle as a player left it, if its source tells: their digits become givens."""
        progress = self.about.progress
        if progress is None:
            return self
        return replace(self.from_position(progress), about=replace(self.about, progress=None))

    @property
    def shown_candidates(self) -> list[Candidate]:
        """Return the candidates to print: all of a sukaku's, or those of a variant's restricted cells."""
        if not self.marks:
            return []
        start, every = self.position, self.position.unmarked.candidates
        return [c for c in start if self.is_standard or start.candidates[c.cell] != every[c.cell]]

    def clashes(self) -> list[Clash]:
        return clashes_in(digits_in(self.givens), self.rules, self.about.alphabet)


@functools.cache
def _patterns(size: int, cells: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the pattern that givens match, and the one that marks do."""
    cell = "".join(f"[{symbol}.]" for symbol in SYMBOLS[:size])
    return re.compile(f"[{SYMBOLS[:size]}.]{{{cells}}}"), re.compile(f"(?:{cell}){{{cells}}}")


@functools.lru_cache(maxsize=16)
def to_stored(symbols: str) -> dict[int, int]:
    """Return the table from some symbols, in either case, to those of `Puzzle.givens`."""
    return str.maketrans(symbols.upper() + symbols.lower(), 2 * SYMBOLS[: len(symbols)])


def with_about(puzzle: Puzzle, **changes: Any) -> Puzzle:
    """Return the puzzle with other values in some fields of its `about`."""
    return replace(puzzle, about=replace(puzzle.about, **changes))


def with_heading(puzzle: Puzzle, title: str | None, author: str | None) -> Puzzle:
    """Return a puzzle under another title and author. None keeps its own."""
    told = {"title": title, "author": author}
    return with_about(puzzle, **{name: text for name, text in told.items() if text is not None})


def with_givens(puzzle: Puzzle, changes: Iterable[tuple[Cell, int]]) -> Puzzle:
    """Return the puzzle with other digits in some cells. 0 empties a cell."""
    givens = list(puzzle.givens)
    for cell, digit in changes:
        givens[cell] = SYMBOLS[digit - 1] if digit else "."
    return replace(puzzle, givens="".join(givens))


def with_givens_placed(position: Position, puzzle: Puzzle) -> Position:
    """Return a position with those givens of its puzzle that it leaves out."""
    for cell, digit in enumerate(digits_in(puzzle.givens)):
        if digit and not position.digits[cell]:
            position = position.place(Candidate(cell, digit))
    return position


def with_progress(puzzle: Puzzle, position: Position) -> Puzzle:
    """Return the puzzle with a position that a player has got to."""
    position = with_givens_placed(position, puzzle)
    return with_about(puzzle, progress=None if position == puzzle.position else position)


def with_marks(puzzle: Puzzle, candidates: Iterable[tuple[Cell, int]], *, allowed: bool) -> Puzzle:
    """Return the puzzle with some candidates restored to its marks, or struck from them."""
    size = puzzle.rules.size
    marks = list(puzzle.marks or SYMBOLS[:size] * len(puzzle.givens))
    for cell, digit in candidates:
        marks[cell * size + digit - 1] = SYMBOLS[digit - 1] if allowed else "."
    return replace(puzzle, marks="".join(marks))


def require_standard(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle if it is standard and all its rules were read. Raises `UnmetRequestError`."""
    if puzzle.caveat or not puzzle.is_standard:
        cause = f"may be a variant; {puzzle.caveat}" if puzzle.is_standard else "is not"
        raise UnmetRequestError(f"this is for the standard 9x9 only, and the puzzle {cause}")
    return puzzle
