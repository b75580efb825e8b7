"""The rules as the engines take them: numbered variables, and relations over their stored digits."""

import functools
import itertools
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

from .choices import truth_of
from .relations import (
    Allowed,
    AnyRelation,
    Connected,
    Distinct,
    Nested,
    Partition,
    Relation,
    stored,
    told_relations,
)
from .rules import Cell, Rules

FlatRelation = Relation | Connected | Partition
FALSE, TRUE = 1, 2  # as a flag is stored
_IMPOSSIBLE = Allowed((0,), ())  # stands for a false relation without cells, which no search would visit


class Problem:
    """The variables are the cells and then the flags, each of which tells whether some relation holds.

    So the cells determine the flags, and the problem has as many solutions as the rules.
    """

    def __init__(self, rules: Rules, relations: Iterable[AnyRelation]) -> None:
        self.rules = rules
        self.flags: dict[Relation, int] = {}
        telling = (each for each in map(self._flat, relations) if each.cells or not each.holds(()))
        self.demands = [each if each.cells else _IMPOSSIBLE for each in telling]

    @property
    def variables(self) -> range:
        return range(len(self.rules.cells) + len(self.flags))

    def relations(self, undefined: Container[int] = ()) -> list[FlatRelation]:
        """List the houses, the constraints and what the flags mean, but for those that an engine defines."""
        houses = (Distinct(house.cells) for house in self.rules.houses)
        return [
            *houses,
            *self.demands,
            *(truth_of(meaning, flag) for meaning, flag in self.flags.items() if flag not in undefined),
        ]

    def _flat(self, relation: AnyRelation) -> FlatRelation:
        if self.rules.lowest == 1 and isinstance(relation, Relation):
            return relation
        if isinstance(relation, Connected):
            return replace(relation, digits=frozenset(map(self.rules.stored, relation.digits)))
        return relation if isinstance(relation, Partition) else self._plain(relation)

    def _plain(self, relation: Relation | Nested) -> Relation:
        lowest, count = self.rules.lowest, len(self.rules.cells)
        if isinstance(relation, Nested):
            terms = list(map(self._variable, relation.terms))
            relation = replace(relation.relation, cells=tuple(terms[at] for at in relation.relation.cells))
        elif lowest == 1:
            return relation
        return stored(relation, [lowest if cell < count else 0 for cell in relation.cells])

    def _variable(self, term: Cell | Relation | Nested) -> int:
        if isinstance(term, int):
            return term
        meaning = self._plain(term)
        if not isinstance(meaning.cells, tuple):
            meaning = replace(meaning, cells=tuple(meaning.cells))
        return self.flags.setdefault(meaning, len(self.variables))


@functools.lru_cache(maxsize=16)
def problem_for(rules: Rules) -> Problem:
    return Problem(rules, (relation for relation, _ in told_relations(rules)))


@functools.lru_cache(maxsize=16)
def with_shortcuts(rules: Rules, *, is_restated: bool) -> Problem:
    """Return the problem as our own solver is told it.

    A constraint's `shortcuts(rules)` follow from it, and shorten a search. Its `restated(rules)`, unless
    they are none, take the place of its relations: they say the same of any grid that keeps the other rules.
    """
    # A class that is derived from another may mean something else, so this method is not inherited.
    able: list[Any] = [rule for rule in rules.constraints if is_restated and "restated" in vars(type(rule))]
    restated = {rule: own for rule in able if (own := list(rule.restated(rules)))}
    rest = rules
    if restated:
        rest = replace(rules, constraints=tuple(each for each in rules.constraints if each not in restated))
    implied = [
        each for rule in rest.constraints if hasattr(rule, "shortcuts") for each in rule.shortcuts(rules)
    ]
    if not (implied or restated):
        return problem_for(rules)
    told = (each for each, _ in told_relations(rest))
    return Problem(rules, itertools.chain(told, implied, *restated.values()))
