"""Each pattern and its evidence, with the near miss next to the hit."""

import pytest

from strategies import LADDERS, TECHNIQUES, Candidate, House, Ladder, Position, parse_cell
from strategies.standard import search
from workbench import Explanation, Wording


def grid_with(marks):
    """An empty grid, but for `r1c1=27` (just these candidates) and `r1c1-27` (all but these)."""
    position = Position.from_digits("." * 81)
    for mark in marks.split():
        rows, columns = mark.replace("=", "-").partition("-")[0][1:].split("c")
        listed = {int(digit) for digit in mark.replace("=", "-").partition("-")[2]}
        struck = set(range(1, 10)) - listed if "=" in mark else listed
        cells = [parse_cell(f"r{row}c{column}") for row in rows for column in columns]
        position = position.without(Candidate(cell, digit) for cell in cells for digit in struck)
    return position


def effects(technique, marks):
    return {effect for step in TECHNIQUES[technique].find_all(grid_with(marks)) for effect in step.effects}


def removal(digits, rows, columns):
    return {f"r{row}c{column}<>{digit}" for digit in digits for row in rows for column in columns}


SKYSCRAPER = "r1c2346789-3 r5c2345789-3"
TRIDAGON = "r1c14=123 r2c25=123 r3c36=123 r4c1=123 r5c2=123 r6c3=123"
EXOCET = "r1c12=123 r3c4-123 r2c7-123"
SUE_DE_COQ = removal("12", "1", "346789") | (
    removal("34", "123", "123") - removal("34", "1", "12") - removal("34", "2", "3")
)


@pytest.mark.parametrize(
    ("technique", "marks", "expected"),
    [
        ("naked-single", "r2c3=7", {"r2c3=7"}),
        ("naked-single", "r2c3=78", set()),
        ("hidden-single", "r1c23456789-4", {"r1c1=4"}),
        ("pointing", "r23c123-5", removal("5", "1", "456789")),
        ("pointing", "r2c123-5 r3c12-5", set()),
        ("claiming", "r1c456789-5", removal("5", "23", "123")),
        ("naked-pair", "r1c15=27", removal("27", "1", "2346789")),
        ("naked-pair", "r1c1=27 r2c5=27", set()),
        ("hidden-pair", "r1c2346789-27", removal("1345689", "1", "15")),
        ("naked-triple", "r1c1=12 r1c4=23 r1c7=13", removal("123", "1", "235689")),
        ("naked-triple", "r1c1=12 r1c4=23 r1c7=14", set()),
        ("x-wing", "r15c2346789-3", removal("3", "2346789", "15")),
        ("x-wing", "r1c2346789-3 r5c234678-3", set()),
        ("swordfish", "r147c235689-3", removal("3", "235689", "147")),
        ("xy-wing", "r1c1=12 r1c5=13 r5c1=23", {"r5c5<>3"}),
        ("xy-wing", "r1c1=12 r1c5=13 r5c1=24", set()),
        ("xyz-wing", "r1c1=123 r1c5=13 r2c2=23", {"r1c2<>3", "r1c3<>3"}),
        ("unique-rectangle-1", "r1c14=12 r2c1=12", {"r2c4<>1", "r2c4<>2"}),
        ("unique-rectangle-1", "r1c14=12 r4c1=12", set()),  # four boxes
        ("unique-rectangle-2", "r1c14=12 r2c14=123", removal("3", "2", "2356789")),
        ("unique-rectangle-2", "r1c14=12 r2c1=123 r2c4=124", set()),
        ("unique-rectangle-3", "r1c14=12 r2c1=123 r2c4=124 r2c9=34", removal("34", "2", "235678")),
        ("unique-rectangle-3", "r1c14=12 r2c1=123 r2c4=124 r2c9=35", set()),
        ("unique-rectangle-4", "r1c14=12 r2c2356789-1", removal("2", "2", "14")),
        ("unique-rectangle-4", "r1c14=12 r2c235678-1", set()),
        (
            "unique-rectangle-5",
            "r1c1=12 r2c4=12 r1c4=123 r2c1=123",
            removal("3", "1", "23") | removal("3", "2", "56"),
        ),
        ("unique-rectangle-5", "r1c1=12 r2c4=12 r1c4=123 r2c1=124", set()),
        ("unique-rectangle-6", "r1c1=12 r2c4=12 r12c2356789-1", {"r1c4<>1", "r2c1<>1"}),
        ("unique-rectangle-6", "r1c1=12 r2c4=12 r1c2356789-1", set()),
        ("hidden-rectangle", "r1c1=12 r2c2356789-1 r3456789c4-1", {"r2c4<>2"}),
        ("hidden-rectangle", "r1c1=12 r2c2356789-1", set()),
        ("skyscraper", SKYSCRAPER, removal("3", "23", "6") | removal("3", "46", "5")),
        ("skyscraper", "r1c2346789-3 r5c2345689-3", set()),  # no cell sees both tops
        ("two-string-kite", "r1c1345689-3 r1345689c1-3", {"r7c7<>3"}),
        ("two-string-kite", "r1c1345689-3 r1234689c1-3", set()),
        ("empty-rectangle", "r23c23-3 r2345689c5-3", {"r7c1<>3"}),
        ("empty-rectangle", "r2c23-3 r3c2-3 r2345689c5-3", set()),
        ("w-wing", "r1c1=12 r5c5=12 r9c2346789-1", {"r1c5<>2", "r5c1<>2"}),
        ("w-wing", "r1c1=12 r5c5=12 r9c234678-1", set()),
        ("remote-pair", "r1c15=12 r5c59=12", removal("12", "1", "9") | removal("12", "5", "1")),
        ("remote-pair", "r1c15=12 r5c5=12", set()),
        ("simple-colouring", f"{SKYSCRAPER} r2346789c1-3", removal("3", "23", "6") | removal("3", "46", "5")),
        ("simple-colouring", SKYSCRAPER, set()),
        ("finned-x-wing", "r1c2346789-3 r5c234789-3", removal("3", "46", "5")),
        ("finned-x-wing", "r1c2346789-3 r5c23478-3", set()),  # fins in two boxes
        ("sashimi-x-wing", "r1c2346789-3 r5c235789-3", removal("3", "46", "5")),
        ("finned-swordfish", "r14c235689-3 r7c23568-3", removal("3", "89", "7")),
        ("x-chain", SKYSCRAPER, removal("3", "23", "6") | removal("3", "46", "5")),
        ("xy-chain", "r1c1=12 r1c5=23 r5c5=34 r5c9=41", {"r1c9<>1", "r5c1<>1"}),
        ("xy-chain", "r1c1=12 r1c5=23 r5c5=34 r5c9=45", set()),
        ("aic", "r1c1=12 r9c2346789-2 r5c5=12", {"r1c5<>1", "r5c1<>1"}),
        ("als-xz", "r1c1=12 r1c5=13 r2c6=23", removal("2", "1", "46") | removal("2", "2", "123")),
        ("als-xz", "r1c1=12 r1c5=13 r2c6=24", set()),
        ("als-xy-wing", "r1c1=12 r1c5=13 r5c1=24 r5c2=34", {"r5c5<>3", "r1c2<>3"}),
        ("sue-de-coq", "r1c12=1234 r1c5=12 r2c3=34", SUE_DE_COQ),
        ("sue-de-coq", "r1c12=1234 r1c5=12 r2c3=23", set()),
        ("franken-fish", "r15c346789-3 r789c3-3", removal("3", "2346", "12") | removal("3", "2346789", "5")),
        ("franken-fish", "r15c34678-3 r789c3-3", set()),
        ("mutant-fish", "r1c145689-3 r145689c1-3", {"r7c7<>3"}),
        ("mutant-fish", "r1c14689-3 r145689c1-3", set()),
        ("multi-colouring", SKYSCRAPER, removal("3", "23", "6") | removal("3", "46", "5")),
        ("multi-colouring", "r1c2346789-3 r5c1345789-3", set()),  # no colour sees another
        ("death-blossom", "r1c1=123 r1c5=14 r1c9=24 r5c1=35 r5c2=45", {"r1c2<>4"}),
        ("death-blossom", "r1c1=1236 r1c5=14 r1c9=24 r5c1=35 r5c2=45", set()),  # no petal for the 6
        ("template", SKYSCRAPER, removal("3", "23", "6") | removal("3", "46", "5")),
        ("template", "r1c2346789-3 r5c2345689-3", set()),
        ("tridagon", f"{TRIDAGON} r4c6=123 r5c5=123 r6c4=1234", removal("123", "6", "4")),
        ("tridagon", f"{TRIDAGON} r4c4=123 r5c5=123 r6c6=1234", set()),  # all four slope alike
        (
            "tridagon",
            f"{TRIDAGON} r4c6=123 r5c5=1234 r6c4=1234",
            removal("4", "4", "45") | removal("4", "5", "46") | removal("4", "6", "56"),
        ),
        ("exocet", f"{EXOCET} r6789c347-123", removal("456789", "2", "4") | removal("456789", "3", "7")),
        ("exocet", f"{EXOCET} r789c347-123", set()),  # a digit fits three times
    ],
)
def test_effects(technique, marks, expected):
    assert effects(technique, marks) == expected


EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"  # JPF's
GOLDEN_NUGGET = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7....."  # tarek's
LOOPED = "r1c3<>7 r2c5<>3 r2c5<>8 r2c6<>8 r3c1<>2 r7c3<>1 r8c4<>5 r8c5<>4 r9c1<>6 r5c2<>4"
NETTED = "r5c1<>2 r5c1<>4 r5c1<>6 r5c3<>1 r5c3<>4 r5c7<>1 r5c7<>2 r5c9<>6"


@pytest.mark.parametrize(
    ("technique", "puzzle", "expected"),
    [
        ("sk-loop", EASTER_MONSTER, f"{LOOPED} r5c2<>8 r5c8<>3 r5c8<>9"),
        ("sk-loop", "." + EASTER_MONSTER[1:], ""),
        ("msls", EASTER_MONSTER, f"{LOOPED} {NETTED}"),
        ("msls", "." + EASTER_MONSTER[1:], ""),
        ("exocet", GOLDEN_NUGGET, "r7c9<>3"),
        ("exocet", GOLDEN_NUGGET.replace("4", ".", 1), ""),
    ],
)
def test_famous_patterns_and_the_same_less_a_clue(technique, puzzle, expected):
    steps = TECHNIQUES[technique].find_all(Position.from_digits(puzzle))
    assert {effect for step in steps[:1] for effect in step.effects} == set(expected.split())


@pytest.mark.parametrize(("technique", "puzzle"), [("sk-loop", EASTER_MONSTER), ("exocet", GOLDEN_NUGGET)])
def test_the_exotic_ladder_takes_the_famous_step(technique, puzzle):
    assert technique in [step.technique for step in LADDERS["exotic"].steps(Position.from_digits(puzzle))]


def test_a_tridagon_with_guardians_apart_refutes_what_leads_to_their_loss():
    position = grid_with(f"{TRIDAGON} r4c6=1234 r5c5=123 r6c4=1235 r4c9=46 r6c8=56 r9c9=67")
    steps = {step.effects: step for step in TECHNIQUES["tridagon"].find_all(position)}
    assert ("r9c9<>6",) not in steps  # that removes only the 4
    text = Explanation(steps["r5c7<>6",], Wording("en")).text
    assert "r4c9=4 rules out 4 in r4c6; r6c8=5 rules out 5 in r6c4." in text


def test_a_fish_names_its_lines():
    (step,) = TECHNIQUES["x-wing"].find_all(grid_with("r15c2346789-3"))
    assert (step.cells, step.digits, step.difficulty) == ((0, 4, 36, 40), (3,), 3.2)
    assert step.houses == (House("row", 1), House("row", 5))
    assert step.cover_houses == (House("column", 1), House("column", 5))


def test_a_wing_names_its_pivot_and_pincers():
    (step,) = TECHNIQUES["xy-wing"].find_all(grid_with("r1c1=12 r1c5=13 r5c1=23"))
    assert (step.cells, step.digits, step.extra_cells, step.extra_digits) == ((0,), (1, 2), (4, 36), (3,))


def test_rectangles_are_taken_together():
    ladder = Ladder("rectangles", ["unique-rectangle-1", "unique-rectangle-2"])
    steps = ladder.next_steps(grid_with("r1c14=12 r2c1=12 r7c14=45 r8c14=456"))
    assert [step.technique for step in steps] == ["unique-rectangle-1", "unique-rectangle-2"]


@pytest.mark.parametrize("technique", ["hidden-single", "se-forcing-chain"])
def test_more_instances_than_fit_the_buffer_are_all_found(technique, rated, monkeypatch):
    position = Position.from_digits(rated[1]["puzzle"])
    whole = TECHNIQUES[technique].find_all(position)
    monkeypatch.setattr(search, "CAPACITY", 2)
    assert len(whole) > 4
    assert TECHNIQUES[technique].find_all(position) == whole
