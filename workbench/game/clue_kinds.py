"""What a setter can draw. It all follows from the table of clues, so a new clue needs no code here."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from strategies import Cell, Constraint, House, Rules, variants as v
from strategies.variants.clue import Form, is_built_in, noun_for, number_field_of

from ..language import Wording
from ..puzzles.clue_table import Variety, varieties

# Where an example of each form stands, in rows and columns.
_EXAMPLES = {
    Form.LINE: [(1, 0), (0, 0), (0, 1), (1, 1)],
    Form.CAGE: [(0, 0), (0, 1), (1, 1), (1, 0)],
    Form.EDGE: [(0, 0), (0, 1)],
    Form.CORNER: [(0, 0), (0, 1), (1, 0), (1, 1)],
    Form.CELL: [(1, 1)],
    Form.GRID: [],
}


@dataclass(frozen=True)
class ClueKind:
    """This is a variety of clue as the editor offers it, with an example on an empty grid."""

    name: str
    variety: Variety
    form: Form
    example: Constraint
    needs_number: bool
    sign: int | None = None  # the number that its sign stands for, as an X does

    @property
    def has_number(self) -> bool:
        return self.variety.lists_digits or bool(number_field_of(self.variety.kind))

    def label(self, wording: Wording) -> str:
        keys = (f"tool.{self.name}", f"noun.{self.variety.kind.__name__}.name")
        worded = [key for key in keys if wording.has(key) and is_built_in(self.example)]
        return wording.say(worded[0]) if worded and self.sign is None else noun_for(self.example)


def empty_grid(size: int, lowest: int) -> Rules:
    return replace(v.grid(max(4, size)), lowest=lowest)


@functools.lru_cache(maxsize=8)
def kinds_for(size: int, lowest: int) -> list[ClueKind]:
    """List the clues that take only cells and a number. One that declares no form is a line or a cage."""
    rules = empty_grid(size, lowest)
    return [
        kind
        for name, variety in varieties().items()
        for form in ([Form(variety.kind.form)] if variety.kind.form else [Form.LINE, Form.CAGE])
        for kind in _kinds_of(name, variety, form, rules)
    ]


def _kinds_of(name: str, variety: Variety, form: Form, rules: Rules) -> Iterator[ClueKind]:
    if form is Form.OUTSIDE:
        cells: Sequence[Cell] = rules.ray(0, 0, 1, int(variety.kind.is_diagonal))
    else:
        cells = [rules.cell_at(*place) for place in _EXAMPLES[form]]
        cells += [cell for cell in rules.cells if cell not in cells]
        cells = cells[: max(len(_EXAMPLES[form]), getattr(variety.kind, "fewest_cells", 0))]

    def built(number: int | tuple[int, ...] | None) -> Constraint | None:
        with contextlib.suppress(TypeError, ValueError, LookupError):
            return variety.on(cells, rules, number)
        return None

    for number in (signs := getattr(variety.kind, "signs", {})):
        yield ClueKind(name, variety, form, variety.on(cells, rules, number), False, number)
    bare, numbered = built(None), built((1, 2) if variety.lists_digits else 4 if form is Form.OUTSIDE else 10)
    bare = None if form is Form.OUTSIDE and number_field_of(variety.kind) else bare
    example = numbered or bare if form is Form.CAGE else bare or numbered
    if example and not signs and name_of(example) == name:
        yield ClueKind(name, variety, form, example, needs_number=not bare)


def name_of(clue: House | Constraint) -> str:
    """Return the name of a clue's row in the table."""
    return getattr(clue, "variety", type(clue).__name__)
