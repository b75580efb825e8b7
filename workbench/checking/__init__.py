"""Being certain of a puzzle: independent engines, what to mend, and a player's answer."""

from .answers import Marking, check_answer
from .check import Check
from .diagnosis import Diagnosis, Repair
from .library import check, check_many

__all__ = ["Check", "Diagnosis", "Marking", "Repair", "check", "check_answer", "check_many"]
