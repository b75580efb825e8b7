"""From a technique's id to its search, for any rules."""

import itertools
from collections.abc import Iterable

from ...position import Position
from ...step import Step
from . import lengths
from .reasoner import reasoner
from .trials import case_splits, dead_ends, trials
from .wings import wings

_NEED_THE_FILLER = ("whole-clue", "clue-pair", "clue-trio", "digit-classes", "same-digit", "forcing-chain")


def find(
    id_: str, within: tuple[str, ...] | None, position: Position, most: int | None, time_limit: float | None
) -> list[Step]:
    """Return a technique's first so many steps, or all. Raises `TimeoutError`."""
    if id_ == "wide-rule":
        from .wide_rules import wide_rules

        return list(wide_rules(position, time_limit))
    own = reasoner()
    with own.stopwatch:
        own.stopwatch.limit(time_limit)
        steps = list(itertools.islice(_steps(id_, within, position), most))
        if own.stopwatch.expired:
            raise TimeoutError("no step was found in time")
    return steps


def load(id_: str) -> None:
    """Compile the kernels that a technique needs."""
    reasoner()
    if id_ in ("trial", "dead-end", "case-split"):
        lengths.measure.load()
    elif id_ == "wide-rule":
        from ..counting.solver import solver_of_thread

        solver_of_thread()
    elif id_ in _NEED_THE_FILLER:
        from ..arguments.filler import filler

        filler()


def _steps(id_: str, within: tuple[str, ...] | None, position: Position) -> Iterable[Step]:
    match id_:
        case "xy-wing" | "xyz-wing":
            return wings(id_, position)
        case "forcing-chain":
            from ...proofs.link_graph import forcing_chains

            return forcing_chains(position)
        case "trial":
            return trials(position, within)
        case "dead-end":
            return dead_ends(position, within)
        case "case-split":
            return case_splits(position, within)
        case "whole-clue" | "clue-pair" | "clue-trio":
            from ..arguments.joints import joints

            return joints(id_, position)
        case "digit-classes":
            from ..arguments.classes import class_counts

            return class_counts(position)
        case "same-digit":
            from ..arguments.sameness import same_digits

            return same_digits(position)
        case "counting" | "set-equivalence":
            from ..arguments.relaxation import counts

            return counts(id_, position)
    return reasoner().find(id_, position)
