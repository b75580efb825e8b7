"""Kernels: Python functions over integers and records that also compile to machine code.

A kernel is annotated Python. It takes and returns `int`, `bool`, wide bit sets, `Lanes`,
tuples of those, and records. It may use `range`, `min`, `max`, `len`, constant tables, other
kernels and the primitives exported here. It allocates nothing, raises nothing and does not
recurse. Indices are never negative, and an `int` is 64 bits wide once compiled. `compiler/fence.py`
refuses what would mean something else there than in Python.

Python calls an *entry*. On first use Numba compiles the entry's module in a child process.
The machine code is cached, so later runs load it without importing Numba. As with Numba's own
functions, `NUMBA_DISABLE_JIT=1` runs everything as plain Python, `NUMBA_BOUNDSCHECK=1` traps on
an index or a shift out of range, and `NUMBA_CPU_NAME` and `NUMBA_ENABLE_AVX` choose the CPU.
"""

from .native import Callback, EntryPoint, compiling, entry, load
from .primitives import bits, call, clear, copy, fresh, lowest, popcount, scratch, with_bits, with_count
from .records import Bits128, Bits256, Byte, Int16, Int32, Word, allocate, record, table
from .source import inline, kernel
from .target import has_cpu_feature

__all__ = [
    "Bits128",
    "Bits256",
    "Byte",
    "Callback",
    "EntryPoint",
    "Int16",
    "Int32",
    "Word",
    "allocate",
    "bits",
    "call",
    "clear",
    "compiling",
    "copy",
    "entry",
    "fresh",
    "has_cpu_feature",
    "inline",
    "kernel",
    "load",
    "lowest",
    "popcount",
    "record",
    "scratch",
    "table",
    "with_bits",
    "with_count",
]
