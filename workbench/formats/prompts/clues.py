"""Clues as lines of a prompt, and back. A line is written only if it reads back as just that clue."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from strategies import Constraint, Rules, variants as v
from strategies.variants.clue import is_built_in, noun_for, spelling_of
from strategies.variants.general import tags_of
from strategies.variants.machines import Machine
from strategies.variants.regions import neighbours_among

from ...language import Wording
from ...language.rule_words import constraint_in_words
from ...puzzles.clue_table import VARIETIES
from ...puzzles.iss import item_for, read_item
from ...support.markup import printable
from .lines import Fields, matched, templates, value_of, written

LONGEST_REPEATED = 100  # characters of a rule; a longer one is told once for a run of lines

_IMPLIED: dict[str, Fields] = {  # by the words of a line
    "XV-10": {"total": 10},
    "XV-5": {"total": 5},
    "SumLine-loop": {"is_loop": True},
    **{f"{kind.title()}Indexer": {"kind": kind} for kind in ("row", "column", "box")},
}


class Node(NamedTuple):
    """This is a line of the list, with those that are indented below it."""

    text: str
    children: list["Node"]


def clue_nodes(clues: Iterable[Constraint], wording: Wording) -> Iterator[Node]:
    """Yield a line for each clue. Raises `ValueError` for one that words cannot tell."""
    last_rule = None
    for clue in clues:
        node, rule = _node_of(clue, wording), None
        if isinstance(clue, v.Pair | v.Nfa) and is_built_in(clue):
            rule = node.text.rpartition(":" if wording.lang == "en" else "：")[0]
            if rule == last_rule and len(rule) > LONGEST_REPEATED:
                segments = getattr(clue, "segments", [clue.cells])
                node = Node(written("Likewise", {"segments": segments}, wording), [])
        last_rule = rule
        yield node


def _node_of(clue: Constraint, wording: Wording) -> Node:
    rules = wording.rules
    if not is_built_in(clue):
        return Node(_own_line(clue, wording), [])
    if isinstance(clue, v.AnyOf):
        options = [
            Node(written("Option", {}, wording), [*clue_nodes(each, wording)]) for each in clue.branches
        ]
        return Node(written("AnyOf", {}, wording), options)
    fields: Fields = vars(clue) | {"tag": tags_of(rules).get(clue, "–")}
    if isinstance(clue, v.Pair) and callable(clue.allowed):
        fields["allowed"] = frozenset(clue.table(rules))
        clue = dataclasses.replace(clue, allowed=fields["allowed"])
    elif isinstance(clue, v.Nfa):
        fields |= clue.machine._asdict()
    variety = getattr(clue, "variety", "")
    variety = variety if variety in templates(wording.lang) else type(clue).__name__
    for key in templates(wording.lang):
        if key.partition("-")[0] == variety:
            with contextlib.suppress(ValueError):
                if clues_in([node := Node(written(key, fields, wording), [])], wording) == [clue]:
                    return node
    raise ValueError(f"a prompt cannot tell its {noun_for(clue)}")


def _own_line(clue: Constraint, wording: Wording) -> str:
    """The rules give its words. The line adds its fields, and its item, by which it is read back."""
    if wording.say("rules.undescribed") in constraint_in_words(clue, wording):
        raise ValueError(f"a prompt cannot tell its {noun_for(clue)}; give the class a docstring or `words`")
    fields = getattr(clue, "__dict__", {}).items()
    values = ", ".join(
        f"{name} {spelling_of(value)}" for name, value in fields if name not in ("cell", "cells")
    )
    named = " ".join(map(wording.rules.cell_name, clue.cells))
    noun = printable(f"{noun_for(clue)} ({values})" if values else noun_for(clue))
    code = "~".join(item_for(clue, wording.rules))
    return written("Own", {"noun": noun, "named": named, "code": code}, wording)


def clues_in(nodes: Sequence[Node], wording: Wording) -> list[Any]:
    """Return the clues that some lines tell. Raises `ValueError`."""
    rules, clues = wording.rules, list[Any]()
    for node in nodes:
        key, texts = matched(node.text, wording.lang)
        fields = {name: value_of(name, text, rules) for name, text in texts.items()}
        try:
            if node.children and key != "AnyOf":
                raise TypeError
            if key == "AnyOf":
                branches = (tuple(clues_in(option.children, wording)) for option in node.children)
                clues.append(v.AnyOf(tuple(branches)))
            elif key == "Own":
                clues += read_item(fields["code"], rules)
            elif key == "Likewise":
                cells = fields if isinstance(clues[-1], v.Nfa) else {"cells": fields["segments"][0]}
                clues.append(dataclasses.replace(clues[-1], **cells))
            else:
                clues.append(_clue_of(key, fields, rules))
        except (TypeError, LookupError, AttributeError):
            raise ValueError(f"{node.text[:60]!r} is out of place") from None
    return clues


def _clue_of(key: str, fields: Fields, rules: Rules) -> Any:
    variety = VARIETIES.get(name := key.partition("-")[0])
    kind: Any = variety.kind if variety else getattr(v, name)
    fields = {**(variety.fields if variety else {}), **_IMPLIED.get(key, {}), **fields}
    fields.pop("tag", None)
    if kind in (v.Chaos, v.Doppelganger):
        return kind.on((), rules, fields.get("region_size"))
    if kind is v.Nfa:
        fields["machine"] = Machine(*(frozenset(fields.pop(part)) for part in Machine._fields))
    for each in dataclasses.fields(kind):
        if each.name not in fields:
            fields |= _from_the_grid(each.name, kind, fields, rules)
        elif getattr(each.type, "__origin__", None) is frozenset:
            fields[each.name] = frozenset(fields[each.name])
    return kind(**fields)


def _from_the_grid(name: str, kind: Any, fields: Fields, rules: Rules) -> Fields:
    """Return a field that no line shows, unless it has just its default."""
    cells = fields.get("cells") or fields.get("house", ())
    if name == "neighbours":
        return {name: neighbours_among(cells, rules)}
    if name == "is_full":
        return {name: rules.faces == range(1, len(cells) + 1)}
    if name == "lowest":
        return {name: rules.lowest}
    if name in ("size", "shape", "ends", "by_pairs"):
        return {name: getattr(kind.on(cells, rules), name)}
    return {}
