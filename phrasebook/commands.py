"""What every management command shares."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from phrasebook.errors import UserError


def prepare_database() -> None:
    """Create or upgrade the database, so that no command needs `migrate` first."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


class PhrasebookCommand(BaseCommand):
    """A command that reports a `UserError` as one line and a non-zero exit."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(error) from error
