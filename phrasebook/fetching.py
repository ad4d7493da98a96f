"""Fetches the wordings and sentences that a page shows.

In SQL, since nearly every page asks and Django takes longer to build these queries than the
database to answer them.
"""

from collections.abc import Collection, Iterable, Sized

from django.db import connection

from phrasebook.catalogue import Catalogue
from phrasebook.memory import kept_with_argument
from phrasebook.models import Paper, Sentence, Status, Wording

Place = tuple[int, int]  # a paper's id, and a position in it
_FIELDS = [field.attname for field in Sentence._meta.concrete_fields]
_SELECT = f"SELECT {', '.join(f's.{name}' for name in _FIELDS)} FROM"


def published_wordings(catalogue: Catalogue, slugs: Collection[str]) -> list[Wording]:
    """With the fields that hold their evidence."""
    if not slugs or not catalogue.run_ids:
        return []
    sql = f"""SELECT w.id, w.run_id, w.slug, w.text, w.papers, w.sections, w.gaps,
            w.packed_occurrences
        FROM phrasebook_wording w JOIN phrasebook_entry e ON e.id = w.entry_id
        WHERE w.run_id IN ({_slots(catalogue.run_ids)}) AND w.slug IN ({_slots(slugs)})
            AND e.status = %s"""
    return list(Wording.objects.raw(sql, [*catalogue.run_ids, *slugs, Status.PUBLISHED.value]))


def sentences_of(catalogue: Catalogue, ids: Collection[int]) -> dict[int, Sentence]:
    """Those that still exist, by id, each with its paper."""
    if not ids:
        return {}
    found = _read(f"phrasebook_sentence s WHERE id IN ({_slots(ids)})", ids)
    papers = _papers_read(catalogue)
    if missing := {each.paper_id for each in found if each.paper_id not in papers}:
        papers.update(Paper.objects.in_bulk(missing))
    found = [each for each in found if each.paper_id in papers]
    for sentence in found:
        sentence.paper = papers[sentence.paper_id]
    return {sentence.pk: sentence for sentence in found}


def sentences_at(places: Collection[Place]) -> dict[Place, Sentence]:
    if not places:
        return {}
    found = _read(
        f"""(VALUES {_slots(places, "(%s, %s)")}) place JOIN phrasebook_sentence s
        ON s.paper_id = place.column1 AND s.position = place.column2""",
        [number for place in places for number in place],
    )
    return {(sentence.paper_id, sentence.position): sentence for sentence in found}


@kept_with_argument
def _papers_read(catalogue: Catalogue) -> dict[int, Paper]:
    return {}  # Editing a paper raises its collection's revision, which makes a new catalogue.


def _slots(values: Sized, slot: str = "%s") -> str:
    return ", ".join([slot] * len(values))


def _read(source: str, parameters: Iterable[int]) -> list[Sentence]:
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} {source}", list(parameters))
        return [Sentence.from_db(connection.alias, _FIELDS, row) for row in cursor.fetchall()]
