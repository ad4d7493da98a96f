"""From a corpus to a book: entries with their evidence, ready to publish."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mining.book import usage
from mining.book.baselines import baseline_families
from mining.book.best import best_families
from mining.book.evidence import Evidence, gather
from mining.book.examples import sentence_flaws
from mining.book.families import Family
from mining.book.moves import section_guides
from mining.book.signatures import Terms
from mining.data import DATA
from mining.kernels import in_blocks
from mining.options import Options
from mining.patterns.candidates import Candidates
from mining.patterns.matching import Matcher
from mining.patterns.phrasing import edges_written, fitting
from mining.patterns.shapes import shapes_of
from mining.ranking.features import Measurer
from mining.ranking.judging import Choice, function_slugs
from mining.text.corpus import Corpus
from mining.text.lexicon import build_lexicon
from mining.text.trees import Nodes
from phrasebook.errors import UserError

FEWEST_SENTENCES = 20


@dataclass
class MinedEntry:
    wordings: list[tuple[Choice, Evidence]]  # the best first
    is_published: bool
    functions: list[str]
    priority: float


@dataclass
class Book:
    entries: list[MinedEntry]
    patterns: int
    words: list[usage.WordRow]
    collocations: dict[str, usage.Partners]
    sections: dict[str, Any]


def choose(
    corpus: Corpus, options: Options, on_stage: Callable[[str], None], weights: Path = DATA
) -> tuple[list[Family], Candidates, Measurer]:
    """The method's families of wordings, still without their evidence."""
    if len(corpus.texts) < FEWEST_SENTENCES:
        raise UserError(
            f"The corpus is too small to mine: it has {len(corpus.texts)} sentences, and needs "
            f"at least {FEWEST_SENTENCES}. Add more papers."
        )
    on_stage("Finding patterns")
    measurer = Measurer(Matcher(corpus, options.method), build_lexicon(corpus))
    if options.method == "best":
        return *best_families(measurer, options, on_stage, weights), measurer
    return *baseline_families(measurer, options, weights), measurer


def compile_book(corpus: Corpus, options: Options, on_stage: Callable[[str], None]) -> Book:
    families, candidates, measurer = choose(corpus, options, on_stage)
    if not any(family.is_published for family in families):
        raise UserError(
            "The corpus is too small to mine: no expression is frequent enough. "
            "Add more papers, or lower --min-support."
        )
    on_stage("Choosing examples")
    evidence = _evidence(measurer, [choice for family in families for choice in family.members])
    priorities = _priorities(families, len(corpus.paper_ids))
    entries = [
        MinedEntry(
            [(choice, evidence[choice]) for choice in family.members],
            family.is_published,
            function_slugs(family.functions),
            priority,
        )
        for family, priority in zip(families, priorities, strict=True)
    ]
    entries.sort(key=lambda entry: (-entry.priority, entry.wordings[0][0].text))
    sentences: dict[str, list[Nodes]] = defaultdict(list)
    for entry in entries:
        if entry.is_published:
            uses = np.concatenate([its.sentences for _, its in entry.wordings])
            sentences[entry.functions[0]].append(uses)
    return Book(
        entries,
        candidates.patterns,
        usage.word_rows(corpus, measurer.lexicon),
        usage.collocations(corpus),
        section_guides(corpus, sentences),
    )


def _evidence(measurer: Measurer, choices: list[Choice]) -> dict[Choice, Evidence]:
    corpus, matcher = measurer.corpus, measurer.matcher
    flaws = sentence_flaws(corpus, measurer.lexicon)

    def gather_block(block: list[Choice]) -> list[Evidence]:
        matches = matcher.find(shapes_of(corpus, [choice.terms for choice in block]))
        edges = edges_written([choice.text for choice in block])
        return gather(fitting(matches, edges), edges, flaws)

    sizes = np.array([4 * choice.sentences for choice in choices])
    return dict(zip(choices, in_blocks(gather_block, choices, sizes), strict=True))


def _priorities(families: list[Family], papers: int) -> list[float]:
    """Each further entry of a function that begins the same way stands lower in its list."""
    priorities = [_priority(family, papers) for family in families]
    earlier: Counter[tuple[int, Terms]] = Counter()
    for at in sorted(range(len(families)), key=lambda at: -priorities[at]):
        if families[at].theme:
            key = int(families[at].functions.argmax()), families[at].theme
            priorities[at] /= 1 + 0.3 * math.sqrt(earlier[key])
            earlier[key] += 1
    return [round(priority, 5) for priority in priorities]


def _priority(family: Family, papers: int) -> float:
    """What a writer most likely wants: surely good, plainly of its function, and much used."""
    best = family.members[0]
    share = sum(choice.papers / (papers + 20) + choice.currency for choice in family.members)
    use = math.log1p(300 * min(share, 0.5))
    length = min(len(best.terms), 4) ** 0.35  # A frame helps more than a word does.
    return use * length * best.usefulness**6 * float(family.functions.max())
