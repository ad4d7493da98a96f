"""Times asking the corpus, from the commonest words to the rarest.

    python benchmarks/concordance.py [QUERY...]

The sentences are those of every collection in PHRASEBOOK_DATA or DATABASE_URL.
"""

import os
import statistics
import sys
import time
from pathlib import Path

import django

QUERIES = [
    *("the", "of the", "of *", "* of *", "the * of the", "the … the", "of the in", "pro*"),
    *("results", "attention", "composed *", "* attention", "results * that", "not only … but"),
    *("on the other hand", "in contrast to/with", "the vs of", "zyzzyva"),
]
REPEATS = 7


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    os.environ.update(DJANGO_SETTINGS_MODULE="phrasebook.settings", OPENBLAS_NUM_THREADS="1")
    django.setup()
    from phrasebook.catalogue import catalogue_of
    from phrasebook.concordance import alternatives, ask, compare
    from phrasebook.models import Collection

    catalogue = catalogue_of(list(Collection.objects.filter(current_run__isnull=False)))
    print(f"{'query':24} {'median ms':>9} {'best ms':>8}  papers")
    for query in sys.argv[1:] or QUERIES:
        pair, times = alternatives(query), []
        for _ in range(REPEATS):
            started = time.perf_counter()
            answer = compare(catalogue, *pair).first if pair else ask(catalogue, query)
            times.append(1000 * (time.perf_counter() - started))
        usage = answer.usage
        papers = f"{'at least ' * usage.is_lower_bound}{usage.papers} of {usage.total_papers}"
        print(f"{query:24} {statistics.median(times):9.1f} {min(times):8.1f}  {papers}")


if __name__ == "__main__":
    main()
