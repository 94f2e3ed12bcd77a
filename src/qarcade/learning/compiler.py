"""Compiles rules with numba, and keeps the machine code for as long as no source file changes."""

import atexit
import hashlib
import os
import pickle
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from qarcade import rules
from qarcade.storage import cache_folder

Kernel = Callable[..., Any]
# Rules allocate nothing, and counting references to their arrays would cost more than the rules do.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
UNUSED_AFTER = 7 * 24 * 3600
LONGEST_COMPILE = 120

in_helper_process = False  # the window sets this: compiling in its own process would halve its frame rate
_lock = threading.Lock()
_compiled: dict[str, Any] = {}


@cache
def source_digest() -> str:
    """numba watches only the file of the outermost function; this covers all that it can call."""
    package = Path(rules.__file__).parent
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for folder in ("", "games", "agents", "learning"):
        for path in sorted((package / folder).glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def kernel(name: str, function: Kernel, arguments: tuple[Any, ...]) -> Kernel:
    """`function` as machine code. It checks nothing: call it only with the types of `arguments`."""
    if name not in _compiled:
        with _lock:
            if name not in _compiled:
                _compiled[name] = _obtain(name, function, arguments)
    return _compiled[name].entry_point


def call(function: Kernel, *arguments: Any) -> Any:
    return kernel(function.__name__, function, arguments)(*arguments)


def with_width(table: rules.Array, width: int) -> rules.Array:
    """The same table. Compiled, its width becomes a constant, so that searches of a row are unrolled."""
    return table


def _obtain(name: str, function: Kernel, arguments: tuple[Any, ...]) -> Any:
    import numba
    from numba import cloudpickle

    signature = tuple(map(numba.typeof, arguments))
    # A folder to itself, so that two processes never write different code under one file name.
    folder = cache_folder() / "code" / source_digest() / name
    try:
        if not folder.parent.exists():
            _remove_old_code(folder.parent.parent)
        dispatcher = _dispatcher(function, folder)
        if in_helper_process and not any(folder.glob("*/*.nbc")):
            _helper().apply_async(_fill_cache, [cloudpickle.dumps((function, folder, signature))]).get(LONGEST_COMPILE)
        # numba's own way in would first spend half a second setting up a compiler that is not needed.
        with numba.core.compiler_lock.global_compiler_lock:
            cached = dispatcher._cache._load_overload(signature, dispatcher.targetctx)
        return cached or _translate(dispatcher, signature)
    except numba.core.errors.NumbaError:
        raise
    except Exception:
        # The cache is damaged, read-only or on a full disk. It only saves time.
        shutil.rmtree(folder, ignore_errors=True)
        return _translate(_dispatcher(function, None), signature)


def _dispatcher(function: Kernel, folder: Path | None) -> Any:
    import numba

    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
    return dispatcher


def _translate(dispatcher: Any, signature: tuple[Any, ...]) -> Any:
    from numba.extending import register_jitable

    _teach_hints()
    while rules.unregistered:
        register_jitable(forceinline=True, **OPTIONS)(rules.unregistered.pop())
    dispatcher.compile(signature)
    _dispatchers.append(dispatcher)
    return dispatcher.overloads[signature]


_dispatchers: list[Any] = []  # numba unloads a function's machine code with its dispatcher


@cache
def _teach_hints() -> None:
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils
    from numba.extending import lower_builtin, type_callable

    type_callable(rules.low_bits)(lambda context: lambda number: types.uint64)

    @lower_builtin(rules.low_bits, types.Integer)
    def lower_bits(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.cast(builder, arguments[0], signature.args[0], types.uint64)

    type_callable(with_width)(lambda context: lambda table, width: table)

    @lower_builtin(with_width, types.Array, types.int64)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table = context.make_array(signature.return_type)(context, builder, arguments[0])
        table.shape = builder.insert_value(table.shape, arguments[1], 1)
        return table._getvalue()

    type_callable(rules.prefetch)(lambda context: lambda array, row, column: types.none)

    @lower_builtin(rules.prefetch, types.Array, types.int64, types.int64)
    def lower_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind, (array, *place) = signature.args[0], arguments
        place += [context.get_constant(types.int64, 0)] * (kind.ndim - 2)
        parts = context.make_array(kind)(context, builder, array)
        item = cgutils.get_item_pointer(context, builder, kind, parts, place)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        for_reading_soon = [cgutils.int32_t(flag) for flag in (0, 3, 1)]
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(item, cgutils.voidptr_t), *for_reading_soon])
        return context.get_dummy_value()


@cache
def _helper() -> Any:
    import multiprocessing

    pool = multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    atexit.register(pool.terminate)
    return pool


def _fill_cache(request: bytes) -> None:
    function, folder, signature = pickle.loads(request)
    _translate(_dispatcher(function, folder), signature)


def _remove_old_code(parent: Path) -> None:
    for folder in parent.glob("*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - UNUSED_AFTER:
                shutil.rmtree(folder)
