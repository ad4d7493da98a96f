"""The entries that an export holds."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from phrasebook.catalogue import Catalogue
from phrasebook.functions import FUNCTIONS
from phrasebook.rows import Row, heads_of, rows_of
from phrasebook.search import Hit

_BATCH = 250


def batches(hits: list[Hit]) -> Iterator[list[Hit]]:
    return (hits[start : start + _BATCH] for start in range(0, len(hits), _BATCH))


@dataclass(frozen=True)
class Selection:
    catalogue: Catalogue
    title: str
    hits: list[Hit]
    has_chapters: bool = False

    @classmethod
    def whole_book(cls, catalogue: Catalogue) -> "Selection":
        return cls(catalogue, _("Phrasebook"), heads_of(catalogue.listings), has_chapters=True)

    def rows(self) -> Iterator[list[Row]]:
        return (rows_of(self.catalogue, batch) for batch in batches(self.hits))

    def chapters(self) -> list["Selection"]:
        """For reading in order: a book has each entry once, under its main function."""
        if not self.has_chapters:
            return [Selection(self.catalogue, "", self.hits)]
        titles = {slug: str(each.name) for slug, each in FUNCTIONS.items()}
        titles[""] = _("Other expressions")
        hits: dict[str, list[Hit]] = {slug: [] for slug in titles}
        for hit in self.hits:
            hits[next(iter(hit.listing.functions), "")].append(hit)
        return [Selection(self.catalogue, titles[slug], hits[slug]) for slug in hits if hits[slug]]
