import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from phrasebook import environment
from phrasebook.checks import check_public_name, check_setup
from tests.processes import free_port, manage


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PHRASEBOOK_DEBUG", "ture"),
        ("PHRASEBOOK_URL", "phrasebook.example.org"),
        ("PHRASEBOOK_URL", "https://example.org/phrasebook"),
        ("PHRASEBOOK_PROXIES", "-1"),
        ("PHRASEBOOK_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/books"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
    ],
)
def test_bad_value_stops_start_up_with_one_line_and_no_password(tmp_path, name, value):
    result = manage(tmp_path / "data", "check", **{name: value})
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert name in line and "hunter2" not in line


def test_unreachable_database_is_one_line(tmp_path):
    url = f"postgres://ann@127.0.0.1:{free_port()}/books"
    result = manage(tmp_path / "data", "backup", "copy.zip", DATABASE_URL=url)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and "DATABASE_URL" in line


def test_data_folder_that_is_a_file_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FOLDER", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="FOLDER"):
        environment.data_folder("FOLDER")


def test_address_is_written_as_browsers_send_it(monkeypatch):
    monkeypatch.setenv("ADDRESS", " HTTPS://Example.org:443/ ")
    assert environment.origin("ADDRESS") == "https://example.org"


def test_all_who_start_at_once_get_the_same_key(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDER", str(tmp_path / "new"))

    def start(_):
        return environment.secret_key("UNSET", environment.data_folder("FOLDER") / "secret-key")

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(start, range(8)))) == 1


def test_damaged_key_file_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="damaged"):
        environment.secret_key("UNSET", tmp_path / "secret-key")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_key_and_database_are_private_even_in_a_shared_folder(tmp_path):
    tmp_path.chmod(0o755)
    manage(tmp_path, "--version")
    for name in ("secret-key", "phrasebook.sqlite3"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600


def test_deployment_check_is_clean_under_a_public_https_name(tmp_path):
    arguments = ("check", "--deploy", "--fail-level", "WARNING")
    result = manage(tmp_path / "data", *arguments, PHRASEBOOK_URL="https://phrasebook.example.org")
    assert (result.returncode, result.stderr) == (0, "")
    assert "0 silenced" in result.stdout


def test_deployment_check_says_how_to_name_the_site():
    (warning,) = check_public_name()
    assert "PHRASEBOOK_URL" in warning.hint


def test_check_warns_of_workers_that_cannot_reach_sqlite(settings, monkeypatch):
    settings.REDIS_URL = "redis://127.0.0.1"
    monkeypatch.setitem(settings.DATABASES["default"], "ENGINE", "django.db.backends.sqlite3")
    (warning,) = check_setup()
    assert "DATABASE_URL" in warning.hint


def test_rq_dashboard_is_not_served_since_any_staff_user_could_delete_jobs(tmp_path):
    code = "from django.contrib import admin; print(admin.site.get_urls())"
    redis = f"redis://127.0.0.1:{free_port()}"
    routes = manage(tmp_path / "data", "shell", "-v", 0, "-c", code, REDIS_URL=redis).stdout
    assert "auth/user" in routes and "django_rq" not in routes
