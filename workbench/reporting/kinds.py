"""Which size and rules each puzzle of a report has."""

import pandas as pd

from strategies import Rules

from ..formats.entries import Value
from ..formats.fields import puzzle_in_cell
from ..language.unreadable import cause_in
from ..puzzles.clue_table import families_in
from ..puzzles.puzzle import Puzzle
from ..support.errors import WorkbenchError
from .statistics import finished_steps, profile

PLAIN = "standard"
_STANDARD_LINE = "[1-9.]{81}|[1-9.]{729}"


def is_standard(puzzles: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell which puzzles are standard. Only those have a line of just 81 or 729 digits and dots."""
    return puzzles.str.fullmatch(_STANDARD_LINE).fillna(False).astype(bool)


def puzzle_in_row(text: str) -> Value:
    """Return what the `puzzle` column holds, or why that is no puzzle."""
    try:
        return Puzzle.parse(text)
    except WorkbenchError as error:
        return puzzle_in_cell(text) or cause_in(error)  # a spreadsheet may have saved it otherwise


def name_of(rules: Rules) -> str:
    """Return what a puzzle has beside rows, columns and regular boxes.

    >>> from strategies.variants import Cage, grid, with_variant
    >>> name_of(grid(6)), name_of(with_variant(grid(9), "diagonal", "anti-king").adding(Cage((0, 1), 3)))
    ('standard', 'anti-king+diagonal+killer')
    >>> from strategies.variants import board, overlapping
    >>> name_of(overlapping()), name_of(board(6, 6, 9)), name_of(board(9, 9, lowest=0))
    ('samurai', '6x6', 'from-0')
    """
    names = {name for name, _ in families_in(rules)}
    if not rules.boxes:
        names.add("no-boxes")
    if rules.side != rules.size and not names & {"samurai", "overlapping"}:
        names.add(f"{rules.rows}x{rules.columns}")
    if rules.lowest == 0:
        names.add("from-0")
    return "+".join(sorted(names)) or PLAIN


def by_kind(puzzles: "pd.Series[str]", rated: pd.DataFrame) -> pd.DataFrame:
    """Return the rated puzzles of each size and rules side by side."""
    texts, plain = puzzles[rated.index], (9, PLAIN)
    standard = is_standard(texts)  # these may be millions, and need no parsing
    kinds = {text: _kind_of(text) for text in texts[~standard].unique()}
    order = sorted({*kinds.values(), plain} if standard.any() else set(kinds.values()))
    numbers = {text: order.index(kind) for text, kind in kinds.items()}
    groups = texts.map(numbers).fillna(order.index(plain) if standard.any() else 0).astype(int)
    table = profile(rated, groups).reset_index(drop=True)
    solved = finished_steps(rated).astype(float)
    table["median_steps"] = solved.groupby(groups).quantile(0.5, "lower").reset_index(drop=True)
    return pd.DataFrame(order, columns=["size", "rules"]).join(table)


def _kind_of(text: str) -> tuple[int, str]:
    puzzle = puzzle_in_row(text)
    return (puzzle.rules.size, name_of(puzzle.rules)) if isinstance(puzzle, Puzzle) else (0, "unknown")
