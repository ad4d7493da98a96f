import gzip
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from phrasebook.backups import back_up, restore, writing
from phrasebook.backups.reading import scratch_database
from phrasebook.curation.editing import editing
from phrasebook.lookup import find_occurrences
from phrasebook.models import Collection, Entry, Sentence, Wording
from tests.factories import make_collection
from tests.processes import manage

pytestmark = pytest.mark.django_db(transaction=True)
FIXTURES = Path(__file__).parent.parent / "fixtures"
RELEASES = sorted(path.stem for path in FIXTURES.glob("release-*.zip"))


@pytest.fixture
def backup(tmp_path):
    make_collection("Gone").delete()  # so that ids do not start at 1
    with editing(make_collection("生物"), "ann") as edit:
        edit.set_note("in-order-to", "Line one\nline two: 100% “so”")
    User.objects.create_user("ann").groups.add(Group.objects.get(name="Curators"))
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def everything():
    return {
        model: [row | {"revision": None} for row in model.objects.order_by("pk").values()]
        for model in apps.get_models(include_auto_created=True)
    }


def rewrite(backup, name, change):
    with ZipFile(backup) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with ZipFile(backup, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, change(content) if member == name else content)


def test_every_row_comes_back_with_its_id(backup):
    before = everything()
    call_command("flush", interactive=False)
    call_command("restore", backup)
    assert everything() == before


def test_full_text_index_is_rebuilt(backup):
    make_collection("Later")
    restore(backup, overwrite=True)
    assert len(find_occurrences(Collection.objects.get(), "young mice")) == 1


def test_database_in_use_is_not_replaced_unasked(backup):
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("restore", backup)


def test_earlier_backup_is_not_replaced_unasked(backup):
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("backup", backup)


def test_backup_to_a_missing_folder_says_so(backup):
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", backup.parent / "missing" / "backup.zip")


def test_failed_backup_leaves_the_earlier_one(backup, monkeypatch):
    def fill_disk(*arguments):
        raise OSError(28, "No space left on device")

    earlier = backup.read_bytes()
    monkeypatch.setattr(writing, "_write_table", fill_disk)
    with pytest.raises(CommandError, match="No space"):
        call_command("backup", backup, overwrite=True)
    assert list(backup.parent.iterdir()) == [backup] and backup.read_bytes() == earlier


def test_backup_shows_one_moment_while_others_write(backup, monkeypatch):
    def rename():
        Collection.objects.update(name="Renamed")
        connection.close()

    def write_table(archive, model, original=writing._write_table):
        with ThreadPoolExecutor(1) as other_connection:
            other_connection.submit(rename).result()
        return original(archive, model)

    monkeypatch.setattr(writing, "_write_table", write_table)
    back_up(backup)
    restore(backup, overwrite=True)
    assert Collection.objects.get().name == "生物"


def flip_a_byte(backup):
    with ZipFile(backup) as archive:
        middle = archive.getinfo("phrasebook_wording.jsonl").header_offset + 2000
    content = bytearray(backup.read_bytes())
    content[middle] ^= 0xFF
    backup.write_bytes(content)


def lose_a_row(backup):
    rewrite(backup, "phrasebook_word.jsonl", lambda rows: rows[: rows.rindex(b"[")])


def truncate(backup):
    backup.write_bytes(backup.read_bytes()[:-100])


@pytest.mark.parametrize("damage", [flip_a_byte, lose_a_row, truncate, Path.unlink])
def test_damaged_backup_changes_nothing(backup, damage):
    make_collection("Later")
    before = everything()
    damage(backup)
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("restore", backup, overwrite=True)
    assert everything() == before


def test_backup_from_a_later_release_is_refused(backup):
    rewrite(backup, "manifest.json", lambda text: text.replace(b"0001_initial", b"9999_later"))
    with pytest.raises(CommandError, match="later release"):
        call_command("restore", backup, overwrite=True)


def test_backup_from_an_earlier_release_goes_through_the_migrations_since(tmp_path):
    with scratch_database(tmp_path):
        targets = [("auth", "0006_require_contenttypes_0002"), ("phrasebook", "0001_initial")]
        old = MigrationExecutor(connection).migrate(targets).apps
        old.get_model("auth", "User").objects.create(pk=7, username="ann")
        back_up(tmp_path / "old.zip")
    restore(tmp_path / "old.zip")
    assert User.objects.get(pk=7).username == "ann"
    assert Group.objects.get(name="Curators").permissions.exists()


def assert_whole(release, rows, client):
    with ZipFile(FIXTURES / f"{release}.zip") as archive:
        saved = json.loads(archive.read("manifest.json"))["rows"]
    assert all(rows[table] >= count for table, count in saved.items())
    assert client.login(username="owner", password="release fixture")
    assert User.objects.get(username="ann").has_perm("phrasebook.change_entry")
    for wording in Wording.objects.all():
        sentence_id, paper_id, *_ = wording.occurrences[0]
        assert Sentence.objects.get(pk=sentence_id).paper_id == paper_id
    entry = Entry.objects.get(slug="in-order-to", run__collection__name="Biology")
    page = client.get(f"/entry/{entry.slug}/").text
    assert "目的を表す" in page and "remove the water" in page
    assert client.get("/entry/for-example/").status_code == 404
    assert not Collection.objects.get(name="Drafts").is_public
    assert make_collection("New").pk > max(entry.run.collection_id, 2)


@pytest.mark.parametrize("release", RELEASES)
def test_backup_of_a_release_restores_whole(release, client):
    """Made on SQLite, so on PostgreSQL this also moves from one to the other."""
    assert_whole(release, restore(FIXTURES / f"{release}.zip"), client)


@pytest.mark.parametrize("release", RELEASES)
def test_database_of_a_release_opens_whole(release, client, tmp_path):
    with (
        gzip.open(FIXTURES / f"{release}.sqlite3.gz") as packed,
        (tmp_path / "phrasebook.sqlite3").open("wb") as database,
    ):
        shutil.copyfileobj(packed, database)
    assert manage(tmp_path, "migrate").returncode == 0
    assert manage(tmp_path, "backup", tmp_path / "migrated.zip").returncode == 0
    assert_whole(release, restore(tmp_path / "migrated.zip"), client)


def test_first_release_is_kept():
    assert "release-0.1" in RELEASES
