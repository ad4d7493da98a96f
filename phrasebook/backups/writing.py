"""Writing a backup while the site goes on working."""

import io
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from phrasebook.backups import schema
from phrasebook.errors import UserError

_to_json = json.JSONEncoder(default=schema.encode, separators=(",", ":")).encode


def back_up(path: Path) -> dict[str, int]:
    """Write the database to `path`, whole or not at all. Returns each table's number of rows."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
            unfinished = Path(scratch, "backup.zip")
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as file:
                with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    rows = _write_tables(archive)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    """All reads see one moment. Not `atomic`, which on SQLite would keep writers waiting."""
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_tables(archive: ZipFile) -> dict[str, int]:
    # The database is not migrated first: a backup is what one makes before an upgrade.
    loader = MigrationLoader(connection)
    migrations = schema.backed_up(loader.applied_migrations)
    if not migrations:
        raise UserError("The database is empty. Check PHRASEBOOK_DATA or DATABASE_URL.")
    schema.require_known(migrations, loader, "The database")
    rows = {model._meta.db_table: _write_table(archive, model) for model in schema.present_tables()}
    archive.writestr(schema.MANIFEST, _to_json({"migrations": migrations, "rows": rows}))
    return rows


def _write_table(archive: ZipFile, model: type[models.Model]) -> int:
    fields = schema.columns(model)
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    holds_files = any(isinstance(field, models.BinaryField) for field in fields)
    member = archive.open(schema.member_name(model), "w", force_zip64=True)
    count = 0
    with io.TextIOWrapper(member, encoding="utf-8", newline="\n") as lines:
        print(_to_json([field.column for field in fields]), file=lines)
        for row in rows.iterator(chunk_size=20 if holds_files else 2000):
            print(_to_json(row), file=lines)
            count += 1
    return count
