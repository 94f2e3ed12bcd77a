"""The `qarcade` command."""

import atexit
import gc
import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from qarcade.cli.arguments import parse
from qarcade.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130
WINDOW_COMMANDS = ("menu", "play", "watch", "race", "edit", "record")


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin on the cores that learn
    # Starting up makes many objects that live to the end, and collecting among them is wasted time.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run(parse(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except InputError as error:
        print(f"qarcade: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("qarcade: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"qarcade: {error}. Check the path, its permissions and the free space.", file=sys.stderr)
        return BAD_INPUT
    return 0


def _run(arguments: Namespace) -> None:
    """Only the command's own module is imported, so that it starts soon."""
    command = arguments.command or "menu"
    if command in WINDOW_COMMANDS:
        getattr(importlib.import_module("qarcade.cli.window"), command)(arguments)
    else:
        importlib.import_module(f"qarcade.cli.{command}").run(arguments)
