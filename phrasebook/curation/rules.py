"""Rules of the form "avoid this, write that"."""

from collections.abc import Iterable
from dataclasses import dataclass

from phrasebook.models import Decision


@dataclass(frozen=True)
class Rule:
    avoid: str
    write: str
    note: str = ""


def rules_for(collection_ids: Iterable[int]) -> list[Rule]:
    decisions = Decision.objects.filter(collection__in=collection_ids, kind=Decision.Kind.RULE)
    latest = {(each.collection_id, each.slug): each.value for each in decisions.standing()}
    return list(dict.fromkeys(Rule(**value) for value in latest.values() if value))
