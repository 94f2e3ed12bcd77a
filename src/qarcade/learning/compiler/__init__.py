"""Compiles functions with numba, and keeps the machine code for as long as no source file changes.

Nothing in this package is about learning, and the rest of the source can be read without it.
"""

import hashlib
import threading
from collections.abc import Callable
from typing import Any

from qarcade.learning.compiler import cache
from qarcade.learning.compiler.identity import describe, is_users, source_digest, users_files
from qarcade.learning.compiler.translation import translate_users

__all__ = ["Kernel", "cache", "call", "is_users", "kernel", "source_digest", "users_files"]

Kernel = Callable[..., Any]

_lock = threading.Lock()
_compiled: dict[str, Any] = {}
_by_function: dict[Kernel, Kernel] = {}


def kernel(function: Kernel, arguments: tuple[Any, ...]) -> Kernel:
    """`function` as machine code. It checks nothing: call it only with the types of `arguments`."""
    import numba

    signature = tuple(map(numba.typeof, arguments))
    identity = hashlib.sha256(f"{describe(function)} {signature}".encode()).hexdigest()[:20]
    if identity not in _compiled:
        with _lock:
            if identity not in _compiled:
                _compiled[identity] = _obtain(function, signature, identity)
    return _compiled[identity].entry_point


def call(function: Kernel, *arguments: Any) -> Any:
    """For a function that is always given the same types."""
    if function not in _by_function:
        _by_function[function] = kernel(function, arguments)
    return _by_function[function](*arguments)


def _obtain(function: Kernel, signature: tuple[Any, ...], identity: str) -> Any:
    if files := users_files(function):
        return translate_users(function, signature, files)  # never cached, so that an edit always takes effect
    return cache.load_or_translate(function, signature, identity)
