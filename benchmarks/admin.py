"""Time the curators' pages and acts on a generated book: python benchmarks/admin.py [ENTRIES]

The book goes into a temporary SQLite database. A tenth of its entries have decisions.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import django
import numpy as np

if TYPE_CHECKING:
    from phrasebook.models import Collection


def generate(size: int) -> "Collection":
    from phrasebook import occurrences
    from phrasebook.entries import entry_for
    from phrasebook.functions import FUNCTIONS
    from phrasebook.models import Collection, Entry, Run, Sentence, Wording

    chance = random.Random(0)
    collection = Collection.objects.create(name="Generated")
    paper = collection.papers.create(title="A paper", is_published=True)
    sentences = Sentence.objects.bulk_create(
        Sentence(paper=paper, position=at, section="method", text=f"We note that {at} is a number.")
        for at in range(1000)
    )
    collection.current_run = run = Run.objects.create(collection=collection, state="done")
    collection.save()
    for start in range(0, size, 5000):
        families = []
        for number in range(start, min(start + 5000, size)):
            rows = [[each.pk, paper.pk, 0, 12, 13, 20] for each in chance.sample(sentences, 10)]
            shared = {
                "run": run,
                "family": f"we-note-{number}",
                "status": chance.choice(["published", "queued"]),
                "functions": chance.sample(list(FUNCTIONS), 2),
                "usefulness": chance.random(),
                "priority": chance.random(),
                "papers": 1,
                "sentences": len(rows),
                "embedding": bytes(768),
                "packed_occurrences": occurrences.pack(np.array(rows)),
            }
            families.append(
                [
                    Wording(slug=f"we-{verb}-{number}", text=f"we {verb} {number} …", **shared)
                    for verb in ("note", "see")
                ]
            )
        entries = Entry.objects.bulk_create(map(entry_for, families))
        for entry, family in zip(entries, families, strict=True):
            for wording in family:
                wording.entry = entry
        Wording.objects.bulk_create(wording for family in families for wording in family)
    return collection


def report(name: str, work: Callable[[], object], times: int = 5) -> None:
    walls, cpus = [], []
    for _ in range(times):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    print(f"{name:44}{statistics.median(walls) * 1e3:10.0f}{statistics.median(cpus) * 1e3:10.0f}")


def measure(size: int) -> None:
    from django.contrib.auth.models import User
    from django.db import connection, transaction
    from django.test import Client

    from phrasebook.commands import prepare_database
    from phrasebook.curation import apply_decisions
    from phrasebook.curation.editing import editing, undo

    prepare_database()
    with transaction.atomic():
        collection = generate(size)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("bench"))
    slugs = (f"we-note-{number}" for number in range(size))

    def hide(count: int) -> None:
        with editing(collection, "bench") as edit:
            edit.set_status([next(slugs) for _ in range(count)], "hidden")

    def get(path: str) -> None:
        if client.get(f"/admin/phrasebook/{path}").status_code != 200:
            raise SystemExit(f"{path} failed")

    print(f"{f'{size:,} entries, medians':44}{'wall ms':>10}{'CPU ms':>10}")
    batch = min(1000, size // 10)
    report(f"hide {batch:,} entries", partial(hide, batch), size // 10 // batch)
    report("hide one entry", partial(hide, 1))
    changes = iter(collection.changes.order_by("-pk"))
    report("undo that", lambda: undo(next(changes), "bench"))
    for path in (
        "entry/",
        f"entry/?p={max(size // 200, 1)}",
        "entry/?status__exact=queued",
        "entry/?function=hedging",
        "entry/?review=unchecked",
        "entry/?review=flagged",
        "entry/?q=see+123",
        "entry/?o=-4",
        "entry/review/",
        "entry/review/?pile=unchecked",
        f"entry/{collection.pk}/we-note-7/change/",
        "change/",
        "entry/export/",
    ):
        report(path, partial(get, path))
    publish = transaction.atomic(partial(apply_decisions, collection.runs.get()))
    report(f"apply {collection.decisions.count():,} decisions again", publish, 1)
    connection.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entries", type=int, nargs="?", default=100_000)
    entries = parser.parse_args().entries
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(PHRASEBOOK_DATA=folder, DJANGO_SETTINGS_MODULE="phrasebook.settings")
        django.setup()
        measure(max(entries, 200))
