"""Puzzles, positions and steps as pictures in Jupyter. `strategies.display` loads this by name."""

from strategies import Position, Step

from ..puzzle import Puzzle
from .pictures import position_svg, step_svg
from .puzzle_picture import puzzle_svg


def to_svg(value: Puzzle | Position | Step) -> str | None:
    if isinstance(value, Puzzle):
        return puzzle_svg(value)
    if isinstance(value, Position):
        return position_svg(value)
    return step_svg(value) if value.position else None
