"""Signs that a grid has more rules than were read. Such a grid is never passed off as a standard puzzle."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..alphabets import SIZES, size_for
from ..puzzle import Puzzle

_ADVICE = "give it as f-puzzles JSON or a link"
REGION_MAP = f"a jigsaw variant, whose map of regions is not read in this form; {_ADVICE}"

_RULE = (
    r"thermo(?:meter)?|cage|killer|arrow|kropki|diagonal|(?:anti)?knight|antiking|sandwich|whisper|renban"
    r"|palindrome|jigsaw|irregular|windoku|hyper|(?:non)?consecutive|disjoint|xv|inequalit(?:y|ie)|quadruple"
)
_RULE_NAME = re.compile(rf"(?:\b(?:{_RULE}|anti king|extra region)s?\b|^(?:even|odd)(?: cells)?$)")
_RULE_TEXT = re.compile(rf"(?<![a-z])(?:{_RULE}|anti.king|sudoku.?x\b|x.sudoku|^x$)", re.IGNORECASE)
_ITEM = re.compile(r"""\.(?<![^\s,;|"'`]\.)([A-Z][a-z][A-Za-z]{1,30})(~?)""")
_KIND_NAMES = {"kind", "type", "variant", "variants", "rule", "rules", "ruleset", "constraint", "constraints"}
_MAP_NAME = re.compile("region|layout|area|group|block|box|shape|piece|zone", re.IGNORECASE)
_BOXES = [3 * (cell // 27) + cell % 9 // 3 for cell in range(81)]


def is_region_map(labels: Sequence[Any]) -> bool:
    """A solution also has each of nine labels nine times, but never one next to itself."""
    if len(labels) != 81 or labels.count(labels[0]) != 9 or set(Counter(labels).values()) != {9}:
        return False
    return sum(left == right for left, right in itertools.pairwise(labels)) > 20


def is_jigsaw_map(labels: Sequence[Any]) -> bool:
    """Whether it is a map of regions other than the usual boxes."""
    return is_region_map(labels) and len(set(zip(labels, _BOXES, strict=True))) > 9


def _is_other_jigsaw(value: Any) -> bool:
    """Whether it maps a grid that is not 9x9 to regions that are not its usual boxes."""
    from strategies.variants import grid, jigsaw

    rows = value if isinstance(value, list | str) and len(value) <= SIZES[-1] ** 2 else ()
    labels = [str(cell) for row in rows for cell in (row if _is_row(row, len(rows)) else [row])]
    size = size_for(len(labels))
    if not size or size == 9 or set(Counter(labels).values()) != {size}:
        return False
    return {house.cells for house in jigsaw(size, labels).houses} != {
        house.cells for house in grid(size).houses
    }


def flat_cells(value: Any) -> Sequence[Any]:
    """The 81 values of a list, a string or nine of either, or else none."""
    if isinstance(value, str):
        return value if len(value) == 81 else ()
    if not isinstance(value, list) or len(value) not in (9, 81):
        return ()
    cells = [cell for row in value for cell in (row if len(value) == 9 and _is_row(row) else [row])]
    return cells if len(cells) == 81 and not any(isinstance(cell, list | dict) for cell in cells) else []


def rule_among(fields: Mapping[str, Any]) -> str | None:
    """The first rule that the names or the values beside a grid tell of."""
    for name, value in fields.items():
        is_rule, is_kind, is_symmetry = _meanings_of(name)
        if is_symmetry:  # of the clues
            continue
        if is_rule and _is_set(value):
            return name
        if is_kind and not isinstance(value, dict) and (named := _RULE_TEXT.search(str(value)[:10_000])):
            return named[0]
        if is_jigsaw_map(flat_cells(value)) or (_MAP_NAME.search(name) and _is_other_jigsaw(value)):
            return f"a jigsaw's regions in {name}"
        if isinstance(value, dict) and (inner := rule_among(value)):
            return inner
    return None


def rule_in_line(line: str) -> str | None:
    """The first item of ISS's notation, such as `.AntiKnight`, that stands on a line before any comment."""
    for name, has_cells in _ITEM.findall(line.partition("# ")[0]):
        if has_cells or not name.istitle() or names_a_kind(name):
            return f".{name}"
    return None


def names_a_kind(name: str) -> bool:
    words = _words_of(name)
    return bool(_RULE_NAME.search(words)) or words in _KIND_NAMES - {"kind", "type"}


def refused_for(rule: str | None, value: Puzzle | str) -> Puzzle | str:
    """A grid that says nothing of its own rules cannot be read if one stands beside it."""
    if rule and isinstance(value, Puzzle) and (value.is_standard or value.is_plain):
        return f"a variant whose rules are not read in this form ({rule[:60]}); {_ADVICE}"
    return value


@functools.lru_cache(1024)
def _meanings_of(name: str) -> tuple[bool, bool, bool]:
    """Whether a name is that of a rule, of the kind of puzzle, and of a symmetry."""
    words = _words_of(name)
    return bool(_RULE_NAME.search(words)), words.rpartition(" ")[2] in _KIND_NAMES, "symmetr" in words


def _words_of(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:100])).lower()


def _is_row(value: Any, size: int = 9) -> bool:
    return isinstance(value, list | str) and len(value) == size


def _is_set(value: Any) -> bool:
    """Whether it switches a rule on, or lists its cells. A lone word or number is some other label."""
    if isinstance(value, list | dict):
        return any(value.values() if isinstance(value, dict) else value)
    text = str(value).strip().lower()
    return text in ("true", "yes", "on", "1") or bool(re.search(r"\d\D.*\d|\d{6}", text))
