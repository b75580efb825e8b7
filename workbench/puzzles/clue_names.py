"""The names by which `--variant` and `--suggest` ask for a kind of clue."""

import difflib
import re
from collections.abc import Collection, Iterable
from dataclasses import MISSING, fields

from strategies import Rules, variants as v
from strategies.variants.clue import Form, Frozen, number_field_of
from strategies.variants.sampling import Sampler

from ..support.errors import WorkbenchError
from .clue_table import Variety, varieties

GIVEN = "given"

# These name several varieties, or one by a name that is not its own.
_GROUPS = {
    "killer": ("Cage",),
    "thermo": ("Thermometer",),
    "kropki": ("Difference", "Ratio"),
    "odd-even": ("Odd", "Even"),
    "fortress": ("Maximum", "Minimum"),
    "indexer": ("ColumnIndexer", "RowIndexer"),
    "chaos": ("ChaosArrow", "ChaosCount"),
}
_ALIASES = {
    "dot": "kropki",
    "thermometer": "thermo",
    "white-dot": "difference",
    "black-dot": "ratio",
    "quad": "quadruple",
    "region-sum": "region-sum-line",
    "between-line": "between",
}
_UNNAMED = ("SparingNonConsecutive", "TiedFullRank", "CountedConnectedValues", "Chaos")  # others bring them
_LANGUAGE = ("pair", "all-pairs", "regex", "nfa", "one-of", "any-of")


def spelled(name: str) -> str:
    """Spell the name of a class as the options do.

    >>> spelled("LittleKiller"), spelled("XSum"), spelled("NoXV")
    ('little-killer', 'x-sum', 'no-xv')
    """
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", "-", name).lower().strip("-")


def clue_names() -> dict[str, list[Variety]]:
    """Return the varieties that each name stands for, with the clues of the plug-ins that are loaded."""
    table = varieties()
    own = {spelled(key): [each] for key, each in table.items() if key not in _UNNAMED}
    return {name: [table[key] for key in keys] for name, keys in _GROUPS.items()} | own


def usual_name(text: str, others: Collection[str] = ()) -> str | None:
    """Return the usual spelling of a kind of clue, or of one of some other names, if it is one.

    >>> usual_name("AntiKnight"), usual_name("white_dot"), usual_name("fog")
    ('anti-knight', 'difference', None)
    """
    usual = {name: name for name in (*clue_names(), *others)} | _ALIASES
    letters = {name.replace("-", ""): each for name, each in usual.items()}
    return letters.get(re.sub("[-_]", "", text.lower()))


def varieties_called(text: str) -> list[Variety]:
    return clue_names().get(usual_name(text) or "", [])


def clue_name(text: str, others: Collection[str] = ()) -> str:
    """Return the usual name of something that can be generated. Raises `WorkbenchError`."""
    known = clue_names()
    if (name := usual_name(text, others)) is None:
        close = [repr(each) for each in difflib.get_close_matches(text.lower(), {*known, *others, *_ALIASES})]
        offered = {each: None for each in (*others, *known) if each not in _LANGUAGE}
        advice = f"did you mean {' or '.join(close)}?" if close else f"choose from {', '.join(offered)}"
        raise WorkbenchError(f"there is no variant {text[:40]!r}; {advice}")
    if name in _LANGUAGE and known[name][0].kind.__module__.startswith(v.__name__):
        raise WorkbenchError(
            f"{name} is a way to write a rule, and not one rule; make yours the clue of a --plugin"
        )
    for kind in (each.kind for each in known.get(name, ())):
        if unknown := _unknown_fields(kind):
            raise WorkbenchError(f"{name} needs a class method `sample` to choose its {', '.join(unknown)}")
    return name


def _unknown_fields(kind: type[Frozen]) -> list[str]:
    """List the fields of a plug-in's clue that nothing gives a value, beside its cells and its number."""
    if hasattr(kind, "sample") or "on" in vars(kind) or kind.__module__.startswith(v.__name__):
        return []
    needed = (each.name for each in fields(kind) if each.default is each.default_factory is MISSING)
    return [name for name in needed if name not in (kind.cell_fields[0], number_field_of(kind))]


def suggested_name(text: str) -> str:
    """Return the usual spelling of a name for `--suggest`, which takes only what is drawn somewhere."""
    name = clue_name(text, [GIVEN])
    if any(each.kind.form is Form.GRID for each in clue_names().get(name, ())):
        raise WorkbenchError(f"{name} holds all over the grid, and only a clue with a place can be suggested")
    return name


def samplers_for(name: str, rules: Rules) -> list[Sampler]:
    """List the samplers for a name in its usual spelling. A rule for the whole grid has none."""
    return [
        Sampler(each.kind, rules, each.on) for each in clue_names()[name] if each.kind.form is not Form.GRID
    ]


def grid_rules_for(names: Iterable[str]) -> list[type[Frozen]]:
    """List the rules for the whole grid that some names stand for, or need."""
    kinds = [each.kind for name in names for each in clue_names()[name]]
    if v.ChaosArrow in kinds or v.ChaosCount in kinds:
        kinds.append(v.Chaos)
    return [kind for kind in dict.fromkeys(kinds) if kind.form is Form.GRID]
