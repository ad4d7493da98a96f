"""What a collection's page shows."""

from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count

from mining.models import Outcome, ReportLine
from phrasebook.models import Collection, Run, Status

_PHASES = {
    "Fetching": "Fetching papers",
    "Reading": "Reading the files",
    "Parsing": "Parsing the sentences",
    "Mining": "Finding expressions",
    "Publishing": "Publishing the phrasebook",
}
_LINES_SHOWN = 12


class Phase(NamedTuple):
    label: str
    state: str  # "done", "current" or "ahead"


def phases_of(run: Run) -> list[Phase]:
    names = [name for name in _PHASES if name != "Fetching" or "fetch" in run.options]
    if run.stage in ("", "Preparing"):
        current = -1
    else:
        current = names.index(run.stage if run.stage in names else "Mining")
    return [
        Phase(_PHASES[name], "done" if at < current else "current" if at == current else "ahead")
        for at, name in enumerate(names)
    ]


def overview(collection: Collection) -> dict[str, Any]:
    run = collection.runs.order_by("pk").last()
    book = collection.current_run
    lines = ReportLine.objects.filter(file__collection=collection)
    counts = dict(lines.values_list("outcome").annotate(Count("pk")))
    entries = dict(book.entries.values_list("status").annotate(Count("pk"))) if book else {}
    return {
        "run": run,
        "is_active": run is not None and run.state in (Run.State.WAITING, Run.State.RUNNING),
        "needs_worker": bool(settings.REDIS_URL),
        "phases": phases_of(run) if run else [],
        "stage_is_a_phase": run is not None and run.stage in _PHASES,
        "book": book,
        "published": entries.get(Status.PUBLISHED, 0),
        "queued": entries.get(Status.QUEUED, 0),
        "paper_count": collection.papers.count(),
        "waiting": collection.uploads.count() + collection.files.filter(is_waiting=True).count(),
        "outcomes": [(outcome, counts[outcome]) for outcome in Outcome if outcome in counts],
        "line_count": sum(counts.values()),
        # What went wrong comes first: "skipped" sorts last.
        "lines": lines.select_related("paper").order_by("-outcome", "-pk")[:_LINES_SHOWN],
    }
