"""Runs that the admin starts: RQ jobs where there is a Redis, background processes otherwise."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings

from mining.runs.lifecycle import create_run
from phrasebook.errors import UserError
from phrasebook.models import Collection, Run

_NICENESS = 10  # Any lower, and a busy site would starve a run that holds SQLite's write lock.


def start(collection: Collection, options: dict[str, Any]) -> Run:
    """Call this outside a transaction, so that the run's process finds its row."""
    run = create_run(collection, options)
    try:
        (_enqueue if settings.REDIS_URL else _detach)(run)
    except UserError as error:
        Run.objects.filter(pk=run.pk).update(state=Run.State.FAILED, error=str(error))
    return run


def mine(run_id: int, niceness: int = 0) -> None:
    """The job. A failure that the user can mend is in the run's row, where the admin shows it."""
    from mining.pipeline import execute

    # After the slow imports, so that a busy machine does not keep the run from starting.
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    if run := Run.objects.filter(pk=run_id, state=Run.State.WAITING).first():
        with suppress(UserError):
            execute(run)


def is_queued(run: Run) -> bool:
    """Whether the run's job still waits for a worker. While Redis is away, it may."""
    if not settings.REDIS_URL:
        return False
    from redis import RedisError

    from mining.runs.cluster import queue

    try:
        job = queue().fetch_job(_job_id(run))
        return job is not None and job.get_status() == "queued"
    except RedisError:
        return True


def _job_id(run: Run) -> str:
    return f"phrasebook-run-{run.pk}"


def _enqueue(run: Run) -> None:
    from redis import RedisError

    from mining.runs.cluster import queue

    try:
        queue().enqueue(mine, run.pk, job_id=_job_id(run), job_timeout=-1)
    except RedisError as error:
        raise UserError(
            "Redis cannot be reached. Start it, or check REDIS_URL, and then retry."
        ) from error


def _detach(run: Run) -> None:
    """The process outlives a restart of the site."""
    code = f"import django; django.setup(); from {__name__} import mine;"
    # Its own group is spared the site's Ctrl-C. In its own session, Linux would ignore niceness.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS}
    try:
        with (settings.DATA_DIR / "runs.log").open("ab") as log:
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"{code} mine({run.pk}, {_NICENESS})"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ
                | {
                    "OPENBLAS_NUM_THREADS": "1",
                    "DJANGO_SETTINGS_MODULE": "phrasebook.settings",
                    "PHRASEBOOK_DATA": str(settings.DATA_DIR),
                    "PYTHONPATH": os.pathsep.join(sys.path),
                },
                **apart,
            )
    except OSError as error:
        raise UserError(f"The run's process could not be started ({error.strerror}).") from error
    threading.Thread(target=process.wait, daemon=True).start()  # so that it leaves no zombie
