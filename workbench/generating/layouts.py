"""Generated puzzles as grids, for people."""

from ..batch.entrywise import Prose, Row

_RULE = "------+-------+------\n"


def commented_grids() -> Prose:
    """Each grid follows a comment with its ID, so the reader takes this layout too."""
    return Prose(lambda row: f"{_comment(row)}\n{_grid(row['puzzle'])}\n")


def _comment(row: Row) -> str:
    difficulty = f"{row['level']}, ER {row['er']}" if row["level"] else "complete"
    return f"# {row['id']}  {difficulty}, {row['clues']} clues"


def _grid(givens: str) -> str:
    triads = [" ".join(givens[start : start + 3]) for start in range(0, 81, 3)]
    rows = [" | ".join(triads[start : start + 3]) + "\n" for start in range(0, 27, 3)]
    return _RULE.join("".join(rows[start : start + 3]) for start in range(0, 9, 3))
