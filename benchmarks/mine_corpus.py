"""Time and memory of `mine_corpus`, from files to a published book.

    python benchmarks/mine_corpus.py CORPUS.jsonl.gz [--stock] [--again] [--add-ten] [--ten-times]

A cold run is always measured, in a data folder of its own. With no flag, so is all the rest.
Memory is the peak, over all of a command's processes together, of their proportional set size
(where the system has none, their resident size).
"""

import argparse
import gzip
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]
PARTS = {
    "stock": "parse the same sentences with stock spaCy and n_process=2",
    "again": "mine again with cached parses",
    "add-ten": "add ten generated papers",
    "ten-times": "a cold run on ten times the sentences",
}
# In a file of its own, since spaCy's processes import the main module where they are spawned.
STOCK = """
import sys, spacy
from mining.text.language_model import model_path
if __name__ == "__main__":
    sentences = open(sys.argv[1], encoding="utf-8").read().splitlines()
    docs = spacy.load(model_path()).pipe(sentences, n_process=2)
    print(f"{len(sentences):,} sentences, {sum(len(doc) for doc in docs):,} tokens")
"""
Paper = dict[str, Any]
_WORD = re.compile(r"\b[a-z]{4,}\b")
_FRAME_WORDS = 30  # The commonest stay: that, with, which...


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    output: str


def measure(data: Path, *arguments: object) -> Cost:
    environment = os.environ | {"PHRASEBOOK_DATA": str(data), "PYTHONPATH": str(ROOT)}
    for shared in ("DATABASE_URL", "REDIS_URL"):
        environment.pop(shared, None)
    peak, start = 0, time.perf_counter()
    with tempfile.TemporaryFile() as output:
        command = [sys.executable, *map(str, arguments)]
        process = psutil.Popen(command, env=environment, stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [each.memory_full_info() for each in [process, *process.children(True)]]
                peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.5)
        seconds = time.perf_counter() - start
        if process.returncode:
            sys.exit(f"Failed: {' '.join(command)}")
        output.seek(0)
        return Cost(seconds, peak / 1e9, output.read().decode())


def mine(data: Path, *arguments: object) -> Cost:
    return measure(data, ROOT / "manage.py", "mine_corpus", "--collection", "bench", *arguments)


def report(work: str, cost: Cost, comparison: str = "") -> None:
    summary = cost.output.splitlines()[-1]
    print(f"{work:<22}{cost.seconds:7.1f} s{cost.gigabytes:6.2f} GB  {summary}  {comparison}")
    sys.stdout.flush()


def stand_ins(papers: list[Paper]) -> dict[str, list[str]]:
    """For each content word, others of its ending (so mostly of its class), as often as used."""
    texts = (section["text"] for paper in papers for section in paper["sections"])
    counts = Counter(word for text in texts for word in _WORD.findall(text))
    by_ending: dict[str, list[str]] = defaultdict(list)
    for word, count in counts.most_common()[_FRAME_WORDS:]:
        by_ending[word[-2:]] += [word] * count
    return {word: alike for alike in by_ending.values() for word in set(alike)}


def variations(papers: list[Paper], alike: dict[str, list[str]], seed: int) -> Iterator[Paper]:
    """Papers with the same grammar and other content words, so that few sentences repeat."""
    pick = random.Random(seed).choice

    def vary(word: re.Match[str]) -> str:
        return pick(alike.get(word[0], [word[0]]))

    for number, paper in enumerate(papers):
        sections = [each | {"text": _WORD.sub(vary, each["text"])} for each in paper["sections"]]
        yield {"id": f"{seed}-{number}", "title": f"Paper {seed}-{number}", "sections": sections}


def write(path: Path, papers: Iterable[Paper]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(paper) + "\n" for paper in papers)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, help="JSON Lines, gzipped or not")
    parser.add_argument("--cold", action="store_true", help="the cold run alone")
    for name, meaning in PARTS.items():
        parser.add_argument(
            f"--{name}", action="append_const", const=name, dest="parts", help=meaning
        )
    options = parser.parse_args()
    parts = options.parts or ([] if options.cold else PARTS)
    corpus = options.corpus.resolve()
    with (gzip.open if corpus.suffix == ".gz" else open)(corpus, "rt", encoding="utf-8") as lines:
        papers = [json.loads(line) for line in lines if line.strip()]
    alike = stand_ins(papers)

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # Downloads and numba's compiling happen once in an installation's life.
        mine(scratch / "first-use", write(scratch / "few.jsonl", papers[:20]))
        data = scratch / "data"
        cold = mine(data, corpus)
        report("cold", cold)
        if "again" in parts:
            report("again", mine(data, corpus))
        if "add-ten" in parts:
            ten = write(scratch / "ten.jsonl", variations(papers[:10], alike, 0))
            report("ten more papers", mine(data, ten))
        if "stock" in parts:
            sentences, script = scratch / "sentences.txt", scratch / "stock.py"
            sentences.write_text(mine(data, corpus, "--dry-run").output, encoding="utf-8")
            script.write_text(STOCK, encoding="utf-8")
            stock = measure(data, script, sentences)
            report("stock spaCy", stock, f"{stock.seconds / cold.seconds:.2f} times the cold run")
        if "ten-times" in parts:
            copies = [
                write(scratch / f"{seed}.jsonl", variations(papers, alike, seed))
                for seed in range(1, 10)
            ]
            large = mine(scratch / "large", corpus, *copies)
            report("ten times", large, f"{large.seconds / cold.seconds:.1f} times the cold run")


if __name__ == "__main__":
    main()
