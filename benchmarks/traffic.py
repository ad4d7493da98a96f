"""Mixed traffic from 20 clients against a site on this machine, optionally during a run.

    python benchmarks/traffic.py --port 8000
    python benchmarks/traffic.py --port 8000 --during PAPERS

`--during` mines PAPERS into a private collection named `benchmark`, at the priority of a run that
the admin starts, and stops it at the end. Give it the site's PHRASEBOOK_DATA, and use a copy.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import quote, urlsplit

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
SEEDS = ("purpose", "reason", "result", "contrast", "example", "method", "finding", "limitation")
MIX = {"as you type": 40, "search page": 10, "API": 10, "entry": 25, "function": 10, "home": 5}
WARM_UP = 5  # seconds
Entry = dict[str, str]
Timing = tuple[str, int, float]  # the kind of request, its status (0 for none) and its seconds


def find_entries(port: int) -> list[Entry]:
    entries = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for seed in SEEDS:
            connection.request("GET", f"/api/search?q={seed}&limit=50")
            entries += json.load(connection.getresponse())["results"]
    return entries


def choose_path(kind: str, entries: list[Entry], dice: random.Random) -> str:
    """Queries join the words of two entries, so that few are ever asked twice."""
    entry, other = dice.sample(entries, 2)
    words = entry["text"].replace("…", "").split()[:4] + other["text"].replace("…", "").split()[-1:]
    query = " ".join(words)
    return {
        "as you type": f"/search/?q={quote(query[: dice.randint(2, max(2, len(query)))])}",
        "search page": f"/search/?q={quote(query)}",
        "API": f"/api/search?q={quote(query)}",
        "entry": urlsplit(entry["url"]).path,
        "function": f"/functions/{dice.choice(SEEDS)}/",
        "home": "/",
    }[kind]


def visit(port: int, entries: list[Entry], seed: int, until: float) -> list[Timing]:
    dice, timings = random.Random(seed), []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while time.perf_counter() < until:
            (kind,) = dice.choices(list(MIX), list(MIX.values()))
            path = choose_path(kind, entries, dice)
            headers = {"HX-Request": "true"} if kind == "as you type" else {}
            start = time.perf_counter()
            try:
                connection.request("GET", path, headers=headers)
                response = connection.getresponse()
                response.read()
                status = response.status
            except (OSError, HTTPException):
                connection.close()
                status = 0
            timings.append((kind, status, time.perf_counter() - start))
    return timings


def load(port: int, entries: list[Entry], seeds: range, seconds: float) -> list[Timing]:
    until = time.perf_counter() + seconds
    with ThreadPoolExecutor(len(seeds)) as clients:
        visits = clients.map(lambda seed: visit(port, entries, seed, until), seeds)
        return [timing for timings in visits for timing in timings]


@contextmanager
def mining(papers: str | None) -> Iterator[None]:
    if papers is None:
        yield
        return
    command = [*MANAGE, "mine_corpus", papers, "--collection", "benchmark"]
    nice = ["nice", "-n", "19"] if os.name == "posix" else []
    with subprocess.Popen([*nice, *command], stderr=subprocess.DEVNULL) as run:
        try:
            yield
            if run.poll() is not None:
                sys.exit("The run ended before the traffic did. Give it more papers.")
        finally:
            run.terminate()


def report(timings: list[Timing], seconds: float) -> bool:
    by_kind = defaultdict(list)
    for kind, _, took in timings:
        by_kind[kind].append(1000 * took)
    for kind, times in sorted(by_kind.items()):
        median, p95 = statistics.median(times), sorted(times)[len(times) * 95 // 100]
        print(f"{kind:12} {len(times):6} requests, median {median:4.0f} ms, p95 {p95:4.0f} ms")
    errors = Counter(f"{kind}: {status}" for kind, status, _ in timings if status != 200)
    print(f"{len(timings) / seconds:.0f} requests a second, errors: {dict(errors) or 'none'}")
    return not errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--during", metavar="PAPERS")
    given = parser.parse_args()
    entries = find_entries(given.port)
    if len(entries) < 2:
        sys.exit("The site has no public entries.")
    with mining(given.during):
        load(given.port, entries, range(given.clients, 2 * given.clients), WARM_UP)
        start = time.perf_counter()
        timings = load(given.port, entries, range(given.clients), given.seconds)
        seconds = time.perf_counter() - start
    sys.exit(0 if report(timings, seconds) else 1)


if __name__ == "__main__":
    main()
