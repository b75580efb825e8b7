"""State machines as tables, and regular expressions as such machines."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..general.areas import mask_of
from ..layers import Step
from ..relations import Automaton
from ..rules import SYMBOLS, Cell

MOST_MACHINE_STATES = 4096
MOST_STATE_SETS = 10_000  # that a machine can be in, along one line
BREAK = -1  # read in place of a digit, between two segments of a line

_DIGITS = frozenset(range(len(SYMBOLS) + 1))
_TOKEN = re.compile(r"\[[^\]]+\]|\{\d{1,4}(?:,\d{0,4})?\}|.", re.DOTALL)
_REPEATS = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}


class Machine(NamedTuple):
    """It accepts the digits that lead from some start to some end. Its states are numbers from 0."""

    starts: frozenset[int]
    moves: frozenset[tuple[int, int, int]]  # from a state, on a digit, to a state
    ends: frozenset[int]

    @classmethod
    def explored(
        cls,
        start: Hashable,
        step: Callable[[Any, int], Hashable | list[Hashable] | None],
        accepts: Callable[[Any], bool],
        digits: Iterable[int],
    ) -> Self:
        """Return the table of a function.

        It gives the next state, a list of several, or None for a dead end.
        """
        numbers, states, moves, digits = {start: 0}, [start], set(), list(digits)
        for state in states:
            for digit in digits:
                result = step(state, digit)
                if result is None:
                    continue
                for after in result if isinstance(result, list) else [result]:
                    if after not in numbers:
                        numbers[after] = len(states)
                        states.append(after)
                    moves.add((numbers[state], digit, numbers[after]))
            _check_size(len(states))
        ends = frozenset(numbers[state] for state in states if accepts(state))
        return cls(frozenset([0]), frozenset(moves), ends)

    def accepts(self, digits: Iterable[int]) -> bool:
        states = mask_of(self.starts)
        for digit in digits:
            states = _moving(self)(states, digit) or 0
        return bool(states & mask_of(self.ends))

    def automaton(self, segments: Sequence[Sequence[Cell]]) -> Automaton:
        """Return the deterministic one that reads some segments in turn.

        Its state is a mask of this one's.
        """
        cells, start = [cell for segment in segments for cell in segment], mask_of(self.starts)
        if len(segments) == 1:
            return Automaton(cells, start, _moving(self), _ending(self), most_states=MOST_STATE_SETS)
        step, end = _breaking(self, tuple(map(len, segments)))
        return Automaton(cells, (0, start), step, end, most_states=4 * MOST_STATE_SETS)


def _check_size(states: int) -> None:
    if states > MOST_MACHINE_STATES:
        most = f"{MOST_MACHINE_STATES:,}"
        raise ValueError(f"a state machine or a regular expression has at most {most} states")


@functools.lru_cache(maxsize=256)
def _moving(machine: Machine) -> Callable[[int, int], int | None]:
    targets: defaultdict[tuple[int, int], int] = defaultdict(int)
    for state, digit, after in machine.moves:
        targets[state + 1, digit] |= 1 << after

    def step(states: int, digit: int) -> int | None:
        reached = 0
        while states:
            reached |= targets.get((highest := states.bit_length(), digit), 0)
            states ^= 1 << highest - 1
        return reached or None

    return step


@functools.lru_cache(maxsize=256)
def _ending(machine: Machine) -> Callable[[int], int]:
    return mask_of(machine.ends).__and__


@functools.lru_cache(maxsize=256)
def _breaking(machine: Machine, lengths: tuple[int, ...]) -> tuple[Step, Callable[[Any], int]]:
    """The state also has the place, which tells how many breaks come before the next digit."""
    move, breaks = _moving(machine), [0] * (sum(lengths) + 1)
    for count in range(1, len(lengths)):
        breaks[sum(lengths[:count])] += 1

    def past_breaks(place: int, states: int) -> int:
        return functools.reduce(lambda each, _: move(each, BREAK) or 0, range(breaks[place]), states)

    def step(state: tuple[int, int], digit: int) -> Hashable:
        after = move(past_breaks(*state), digit)
        return after and (state[0] + 1, after)

    return step, lambda state: _ending(machine)(past_breaks(*state))


@functools.lru_cache(maxsize=256)
def machine_for(pattern: str) -> Machine:
    """Return the machine of a regular expression, in which A stands for 10. Raises `ValueError`.

    >>> machine_for("[1-3]+(45|6)").accepts([2, 1, 4, 5])
    True
    """
    try:
        return _Expression(pattern).machine()
    except RecursionError:
        raise ValueError("the regular expression is nested too deeply") from None


@dataclass(frozen=True)
class _Part:
    """A part of an expression: the states that can come first and last in it, and whether it can be empty."""

    firsts: frozenset[int] = frozenset()
    lasts: frozenset[int] = frozenset()
    may_be_empty: bool = True


class _Expression:
    """Glushkov's construction: a state for each digit or class, with a copy for each counted repeat."""

    def __init__(self, pattern: str) -> None:
        self._tokens = [*_TOKEN.findall("".join(pattern.split())), ""]
        self._at = self._work = 0
        self._digits: list[frozenset[int]] = [frozenset()]  # that lead to each state
        self._follows: set[tuple[int, int]] = set()

    def machine(self) -> Machine:
        whole = self._then(_Part(lasts=frozenset([0]), may_be_empty=False), self._choice())
        if self._tokens[self._at]:
            raise ValueError("the regular expression has a ) too many")
        moves = ((state, digit, after) for state, after in self._follows for digit in self._digits[after])
        return Machine(frozenset([0]), frozenset(moves), whole.lasts)

    def _choice(self) -> _Part:
        part = _Part()
        while self._tokens[self._at] not in ("|", ")", ""):
            part = self._then(part, self._repeated(self._at))
        if self._tokens[self._at] != "|":
            return part
        self._at += 1
        other = self._choice()
        return _Part(
            part.firsts | other.firsts, part.lasts | other.lasts, part.may_be_empty or other.may_be_empty
        )

    def _repeated(self, start: int, stop: int = -1) -> _Part:
        """Return an item with its repeats, up to a token if one is given. Each copy is read anew."""
        self._at = start
        part = self._item()
        while self._at != stop:
            token = _REPEATS.get(self._tokens[self._at], self._tokens[self._at])
            if not (token.startswith("{") and token[1:]):
                break
            here, (fewest, comma, most) = self._at, token[1:-1].partition(",")
            count = int(most or fewest)
            if count < int(fewest):
                raise ValueError(f"the repeat {token} runs backwards")
            copies = [part, *(self._repeated(start, here) for _ in range(count - 1))]
            if comma and not most:
                self._link(copies[-1], copies[-1])
            elif not count:
                copies = []
            part = _Part()
            for number, copy in reversed(list(enumerate(copies))):
                part = self._then(copy, part)
                part = _Part(part.firsts, part.lasts, part.may_be_empty or number >= int(fewest))
            self._at = here + 1
        return part

    def _item(self) -> _Part:
        token = self._tokens[self._at]
        self._at += 1
        self._spend(10)
        if token != "(":
            self._digits.append(_digits_of(token))
            _check_size(len(self._digits))
            return _Part(state := frozenset([len(self._digits) - 1]), state, False)
        part = self._choice()
        if self._tokens[self._at] != ")":
            raise ValueError("the regular expression lacks a )")
        self._at += 1
        return part

    def _then(self, one: _Part, other: _Part) -> _Part:
        self._link(one, other)
        return _Part(
            one.firsts | other.firsts if one.may_be_empty else one.firsts,
            one.lasts | other.lasts if other.may_be_empty else other.lasts,
            one.may_be_empty and other.may_be_empty,
        )

    def _link(self, one: _Part, other: _Part) -> None:
        self._spend(len(one.lasts) * len(other.firsts))
        self._follows.update((last, first) for last in one.lasts for first in other.firsts)

    def _spend(self, work: int) -> None:
        """Repeats of what may be empty bring few states, but very many links between them."""
        self._work += work
        _check_size(self._work // 20)


def _digits_of(token: str) -> frozenset[int]:
    if token == ".":
        return _DIGITS
    if not re.fullmatch(r"\w|\[\^?(?:\w(?:-\w)?)+\]", token, re.ASCII) or "_" in token:
        raise ValueError(f"{token!r} has no meaning at its place in the regular expression")
    spans = re.findall(r"(\w)(?:-(\w))?", token)
    listed = {digit for low, high in spans for digit in range(int(low, 36), int(high or low, 36) + 1)}
    return _DIGITS - listed if token.startswith("[^") else _DIGITS & listed
