"""Time each of the writer's pages and exports against a running site.

python benchmarks/pages.py http://127.0.0.1:8000
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any

import httpx
import lxml.html

Request = tuple[str, dict[str, Any]]  # a path, and what else to pass to `httpx.Client.request`
DRAFT_WORDS = 5000


def links(site: httpx.Client, path: str) -> list[str]:
    """The pages that one page lists beneath its own address."""
    found = lxml.html.fromstring(site.get(path).text).xpath("//main//a/@href")
    return [link for link in dict.fromkeys(found) if link.startswith(path) and link != path]


def get(paths: Iterable[str], **options: Any) -> list[Request]:
    return [(path, options) for path in paths]


def ask(path: str, queries: Iterable[str], **options: Any) -> list[Request]:
    return [(path, {"params": {"q": query}, **options}) for query in queries]


def pages_of(site: httpx.Client, count: int) -> dict[str, list[Request]]:
    book = [json.loads(line) for line in site.get("/export/jsonl/").iter_lines()]
    texts = [entry["text"] for entry in random.Random(0).sample(book, min(count, len(book)))]
    words = [max(text.split(), key=len).strip(",") for text in texts]
    functions = links(site, "/functions/")
    listed = [lxml.html.fromstring(site.get(path).text) for path in functions]
    entries = [page.xpath("//a[@class='headword']/@href")[0] for page in listed]
    codes = "".join(code for page in listed for code in page.xpath("//*[@name='add']/@value")[:5])
    prose = " ".join(sentence for entry in book for sentence in entry["examples"]).split()
    token = {"csrfmiddlewaretoken": site.cookies["csrftoken"]}
    draft = {"draft": " ".join(prose[:DRAFT_WORDS]), **token}
    typed = {"headers": {"HX-Request": "true"}}
    formats = ("csv", "markdown", "print")
    return {
        "home": get(["/"]),
        "search": ask("/search/", texts),
        "search as you type": ask("/search/", [text[: len(text) // 2] for text in texts], **typed),
        "concordance": ask("/corpus/", words),
        "concordance of 'the'": ask("/corpus/", ["the"]),
        "fillers": ask("/corpus/", [f"{word} *" for word in words]),
        "comparison": ask("/corpus/", [f"{word} in | {word} of" for word in words]),
        "entry": get(entries),
        "filling its gaps": get(entries, data={"gap": "our words", **token}, **typed),
        "all its examples": get(f"{path}examples/?page=2" for path in entries),
        "functions": get(["/functions/"]),
        "function": get(functions),
        "section guide": get(links(site, "/sections/")),
        "collection": get(links(site, "/collections/")),
        f"list of {len(codes) // 8}": get([f"/list/{codes}/"]),
        f"draft of {DRAFT_WORDS} words": get(["/draft/"], data=draft),
        **{f"export list, {name}": get([f"/export/{name}/?list={codes}"]) for name in formats},
        **{f"export book, {name}": get([f"/export/{name}/"]) for name in (*formats, "jsonl")},
    }


def milliseconds(site: httpx.Client, request: Request) -> float:
    path, options = request
    start = time.perf_counter()
    site.request("POST" if "data" in options else "GET", path, **options).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time each page and export of a running site.")
    parser.add_argument("url")
    parser.add_argument("--requests", type=int, default=60, help="for each page (default: 60)")
    args = parser.parse_args()
    with httpx.Client(base_url=args.url, timeout=300, trust_env=False) as site:
        print(f"{'page':<26}{'median ms':>10}{'p95 ms':>10}")
        for name, requests in pages_of(site, args.requests).items():
            milliseconds(site, requests[-1])  # The first use of a page compiles its templates.
            count = 3 if name.startswith(("export", "draft")) else args.requests
            times = [milliseconds(site, request) for request in islice(cycle(requests), count)]
            p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
            print(f"{name:<26}{statistics.median(times):>10.1f}{p95:>10.1f}", flush=True)


if __name__ == "__main__":
    main()
