"""Compiles rules with numba, and keeps the machine code for as long as no source file changes."""

import hashlib
import os
import shutil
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

# Rules allocate nothing, and counting references to their arrays would cost more than the rules do.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
UNUSED_AFTER = 7 * 24 * 3600

_lock = threading.Lock()
_kernels: dict[str, Callable[..., Any]] = {}


@cache
def source_digest() -> str:
    """numba watches only the file of the outermost function; this covers all that it can call."""
    package = Path(rules.__file__).parent
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for folder in ("", "games", "agents", "learning"):
        for path in sorted((package / folder).glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def code_folder() -> Path:
    return cache_folder() / "code" / source_digest()


def kernel(name: str, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """`function` as machine code. It checks nothing: call it only with the types of `arguments`."""
    if name not in _kernels:
        with _lock:
            if name not in _kernels:
                _kernels[name] = _compile(name, function, arguments)
    return _kernels[name]


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    return kernel(function.__name__, function, arguments)(*arguments)


def with_width(table: rules.Array, width: int) -> rules.Array:
    """The same table. Compiled, its width becomes a constant, so that searches of a row are unrolled."""
    return table


@cache
def _teach_with_width() -> None:
    from numba import types
    from numba.extending import lower_builtin, type_callable

    type_callable(with_width)(lambda context: lambda table, width: table)

    @lower_builtin(with_width, types.Array, types.int64)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table = context.make_array(signature.return_type)(context, builder, arguments[0])
        table.shape = builder.insert_value(table.shape, arguments[1], 1)
        return table._getvalue()


def _compile(name: str, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any]:
    import numba

    signature = tuple(map(numba.typeof, arguments))
    jit = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)
    dispatcher = jit(function)
    # A folder to itself, so that two processes never write different code under one file name.
    folder, usual = code_folder() / name, numba.config.CACHE_DIR
    try:
        if not code_folder().exists():
            _remove_old_code()
        folder.mkdir(parents=True, exist_ok=True)
        numba.config.CACHE_DIR = str(folder)
        dispatcher.enable_caching()
        # numba's own way in would first spend half a second setting up a compiler that is not needed.
        with numba.core.compiler_lock.global_compiler_lock:
            owner = dispatcher._cache._load_overload(signature, dispatcher.targetctx)
        entry = owner.entry_point if owner else _translate(dispatcher, signature)
    except numba.core.errors.NumbaError:
        raise
    except Exception:
        # The cache is damaged, read-only or on a full disk. It only saves time.
        shutil.rmtree(folder, ignore_errors=True)
        dispatcher, owner = jit(function), None
        entry = _translate(dispatcher, signature)
    finally:
        numba.config.CACHE_DIR = usual
    _owners.append((dispatcher, owner))
    return entry


def _translate(dispatcher: Any, signature: tuple[Any, ...]) -> Callable[..., Any]:
    from numba.extending import register_jitable

    _teach_with_width()
    while rules.unregistered:
        register_jitable(forceinline=True, **OPTIONS)(rules.unregistered.pop())
    return dispatcher.compile(signature)


_owners: list[Any] = []  # machine code lives only as long as what made it


def _remove_old_code() -> None:
    for folder in code_folder().parent.glob("*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - UNUSED_AFTER:
                shutil.rmtree(folder)
