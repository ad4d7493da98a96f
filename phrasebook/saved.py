"""Saved lists. A list is a string of short codes, kept in a cookie or shared in a URL.

A code is a hash of a wording's slug. It tells nothing to someone who may not read that wording,
and hundreds of codes fit in one cookie.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import blake2s

from django.http import HttpRequest, HttpResponse

from phrasebook.catalogue import Catalogue
from phrasebook.memory import kept_with_argument
from phrasebook.rows import hit_for
from phrasebook.search import Hit

MOST_SAVED = 400  # A browser keeps at most 4,096 bytes in a cookie.
_COOKIE = "saved"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_CODE = re.compile(r"[A-Za-z0-9_-]{8}")


def code_of(slug: str) -> str:
    return urlsafe_b64encode(blake2s(slug.encode(), digest_size=6).digest()).decode()


def codes_in(packed: str) -> list[str]:
    return list(dict.fromkeys(_CODE.findall(packed)))[:MOST_SAVED]


def pack(hits: Iterable[Hit]) -> str:
    return "".join(code_of(hit.variant.slug) for hit in hits)


def hits_in(catalogue: Catalogue, codes: list[str]) -> list[Hit]:
    """The list's wordings that this catalogue holds, in the order in which they were saved."""
    slugs = _slugs_by_code(catalogue)
    return [hit for code in codes if (hit := hit_for(catalogue, slugs.get(code, "")))]


@kept_with_argument
def _slugs_by_code(catalogue: Catalogue) -> dict[str, str]:
    return {code_of(slug): slug for slug in catalogue.by_slug}


def saved_by(request: HttpRequest) -> list[str]:
    return codes_in(request.COOKIES.get(_COOKIE, ""))


def keep(codes: list[str], request: HttpRequest, response: HttpResponse) -> None:
    response.set_cookie(
        _COOKIE,
        "".join(codes),
        max_age=_COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
