"""The papers' sentences, as examples of a wording."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phrasebook.catalogue import Catalogue
from phrasebook.curation.examples import ExampleChoices, arrange_examples, example_choices
from phrasebook.fetching import published_wordings, sentences_at, sentences_of
from phrasebook.memory import kept_with_argument
from phrasebook.models import Sentence, Wording
from phrasebook.occurrences import SENTENCE, SPANS
from phrasebook.wordings import GAP, parts_of

# The share of its uses in which a wording must come first to be copied with a capital.
_USUALLY = 0.7


@dataclass(frozen=True, slots=True)
class Use:
    sentence_id: int
    words: list[tuple[int, int]]  # where the fixed words stand in the sentence


@dataclass(slots=True)
class Quotation:
    sentence: Sentence
    use: Use
    before: str = ""
    after: str = ""


class Evidence:
    """One wording's uses, best first, with the collections that hold it taking turns."""

    def __init__(self, wordings: list[Wording], choices: ExampleChoices) -> None:
        self.wordings = wordings
        self._tables = [arrange_examples(wording, choices) for wording in wordings]

    def __len__(self) -> int:
        return sum(map(len, self._tables))

    def __getitem__(self, wanted: slice) -> list[Use]:
        turns = sorted(
            (rank, source)
            for source, table in enumerate(self._tables)
            for rank in range(min(len(table), wanted.stop))
        )
        return [self._use(source, rank) for rank, source in turns[wanted]]

    @cached_property
    def opens_sentences(self) -> bool:
        starts = [table[:, SPANS] for table in self._tables]
        return len(self) > 0 and bool(np.mean(np.concatenate(starts) == 0) >= _USUALLY)

    def _use(self, source: int, rank: int) -> Use:
        row = self._tables[source][rank].tolist()
        parts = parts_of(self.wordings[source].text)
        spans = zip(parts, row[SPANS::2], row[SPANS + 1 :: 2], strict=True)
        return Use(row[SENTENCE], [(start, end) for part, start, end in spans if part != GAP])


def evidence_for(catalogue: Catalogue, slugs: Iterable[str]) -> dict[str, Evidence]:
    found: dict[str, list[Wording]] = {slug: [] for slug in slugs}
    wordings = published_wordings(catalogue, found)
    for wording in sorted(wordings, key=lambda wording: (-wording.papers, wording.run_id)):
        found[wording.slug].append(wording)
    choices = _choices_in(catalogue)
    return {slug: Evidence(wordings, choices) for slug, wordings in found.items()}


@kept_with_argument
def _choices_in(catalogue: Catalogue) -> ExampleChoices:
    return example_choices(catalogue.run_ids)


def quote(catalogue: Catalogue, *groups: Sequence[Use]) -> list[list[Quotation]]:
    """Each group's quotations, in one query. A sentence that has been removed is left out."""
    sentences = sentences_of(catalogue, {use.sentence_id for uses in groups for use in uses})
    return [
        [Quotation(sentences[use.sentence_id], use) for use in uses if use.sentence_id in sentences]
        for uses in groups
    ]


def best_quotations(
    catalogue: Catalogue, wanted: Sequence[tuple[Evidence, int]]
) -> list[list[Quotation]]:
    """Up to so many quotations of each wording, looking further where sentences are gone."""
    found: list[list[Quotation]] = [[] for _ in wanted]
    short, start, stop = list(range(len(wanted))), 0, 1
    while short:
        groups = [wanted[at][0][start * wanted[at][1] : stop * wanted[at][1]] for at in short]
        for at, quotations in zip(short, quote(catalogue, *groups), strict=True):
            found[at] = (found[at] + quotations)[: wanted[at][1]]
        start, stop = stop, stop * 4
        short = [
            at
            for at in short
            if len(found[at]) < wanted[at][1] and start * wanted[at][1] < len(wanted[at][0])
        ]
    return found


def add_neighbours(quotations: Sequence[Quotation]) -> None:
    """Give each quotation the sentences before and after it in its section."""
    shown = [quotation.sentence for quotation in quotations]
    around = sentences_at({(s.paper_id, s.position + step) for s in shown for step in (-1, 1)})
    for quotation, sentence in zip(quotations, shown, strict=True):
        pair = (around.get((sentence.paper_id, sentence.position + step)) for step in (-1, 1))
        quotation.before, quotation.after = (
            each.text if each and each.section == sentence.section else "" for each in pair
        )
