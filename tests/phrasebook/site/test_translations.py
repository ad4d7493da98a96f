"""Where one of these fails, run `manage.py update_translations` and fill in each django.po."""

import gettext
import re

import pytest
from django.utils.translation import deactivate

from phrasebook.translations import LOCALES, po_path, read_catalog, source_messages
from tests.phrasebook.site.reading import body_of


def translations(locale):
    return {message.id: message.string for message in read_catalog(locale) if message.id}


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active in the thread."""
    yield
    deactivate()


@pytest.fixture(scope="module")
def messages():
    return set(source_messages())


@pytest.mark.parametrize("locale", LOCALES)
def test_no_translation_is_missing_or_stale(locale, messages):
    assert {text for text, translated in translations(locale).items() if translated} == messages


@pytest.mark.parametrize("locale", LOCALES)
def test_translations_keep_their_placeholders(locale):
    for pair in translations(locale).items():
        source, translated = (sorted(re.findall(r"%(?:\(\w+\)s)?", text)) for text in pair)
        assert source == translated, pair


@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_file_is_up_to_date(locale):
    with po_path(locale).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert {text: compiled.gettext(text) for text in translations(locale)} == translations(locale)


def test_the_browsers_language_is_used_and_called_model_made(client, book):
    page = body_of(client.get("/functions/purpose/", headers={"Accept-Language": "ja"}))
    assert "<h1>目的を述べる</h1>" in page
    assert "論文 3 本中 2 本" in page
    assert "言語モデルによる翻訳" in page


def test_a_reader_can_choose_another_language(client, book):
    client.post("/language/", {"language": "zh-hans"})
    assert "<h1>说明目的</h1>" in body_of(client.get("/functions/purpose/"))
