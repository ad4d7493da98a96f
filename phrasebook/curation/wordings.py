"""Wordings that a curator wrote: added expressions and rewordings."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from phrasebook import embeddings, occurrences
from phrasebook.curation.batches import where_in
from phrasebook.models import Decision, Run, Sentence, Status, Wording
from phrasebook.occurrences import SENTENCE
from phrasebook.wordings import GAP, words_of

NOT_MINED = ""  # the `family` of a wording that a curator wrote


def replacements(decisions: Iterable[Decision]) -> dict[str, str]:
    """The slug that stands for each reworded one, after any number of rewordings."""
    steps: dict[str, str] = {}
    for decision in decisions:
        if decision.kind == Decision.Kind.REWORD:
            steps[decision.slug] = decision.other
            steps.pop(decision.other, None)  # It is in use again, so there is never a cycle.
    last = {}
    for old, new in steps.items():
        while new in steps:
            new = steps[new]
        last[old] = new
    return last


def aliases_for(collection_ids: Iterable[int]) -> dict[str, str]:
    """{old slug: new slug}, so that the address of a reworded entry keeps working."""
    decisions = Decision.objects.filter(collection__in=collection_ids, kind=Decision.Kind.REWORD)
    return replacements(decisions.standing())


def write_wording(run: Run, slug: str, text: str, original: Wording | None) -> Wording:
    """A saved wording with its evidence. A rewording takes its rank and labels from `original`."""
    from phrasebook.lookup import find_occurrences  # It reads the catalogue, which imports this.

    table = find_occurrences(run.collection, text)
    if original:
        # Mining chose the original's best examples with the trees in hand, so they stay first.
        rank = {pk: at for at, pk in enumerate(original.occurrences[:, SENTENCE].tolist())}
        ranks = [rank.get(pk, len(rank)) for pk in table[:, SENTENCE].tolist()]
        table = table[np.argsort(ranks, kind="stable")]
    papers, sentences = occurrences.count_evidence([table])
    places = Sentence.objects.values_list("section", "paper")
    used = set(where_in(places, "pk", table[:, SENTENCE].tolist()))
    return Wording.objects.create(
        run=run,
        slug=slug,
        text=text,
        family=NOT_MINED,
        status=original.status if original else Status.PUBLISHED,
        functions=original.functions if original else [],
        usefulness=original.usefulness if original else 1.0,
        priority=original.priority if original else _usual_priority(run, papers),
        papers=papers,
        sentences=sentences,
        sections=Counter(section for section, _ in sorted(used)),
        gaps=_gaps(text, original),
        embedding=embeddings.pack(embeddings.embed([text])[0]),
        packed_occurrences=occurrences.pack(table),
    )


def _usual_priority(run: Run, papers: int) -> float:
    """That of the best mined entry which no more papers use."""
    published = run.entries.filter(status=Status.PUBLISHED).values_list("priority", flat=True)
    peer = published.filter(papers__lte=papers).order_by("-priority").first()
    return peer if peer is not None else published.order_by("priority").first() or 0.0


def _gaps(text: str, original: Wording | None) -> list[dict[str, Any]]:
    """A gap between the same two words as one of the original's takes the same fillers."""
    known = dict(zip(_gap_places(original.text), original.gaps, strict=False)) if original else {}
    return [known.get(place, {"kind": "other", "fillers": []}) for place in _gap_places(text)]


def _gap_places(text: str) -> list[tuple[str, ...]]:
    runs = [words_of(run) for run in text.split(GAP)]
    return [(*runs[at][-1:], GAP, *runs[at + 1][:1]) for at in range(len(runs) - 1)]
