"""Set-up mistakes that `check` reports, each with how to mend it."""

import os
from typing import Any

from django.conf import settings
from django.core import checks


@checks.register("setup")
def check_setup(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.REDIS_URL and settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        found.append(
            checks.Warning(
                "REDIS_URL is set, but the database is SQLite, which other machines cannot reach.",
                hint="Set DATABASE_URL to PostgreSQL, or keep every worker on this data folder.",
                id="phrasebook.W001",
            )
        )
    if not os.access(settings.DATA_DIR, os.W_OK):
        found.append(
            checks.Error(
                f"The data folder {settings.DATA_DIR} is not writable.",
                hint="Give it to this user, or set PHRASEBOOK_DATA to another folder.",
                id="phrasebook.E001",
            )
        )
    return found


@checks.register(checks.Tags.security, deploy=True)
def check_public_name(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.SITE_URL.startswith("https://"):
        return []
    return [
        checks.Warning(
            "The site has no public HTTPS address.",
            hint="Set PHRASEBOOK_URL=https://your.host, which turns on all the HTTPS settings.",
            id="phrasebook.W002",
        )
    ]
