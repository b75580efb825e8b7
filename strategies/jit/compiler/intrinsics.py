"""The compiled versions of `primitives` and `lanes`."""

import ctypes
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from .. import lanes, primitives
from .memory import BYTE, ArrayType, Pointer, RecordClass, item, tag
from .values import I32, I64, BitSet, LanesType, as_integer, primitive, splat

LANES = LanesType()


def _llvm(builder: Any, name: str, result: ir.Type, *arguments: Any) -> Any:
    prototype = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), arguments)


def _trailing_zeros(builder: Any, mask: Any) -> Any:
    return builder.trunc(builder.cttz(mask, cgutils.false_bit), I64)


class BitIterator(types.SimpleIteratorType):
    """Points at the bits that are still to come."""

    def __init__(self, width: int) -> None:
        self.integer = ir.IntType(width)
        super().__init__(f"bits{width}", types.int64)

    def unify(self, _context: Any, other: Any) -> Any:
        """A set that starts as 0 looks like a plain integer until inference has seen it grow."""
        return max(self, other, key=lambda kind: kind.integer.width)


@register_model(BitIterator)
class BitIteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: BitIterator) -> None:
        super().__init__(manager, kind, kind.integer.as_pointer())


def _iterator_for(mask: Any) -> BitIterator:
    return BitIterator(mask.integer.width if isinstance(mask, BitSet) else 64)


for _mask in (types.Integer, BitSet):

    @primitive(primitives.popcount, types.int64, _mask)
    def popcount(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.trunc(builder.ctpop(as_integer(builder, signature.args[0], values[0])), I64)

    @primitive(primitives.lowest, types.int64, _mask)
    def lowest(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _trailing_zeros(builder, as_integer(builder, signature.args[0], values[0]))

    @primitive(primitives.bits, _iterator_for, _mask)
    def bits(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, as_integer(builder, signature.args[0], values[0]))


@lower_builtin("iternext", BitIterator)
@iternext_impl(RefType.UNTRACKED)
def next_bit(_context: Any, builder: Any, _signature: Any, values: Any, result: Any) -> None:
    mask = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", mask, mask.type(0)))
    result.yield_(_trailing_zeros(builder, mask))
    builder.store(builder.and_(mask, builder.sub(mask, mask.type(1))), values[0])


def _load_vector(builder: Any, kind: ArrayType, array: Any, start: Any, count: int) -> Any:
    address, element, region = item(builder, kind, array, start, count)
    vector = ir.VectorType(ir.IntType(8 * ctypes.sizeof(element)), count)
    return tag(builder, builder.load(builder.bitcast(address, vector.as_pointer()), align=1), region)


def _as_mask(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), I64)


@primitive(primitives.with_count, types.int64, ArrayType, *[types.Integer] * 3)
def with_count(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array, start, least, most = values
    masks = _load_vector(builder, signature.args[0], array, start, primitives.WINDOW)
    counts = _llvm(builder, f"llvm.ctpop.v{primitives.WINDOW}{masks.type.element}", masks.type, masks)
    excess = builder.sub(counts, splat(builder, least, masks.type))
    allowed = splat(builder, builder.sub(most, least), masks.type)
    return _as_mask(builder, builder.icmp_unsigned("<=", excess, allowed))


@primitive(primitives.with_bits, types.int64, ArrayType, *[types.Integer] * 3)
def with_bits(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    masks = _load_vector(builder, signature.args[0], values[0], values[1], primitives.WINDOW)
    wanted, among = (splat(builder, value, masks.type) for value in values[2:])
    return _as_mask(builder, builder.icmp_unsigned("==", builder.and_(masks, among), wanted))


@primitive(primitives.fresh, types.int64, ArrayType, types.Integer)
def fresh(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, _, _ = item(builder, signature.args[0], *values)
    return builder.load_atomic(builder.bitcast(address, I64.as_pointer()), "monotonic", 8)


@primitive(primitives.scratch, lambda kind: kind.instance, RecordClass)
def scratch(_context: Any, builder: Any, signature: Any, _values: Any) -> Any:
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(BYTE, ctypes.sizeof(signature.return_type.storage)))
    space.align = 16
    return builder.bitcast(space, BYTE.as_pointer())


@primitive(primitives.clear, types.none, Pointer)
def clear(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.memset(builder, values[0], I64(ctypes.sizeof(signature.args[0].storage)), 0)
    return context.get_dummy_value()


@primitive(primitives.copy, types.none, Pointer, Pointer)
def copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (size,) = {ctypes.sizeof(kind.storage) for kind in signature.args}
    cgutils.raw_memcpy(builder, *values, I64(size), 1)
    return context.get_dummy_value()


@primitive(primitives.call, types.none, types.Integer, Pointer, Pointer, types.Integer)
def call(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    address, *arguments = values
    prototype = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.inttoptr(address, prototype.as_pointer()), arguments)
    return context.get_dummy_value()


@primitive(lanes.load_lanes, LANES, ArrayType)
def load_lanes(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _load_vector(builder, signature.args[0], values[0], I64(0), lanes.LANES)


@primitive(lanes.store_lanes, types.none, ArrayType, LanesType)
def store_lanes(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, _, region = item(builder, signature.args[0], values[0], I64(0), lanes.LANES)
    pointer = builder.bitcast(address, LANES.representation.as_pointer())
    tag(builder, builder.store(values[1], pointer, align=1), region)
    return context.get_dummy_value()


@primitive(lanes.nonzero_lanes, types.int64, LanesType)
def nonzero_lanes(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return _as_mask(builder, builder.icmp_unsigned("!=", values[0], ir.Constant(values[0].type, None)))


@primitive(lanes.swap_lanes, LANES, LanesType, types.IntegerLiteral)
def swap_lanes(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    order = [I32(index ^ signature.args[1].literal_value) for index in range(lanes.LANES)]
    return builder.shuffle_vector(values[0], values[0], ir.Constant(LANES.representation, order))
