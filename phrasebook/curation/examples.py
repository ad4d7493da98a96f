"""Pinned and hidden examples."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from phrasebook.curation.batches import where_in
from phrasebook.models import Decision, Sentence, Wording
from phrasebook.occurrences import SENTENCE, OccurrenceTable

PINNED, HIDDEN = "pinned", "hidden"
# {(run id, wording slug): {sentence id: PINNED, HIDDEN or ""}}
ExampleChoices = dict[tuple[int, str], dict[int, str]]


def digest_of(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()


def example_choices(run_ids: Iterable[int]) -> ExampleChoices:
    """All that curators chose for the examples of some runs, in one query."""
    decisions = Decision.objects.standing().filter(
        collection__runs__in=run_ids, kind=Decision.Kind.EXAMPLE
    )
    choices: ExampleChoices = defaultdict(dict)
    for run_id, slug, sentence_id, value in decisions.values_list(
        "collection__runs", "slug", "sentence_id", "value"
    ):
        if sentence_id is not None:
            choices[run_id, slug][sentence_id] = value
    return dict(choices)


def arrange_examples(wording: Wording, choices: ExampleChoices | None = None) -> OccurrenceTable:
    """The wording's occurrences, pinned first and hidden left out.

    For many wordings, pass `example_choices`: it then makes no query.
    """
    if choices is None:
        choices = example_choices([wording.run_id])
    table = wording.occurrences
    chosen = choices.get((wording.run_id, wording.slug))
    if not chosen:
        return table
    pinned, hidden = (
        np.isin(table[:, SENTENCE], [pk for pk, value in chosen.items() if value == wanted])
        for wanted in (PINNED, HIDDEN)
    )
    return np.concatenate([table[pinned], table[~pinned & ~hidden]])


def locate_examples(decisions: list[Decision], wordings: dict[str, Wording]) -> None:
    """Find the sentences of imported choices, and of those whose paper was added again."""
    by_wording = defaultdict(list)
    for decision in decisions:
        if decision.kind == Decision.Kind.EXAMPLE and decision.slug in wordings:
            by_wording[decision.slug].append(decision)
    for slug, chosen in by_wording.items():
        ids = set(wordings[slug].occurrences[:, SENTENCE].tolist())
        if lost := [each for each in chosen if each.sentence_id not in ids]:
            texts = where_in(Sentence.objects.values_list("pk", "text"), "pk", ids)
            found = {digest_of(text): pk for pk, text in texts}
            for decision in lost:
                decision.sentence_id = found.get(decision.other)
            Decision.objects.bulk_update(lost, ["sentence_id"], batch_size=200)
