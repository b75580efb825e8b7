"""The fields beside a grid in a record or a row. Each that may be a rule is read, or else named."""

import contextlib
import functools
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from strategies import Rules, variants as v
from strategies.variants.clue import tidied

from ..language.unreadable import attempted
from ..puzzles.clue_table import kinds_named_in, variety_of
from ..puzzles.puzzle import About, Puzzle, with_about
from . import variants
from .answers import solution_among
from .cell_lists import cage_in, cells_in, layout_in
from .entries import Batch, Fields, Value
from .unread_rules import (
    DEEPEST_FIELD,
    MAP_NAME,
    flat_cells,
    gives_rules,
    has_places,
    is_about_solving,
    is_for_clues,
    lists_cells,
    may_tell_rules,
    names_a_kind,
    rules_among,
    variants_in_captions,
    with_sign,
    words_of,
)
from .variants.assumptions import with_box
from .variants.plain import is_layout, with_regions

_CAGE_NAME = re.compile("cage|killer", re.IGNORECASE)
_JIGSAW_NAME = re.compile("jigsaw|irregular", re.IGNORECASE)
_FURTHER = re.compile("extra|more|addition|colou?r|cage|disjoint|window", re.IGNORECASE)  # than the boxes
_BOX_SIDE = re.compile(
    "(?:box|block|region|subgrid)[ _-]?(h|height|rows|w|width|cols|columns)", re.IGNORECASE
)
_TAKEN = None  # in the place of a field that has been read


def beside(value: Value, fields: Fields) -> Value:
    """Return a grid under the rules that some fields give, with those that were not read in its `about`."""
    return SideFields(fields).applied(value)


def _box_in(record: Fields) -> tuple[int, int] | None:
    """Return the rows and columns of a box, from fields such as `boxHeight` and `block_width`."""
    sides = {
        match[1].lower() in ("h", "height", "rows"): int(str(value))
        for name, value in record.items()
        if (match := _BOX_SIDE.fullmatch(str(name))) and re.fullmatch("[0-9]{1,2}", str(value)[:3])
    }
    return (sides[True], sides[False]) if len(sides) == 2 else None


def columns_tell_rules(names: Iterable[str], sample: Iterable[Fields]) -> bool:
    """Tell by its names and first rows whether a table gives rules. If not, ask `may_tell_rules` of each."""
    return any(map(names_a_kind, names)) or any(map(_tell_of_rules, sample))


def beside_each(batch: Batch, rows: Sequence[Fields]) -> Batch:
    """Return a batch with each grid under the rules that the other columns of its row give."""
    own = iter([fields for fields, entry in zip(rows, batch, strict=True) if entry.puzzle])
    return batch.changed(lambda puzzle: beside(puzzle, next(own)))


def _tell_of_rules(fields: Fields) -> bool:
    decoded = {name: _decoded(value) for name, value in fields.items()}
    lists_clues = any(lists_cells(name, value) for name, value in decoded.items())
    return lists_clues or any(rules_among(decoded)) or _box_in(fields) not in (None, (3, 3))


@dataclass
class _Findings:
    """This is what the fields say of a grid of some size."""

    layout: list[Any] | None = None
    cages: list[v.Cage] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    signs: list[str] = field(default_factory=list)  # of rules that were not read
    placed: list[str] = field(default_factory=list)  # those of them that come with their cells
    doubts: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # of a caption, which name variants


class SideFields:
    """Many grids may share the fields, so they are gone through once for each size."""

    def __init__(self, fields: Fields) -> None:
        decoded = {name: _decoded(value) for name, value in fields.items() if _may_matter(name, value)}
        items = {name: list(_items_among({name: value})) for name, value in decoded.items()}
        self._items = list(itertools.chain(*items.values()))
        self._fields = {name: value for name, value in decoded.items() if not items[name]}
        self._given, self._box = fields, _box_in(fields)
        self._by_words = {words_of(name): value for name, value in self._fields.items()}
        self._findings: dict[int, _Findings] = {}

    def applied(self, value: Value) -> Value:
        value = with_box(value, self._box)
        if self._items and isinstance(value, Puzzle):
            value = variants.with_items(value, "\n".join(self._items))
        if not isinstance(value, Puzzle) or not self._fields:
            return value
        if self._items or not _may_have_more(value.rules):
            return attempted(self._with_places, value) if value.rules.is_square else value
        if linked := self._linked(value):
            return linked
        if isinstance(elements := self._by_words.get("visual elements"), list) and elements:
            told = {key: self._by_words.get(key) for key in ("title", "author", "rules")}
            told["solution"] = solution_among(self._given, value)
            return attempted(variants.read_record, {"grid": value, "elements": elements, "metadata": told})
        return attempted(self._with_all, value)

    def _linked(self, grid: Puzzle) -> Puzzle | None:
        """Find the same puzzle in a full link, which has its rules too."""
        texts = (text for text in self._fields.values() if isinstance(text, str))
        for puzzle in map(variants.variant_in_text, filter(variants.links_to_a_variant, texts)):
            if isinstance(puzzle, Puzzle) and puzzle.givens == grid.givens:
                return puzzle if puzzle != grid or puzzle.about.unread else None
        return None

    def _found_for(self, size: int) -> _Findings:
        if (found := self._findings.get(size)) is None:
            found = self._findings[size] = _Findings()
            rest = {name: _sifted(str(name), value, size, found) for name, value in self._fields.items()}
            found.signs = list(rules_among(rest))
            found.placed = list(rules_among({name: each for name, each in rest.items() if has_places(each)}))
            found.doubts = [
                f"the cells listed in {name}" for name, each in rest.items() if lists_cells(name, each)
            ]
            found.words = list(variants_in_captions(rest))
        return found

    def _with_places(self, puzzle: Puzzle) -> Value:
        """A puzzle that says its own rules needs no words for them. Only clues that it lacks are news."""
        found = self._found_for(puzzle.rules.size)
        puzzle = _with_clues(puzzle, found)
        own = {variety_of(clue).kind for clue in puzzle.rules.constraints}
        named = ((sign, kinds_named_in(words_of(sign))) for sign in found.placed)
        return _with_first((sign for sign, kinds in named if kinds and own.isdisjoint(kinds)), puzzle)

    def _with_all(self, puzzle: Puzzle) -> Value:
        found = self._found_for(puzzle.rules.size)
        rules = (puzzle := _with_clues(puzzle, found)).rules
        doubts = [*found.doubts, *(f'the word "{word}"' for word in found.words if not _is_kept(word, rules))]
        if found.prose or doubts:
            told, own = _told(rules, "\n".join(found.prose)), puzzle.about
            unread = tuple(dict.fromkeys([*own.unread, *told.unread]))
            unclear = tuple(dict.fromkeys([*own.unclear, *told.unclear, *doubts]))
            if unread or unclear or not puzzle.is_standard:  # or else it stays a plain row
                prose, solution = own.prose or told.prose, own.solution or solution_among(self._given, puzzle)
                puzzle = with_about(puzzle, prose=prose, solution=solution, unread=unread, unclear=unclear)
        return _with_first(found.signs, puzzle)


def _with_clues(puzzle: Puzzle, found: _Findings) -> Puzzle:
    """Add the regions and the cages that a puzzle does not have already."""
    rules = puzzle.rules
    if found.layout and not v.is_jigsaw(rules):
        rules = with_regions(rules, found.layout)
    if found.cages:
        own = set(map(tidied, rules.constraints))
        rules = rules.adding(*(cage for cage in found.cages if cage.tidied() not in own))
    return puzzle if rules == puzzle.rules else replace(puzzle, rules=rules)


def _with_first(signs: Iterable[str], puzzle: Puzzle) -> Value:
    """Count as unread the first sign of a rule that the puzzle lacks."""
    sign = next((sign for sign in signs if not _is_kept(sign, puzzle.rules)), None)
    return with_sign(sign, puzzle) if sign else puzzle


def _items_among(value: Any) -> Iterator[str]:
    """Yield the texts of ISS items among some fields."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _items_among(name if inner is True else inner)
    elif isinstance(value, list) and value and isinstance(value[0], str):
        for inner in value:
            yield from _items_among(inner)
    elif isinstance(value, str) and value.lstrip().startswith(".") and variants.are_items(value):
        yield value


def _may_matter(name: str, value: Any) -> bool:
    """Rule out, quickly, a short text or a number under an ordinary name, and the puzzle in disguise."""
    if name.endswith("canonical"):
        return False
    is_named = is_for_clues(name) or name.lower() in ("title", "author")
    if is_named or isinstance(value, list | dict) or value is True:
        return True
    return isinstance(value, str) and (len(value) > 15 or may_tell_rules(value, [name]))


def _decoded(value: Any) -> Any:
    """A table's cell may hold a list or an object as JSON."""
    if isinstance(value, str) and value.startswith(("[", "{", '"')):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


@functools.lru_cache(maxsize=1)  # the grids of a table mostly have the same
def _may_have_more(rules: Rules) -> bool:
    """Tell whether some rules are only what such fields can give. Any other puzzle says all its own."""
    return not rules.extra_houses and all(isinstance(each, v.Cage) for each in rules.constraints)


def _is_kept(sign: str, rules: Rules) -> bool:
    """Tell whether the name of a variant only tells what has been read."""
    is_label = sign != "cages" and bool(re.fullmatch(r"(?i:killer|cage)(?i:s|.?sudokus?)?", sign))
    return (is_label and bool(rules.constraints)) or bool(_JIGSAW_NAME.match(sign) and v.is_jigsaw(rules))


def _sifted(path: str, value: Any, size: int, found: _Findings, depth: int = 0) -> Any:
    """Return what is left of a field, once its regions, cages and rules text are among the findings."""
    if depth > DEEPEST_FIELD or is_about_solving(path):
        return value
    if isinstance(value, Mapping):
        label = " ".join(str(value[key])[:40] for key in ("name", "type", "kind") if key in value)
        return {
            name: _sifted(f"{path} {label} {name}", inner, size, found, depth + 1)
            for name, inner in value.items()
        }
    if not isinstance(value, list | str):
        return value
    if MAP_NAME.search(path) and not _FURTHER.search(path) and not found.layout:
        labels = [str(label) for label in layout_in(value) or flat_cells(value)]
        if len(labels) == size * size and is_layout(labels) and len(set(labels)) == size:
            found.layout = labels
            return _TAKEN
    if isinstance(value, str):
        if gives_rules(path.strip().rpartition(" ")[2]) and not value.isdigit():
            found.prose.append(value)
            return _TAKEN if " " in value.strip() else value  # a lone word may be the name of a variant
        return value
    cages = {at: cage for at, item in enumerate(value) if (cage := cage_in(item)) and _is_cage(path, item)}
    if groups := cages and cells_in([cells for cells, _ in cages.values()], size):
        found.cages += (
            v.Cage(cells, total) for cells, (_, total) in zip(groups, cages.values(), strict=True)
        )
        value = [item for at, item in enumerate(value) if at not in cages]
    return [_sifted(path, item, size, found, depth + 1) for item in value]


def _is_cage(path: str, item: Any) -> bool:
    kinds = [item[key] for key in ("type", "kind") if key in item] if isinstance(item, Mapping) else []
    name = str(kinds[0]) if kinds else path
    return bool(_CAGE_NAME.search(name)) and "little" not in name.lower()


@functools.lru_cache(256)
def _told(rules: Rules, prose: str) -> About:
    return variants.Remarks().about(rules, {"rules": prose})
