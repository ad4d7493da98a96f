"""Europe PMC: the full text of a query's openly licensed papers."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import Any

from mining.papers import Document, Skipped
from mining.readers.items import pack
from mining.readers.metadata import licence_in
from mining.sources import Fetched
from mining.sources.web import Client, FetchError
from phrasebook.errors import UserError

BASE_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
# The service allows 10 requests a second and 500 a minute.
INTERVAL = 0.15
PAGE_SIZE = 100
# These let anyone show and adapt the sentences, for any purpose.
OPEN_LICENCES = ("cc by", "cc by-sa", "cc0")

_PMCID = re.compile(r"PMC\d+")


def fetch(
    query: str, limit: int, have: Collection[str], base_url: str = BASE_URL
) -> Iterator[Fetched | Skipped]:
    """The first `limit` papers. Those in `have` count, so the same call again resumes."""
    seen: set[str] = set()
    count = 0
    with closing(Client("Europe PMC", INTERVAL)) as client:
        for record in _search(client, base_url, query):
            pmcid = str(record.get("pmcid"))
            name = f"{pmcid}.xml"
            if not _PMCID.fullmatch(pmcid):
                yield Skipped(f"Europe PMC record {record.get('id')}", "it has no full text")
            elif name not in seen:
                seen.add(name)
                result = None if name in have else _paper(client, base_url, name, record)
                if result:
                    yield result
                count += not isinstance(result, Skipped)
                if count >= limit:
                    return
    if not seen:
        raise UserError(
            f"Europe PMC has no openly licensed full text for “{query}”. Try a broader query."
        )


def _search(client: Client, base_url: str, query: str) -> Iterator[dict[str, Any]]:
    licences = " OR ".join(f'LICENSE:"{licence}"' for licence in OPEN_LICENCES)
    parameters = {
        "query": f"({query}) AND OPEN_ACCESS:Y AND HAS_FT:Y AND ({licences})",
        "format": "json",
        "resultType": "core",
        "pageSize": str(PAGE_SIZE),
    }
    cursor = "*"
    used = set()
    while cursor and cursor not in used:
        used.add(cursor)
        try:
            page = json.loads(client.get(f"{base_url}/search", parameters | {"cursorMark": cursor}))
            if "errMsg" in page:
                raise UserError(f"Europe PMC refused the query: {page['errMsg']}")
            records = [dict(record) for record in page["resultList"]["result"]]
        except FetchError as error:
            raise client.unavailable(error) from error
        except (ValueError, KeyError, TypeError) as error:
            raise client.unavailable("its answer was not a list of papers") from error
        yield from records
        cursor = str(page.get("nextCursorMark") or "") if records else ""


def _paper(client: Client, base_url: str, name: str, record: dict[str, Any]) -> Fetched | Skipped:
    stated = str(record.get("license") or "none stated")
    licence = licence_in(stated)
    if re.sub(r" \d\.\d$", "", licence).lower() not in OPEN_LICENCES:
        return Skipped(name, f"its licence is not open ({stated})")
    try:
        content = client.get(f"{base_url}/{record['pmcid']}/fullTextXML")
    except FetchError as error:
        return Skipped(name, str(error))
    if b"<article" not in content[:10_000] or b"<html" in content[:1000].lower():
        return Skipped(name, "the server sent something other than the paper")
    url = f"https://europepmc.org/article/PMC/{record['pmcid']}"
    return Fetched(name, pack(Document([], url=url, licence=licence), [(name, content)]))
