"""Steps and positions as pictures in Jupyter. `strategies.display` loads this by name."""

from strategies import Position, Step

from .pictures import position_svg, step_svg


def to_svg(value: Position | Step) -> str | None:
    if isinstance(value, Position):
        return position_svg(value)
    return step_svg(value) if isinstance(value, Step) and value.position else None
