"""The arguments that ISS packs into Base64: tables of pairs, sets of cells, patterns and state machines."""

import base64
import functools
import itertools
import re
import string
from collections import defaultdict
from collections.abc import Callable
from urllib.parse import unquote

from strategies.variants.machines import BREAK, Machine

from ...language.unreadable import refusal

MOST_SYMBOLS = 16  # of a state machine, with the break between segments

_SIGNS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_PLAIN, _PACKED = 0, 1


def flags_in(code: str) -> list[int]:
    """Return the places of the bits that are set, of six to a character with the lowest first."""
    if not set(code) <= set(_SIGNS):
        raise refusal("iss-code")
    return [6 * at + bit for at, sign in enumerate(code) for bit in range(6) if _SIGNS.index(sign) >> bit & 1]


@functools.lru_cache(maxsize=256)
def pairs_in(code: str, faces: range) -> frozenset[tuple[int, int]]:
    pairs = list(itertools.product(faces, faces))
    return frozenset(pairs[place] for place in flags_in(code) if place < len(pairs))


def pairs_code(allows: Callable[[int, int], bool], faces: range) -> str:
    flags = sum(allows(*pair) << place for place, pair in enumerate(itertools.product(faces, repeat=2)))
    return "".join(_SIGNS[flags >> place & 63] for place in range(0, flags.bit_length(), 6))


def pattern_in(code: str) -> str:
    return "".join((unquote(code) if "%" in code else _bytes_in(code).decode("latin-1")).split())


def pattern_code(pattern: str) -> str:
    return _code(pattern.encode())


def _bytes_in(code: str) -> bytes:
    if not re.fullmatch(r"[\w-]*=*", code, re.ASCII) or len(code := code.rstrip("=")) % 4 == 1:
        raise refusal("iss-code")
    return base64.urlsafe_b64decode(code + "==")


def _code(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


@functools.lru_cache(maxsize=256)
def machine_in(code: str, faces: range) -> Machine:
    """Read a header, and then each state's moves.

    The starts come first among the states, and then the ends.
    """
    bits, at = "".join(f"{byte:08b}" for byte in _bytes_in(code)), 0
    if not bits:
        return Machine(frozenset(), frozenset(), frozenset())

    def take(count: int) -> int:
        nonlocal at
        if (at := at + count) > len(bits):
            raise refusal("iss-code")
        return int(bits[at - count : at] or "0", 2)

    layout, state_bits, symbols = take(2), take(4) + 1, take(4) + 1
    starts, others = take(state_bits), take(state_bits)
    ending_starts = take(starts)
    head_bits = take(4) if layout == _PLAIN else symbols
    if layout not in (_PLAIN, _PACKED):
        raise refusal("iss-code")
    moves, state = [], 0
    while 0 < head_bits <= len(bits) - at:
        if layout == _PLAIN:
            moves += [
                (state, take((symbols - 1).bit_length()), take(state_bits)) for _ in range(take(head_bits))
            ]
        else:
            present = take(head_bits)
            moves += [(state, symbol, take(state_bits)) for symbol in range(symbols) if present >> symbol & 1]
        state += 1
    digits = [*faces, BREAK]
    steps = ((state, digits[symbol], after) for state, symbol, after in moves if symbol < len(digits))
    ends = [*(each for each in range(starts) if ending_starts >> each & 1), *range(starts, starts + others)]
    return Machine(frozenset(range(starts)), frozenset(steps), frozenset(ends))


@functools.lru_cache(maxsize=256)
def machine_code(machine: Machine, faces: range) -> str | None:
    """Return the shorter of the two layouts. It is None for a machine with more symbols than ISS has."""
    if not machine.starts:
        return ""
    symbol_of = {digit: symbol for symbol, digit in enumerate([*faces, BREAK])}
    last = max(machine.starts | machine.ends | {each for move in machine.moves for each in move[::2]})
    order = sorted(
        range(last + 1),
        key=lambda state: (state not in machine.starts, state not in machine.starts | machine.ends),
    )
    number_of, exits = {state: number for number, state in enumerate(order)}, defaultdict(list)
    for state, digit, after in machine.moves:
        if digit in symbol_of:
            exits[number_of[state]].append((symbol_of[digit], number_of[after]))
    rows = [sorted(exits[number]) for number in range(last + 1)]
    symbols = 1 + max((symbol for row in rows for symbol, _ in row), default=0)
    if symbols > MOST_SYMBOLS:
        return None
    state_bits, count_bits = max(last, len(machine.starts)).bit_length(), max(map(len, rows)).bit_length()
    header = [
        (state_bits - 1, 4),
        (symbols - 1, 4),
        (len(machine.starts), state_bits),
        (len(machine.ends - machine.starts), state_bits),
        (sum(1 << number_of[state] for state in machine.starts & machine.ends), len(machine.starts)),
    ]
    plain, packed = [(_PLAIN, 2), *header, (count_bits, 4)], [(_PACKED, 2), *header]
    for row in rows:
        plain.append((len(row), count_bits))
        packed.append((sum(1 << symbol for symbol, _ in row), symbols))
        for symbol, after in row:
            plain += [(symbol, (symbols - 1).bit_length()), (after, state_bits)]
            packed.append((after, state_bits))
    can_pack = all(len(dict(row)) == len(row) for row in rows)  # if no symbol leads to two states
    bits = min(map(_bits_of, [plain, packed] if can_pack else [plain]), key=len)
    return _code((int(bits, 2) << -len(bits) % 8).to_bytes((len(bits) + 7) // 8))


def _bits_of(fields: list[tuple[int, int]]) -> str:
    return "".join(f"{value:0{width}b}" for value, width in fields if width)
