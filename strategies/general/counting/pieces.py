"""Cells that must form one piece, and regions that the search has to find.

A *node* is a cell of a piece's graph, which is in the piece, out of it, or still open. For regions there
is a flag for each pair of cells, which says whether they share one. So a lesson never depends on how the
regions are numbered. These propagators note their reasons at once, as a flood is costly to repeat.
"""

from ...jit import bits, inline, kernel
from ...rules import MOST_CELLS
from .state import (
    ITEMS,
    KIND_BITS,
    LENGTH,
    NOTE,
    OPERAND,
    SearchState,
    literal,
    narrow,
    values_of,
    variable_of,
)

OUT, OPEN, IN = 0, 1, 2
APART, TOGETHER = 1, 2  # the domains of a settled flag
NOWHERE = MOST_CELLS  # a node that no graph has

# A piece's table is its number of nodes, its count or 0, whether its labels matter before a region is
# whole, and four neighbours for each node. That of regions goes on with the nodes' cells, their labels,
# and a row of flags for each.
NODES, COUNT, IS_EAGER, NEIGHBOURS = 0, 1, 2, 3
SIDES = 4
ANCHOR_BITS = 10  # a region's operand is its table, and below that the node whose region it is


@inline
def _begin(search: SearchState) -> int:
    """Start a note, and give it as a reason."""
    search.note = search.noted
    search.notes[search.note] = 0
    search.noted += 1
    return search.note << KIND_BITS | NOTE


@inline
def _cite(search: SearchState, variable: int, values: int) -> None:
    """Note that a variable has none of some values."""
    if values & search.roots[variable]:
        search.notes[search.noted] = literal(variable, values)
        search.noted += 1
        search.notes[search.note] += 1


@inline
def _cite_settled(search: SearchState, variable: int) -> None:
    _cite(search, variable, search.roots[variable] & ~search.domains[variable])


@inline
def _cite_node(search: SearchState, node: int) -> None:
    variable, values = variable_of(search.nodes[node]), values_of(search.nodes[node])
    _cite(search, variable, values if search.status[node] == OUT else search.roots[variable] & ~values)


@inline
def _settle(search: SearchState, node: int, is_in: bool, reason: int) -> bool:
    values = values_of(search.nodes[node])
    return narrow(search, variable_of(search.nodes[node]), values if is_in else ~values, reason)


@inline
def _look_at(search: SearchState, node: int, word: int) -> None:
    domain, values = search.domains[variable_of(word)], values_of(word)
    search.nodes[node] = word
    search.status[node] = OUT if domain & values == 0 else OPEN if domain & ~values else IN
    if search.status[node] == IN:
        search.members[search.member_count] = node
        search.member_count += 1


@kernel
def fit_piece(search: SearchState, address: int) -> bool:
    """The items are a literal for each node, which is true if the node is in the piece."""
    first, table = address + ITEMS, search.program[address + OPERAND]
    search.member_count = possible = 0
    for node in range(search.program[address + LENGTH]):
        _look_at(search, node, search.program[first + node])
        possible += search.status[node] != OUT
    if possible < max(1, search.tables[table + COUNT]):
        reason = _begin(search)
        for node in range(search.tables[table + NODES]):
            if search.status[node] == OUT:
                _cite_node(search, node)
        return narrow(search, variable_of(search.nodes[0]), 0, reason)
    return search.member_count == 0 or _fit_reach(search, table, 0)


@inline
def _spare(search: SearchState, table: int) -> int:
    """Count how many more nodes the piece can take."""
    return search.tables[table + COUNT] - search.member_count if search.tables[table + COUNT] else NOWHERE


@kernel
def _flood(search: SearchState, table: int, wanted: int, avoided: int) -> bool:
    """Tell whether the nodes in reach of the first member are enough for the piece, and have the wanted
    digits.

    A node's depth is the fewest open nodes on a way to it. If a node is avoided, this stops once it knows.
    """
    search.stamp += 1
    stamp, start, spare = search.stamp, search.members[0], _spare(search, table)
    search.reached[start] = search.reached[avoided] = stamp
    search.depth[start], search.frontier[NOWHERE], search.flooded = 0, start, 0
    head, tail, members, lacking = NOWHERE, NOWHERE + 1, search.member_count, wanted
    is_enough = False
    while head < tail and not (is_enough and avoided != NOWHERE):
        node = search.frontier[head]
        head += 1
        search.flood[search.flooded] = node
        search.flooded += 1
        members -= search.status[node] == IN
        if lacking:
            lacking &= ~search.domains[_cell_of(search, table, node)]
        is_enough = members == 0 and lacking == 0 and search.flooded >= search.tables[table + COUNT]
        for side in range(SIDES):
            other = search.tables[table + NEIGHBOURS + SIDES * node + side]
            if other == NOWHERE or search.reached[other] == stamp:
                continue
            if search.status[other] == IN:
                head -= 1
                search.frontier[head], search.depth[other] = other, search.depth[node]
                search.reached[other] = stamp
            elif search.status[other] == OPEN and search.depth[node] < spare:
                search.frontier[tail], search.depth[other] = other, search.depth[node] + 1
                search.reached[other] = stamp
                tail += 1
    search.lacking = lacking
    return is_enough


@kernel
def _cite_flood(search: SearchState, table: int, digit: int, except_for: int) -> int:
    """Begin a note on why the piece lies within the flood, and why a digit is nowhere else in that."""
    reason, spare, is_cut_off = _begin(search), _spare(search, table), False
    for index in range(search.member_count):
        node = search.members[index]
        is_first_missed = search.reached[node] != search.stamp and not is_cut_off
        if index == 0 or spare != NOWHERE or is_first_missed:
            _cite_node(search, node)
        is_cut_off |= is_first_missed
    search.cited += 1
    for index in range(search.flooded):
        node = search.flood[index]
        if digit and node != except_for:
            _cite(search, _cell_of(search, table, node), digit)
        for side in range(SIDES if search.depth[node] < spare else 0):
            other = search.tables[table + NEIGHBOURS + SIDES * node + side]
            if other != NOWHERE and search.status[other] == OUT and search.citations[other] != search.cited:
                search.citations[other] = search.cited
                _cite_node(search, other)
    return reason


@kernel
def _fit_reach(search: SearchState, table: int, wanted: int) -> bool:
    """What the piece cannot reach is out, and a neighbour that it cannot do without is in."""
    if not _flood(search, table, wanted, NOWHERE) or _spare(search, table) < 0:
        reason = _cite_flood(search, table, search.lacking & -search.lacking, NOWHERE)
        return _settle(search, search.members[0], False, reason)
    reason = doors = 0
    for node in range(search.tables[table + NODES]):
        if search.status[node] != OPEN:
            continue
        if search.reached[node] != search.stamp:
            reason = reason or _cite_flood(search, table, 0, NOWHERE)
            if not _settle(search, node, False, reason):
                return False
        elif _touches_member(search, table, node):
            search.doors[doors] = node
            doors += 1
    if wanted and not _place_lone_digits(search, table):
        return False
    for index in range(doors):
        if not _flood(search, table, wanted, search.doors[index]):
            reason = _cite_flood(search, table, search.lacking & -search.lacking, NOWHERE)
            return _settle(search, search.doors[index], True, reason)
    return True


@inline
def _cell_of(search: SearchState, table: int, node: int) -> int:
    return search.tables[table + NEIGHBOURS + SIDES * search.tables[table + NODES] + node]


@inline
def _label_of(search: SearchState, table: int, node: int) -> int:
    return _cell_of(search, table, search.tables[table + NODES] + node)


@inline
def _row_of(search: SearchState, table: int, node: int) -> int:
    return table + NEIGHBOURS + (SIDES + 2 + node) * search.tables[table + NODES]


@kernel
def _place_lone_digits(search: SearchState, table: int) -> bool:
    """A digit that only one node in reach can hold is there, and that node is in the region."""
    once = twice = 0
    for index in range(search.flooded):
        domain = search.domains[_cell_of(search, table, search.flood[index])]
        twice |= once & domain
        once |= domain
    for index in range(search.flooded if once & ~twice else 0):
        node = search.flood[index]
        cell = _cell_of(search, table, node)
        lone = search.domains[cell] & ~twice
        if lone and (search.status[node] == OPEN or search.domains[cell] != lone & -lone):
            reason = _cite_flood(search, table, lone & -lone, node)
            if not (narrow(search, cell, lone & -lone, reason) and _settle(search, node, True, reason)):
                return False
    return True


@kernel
def fit_region(search: SearchState, address: int) -> bool:
    """The first member of a region speaks for it. The others only tell it what they have learnt."""
    table, anchor = divmod(search.program[address + OPERAND], 1 << ANCHOR_BITS)
    row, count = _row_of(search, table, anchor), search.tables[table + COUNT]
    search.member_count = 0
    for node in range(search.tables[table + NODES]):
        _look_at(search, node, literal(search.tables[row + node], TOGETHER))
        if search.member_count and search.members[0] != anchor:
            return _share(search, table, anchor, search.members[0])
    for index in range(1, search.member_count):
        if not _share(search, table, anchor, search.members[index]):
            return False
    if not _keep_digits_apart(search, table):
        return False
    for node in range(search.tables[table + NODES]):
        if search.status[node] == OPEN and search.domains[search.tables[row + node]] != APART | TOGETHER:
            return True  # a change to its own flags makes it run again, on what is then known
    if not _fit_reach(search, table, (1 << count) - 1 if count == search.size else 0):
        return False
    is_whole = search.member_count == count
    if not is_whole and not _refuse_large_neighbours(search, table):
        return False
    return not (is_whole or search.tables[table + IS_EAGER]) or _match_labels(search, table)


@kernel
def _share(search: SearchState, table: int, one: int, other: int) -> bool:
    """Two nodes of one region are with the same nodes, and apart from the same."""
    ones, others = _row_of(search, table, one), _row_of(search, table, other)
    for node in range(search.tables[table + NODES]):
        known, unknown = search.tables[ones + node], search.tables[others + node]
        if search.domains[known] != search.domains[unknown]:
            if search.domains[known] == APART | TOGETHER:
                known, unknown = unknown, known
            reason = _begin(search)
            _cite(search, search.tables[ones + other], APART)
            _cite_settled(search, known)
            if not narrow(search, unknown, search.domains[known], reason):
                return False
    return True


@kernel
def _keep_digits_apart(search: SearchState, table: int) -> bool:
    """No other member holds a member's digit, and a node that has only such digits is out."""
    placed = 0
    for index in range(search.member_count):
        domain = search.domains[_cell_of(search, table, search.members[index])]
        if domain & domain - 1 == 0:
            placed |= domain
            for value in bits(domain):
                search.holders[value] = search.members[index]
    for node in range(search.tables[table + NODES] if placed else 0):
        cell = _cell_of(search, table, node)
        if search.status[node] == IN:
            for value in bits(search.domains[cell] & placed):
                if search.holders[value] != node:
                    reason = _begin(search)
                    _cite_node(search, node)
                    _cite_holder(search, table, value)
                    if not narrow(search, cell, ~(1 << value), reason):
                        return False
        elif search.status[node] == OPEN and search.domains[cell] & ~placed == 0:
            reason = _begin(search)
            _cite_settled(search, cell)
            for value in bits(search.domains[cell]):
                _cite_holder(search, table, value)
            if not _settle(search, node, False, reason):
                return False
    return True


@inline
def _cite_holder(search: SearchState, table: int, value: int) -> None:
    _cite_node(search, search.holders[value])
    _cite_settled(search, _cell_of(search, table, search.holders[value]))


@kernel
def _refuse_large_neighbours(search: SearchState, table: int) -> bool:
    """A node is out if it would bring more members of its own than there is room for."""
    nodes, spare = search.tables[table + NODES], _spare(search, table)
    for node in range(nodes):
        if search.status[node] != OPEN or not _touches_member(search, table, node):
            continue
        row, brought = _row_of(search, table, node), 0
        for other in range(nodes):
            brought += search.domains[search.tables[row + other]] == TOGETHER and search.status[other] != IN
        if brought > spare:
            reason = _begin(search)
            for other in range(nodes):
                if search.status[other] == IN:
                    _cite_node(search, other)
                elif search.domains[search.tables[row + other]] == TOGETHER:
                    _cite(search, search.tables[row + other], APART)
            return _settle(search, node, False, reason)
    return True


@inline
def _touches_member(search: SearchState, table: int, node: int) -> bool:
    touches = False
    for side in range(SIDES):
        other = search.tables[table + NEIGHBOURS + SIDES * node + side]
        touches |= other != NOWHERE and search.status[other] == IN
    return touches


@kernel
def _match_labels(search: SearchState, table: int) -> bool:
    """Two nodes have the same label exactly if they share a region."""
    own = _label_of(search, table, search.members[0])
    for node in range(search.tables[table + NODES]):
        label, status = _label_of(search, table, node), search.status[node]
        ours, theirs = search.domains[own], search.domains[label]
        is_settled = ours & ours - 1 == 0
        if status == OPEN and (ours & theirs == 0 or (is_settled and ours == theirs)):
            reason = _begin(search)
            _cite_settled(search, own)
            _cite_settled(search, label)
            if not _settle(search, node, ours == theirs, reason):
                return False
        elif (status == IN and ours != theirs) or (status == OUT and is_settled and ours & theirs):
            source, target = (label, own) if status == IN and ours & ~theirs else (own, label)
            reason = _begin(search)
            _cite_node(search, node)
            _cite_settled(search, source)
            if not narrow(search, target, search.domains[source] if status == IN else ~ours, reason):
                return False
    return True
