"""What the techniques do on a plain grid, they do on a grid that is part of more."""

from strategies import STANDARD, TECHNIQUES, House, variants as v
from strategies.general.reasoning.demands import derived_demands_of


def test_a_samurai_has_innies_across_rows():
    for rules in (STANDARD, v.overlapping()):
        cages = (v.Cage((rules.cell_at(3, column), rules.cell_at(4, column)), 10) for column in range(8))
        left = {
            frozenset(map(rules.cell_name, each.cells)) for each in derived_demands_of(rules.adding(*cages))
        }
        assert {"r4c9", "r5c9"} in left


def test_a_short_house_leaves_the_techniques_of_the_9x9():
    rules = STANDARD.adding(House("extra", 1, (0, 10, 40)))
    assert TECHNIQUES["skyscraper"].applies_to(rules) and not TECHNIQUES["skyscraper"].applies_to(v.grid(6))
