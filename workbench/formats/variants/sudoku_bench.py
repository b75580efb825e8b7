"""The `visual_elements` of Sudoku-Bench's records, which describe what SudokuPad draws."""

import re
import statistics
from typing import Any

from strategies.rules import cells_by_label, digits_in

from ...puzzles.puzzle import Puzzle
from .editors import checked_shapes
from .fpuzzles import usual_regions
from .sudokupad import DRAWN, read_sudokupad

_WIDTHS = {"small": 0.3, "medium": 0.6, "large": 0.8}


@checked_shapes("Sudoku-Bench")
def read_record(record: dict[str, Any]) -> Puzzle:
    """Read its `grid`, which is a `Puzzle`, its `elements`, and its `metadata`. Raises `ValueError`."""
    board = record["grid"].rules
    cells = [{"value": digit} if digit else {} for digit in digits_in(record["grid"].givens)]
    document: dict[str, Any] = {"cells": board.in_rows(cells), "metadata": record["metadata"]}
    for key, item in map(_as_part, record["elements"]):
        document.setdefault(key, []).append(item)
    # Only the regions that are none of the usual boxes are listed.
    listed, usual = document.get("regions", []), cells_by_label(usual_regions(board.size))
    boxes = ([list(board.place_of(cell)) for cell in box] for box in usual.values())
    taken = [place for region in listed for place in region]
    document["regions"] = listed + [box for box in boxes if not any(place in taken for place in box)]
    return read_sudokupad(document)


def _as_part(element: dict[str, Any]) -> tuple[str, Any]:
    """Return the field of SudokuPad's object that an element comes from, and the item there."""
    kind, names = element["type"], element.get("coords") or element.get("cells") or ()
    places = [[int(number) - 1 for number in re.findall(r"-?\d+", name)] for name in names]
    points = [[row + 0.5, column + 0.5] for row, column in places] if kind != "cage" else []
    colour = element.get("color_hex") or element.get("color_name")
    centre = [statistics.fmean(along) for along in zip(*points, strict=True)]
    match kind:
        case "lines" | "arrows":
            return kind, {"wayPoints": points, "color": colour, "thickness": element.get("thickness")}
        case "underlays" | "overlays":
            width = element.get("width") or _WIDTHS.get(element.get("size", ""), 0)
            return kind, {
                "center": centre,
                "width": width,
                "height": element.get("height") or width,
                "rounded": element.get("shape") == "circle",
                "angle": 45 if element.get("shape") == "diamond" else 0,
                "backgroundColor": colour,
                "borderColor": element.get("border_color_hex") or element.get("border_color_name"),
                "text": element.get("text"),
            }
        case "diagonal arrow":
            down, right = (0.2 if word in element["direction"] else -0.2 for word in ("lower", "right"))
            return "arrows", {"wayPoints": [centre, [centre[0] + down, centre[1] + right]], "color": colour}
        case "cage" if element.get("style") == "box":
            return "regions", places
        case "cage" if all(len(place) == 2 for place in places):
            style = element["style"] if element.get("style") == "extraregion" else DRAWN
            return "cages", {"cells": places, "value": element.get("value"), "style": style}
        case "global":
            return "global", element["text"].replace("-", "")
    return f"visual_elements ({kind})", element
