"""What the kernel works on.

A *variable* is a cell, or something that the model adds, such as a cage's combination. Its *domain*
is a mask of the values that it may still take; for a cell, bit 0 is the digit 1. A *literal* claims
that a variable takes one of some values, and a *clause* that one of some literals is true.
"""

from typing import Annotated

from ...jit import Byte, Int32, inline, kernel, record
from ...jit.stopwatch import Clock
from ...rules import MOST_CELLS
from ..tables import STATE_BITS

VARIABLE_BITS = 14
MOST_VARIABLES = 1 << VARIABLE_BITS
MOST_VALUES = 40
NOTE_WORDS = 1 << 24
MOST_CHANGES = MOST_VARIABLES * MOST_VALUES
PROGRAM_WORDS = 1 << 20
TABLE_BITS = 24
WIDE = 1 << TABLE_BITS  # marks the address of a graph that has over 64 states in some layer
CLAUSE_BITS = 22
SIGHT = 62  # the cells in one word of a set of cells
CHUNK = 5  # the values that an arc's table looks up at once
QUEUE = 1 << 18  # more than a program can have propagators

# An instruction is its kind, its length, a flag for being queued, an operand, and then its items.
#   DISTINCT, HOUSE   variables
#   ARC               a variable and those that it is tied to; the operand has the tables back and there
#   CAGE              a combination and its cells; the operand's table has the combinations without each digit
#   BOUNDS, SUM       variable, weight and offset of each term; the operand is their total
#   GRAPH             variables; the operand is where the tables have its edges
#   LOOP              the same, where a variable is read more than once
#   PIECE, REGION     see `pieces`
#   WEIGHT            variables; the operand is how eagerly they are guessed, and 0 for those that follow
# A reason is one of the same kinds, with an address above it. A cage gives its reasons as clauses.
DECISION, DISTINCT, ARC, CLAUSE, HOUSE, BOUNDS, SUM, GRAPH = range(8)
LOOP, PIECE, REGION, CAGE, WEIGHT = range(8, 13)
NOTE = 13  # only a reason: its address is that of a count and so many literals in `notes`
LOCKED = 14  # only a reason: its address is that of a cage which needs the digit
KIND_BITS, KIND = 4, 15
LENGTH, QUEUED, OPERAND, ITEMS = 1, 2, 3, 4
TERM = 3


@record
class Lists:
    """This is a list of words for each variable. One that outgrows its room moves to the end of the pool."""

    start: Annotated[list[Int32], MOST_VARIABLES]
    length: Annotated[list[Int32], MOST_VARIABLES]
    room: Annotated[list[Int32], MOST_VARIABLES]
    used: int
    pool: Annotated[list[int], 1 << 22]


@record
class Change:
    removed: int
    reason: int
    variable: Int32
    level: Int32
    earlier: Int32  # the variable's last change before this one, or -1


@record
class Queue:
    head: int
    tail: int
    reasons: Annotated[list[Int32], QUEUE]


@record
class Literals:
    count: int
    items: Annotated[list[int], MOST_CHANGES]


@record
class SearchState:
    clock: Clock
    solutions: int
    guesses: int
    conflicts: int
    most_conflicts: int  # where the search pauses
    patience: int  # the conflicts after which it takes the puzzle for hard
    is_hard: bool
    is_exhausted: bool
    solution: Annotated[list[Byte], MOST_CELLS]  # the latest

    # The model
    size: int
    cells: int
    variables: int
    program_length: int
    program: Annotated[list[int], PROGRAM_WORDS]
    tables: Annotated[list[int], 1 << TABLE_BITS]
    peers: Lists
    sights: Annotated[list[list[int]], MOST_CELLS, MOST_CELLS // SIGHT + 1]  # the peers as sets, if hard
    arcs: Lists
    readers: Lists  # the propagators to run when a variable changes

    # The position, and how it came about
    domains: Annotated[list[int], MOST_VARIABLES]
    roots: Annotated[list[int], MOST_VARIABLES]  # the domains before any decision
    latest: Annotated[list[Int32], MOST_VARIABLES]  # each variable's last change
    trail: Annotated[list[Change], MOST_CHANGES]
    changes: int
    propagated: int
    level: int  # the number of decisions in force
    floor: int  # the levels up to here record which solutions have been counted, so they must stay
    level_starts: Annotated[list[Int32], MOST_CHANGES]
    queues: Annotated[list[Queue], 4]  # the cheapest first: houses, clauses, most others, and pieces
    is_queued: Annotated[list[Byte], MOST_VARIABLES]  # for its clauses
    failed_variable: int
    failed_reason: int
    notes: Annotated[list[int], NOTE_WORDS]
    noted: int  # the words that are in use
    note: int  # where the latest starts
    note_starts: Annotated[list[Int32], MOST_CHANGES]  # for each level

    # What has been learnt
    clauses: Annotated[list[int], 1 << CLAUSE_BITS]
    clause_words: int
    learnt: int
    most_learnt: int
    watches: Lists
    activity: Annotated[list[list[int]], MOST_VARIABLES, MOST_VALUES]
    weights: Annotated[list[int], MOST_VARIABLES]
    bump: int
    wanted: Annotated[list[int], MOST_VARIABLES]  # the values to try first, if any
    recent_glue: int
    usual_glue: int
    restarted_at: int

    # Room to work in
    because: Literals
    lesson: Literals
    needed: Annotated[list[int], MOST_VARIABLES]
    recent: Annotated[list[int], MOST_VARIABLES]
    met: Annotated[list[int], MOST_VARIABLES]
    involved: Literals
    partial: Annotated[list[int], PROGRAM_WORDS]
    stamp: int
    level_stamps: Annotated[list[int], MOST_CHANGES]
    picked: Annotated[list[Int32], 1 << 21]  # what a loop has picked out, without a branch to mispredict
    reached: Annotated[list[int], 1 << STATE_BITS]
    leads_on: Annotated[list[int], 1 << STATE_BITS]

    # Room for the piece that is being looked at
    nodes: Annotated[list[int], MOST_CELLS]
    status: Annotated[list[Byte], MOST_CELLS]
    members: Annotated[list[Int32], MOST_CELLS]
    member_count: int
    holders: Annotated[list[Int32], MOST_VALUES]  # for each digit, the member that has it
    frontier: Annotated[list[Int32], 2 * MOST_CELLS + 2]
    flood: Annotated[list[Int32], MOST_CELLS]
    flooded: int
    lacking: int  # the digits that the flood did not meet
    depth: Annotated[list[Int32], MOST_CELLS]
    doors: Annotated[list[Int32], MOST_CELLS]
    citations: Annotated[list[int], MOST_CELLS]
    cited: int


@inline
def literal(variable: int, values: int) -> int:
    return values << VARIABLE_BITS | variable


@inline
def variable_of(word: int) -> int:
    return word & MOST_VARIABLES - 1


@inline
def values_of(word: int) -> int:
    return word >> VARIABLE_BITS


@inline
def put(literals: Literals, word: int) -> None:
    literals.items[literals.count] = word
    literals.count += 1


@kernel
def empty(lists: Lists, variables: int) -> None:
    lists.used = 0
    for variable in range(variables):
        lists.length[variable] = lists.room[variable] = 0


@inline
def append(lists: Lists, variable: int, word: int) -> None:
    length = lists.length[variable]
    if length == lists.room[variable]:
        _move(lists, variable)
    lists.pool[lists.start[variable] + length] = word
    lists.length[variable] = length + 1


@kernel
def _move(lists: Lists, variable: int) -> None:
    for index in range(lists.length[variable]):
        lists.pool[lists.used + index] = lists.pool[lists.start[variable] + index]
    lists.start[variable] = lists.used
    lists.room[variable] = max(16, 2 * lists.room[variable])
    lists.used += lists.room[variable]


@inline
def narrow(search: SearchState, variable: int, kept: int, reason: int) -> bool:
    """Leave a variable only some values. False, for a conflict, if it has none of them."""
    domain = search.domains[variable]
    if domain & ~kept == 0:
        return True
    if domain & kept == 0:
        search.failed_variable, search.failed_reason = variable, reason
        return False
    search.domains[variable] = domain & kept
    note_change(search, variable, domain & ~kept, reason)
    return True


@inline
def note_change(search: SearchState, variable: int, removed: int, reason: int) -> None:
    change = search.trail[search.changes]
    change.removed, change.reason, change.variable = removed, reason, variable
    change.level, change.earlier = search.level, search.latest[variable]
    search.latest[variable] = search.changes
    search.changes += 1
    if search.level == 0:
        search.roots[variable] &= ~removed


@kernel
def backtrack(search: SearchState, level: int) -> None:
    """Undo the decisions above a level."""
    if level >= search.level:
        return
    start = search.level_starts[level + 1]
    for index in range(search.changes - 1, start - 1, -1):
        change = search.trail[index]
        search.domains[change.variable] |= change.removed
        search.latest[change.variable] = change.earlier
    search.changes = search.propagated = start
    search.level, search.noted = level, search.note_starts[level + 1]


@inline
def domain_before(search: SearchState, variable: int, moment: int) -> int:
    """Return what a variable could be before some change on the trail."""
    domain, index = search.domains[variable], search.latest[variable]
    while index >= moment:
        domain |= search.trail[index].removed
        index = search.trail[index].earlier
    return domain


@inline
def level_of(search: SearchState, word: int) -> int:
    """Return the level at which a false literal lost its last value."""
    index = search.latest[variable_of(word)]
    while search.trail[index].removed & values_of(word) == 0:
        index = search.trail[index].earlier
    return search.trail[index].level
