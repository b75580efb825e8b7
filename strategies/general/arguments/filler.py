"""The kernel of the joints as Python sees it: what a joint leaves of some masks, and its fillings."""

import bisect
import ctypes
import functools
from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...jit import allocate, bits
from ...position import Position
from ...rules import Rules
from ...step import Demand, Joint
from ...threads import per_thread
from ..reasoning.board import MOST_TERMS
from ..reasoning.reasoner import reasoner
from ..tables import write_words
from . import joint_fillings
from .joint_fillings import MOST_COMBINED, MOST_LISTED, MOST_PARTS, MOST_PLAN_WORDS, OWN, SUMS, Bench

Fillings = NDArray[np.uint8]  # a row for each, with a digit for each cell

_OWN_WORDS = 2 * MOST_PARTS + 2


class Filler:
    """This is one thread's bench. It works on the rules that the thread's reasoner has."""

    def __init__(self) -> None:
        joint_fillings.narrow.load()
        self._bench = bench = allocate(Bench)
        keyed = sorted((s.bit_count() * SUMS + sum(bits(s << 1)), s) for s in range(1 << MOST_COMBINED))
        keys = [key for key, _ in keyed]
        bench.sets[:] = [digits for _, digits in keyed]
        bench.set_starts[:] = [bisect.bisect_left(keys, key) for key in range(len(bench.set_starts))]
        bench.starts[OWN] = 0
        self._rules: Rules | None = None
        self._demands: list[Demand] = []
        self._indexes: dict[int, int] = {}
        self._joints: Sequence[Joint] = ()
        self._listed = functools.lru_cache(maxsize=512)(self._list)

    def scores(self, joints: Sequence[Joint], chosen: range, position: Position) -> list[int]:
        """Score some of a puzzle's joints. One whose candidates are as before is not filled again."""
        bench, own = self._bench, reasoner()
        self._take(position.rules, position.masks)
        if joints is not self._joints:
            plans = array("q", bytes(8 * _OWN_WORDS))
            for index, joint in enumerate(joints):
                bench.starts[index], bench.stamps[index] = len(plans), 0
                plans += self._plan(joint)
            if len(plans) > MOST_PLAN_WORDS:
                raise ValueError("the rules have more clues than the techniques have room for")
            write_words(bench.plans, plans)
            self._joints = joints
        own.stopwatch.run(lambda: joint_fillings.score_joints(own.board, bench, chosen.start, chosen.stop))
        return bench.scores[chosen.start : chosen.stop]

    def narrowed(self, joint: Joint, rules: Rules, masks: Sequence[int]) -> list[int]:
        """Return the masks, less what no filling of the joint uses."""
        self._take(rules, masks)
        write_words(self._bench.plans, self._plan(joint))
        joint_fillings.narrow(reasoner().board, self._bench)
        return self._bench.masks[: len(masks)]

    def fillings(self, joint: Joint, rules: Rules, masks: Sequence[int]) -> Fillings | None:
        """List all the ways to fill the joint's cells, in their order; or None if they are too many."""
        self._take(rules, masks)
        return self._listed(self._plan(joint).tobytes(), tuple(masks[cell] for cell in joint.cells))

    def _list(self, plan: bytes, _masks: tuple[int, ...]) -> Fillings | None:
        """The masks are on the bench, and are given only to tell results apart."""
        bench = self._bench
        write_words(bench.plans, array("q", plan))
        if not joint_fillings.list_fillings(reasoner().board, bench, MOST_LISTED):
            return None
        listed = ctypes.string_at(bench.listed, bench.listed_count * bench.cell_count)  # type: ignore[arg-type]
        return np.frombuffer(listed, np.uint8).reshape(bench.listed_count, bench.cell_count)

    def _take(self, rules: Rules, masks: Sequence[int]) -> None:
        own = reasoner()
        own.prepare(rules)
        if rules is not self._rules or own.demands is not self._demands:
            self._rules, self._demands, self._joints = rules, own.demands, ()
            self._indexes = {id(demand): index for index, demand in enumerate(own.demands)}
            self._listed.cache_clear()
        write_words(self._bench.masks, array("i", masks))

    def _plan(self, joint: Joint) -> "array[int]":
        assert self._rules and fits(joint)
        demands = (
            self._indexes[id(each)] if id(each) in self._indexes else self._demands.index(each)
            for each in joint.demands
        )
        houses = map(self._rules.houses.index, joint.houses)
        return array("q", [len(joint.demands), len(joint.houses), *demands, *houses])


def fits(joint: Joint) -> bool:
    """Tell whether the kernel has room for it."""
    return len(joint.demands) <= MOST_PARTS and len(joint.cells) <= MOST_TERMS


filler = per_thread(Filler)
