"""Sizes of paper, and lengths as people write them. Here they are in points."""

import re
from typing import NamedTuple, Self

from ..support.errors import WorkbenchError

INCH = 72
MM = INCH / 25.4
SHORTEST_SIDE, LONGEST_SIDE = 3 * INCH, 50 * INCH

_UNITS = {"in": INCH, '"': INCH, "mm": MM, "cm": 10 * MM, "pt": 1}
_NAMED = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}
_NUMBER = r"\s*([0-9]{1,6}(?:[.,][0-9]{1,6})?)\s*"
_UNIT = f"({'|'.join(_UNITS)})"


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a name, or a width and a height. Without a unit they are inches.

        >>> Paper.parse("6 x 9")[1:], Paper.parse("400pt x 8in")[1:]
        ((432.0, 648.0), (400.0, 576.0))
        """
        name = str(text).strip().lower()
        found = re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*[x×]{_NUMBER}{_UNIT}?", _NAMED.get(name, name))
        if not found:
            raise WorkbenchError(
                f"no paper {text!r}: use {', '.join(_NAMED)}, or a size such as 6x9 or 130x200mm"
            )
        width, first_unit, height, unit = found.groups()
        sides = _points(width, first_unit or unit or "in"), _points(height, unit or first_unit or "in")
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in sides):
            may_be_metric = not (unit or first_unit) and max(sides) > LONGEST_SIDE
            advice = f"; for millimetres, write {name}mm" if may_be_metric else ""
            raise WorkbenchError(
                f"a side of a page is from {SHORTEST_SIDE // INCH} to {LONGEST_SIDE // INCH} inches, "
                f"which {text} is not{advice}"
            )
        return cls(name, *sides)

    @property
    def is_office_sheet(self) -> bool:
        return self.name in ("a4", "letter")


def length_of(text: str, dpi: int) -> float:
    """Read a length with its unit.

    >>> length_of("3in", 300), length_of("600 px", 300)
    (216.0, 144.0)
    """
    if not (found := re.fullmatch(rf"{_NUMBER}(?:{_UNIT}|px)", str(text).strip().lower())):
        raise WorkbenchError(f"a width needs a unit, as in 80mm, 3.5in or 1200px; {text!r} is not one")
    return _points(found[1], found[2]) if found[2] else _points(found[1], "in") / dpi


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]
