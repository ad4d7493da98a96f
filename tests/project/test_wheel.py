"""The installed command, away from the checkout, in a Japanese folder under an ASCII locale."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from tests.mining.shelves import write_shelf
from tests.processes import ROOT, manage, serving

NOT_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
VISIT_PAGES = """
import sys
from phrasebook.wsgi import application
from django.contrib.auth.models import User
from django.test import Client
from phrasebook.models import Entry

client = Client(headers={"host": "localhost"})
client.force_login(User.objects.create_superuser("owner"))
entry = f"/entry/{Entry.objects.filter(status='published').first().slug}/"
for page in ("/", "/?q=in+order+to", entry, "/admin/", "/admin/phrasebook/collection/1/change/"):
    assert client.get(page, follow=True).status_code == 200, page
assert client.post("/draft/", {"draft": "In the other hand, it works."}).status_code == 200
print(*sys.modules)
"""


def run_module(*arguments):
    subprocess.run([sys.executable, "-m", *map(str, arguments)], cwd=ROOT, check=True)


def run_installed(installed, data, *arguments):
    """Also fails if our code opens text in the locale's encoding, which on Windows is not UTF-8."""
    result = manage(data, *arguments, **installed, PYTHONWARNDEFAULTENCODING="1")
    assert result.returncode == 0, result.stderr
    warnings = [line for line in result.stderr.splitlines() if "EncodingWarning" in line]
    assert not [line for line in warnings if installed["PYTHONPATH"] in line]
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run_module("hatchling", "build", "--target", "wheel", "--directory", folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The options with which `manage` and `serving` run the wheel's own command."""
    target = tmp_path_factory.mktemp("installed")
    run_module("pip", "install", "--quiet", "--no-deps", "--no-index", "--target", target, wheel)
    command = shutil.which("phrasebook", path=target / "bin")
    return {"program": [command], "PYTHONPATH": str(target), **NOT_UTF8}


@pytest.fixture(scope="module")
def data(installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "論文").mkdir()
    write_shelf(home / "論文" / "棚.jsonl")
    arguments = ("mine_corpus", "論文", "--collection", "化学", "--public")
    run_installed(installed, home / "データ", *arguments)
    return home / "データ"


def test_wheel_holds_every_template_static_file_translation_and_data_file(wheel):
    places = {"phrasebook": "", "mining": "", "templates": "phrasebook/", "static": "phrasebook/"}
    wanted = {
        prefix + path.relative_to(ROOT).as_posix()
        for folder, prefix in places.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == wanted
    assert {".html", ".css", ".js", ".mo"} <= {Path(name).suffix for name in held}


def test_installed_command_exports_what_it_mined(installed, data):
    arguments = ("export_phrasebook", "--collection", "化学", "--format", "jsonl")
    lines = run_installed(installed, data, *arguments).splitlines()
    assert any("…" in json.loads(line)["text"] for line in lines)


def test_installed_command_serves_pages_styles_and_translations(installed, data):
    style = next((ROOT / "static").rglob("*.css")).relative_to(ROOT).as_posix()
    with (
        serving(data, **installed) as server,
        httpx.Client(base_url=server.url, timeout=120) as web,
    ):
        assert web.get("/api/search?q=these+results+suggest").json()["results"]
        assert web.get(f"/{style}").status_code == 200
        assert "目的" in web.get("/", headers={"accept-language": "ja"}).text


def test_web_process_loads_neither_spacy_nor_numba(data):
    result = manage(data, program=[sys.executable, "-c", VISIT_PAGES], PYTHONPATH=str(ROOT))
    assert result.returncode == 0, result.stderr
    assert not {"spacy", "numba"} & set(result.stdout.split())


def test_help_loads_no_heavy_library(tmp_path):
    result = manage(tmp_path / "data", "--help", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "django" in loaded
    assert not {"spacy", "numba", "scipy", "onnxruntime", "wordfreq"} & loaded
