"""Changing the clues of a puzzle, where some depend on the others."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from strategies import Constraint, House, Rules, variants as v
from strategies.variants.negatives import Negative

from .puzzle import Puzzle

Rule = House | Constraint


def parts_of(rules: Rules) -> list[Rule]:
    """List what can be taken out of some rules."""
    return [*rules.constraints, *rules.extra_houses]


def without_rules(puzzle: Puzzle, dropped: Collection[Rule]) -> Puzzle:
    """Return a puzzle without some houses and clues. Those that depend on them stay as they are."""
    if not dropped:
        return puzzle
    houses = tuple(house for house in puzzle.rules.houses if house not in dropped)
    constraints = tuple(each for each in puzzle.rules.constraints if each not in dropped)
    return replace(puzzle, rules=replace(puzzle.rules, houses=houses, constraints=constraints))


def with_rule(puzzle: Puzzle, old: Rule, new: Constraint) -> Puzzle:
    """Put one constraint in the place of another."""
    constraints = tuple(new if each == old else each for each in puzzle.rules.constraints)
    return replace(puzzle, rules=replace(puzzle.rules, constraints=constraints))


def with_clues(rules: Rules, clues: Iterable[Constraint]) -> Rules:
    """Return the rules with other constraints, in the same order.

    A negative rule spares the pairs that now have a mark, and a fortress is not compared with its like.
    One that was set otherwise stays as it is.

    >>> strict = v.with_variant(v.grid(4), "non-consecutive")
    >>> with_clues(strict, [*strict.constraints, v.Difference((0, 1))]).constraints[0].spared
    frozenset({(0, 1)})
    """
    clues, old = tuple(clues), rules.constraints
    fitted = (
        _fitted(clue, clues, rules) if clue not in old or clue == _fitted(clue, old, rules) else clue
        for clue in clues
    )
    return replace(rules, constraints=tuple(dict.fromkeys(fitted)))


def _fitted(clue: Constraint, among: tuple[Constraint, ...], rules: Rules) -> Constraint:
    if isinstance(clue, Negative):
        (ban,) = v.bans_beside(among, rules, "xv" if isinstance(clue, v.NoXV) else "difference")
        return replace(clue, spared=vars(ban)["spared"])
    if isinstance(clue, v.Fortress):
        alike = {each.cell for each in among if isinstance(each, v.Fortress) and each.noun == clue.noun}
        return replace(clue, neighbours=tuple(c for c in rules.neighbours(clue.cell) if c not in alike))
    return clue
