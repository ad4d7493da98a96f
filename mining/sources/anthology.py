"""The ACL Anthology: a venue's papers, as PDFs with the metadata of its bibliography."""

import difflib
import gzip
import io
import re
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import NamedTuple

from mining.papers import Skipped
from mining.readers.bibtex import parse_entries, split_entries
from mining.readers.decoding import decode
from mining.readers.files import reporting_damage
from mining.readers.formats import is_pdf
from mining.readers.items import pack
from mining.readers.limits import MEGABYTE, Unreadable
from mining.sources import Fetched
from mining.sources.web import Client, FetchError
from phrasebook.errors import UserError

BASE_URL = "https://aclanthology.org"
# The Anthology states no limit, and volunteers run it.
INTERVAL = 1.0

# Ids are 2021.emnlp-main.12 from 2020, and before that D19-1012, whose letter is the venue.
_ID = re.compile(
    r"""\burl\s*=\s*["{]https?://[^\s"}]*/
    (?P<id>(?:(?P<year>\d{4})\.(?P<venue>[a-z0-9]+)-\w+\.\d+|(?P<letter>[A-Z])(?P<yy>\d\d)-\d{4}))
    """,
    re.VERBOSE,
)
_LETTERS = {"A": "anlp", "C": "coling", "D": "emnlp", "E": "eacl", "H": "hlt", "I": "ijcnlp"}
_LETTERS |= {"J": "cl", "K": "conll", "L": "lrec", "M": "muc", "N": "naacl", "P": "acl"}
_LETTERS |= {"Q": "tacl", "R": "ranlp", "S": "semeval", "U": "alta", "W": "ws", "Y": "paclic"}
_ACL_VENUES = {"acl", "anlp", "conll", "eacl", "emnlp", "naacl", "tacl"}
_FIRST_YEAR_OF_CC_BY = 2016


class _Listing(NamedTuple):
    id: str
    venue: str
    year: int
    source: str


def fetch(
    venue: str, years: Collection[int], limit: int, have: Collection[str], base_url: str = BASE_URL
) -> Iterator[Fetched | Skipped]:
    """The first `limit` papers. Those in `have` count, so the same call again resumes."""
    count = 0
    with closing(Client("the ACL Anthology", INTERVAL)) as client:
        for listing in _select(_listings(client, base_url), venue.strip().lower(), years):
            name = f"{listing.id}.pdf"
            result = None if name in have else _paper(client, base_url, name, listing)
            if result:
                yield result
            count += not isinstance(result, Skipped)
            if count >= limit:
                return


def _listings(client: Client, base_url: str) -> Iterator[_Listing]:
    try:
        packed = client.get(f"{base_url}/anthology+abstracts.bib.gz")
        with reporting_damage(), gzip.open(io.BytesIO(packed)) as stream:
            # A few thousand entries at a time: as one string it would take over half a gigabyte.
            rest = b""
            while block := stream.read(4 * MEGABYTE):
                whole, mark, rest = (rest + block).rpartition(b"\n@")
                rest = mark + rest
                yield from _listed_in(whole)
            yield from _listed_in(rest)
    except (FetchError, Unreadable) as error:
        raise client.unavailable(f"its list of papers did not arrive, as {error}") from error


def _listed_in(content: bytes) -> Iterator[_Listing]:
    for source in split_entries(decode(content)):
        if (match := _ID.search(source)) and not source.lower().startswith("@proceedings"):
            short = int(match["yy"] or 0)
            year = int(match["year"] or short + (1900 if short > 50 else 2000))
            venue = match["venue"] or _LETTERS.get(match["letter"], match["letter"].lower())
            yield _Listing(match["id"], venue, year, source)


def _select(listings: Iterator[_Listing], venue: str, years: Collection[int]) -> list[_Listing]:
    venues, held, chosen = set(), set(), {}
    for listing in listings:
        venues.add(listing.venue)
        if listing.venue == venue:
            held.add(listing.year)
            if not years or listing.year in years:
                chosen[listing.id] = listing
    if not held:
        near = difflib.get_close_matches(venue, venues) or ["acl", "emnlp", "naacl"]
        raise UserError(f"The ACL Anthology has no venue “{venue}”. Try {' or '.join(near)}.")
    if not chosen:
        listed = ", ".join(map(str, sorted(held)))
        raise UserError(f"The ACL Anthology has {venue} for other years only: {listed}.")
    return sorted(chosen.values(), key=lambda listing: -listing.year)


def _paper(client: Client, base_url: str, name: str, listing: _Listing) -> Fetched | Skipped:
    entries = parse_entries(listing.source)
    if not entries:
        return Skipped(name, "its entry in the Anthology's list is damaged")
    publisher = entries[0].text("publisher")
    # Fetched collections start public, and ACL's terms do not cover other publishers' papers.
    if (
        "Association for Computational Linguistics" not in publisher
        and listing.venue not in _ACL_VENUES
    ):
        return Skipped(
            name, f"its licence is unknown: the publisher is {publisher or 'not stated'}"
        )
    try:
        record = entries[0].document()
        content = client.get(f"{base_url}/{name}")
    except (FetchError, Unreadable) as error:
        return Skipped(name, str(error))
    if not is_pdf(content):
        return Skipped(name, "the server sent something other than the PDF")
    record.url = f"{BASE_URL}/{listing.id}/"
    record.licence = "CC BY 4.0" if listing.year >= _FIRST_YEAR_OF_CC_BY else "CC BY-NC-SA 3.0"
    return Fetched(name, pack(record, [(name, content)]))
