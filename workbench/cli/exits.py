"""Exit statuses. A command returns one, or nothing for `OK`."""

from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..batch.checkpoints import Tally


class Exit(IntEnum):
    OK = 0
    NOT_ALL_OK = 1  # some entry was not `ok`, or a request could not be met
    UNUSABLE = 2  # wrong usage, or a file or option that cannot be used
    ENGINES_DISAGREE = 3


def exit_for(tally: "Tally") -> Exit:
    return Exit.ENGINES_DISAGREE if tally.disputed else Exit.NOT_ALL_OK if tally.bad else Exit.OK
