import os
import random
import shutil

import pytest

from strategies import LADDERS, variants as v
from workbench.game.replies import Pending
from workbench.game.saves import Saves
from workbench.game.supply import Supply, bundled
from workbench.game.words import Words
from workbench.language import Wording
from workbench.terminal.desk import Desk

# Chromium would start three more processes for each window, which doubles the time of a short test.
WASTEFUL_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# It heeds only its last list of features, so these are repeated from Playwright's.
UNWANTED_FEATURES = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


@pytest.fixture(scope="module")
def browser():
    """Chromium, or the Firefox whose program `WB_TEST_FIREFOX` names, which is driven over WebDriver BiDi.

    Firefox 153 works with Playwright 1.58, and lacks a command that 1.66 sends.
    """
    api, firefox = pytest.importorskip("playwright.sync_api"), os.environ.get("WB_TEST_FIREFOX")
    if not (program := shutil.which(firefox or "chromium")):
        pytest.skip("needs Chromium")
    switches = [
        f"--disable-features={WASTEFUL_FEATURES},{UNWANTED_FEATURES}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with api.sync_playwright() as driver:
        if firefox:
            yield driver.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            yield driver.chromium.launch(executable_path=program, args=switches)


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """A data folder of the test's own, and no way to the user's clipboard."""
    monkeypatch.setenv("WB_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr("workbench.terminal.clipboard._clipboard_programs", list)
    return Saves()


class Player:
    """Types lines at a session, and waits for the replies."""

    def __init__(self, session):
        self.session = session

    def __call__(self, *lines):
        for line in lines:
            response = self.session.do(line)
            while isinstance(response, Pending):
                response = self.session.finish(response)
        return response

    @property
    def game(self):
        return self.session.record.game


@pytest.fixture
def sit_down(saves):
    """A player at a puzzle, or else at the first bundled one.

    There r1c1 is a given 2, r1c2 has 5 and 8, r1c3 has 7 and 8, and the first row ends as 257189463.
    """
    supplies = []

    def start(puzzle=None, ladder=LADDERS["classic"], lang="en"):
        supplies.append(supply := Supply(ladder, saves).__enter__())
        record = supply.from_source(puzzle) if puzzle else bundled()[0]
        return Player(Desk(record, Words(Wording(lang)), supply))

    yield start
    for supply in reversed(supplies):
        supply.__exit__()


@pytest.fixture
def play(sit_down):
    return sit_down()


@pytest.fixture(scope="session")
def every_clue():
    """One constraint of each kind and form, at seeded places on a grid. They have no solution together."""

    def clues(rules, seed):
        dice, size = random.Random(seed), rules.size

        def path(length):
            row, column = dice.randrange(size - 1), dice.randrange(size - 3)
            steps = [(0, 0), (0, 1), (1, 2), (1, 3), (0, 3)][:length]
            return tuple((row + down) * size + column + right for down, right in steps)[
                :: dice.choice([1, -1])
            ]

        def across():
            line = dice.choice([house for house in rules.houses if house.kind in ("row", "column")])
            return line.cells[:: dice.choice([1, -1])]

        def number():
            return dice.randint(2, size - 1)

        corner, shaft = dice.randrange(size - 1) * (size + 1), path(4)
        entrances = [(0, "DR"), (1, "DL"), (size - 1, "DR"), (size * size - 2, "UL"), (size, "UR")]
        pairs = {(a, b) for a in rules.faces for b in rules.faces if (a + b) % 3}
        lines = (
            v.Thermometer,
            v.Renban,
            v.Nabner,
            v.Palindrome,
            v.Between,
            v.Zipper,
            v.DoubleArrow,
            v.Modular,
        )
        return [
            *(kind(path(dice.randint(3, 5))) for kind in lines),
            *(kind(path(2)) for kind in (v.Difference, v.Ratio, v.GreaterThan)),
            *(kind(path(2), 3) for kind in (v.Difference, v.Ratio)),
            *(kind(path(4), number()) for kind in (v.Cage, v.Whisper, v.Lockout)),
            *(kind(across(), number()) for kind in (v.Sandwich, v.XSum, v.Skyscraper)),
            *(v.LittleKiller.from_cell(*entrance, number(), v.grid(size)) for entrance in entrances),
            *(v.XV(path(2), total) for total in (5, 10)),
            *(v.Indexer.at(path(1)[0], kind, rules) for kind in ("row", "column")),
            *v.Fortress.among(path(2), v.grid(size)),
            *v.Fortress.among(path(1), v.grid(size), is_maximum=False),
            v.Cage(path(3)),
            v.ExtraRegion(path(3)),
            v.Thermometer(path(3), slow=True),
            v.Entropic(path(4), size),
            v.RegionSumLine.on(path(5), rules),
            v.Arrow(shaft[:1], shaft[1:]),
            v.Arrow((0, 1), (size + 1, size + 2)),
            v.Quadruple((corner, corner + 1, corner + size, corner + size + 1), (1, 1, number())),
            v.Clone(path(2), path(2)),
            v.Odd(*path(1)),
            v.Even(*path(1)),
            v.AntiKing(size),
            v.AntiKnight(size),
            *(kind(path(4)) for kind in (v.CountingCircles, v.CountDistinct, v.ValueIndexing)),
            *(kind(path(4), number()) for kind in (v.RellikCage, v.SumLine, v.Lunchbox)),
            *(kind(path(4), (1, number())) for kind in (v.Contains, v.ContainsExactly, v.LookAndSay)),
            *(kind(across(), number()) for kind in (v.HiddenSkyscraper, v.NumberedRoom)),
            *(kind(path(3), pairs) for kind in (v.Pair, v.AllPairs)),
            v.EqualityCage.on(path(4), rules),
            v.WeightedSum(path(3), number(), (2, -1, 1)),
            v.EqualSums((shaft[:2], shaft[2:])),
            v.Regex(path(3), "[12].+"),
            v.Nfa.of(path(3), 0, lambda rest, digit: (rest + digit) % 3, bool, digits=rules.faces),
            v.AnyOf([v.Cage(shaft[:2], 3), [v.OneOf(shaft[0], {3}), v.Thermometer(shaft[1:])]]),
        ]

    return clues
