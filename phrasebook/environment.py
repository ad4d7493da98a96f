"""Reading settings from the environment. A bad value stops start-up and names its variable."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from filelock import FileLock

_SWITCHES = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_SHORTEST_KEY = 50


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str) -> bool:
    value = text(name).lower() or "false"
    if value not in _SWITCHES:
        raise ImproperlyConfigured(f"{name} must be true or false, not {text(name)!r}.")
    return _SWITCHES[value]


def number(name: str, default: int, least: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(value)


def origin(name: str) -> str:
    """A scheme, a host and perhaps a port, written as browsers send them."""
    if not (value := text(name).lower().removesuffix("/")):
        return ""
    scheme, _, host = value.partition("://")
    if scheme not in ("http", "https") or not split_domain_port(host)[0]:
        raise ImproperlyConfigured(
            f"{name} must be an address with no path, such as https://phrasebook.example.org, "
            f"not {text(name)!r}."
        )
    return value.removesuffix(":443" if scheme == "https" else ":80")


def service_url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The message leaves the value out, since it may hold a password."""
    if not (value := text(name)):
        return ""
    try:
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0:
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} must look like {example}, with any special characters percent-encoded."
    )


def postgresql(name: str) -> dict[str, Any] | None:
    example = "postgres://user:password@host/database"
    if not (url := service_url(name, ("postgres", "postgresql"), example)):
        return None
    database: dict[str, Any] = {
        **dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    }
    if not database["NAME"]:
        raise ImproperlyConfigured(f"{name} must end with a database's name, as in {example}.")
    database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
    return database


def data_folder(name: str) -> Path:
    """The folder of state. What is created here is readable by its owner alone."""
    folder = Path(text(name) or platformdirs.user_data_dir("phrasebook")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / "secret-key").exists():
            _create_key(folder / "secret-key")
    except OSError as error:
        raise ImproperlyConfigured(
            f"{name}: cannot use {folder} as a folder ({error.strerror}). Choose another."
        ) from error
    return folder


def _create_key(path: Path) -> None:
    with FileLock(path.with_name("setup.lock")):
        if not path.exists():
            unfinished = path.with_suffix(".new")
            unfinished.touch(mode=0o600)
            unfinished.write_text(secrets.token_urlsafe(_SHORTEST_KEY), encoding="utf-8")
            unfinished.replace(path)


def secret_key(name: str, path: Path) -> str:
    if key := text(name):
        if len(key) < _SHORTEST_KEY:
            raise ImproperlyConfigured(f"{name} must be {_SHORTEST_KEY} or more random characters.")
        return key
    try:
        key = path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {path} ({error.strerror}). Run as its owner, or set {name}."
        ) from error
    if len(key) < _SHORTEST_KEY:
        raise ImproperlyConfigured(f"{path} is damaged. Delete it, and everyone signs in again.")
    return key


def sqlite(path: Path) -> dict[str, Any]:
    if not path.exists():
        path.touch(mode=0o600)  # It will hold private papers, and SQLite would let anyone read it.
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A removed paper must leave the file, and a large run must not leave a large log.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
                "PRAGMA secure_delete=ON; PRAGMA journal_size_limit=67108864"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }
