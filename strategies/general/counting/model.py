"""Rules as the kernel reads them: variables, a program of instructions, and tables."""

import copy
import functools
import itertools
import operator
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from ...choices import truth_of
from ...jit import bits
from ...layers import Layers
from ...problem import Problem
from ...relations import Allowed, Automaton, Connected, Distinct, Linear, Partition
from ...rules import Cell
from ..alldifferent import transposed
from ..areas import mask_of
from ..tables import graph_table
from .regions import Regions, piece_table
from .state import (
    ARC,
    BOUNDS,
    CAGE,
    CHUNK,
    DISTINCT,
    GRAPH,
    HOUSE,
    LOOP,
    MOST_VALUES,
    MOST_VARIABLES,
    NOTE_WORDS,
    PIECE,
    PROGRAM_WORDS,
    SUM,
    TABLE_BITS,
    WEIGHT,
    WIDE,
    literal,
)
from .sums import FEW_TERMS, Balance, bundled_sums, derived_sums, diagonal_masks, oriented

HIGHEST_MASKED_TOTAL = 61
SHORT_SUM = 4  # cells; up to here, a cage's total tells more than its combinations do
Choices = Any  # those of an `Allowed`, which keeps them hashable
Tables = tuple["array[int]", "array[int]"]  # of an arc: there and back
# Arcs to some distinct cells, and to those that see them all; and for each digit, the values that can lack it
CageTables = tuple[Tables, Tables, "array[int]"]
Supports = tuple[int, ...]  # for each value of one variable, the values of another that go with it


@functools.lru_cache(maxsize=16)
def model_of(problem: Problem) -> "Model":
    return Model(problem)


class Model:
    """The cells are the first variables. Each further one has its value once the cells have theirs."""

    def __init__(self, problem: Problem) -> None:
        rules, cells = problem.rules, len(problem.rules.cells)
        self.size = size = rules.size
        self.domains = [(1 << size) - 1] * cells + [0b11] * len(problem.flags)
        program, houses, seen = _bare_grid(size, cells, tuple([house.cells for house in rules.houses]))
        self.program, self.tables = program[:], array("q")
        self._lowest = [1] * len(self.domains)  # the number that each variable's first value stands for
        self._addresses: dict[int, tuple[int, object]] = {}
        self._pair_operands: dict[tuple[Choices, int], int] = {}
        self._seen = seen + [0] * len(problem.flags)  # for each cell, those that must differ from it
        self._houses = houses[:]
        self._totals: dict[int, int] = {}  # the variable for the total of some cells
        self._clues: list[Balance] = []
        self._lines: list[Balance] = []  # the long clues whose digits may repeat

        self._note_words = 0  # the most that the pieces' reasons can take

        relations, flags = problem.demands, problem.flags
        for partition in [relation for relation in relations if isinstance(relation, Partition)]:
            regions = Regions(partition, self.domains, lambda: self._new_variable(2))
            relations, flags = regions.absorb(relations, flags)
            self._note_words += 4 * len(partition.members) ** 3
            for instruction in regions.instructions(self._address_of):
                self._emit(*instruction)
        relations = [*relations, *itertools.starmap(truth_of, flags.items())]
        groups = [relation.cells for relation in relations if isinstance(relation, Distinct)]
        for group in groups:
            self._add_distinct(group)
        tables = [relation for relation in relations if isinstance(relation, Allowed)]
        for table in self._beyond_combinations(tables, groups):
            self._add_allowed(table)
        for relation in relations:
            if isinstance(relation, Automaton):
                self._add_graph(relation.cells, relation.layers(size))
            elif isinstance(relation, Connected):
                self._add_piece(relation)
        self._add_sums([relation for relation in relations if isinstance(relation, Linear)])
        self._check_room()

    @functools.cached_property
    def with_derived_sums(self) -> Self:
        """Hard puzzles need them, but easy ones are solved in less time than it takes to find them."""
        derived = derived_sums(self.size, tuple(self._houses), self._clues)
        derived += bundled_sums(self.size, self._houses, self._lines[: 2 * self.size])
        return self._adding(derived)

    @functools.cached_property
    def for_long_search(self) -> Self:
        """Beyond the derived sums, diagonals join the bundles of lines, and totals act as cages."""
        lines, whole = self._lines[: 2 * self.size], self.size * (self.size + 1) // 2
        diagonals = [(each, 0, whole) for each in diagonal_masks(self.size) if each in self._houses]
        known = set(bundled_sums(self.size, self._houses, lines))
        bundled = bundled_sums(self.size, self._houses, lines + diagonals) if lines and diagonals else ()
        model = self.with_derived_sums._adding([each for each in bundled if each not in known])
        for group, total in model._totals.items():
            model._add_cage(total, list(bits(group)), _total_tables(group.bit_count(), self.size))
        model._emit(WEIGHT, list(model._totals.values()), 1)  # they settle less than combinations do
        model._check_room()
        return model

    def _adding(self, sums: Iterable[Balance]) -> Self:
        model = copy.copy(self)
        vars(model).update({name: copy.copy(value) for name, value in vars(self).items()})
        for balance in dict.fromkeys(sums):
            model._add_balance(*balance)
        model._check_room()
        return model

    @property
    def has_sums(self) -> bool:
        return bool(self._clues)

    def _check_room(self) -> None:
        if (
            len(self.program) > PROGRAM_WORDS // 2
            or len(self.tables) > 1 << TABLE_BITS
            or len(self.domains) > MOST_VARIABLES
            or self._note_words > NOTE_WORDS
        ):
            raise ValueError("the rules have more clues than the solver has room for")

    def _emit(self, kind: int, items: Sequence[int], operand: int = 0) -> None:
        self.program.fromlist([kind, len(items), 0, operand, *items])

    def _new_variable(self, values: int, lowest: int = 0) -> int:
        self.domains.append((1 << values) - 1)
        self._lowest.append(lowest)
        return len(self.domains) - 1

    @property
    def _has_room(self) -> bool:
        """Tell whether there is room for variables that only speed the search up."""
        return len(self.domains) < MOST_VARIABLES // 2

    def _address_of(self, table: "array[int]") -> int:
        if id(table) not in self._addresses:
            self._addresses[id(table)] = len(self.tables), table
            self.tables.extend(table)
        return self._addresses[id(table)][0]

    def _refute(self) -> None:
        self.domains[0] = 0

    def _add_distinct(self, cells: Sequence[Cell]) -> None:
        mask = mask_of(cells)
        if not mask.bit_count() == len(cells) <= self.size:
            return self._refute()
        if len(cells) == self.size:
            self._houses.append(mask)
        elif self._seeing_all(cells) & mask == mask:
            return None
        for cell in cells:
            self._seen[cell] |= mask
        return self._emit(HOUSE if len(cells) == self.size else DISTINCT, cells)

    def _are_distinct(self, mask: int) -> bool:
        return self._seeing_all(bits(mask)) & mask == mask

    def _seeing_all(self, cells: Iterable[Cell]) -> int:
        seeing = -1
        for cell in cells:
            seeing &= self._seen[cell]
        return seeing

    def _add_allowed(self, table: Allowed) -> None:
        cells = table.cells
        if len(cells) == 2 and cells[0] != cells[1]:
            self._add_pair(cells[0], cells[1], table.choices)
        elif len(set(cells)) == 1:
            self.domains[cells[0]] &= mask_of(
                row[0] - 1 for row in table.rows(self.size) if len(set(row)) == 1
            )
        else:
            self._add_graph(cells, table.layers(self.size))

    def _add_pair(self, one: Cell, other: Cell, choices: Choices) -> None:
        kind = choices, self._seen[one] >> other & 1
        if kind not in self._pair_operands:  # a puzzle may have hundreds of pairs, of only a few kinds
            tables = _arc_tables(_supports(choices, self.size), self.size, bool(kind[1]))
            self._pair_operands[kind] = self._operand_for(tables)
        self._emit(ARC, (one, other), self._pair_operands[kind])

    def _add_arcs(self, one: int, others: Sequence[int], tables: Tables) -> None:
        self._emit(ARC, (one, *others), self._operand_for(tables))

    def _operand_for(self, tables: Tables) -> int:
        return self._address_of(tables[1]) << TABLE_BITS | self._address_of(tables[0])

    def _add_graph(self, cells: Sequence[Cell], layers: Layers) -> None:
        if not layers.allows_anything:
            address = self._address_of(graph_table(layers)) | (WIDE if layers.width > 64 else 0)
            self._emit(GRAPH if len(set(cells)) == len(cells) else LOOP, cells, address)

    def _add_piece(self, piece: Connected) -> None:
        values = mask_of(digit - 1 for digit in piece.digits if 1 <= digit <= self.size)
        if not 0 < (1 if piece.count is None else piece.count) <= len(piece.cells):
            return self._refute()
        self._note_words += 2 * len(piece.cells) ** 2
        table = self._address_of(piece_table(piece.neighbours, piece.count or 0))
        return self._emit(PIECE, [literal(cell, values) for cell in piece.cells], table)

    def _beyond_combinations(self, tables: list[Allowed], groups: Iterable[Sequence[Cell]]) -> list[Allowed]:
        """Where all pairs of a distinct group keep one rule, as on a renban, combinations say it better."""
        groups = [cells for cells in groups if len(cells) > 2]
        if not (groups and tables):
            return tables
        pairs = {(tuple(table.cells), table.choices) for table in tables if len(table.cells) == 2}
        rules: dict[tuple[Cell, ...], Choices] = dict(pairs)
        for cells in groups:
            if choices := rules.get((cells[0], cells[1])):
                own = {(pair, choices) for pair in itertools.combinations(cells, 2)}
                if own <= pairs and self._add_combinations(cells, _cliques(choices, len(cells), self.size)):
                    tables = [table for table in tables if (tuple(table.cells), table.choices) not in own]
        return tables

    def _add_combinations(self, cells: Sequence[Cell], combinations: tuple[int, ...] | None) -> bool:
        """Add a variable for the set of digits that some distinct cells hold, unless the sets are many."""
        if combinations is None or not self._has_room:
            return False
        tables = _cage_tables(combinations, combinations, self.size)
        self._add_cage(self._new_variable(len(combinations)), cells, tables)
        return True

    def _add_cage(self, chosen: int, cells: Sequence[Cell], tables: CageTables) -> None:
        inside, outside, lacking = tables
        self._add_arcs(chosen, cells, inside)
        self._add_arcs(chosen, list(bits(self._seeing_all(cells) & ~mask_of(cells))), outside)
        self._emit(CAGE, (chosen, *cells), self._address_of(lacking))

    def _add_sums(self, relations: Iterable[Linear]) -> None:
        clues: dict[Balance, None] = {}
        for relation in relations:
            terms = relation.terms
            added, taken = (mask_of([cell for cell in terms if terms[cell] == sign]) for sign in (1, -1))
            if (added | taken).bit_count() == len(terms):
                clues[added, taken, relation.total] = None
            else:
                others = {cell: weight for cell, weight in terms.items() if weight != 1}
                self._add_linear(dict.fromkeys(self._parts(added), 1) | others, relation.total)
        self._clues = list(clues)
        self._lines = [
            (added, taken, total)
            for added, taken, total in clues
            if not taken and 2 * added.bit_count() > self.size and not self._are_distinct(added)
        ]
        for balance in dict.fromkeys(map(oriented, clues)):
            self._add_balance(*balance)

    def _add_balance(self, added: int, taken: int, total: int) -> None:
        cells = [*bits(added), *bits(taken)]
        if len(cells) == 2:
            self._add_pair(cells[0], cells[1], _totalling(-1 if taken else 1, total))
        elif len(cells) > 2 and not taken and self._are_distinct(added):
            is_listed = self._add_combinations(cells, _combinations(len(cells), total, self.size))
            if not is_listed or len(cells) <= SHORT_SUM:
                self._add_linear(dict.fromkeys(cells, 1), total)
        elif len(cells) <= FEW_TERMS and not self._lines:
            self._add_linear(dict.fromkeys(bits(added), 1) | dict.fromkeys(bits(taken), -1), total)
        else:
            terms = dict.fromkeys(self._parts(added), 1) | dict.fromkeys(self._parts(taken), -1)
            self._add_linear(terms, total)

    def _parts(self, mask: int) -> Iterator[int]:
        """Yield variables that add up to some cells. Distinct cells share one, whose range is narrower."""
        while mask.bit_count() >= 2 and self._has_room:
            group = max([mask & house for house in self._houses], key=int.bit_count, default=0)
            count = group.bit_count()
            if count < 2 or count * (self.size - count) >= MOST_VALUES:
                break
            if group not in self._totals:
                total = self._new_variable(count * (self.size - count) + 1, count * (count + 1) // 2)
                self._add_linear(dict.fromkeys(bits(group), 1) | {total: -1}, 0)
                self._totals[group] = total
            yield self._totals[group]
            mask &= ~group
        yield from bits(mask)

    def _add_linear(self, terms: Mapping[int, int], total: int) -> None:
        """Each term is counted from its least or from its greatest, whichever leaves the smaller total."""
        tops, span = {}, 0
        for variable, weight in terms.items():
            top = tops[variable] = (self.domains[variable] | 1).bit_length() - 1
            total -= weight * self._lowest[variable] + min(0, weight * top)
            span += abs(weight) * top
        if not 0 <= total <= span:
            return self._refute()
        sign, total = (1, total) if 2 * total <= span else (-1, span - total)
        items: list[int] = []
        for variable, weight in terms.items():
            top, steps = tops[variable], total // abs(weight)
            if sign * weight > 0:
                items += variable, sign * weight, 0
                self.domains[variable] &= (2 << min(steps, top)) - 1
            else:
                items += variable, sign * weight, abs(weight) * top
                self.domains[variable] &= -1 << max(0, top - steps)
        return self._emit(SUM if total <= HIGHEST_MASKED_TOTAL else BOUNDS, items, total)


@functools.lru_cache(maxsize=64)
def _bare_grid(
    size: int, count: int, houses: tuple[tuple[Cell, ...], ...]
) -> tuple["array[int]", list[int], list[int]]:
    """Return the program of the houses, the masks of the full ones, and for each cell those that it sees."""
    program, masks, seen = array("q"), list(map(mask_of, houses)), [0] * count
    for cells, mask in zip(houses, masks, strict=True):
        program.extend((HOUSE if len(cells) == size else DISTINCT, len(cells), 0, 0, *cells))
        for cell in cells:
            seen[cell] |= mask
    return program, [mask for mask in masks if mask.bit_count() == size], seen


@functools.lru_cache(maxsize=1024)
def _supports(choices: Choices, size: int) -> Supports:
    rows = Allowed((0, 1), choices).rows(size)
    return tuple(mask_of(b - 1 for a, b in rows if a == digit) for digit in range(1, size + 1))


@functools.lru_cache(maxsize=1024)
def _totalling(sign: int, total: int) -> Choices:
    return lambda a, b: a + sign * b == total


@functools.lru_cache(maxsize=4096)
def _arc_tables(supports: Supports, values: int, must_differ: bool = False) -> Tables:
    """Return the tables there and back.

    Each has, for a few values at a time, the supports of every set of them.
    """

    def chunked(masks: Sequence[int]) -> "array[int]":
        table = array("q")
        for first in range(0, len(masks), CHUNK):
            unions = [0]
            for mask in masks[first : first + CHUNK]:
                unions += [union | mask for union in unions]
            table.extend(unions)
        return table

    there = [mask & ~(must_differ << value) for value, mask in enumerate(supports)]
    return chunked(there), chunked(transposed(there, values))


@functools.lru_cache(maxsize=1024)
def _cage_tables(possible: tuple[int, ...], needed: tuple[int, ...], size: int) -> CageTables:
    """Each value of a variable has the digits that some distinct cells may then hold, and those they must."""
    rest = tuple([(1 << size) - 1 & ~digits for digits in needed])
    return _arc_tables(possible, size), _arc_tables(rest, size), array("q", transposed(rest, size))


@functools.cache
def _total_tables(count: int, size: int) -> CageTables:
    """Return the tables of the variable for the total of so many distinct digits."""
    by_total = itertools.groupby(sorted(itertools.combinations(range(size), count), key=sum), sum)
    sets = [list(map(mask_of, alike)) for _, alike in by_total]
    possible = tuple(functools.reduce(operator.or_, each) for each in sets)
    return _cage_tables(possible, tuple(functools.reduce(operator.and_, each) for each in sets), size)


def _if_few(sets: Iterator[int]) -> tuple[int, ...] | None:
    first = tuple(itertools.islice(sets, MOST_VALUES + 1))
    return first if len(first) <= MOST_VALUES else None


@functools.lru_cache(maxsize=4096)
def _combinations(count: int, total: int, size: int) -> tuple[int, ...] | None:
    """Return the sets of so many digits with a total."""

    def sets(count: int, total: int, highest: int) -> Iterator[int]:
        if count == total == 0:
            yield 0
        elif count * (count + 1) <= 2 * total <= count * (2 * highest - count + 1):
            for digit in range(count, highest + 1):
                yield from (rest | 1 << digit - 1 for rest in sets(count - 1, total - digit, digit - 1))

    return _if_few(sets(count, total, size))


@functools.lru_cache(maxsize=256)
def _cliques(choices: Choices, count: int, size: int) -> tuple[int, ...] | None:
    """Return the sets of so many digits of which any two are allowed, if their order does not matter."""
    supports = _supports(choices, size)

    def sets(count: int, among: int) -> Iterator[int]:
        if count == 0:
            yield 0
        elif among.bit_count() >= count:
            for value in bits(among):
                higher = among & supports[value] & -2 << value
                yield from (rest | 1 << value for rest in sets(count - 1, higher))

    return _if_few(sets(count, (1 << size) - 1)) if supports == transposed(supports, size) else None
