"""Work spread over processes. A task is a plain function and its argument; it needs no database."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any, Self, TypeVar

from phrasebook.errors import UserError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ATTEMPTS = 2
_MOST_BY_DEFAULT = 8  # Each holds its own copy of spaCy.
_MOST_IN_FLIGHT = 256


class TaskDied(UserError):
    """The task took its process down each time."""


@dataclass
class Task:
    function: Callable[[Any], Any]
    argument: Any

    def attempt(self) -> Any:
        """The result, or the exception for the caller to raise."""
        try:
            return self.function(self.argument)
        except Exception as error:
            return error


def worker_count() -> int:
    chosen = os.environ.get("PHRASEBOOK_WORKERS", "").strip()
    if not chosen:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _MOST_BY_DEFAULT)
    if not chosen.isdecimal() or int(chosen) < 1:
        raise UserError(f"PHRASEBOOK_WORKERS must be a whole number from 1 up, not {chosen!r}.")
    return int(chosen)


class Worker:
    """One process, started when first needed and again after a crash.

    The standard pool fails all its tasks when one process is killed, and cannot be stopped at once.
    """

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def attempt(self, task: Task) -> Any:
        for _ in range(_ATTEMPTS):
            with suppress(EOFError, OSError):
                pipe = self._connect()
                pipe.send(task)
                return pipe.recv()
            self._stop()
        return TaskDied("A worker process crashed twice. The machine may be short of memory.")

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _connect(self) -> Connection:
        with self._lock:
            if self._is_closed:
                raise EOFError
            if self._process is None:
                context = multiprocessing.get_context("spawn")
                self._pipe, far_end = context.Pipe()
                process = context.Process(target=_serve, args=(far_end,))
                with far_end:
                    process.start()
                self._process = process
            return self._pipe

    def _stop(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.kill()
                self._process.join()
                self._process = None


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The other cores have workers too.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(pipe.recv().attempt())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Workers:
    """This machine's worker processes. `while_waiting` may raise to give the work up."""

    def __init__(self, while_waiting: Callable[[], None] = lambda: None) -> None:
        self._while_waiting = while_waiting
        self._all = [Worker() for _ in range(worker_count())]
        # The last one used comes first, so that a small job starts a single process.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(_MOST_IN_FLIGHT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._all:
            worker.close()
        self._threads.shutdown(cancel_futures=True)

    def size(self) -> int:
        return len(self._all)

    def map(
        self,
        function: Callable[[Any], Result],
        items: Iterable[tuple[Item, Any]],
    ) -> Iterator[tuple[Item, Future[Result]]]:
        """Call `function` on the second of each pair, and yield the first with the finished call.

        Results come in the order of `items`, which is consumed only a little ahead of them. The
        first tasks start at once, so the caller may do other work before it asks for a result.
        """
        remaining = iter(items)
        in_flight: deque[tuple[Item, Future[Result]]] = deque()

        def top_up() -> None:
            room = min(4 * self.size(), _MOST_IN_FLIGHT) - len(in_flight)
            for item, argument in islice(remaining, max(room, 0)):
                task = Task(function, argument)
                in_flight.append((item, self._threads.submit(self._run, task)))

        def results() -> Iterator[tuple[Item, Future[Result]]]:
            while in_flight:
                while not wait([in_flight[0][1]], timeout=0.5).done:
                    self._while_waiting()
                yield in_flight.popleft()
                top_up()

        top_up()
        return results()

    def _run(self, task: Task) -> Any:
        result = self._attempt(task)
        if isinstance(result, Exception):
            raise result
        return result

    def _attempt(self, task: Task) -> Any:
        return self._attempt_on(self._idle.get(), task)

    def _attempt_on(self, worker: Worker, task: Task) -> Any:
        try:
            return worker.attempt(task)
        finally:
            self._idle.put(worker)


def batches(
    items: Iterable[Item], weight: Callable[[Item], int], most: int
) -> Iterator[list[Item]]:
    """Consecutive items, in lists that end as soon as they weigh `most`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
