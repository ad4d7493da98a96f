"""A run's life: waiting, running, and then done, failed or cancelled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import (
    Error,
    IntegrityError,
    InterfaceError,
    OperationalError,
    connection,
    transaction,
)
from django.db.models import QuerySet
from django.utils import timezone

from mining.runs.locks import mining_lock
from mining.runs.progress import Cancelled
from phrasebook.errors import UserError
from phrasebook.models import Collection, Run

ACTIVE = (Run.State.WAITING, Run.State.RUNNING)
TIME_TO_START = timedelta(seconds=60)
_WHOLE = "The phrasebook is as it was before, and a retry goes on from where this run stopped."


def active_runs(collection_id: int) -> QuerySet[Run]:
    return Run.objects.filter(collection=collection_id, state__in=ACTIVE)


def create_run(collection: Collection, options: dict[str, Any]) -> Run:
    close_dead_run(collection.pk)
    try:
        with transaction.atomic():
            return Run.objects.create(collection=collection, options=options)
    except IntegrityError:
        raise UserError(
            f"“{collection}” is being mined already. Wait for that run, or cancel it in the admin."
        ) from None


def cancel(collection_id: int, reason: str = "") -> bool:
    """The run's process stops at its next step, and writes nothing more."""
    return bool(active_runs(collection_id).update(state=Run.State.CANCELLED, error=reason))


def stay_private(collection: Collection) -> None:
    """No run, or retry of one, will make the collection public."""
    for run in collection.runs.filter(options__has_key="public"):
        Run.objects.filter(pk=run.pk).update(options=run.options | {"public": False})


def fetch_is_unfinished(collection: Collection) -> bool:
    """Whether the last run was a fetch that would have made this new collection public."""
    last = collection.runs.order_by("pk").last()
    if last is None or collection.current_run_id:
        return False
    return "fetch" in last.options and bool(last.options.get("public"))


def close_dead_run(collection_id: int) -> None:
    """Mark the collection's run as failed if no process is at work on it or ever will be."""
    for run in active_runs(collection_id):
        if run.state == Run.State.RUNNING:
            is_dead = not mining_lock(collection_id).is_taken()
            cause = "The run's process was stopped, or lost the database."
        else:
            is_dead = timezone.now() - run.last_seen > TIME_TO_START and not _is_queued(run)
            cause = "The run never started."
        if is_dead:
            unchanged = Run.objects.filter(pk=run.pk, state=run.state)
            unchanged.update(state=Run.State.FAILED, error=f"{cause} {_WHOLE}")


def _is_queued(run: Run) -> bool:
    from mining.runs.jobs import is_queued

    return is_queued(run)


@contextmanager
def running(run: Run) -> Iterator[None]:
    """Do a waiting run's work in this block. However that ends, the run's row says so."""
    lock = mining_lock(run.collection_id)
    waiting = Run.objects.filter(pk=run.pk, state=Run.State.WAITING)
    try:
        # A cancelled run holds the lock until it reaches its next step.
        while not lock.take() and waiting.update(last_seen=timezone.now()):
            time.sleep(0.2)
        if not waiting.update(state=Run.State.RUNNING):
            raise Cancelled
        run.state = Run.State.RUNNING
        yield
    except Cancelled:
        raise
    except KeyboardInterrupt:
        _end(run, Run.State.CANCELLED, "")
        raise Cancelled from None
    except (UserError, OperationalError, InterfaceError, OSError, MemoryError) as error:
        message = explain(error)
        _end(run, Run.State.FAILED, message)
        raise UserError(message) from error
    except Exception as error:
        _end(run, Run.State.FAILED, f"The run failed unexpectedly ({error!r}). {_WHOLE}")
        raise
    finally:
        lock.release()


def explain(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The run ran out of memory. Raise the minimum support, or split the collection."
    cause = str(error).partition("\n")[0].rstrip(".")
    if "disk is full" in cause or "No space left" in cause:
        return f"The disk is full: free some space. {_WHOLE}"
    where = "A file could not be used" if isinstance(error, OSError) else "The database failed"
    return f"{where} ({cause}). {_WHOLE}"


def _end(run: Run, state: str, error: str) -> None:
    # If even this cannot be written, the freed lock tells that the run is over.
    with suppress(Error):
        if connection.connection is not None and not connection.is_usable():
            connection.close()
        active_runs(run.collection_id).filter(pk=run.pk).update(state=state, error=error)
