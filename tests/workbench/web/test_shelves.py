"""What the page is offered from a source."""

import pytest

import workbench
from strategies import variants as v
from workbench.language import Wording
from workbench.web.sheets import state_in
from workbench.web.shelves import shelf_of

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"


def test_a_photo_gets_the_constraints_that_every_puzzle_gets():
    pytest.importorskip("cv2")
    from workbench.drawing.png import to_png

    picture, odd = to_png(workbench.puzzle_svg(PUZZLE)), v.Odd(1)
    (entry,) = shelf_of(picture, Wording("en"), constraints=[odd])["entries"]
    assert entry["photo"] and state_in(entry["sheet"]).rules.constraints == (odd,)
