"""Keeps the interface's translations in step with the source, with no need for GNU gettext."""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize, to_locale

LOCALES = [to_locale(code) for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
_KEYWORDS = dict.fromkeys(["_", "gettext", "gettext_lazy"])


def source_messages() -> list[str]:
    """Every text that the site marks for translation, in the order of the files."""
    found = (each[1] for code in _sources() for each in extract("python", code, _KEYWORDS))
    return [message for message in dict.fromkeys(found) if isinstance(message, str)]


def _sources() -> Iterator[io.BytesIO]:
    for path in sorted(settings.PACKAGE_DIR.rglob("*.py")):
        yield io.BytesIO(path.read_bytes())
    templates = settings.ASSET_DIR / "templates"
    for path in sorted(templates.rglob("*.html")):
        lines = templatize(path.read_text(encoding="utf-8")).splitlines()
        # What Django makes of a template is Python only once its indentation is gone.
        yield io.BytesIO("\n".join(map(str.strip, lines)).encode())


def po_path(locale: str) -> Path:
    return settings.PACKAGE_DIR / "locale" / locale / "LC_MESSAGES" / "django.po"


def read_catalog(locale: str) -> Catalog:
    with po_path(locale).open("rb") as file:
        return read_po(file)


def update(locale: str) -> list[str]:
    """Add new texts, drop unused ones and compile. Returns the texts still to be translated."""
    catalog = read_catalog(locale)
    known = {message.id: message.string for message in catalog if message.id}
    for text in known:
        del catalog[text]
    messages = source_messages()
    for text in messages:
        catalog.add(text, known.get(text, ""))
    with po_path(locale).open("wb") as po, po_path(locale).with_suffix(".mo").open("wb") as mo:
        write_po(po, catalog, width=0)
        write_mo(mo, catalog)
    return [text for text in messages if not known.get(text)]
