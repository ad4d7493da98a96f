"""The verbs, adjectives and prepositions that usually go with one word."""

from collections import Counter, defaultdict

from django.utils.translation import gettext_lazy as _

from phrasebook.catalogue import Catalogue
from phrasebook.concordance.query import SHORTEST_PREFIX, STAR
from phrasebook.concordance.results import Filler, Partners
from phrasebook.models import Collocation, Word

MOST_PARTNERS = 12
# Each relation's label, and the query that shows a partner in use.
RELATIONS = {
    "verb-before": (_("Verbs before it"), "{inflected} … {word}"),
    "verb-after": (_("Verbs after it"), "{word} … {inflected}"),
    "adjective": (_("Adjectives"), "{partner} {word}"),
    "adverb": (_("Adverbs"), "{partner} {word}"),
    "object": (_("Objects"), "{word} … {inflected}"),
    "noun": (_("Nouns that it describes"), "{word} {inflected}"),
    "preposition-before": (_("Prepositions before it"), "{partner} … {word}"),
    "preposition-after": (_("Prepositions after it"), "{word} {partner}"),
}


def collocations_of(catalogue: Catalogue, word: str) -> list[Partners]:
    lemmas = Word.objects.filter(run__in=catalogue.run_ids, text=word).order_by("-papers", "lemma")
    lemma = lemmas.values_list("lemma", flat=True).first() or word
    merged: dict[str, Counter[str]] = defaultdict(Counter)
    for row in Collocation.objects.filter(run__in=catalogue.run_ids, lemma=lemma).order_by("run"):
        for relation, partners in row.partners.items():
            merged[relation].update(dict(partners))
    return [
        Partners(
            relation,
            str(label),
            [
                Filler(
                    partner,
                    papers,
                    query.format(partner=partner, inflected=_any_form(partner), word=word),
                )
                for partner, papers in merged[relation].most_common(MOST_PARTNERS)
            ],
        )
        for relation, (label, query) in RELATIONS.items()
        if merged[relation]
    ]


def _any_form(lemma: str) -> str:
    """`receiv*` finds receives, received and receiving."""
    stem = lemma.removesuffix("e") if len(lemma) > 4 else lemma
    return stem + STAR if len(stem) >= SHORTEST_PREFIX else lemma
