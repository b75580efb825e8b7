"""Signs that a grid has more rules than were read. Such a grid is never passed off as a standard puzzle."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeGuard

from ..language.unreadable import Unreadable
from ..puzzles.alphabets import SIZES, size_for
from ..puzzles.clue_table import VARIETIES
from ..puzzles.puzzle import Puzzle, Status, with_about
from ..support.markup import printable
from .answers import ANSWER
from .entries import Value
from .variants.plain import is_jigsaw_layout

_OTHER_RULES = (  # those of houses, and those that have no clue here
    r"diagonal|jigsaw|irregular|windoku|hyper|disjoint|asterisk|girandola|argyle|toroidal|cent(?:er|re).?dot"
    r"|anti.?queen|对角线|锯齿|不规则"
)
_RULE = "|".join(
    [*dict.fromkeys(each.sure_names for each in VARIETIES.values() if each.sure_names), _OTHER_RULES]
)
_X_NAME = r"^(?:(?:is|has|sudoku) )+x$|\bx sudoku$"  # a bare x is a coordinate
_RULE_NAME = re.compile(rf"(?:\b(?:{_RULE})s?\b|^(?:even|odd)(?: cells)?$|{_X_NAME})")
_RULE_TEXT = re.compile(
    rf"(?<![a-z])(?:{_RULE}|sudoku.?x\b|x.sudoku|^x$|(?<=(?:killer|jigsaw).)x\b)", re.IGNORECASE
)
_CAPTION_NAME = re.compile("title|description|instructions?|tags?|category|mode", re.IGNORECASE)
_ITEM = re.compile(r"""\.(?<![^\s,;|"'`]\.)([A-Z][a-z][A-Za-z]{1,30})(~?)""")
_SUSPECT = re.compile(r"\.[A-Z][A-Za-z~]|\.~|unread-rules|N4[IS][gw]|\.html#")
_KIND_NAMES = {"kind", "type", "variant", "variants", "rule", "rules", "ruleset", "constraint", "constraints"}
_RULES_NAME = re.compile(r"\b(?:rules?|ruleset|constraints?|variants?)(?: (?:text|description))?$")
_DRAWING_NAME = re.compile(
    r"\b(?:lines|dots|circles|shaded|overlays|underlays|drawings|visual elements|sums|parity|outside|signs)\b"
)
_SOLVING = re.compile(
    r"\b(?:moves?|history|undo|redo|steps?|hints?|path|trace|techniques?|notes|check|diagnosis|mistakes)\b"
)
_CELL_GROUP = re.compile(r"""\['[Rr]\d+[Cc]\d+', '[Rr]\d|'(?:cells|coords)': \[""")

UNREAD_COMMENT = re.compile(
    r"# unread-rules: not read: (.*?)(?:; the rules that were read.*)?$", re.M
)  # ours
MAP_NAME = re.compile("region|layout|area|group|block|box|shape|piece|zone|jigsaw", re.IGNORECASE)
DEEPEST_FIELD = 6  # levels that are looked at


def flat_cells(value: Any) -> Sequence[Any]:
    """Return a value for each cell of a grid, from a list, a string or the rows of either; or else none."""
    if not isinstance(value, list | str) or len(value) > SIZES[-1] ** 2:
        return ()
    cells = [cell for row in value for cell in (row if _is_row(row, len(value)) else [row])]
    return cells if size_for(len(cells)) and not any(isinstance(cell, list | dict) for cell in cells) else ()


def rules_among(fields: Mapping[str, Any], depth: int = 0) -> Iterator[str]:
    """Yield the rules that the names or the values beside a grid tell of."""
    for name, value in fields.items():
        is_rule, is_kind, is_symmetry = _meanings_of(name)
        if is_symmetry or value is None:  # a symmetry is that of the clues
            continue
        is_count = name.lower() == "skyscraper" and str(value) == "1"  # of the technique with that name
        is_on = is_rule and not is_count and _is_set(value)
        if is_on or ((gives_rules(name) or _draws(name)) and has_places(value)):
            yield name
        if (is_kind or (depth and name == "name")) and not isinstance(value, dict):
            texts = value if isinstance(value, list) else [value]
            yield from _RULE_TEXT.findall(" ".join(each for each in texts if isinstance(each, str))[:10_000])
        if len(cells := flat_cells(value)) == 81 or MAP_NAME.search(name):
            if is_jigsaw_layout(list(map(str, cells))):
                yield f"a jigsaw's regions in {name}"
            elif MAP_NAME.search(name) and not cells and isinstance(value, list) and has_places(value):
                yield name
        if isinstance(value, str):
            if rule := value if value == Status.UNREAD_RULES else rule_in_line(value[:10_000]):
                yield str(rule)
        elif depth < DEEPEST_FIELD and isinstance(value, dict):
            yield from rules_among(value, depth + 1 if gives_rules(name) else depth)
        elif depth < DEEPEST_FIELD and isinstance(value, list) and gives_rules(name):
            for item in (item for item in value if isinstance(item, dict)):
                yield from rules_among(item, depth + 1)


def variants_in_captions(fields: Mapping[str, Any]) -> Iterator[str]:
    """Yield the variants that a title, a description or tags name. They may be no more than words."""
    for name, value in fields.items():
        if _CAPTION_NAME.fullmatch(str(name)) and (word := rule_in_words(str(value))):
            yield word


def lists_cells(name: str, value: Any) -> bool:
    """Tell whether a field of an unknown name lists groups of cells, as a clue's would."""
    if not isinstance(value, list | dict) or is_about_solving(name) or ANSWER.search(name):
        return False
    return bool(_CELL_GROUP.search(str(value)[:2000]))


@functools.lru_cache(1024)
def gives_rules(name: str) -> bool:
    """Tell whether a field is named for a puzzle's rules as a whole, in words or as a list."""
    return bool(_RULES_NAME.search(words_of(name)))


@functools.lru_cache(1024)
def is_about_solving(name: str) -> bool:
    return bool(_SOLVING.search(words_of(name)))


@functools.lru_cache(1024)
def is_for_clues(name: str) -> bool:
    """Tell whether a field is named for some kind of clue, drawing or region."""
    return names_a_kind(name) or _draws(name) or bool(MAP_NAME.search(name))


def _draws(name: str) -> bool:
    return bool(_DRAWING_NAME.search(words_of(name)))


def has_places(value: Any) -> bool:
    """Tell whether it is a list with lists or objects in it, and they have numbers."""
    if not isinstance(value, list):
        return False
    return any(
        re.search(r"\d" if isinstance(item, list | dict) else r"^[Rr]\d+[Cc]\d", str(item)) for item in value
    )


def rule_in_line(line: str) -> str | None:
    """Return the first ISS item, such as `.AntiKnight`, that stands on a line before any comment."""
    for name, has_cells in _ITEM.findall(line.partition("# ")[0]):
        if has_cells or not name.istitle() or names_a_kind(name):
            return f".{name}"
    return None


def rule_in_words(text: str) -> str | None:
    """Return the first variant that the words around a grid name, as those of a prompt may."""
    named = _RULE_TEXT.search(re.sub(r"\S{40,}", "", text[:10_000]))
    return named[0] if named and "symmetr" not in text.lower() else None


def may_tell_rules(text: str, names: Iterable[str]) -> bool:
    """Tell quickly whether some rows of a table need a closer look for rules."""
    has_kinds = any(_meanings_of(name)[1] or _CAPTION_NAME.fullmatch(name) for name in names)
    return bool(_SUSPECT.search(text) or (has_kinds and _RULE_TEXT.search(text)))


@functools.lru_cache(1024)
def names_a_kind(name: str) -> bool:
    words = words_of(name)
    return bool(_RULE_NAME.search(words)) or gives_rules(name) or words == "visual elements"


def names_a_variant(title: str) -> bool:
    return len(title) < 100 and bool(rule_in_words(title))


def is_bare(value: Value) -> TypeGuard[Puzzle]:
    """Tell whether it is only a grid, which says nothing of its rules."""
    return isinstance(value, Puzzle) and (value.is_standard or value.is_plain)


def under_title(title: str, value: Value) -> Value:
    """The name of a variant may be only a title, so it counts just if a grid has no single solution."""
    return with_about(value, unclear=(printable(f'the title "{title}"'),)) if is_bare(value) else value


def minding(rule: str | None, value: Value) -> Value:
    """Count a rule that stands beside a bare grid as unread. Any other puzzle says all its rules itself."""
    return with_sign(rule, value) if rule and is_bare(value) else value


def with_sign(rule: str, puzzle: Puzzle) -> Value:
    return with_unread(f"what stands beside the grid ({rule[:60]})", puzzle)


def with_unread(phrase: str, value: Value) -> Value:
    if isinstance(value, Unreadable):
        return value
    return with_about(value, unread=tuple(dict.fromkeys([*value.about.unread, printable(phrase)])))


@functools.lru_cache(1024)
def _meanings_of(name: str) -> tuple[bool, bool, bool]:
    """Tell whether a name is that of a rule, of the kind of puzzle, and of a symmetry."""
    words = words_of(name)
    return bool(_RULE_NAME.search(words)), words.rpartition(" ")[2] in _KIND_NAMES, "symmetr" in words


@functools.lru_cache(1024)
def words_of(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[-100:])).lower()


def _is_row(value: Any, size: int) -> bool:
    return isinstance(value, list | str) and len(value) == size


def _is_set(value: Any) -> bool:
    """Tell whether it switches a rule on, or lists its cells. A lone word or number is some other label."""
    if isinstance(value, list | dict):
        return any(value.values() if isinstance(value, dict) else value)
    text = str(value).strip().lower()
    return text in ("true", "yes", "on", "1") or bool(re.search(r"\d\D.*\d|\d{6}", text))
