"""The product as its user runs it: in processes of its own, on a data folder of its own."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def environment(data, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return inherited | {"PHRASEBOOK_DATA": str(data)} | variables


def manage(data, *arguments, program=MANAGE, **variables):
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=environment(data, **variables),
        cwd=Path(data).parent,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(data, program=MANAGE, **variables):
    """Yields the server's process, with its address as `url`, once it says that it is up."""
    port = free_port()
    with subprocess.Popen(
        [*program, "serve", "--port", str(port), "--workers", "1"],
        env=environment(data, **variables),
        cwd=Path(data).parent,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            server.url = f"http://127.0.0.1:{port}"
            assert variables.get("PHRASEBOOK_URL", server.url) in server.stdout.readline()
            yield server
        finally:
            server.terminate()
