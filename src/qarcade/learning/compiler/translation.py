"""From Python to machine code: tells numba about all that `jit.py` has marked, and compiles."""

import linecache
import re
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

import numpy as np

from qarcade import jit
from qarcade.errors import InputError
from qarcade.learning.compiler.identity import is_users

# Compiled code allocates nothing, and counting references to its arrays would cost more than the updates do.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
INLINED = {"forceinline": True, **OPTIONS}

_dispatchers: list[Any] = []  # numba unloads a function's machine code with its dispatcher


def new_dispatcher(function: Callable[..., Any]) -> Any:
    import numba

    return numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)


def translate(dispatcher: Any, signature: tuple[Any, ...]) -> Any:
    _register_hints()
    _register_marked()
    dispatcher.compile(signature)
    _dispatchers.append(dispatcher)
    return dispatcher.overloads[signature]


def translate_users(function: Callable[..., Any], signature: tuple[Any, ...], files: list[str]) -> Any:
    from numba.core.errors import NumbaError

    try:
        return translate(new_dispatcher(function), signature)
    except NumbaError as error:
        raise InputError(_explain(str(error), files)) from error


def _explain(report: str, files: list[str]) -> str:
    """The user's line and the cause, out of numba's report of every call that led there."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", report)  # its colours
    cause = "Use only numbers, and arrays that exist already."
    if unmarked := re.search(r"Untyped global name '(\w+)'.*<class 'function'>", report):
        cause = f"Mark the function {unmarked[1]} with @jitable."
    elif "NRT required" in report:
        cause = "It makes a list or an array, which compiled code cannot."
    elif details := re.findall(r"(?m)^ *((?:Untyped global|Cannot|Can't|Unknown attribute|Invalid use).*)", report):
        cause = f"{details[0]}."
    advice = f"{cause} Or give compiled=False, to run it slowly in plain Python."
    for file in files:
        if found := re.search(rf'{re.escape(Path(file).name)}(?:", line | \()(\d+)', report):
            line = linecache.getline(file, int(found[1])).strip()
            return f"{file}, line {found[1]}: numba cannot compile this.\n    {line}\n{advice}"
    return f"numba cannot compile {' or '.join(files)}. {advice}"


def _register_marked() -> None:
    from numba.extending import register_jitable

    while jit.marked_functions:
        function = jit.marked_functions.pop()
        register_jitable(boundscheck=is_users(function), **INLINED)(function)
    for name in jit.marked_methods:
        _register_method(name)


@cache
def _register_method(name: str) -> None:
    from numba import types
    from numba.extending import overload_method

    @wraps(jit.marked_methods[name])  # numba reads the parameters from this
    def find_method(owner: Any, *arguments: Any, **keywords: Any) -> Any:
        return getattr(owner.instance_class, name, None)

    overload_method(types.BaseNamedTuple, name, strict=False, jit_options=INLINED)(find_method)


@cache
def _register_hints() -> None:
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils
    from numba.extending import intrinsic, overload

    @intrinsic
    def llvm_prefetch(typing_context: Any, array: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
            address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
            shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
            for_reading_soon = [cgutils.int32_t(flag) for flag in (0, 3, 1)]
            instruction = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
            builder.call(instruction, [address, *for_reading_soon])
            return context.get_dummy_value()

        return types.none(array, types.int64), generate

    @intrinsic
    def llvm_ctpop(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.ctpop(arguments[0])

        return types.int64(types.int64), generate

    @intrinsic
    def llvm_ctlz(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.ctlz(arguments[0], cgutils.false_bit)

        return types.int64(types.int64), generate

    compiled_as = {
        jit.bit_count: lambda bits: llvm_ctpop(bits),
        jit.bit_length: lambda bits: 64 - llvm_ctlz(bits),
        jit.low_64_bits: lambda number: np.uint64(number),
        jit.signed: lambda bits: np.int64(bits),
        jit.prefetch: lambda array, index: llvm_prefetch(array, index),
    }
    for hint, implementation in compiled_as.items():
        overload(hint, strict=False, jit_options=INLINED)(lambda *types, found=implementation: found)
