import subprocess

import pytest

import make


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A checkout whose `venv` and `pip` only record that they were called."""
    for name in ("PYTHON", "INSTALLED", "UNFINISHED", "LOCK", "VENV", "ROOT"):
        monkeypatch.setattr(make, name, tmp_path / getattr(make, name).relative_to(make.ROOT))
    (tmp_path / "requirements.txt").write_text("django>=5  # the site\n\n", encoding="utf-8")
    tools = 'project.optional-dependencies.dev = ["pytest"]'
    (tmp_path / "pyproject.toml").write_text(tools, encoding="utf-8")
    calls = []

    def call(command, **options):
        calls.append(command[2])
        make.PYTHON.parent.mkdir(exist_ok=True)
        make.PYTHON.touch()
        return 0

    monkeypatch.setattr(subprocess, "call", call)
    make.install(with_tools=False)
    assert calls == ["venv", "pip"]
    calls.clear()
    return calls


def test_second_install_does_nothing(checkout):
    make.install(with_tools=False)
    assert checkout == []


def test_tools_are_added_once_and_serve_for_running_too(checkout):
    for with_tools in (True, False, True):
        make.install(with_tools)
    assert checkout == ["pip"]


def test_changed_requirements_are_installed(checkout):
    (make.ROOT / "requirements.txt").write_text("django>=6\n", encoding="utf-8")
    make.install(with_tools=False)
    assert checkout == ["pip"]


def test_interrupted_install_starts_again_from_nothing(checkout, monkeypatch):
    half_unpacked = make.VENV / "lib" / "pytest"

    def interrupt(*arguments):
        half_unpacked.mkdir(parents=True)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(make, "python", interrupt)
        make.install(with_tools=True)
    make.install(with_tools=False)
    assert checkout == ["venv", "pip"] and not half_unpacked.exists()
