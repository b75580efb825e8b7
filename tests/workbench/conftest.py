import pytest

from strategies import LADDERS
from workbench.game.replies import Pending
from workbench.game.saves import Saves
from workbench.game.supply import Supply, bundled
from workbench.game.words import Words
from workbench.language import Wording
from workbench.terminal.desk import Desk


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
        return Player(Desk(record, ladder, Words(Wording(lang)), saves, supply))

    yield start
    for supply in reversed(supplies):
        supply.__exit__()


@pytest.fixture
def play(sit_down):
    return sit_down()
