"""Which tables a backup holds, and how their values are written."""

import base64
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from phrasebook.errors import UserError

MANIFEST = "manifest.json"
Migration = tuple[str, str]
# Sessions would let a backup's reader sign in; django-rq is installed only beside Redis.
_LEFT_OUT = ("sessions", "django_rq")


def backed_up(migrations: Iterable[Migration]) -> list[Migration]:
    return sorted((app, name) for app, name in migrations if app not in _LEFT_OUT)


def require_known(migrations: list[Migration], loader: MigrationLoader, subject: str) -> None:
    known = set(loader.disk_migrations)
    known.update(old for new in loader.disk_migrations.values() for old in new.replaces)
    if not known.issuperset(migrations):
        raise UserError(f"{subject} comes from a later release. Upgrade Phrasebook first.")


def last_of(migrations: list[Migration], loader: MigrationLoader) -> list[Migration]:
    """The targets that lead to just these. Naming an earlier one too would undo what follows it."""
    known = [loader.disk_migrations[each] for each in migrations if each in loader.disk_migrations]
    passed = {earlier for each in known for earlier in (*each.dependencies, *each.replaces)}
    return [key for each in known if (key := (each.app_label, each.name)) not in passed]


def present_tables() -> list[type[models.Model]]:
    """The models as the database now has them, which may be as an earlier release left them."""
    loader = MigrationLoader(connection)
    state = loader.project_state(backed_up(loader.applied_migrations.keys() & loader.graph.nodes))
    found = state.apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def columns(model: type[models.Model]) -> list[models.Field]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def member_name(model: type[models.Model]) -> str:
    return f"{model._meta.db_table}.jsonl"


def encode(value: object) -> str:
    """For the values that JSON has no type for. `decode` reads them back."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else str(value)


def decode(field: models.Field, value: Any) -> Any:
    """A value from a backup, as the database's driver wants it."""
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


def describe(rows: dict[str, int]) -> str:
    shown = {
        "collections": "phrasebook_collection",
        "papers": "phrasebook_paper",
        "decisions": "phrasebook_decision",
        "accounts": "auth_user",
    }
    return ", ".join(f"{label}: {rows.get(table, 0):,}" for label, table in shown.items())
