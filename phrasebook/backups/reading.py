"""Restoring a backup in one transaction, so that a failure leaves the database as it was."""

import json
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

from phrasebook.backups import schema
from phrasebook.backups.writing import back_up
from phrasebook.commands import prepare_database
from phrasebook.environment import sqlite
from phrasebook.errors import UserError
from phrasebook.models import Collection

_VALUES_AT_ONCE = 10_000
_BYTES_AT_ONCE = 2**20
# zipfile raises RuntimeError and its kin for a damaged header that claims encryption or a method.
_DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, zlib.error)


def restore(path: Path, overwrite: bool = False) -> dict[str, int]:
    """Replace all that the database holds. Returns each table's number of rows."""
    try:
        with ZipFile(path) as archive:
            migrations = schema.backed_up(json.loads(archive.read(schema.MANIFEST))["migrations"])
            loader = MigrationLoader(None)
            schema.require_known(migrations, loader, str(path))
            prepare_database()
            if not overwrite and (Collection.objects.exists() or User.objects.exists()):
                raise UserError(
                    "This database already holds collections or accounts. "
                    "Add --overwrite to replace them all."
                )
            if set(migrations).issuperset(schema.backed_up(loader.graph.nodes)):
                return _replace_database(archive)
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
                return restore(_upgrade(archive, migrations, Path(scratch)), overwrite)
    except OSError as error:
        raise UserError(f"Cannot restore {path}: {error.strerror}. Nothing was changed.") from error
    except (*_DAMAGE, ValidationError, DataError, IntegrityError) as error:
        cause = str(error).partition("\n")[0]
        raise UserError(
            f"{path} is damaged or is not a Phrasebook backup ({cause}). Nothing was changed."
        ) from error


def _upgrade(archive: ZipFile, migrations: list[schema.Migration], folder: Path) -> Path:
    """An earlier release's backup, taken through the migrations since and written again."""
    with scratch_database(folder):
        executor = MigrationExecutor(connection)
        executor.migrate(schema.last_of(migrations, executor.loader))
        with transaction.atomic():
            _load(archive, schema.present_tables())
        call_command("migrate", verbosity=0)
        back_up(folder / "upgraded.zip")
    return folder / "upgraded.zip"


@contextmanager
def scratch_database(folder: Path) -> Iterator[None]:
    """Stand a new SQLite file in for the database, so that no migration can reach the real one."""
    real = connections["default"]
    scratch = ConnectionHandler({"default": sqlite(folder / "scratch.sqlite3")})["default"]
    connections["default"] = scratch
    try:
        yield
    finally:
        scratch.close()
        connections["default"] = real
        ContentType.objects.clear_cache()


@transaction.atomic
def _replace_database(archive: ZipFile) -> dict[str, int]:
    newest = Collection.objects.aggregate(newest=models.Max("revision", default=0))["newest"]
    tables = schema.present_tables()
    rows = _load(archive, tables)
    # Beyond any revision that a running server holds in memory.
    Collection.objects.update(revision=models.F("revision") + newest + 1)
    Session.objects.all().delete()
    # Last, since PostgreSQL does not roll sequences back.
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    transaction.on_commit(lambda: emit_post_migrate_signal(0, False, "default"))
    return rows


def _load(archive: ZipFile, tables: list[type[models.Model]]) -> dict[str, int]:
    names = [model._meta.db_table for model in tables]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    rows = {model._meta.db_table: _load_table(archive, model) for model in tables}
    if rows != json.loads(archive.read(schema.MANIFEST))["rows"]:
        raise ValueError("its rows differ from its manifest")
    connection.check_constraints(names)
    return rows


def _load_table(archive: ZipFile, model: type[models.Model]) -> int:
    """By plain SQL, since the ORM would stamp rows with today's date."""
    by_column = {field.column: field for field in schema.columns(model)}
    quote = connection.ops.quote_name
    count = 0
    with archive.open(schema.member_name(model)) as lines, connection.cursor() as cursor:
        names = json.loads(next(lines, b""))
        fields = [by_column[name] for name in names]
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({','.join(map(quote, names))}) VALUES"
        slots = f"({','.join(['%s'] * len(fields))})"
        for batch in _batches(lines, _VALUES_AT_ONCE // len(fields)):
            values = [
                schema.decode(field, value)
                for line in batch
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
            cursor.execute(f"{insert} {','.join([slots] * len(batch))}", values)
            count += len(batch)
    return count


def _batches(lines: Iterable[bytes], most_rows: int) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if len(batch) == most_rows or size > _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
