"""Papers from the ACL Anthology or Europe PMC, stored as files for the run to read."""

from collections.abc import Iterator
from typing import Any, NotRequired, TypedDict

from mining import files
from mining.intake import Tally
from mining.models import Outcome, ReportLine
from mining.papers import Skipped
from mining.progress import Progress
from phrasebook.models import Collection

ANTHOLOGY, EUROPE_PMC = "acl", "europepmc"


class Query(TypedDict):
    source: str
    limit: int
    query: NotRequired[str]
    venue: NotRequired[str]
    years: NotRequired[list[int]]


def fetch(collection: Collection, query: Query, progress: Progress, tally: Tally) -> None:
    """Each paper is stored as it comes, so an interrupted fetch goes on where it stopped."""
    progress.begin("Fetching", query["limit"])
    have = set(collection.files.exclude(digest="").values_list("name", flat=True))
    for item in _results(query, have):
        with progress.step(0 if isinstance(item, Skipped) else 1):
            if isinstance(item, Skipped):
                file = files.record(collection, item)
                line = {"name": file.name, "outcome": Outcome.SKIPPED, "reason": item.reason}
                ReportLine.objects.update_or_create(line, file=file, position=0)
                tally.skipped.append(item)
            else:
                collection.files.filter(name=item.name, digest="").delete()  # an earlier failure
                files.store(collection, item.name, item.content)


def _results(query: Query, have: set[str]) -> Iterator[Any]:
    from mining.sources import anthology, europepmc

    if query["source"] == ANTHOLOGY:
        return anthology.fetch(query["venue"], query["years"], query["limit"], have)
    return europepmc.fetch(query["query"], query["limit"], have)
