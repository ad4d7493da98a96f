"""Time unseen searches of every kind on a mined book, in this process and through HTTP.

    python benchmarks/search.py DATA_FOLDER [--times 10]

It works on a temporary copy of the folder's SQLite database. `--times` multiplies the entries and
the word forms, by putting other words of the corpus into them; the sentences stay as they are.
"""

import argparse
import copy
import os
import random
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import django

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
DATABASE = "phrasebook.sqlite3"
Queries = list[tuple[str, str]]  # the kind, and the text


def multiply(times: int, dice: random.Random) -> None:
    from phrasebook.models import Collection, Entry, Status, Word, Wording

    for run in filter(None, (each.current_run for each in Collection.objects.all())):
        words = list(run.words.all())
        common = [word.text for word in words if word.papers > 2 and word.text.isalpha()]
        published = run.entries.filter(status=Status.PUBLISHED).prefetch_related("wordings")
        families = [(entry, list(entry.wordings.all())) for entry in published]
        for number in range(1, times):
            rare = [Word(run=run, text=f"{w.text}x{number}", papers=1, uses=1) for w in words]
            Word.objects.bulk_create(rare, ignore_conflicts=True)
            entries, wordings = [], []
            for entry, family in families:
                extra = dice.choice(common)
                entries.append(_copied(entry, number, extra))
                for wording in family:
                    wordings.append(_copied(wording, number, extra))
                    wordings[-1].entry = entries[-1]
            Entry.objects.bulk_create(entries)
            Wording.objects.bulk_create(wordings)


def _copied(row: Any, number: int, extra: str) -> Any:
    row = copy.copy(row)
    row.pk, row.slug, row.text = None, f"{row.slug}--{number}", f"{row.text} {extra}"
    return row


def make_queries(texts: list[str], count: int, dice: random.Random) -> Queries:
    """From the book's own wordings and the glossary, so that hardly any is asked twice."""
    from phrasebook.search import meanings

    phrases = [words for text in texts if len(words := text.replace("…", " ").split()) > 1]

    def asked(source: list[meanings.Meaning], languages: tuple[str, ...]) -> str:
        return dice.choice(dice.choice(source).asked_as[dice.choice(languages)])

    def changed(change: Callable[[str], str]) -> str:
        words = list(dice.choice(phrases))
        at = dice.randrange(len(words))
        words[at] = change(words[at])
        return " ".join(words)

    def mistyped(word: str) -> str:
        at = dice.randrange(len(word))
        return word[:at] + dice.choice("aeinst") + word[at + 1 :]

    makers: dict[str, Callable[[], str]] = {
        "function": lambda: asked(meanings.function_meanings(), ("en",)),
        "intent": lambda: (
            f"{asked(meanings.intent_meanings(), ('en',))} {dice.choice(phrases)[-1]}"
        ),
        "keywords": lambda: " ".join(dice.sample(dice.choice(phrases), 2)),
        "as you type": lambda: " ".join(dice.choice(phrases))[: dice.randint(1, 20)],
        "gap": lambda: changed(lambda word: "*"),
        "typo": lambda: changed(mistyped),
        "learner's error": lambda: changed(lambda word: f"{word} {dice.choice(['of', 'the'])}"),
        "other language": lambda: asked(meanings.glossary_meanings(), meanings.LANGUAGES),
    }
    return [(kind, make()) for _ in range(count) for kind, make in makers.items()]


def report(
    title: str, queries: Queries, ask: Callable[[str], object], clock: Callable[[], float]
) -> None:
    seconds = defaultdict(list)
    for kind, text in queries:
        start = clock()
        ask(text)
        seconds[kind].append(clock() - start)
    seconds["all"] = [each for times in seconds.values() for each in times]
    print(f"{title:20} {'median':>8} {'p95':>8}")
    for kind, times in seconds.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"  {kind:18} {1000 * median:8.1f} {1000 * p95:8.1f}")


@contextmanager
def served() -> Iterator[Callable[[str], object]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def ask(text: str) -> None:
        connection.request("GET", f"/api/search?{urlencode({'q': text})}")
        with connection.getresponse() as response:
            response.read()
            if response.status != 200:
                sys.exit(f"{text!r} was answered with {response.status}.")

    command = [*MANAGE, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, closing(connection):
        try:
            if not (server.stdout and server.stdout.readline()):
                sys.exit("The server did not start.")
            ask("warm up")
            yield ask
        finally:
            server.terminate()


def measure(times: int, count: int) -> None:
    from phrasebook.catalogue import Catalogue, catalogue_of
    from phrasebook.commands import prepare_database
    from phrasebook.curation.editing import editing
    from phrasebook.models import Collection
    from phrasebook.search import search, warm

    def load(label: str) -> Catalogue:
        start = time.process_time()
        catalogue = catalogue_of(list(Collection.objects.filter(current_run__isnull=False)))
        warm(catalogue)
        print(f"{label}: {time.process_time() - start:.2f} s of CPU")
        return catalogue

    prepare_database()
    Collection.objects.update(is_public=True)
    dice = random.Random(0)
    multiply(times, dice)
    before = load("First load")
    if not before.listings:
        sys.exit("That folder holds no published entry. Mine a corpus into it first.")
    collection = Collection.objects.get(current_run__entries=before.listings[0].entry_ids[0])
    with editing(collection, "benchmark") as edit:
        edit.add("as the benchmark shows", ["finding"])
    catalogue = load("Reload after a curator's decision")
    texts = [variant.text for listing in catalogue.listings for variant in listing.variants]
    print(f"{len(catalogue.listings):,} entries, {len(texts):,} wordings")
    queries = make_queries(texts, count, dice)
    report("CPU, ms", queries, lambda text: search(catalogue, text), time.process_time)
    with served() as ask:
        report("Through HTTP, ms", queries, ask, time.perf_counter)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a PHRASEBOOK_DATA folder")
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--queries", type=int, default=100, help="of each kind")
    arguments = parser.parse_args()
    if not (arguments.folder / DATABASE).is_file():
        parser.error(f"{arguments.folder} holds no {DATABASE}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with (
            closing(sqlite3.connect(arguments.folder / DATABASE)) as original,
            closing(sqlite3.connect(Path(folder, DATABASE))) as duplicate,
        ):
            original.backup(duplicate)
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            PHRASEBOOK_DATA=folder,
            DJANGO_SETTINGS_MODULE="phrasebook.settings",
            OPENBLAS_NUM_THREADS="1",
        )
        sys.path.insert(0, str(ROOT))
        django.setup()
        measure(arguments.times, arguments.queries)


if __name__ == "__main__":
    main()
