"""An automaton laid out along a fixed number of cells, with as few states as it can have."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

MOST_STATES = 200_000  # of one automaton, over all its cells

Step = Callable[[Any, int], Hashable | None]
Exits = tuple[int | None, ...]  # of a state: for each digit, the state that it leads to
Move = tuple[int, int, int]  # from a state, on a digit, to a state


@dataclass(frozen=True)
class Layers:
    """This has the exits of each state, for each cell. Every state lies on some way from start to end.

    Each layer numbers its states from 0, so the start and the end are both 0. Iterating gives each
    layer's moves.
    """

    exits: tuple[tuple[Exits, ...], ...]

    def __len__(self) -> int:
        return len(self.exits)

    def __iter__(self) -> Iterator[tuple[Move, ...]]:
        return iter(self._moves)

    def __hash__(self) -> int:
        return self._hash

    @functools.cached_property
    def width(self) -> int:
        return max(map(len, self.exits))

    @functools.cached_property
    def allows_anything(self) -> bool:
        return self.width == 1 and all(None not in exits for (exits,) in self.exits)

    @functools.cached_property
    def _moves(self) -> list[tuple[Move, ...]]:
        return [
            tuple(
                (state, digit, after)
                for state, exits in enumerate(layer)
                for digit, after in enumerate(exits, 1)
                if after is not None
            )
            for layer in self.exits
        ]

    @functools.cached_property
    def _hash(self) -> int:
        return hash(self.exits)


def laid_out(
    length: int, size: int, start: Hashable, step: Step, accepts: Callable[[Any], bool], most_states: int
) -> Layers:
    """Return the layers for so many cells, each with digits up to `size`. Raises `ValueError` if too wide."""

    def refuse(most: int) -> NoReturn:
        raise ValueError(f"a rule over {length} cells passes through more than {most:,} states")

    # The states are numbered as they are met, so that the rest is work on small integers.
    ids: dict[Hashable, int] = defaultdict(itertools.count(2).__next__, {start: 1, None: 0})
    digits, states, exits = range(1, size + 1), [None, start], [(0,) * size]
    reached, total = [{1: None}], 0
    for _ in range(length or 1):
        if (total := total + len(reached[-1])) > MOST_STATES:
            refuse(MOST_STATES)
        if len(states) > most_states + 1:
            refuse(most_states)
        known = len(ids)
        exits += [tuple([ids[step(state, digit)] for digit in digits]) for state in states[len(exits) :]]
        states += itertools.islice(ids, known, None)
        reached.append(dict.fromkeys(itertools.chain.from_iterable(map(exits.__getitem__, reached[-1]))))
        reached[-1].pop(0, None)

    # From the end backwards, states with the same future become one.
    layers, nowhere = [], (None,) * size
    numbers = {state: 0 for state in reached.pop() if accepts(states[state])}
    for before in reversed(reached):
        futures: dict[Exits, int] = {}
        number_of = numbers.get
        numbers = {
            state: futures.setdefault(way, len(futures))
            for state in before
            if (way := tuple(map(number_of, exits[state]))) != nowhere
        }
        layers.append(tuple(futures))
    return Layers(tuple(reversed(layers)))
