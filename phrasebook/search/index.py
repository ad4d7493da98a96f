"""A catalogue, ready to be searched."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from phrasebook import embeddings
from phrasebook.catalogue import Catalogue, Runs
from phrasebook.memory import kept_with_argument
from phrasebook.models import Status, Wording
from phrasebook.search.results import Hit
from phrasebook.search.table import Rows, Scores, Table, Term
from phrasebook.vocabulary import vocabulary_of

_MOST_IN_A_QUERY = 500
_SECOND_FUNCTION = 0.6


class Index:
    """The table's rows outlast revisions; this says which are shown now, and as what."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        listings = catalogue.listings
        self._variants = [variant for listing in listings for variant in listing.variants]
        self.table = _table_for(catalogue, {each.text: each.slug for each in self._variants})
        rows = np.array([self.table.rows[each.text] for each in self._variants], np.intp)
        sizes = np.array([len(listing.variants) for listing in listings], np.intp)
        self._variant_at = self._spread(rows, np.arange(len(rows)), -1)
        self.listing_at = self._spread(rows, np.repeat(np.arange(len(listings)), sizes), -1)
        self.shown = self.listing_at >= 0
        self.papers = self._spread(rows, np.array([each.papers for each in self._variants]), 0)
        is_best = self._spread(rows[np.cumsum(sizes) - sizes], np.ones(len(listings)), 0)
        by_rank = 1 - np.log(10 + self.listing_at) / np.log(10 + len(listings))
        by_papers = np.log1p(self.papers) / np.log(2 + self.papers.max(initial=0))
        # How much a writer is likely to want a wording, whatever the query: from 0 to about 1.
        self.prior: Scores = (0.6 * by_rank + 0.45 * by_papers + 0.08 * is_best).astype(np.float32)
        self._in_function: dict[str, Scores] = {}
        self._in_section: dict[str, NDArray[np.bool_]] = {}

    def _spread(self, rows: np.ndarray, values: np.ndarray, otherwise: int) -> np.ndarray:
        spread = np.full(len(self.table), otherwise, values.dtype)
        spread[rows] = values
        return spread

    def hits(self, rows: list[int] | Rows) -> Iterator[Hit]:
        pairs = zip(self.listing_at[rows].tolist(), self._variant_at[rows].tolist(), strict=True)
        return (Hit(self.catalogue.listings[at], self._variants[variant]) for at, variant in pairs)

    def in_function(self, function: str) -> Scores:
        """1 for the wordings whose main function it is, less for its others, else 0."""
        if function not in self._in_function:
            weights = np.zeros(len(self.catalogue.listings) + 1, np.float32)
            for listing in self.catalogue.by_function.get(function, ()):
                is_main = listing.functions[0] == function
                weights[self._numbers[listing.slug]] = 1 if is_main else _SECOND_FUNCTION
            self._in_function[function] = weights[self.listing_at]
        return self._in_function[function]

    def in_section(self, section: str) -> NDArray[np.bool_]:
        if section not in self._in_section:
            used = [bool(listing.sections.get(section)) for listing in self.catalogue.listings]
            self._in_section[section] = np.array([*used, False])[self.listing_at]
        return self._in_section[section]

    def papers_with(self, terms: Sequence[Term]) -> int:
        """At least this many papers have the terms side by side, going by the wordings."""
        return int(self.papers[self.table.row_at[self.table.find(terms)]].max(initial=0))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {listing.slug: number for number, listing in enumerate(self.catalogue.listings)}


index_of = kept_with_argument(Index)


class _LatestTable:
    def __init__(self, runs: Runs) -> None:
        self.lock = Lock()
        self.table: Table | None = None


_latest_table = kept_with_argument(_LatestTable)


def _table_for(catalogue: Catalogue, slugs: dict[str, str]) -> Table:
    """The table of the previous revision, with any of these texts that it lacks."""
    latest = _latest_table(catalogue.runs)
    with latest.lock:
        table = latest.table or Table(vocabulary_of(catalogue))
        if new := {text: slug for text, slug in slugs.items() if text not in table.rows}:
            table = Table(table.vocabulary, list(new), _vectors(catalogue, new), before=table)
        latest.table = table
        return table


def _vectors(catalogue: Catalogue, slugs: dict[str, str]) -> embeddings.Vectors:
    wordings = Wording.objects.filter(run__in=catalogue.run_ids, entry__status=Status.PUBLISHED)
    if len(slugs) <= _MOST_IN_A_QUERY:
        wordings = wordings.filter(slug__in=slugs.values())
    stored = dict(wordings.values_list("text", "embedding"))
    if missing := [text for text in slugs if not stored.get(text)]:
        stored.update(zip(missing, map(embeddings.pack, embeddings.embed(missing)), strict=True))
    return embeddings.unpack([stored[text] for text in slugs])
