"""From the text in the search box to ranked entries."""

import re
from itertools import islice
from threading import Lock
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from phrasebook.catalogue import Catalogue
from phrasebook.drafts.reference import reference_of
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTIONS
from phrasebook.memory import kept_with_argument
from phrasebook.search import intents
from phrasebook.search.glossary import glossary
from phrasebook.search.index import index_of
from phrasebook.search.query import MOST_WORDS, Query, parse_query
from phrasebook.search.ranking import MOST_HITS, rank
from phrasebook.search.reading import read_english, read_query
from phrasebook.search.results import Hit, Results
from phrasebook.search.spelling import general_english
from phrasebook.sections import SECTIONS
from phrasebook.wordings import GAP, words_of

if TYPE_CHECKING:
    from phrasebook.curation import Rule

_preparing = Lock()


def search(
    catalogue: Catalogue, query: str, function: str = "", section: str = "", limit: int = 20
) -> Results:
    """At most `limit` entries, and never more than `MOST_HITS`.

    A function or a section keeps to its entries, and with an empty query lists them.
    """
    limit = max(0, min(limit, MOST_HITS))
    try:
        if function not in ("", *FUNCTIONS) or section not in ("", *SECTIONS):
            raise UserError(_("There is no such function or section."))
        if (function or section) and not query.strip():
            return Results(_listed(catalogue, function, section, limit))
        parsed = parse_query(query)
        _prepare()
    except UserError as error:
        return Results(problem=str(error))
    if not catalogue.listings:
        return Results()
    index = index_of(catalogue)
    advice, advised = _follow_rules(catalogue, parsed)
    reading = read_english(index, advised) if advised else read_query(index, parsed)
    allowed = index.shown
    if function:
        allowed = allowed & (index.in_function(function) > 0)
    if section:
        allowed = allowed & index.in_section(section)
    return Results(
        rank(index, reading, allowed, limit),
        searched_for=reading.searched_for or " ".join(advised),
        translation=reading.translation,
        functions=reading.functions,
        advice=advice,
    )


def warm(catalogue: Catalogue) -> None:
    """Build all that a search needs, so that the first visitor does not wait for it."""
    _prepare()
    if catalogue.listings:
        search(catalogue, "a resultz of")  # Correcting it needs all the rest.
        reference_of(catalogue)


def _prepare() -> None:
    with _preparing:  # Each is built once a process, however many requests arrive meanwhile.
        intents.known_intents()
        glossary()
        general_english()


def _listed(catalogue: Catalogue, function: str, section: str, limit: int) -> list[Hit]:
    listings = catalogue.by_function.get(function, []) if function else catalogue.listings
    wanted = (each for each in listings if not section or each.sections.get(section))
    return [Hit(listing, listing.variants[0]) for listing in islice(wanted, limit)]


def _follow_rules(catalogue: Catalogue, query: Query) -> tuple[list["Rule"], list[str]]:
    """The curators' rules that the query breaks, and its words as the first one would have them."""
    text = " ".join(query.words)
    broken = [
        (rule, found) for rule, avoided in _avoided(catalogue) if (found := avoided.search(text))
    ]
    if not broken:
        return [], []
    rule, found = broken[0]
    words = words_of(f"{text[: found.start()]} {rule.write} {text[found.end() :]}")
    is_usable = set(words) - {GAP} and len(words) <= MOST_WORDS
    return [rule for rule, _found in broken], words if is_usable else []


@kept_with_argument
def _avoided(catalogue: Catalogue) -> list[tuple["Rule", re.Pattern[str]]]:
    patterns = []
    for rule in catalogue.rules:
        runs = [run for part in rule.avoid.split(GAP) if (run := " ".join(words_of(part)))]
        if runs:
            # Each gap takes as little as it can and never gives back, so no rule makes this slow.
            rest = "".join(rf"(?> .+? {run}\b)" for run in runs[1:])
            patterns.append((rule, re.compile(rf"\b{runs[0]}\b{rest}")))
    return patterns
