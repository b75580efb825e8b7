"""Telling a player's digits from the givens: pen from print, or one of an app's colours from another."""

import networkx as nx
import numpy as np

from ...puzzles.puzzle import FEWEST_CLUES, Puzzle
from .digits import Array, Perception, ink_in, middle_of, paper_of
from .settling import Solver, as_text

SAME_COLOUR = 22  # the distance in RGB below which two digits count as one colour
SAME_HUE = 0.12  # likewise between the directions in which they differ from their paper


def players_cells(cells: Array, sight: Perception, solve: Solver) -> Array:
    """Return for each cell the chance that a digit in it is the player's."""
    digits, colours, papers = sight.digits.argmax(axis=1), _colours(cells), paper_of(cells)
    filled, tints, same_paper = digits > 0, (colours + 1) / (papers + 1), _distances(papers) < 0.5

    def are_a_puzzle(givens: Array) -> bool:
        return len(solve(Puzzle(as_text(digits * np.isin(range(81), givens))))) == 1

    def all_but(givens: Array) -> Array:
        return np.asarray(filled & ~np.isin(range(81), givens), float)

    # On a screen, grey is another colour than black. On paper it is the same ink, out of focus.
    is_screen = same_paper.sum(axis=1).max() >= 20
    inks = _inks(np.flatnonzero(filled), colours, None if is_screen else tints)
    large = [ink for ink in inks if len(ink) >= FEWEST_CLUES - 5]
    if len(inks) > 1 and large and (is_screen or (sight.pen[filled] > 0.9).sum() < 4):
        # An app may highlight every copy of one digit, givens too.
        highlights = [ink for ink in inks if len(set(digits[ink])) == 1]
        choices = [*large, *(np.concatenate([ink, more]) for ink in large for more in highlights)]
        # If none is a puzzle, a given is misprinted or misread.
        return all_but(next(filter(are_a_puzzle, [*choices, np.flatnonzero(filled)]), large[0]))
    shaded = np.flatnonzero(filled & ~same_paper[:, ~filled].any(axis=1))  # as no empty cell is
    if is_screen and FEWEST_CLUES <= len(shaded) < filled.sum() and are_a_puzzle(shaded):
        return all_but(shaded)
    return _handwritten(sight.pen, filled, tints)


def _colours(cells: Array) -> Array:
    """Return the colour at the heart of each digit's strokes."""
    heart = np.argsort(middle_of(ink_in(cells)).reshape(81, -1))[:, -16:]
    pixels = middle_of(cells).reshape(81, -1, 3)
    return np.asarray(np.take_along_axis(pixels, heart[..., None], axis=1).mean(axis=1))


def _inks(filled: Array, colours: Array, tints: Array | None) -> list[Array]:
    """Group the filled cells by colour. The greyest, and then the strongest, are likeliest as givens."""
    is_alike = _distances(colours[filled]) < SAME_COLOUR
    if tints is not None:
        absorbed = 1 - tints[filled]
        is_alike |= _distances(absorbed / (np.linalg.norm(absorbed, axis=1)[:, None] + 1e-6)) < SAME_HUE
    inks = [filled[list(group)] for group in nx.connected_components(nx.from_numpy_array(is_alike))]
    return sorted(
        inks, key=lambda ink: (np.ptp(colours[ink].mean(axis=0)) // 50, -abs(colours[ink].mean() - 128))
    )


def _distances(points: Array) -> Array:
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2))


def _handwritten(pen: Array, filled: Array, tints: Array) -> Array:
    """The shapes tell roughly, and then the ink of the clear cases tells the rest."""
    by_pen, in_print = filled & (pen > 0.9), filled & (pen < 0.1)
    if in_print.sum() < 8:  # a grid that was copied by hand has givens only
        return np.zeros(81)
    if by_pen.sum() < 4:
        return np.where(pen > 0.9, pen, 0)
    features = np.column_stack([tints.mean(axis=1), np.diff(tints, axis=1)])
    written, printed = features[by_pen], features[in_print]
    spread = (written.var(axis=0) + printed.var(axis=0)) / 2 + 1e-4
    nearer = ((features - printed.mean(axis=0)) ** 2 - (features - written.mean(axis=0)) ** 2) / spread / 2
    pen = pen.clip(1e-4, 1 - 1e-4)
    odds = pen / (1 - pen) * np.exp(nearer.sum(axis=1).clip(-9, 9))
    return np.asarray(odds / (1 + odds))
