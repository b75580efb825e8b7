"""Puzzles, positions and steps as pictures in Jupyter. `strategies.display` loads this by name."""

import base64
from collections.abc import Sequence

from strategies import Position, Step

from ..puzzles.puzzle import Puzzle
from ..support.markup import Markup, tag
from .pictures import position_svg, step_svg
from .puzzle_picture import puzzle_svg

MOST_DRAWN = 20  # of a path's steps, as a notebook stores each picture


def to_svg(value: Puzzle | Position | Step) -> str | None:
    if isinstance(value, Puzzle):
        return puzzle_svg(value)
    if isinstance(value, Position):
        return position_svg(value)
    return step_svg(value) if value.position else None


def path_html(start: Position, steps: Sequence[Step], key_steps: Sequence[Step]) -> str:
    """Return the start, and below it the steps, folded. A key step opens to show its picture."""
    drawn = key_steps[:MOST_DRAWN]
    items = (
        tag("details", tag("summary", str(step)), _image(step_svg(step))) if step in drawn else str(step)
        for step in steps
    )
    listed = tag("ol", *(tag("li", item) for item in items))
    folded = tag("details", tag("summary", f"{len(steps)} steps"), listed)
    return tag("div", _image(position_svg(start)), folded)


def _image(svg: str) -> Markup:
    """Embed a picture as an image, so that the pictures' ids and styles stay apart."""
    content = base64.b64encode(svg.encode()).decode()
    return Markup(f'<img alt="" width="480" src="data:image/svg+xml;base64,{content}">')
