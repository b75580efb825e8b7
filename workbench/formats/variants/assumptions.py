"""What a plain grid cannot say for itself: `--variant`, `--box` and `--alphabet`."""

import contextvars
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from ...alphabets import SIZES, parse_alphabet
from ...errors import WorkbenchError
from ...phrasing import split_commas
from ...puzzle import Puzzle

T = TypeVar("T")


@dataclass(frozen=True)
class Assumptions:
    """What a user says of the grids that are being read."""

    variants: tuple[str, ...] = ()
    box: tuple[int, int] | None = None
    alphabet: str = ""

    @classmethod
    def of(
        cls, variant: str | Iterable[str] | None, box: str | tuple[int, int] | None, alphabet: str | None
    ) -> Self:
        """From the options. Raises `WorkbenchError`."""
        names = tuple(name.lower() for name in split_commas(variant))
        if names:
            from strategies.variants import VARIANTS

            for name in set(names) - VARIANTS.keys():
                raise WorkbenchError(f"there is no variant {name!r}; choose from {', '.join(VARIANTS)}")
        return cls(
            names, None if box is None else _parse_box(box), parse_alphabet(alphabet) if alphabet else ""
        )

    @property
    def options(self) -> dict[str, str | None]:
        """As a command line gives them."""
        box = self.box and f"{self.box[0]}x{self.box[1]}"
        return {
            "--variant": ",".join(self.variants) or None,
            "--box": box,
            "--alphabet": self.alphabet or None,
        }

    def during(self, items: Iterator[T]) -> Iterator[T]:
        """Items that are read with these assumptions, however deep in a document a grid lies."""
        context = contextvars.copy_context()
        context.run(_assumed.set, self)
        while (item := context.run(next, items, None)) is not None:
            yield item

    def applied(self, puzzle: Puzzle) -> Puzzle | str:
        """The puzzle with the variants, or the cause for which it cannot have them."""
        from strategies.variants import grid, with_variant

        try:
            rules = grid(9, self.box) if self.box and puzzle.is_standard else puzzle.rules
            return replace(puzzle, rules=with_variant(rules, *self.variants))
        except ValueError as error:
            return str(error)


_assumed = contextvars.ContextVar("assumed", default=Assumptions())  # noqa: B039


def assumed() -> Assumptions:
    """Those of the sources that are being read."""
    return _assumed.get()


def _parse_box(box: str | tuple[int, int]) -> tuple[int, int]:
    text = box if isinstance(box, str) else "x".join(map(str, box))
    match = re.fullmatch(r"(\d\d?)\s*[xX×]\s*(\d\d?)", text.strip())
    if not match or int(match[1]) * int(match[2]) not in SIZES:
        raise WorkbenchError(f"a box is rows by columns, such as 2x3, with 4 to 25 cells, and not {text!r}")
    return int(match[1]), int(match[2])
