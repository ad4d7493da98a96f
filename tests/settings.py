"""The product's settings, kept away from the developer's own data folder, database and queue.

The suite runs on SQLite unless PHRASEBOOK_TEST_DATABASE_URL names a PostgreSQL server. Only the
cluster tests use Redis, at PHRASEBOOK_TEST_REDIS_URL.
"""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

_TOOLS = ("_MODEL", "_CHROMIUM")
for _name in list(os.environ):
    _is_ours = _name.startswith("PHRASEBOOK_") or _name in ("DATABASE_URL", "REDIS_URL")
    if _is_ours and not _name.startswith("PHRASEBOOK_TEST_") and not _name.endswith(_TOOLS):
        del os.environ[_name]
os.environ["PHRASEBOOK_DATA"] = tempfile.mkdtemp(prefix="phrasebook-tests-")
atexit.register(shutil.rmtree, os.environ["PHRASEBOOK_DATA"], ignore_errors=True)
if _server := os.environ.get("PHRASEBOOK_TEST_DATABASE_URL"):
    _path = urlsplit(_server).path
    _before, _, _after = _server.rpartition(_path)
    os.environ["DATABASE_URL"] = f"{_before}/test_{_path[1:]}{_after}"
# Processes that a test starts use the product's own settings, and so the test database.
os.environ["DJANGO_SETTINGS_MODULE"] = "phrasebook.settings"

from phrasebook.settings import *  # noqa: E402, F403
from phrasebook.settings import DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
# Connections that outlived the live server's threads would stop the database being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
# The first is quick; the second reads the accounts in the release fixtures.
PASSWORD_HASHERS = [
    f"django.contrib.auth.hashers.{each}PasswordHasher" for each in ("MD5", "PBKDF2")
]
