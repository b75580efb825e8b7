"""The final answer in a model's reply.

Which answer counts depends only on where it stands, never on whether it is right. So a reply gains
nothing by listing several.
"""

import itertools
import operator
import re
import unicodedata
from typing import Any

from strategies.rules import SYMBOLS

from ..formats.answer_grids import MARKUP, Grid, GridFinder
from ..formats.answers import answer_text
from ..puzzles.puzzle import Puzzle
from .claims import claims_in
from .statements import Stance

LONGEST_REPLY = 1 << 20  # characters; of a longer one, only the end is read

_TAG = re.compile(r"<(/?)(?:final[_ -]?)?(?:answer|solution|答案)>", re.IGNORECASE)
_THOUGHT = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_TELLS = re.compile(r"[0-9]|[A-Z].*[A-Z]|[a-y]{9}|(?i:no solution)|无解", re.DOTALL)
_POINTS_BACK = re.compile(r"\babove\b|[见如]上|上[面述]")
_BRACE = re.compile(r"[{}]")
_ITEM = re.compile(r"^( *[0-9]{1,2},)\n", re.MULTILINE)  # of a list that has a line for each
_GRID_IN_A_LINE = re.compile(r"[0-9A-Z.]{16,}")
_LIKE_A_ROW = re.compile(r"(?:[0-9A-P]\W{0,3}){4}")
_NEXT_ITEM = re.compile(r"[\W\d_]*+(?:(?:answer|solution|guess|答案|解) ?#?\w\W*)?", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:or|either|option|candidate|alternative(?:ly)?|possibility|another)\b|或|另一", re.IGNORECASE
)
_MENDS = re.compile(
    r"wait|correct|mistake|error|wrong|oops|typo|actually|should be|final|fails|conflict|contradict"
    r"|更正|错|应该?[是为]|最终|矛盾|冲突",
    re.IGNORECASE,
)


def reply_text(value: Any) -> str:
    """Return the text of a prediction. It may also be numbers, or a chat that ends in the reply."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple) and value and isinstance(value[-1], dict):
        value = value[-1]
    if isinstance(value, dict):
        return reply_text(value.get("content", value.get("text", str(value))))
    return value[-LONGEST_REPLY:] if isinstance(value, str) else answer_text(value)


def final_answer(puzzle: Puzzle, text: str) -> str | None:
    """Return the grid that a reply ends on, with dots for the cells that it leaves empty, or None.

    >>> final_answer(Puzzle.parse("1..." + "." * 12), "So r1c2 = 3. <answer>r1c2: 2, r2c1: 4</answer>")
    '12..4...........'
    """
    reader = _Reader(puzzle)
    text = unicodedata.normalize("NFKC", text)[-LONGEST_REPLY:]
    if "<" in text:
        text = _without_thoughts(text)
    marked = _tagged(text) if "<" in text else []
    marked = marked or (_boxed(text, puzzle.rules.columns) if "\\boxed" in text else [])
    if not marked:
        return reader.answer_in(text)
    start, end = marked[-1]
    answer = reader.answer_in(text[start:end], is_marked=True)
    if not answer:  # the tag may only show the form of an answer, or say where that stands
        return reader.answer_in(text if _POINTS_BACK.search(text, start, end) else text[end:])
    if len(marked) > 1:
        earlier = text[slice(*marked[-2])]
        if not reader.finder.has_grid(text[start:end]):  # but moves, which may come a few at a time
            return reader.with_moves("\n".join(text[slice(*each)] for each in marked), reader.givens)
        if _is_a_choice(text[marked[-2][1] : start]) and reader.answer_in(earlier, is_marked=True) != answer:
            return None
    return answer


def _without_thoughts(text: str) -> str:
    """Leave out what a closing tag ends. The opening one may have been in the prompt."""
    parts = _THOUGHT.split(text)  # with "/" or "" for each tag
    return "\n".join(part for part, end in zip(parts[::2], [*parts[1::2], ""], strict=True) if not end)


def _tagged(text: str) -> list[tuple[int, int]]:
    """Return where the texts between tags lie. A tag that only repeats the instruction holds no digit."""
    tags = list(_TAG.finditer(text))
    spans = [(a.end(), b.start()) for a, b in itertools.pairwise(tags) if not a[1] and b[1]]
    if tags and not tags[-1][1] and not spans:  # a stop sequence takes the closing tag away
        spans = [(tags[-1].end(), len(text))]
    return [span for span in spans if _TELLS.search(text, *span)]


def _boxed(text: str, columns: int) -> list[tuple[int, int]]:
    """A box around one digit or one row is no final answer."""
    spans, starts = [], [match.end() for match in re.finditer(r"\\boxed ?\{", text)]
    for start, limit in itertools.pairwise([*starts, len(text)]):
        depth = 1
        for brace in _BRACE.finditer(text, start, limit):
            if not (depth := depth + (1 if brace[0] == "{" else -1)):
                if sum(map(str.isalnum, MARKUP.sub("", text[start : brace.start()]))) > columns + 4:
                    spans.append((start, brace.start()))
                break
    return spans


def _is_a_choice(words: str) -> bool:
    """Tell whether the words between two answers offer both, and do not take the first back."""
    is_listed = _HEDGE.search(words) or _NEXT_ITEM.fullmatch(MARKUP.sub("", words))
    return len(words) < 120 and bool(is_listed) and not _MENDS.search(words)


def _are_rivals(earlier: Grid, later: Grid, lines: list[str], *, is_marked: bool) -> bool:
    """Tell whether two grids are both offered."""
    words = _GRID_IN_A_LINE.split(lines[later.first])
    between = "\n".join([*lines[earlier.last + 1 : later.first], words[max(0, len(words) - 2)]])
    is_offered = not _MENDS.search(between) if is_marked else _is_a_choice(between)
    return is_offered and earlier.signs != later.signs


class _Reader:
    """This chooses among the grids and the moves of a text."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self.finder = puzzle, GridFinder(puzzle)
        self.givens = self.finder.givens

    def answer_in(self, text: str, *, is_marked: bool = False) -> str | None:
        lines = (_ITEM.sub(r"\1", text) if "[\n" in text else text).split("\n")
        grids = self.finder.grids(lines)
        if (last := next(grids, None)) is None:
            return self.finder.bare(text) or self._amended(self.givens, lines, text)
        while self._may_follow_another(last, lines) and (other := next(grids, None)):
            if not self._repeats(last.signs, other.signs):
                if "." not in other.signs and _are_rivals(other, last, lines, is_marked=is_marked):
                    return None
                break
            last = other
        rest = "\n".join(below := lines[last.last + 1 :])
        if "." in last.signs or (rest and _MENDS.search(rest)):
            return self._amended(last.signs, below, rest)
        return last.signs

    def _amended(self, start: str, lines: list[str], text: str) -> str | None:
        """Return a grid after the rows and the moves that a text tells."""
        return self.with_moves(text, self.finder.labelled_rows(lines, start) or start)

    def _may_follow_another(self, grid: Grid, lines: list[str]) -> bool:
        """Most replies are told apart without the cost of reading them to the top."""
        if "." in grid.signs or sum(map(operator.ne, grid.signs, self.givens)) > self.givens.count("."):
            return True
        above = lines[max(0, grid.first - 8) : grid.first]
        return len(lines[grid.first]) > 2 * len(self.givens) or any(map(_LIKE_A_ROW.search, above))

    def _repeats(self, later: str, earlier: str) -> bool:
        """Tell whether a grid only shows an earlier stage of a full one, or lists its columns as a check."""
        width = self.finder.widths[0]
        columns = "".join(earlier[at::width] for at in range(width))
        is_stage = all(sign in (".", other) for sign, other in zip(later, earlier, strict=True))
        return "." not in earlier and later != earlier and (is_stage or later == columns)

    def with_moves(self, text: str, start: str) -> str | None:
        """Of two digits for one cell the later counts. The givens alone are no answer."""
        signs = list(start)
        for claim in claims_in(text, self._puzzle):
            is_open = claim.cell < len(signs) and self.givens[claim.cell] == "."
            if claim.placed and is_open and claim.stance is not Stance.SUPPOSED:
                signs[claim.cell] = SYMBOLS[claim.placed - 1]
        return None if (grid := "".join(signs)) == self.givens else grid
