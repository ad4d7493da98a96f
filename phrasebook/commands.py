"""What every management command shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from phrasebook.errors import UserError

_MIGRATION_LOCK = 0x70687261


def prepare_database() -> None:
    """Create or upgrade the database, so that no command needs `migrate` first."""
    with schema_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Lets one process at a time change the tables, on whichever machine it runs."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


class PhrasebookCommand(BaseCommand):
    """A command that reports what the user can mend as one line and a non-zero exit."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            # SQLite reports a damaged file as a plain DatabaseError; the other kinds are bugs.
            if type(error) not in (DatabaseError, OperationalError):
                raise
            cause = str(error).partition("\n")[0]
            advice = (
                f"Check the free space and the files in {settings.DATA_DIR}."
                if connection.vendor == "sqlite"
                else "Check DATABASE_URL, and that PostgreSQL is running."
            )
            raise CommandError(f"The database failed: {cause}. {advice}") from error
