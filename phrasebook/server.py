"""The site on granian, a production server that runs on Linux, macOS and Windows."""

import errno
import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from threading import Thread
from typing import Any

from phrasebook.errors import UserError

logger = logging.getLogger(__name__)
# A few, so that a slow upload or a draft check does not hold up the searches behind it.
_THREADS = 4


def default_workers() -> int:
    """One for each core, up to four: each holds the search index, and Windows can run only one."""
    return 1 if sys.platform == "win32" else min(os.cpu_count() or 1, 4)


def serve(host: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    address = _free_address(host, port)
    _allow_many_files()
    server = Granian(
        "phrasebook",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=_THREADS,
        # A thread that ends takes its database connection with it.
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    Thread(target=_await_listening, args=(address, port, on_ready), daemon=True).start()
    server.serve(target_loader=_load_site, wrap_loader=False)


def _free_address(host: str, port: int) -> str:
    """The host's numeric address. Left to itself, granian would share a port that is in use."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return trial.getsockname()[0]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is in use. Stop what uses it, or choose another with --port "
                "(or make run PORT=...)."
            ) from error
        raise UserError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error


def _allow_many_files() -> None:
    """Each file of an upload is held open, and macOS allows a process only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if most == resource.RLIM_INFINITY else min(10_000, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def _await_listening(address: str, port: int, on_ready: Callable[[], None]) -> None:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((reachable, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return on_ready()


def _load_site() -> Callable[..., Any]:
    """Runs in each worker process."""
    Thread(target=_follow_parent, daemon=True).start()
    from django.urls import get_resolver

    from phrasebook.wsgi import application

    get_resolver().check()  # Imports the views now, so that two threads do not race to do it.
    Thread(target=_warm_up, daemon=True).start()
    return application


def _follow_parent() -> None:
    """A worker that outlived a killed server would hold its port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _warm_up() -> None:
    from django.db import connection

    from phrasebook import drafts, search
    from phrasebook.catalogue import catalogue_of
    from phrasebook.models import Collection

    try:
        public = Collection.objects.filter(current_run__isnull=False, is_public=True)
        catalogue = catalogue_of(list(public))
        search.warm(catalogue)
        drafts.warm(catalogue)
    except UserError as error:
        logger.warning("%s", error)
    finally:
        connection.close()
