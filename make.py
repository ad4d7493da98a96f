#!/usr/bin/env python3
"""Install, run or test this checkout. Needs only Python, and can be interrupted and run again."""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"
UNFINISHED = VENV / "unfinished"
LOCK = VENV / "install.lock"
OLDEST_PYTHON = (3, 11)
BROWSERS = ("chromium", "chromium-browser")


def python(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT)


def step(*arguments: str) -> None:
    """Stop if it fails. It has said why."""
    if status := python(*arguments):
        sys.exit(status)


def requirements(with_tools: bool) -> list[str]:
    import tomllib

    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    if with_tools:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        lines += project["optional-dependencies"]["dev"]
    return [wanted for line in lines if (wanted := line.partition("#")[0].strip())]


def install(with_tools: bool) -> None:
    VENV.mkdir(exist_ok=True)
    # The standard library's only portable lock that a killed process lets go of.
    with closing(sqlite3.connect(LOCK, timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        is_broken = UNFINISHED.exists() or not PYTHON.exists()
        wanted = requirements(with_tools)
        have = INSTALLED.read_text(encoding="utf-8").splitlines() if INSTALLED.exists() else []
        if not is_broken and set(wanted) <= set(have):
            return
        print(f"Installing into {VENV.name}, which takes about a minute.", flush=True)
        UNFINISHED.touch()
        if is_broken:
            create_environment()
        if python("-m", "pip", "install", "-qq", "--disable-pip-version-check", *wanted):
            sys.exit("The install failed. Check the connection and the free space, and try again.")
        INSTALLED.write_text("\n".join(wanted), encoding="utf-8")
        UNFINISHED.unlink()


def create_environment() -> None:
    """From nothing, since pip takes a package that it half unpacked for a whole one."""
    for folder in VENV.iterdir():
        if folder.is_dir() and not folder.is_symlink():
            shutil.rmtree(folder)
    base_python = getattr(sys, "_base_executable", sys.executable)
    if subprocess.call([base_python, "-m", "venv", str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv.")


def run(port: str) -> None:
    install(with_tools=False)
    manage = str(ROOT / "manage.py")
    step(manage, "mine_starter", "--if-new")
    if os.name == "nt":
        step(manage, "serve", "--port", port)
    else:  # The server takes this process's place, and so gets its signals.
        os.execv(PYTHON, [str(PYTHON), manage, "serve", "--port", port])


def test() -> None:
    install(with_tools=True)
    if not find_chromium():
        print(
            "The browser tests need Chromium, and none could be fetched. Install it with your "
            "package manager (sudo apt-get install chromium), so that it is on PATH.",
            file=sys.stderr,
        )
    step("-m", "ruff", "check")
    step("-m", "ruff", "format", "--check")
    step("-m", "mypy")
    step("-m", "pytest")


def find_chromium() -> bool:
    if os.environ.get("PHRASEBOOK_CHROMIUM") or any(map(shutil.which, BROWSERS)):
        return True
    print("Fetching Chromium for the browser tests.", flush=True)
    if succeeds(str(PYTHON), "-m", "playwright", "install", "chromium"):
        return True
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return (
        is_root
        and succeeds("apt-get", "update")
        and succeeds("apt-get", "install", "--yes", "--no-install-recommends", "chromium")
    )


def succeeds(*command: str) -> bool:
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        subprocess.run(command, env=unattended, capture_output=True, timeout=600, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Phrasebook needs Python 3.11 or later. Name one: make run PYTHON=python3.12")
    parser = argparse.ArgumentParser(description=__doc__)
    targets = parser.add_subparsers(dest="target", required=True)
    serving = targets.add_parser("run", help="install, mine the starter corpus once, and serve")
    serving.add_argument("--port", default="8000")
    targets.add_parser("test", help="install, then run lint, types and tests")
    targets.add_parser("install", help="create .venv and install the libraries and tools")
    arguments = parser.parse_args()
    try:
        if arguments.target == "run":
            run(arguments.port)
        elif arguments.target == "test":
            test()
        else:
            install(with_tools=True)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
