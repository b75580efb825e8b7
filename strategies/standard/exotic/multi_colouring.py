"""Two coloured clusters of one digit. The two colours that see each other are the `subset_cells`.

The first cluster's other colour is `cells`, and the second's is `extra_cells`.
"""

from typing import Annotated

from ...jit import bits, entry, kernel, lowest, popcount, record, scratch
from ..board import Board, cells_with, seeing_any
from ..findings import Findings, accept_ranked, changed_digits, propose
from ..modern.colouring import colour
from ..tables import CellSet


@record
class Colours:
    """Those of one cluster are neighbours, so that `index ^ 1` is the opposite colour."""

    cells: Annotated[list[CellSet], 82]


@entry
def multi_colouring(board: Board, found: Findings) -> None:
    """If a colour of one cluster sees a colour of another, one of their two opposites holds the digit.

    A cell that sees both opposites loses it. A colour that sees both colours of a cluster is false.
    """
    colours = scratch(Colours)
    for digit in bits(changed_digits(found)):
        everywhere = uncoloured = cells_with(board, digit)
        count = 0
        while uncoloured:
            these, those = colour(everywhere, lowest(uncoloured))
            uncoloured &= ~(these | those)
            colours.cells[count], colours.cells[count + 1] = these, those
            count += 2 if those else 0
        for first in range(count):
            seen = seeing_any(colours.cells[first])
            for second in range(count):
                if first // 2 == second // 2 or not seen & colours.cells[second]:
                    continue
                these, those = colours.cells[first ^ 1], colours.cells[second ^ 1]
                clashing = colours.cells[first] | colours.cells[second]
                if seen & those and second & 1:
                    _report(found, digit, these, those, clashing, colours.cells[first])
                trapped = everywhere & seeing_any(these) & seeing_any(those) & ~(these | those | clashing)
                if trapped and first < second:
                    _report(found, digit, these, those, clashing, trapped)


@kernel
def _report(
    found: Findings, digit: int, these: CellSet, those: CellSet, clashing: CellSet, doomed: CellSet
) -> None:
    finding = propose(found)
    finding.removed[digit] = doomed
    finding.cells, finding.extra_cells, finding.subset_cells = these, those, clashing
    finding.digits = finding.extra_digits = finding.subset_digits = 1 << digit
    accept_ranked(found, popcount(these | those | clashing) * 81 - popcount(doomed))
