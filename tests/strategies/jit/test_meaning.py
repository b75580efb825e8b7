"""Compiled code must mean what the same code means in Python, or else be refused."""

import ctypes
import importlib
import os
import random
import subprocess
import sys

import pytest

from strategies.jit import lanes, primitives

HEAD = """
import math
from typing import Annotated
from strategies.jit import *
from strategies.jit.lanes import *

PAIRS = table([(1, -2), (300, 4)])
WIDE = table([1 << 100 | 5], Bits128)
LIST = [1, 2]

def plain(x): return x

@record
class Values:
    a: int
    b: int
    n: int
    flag: bool
    byte: Byte
    short: Int16
    half: Int32
    u: Bits128
    v: Bits128
    x: Bits256
    y: Bits256
    masks: Annotated[list[Int16], 40]
    words: Annotated[list[int], 2]
    p: Annotated[list[Int32], 16]
    q: Annotated[list[Int32], 16]

@entry
def bump(r: Values, other: Values) -> None:
    r.a += other.b
"""
PAIRS = [("r.a", "r.b"), ("r.u", "r.v"), ("r.x", "r.y")]
STATEMENTS = [
    *(f"{a} = {a} {sign} {b}" for a, b in PAIRS for sign in ("&", "|", "^", "& ~")),
    *(f"{a} {sign}= {b}" for a, b in PAIRS for sign in "&|^"),
    *(f"r.flag = {a} {sign} {b}" for a, other in PAIRS for b in (other, a, "0") for sign in ("==", "!=")),
    *(f"r.flag = {test}({a})" for a, _ in PAIRS for test in ("bool", "not ")),
    *(f"{a} = ({a} & 1023) << r.n" for a, _ in PAIRS),
    *(f"{a} = {a} >> r.n" for a, _ in PAIRS),
    *(f"r.n = popcount({a}) + lowest({a} | 64)" for a, _ in PAIRS),
    *(f"for bit in bits({a}): r.n = r.n * 3 % 1009 + bit" for a, _ in PAIRS),
    *(f"r.a = r.a {sign} (r.b | 1)" for sign in ("+", "-", "*", "//", "%")),
    *(f"r.flag = r.a {sign} r.b" for sign in ("<", "<=", ">", ">=")),
    *(f"r.{field} = r.a; r.b = r.{field}" for field in ("flag", "byte", "short", "half")),
    *(
        f"store_lanes(r.p, load_lanes(r.p) {sign} {other})"
        for sign in "&|^+-"
        for other in ("load_lanes(r.q)", "r.a")
    ),
    *(f"store_lanes(r.p, load_lanes(r.p) {sign} r.n)" for sign in ("<<", ">>")),
    *(f"store_lanes(r.p, swap_lanes(load_lanes(r.q), {distance}))" for distance in (1, 2, 4, 8)),
    "r.a = nonzero_lanes(load_lanes(r.p) & 1)",
    "r.a = min(r.a, r.b) + max(r.a, r.n) + abs(r.b) - -len(r.masks)",
    "r.a = int(r.u >> 70) + int(r.x >> 200)",
    "r.u = (r.u & 7) << 100 | WIDE[0]; r.a = PAIRS[r.n & 1][1]",
    "r.a, r.b = divmod(r.a, r.b | 1)",
    "r.a = with_count(r.masks, r.n & 7, 2, 5)",
    "r.a = with_bits(r.masks, r.n & 7, r.b & 0o101, ~0o670)",
    "r.a = fresh(r.words, r.n & 1)",
    "copy(r.p, r.q); clear(r.masks)",
    "other = scratch(Values); copy(other, r); other.b = 7; call(r.words[1], r, other, 0)",
]
FAULTS = {
    "r.a = math.floor(3)": "reads math",
    "r.a = LIST[0]": "reads LIST",
    "r.a = plain(1)": "reads plain",
    "r.a = len('text')": "uses a string",
    "r.a = int(r.b / 2)": "uses a float",
    "cells: Bits128 = 0; cells |= 1 << r.n; r.u = cells": "declares cells wide",
    "r.u |= 1 << r.n": "mixes a wide set",
    "r.n = popcount(~r.u)": "uses ~ on a wide set",
}


def write_module(folder, name, statements):
    kernels = (f"@entry\ndef do_{n}(r: Values) -> None:\n    {text}\n" for n, text in enumerate(statements))
    (folder / f"{name}.py").write_text("\n".join([HEAD, *kernels]))


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    write_module(folder := tmp_path_factory.mktemp("kernels"), "meanings", STATEMENTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        module = importlib.import_module("meanings")
        patch.setitem(primitives.interpreted_functions, module.bump.address, module.bump._interpret)
        yield module


@pytest.mark.parametrize("number", range(len(STATEMENTS)), ids=STATEMENTS)
def test_compiled_and_interpreted_code_agree(module, number):
    kernel, chance = getattr(module, f"do_{number}"), random.Random(number)
    for _ in range(60):
        values = module.Values.from_buffer_copy(chance.randbytes(ctypes.sizeof(module.Values)))
        values.a, values.b = (chance.choice([0, -1, chance.randrange(-(2**31), 2**31)]) for _ in range(2))
        values.n, values.flag, values.words[1] = chance.randrange(32), False, module.bump.address
        values.masks[:] = [chance.randrange(512) for _ in values.masks]
        if chance.random() < 0.2:
            values.u, values.x = chance.choice([(0, 0), (1 << 127, 1 << 255)])
        twin = module.Values.from_buffer_copy(values)
        kernel(values)
        kernel.function(twin)
        assert bytes(values) == bytes(twin)


def test_every_primitive_is_compared():
    for source in (primitives, lanes):
        names = [n for n, f in vars(source).items() if type(f) is type(write_module) and n[0] != "_"]
        assert [name for name in names if f"{name}(" not in " ".join(STATEMENTS)] == []


def test_what_would_differ_or_go_stale_is_refused(tmp_path):
    write_module(tmp_path, "faulty", FAULTS)
    program = f"""
import faulty
from strategies.jit.compiler.build import build
for number in range({len(FAULTS)}):
    try:
        build([getattr(faulty, f"do_{{number}}").function])
    except Exception as error:
        print(error)
"""
    said = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert [fault in line for fault, line in zip(FAULTS.values(), said.splitlines(), strict=True)] == [
        True
    ] * 8


def test_bounds_checks_stop_a_shift_past_the_word(tmp_path):
    write_module(tmp_path, "shifting", ["r.a = 1 << r.n"])
    program = "from shifting import *\nfor n in (62, 70): do_0(Values(n=n)); print(n, flush=True)"
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=checked, capture_output=True)
    is_trapped = b"OSError" in ran.stderr if sys.platform == "win32" else ran.returncode < 0
    assert is_trapped and ran.stdout.split() == [b"62"]
