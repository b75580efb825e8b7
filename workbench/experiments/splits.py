"""Dealing the classes of a data set out to its parts."""

import hashlib
from array import array
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..support.errors import WorkbenchError

PARTS = ("train", "validation", "test")


def shares_in(split: str | Sequence[float]) -> list[Fraction]:
    """Return the share of each part, from percentages or from fractions.

    >>> shares_in("80/10/10") == shares_in([0.8, 0.1, 0.1])
    True
    """
    words = split.split("/") if isinstance(split, str) else list(map(str, split))
    try:
        numbers = [Fraction(float(word.strip().removesuffix("%"))).limit_denominator() for word in words]
    except (ValueError, OverflowError):
        numbers = []
    if len(numbers) != len(PARTS) or min(numbers) < 0 or sum(numbers) not in (1, 100):
        raise WorkbenchError(
            "a split is the shares of train, validation and test, which add up to 100, "
            f"such as 80/10/10 or 90/0/10, not {'/'.join(words)!r}"
        )
    return [number / sum(numbers) for number in numbers]


class Deck:
    """This holds the classes met so far.

    Where one goes depends on the seed and the classes, not on their order.
    """

    def __init__(self, seed: int) -> None:
        self._salt = f"{seed}:".encode()
        self._seen: set[bytes] = set()
        self._lots, self._strata = bytearray(), array("I")
        self._numbers: dict[Any, int] = {}  # of the strata

    def __len__(self) -> int:
        return len(self._seen)

    def add(self, classes: Iterable[bytes], strata: Iterable[Any]) -> NDArray[np.bool_]:
        """Tell which of them are new."""
        are_new = []
        for identity, stratum in zip(classes, strata, strict=True):
            lot = hashlib.blake2b(self._salt + identity, digest_size=16).digest()
            are_new.append(lot not in self._seen)
            if are_new[-1]:
                self._seen.add(lot)
                self._lots += lot
                key = (0, stratum) if isinstance(stratum, int | float) else (1, str(stratum))
                self._strata.append(self._numbers.setdefault(key, len(self._numbers)))
        return np.array(are_new, bool)

    def deal(self, shares: Sequence[Fraction]) -> NDArray[np.uint8]:
        """Return the part of each class, in the order that they were met.

        The classes are lined up by stratum, and each part takes evenly spaced ones. So its size is exact,
        and it has its share of any run of strata too.
        """
        sizes = _sizes(len(self), shares)
        places = np.concatenate([(np.arange(size) + 0.5) / max(size, 1) for size in sizes])
        turns = np.repeat(np.arange(len(sizes), dtype=np.uint8), sizes)[np.argsort(places, kind="stable")]
        ranks = np.argsort([self._numbers[key] for key in sorted(self._numbers)])
        parts = np.empty_like(turns)
        parts[np.lexsort((np.frombuffer(self._lots, "S16"), ranks[np.asarray(self._strata)]))] = turns
        return parts


def _sizes(count: int, shares: Sequence[Fraction]) -> list[int]:
    """Share the puzzles out by largest remainders."""
    sizes = [int(count * share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda part: -(count * shares[part] % 1))
    for part in by_remainder[: count - sum(sizes)]:
        sizes[part] += 1
    if empty := [name for name, size, share in zip(PARTS, sizes, shares, strict=True) if share and not size]:
        names = " and ".join(empty) if count else "every part"
        raise WorkbenchError(f"too few puzzles: with {count:,} distinct and usable, {names} would be empty")
    return sizes
