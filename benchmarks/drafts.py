"""Measures the draft check: planted errors found, false alarms in clean prose, and time.

    python benchmarks/drafts.py ERRORS.tsv CLEAN.txt [--collection NAME] [--show]

Each line of ERRORS.tsv is a sentence with one error, a tab, and the sentence corrected. The book
is the one in PHRASEBOOK_DATA. CLEAN.txt should be published prose from another field.
"""

import argparse
import os
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import django
from rapidfuzz.distance import Postfix, Prefix

if TYPE_CHECKING:
    from phrasebook.drafts import Report

WORDS_IN_A_DRAFT = 5000

Check = Callable[[str], "Report"]


def measure_recall(check: Check, path: Path, show: bool) -> None:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    pairs = [line.split("\t")[:2] for line in lines if "\t" in line]
    found = mended = 0
    for wrong, right in pairs:
        start = int(Prefix.similarity(wrong, right))
        end = len(wrong) - int(Postfix.similarity(wrong[start:], right[start:]))
        marks = check(wrong).corrections
        marks = [mark for mark in marks if mark.start <= end and start <= mark.end + 1]
        results = [wrong[: mark.start] + mark.suggestion + wrong[mark.end :] for mark in marks]
        found += bool(marks)
        mended += right in results
        if show and right not in results:
            print(f"  {wrong} -> {results[0] if results else 'missed'}")
    print(f"errors marked: {found} of {len(pairs)} ({found / len(pairs):.0%})")
    print(f"mended exactly as given: {mended} ({mended / len(pairs):.0%})")


def measure_false_alarms(check: Check, path: Path, show: bool) -> None:
    pieces = re.findall(r"\S+\s*", path.read_text(encoding="utf-8-sig"))
    alarms = words = 0
    seconds, cpu_seconds = [], []
    for first in range(0, len(pieces), WORDS_IN_A_DRAFT):
        text = "".join(pieces[first : first + WORDS_IN_A_DRAFT])
        started, cpu_started = time.perf_counter(), time.process_time()
        report = check(text)
        seconds.append(time.perf_counter() - started)
        cpu_seconds.append(time.process_time() - cpu_started)
        alarms += len(report.corrections)
        words += report.words
        for mark in report.corrections if show else ():
            context = " ".join(text[max(0, mark.start - 30) : mark.end + 30].split())
            print(f"  {mark.text!r} -> {mark.suggestion!r}: {context}")
    print(f"false alarms: {alarms} in {words:,} words ({1000 * alarms / words:.2f} in 1,000)")
    print(f"slowest {WORDS_IN_A_DRAFT:,} words: {max(seconds):.2f} s, CPU {max(cpu_seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("errors", type=Path)
    parser.add_argument("clean", type=Path)
    parser.add_argument("--collection", help="the default is all of them")
    parser.add_argument("--show", action="store_true", help="list the misses and false alarms")
    arguments = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    os.environ.update(DJANGO_SETTINGS_MODULE="phrasebook.settings", OPENBLAS_NUM_THREADS="1")
    django.setup()
    from phrasebook.catalogue import catalogue_of
    from phrasebook.drafts import check_draft, warm
    from phrasebook.models import Collection

    collections = Collection.objects.filter(current_run__isnull=False)
    if arguments.collection:
        collections = collections.filter(name=arguments.collection)
    if not collections:
        parser.error("PHRASEBOOK_DATA holds no such mined collection")
    catalogue = catalogue_of(list(collections))
    started = time.process_time()
    warm(catalogue)
    print(f"loading {catalogue.papers} papers' counts: CPU {time.process_time() - started:.2f} s")
    check = partial(check_draft, catalogue)
    measure_recall(check, arguments.errors, arguments.show)
    measure_false_alarms(check, arguments.clean, arguments.show)


if __name__ == "__main__":
    main()
