"""The rows of result lists, each typeset once for a revision of the book."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import get_template
from django.utils.translation import get_language

from phrasebook.catalogue import Catalogue
from phrasebook.memory import kept_with_argument
from phrasebook.rows import rows_of
from phrasebook.search import Hit
from phrasebook.views.reader import Reader

_MOST_KEPT = 10_000  # about 30 MB


class TypesetRow(NamedTuple):
    """All of a row that is the same for every reader: not whether they saved it."""

    slug: str
    html: str
    to_copy: str


@kept_with_argument
def _kept(catalogue: Catalogue) -> dict[tuple[str | None, ...], TypesetRow]:
    return {}


def typeset(reader: Reader, hits: Sequence[Hit], under: str = "") -> list[TypesetRow]:
    """`under` is a function that the page has already named."""
    kept = _kept(reader.catalogue)
    setting = (get_language(), reader.chosen, under)
    found = {hit.variant.slug: kept.get((*setting, hit.variant.slug)) for hit in hits}
    if missing := [hit for hit in hits if not found[hit.variant.slug]]:
        if len(kept) > _MOST_KEPT:
            kept.clear()
        template = get_template("parts/row.html")
        for row in rows_of(reader.catalogue, missing):
            slug = row.variant.slug
            html = template.render({"reader": reader, "row": row, "under": under})
            found[slug] = kept[*setting, slug] = TypesetRow(slug, html, row.to_copy)
    return [row for row in found.values() if row]
