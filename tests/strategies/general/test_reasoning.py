from dataclasses import dataclass, replace

import pytest

from strategies import (
    LADDERS,
    STANDARD,
    TECHNIQUES,
    Candidate,
    Ladder,
    Level,
    Position,
    Step,
    Technique,
    link_graph,
    proof_of,
    variants as v,
)
from strategies.catalogue import VARIANT_TECHNIQUES
from strategies.general.reasoning.reasoner import IDS, LEVEL_OF, level_of
from strategies.ladder import LEVELS
from strategies.technique import any_rules

NINE, TWELVE = v.grid(9), v.grid(12)
KNIGHT = v.with_variant(NINE, "anti-knight")
TWINNED = [technique for technique in TECHNIQUES.values() if technique.twin]


def marked(rules, marks=""):
    """`r1c1=12` leaves a cell those candidates, and `r1c1:5` fills it."""
    position = Position.from_digits([0] * len(rules.cells), rules=rules)
    for mark in marks.split():
        name, digits = mark.replace(":", "=").split("=")
        cell, kept = rules.parse_cell(name), [int(digit, 36) for digit in digits]
        lost = (Candidate(cell, digit) for digit in rules.digits if digit not in kept)
        position = position.place(Candidate(cell, *kept)) if ":" in mark else position.without(lost)
    return position


def effects(id_, position):
    return {effect for step in TECHNIQUES[id_].find_all(position) for effect in step.effects}


@pytest.fixture(scope="module")
def positions(rated):
    starts = [Position.from_digits(row["puzzle"]) for row in rated[:: len(rated) // 40]]
    return [step.position for start in starts for step in list(LADDERS["classic"].steps(start))[::6]]


@pytest.mark.parametrize("technique", TWINNED, ids=lambda technique: technique.id)
def test_a_twin_finds_what_its_kernel_finds(technique, positions):
    found = 0
    for position in positions[::8] if technique.id == "forcing-chain" else positions:
        compiled = [replace(step, difficulty=None) for step in technique.find_all(position)]
        if technique.id == "forcing-chain":
            assert technique.twin.find(position, 1, None) == compiled[:1]
        else:
            assert set(technique.twin(position)) == set(compiled)
        found += len(compiled)
    assert found


def test_levels_are_those_of_the_standard_ladder_without_uniqueness(rated):
    ladder, seen = LEVELS.without("uniqueness"), set()
    for row in rated[::4]:
        position = start = Position.from_digits(row["puzzle"])
        levels = [Level.BEGINNER]
        for step in ladder.steps(start):
            position = position.after(step)
            levels.append(TECHNIQUES[step.technique].level)
        expected = max(levels, key=list(Level).index) if position.is_full else Level.HARDCORE
        assert level_of(STANDARD, start.digits) == expected
        assert level_of(STANDARD, start.digits, Level.BEGINNER) == (
            expected if expected == "beginner" else None
        )
        seen.add(expected)
    assert seen == set(Level)


def test_the_kernel_and_the_catalogue_agree_on_levels():
    assert list(LEVEL_OF) == sorted(LEVEL_OF, key=lambda level: level.rank)
    assert set(IDS) == {each.id for each in LEVELS.with_extras.techniques if each.applies_to(TWELVE)}


def test_a_broken_puzzle_has_no_level():
    full, four = [int(digit) for digit in "1234341221434321"], v.grid(4)
    assert level_of(four.adding(v.Cage((0, 1), 3)), full) == "beginner"
    assert level_of(four.adding(v.Cage((0, 1), 4)), full) is None
    assert level_of(four, [1, 1, *[0] * 14]) is None
    with pytest.raises(ValueError, match="needs 16 cells"):
        level_of(four, [5] * 16)


@dataclass(frozen=True)
class Product(v.Clue):
    def holds(self, digits):
        return digits[0] * digits[1] * digits[2] == 6


def lost(cells, digits):
    return {f"{cell}<>{digit}" for cell in cells.split() for digit in digits}


ROW_OF_CAGES = [v.Cage((0, 1, 2), 6), v.Cage((3, 4, 5), 15)]


@pytest.mark.parametrize(("id_", "clues", "marks", "expected"), [
    ("no-repeat", KNIGHT.constraints, "r2c3:5", lost("r1c5 r3c5 r4c2 r4c4", "5")),
    ("no-repeat", [v.Sum((0, 40), 10)], "r1c1:5", set()),
    ("cage-combination", [v.Cage((0, 1), 4)], "", lost("r1c1 r1c2", "2456789")),
    ("cage-combination", [v.Cage((0, 1), 9)], "r1c1:4", {"r1c2=5"}),
    ("cage-combination", [v.Cage((0, 1, 2), 15)], "", set()),
    ("sum-bounds", [v.Cage((0, 1, 2, 3), 12)], "", lost("r1c1 r1c2 r1c3 r1c4", "789")),
    ("sum-bounds", [v.Sum((0, 13, 26, 28), 12)], "", set()),
    ("thermometer-bounds", [v.Thermometer((0, 1, 2))], "r1c2=45",
     lost("r1c1", "56789") | lost("r1c3", "1234")),
    ("arrow-bounds", [v.Arrow((0,), (1, 2))], "", lost("r1c1", "12") | lost("r1c2 r1c3", "9")),
    ("simple-clue", [v.Ratio((0, 1))], "", lost("r1c1 r1c2", "579")),
    ("simple-clue", [v.Difference((0, 1))], "", set()),
    ("clue-filling", [Product((0, 1, 2))], "", lost("r1c1 r1c2 r1c3", "456789")),
    ("clue-filling", [Product((0, 13, 26))], "", lost("r1c1 r2c5 r3c9", "45789")),
    ("required-digit", [v.Cage((0, 1, 9), 8)], "", lost("r1c3 r2c2 r2c3 r3c1 r3c2 r3c3", "1")),
    ("required-digit", [v.Renban((0, 1, 2, 3, 4))], "", lost("r1c6 r1c7 r1c8 r1c9", "5")),
    ("required-digit", [v.Renban((0, 1, 2, 3))], "", set()),
    ("innies-outies", [*ROW_OF_CAGES, v.Cage((6, 7), 17)], "", {"r1c9=7"}),
    ("innies-outies", [*ROW_OF_CAGES, v.Cage((6, 7, 8, 17), 26)], "",
     {"r2c9=2"} | lost("r1c7 r1c8 r1c9", "123456")),
])  # fmt: skip
def test_a_technique_of_the_constraints(id_, clues, marks, expected):
    assert effects(id_, marked(NINE.adding(*clues), marks)) == expected


def test_leftovers_hold_the_same_digits():
    rules = v.jigsaw(4, "aaab" "abbb" "ccdd" "ccdd")  # fmt: skip
    assert effects("leftovers", marked(rules, "r1c4=12")) == lost("r2c1", "34")
    assert not effects("leftovers", marked(v.grid(4), "r1c4=12"))


def test_a_shared_peer_may_be_a_knights_move_away():
    marks = " ".join(f"r1c{column}=12346789" for column in (1, 2, 5, 6, 7, 8, 9))
    assert "r2c2<>5" in effects("shared-peer", marked(KNIGHT, marks))
    assert not effects("shared-peer", marked(NINE, marks))


def test_large_grids_have_large_sets_and_fish():
    position = marked(TWELVE, "r1c1=12 r1c2=23 r1c5=34 r1c6=45 r1c9=15")
    assert "r1c12<>5" in effects("naked-set", position) and not effects("naked-quad", position)
    lines = [0, 1, 3, 6, 9]
    corners = {row * 12 + lines[(index + step) % 5] for index, row in enumerate(lines) for step in (0, 1)}
    fish = marked(TWELVE).without(
        Candidate(c, 1) for c in range(144) if c // 12 in lines and c not in corners
    )
    assert "r12c1<>1" in effects("large-fish", fish) and not effects("jellyfish", fish)


def test_a_chain_runs_through_a_dot():
    dot = v.Difference((0, 9))
    position = marked(NINE.adding(dot), "r1c1=19 r2c1=28")
    assert link_graph(position).edges[Candidate(0, 1), Candidate(9, 8)]["constraint"] == dot
    step = next(step for step in effects_of_chains(position) if "r1c2<>9" in step.effects)
    assert any(link.get("constraint") == dot for *_, link in proof_of(step).edges(data=True))


def effects_of_chains(position):
    return TECHNIQUES["forcing-chain"].find_all(
        position.without(Candidate(10, d) for d in (1, 3, 4, 5, 6, 7, 8))
    )


def test_techniques_keep_to_the_rules_that_they_apply_to():
    own = Technique("mine", lambda position: [Step("mine", eliminations=(Candidate(0, 1),))])
    assert own.find_all(marked(NINE)) and not own.find_all(marked(KNIGHT))
    assert replace(own, applies_to=any_rules).find_all(marked(TWELVE))
    rectangle = "r1c1=12 r1c4=12 r2c1=12 r2c4=123"
    assert effects("unique-rectangle-1", marked(NINE, rectangle))
    assert not effects("unique-rectangle-1", marked(KNIGHT, rectangle))
    assert not any(t.applies_to(KNIGHT) for t in TECHNIQUES.values() if t.family == "uniqueness")
    assert TECHNIQUES["w-wing"].applies_to(KNIGHT) and not TECHNIQUES["w-wing"].applies_to(TWELVE)


def test_a_ladder_gains_its_extras_only_for_variants():
    classic = LADDERS["classic"]
    assert classic.on(STANDARD) is classic
    wider = classic.on(KNIGHT)
    assert set(VARIANT_TECHNIQUES) < set(wider.ids) and wider.ids[-5:] == (
        "forcing-chain",
        "dead-end",
        "case-split",
        "wide-rule",
        "trial",
    )
    levels = [list(Level).index(technique.level) for technique in wider.techniques]
    assert levels == sorted(levels)
    assert "trial" not in classic.without("trial").on(KNIGHT).ids
    assert Ladder("own", ["naked-single", "no-repeat"]).on(KNIGHT).ids == ("naked-single", "no-repeat")
