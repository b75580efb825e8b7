"""XY-wing and XYZ-wing, where a cell sees all that any rule keeps different from it."""

import itertools
from collections.abc import Iterator

from ...position import Position
from ...rules import Candidate
from ...step import Step
from .demands import sights_of


def wings(id_: str, position: Position) -> Iterator[Step]:
    """The pivot is z itself, or makes one of its two pincers a z. So a cell that sees all those is no z."""
    sights, marks, size = sights_of(position.rules), position.candidates, 2 if id_ == "xy-wing" else 3
    for pivot, digits in enumerate(marks):
        if len(digits) != size:
            continue
        pincers = (
            c for c in sorted(sights[pivot]) if len(marks[c]) == 2 and len(marks[c] & digits) == size - 1
        )
        for first, second in itertools.combinations(pincers, 2):
            differing = marks[first] ^ marks[second]
            if len(differing) == 2 and differing <= digits:
                (shared,) = marks[first] & marks[second]
                seen = sights[first] & sights[second] & sights[pivot if shared in digits else first]
                if doomed := tuple(Candidate(cell, shared) for cell in sorted(seen) if shared in marks[cell]):
                    yield Step(
                        id_,
                        eliminations=doomed,
                        cells=(pivot,),
                        digits=tuple(sorted(digits)),
                        extra_cells=(first, second),
                        extra_digits=(shared,),
                        position=position,
                    )
