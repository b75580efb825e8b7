"""What keeps a picture from showing its digits: blur, and things that lie on the grid."""

import cv2
import numpy as np

from .digits import Array, contrast_of, ink_in, middle_of

SHARP = 1.8  # how many times as steep the edges are as after smoothing, in a picture that is in focus
UNLIKE = 0.25  # of the print's contrast: colours so far apart are not the same paper


def is_blurred(picture: Array) -> bool:
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (640, 640), interpolation=cv2.INTER_AREA)
    fine, coarse = (
        np.percentile(np.hypot(*np.gradient(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), spread))), 99)
        for spread in (1, 4)
    )
    return bool(coarse > 0.3 and fine < SHARP * coarse)  # a blank picture has no edges at all


def covered_cells(cells: Array, walls: Array) -> Array:
    """Tell whether something hides the middle of each cell, as a blot, a coin or a finger does.

    An app's highlight fills its cell evenly, and a shadow goes on into the next cell and hides no wall.
    `walls` is as `walls_in` gives it.
    """
    unlike = UNLIKE * max(float(np.sort(contrast_of(ink_in(cells)))[-12]), 60)
    middles, rim = np.median(middle_of(cells), axis=(1, 2)), cells.shape[1] // 12
    places = np.array([divmod(cell, 9) for cell in range(81)])
    is_beside = abs(places[:, None] - places).max(axis=2) == 1
    is_lone = np.where(is_beside, _apart(middles[:, None], middles), np.inf).min(axis=1) > unlike
    around = np.array([np.median(middles[beside], axis=0) for beside in is_beside])
    is_paper = _apart(cells[:, rim:-rim, rim:-rim], around[:, None, None]) < unlike / 2
    shows_paper = is_paper.mean(axis=(1, 2)) > 0.02
    is_gone = np.pad(walls < 0.2 * np.median(walls), [(0, 0), (1, 1), (0, 0)]).astype(int)
    upright, level = is_gone[:, :-1] + is_gone[:, 1:]
    hides_walls = ((upright.T + level).ravel() >= 2) & (_apart(middles, np.median(middles, axis=0)) > unlike)
    is_even = _apart(middles[:, None], middles) < 1.5
    return np.asarray((is_lone & shows_paper) | (hides_walls & (is_even.sum(axis=1).max() < 20 or ~is_lone)))


def _apart(colours: Array, others: Array) -> Array:
    return np.asarray(abs(colours - others).max(axis=-1))
