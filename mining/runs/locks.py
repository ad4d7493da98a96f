"""A lock on mining one collection, which ends with its process.

So a run that was killed is known at once, and one that is only slow is never taken for dead.
"""

from contextlib import suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

_NAMESPACE = 0x50485253  # among the database's advisory locks


class LocalLock:
    """With SQLite, all processes are on one machine."""

    def __init__(self, collection_id: int) -> None:
        folder = settings.DATA_DIR / "locks"
        folder.mkdir(exist_ok=True)
        self._lock = FileLock(folder / f"collection-{collection_id}.lock")

    def take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self._lock.release()

    def is_taken(self) -> bool:
        if not self.take():
            return True
        self.release()
        return False


class DatabaseLock:
    """PostgreSQL frees an advisory lock when its connection ends."""

    def __init__(self, collection_id: int) -> None:
        self._key = [_NAMESPACE, collection_id]

    def take(self) -> bool:
        with connection.cursor() as cursor:
            # A machine that loses power closes no connection; the default waits two hours.
            cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10")
        return self._ask("SELECT pg_try_advisory_lock(%s::int, %s::int)")

    def release(self) -> None:
        with suppress(Error):
            self._ask("SELECT pg_advisory_unlock(%s::int, %s::int)")

    def is_taken(self) -> bool:
        return self._ask(
            "SELECT EXISTS (SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE locktype = 'advisory' AND datname = current_database()"
            " AND classid = %s::oid AND objid = %s::oid)"
        )

    def _ask(self, sql: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(sql, self._key)
            return cursor.fetchone()[0]


def mining_lock(collection_id: int) -> LocalLock | DatabaseLock:
    return (DatabaseLock if connection.vendor == "postgresql" else LocalLock)(collection_id)
