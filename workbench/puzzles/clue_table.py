"""What other programs and people call each built-in clue, and how it looks.

All else follows from its class, so a new clue needs one row here, and its words in `language/messages`.
"""

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from strategies import Cell, Constraint, Rules, variants as v
from strategies.rules import SAMURAI
from strategies.variants.clue import OWN_KINDS, Frozen, is_built_in, noun_for

GREY = "#cdd1d6"
OWN_PEN = ("#c9a27e", 0.14)  # for a clue that has no row here


@dataclass(frozen=True)
class Variety:
    """This is a kind of clue, or one of the varieties of its class."""

    of: str | type[Frozen]  # its class; a built-in one by name, so that the table is quick to load
    iss: str = ""  # the name of its item in Interactive Sudoku Solver
    fpuzzles: str = ""  # and of its field in f-puzzles
    keywords: str = ""  # a pattern for the names that setters give it in their rules
    pen: tuple[str, float] = ("", 0)  # a line's colour and width, so that one shows on top of another
    ends: str = ""  # what a line has at its ends: circle or diamond
    shadow: tuple[str, str] | None = None  # the name and colour of its drawing, if f-puzzles draws none
    family: str = ""  # what reports call puzzles that have it, if not by its noun
    title: str = ""  # and for those that mean it even alone, as in a title, if those are other words
    fields: Mapping[str, Any] = field(default_factory=dict)  # those that make it this variety
    pattern: str = ""  # what tells a line apart in black ink: one of `diagram.black.PATTERNS`
    build: Callable[[Sequence[Cell], Rules], Constraint] | None = None  # if its class cannot tell how

    @functools.cached_property
    def kind(self) -> type[Frozen]:
        return getattr(v, self.of) if isinstance(self.of, str) else self.of

    @property
    def sure_names(self) -> str:
        return self.title or self.keywords

    @property
    def lists_digits(self) -> bool:
        """Tell whether digits are listed on it, in the place of a number."""
        return getattr(self.kind, "lists_digits", False)

    def on(
        self, cells: Sequence[Cell], rules: Rules, number: int | tuple[int, ...] | None = None
    ) -> Constraint:
        """Return the clue as a setter draws it on some cells, with its number or its listed digits.

        Raises `ValueError` if it cannot stand there, and `TypeError` if it needs more than that.
        """
        clue: Any
        if isinstance(number, tuple):
            clue = self.kind(cells, number)  # type: ignore[call-arg]
        else:
            clue = self.build(cells, rules) if self.build else self.kind.on(cells, rules, number)
        return replace(clue, **self.fields) if self.fields else clue  # type: ignore[no-any-return]


def _pill(cells: Sequence[Cell], rules: Rules) -> Constraint:
    if cells[1:] and cells[1] not in rules.neighbours(cells[0]):
        raise ValueError("the two cells of a pill share an edge")
    return v.Arrow(tuple(sorted(cells[:2])), tuple(cells[2:]))


def _indexer(kind: str) -> Callable[[Sequence[Cell], Rules], Constraint]:
    return lambda cells, rules: v.Indexer.at(cells[0], kind, rules)


_THERMO, _KROPKI, _XV = "thermo|温度计", "kropki", r"\bxv"
VARIETIES = {
    "Cage": Variety("Cage", "Cage", "killercage", r"(?<!little )killer|杀手", family="killer",
                    title="cage|killer|杀手"),
    "Sum": Variety("Sum", "Sum"),
    "ExtraRegion": Variety("ExtraRegion", "AllDifferent", "extraregion", "extra.?region"),
    "Clone": Variety("Clone", "", "clone", r"\bclon", title="clone"),
    "SameValues": Variety("SameValues", keywords=r"\bclon", title="clone"),
    "Quadruple": Variety("Quadruple", "", "quadruple", r"\bquad", title="quadruple"),
    "Thermometer": Variety("Thermometer", "Thermo", "thermometer", _THERMO, (GREY, 0.27), family="thermo",
                           title="thermo(?:meter)?|温度计"),
    "SlowThermometer": Variety("Thermometer", "", "slowthermometer", _THERMO, (GREY, 0.27), "circle",
                               ("Slow Thermometer", "#CFCFCF"), "thermo", fields={"slow": True}),
    "Palindrome": Variety("Palindrome", "Palindrome", "palindrome", "palindrom|回文", (GREY, 0.22),
                          title="palindrome|回文"),
    "Renban": Variety("Renban", "Renban", "renban", "renban", ("#d9b0f2", 0.3), shadow=("Renban", "#F067F0"),
                      pattern="hollow"),
    "Whisper": Variety("Whisper", "Whisper", "whispers", "whisper", ("#93dd93", 0.2),
                       shadow=("Whispers", "#67F067"), pattern="zigzag"),
    "Nabner": Variety("Nabner", "", "nabner", "nabner", ("#f0dc6a", 0.24), shadow=("Nabner", "#E6CF45"),
                      pattern="dashes"),
    "Entropic": Variety("Entropic", "Entropic", "entropicline", "entrop", ("#ffc48a", 0.26),
                        shadow=("Entropic Line", "#FFB870"), pattern="dots", title="entropic"),
    "Modular": Variety("Modular", "Modular", "modularline", r"\bmodul", ("#7fd6cc", 0.18),
                       shadow=("Modular Line", "#33BBAA"), pattern="waves", title="modular"),
    "Zipper": Variety("Zipper", "Zipper", "zipperline", "zipper", ("#ffbcd6", 0.28),
                      shadow=("Zipper Line", "#FFB3D1"), pattern="teeth"),
    "RegionSumLine": Variety("RegionSumLine", "RegionSumLine", "regionsumline", "region.?sum",
                             ("#96cdf7", 0.16), shadow=("Region Sum Line", "#2ECBFF"), pattern="rings"),
    "Between": Variety("Between", "Between", "betweenline", "between.?line", ("#aab0b8", 0.08), "circle"),
    "Lockout": Variety("Lockout", "Lockout", "lockout", "lockout", ("#8fa8d8", 0.08), "diamond",
                       ("Lockout", "#8FA8D8")),
    "DoubleArrow": Variety("DoubleArrow", "DoubleArrow", "doublearrow", "double arrow", ("#e07070", 0.06),
                           "circle", ("Double Arrow", "#E07070"), pattern="thin dashes"),
    "Arrow": Variety("Arrow", "", "arrow", title="arrow"),
    "PillArrow": Variety("Arrow", "", "arrow", build=_pill),
    "Difference": Variety("Difference", "WhiteDot", "difference", _KROPKI, family="kropki"),
    "Ratio": Variety("Ratio", "BlackDot", "ratio", _KROPKI, family="kropki"),
    "XV": Variety("XV", "", "xv", _XV, family="xv", title="xv"),
    "GreaterThan": Variety("GreaterThan", "GreaterThan", "greaterthan", "inequalit",
                           shadow=("Greater Than", ""), title="inequalit(?:y|ie)|greater.?than"),
    "Odd": Variety("Odd", "", "odd", family="odd-even", title="odd.?even|even.?odd"),
    "Even": Variety("Even", "", "even", family="odd-even"),
    "Maximum": Variety("Fortress", "", "maximum", r"fortress|\bmax", family="fortress", title="fortress"),
    "Minimum": Variety("Fortress", "", "minimum", r"fortress|\bmin(?:im|\b)", family="fortress",
                       title="fortress", fields={"is_maximum": False}),
    "ColumnIndexer": Variety("Indexer", "", "columnindexer", r"\bindex", ("#f8d3d0", 0),
                             shadow=("Column Indexer", "#C77C7C"), family="indexer",
                             build=_indexer("column"), title="indexer"),
    "RowIndexer": Variety("Indexer", "", "rowindexer", r"\bindex", ("#d3e0f8", 0),
                          shadow=("Row Indexer", "#7C7CC7"), family="indexer", build=_indexer("row"),
                          title="indexer"),
    "BoxIndexer": Variety("Indexer", "", "boxindexer", r"\bindex", ("#d3efd3", 0),
                          shadow=("Box Indexer", "#7CC77C"), family="indexer", build=_indexer("box"),
                          title="indexer"),
    "LittleKiller": Variety("LittleKiller", "", "littlekillersum", "little killer"),
    "Sandwich": Variety("Sandwich", "", "sandwichsum", "sandwich|三明治"),
    "XSum": Variety("XSum", "XSum", "xsum", r"\bx-?sums?\b", ends="circle", shadow=("X Sum", "#000000"),
                    title="x.?sum"),
    "Skyscraper": Variety("Skyscraper", "Skyscraper", "skyscraper", "skyscraper|building|摩天",
                          ends="square", shadow=("Skyscraper", "#000000"), title="skyscraper|摩天"),
    "AntiKnight": Variety("AntiKnight", "AntiKnight", "antiknight", "knight|马步|无马",
                          title="(?:anti)?knight|马步|无马"),
    "AntiKing": Variety("AntiKing", "AntiKing", "antiking", r"\b(?:anti)?kings?\b|王步|无缘",
                        title="anti.?king|王步|无缘"),
    "NonConsecutive": Variety("NonConsecutive", "AntiConsecutive", "nonconsecutive",
                              title="(?:non)?consecutive"),
    "SparingNonConsecutive": Variety("NonConsecutive", "", "nonconsecutive", _KROPKI),
    "NoRatio": Variety("NoRatio", keywords=_KROPKI, family="kropki"),
    "NoXV": Variety("NoXV", keywords=_XV, family="xv"),
    "WeightedSum": Variety("WeightedSum"),
    "EqualSums": Variety("EqualSums"),
    "Contains": Variety("Contains"),
    "ContainsExactly": Variety("ContainsExactly"),
    "LookAndSay": Variety("LookAndSay", keywords="look.and.say"),
    "CountingCircles": Variety("CountingCircles", "CountingCircles", keywords="counting.?circle",
                               family="counting-circles"),
    "CountDistinct": Variety("CountDistinct", "CountDistinct"),
    "RellikCage": Variety("RellikCage", "RellikCage", keywords="rellik"),
    "EqualityCage": Variety("EqualityCage", "EqualityCage", keywords="equality cage"),
    "SumLine": Variety("SumLine", "SumLine", pen=("#b5c76a", 0.14), pattern="crosses"),
    "Lunchbox": Variety("Lunchbox", "Lunchbox", keywords="lunchbox", pen=("#e8d8b8", 0.5)),
    "ValueIndexing": Variety("ValueIndexing", "ValueIndexing", pen=("#b08ad0", 0.05)),
    "HiddenSkyscraper": Variety("HiddenSkyscraper", "HiddenSkyscraper", keywords="hidden skyscraper"),
    "NumberedRoom": Variety("NumberedRoom", "NumberedRoom", keywords="numbered.?room"),
    "FullRank": Variety("FullRank", "FullRank", keywords="full.?rank"),
    "TiedFullRank": Variety("FullRank", "TiedFullRank", keywords="full.?rank", fields={"may_tie": True}),
    "NoRankTies": Variety("NoRankTies", family="full-rank"),
    "AntiTaxicab": Variety("AntiTaxicab", "AntiTaxicab", keywords="taxicab", title="(?:anti)?taxicab"),
    "GlobalEntropy": Variety("GlobalEntropy", "GlobalEntropy", keywords="entrop", title="global.?entropy"),
    "GlobalMod": Variety("GlobalMod", "GlobalMod", keywords=r"\bmodul", title="global.?mod"),
    "DutchFlatmates": Variety("DutchFlatmates", "DutchFlatmates", keywords="flat.?mate"),
    "Doppelganger": Variety("Doppelganger", "Doppelganger", keywords="doppelg", title="doppelg.nger"),
    "ConnectedValues": Variety("ConnectedValues", family="connected"),
    "CountedConnectedValues": Variety("ConnectedValues", family="connected"),
    "Chaos": Variety("Chaos", keywords="chaos", family="chaos", title="chaos.?construction"),
    "ChaosArrow": Variety("ChaosArrow", family="chaos"),
    "ChaosCount": Variety("ChaosCount", family="chaos"),
    "Pair": Variety("Pair", family="pair-rule"),
    "AllPairs": Variety("AllPairs", family="pair-rule"),
    "Regex": Variety("Regex", family="regex"),
    "Nfa": Variety("Nfa", family="state-machine"),
    "OneOf": Variety("OneOf", family="choice"),
    "AnyOf": Variety("AnyOf", family="choice"),
}  # fmt: skip
_CLASSES = {row.of for row in VARIETIES.values()}


def varieties() -> dict[str, Variety]:
    """Return the table, with a row for each clue of the plug-ins that are loaded. Such a row wins."""
    own = {name: Variety(kind) for name, kind in _own_kinds().items()}
    return {name: row for name, row in VARIETIES.items() if name not in own} | own


def kind_named(name: str) -> type[Frozen] | None:
    """Return the class of clues with some name. A plug-in's wins over a built-in one."""
    return _own_kinds().get(name) or (getattr(v, name) if name in _CLASSES else None)


def kinds_named_in(words: str) -> set[type[Frozen]]:
    """Return the classes of the built-in clues that some words in lower case name.

    >>> kinds_named_in("green whispers") == {v.Whisper}
    True
    """
    rows = VARIETIES.values()
    return {
        row.kind for row in rows if any(name and re.search(name, words) for name in (row.keywords, row.title))
    }


def _own_kinds() -> dict[str, type[Frozen]]:
    return {kind.__name__: kind for kind in list(OWN_KINDS) if hasattr(kind, "holds")}


def variety_of(constraint: Constraint) -> Variety:
    """Return the row of a built-in clue. One of your own gets an empty row, and so goes by its form alone."""
    known = VARIETIES.get(getattr(constraint, "variety", "")) if is_built_in(constraint) else None
    return known or Variety(type(constraint))  # type: ignore[arg-type]


def families_in(rules: Rules) -> list[tuple[str, Constraint | None]]:
    """Name the variants that some rules belong to, each with a clue that makes it so, if one does.

    >>> [name for name, _ in families_in(v.with_variant(v.grid(9), "windoku").adding(v.Cage((0, 1), 3)))]
    ['windoku', 'killer']
    """
    from strategies.variants.outlines import corners_of

    kinds = dict.fromkeys(house.kind for house in rules.extra_houses)
    of_grid = ["jigsaw"] if v.is_jigsaw(rules) else []
    if rules.holes and len(corners := corners_of(rules)) > 1:
        of_grid.insert(0, "samurai" if tuple(corners) == SAMURAI else "overlapping")
    of_grid += [{"window": "windoku", "group": "disjoint"}.get(kind, kind) for kind in kinds]
    clues = {(type(clue), _family_of(clue)): clue for clue in rules.constraints}
    return [*((name, None) for name in of_grid), *((name, clue) for (_, name), clue in clues.items())]


def _family_of(clue: Constraint) -> str:
    return variety_of(clue).family or noun_for(clue).removesuffix(" rule").replace(" ", "-").lower()


def matching_groups(clues: "Iterable[v.Clone | v.SameValues]") -> list[set[tuple[Cell, ...]]]:
    """Gather the groups of cells that must match each other, and so are drawn with one letter."""
    families: list[set[tuple[Cell, ...]]] = []
    for groups in ({clue.first, clue.second} for clue in clues):
        touched = [family for family in families if family & groups]
        families = [family for family in families if family not in touched] + [groups.union(*touched)]
    return sorted(families, key=min)
