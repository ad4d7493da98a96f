"""Time `manage.py --help`, and `serve` from its launch to its first page and first search.

PHRASEBOOK_DATA=FOLDER python benchmarks/startup.py
"""

import argparse
import socket
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
PATIENCE = 60  # seconds
fetch = build_opener(ProxyHandler({})).open


def time_help() -> float:
    start = time.perf_counter()
    subprocess.run([*MANAGE, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def time_serve() -> tuple[float, float]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    start = time.perf_counter()
    with subprocess.Popen(
        [*MANAGE, "serve", "--port", str(port)], stdout=subprocess.PIPE
    ) as server:
        try:
            if not (server.stdout and server.stdout.readline()):
                sys.exit("The server did not start.")
            fetch(f"http://127.0.0.1:{port}/", timeout=PATIENCE).read()
            page = time.perf_counter() - start
            fetch(f"http://127.0.0.1:{port}/api/search?q=say+why", timeout=PATIENCE).read()
            return page, time.perf_counter() - start
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=5)
    rounds = [(time_help(), *time_serve()) for _ in range(parser.parse_args().repeat)]
    labels = ("manage.py --help", "serve, to the first page", "serve, to the first search")
    for label, times in zip(labels, zip(*rounds, strict=True), strict=True):
        print(f"{label:28} median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    main()
