import hashlib
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from mining import starter
from mining.management.commands import mine_starter
from phrasebook.errors import UserError
from phrasebook.models import Collection
from tests.factories import make_collection

WHEEL = "allofplos-0.11.1-py3-none-any.whl"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder that stands in for pip's index, with a small wheel in it."""
    content = BytesIO()
    with ZipFile(content, "w") as wheel:
        info = "allofplos-0.11.1.dist-info"
        wheel.writestr(
            f"{info}/METADATA", "Metadata-Version: 2.1\nName: allofplos\nVersion: 0.11.1"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
        for name in ("journal.pone.1.xml", "journal.pmed.1001080.xml", "__init__.py"):
            wheel.writestr(f"allofplos/starter_corpus/{name}", "<article/>")
    (tmp_path / WHEEL).write_bytes(content.getvalue())
    (tmp_path / "cache").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(starter, "_SHA256", hashlib.sha256(content.getvalue()).hexdigest())
    return tmp_path


@pytest.fixture
def mined(monkeypatch, db):
    calls = []
    monkeypatch.setattr(mine_starter, "starter_folder", lambda: "articles")
    monkeypatch.setattr(mine_starter, "call_command", lambda *args, **_: calls.append(args))
    return calls


def test_only_the_open_articles_are_kept_and_only_fetched_once(index):
    folder = starter.starter_folder()
    assert [path.name for path in folder.iterdir()] == ["journal.pone.1.xml"]
    (index / WHEEL).unlink()
    assert starter.starter_folder() == folder


def test_download_with_another_hash_is_refused_and_leaves_nothing(index):
    with ZipFile(index / WHEEL, "a") as wheel:
        wheel.writestr("allofplos/starter_corpus/added.xml", "<article/>")
    with pytest.raises(UserError, match="hash"):
        starter.starter_folder()
    assert not any(path.is_dir() for path in (index / "cache").iterdir())


def test_failed_download_says_what_to_check(index):
    (index / WHEEL).unlink()
    with pytest.raises(UserError, match="Check the connection"):
        starter.starter_folder()


def test_new_site_gets_a_public_starter(mined):
    call_command("mine_starter", if_new=True)
    assert mined == [("mine_corpus", "articles")]
    assert Collection.objects.get(name="starter").is_public


def test_site_in_use_is_left_alone(mined):
    make_collection()
    call_command("mine_starter", if_new=True)
    assert not mined


def test_starter_that_was_made_private_stays_private(mined):
    make_collection("starter", public=False)
    call_command("mine_starter")
    assert not Collection.objects.get().is_public
