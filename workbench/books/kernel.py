"""A puzzle's level alone. Unlike a full rating, it is quick however hard the puzzle is."""

from strategies.jit import entry, scratch
from strategies.standard.board import Board, Grid, lay_out
from strategies.standard.climb import Ascent, Rungs, climb
from strategies.standard.findings import Findings
from strategies.standard.sifting import level_of


@entry
def find_level(grid: Grid, levels: Rungs, board: Board, found: Findings) -> int:
    tally = scratch(Ascent)
    lay_out(board, grid)
    climb(levels, board, found, tally)
    return level_of(tally)
