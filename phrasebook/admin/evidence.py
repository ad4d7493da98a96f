"""An entry's wordings and sentences, laid out for a curator to judge."""

from dataclasses import dataclass
from itertools import zip_longest

from phrasebook.curation.examples import PINNED, example_choices
from phrasebook.models import Entry, Sentence, Wording
from phrasebook.occurrences import SENTENCE, SPANS
from phrasebook.wordings import GAP, parts_of


@dataclass
class Example:
    sentence: Sentence
    pieces: list[tuple[str, bool]]  # the sentence's text, and whether each piece is fixed words
    choice: str


def wordings_of(entry: Entry) -> list[Wording]:
    wordings = entry.wordings.defer("embedding").order_by("-papers", "slug")
    return sorted(wordings, key=lambda wording: wording.slug != entry.slug)


def examples_of(wordings: list[Wording], start: int, count: int) -> list[Example]:
    """Pinned ones first, then the best of each wording in turn. Hidden ones keep their place."""
    choices = example_choices([wordings[0].run_id])
    chosen = {
        pk: choice
        for wording in wordings
        for pk, choice in choices.get((wording.run_id, wording.slug), {}).items()
    }
    columns = [[(wording, row) for row in wording.occurrences.tolist()] for wording in wordings]
    found: dict[int, tuple[Wording, list[int]]] = {}
    for turn in zip_longest(*columns):
        for wording, row in filter(None, turn):
            found.setdefault(row[SENTENCE], (wording, row))
    ids = sorted(found, key=lambda pk: chosen.get(pk) != PINNED)[start : start + count]
    sentences = Sentence.objects.select_related("paper").in_bulk(ids)
    return [
        Example(sentences[pk], _pieces(sentences[pk].text, *found[pk]), chosen.get(pk, ""))
        for pk in ids
        if pk in sentences
    ]


def _pieces(text: str, wording: Wording, row: list[int]) -> list[tuple[str, bool]]:
    pieces, at = [], 0
    spans = zip(parts_of(wording.text), row[SPANS::2], row[SPANS + 1 :: 2], strict=True)
    for part, start, end in spans:
        if part != GAP and start >= at:
            pieces += [(text[at:start], False), (text[start:end], True)]
            at = end
    return [*pieces, (text[at:], False)]
