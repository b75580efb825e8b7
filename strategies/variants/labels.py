"""Which clues must show their number, because their look and the rules' words do not tell it."""

from ..rules import Constraint, Rules
from .dots import XV, Difference, Ratio
from .lines import Lockout, Modular, Whisper


def label_of(clue: Constraint, rules: Rules) -> str:
    """A dot shows an unusual value. Lines of a kind show theirs if they do not all have the same."""
    match clue:
        case Difference(value=value) | Ratio(value=value):
            return "" if value == type(clue).value else str(value)
        case XV(total=total):
            return "" if total in (5, 10) else str(total)
        case Whisper() | Lockout() | Modular():
            field = "modulus" if isinstance(clue, Modular) else "gap"
            values = {getattr(other, field) for other in rules.constraints if type(other) is type(clue)}
            return str(getattr(clue, field)) if len(values) > 1 else ""
    return ""
