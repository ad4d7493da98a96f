"""Papers from the ACL Anthology or Europe PMC, stored as files for the run to read."""

import re
from collections.abc import Iterator
from typing import NotRequired, TypedDict

from mining.intake import files
from mining.intake.adding import Tally
from mining.papers import Skipped
from mining.runs.progress import Progress
from mining.sources import Fetched
from phrasebook.errors import UserError
from phrasebook.models import Collection

ANTHOLOGY, EUROPE_PMC = "acl", "europepmc"
DEFAULT_LIMIT, MOST_PAPERS = 200, 100_000


class Query(TypedDict):
    source: str
    limit: int
    query: NotRequired[str]
    venue: NotRequired[str]
    years: NotRequired[list[int]]
    base_url: NotRequired[str]


def query_for(source: str, terms: str, years: str, limit: int) -> Query:
    """`terms` is a venue of the Anthology or a query for Europe PMC."""
    if source == ANTHOLOGY:
        return Query(source=source, venue=terms, years=_years(years), limit=limit)
    if years.strip():
        raise UserError("For Europe PMC, put the years in the query: PUB_YEAR:[2020 TO 2023].")
    return Query(source=source, query=terms, limit=limit)


def _years(text: str) -> list[int]:
    years: set[int] = set()
    for part in filter(str.strip, text.split(",")):
        span = re.fullmatch(r"\s*(\d{4})\s*(?:[-–]\s*(\d{4})\s*)?", part)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise UserError(f"Write years as 2021, 2019-2021 or 2017,2021, not “{text}”.")
        years.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(years)


def fetch(collection: Collection, query: Query, progress: Progress, tally: Tally) -> None:
    """Each paper is stored as it comes, so an interrupted fetch goes on where it stopped."""
    progress.begin("Fetching", query["limit"])
    have = set(collection.files.exclude(digest="").values_list("name", flat=True))
    for item in _results(query, have):
        with progress.step(0 if isinstance(item, Skipped) else 1):
            if isinstance(item, Skipped):
                tally.skipped.append(item)
            files.store(collection, item)


def _results(query: Query, have: set[str]) -> Iterator[Fetched | Skipped]:
    from mining.sources import anthology, europepmc

    if query["source"] == ANTHOLOGY:
        base_url = query.get("base_url", anthology.BASE_URL)
        return anthology.fetch(query["venue"], query["years"], query["limit"], have, base_url)
    base_url = query.get("base_url", europepmc.BASE_URL)
    return europepmc.fetch(query["query"], query["limit"], have, base_url)
