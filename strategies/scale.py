"""Sudoku Explainer's scale, which the catalogue shows and the kernels rate by."""

from enum import IntEnum


class Er(IntEnum):
    """This is each technique's least rating, in tenths. A long loop or chain earns more."""

    HIDDEN_SINGLE = 10  # in the last cell of a house
    SINGLE_IN_BOX = 12
    SINGLE_IN_LINE = 15
    DIRECT_POINTING = 17
    DIRECT_CLAIMING = 19
    DIRECT_HIDDEN_PAIR = 20
    NAKED_SINGLE = 23
    DIRECT_HIDDEN_TRIPLE = 25
    POINTING = 26
    CLAIMING = 28
    NAKED_PAIR = 30
    X_WING = 32
    HIDDEN_PAIR = 34
    NAKED_TRIPLE = 36
    SWORDFISH = 38
    HIDDEN_TRIPLE = 40
    XY_WING = 42
    XYZ_WING = 44
    UNIQUE_RECTANGLE_1 = 45
    UNIQUE_RECTANGLE_2 = 45
    UNIQUE_LOOP_1 = 45
    UNIQUE_LOOP_2 = 45
    UNIQUE_LOOP_3 = 45
    UNIQUE_LOOP_4 = 45
    NAKED_QUAD = 50
    JELLYFISH = 52
    HIDDEN_QUAD = 54
    BUG_1 = 56
    BUG_2 = 57
    BUG_4 = 57
    BUG_3 = 58
    ALIGNED_PAIR = 62
    SE_CYCLE = 65
    SE_FORCING_CHAIN = 66
    ALIGNED_TRIPLET = 75
    NISHIO = 75
    MULTIPLE_CHAIN = 80
    DYNAMIC_CHAIN = 85
    DYNAMIC_PLUS_CHAIN = 90
    NESTED_CHAIN = 95
    NESTED_MULTIPLE_CHAIN = 100
    NESTED_DYNAMIC_CHAIN = 105
    DOUBLY_NESTED_CHAIN = 110


def least_er(id_: str) -> float | None:
    """Return the least rating of a technique, if it is on the scale.

    >>> least_er("x-wing"), least_er("skyscraper")
    (3.2, None)
    """
    tenths = Er.__members__.get(id_.upper().replace("-", "_"))
    return tenths / 10 if tenths else None
