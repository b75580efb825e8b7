"""What a kernel may not do: depend on what the cache key cannot see, or compile to another meaning."""

import ast
import builtins
import ctypes
import dis
import enum
import inspect
import operator
import textwrap
from collections.abc import Callable, Iterator
from typing import Any, get_args

from numba.core import ir, types

from .. import lanes, primitives
from ..records import ConstantTable, Wide
from ..source import kernels
from .values import BitSet

_BUILTINS = (range, min, max, len, abs, divmod, int, bool)
_MASKING = (operator.and_, operator.iand)
_SHIFTS = (operator.lshift, operator.rshift)


class KernelError(Exception):
    def __init__(self, function: Callable[..., Any], fault: str) -> None:
        super().__init__(f"kernel {function.__module__}.{function.__name__} {fault}")


def check_names(function: Callable[..., Any]) -> None:
    if function.__closure__:
        raise KernelError(function, "is a closure")
    for instruction in dis.get_instructions(function):
        name = instruction.argval
        if instruction.opname == "LOAD_GLOBAL" and not _is_keyed(
            (vars(builtins) | function.__globals__)[name]
        ):
            raise KernelError(function, f"reads {name}, which the cache key cannot see")
        if instruction.opname == "LOAD_CONST" and isinstance(name, str):
            raise KernelError(function, "uses a string, which the cache key cannot see")


def _is_keyed(value: Any) -> bool:
    if inspect.isfunction(value):
        return value in kernels or value.__module__ in (primitives.__name__, lanes.__name__)
    if type(value) is tuple:
        return all(isinstance(item, int) for item in value)
    is_declared = isinstance(value, type) and issubclass(value, ctypes.Structure | enum.IntEnum)
    return is_declared or isinstance(value, int | ConstantTable) or any(value is each for each in _BUILTINS)


def check_types(function: Callable[..., Any], typed: Any) -> None:
    """`typed` is Numba's annotation of the kernel: its blocks, and the types of their variables."""
    kinds = typed.typemap
    if any(isinstance(kind, types.Float) for kind in kinds.values()):
        raise KernelError(function, "uses a float")
    wide = {name for name, kind in kinds.items() if isinstance(kind, BitSet)}
    for name in set(_declared_wide(function)) - {name.partition(".")[0] for name in wide}:
        raise KernelError(function, f"declares {name} wide, but works it out in 64 bits")
    statements = [statement for block in typed.blocks.values() for statement in block.find_insts(ir.Assign)]
    complements, masked = set(), set()
    for statement in (each for each in statements if isinstance(each.value, ir.Expr)):
        value = statement.value
        if value.op == "unary" and value.fn is operator.invert and value.value.name in wide:
            complements.add(statement.target.name)
        elif value.op in ("binop", "inplace_binop") and value.fn not in _SHIFTS:
            names = {value.lhs.name, value.rhs.name}
            masked |= names if value.fn in _MASKING else set()
            if names & wide and not all(isinstance(kinds[name], types.Literal) for name in names - wide):
                raise KernelError(function, f"mixes a wide set with 64 bits, on line {value.loc.line}")
    if complements - masked:
        raise KernelError(function, "uses ~ on a wide set outside &, where Python gives a negative number")


def _declared_wide(function: Callable[..., Any]) -> Iterator[str]:
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))):
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            annotation = function.__globals__.get(ast.unparse(node.annotation))
            if any(isinstance(each, type) and issubclass(each, Wide) for each in get_args(annotation)):
                yield node.target.id
