"""Queries over more keys than one SQL statement takes."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")
_BATCH = 900


def in_batches(
    rows: "QuerySet[M, Row]", field: str, keys: Iterable[Any]
) -> "Iterator[QuerySet[M, Row]]":
    listed = list(keys)
    for start in range(0, len(listed), _BATCH):
        yield rows.filter(**{f"{field}__in": listed[start : start + _BATCH]})


def where_in(rows: "QuerySet[M, Row]", field: str, keys: Iterable[Any]) -> list[Row]:
    return [row for batch in in_batches(rows, field, keys) for row in batch]
