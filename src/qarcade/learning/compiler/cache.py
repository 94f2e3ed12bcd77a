"""Machine code kept on disk, in a folder for each compiled function."""

import atexit
import pickle
import shutil
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from qarcade.learning.compiler.identity import source_digest
from qarcade.learning.compiler.translation import new_dispatcher, translate
from qarcade.storage import cache_folder

UNUSED_AFTER = 7 * 24 * 3600  # seconds
LONGEST_COMPILE = 120

in_helper_process = False  # the window sets this: compiling in its own process would halve its frame rate


def load_or_translate(function: Callable[..., Any], signature: tuple[Any, ...], identity: str) -> Any:
    import numba
    from numba import cloudpickle

    # A folder to itself, so that two processes never write different code under one file name.
    folder = cache_folder() / "code" / source_digest() / identity
    try:
        if not folder.parent.exists():
            _remove_old_code(folder.parent.parent)
        dispatcher = _caching_dispatcher(function, folder)
        if in_helper_process and not any(folder.glob("*/*.nbc")):
            request = cloudpickle.dumps((function, folder, signature))
            _helper().apply_async(_fill_cache, [request]).get(LONGEST_COMPILE)
        return _load(dispatcher, signature) or translate(dispatcher, signature)
    except numba.core.errors.NumbaError:
        raise
    except Exception:
        # The cache is damaged, read-only or on a full disk. It only saves time.
        shutil.rmtree(folder, ignore_errors=True)
        return translate(new_dispatcher(function), signature)


def _load(dispatcher: Any, signature: tuple[Any, ...]) -> Any:
    """numba's public way in would first spend half a second setting up a compiler that is not needed.

    These names are private, so setup.cfg caps numba's version, and a test checks that the cache is hit.
    """
    from numba.core.compiler_lock import global_compiler_lock

    with global_compiler_lock:
        return dispatcher._cache._load_overload(signature, dispatcher.targetctx)


def _caching_dispatcher(function: Callable[..., Any], folder: Path) -> Any:
    import numba

    dispatcher = new_dispatcher(function)
    folder.mkdir(parents=True, exist_ok=True)
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual_folder
    return dispatcher


@cache
def _helper() -> Any:
    import multiprocessing

    pool = multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    atexit.register(pool.terminate)
    return pool


def _fill_cache(request: bytes) -> None:
    function, folder, signature = pickle.loads(request)
    translate(_caching_dispatcher(function, folder), signature)


def _remove_old_code(parent: Path) -> None:
    for folder in parent.glob("*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - UNUSED_AFTER:
                shutil.rmtree(folder)
