"""What a plain grid cannot say for itself: `--variant`, `--box` and `--alphabet`."""

import contextvars
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from strategies import Constraint, Rules, variants as v
from strategies.variants.grids import box_of

from ...language.unreadable import Unreadable, attempted, cause_in
from ...puzzles.alphabets import SIZES, parse_alphabet
from ...puzzles.kinds import VARIANTS as GENERATED, names_in
from ...puzzles.puzzle import Puzzle
from ...support.errors import WorkbenchError
from ..entries import Batch, Value

T = TypeVar("T")


@dataclass(frozen=True)
class Assumptions:
    """This is what a user says of the grids that are being read."""

    variants: tuple[str, ...] = ()
    box: tuple[int, int] | None = None
    alphabet: str = ""
    constraints: tuple[Constraint, ...] = ()  # for every puzzle
    ignores_unread: bool = False

    @classmethod
    def of(
        cls,
        variant: str | Iterable[str] | None,
        box: str | tuple[int, int] | None,
        alphabet: str | None,
        constraints: Iterable[Constraint],
        ignore_unread: bool,
    ) -> Self:
        """Make them from the options. Raises `WorkbenchError`."""
        names = tuple(map(_assumable, names_in(variant)))
        shape = None if box is None else _parse_box(box)
        symbols = parse_alphabet(alphabet) if alphabet else ""
        return cls(names, shape, symbols, tuple(constraints), ignore_unread)

    @property
    def options(self) -> dict[str, object]:
        """Return them as a command line gives them."""
        box = self.box and f"{self.box[0]}x{self.box[1]}"
        return {
            "--variant": ",".join(self.variants) or None,
            "--box": box,
            "--alphabet": self.alphabet or None,
            "--ignore-unread": self.ignores_unread,
        }

    def during(self, items: Iterator[T]) -> Iterator[T]:
        """Yield items that are read with these assumptions, however deep in a document a grid lies."""
        context = contextvars.copy_context()
        context.run(_assumed.set, self)
        while (item := context.run(next, items, None)) is not None:
            yield item

    def applied_to(self, batch: Batch) -> Batch:
        if self.variants or self.box or self.constraints:
            return batch.changed(self.applied)
        if self.ignores_unread:
            puzzles = {
                row: self.applied(each) for row, each in batch.unusual.items() if isinstance(each, Puzzle)
            }
            return replace(batch, unusual=batch.unusual | puzzles)
        return batch

    def grid(self, size: int) -> Rules:
        """Return the rules of a plain grid. Readers need its boxes early, to choose between readings."""
        return v.grid(size, self.box if self.box and math.prod(self.box) == size else None)

    def applied(self, value: Value) -> Value:
        """Return the puzzle with the boxes and the variants, or the cause for which it cannot have them."""
        if isinstance(puzzle := with_box(value, self.box), Unreadable):
            return puzzle
        try:
            rules = v.with_variant(puzzle.rules, *self.variants).adding(*self.constraints)
        except ValueError as error:
            return cause_in(error)
        about = replace(puzzle.about, unread=(), unclear=()) if self.ignores_unread else puzzle.about
        return replace(puzzle, rules=rules, about=about)


_assumed = contextvars.ContextVar("assumed", default=Assumptions())  # noqa: B039


def assumed() -> Assumptions:
    """Return those of the sources that are being read."""
    return _assumed.get()


def with_box(value: Value, box: tuple[int, int] | None) -> Value:
    """Give a plain grid boxes of so many rows and columns. A puzzle with other rules keeps its own."""
    if not box or isinstance(value, Unreadable) or not box_of(value.rules):
        return value
    if not value.rules.boxes and v.default_box(value.rules.size):  # it says that it has none
        return value
    return attempted(lambda: replace(value, rules=v.grid(value.rules.size, box)))


def _assumable(text: str) -> str:
    """Return the usual name of a variant that can be added to a plain grid."""
    from ...puzzles.clue_names import usual_name

    name = text if text in v.VARIANTS else usual_name(text, GENERATED)
    if name is None:
        raise WorkbenchError(f"there is no variant {text!r}; choose from {', '.join(v.VARIANTS)}")
    if name not in v.VARIANTS:
        raise WorkbenchError(f"the rules of {name} must come with the puzzle, as in an f-puzzles link")
    return name


def _parse_box(box: str | tuple[int, int]) -> tuple[int, int]:
    text = box if isinstance(box, str) else "x".join(map(str, box))
    match = re.fullmatch(r"(\d\d?)\s*[xX×]\s*(\d\d?)", text.strip())
    if not match or int(match[1]) * int(match[2]) not in SIZES:
        raise WorkbenchError(f"a box is rows by columns, such as 2x3, with 4 to 25 cells, and not {text!r}")
    return int(match[1]), int(match[2])
