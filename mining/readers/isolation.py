"""Reads papers in a child process, so a file that hangs or crashes a parser costs only itself.

PDFium and libxml2 cannot be interrupted from Python. The child therefore sets a watchdog thread on
itself, which needs no signals and works even if the parent was killed.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from mining.readers import limits
from mining.readers.limits import Unreadable

Result = TypeVar("Result")

_lock = threading.Lock()
# By the parent's process id, since a fork must not share its parent's child.
_children: dict[int, subprocess.Popen[bytes]] = {}


def isolated(function: Callable[..., Result], *arguments: object) -> Result:
    """Calls a module's function in the child. Whatever goes wrong there is `Unreadable`."""
    with _lock:
        child = _child()
        assert child.stdin and child.stdout
        started = time.monotonic()
        try:
            pickle.dump((limits.SECONDS, function, arguments), child.stdin)
            child.stdin.flush()
            result = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            stop_child()
            if time.monotonic() - started >= limits.SECONDS:
                raise Unreadable(f"reading it passed the limit of {limits.SECONDS} s") from error
            raise Unreadable("it crashed the reader, and is probably damaged") from error
        except BaseException:
            # A job's timeout or Ctrl-C: the next file must not get this one's answer.
            stop_child()
            raise
    if isinstance(result, Unreadable):
        raise result
    return result


def _child() -> subprocess.Popen[bytes]:
    child = _children.get(os.getpid())
    if child is None or child.poll() is not None:
        stop_child()
        child = _children[os.getpid()] = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    return child


@atexit.register
def stop_child() -> None:
    if child := _children.pop(os.getpid(), None):
        with suppress(OSError), child:
            child.kill()


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A stricter limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MEMORY_BYTES, limits.MEMORY_BYTES))
    while True:  # Until the parent closes the pipe, which raises EOFError.
        seconds, function, arguments = pickle.load(requests)
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer = _attempt(function, arguments)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


def _attempt(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except Unreadable as error:
        return error
    except RecursionError:
        return Unreadable("its markup is nested too deeply")
    except MemoryError:
        return Unreadable("reading it needs too much memory")
    except Exception as error:
        return Unreadable(f"the reader failed on it ({type(error).__name__}: {error!s:.200})")
