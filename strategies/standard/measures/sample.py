"""What a measure is taken of."""

from typing import Annotated

from ...jit import Byte, record
from ..board import Grid
from ..counting.counter import Solver

# In place of a value. One that was not asked for is `NONE`.
UNDEFINED, TOO_LATE = -2, -3
BEYOND_DEPTH_ONE = 1000  # as a resistance


@record
class Solution:
    digits: Annotated[list[Byte], 81]  # 1..9, or all 0 under a false assumption


@record
class Sample:
    """This is a puzzle with one solution. A measure that runs out of time may leave any value."""

    grid: Grid
    solution: Solution
    solver: Solver
    value: int
