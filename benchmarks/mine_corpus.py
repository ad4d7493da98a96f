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
from collections import Counter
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
from mining.language_model import model_path
if __name__ == "__main__":
    sentences = open(sys.argv[1], encoding="utf-8").read().splitlines()
    docs = spacy.load(model_path()).pipe(sentences, n_process=2)
    print(f"{len(sentences):,} sentences, {sum(len(doc) for doc in docs):,} tokens")
"""
Paper = dict[str, Any]
_AFTER_ARTICLE = re.compile(r"(?<=\bthe )[a-z]{4,}\b|(?<=\ba )[a-z]{4,}\b")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")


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


def variations(papers: list[Paper], vocabulary: list[str], seed: int) -> Iterator[Paper]:
    """Papers with the same frames about other things, in which no sentence is a repeat.

    Words after an article are drawn anew. A sentence with none has its longest word replaced.
    """
    pick = random.Random(seed).choice

    def vary(sentence: str) -> str:
        varied, count = _AFTER_ARTICLE.subn(lambda _: pick(vocabulary), sentence)
        longest = max(re.findall("[a-z]+", sentence), key=len, default="")
        return varied if count or not longest else sentence.replace(longest, pick(vocabulary), 1)

    for number, paper in enumerate(papers):
        sections = [
            section | {"text": " ".join(map(vary, _SENTENCE_END.split(section["text"])))}
            for section in paper["sections"]
        ]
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
    texts = (section["text"] for paper in papers for section in paper["sections"])
    counts = Counter(word for text in texts for word in _AFTER_ARTICLE.findall(text))
    vocabulary = [word for word, _ in counts.most_common(3000)]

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
            ten = write(scratch / "ten.jsonl", variations(papers[:10], vocabulary, 0))
            report("ten more papers", mine(data, ten))
        if "stock" in parts:
            sentences, script = scratch / "sentences.txt", scratch / "stock.py"
            sentences.write_text(mine(data, corpus, "--dry-run").output, encoding="utf-8")
            script.write_text(STOCK, encoding="utf-8")
            stock = measure(data, script, sentences)
            report("stock spaCy", stock, f"{stock.seconds / cold.seconds:.2f} times the cold run")
        if "ten-times" in parts:
            copies = [
                write(scratch / f"{seed}.jsonl", variations(papers, vocabulary, seed))
                for seed in range(1, 10)
            ]
            large = mine(scratch / "large", corpus, *copies)
            report("ten times", large, f"{large.seconds / cold.seconds:.1f} times the cold run")


if __name__ == "__main__":
    main()
