"""Many rows at once, in plain SQL: building a model takes several times as long as storing it."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, models

_VALUES_A_STATEMENT = 999  # Old SQLite builds take no more.


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    start_of_sql = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES "
    one_row, most = f"({','.join(['%s'] * len(columns))})", _VALUES_A_STATEMENT // len(columns)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), most):
            batch = rows[start : start + most]
            values = [value for row in batch for value in row]
            cursor.execute(start_of_sql + ",".join([one_row] * len(batch)), values)
