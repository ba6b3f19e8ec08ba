"""Two things that training's inner loops need from the processor, and that numba has no words for.

They are written in LLVM's portable instructions, and can only be called from compiled functions.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine.ordering.maxent.layout import SLOTS

_ROW = ir.VectorType(ir.FloatType(), SLOTS)


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, place: Any) -> Any:
    """Start loading an entry of a contiguous array, counted as if the array were flat. Any place is harmless."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        entry = builder.gep(_data(context, builder, array, arguments[0]), [arguments[1]])
        address = builder.bitcast(entry, ir.IntType(8).as_pointer())
        options = [ir.IntType(32)(option) for option in (0, 3, 1)]  # to be read, and kept in all caches, as data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(option.type for option in options)])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *options])

    return types.void(array, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def adagrad(_: Any, state: Any, pattern: Any, slopes: Any, rate: Any) -> Any:
    """For all slots of a pattern at once: `squares += slopes**2`, and then `weights += rate * slopes / sqrt(squares)`.

    A row of `state` holds the weights and then the squares.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        rows, given = (
            builder.bitcast(_data(context, builder, signature.args[at], arguments[at]), _ROW.as_pointer())
            for at in (0, 2)
        )
        weights_at = builder.gep(rows, [builder.add(arguments[1], arguments[1])])
        squares_at = builder.gep(weights_at, [ir.IntType(32)(1)])
        weights, squares, slope = (builder.load(address, align=4) for address in (weights_at, squares_at, given))
        rates = _ROW(None)
        for slot in range(SLOTS):
            rates = builder.insert_element(rates, arguments[3], ir.IntType(32)(slot))
        squares = builder.fadd(squares, builder.fmul(slope, slope))
        root = builder.module.declare_intrinsic(f"llvm.sqrt.v{SLOTS}f32", fnty=ir.FunctionType(_ROW, [_ROW]))
        step = builder.fdiv(builder.fmul(rates, slope), builder.call(root, [squares]))
        builder.store(squares, squares_at, align=4)
        builder.store(builder.fadd(weights, step), weights_at, align=4)

    return types.void(types.float32[:, ::1], types.int64, types.float32[::1], types.float32), generate
