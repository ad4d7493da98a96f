"""The product's settings, with state kept out of the developer's own data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["PHRASEBOOK_DATA"] = tempfile.mkdtemp(prefix="phrasebook-tests-")
atexit.register(shutil.rmtree, os.environ["PHRASEBOOK_DATA"], ignore_errors=True)

from phrasebook.settings import *  # noqa: F403
from phrasebook.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that worker processes and the live server see the same database.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "phrasebook.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
