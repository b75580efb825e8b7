"""Ladders: which techniques to try, and in which order."""

import difflib
import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from .catalogue import BUILT_IN, TECHNIQUES, VARIANT_TECHNIQUES
from .jit import EntryPoint, compiling, load
from .levels import Level
from .position import Position
from .rules import STANDARD, Rules
from .standard.climb import MOST_TECHNIQUES
from .standard.search import Finder
from .step import Step
from .technique import GeneralFinder, Search, Technique


def technique_named(name: str, known: Collection[Technique] = BUILT_IN.values()) -> Technique:
    """Return the technique with an id. Raises `ValueError`, with a suggestion, if there is none."""
    by_id = {technique.id: technique for technique in known}
    if name not in by_id:
        close = difflib.get_close_matches(name, by_id, n=1)
        raise ValueError(f"unknown technique {name!r}" + (f"; did you mean {close[0]}?" if close else ""))
    return by_id[name]


@dataclass(frozen=True, init=False)
class Ladder:
    """This lists techniques in order. The first that applies is used, and then the ladder starts over.

    >>> singles = Ladder("singles", ["naked-single", "hidden-single"])
    >>> print(*singles.next_steps(Position.from_digits("12345678" + "." * 73)))
    naked-single: r1c9=9
    """

    name: str
    techniques: tuple[Technique, ...]
    extras: tuple[Technique, ...] = field(compare=False, repr=False)  # they join it under other rules

    def __init__(
        self, name: str, techniques: Iterable[Technique | str], *, extras: Iterable[Technique] = ()
    ) -> None:
        listed = tuple(technique_named(t) if isinstance(t, str) else t for t in techniques)
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "techniques", listed)
        object.__setattr__(self, "extras", tuple(extra for extra in extras if extra.id not in self.ids))
        if not 0 < len(listed) <= MOST_TECHNIQUES:
            raise ValueError(f"a ladder needs from 1 to {MOST_TECHNIQUES} techniques, not {len(listed)}")
        for id_, count in Counter(self.ids).items():
            if count > 1:
                raise ValueError(f"the ladder lists {id_} twice")

    def __hash__(self) -> int:
        return hash((self.name, len(self.techniques)))

    def __repr__(self) -> str:
        return f"<Ladder {self.name}: {len(self.techniques)} techniques>"

    @functools.cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(technique.id for technique in self.techniques)

    @property
    def offered(self) -> dict[str, Technique]:
        """Return by id the techniques that a player can ask for: the built-in ones, and its own."""
        return TECHNIQUES | dict(zip(self.ids, self.techniques, strict=True))

    def without(self, *names: str) -> Self:
        """Return the ladder less some techniques, or whole families such as `uniqueness`."""
        if not names:
            return self
        known = [*BUILT_IN.values(), *self.techniques]
        for name in set(names) - {technique.family for technique in known}:
            technique_named(name, known)
        kept, extras = (
            [t for t in techniques if t.id not in names and t.family not in names]
            for techniques in (self.techniques, self.extras)
        )
        return type(self)(self.name, kept, extras=extras)

    def on(self, rules: Rules) -> Self:
        """Return the ladder as it is climbed under some rules: with its extras, unless they are standard."""
        return self if rules == STANDARD or not self.extras else self.with_extras

    @functools.cached_property
    def with_extras(self) -> Self:
        """The easiest follow the singles, a trial comes last, and the rest end their levels."""
        techniques = list(self.techniques)

        def yields_to(extra: Technique, other: Technique) -> bool:
            if extra.level is Level.BEGINNER:
                return other.family != "single" and other not in self.extras
            return extra.is_pattern and (other.family == "chain" or other.level.rank > extra.level.rank)

        for extra in self.extras:
            places = (index for index, other in enumerate(techniques) if yields_to(extra, other))
            techniques.insert(next(places, len(techniques)), extra)
        return type(self)(self.name, techniques)

    def load_for(self, rules: Rules) -> None:
        """Compile its kernels side by side, before a clock starts. Other rules load theirs as they go."""
        if rules == STANDARD:
            load_ladders(self)

    def next_steps(self, position: Position, *, time_limit: float | None = None) -> list[Step]:
        """Return the next step in a position with exactly one solution, or none if the ladder is stuck.

        There are several only for unique rectangles. One can destroy another, so all are taken
        together; that keeps a puzzle's level the same under every symmetry.
        """
        with Search(time_limit) as search:
            return list(still_useful(search.first(rungs_of(self.on(position.rules)), position), position))

    def steps(self, position: Position, *, time_limit: float | None = None) -> Iterator[Step]:
        """Yield the steps from a position with exactly one solution, until it is full or stuck.

        Raises `TimeoutError` if one step takes longer than `time_limit` seconds.
        """
        return iter(Walk(position, functools.partial(self.next_steps, time_limit=time_limit)))


class Walk:
    """A walk takes the next steps again and again, until the grid is full or there are none.

    If time runs out in a search, its `steps` and its `end` still tell how far it got.
    """

    def __init__(self, start: Position, next_steps: Callable[[Position], list[Step]]) -> None:
        self.steps: list[Step] = []
        self.end, self._next_steps = start, next_steps

    def __iter__(self) -> Iterator[Step]:
        while not self.end.is_full and (steps := self._next_steps(self.end)):
            for step in still_useful(steps, self.end):
                yield step
                self.steps.append(step)
                self.end = self.end.after(step)

    def finish(self) -> Self:
        for _ in self:
            pass
        return self


def hardest_of(used: Iterable[str], order: Iterable[Technique]) -> str:
    """Return the id that comes last in some order. One that it lacks is beyond it, unless it is a single.

    >>> hardest_of(["x-wing", "naked-pair", "hidden-single"], CLASSIC.techniques)
    'x-wing'
    """
    places = {
        id_: at for at, id_ in enumerate(["naked-single", "hidden-single", *(each.id for each in order)])
    }
    return max(used, key=lambda id_: places.get(id_, math.inf), default="")


def needed_steps(steps: Iterable[Step], end: Position) -> list[Step]:
    """Drop from a variant's whole solution what no placement needs. Other steps stay as they are."""
    if end.rules == STANDARD or not end.is_full:
        return list(steps)
    from .general.reasoning.pruning import pruned

    return pruned(list(steps))


def load_ladders(*ladders: Ladder, also: Iterable[EntryPoint[..., Any]] = ()) -> None:
    """Make the techniques of some ladders ready in one go, rare ones aside, with any other entries."""
    finders = [technique.finder for ladder in ladders for technique in ladder.techniques]
    load(
        *also,
        *(finder.entry for finder in finders if isinstance(finder, Finder) and not finder.rare),
    )


def is_compiling() -> bool:
    return compiling.is_set()


def rungs_of(ladder: Ladder) -> list[list[Technique]]:
    """Neighbours on a ladder that share a finder are searched for together. Suppositions keep to it."""
    listed = (
        replace(each, finder=GeneralFinder(each.id, ladder.ids)) if each in _SUPPOSITIONS else each
        for each in ladder.techniques
    )
    groups = itertools.groupby(listed, lambda t: t.finder if isinstance(t.finder, Finder) else t.id)
    return [list(techniques) for _, techniques in groups]


def deeper_rungs(ladder: Ladder, rules: Rules) -> list[list[Technique]]:
    """Return the rungs that step in where a ladder is stuck."""
    deeper = _DEEPER if rules == STANDARD else CLASSIC.with_extras.techniques
    known = set(ladder.on(rules).ids)
    if any(each.id not in known for each in deeper):
        known.discard("trial")  # it is worth another try, with more techniques to go on with
    rungs = ([each for each in rung if each.id not in known] for rung in rungs_of(Ladder("deeper", deeper)))
    return list(filter(None, rungs))


def still_useful(steps: list[Step], position: Position) -> Iterator[Step]:
    """Yield steps found together, less what the earlier of them have removed."""
    for step in steps:
        eliminations = tuple(candidate for candidate in step.eliminations if candidate in position)
        if step.placements or eliminations:
            yield step if eliminations == step.eliminations else replace(step, eliminations=eliminations)
            position = position.without(eliminations)


_PATTERNS = [each for each in VARIANT_TECHNIQUES.values() if each.level is not Level.HARDCORE]
_ARGUMENTS = [each for each in VARIANT_TECHNIQUES.values() if each.family == "argument"]
_SUPPOSITIONS = [each for each in VARIANT_TECHNIQUES.values() if not each.is_pattern]
_WINGS = [TECHNIQUES["xy-wing"], TECHNIQUES["xyz-wing"]]
_EXTRAS = (*_PATTERNS, *_WINGS, *_ARGUMENTS, TECHNIQUES["forcing-chain"], *_SUPPOSITIONS)

CLASSIC = Ladder(
    "classic",
    """
    naked-single hidden-single naked-pair
    hidden-pair pointing claiming naked-triple
    hidden-triple naked-quad hidden-quad x-wing swordfish jellyfish
    unique-rectangle-1 unique-rectangle-2
    forcing-chain
    """.split(),
    extras=_EXTRAS,
)

SE = Ladder(
    "se",
    """
    hidden-single direct-pointing direct-claiming direct-hidden-pair naked-single
    direct-hidden-triple pointing claiming naked-pair x-wing hidden-pair naked-triple swordfish
    hidden-triple xy-wing xyz-wing unique-loop-1 unique-loop-2 unique-loop-3 unique-loop-4
    naked-quad jellyfish hidden-quad bug-1 bug-2 bug-4 bug-3 aligned-pair se-cycle se-forcing-chain
    aligned-triplet nishio multiple-chain dynamic-chain dynamic-plus-chain nested-chain
    nested-multiple-chain nested-dynamic-chain doubly-nested-chain
    """.split(),
    extras=_EXTRAS,
)

# Where a ladder is stuck. Chains cannot fill a last cell, so a ladder without singles gets those too.
_DEEPER = [t for t in SE.techniques if t.family in ("single", "chain")]

# A special case stands before the technique that includes it, so that a step gets the familiar name.
MODERN = Ladder(
    "modern",
    """
    naked-single hidden-single pointing claiming naked-pair hidden-pair naked-triple hidden-triple
    x-wing naked-quad hidden-quad swordfish unique-rectangle-1 unique-rectangle-2 bug-1
    remote-pair skyscraper two-string-kite xy-wing empty-rectangle xyz-wing w-wing
    unique-rectangle-3 unique-rectangle-4 unique-rectangle-5 unique-rectangle-6 hidden-rectangle
    finned-x-wing sashimi-x-wing jellyfish simple-colouring finned-swordfish sashimi-swordfish
    x-chain xy-chain finned-jellyfish sashimi-jellyfish sue-de-coq continuous-loop aic forcing-chain
    als-xz als-xy-wing als-aic
    """.split(),
    extras=_EXTRAS,
)

# The shortest comes first, so the longest that a puzzle needs is its B.
BRAIDS = Ladder("braids", ["naked-single", "hidden-single", "whip", "braid"], extras=_EXTRAS)

# Three of the rarer patterns go in before the modern techniques that would hide them, and the rest come last.
_BEFORE = {"x-chain": ["multi-colouring"], "als-xz": ["franken-fish"], "als-aic": ["death-blossom"]}
EXOTIC = Ladder(
    "exotic",
    [id_ for modern in MODERN.ids for id_ in (*_BEFORE.get(modern, []), modern)]
    + "mutant-fish template sk-loop exocet msls tridagon".split(),
    extras=_EXTRAS,
)

# All that it takes to tell a puzzle's level: one that this does not solve is hardcore.
LEVELS = Ladder("levels", (t for t in CLASSIC.techniques if t.level is not Level.HARDCORE), extras=_PATTERNS)

LADDERS: dict[str, Ladder] = {ladder.name: ladder for ladder in (CLASSIC, SE, MODERN, EXOTIC, BRAIDS)}
