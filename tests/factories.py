"""A published collection from a few sentences and wordings, with no parsing or mining.

    make_collection(
        papers=[
            ["We heat it in order to dry it.", ("results", "So as to save time, we stop.")],
            ["In order to see, we look."],
        ],
        entries=[family("in order to …", "so as to …", functions=["purpose"]), "we look"],
    )

A paper is a list of sentences, or a dict of `Paper` fields with "sentences". A sentence is its
text, or its section and text. The first entry ranks highest.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from uuid import uuid4

import numpy as np
from django.db import transaction

from phrasebook import embeddings, occurrences
from phrasebook.curation import apply_decisions
from phrasebook.entries import entry_for
from phrasebook.models import Collection, Paper, Run, Sentence, Status, Word, Wording
from phrasebook.wordings import GAP, parts_of, slug_of


def family(*texts, functions=("purpose",), status=Status.PUBLISHED, usefulness=0.9, gap="clause"):
    """Wordings, the best first. `gap` is the kind of all their gaps."""
    return {
        "texts": texts,
        "functions": list(functions),
        "status": status,
        "usefulness": usefulness,
        "gap": gap,
    }


PAPERS = [
    [
        ("introduction", "In this paper, we propose a method for drying seeds."),
        ("method", "We heated the seeds in order to remove the water."),
        ("results", "These results suggest that heat harms the seeds."),
        ("discussion", "The reason for this loss is that the shell cracks."),
    ],
    [
        ("introduction", "In this paper, we describe a survey of river fish."),
        ("method", "In order to count the fish, we used nets."),
        ("results", "On the other hand, the lake held few fish."),
        ("discussion", "These results suggest that the river is clean."),
    ],
    [
        ("introduction", "In this paper, we propose a model of sleep."),
        ("method", "We dimmed the lights so as to help the mice sleep."),
        ("results", "For example, young mice slept longer."),
        ("results", "On the other hand, old mice woke early."),
    ],
]
ENTRIES = [
    family("in order to …", "so as to …", functions=["purpose"], gap="verb"),
    family("in this paper, we propose …", "in this paper, we describe …", functions=["aim"]),
    family("these results suggest that …", functions=["interpretation", "hedging"]),
    family("on the other hand, …", functions=["contrast"]),
    family("the reason for … is that …", functions=["reason"]),
    family("for example, …", functions=["example"]),
]


def make_collection(name="Biology", papers=PAPERS, entries=ENTRIES, public=True, lemmas=None):
    """`lemmas` maps a word form to its lemma and tag; any other word is a noun, its own lemma."""
    collection = Collection.objects.create(name=name, is_public=public)
    for paper in papers:
        add_paper(collection, **(paper if isinstance(paper, dict) else {"sentences": paper}))
    publish(collection, entries, lemmas)
    return collection


def add_paper(collection, sentences, **fields):
    """A paper that readers see after the next `publish`."""
    number = collection.papers.count() + 1
    defaults = {
        "fingerprint": uuid4().hex,
        "title": f"{collection.name} paper {number}",
        "authors": ["A. Author", "B. Author"],
        "year": 2020,
        "url": f"https://example.org/{collection.pk}/{number}",
        "licence": "CC BY 4.0",
    }
    paper = Paper.objects.create(collection=collection, **defaults | fields)
    pairs = [("introduction", each) if isinstance(each, str) else each for each in sentences]
    Sentence.objects.bulk_create(
        Sentence(paper=paper, position=position, section=section, text=text)
        for position, (section, text) in enumerate(pairs)
    )
    return paper


@transaction.atomic
def publish(collection, entries=ENTRIES, lemmas=None):
    """Stand in for mining the collection (again), with `entries` as what the run finds."""
    sentences = list(
        Sentence.objects.filter(paper__collection=collection, is_repeat=False).order_by("pk")
    )
    run = Run.objects.create(
        collection=collection,
        state=Run.State.DONE,
        papers=collection.papers.count(),
        sentences=len(sentences),
    )
    for rank, spec in enumerate(entries):
        spec = family(spec) if isinstance(spec, str) else spec
        wordings = [_wording(run, text, spec, 1 / (rank + 1), sentences) for text in spec["texts"]]
        entry = entry_for(wordings)
        entry.save()
        for wording in wordings:
            wording.entry = entry
        Wording.objects.bulk_create(wordings)
    Word.objects.bulk_create(_words(run, sentences, lemmas or {}))
    run.sections = _sections(run, sentences)
    run.save()
    collection.papers.update(is_published=True)
    apply_decisions(run)
    Collection.objects.filter(pk=collection.pk).update(current_run=run)
    collection.runs.exclude(pk=run.pk).delete()
    collection.raise_revision()
    collection.refresh_from_db()
    return run


def _pattern(text):
    parts = parts_of(text)
    groups = [re.escape(part).join((r"((?<!\w)" if part[0].isalnum() else "(", r"(?!\w))"))
              if part != GAP else "(.+?)" for part in parts]  # fmt: skip
    if parts[0] == GAP:
        groups[0] = "^(.*?)"
    if parts[-1] == GAP:
        groups[-1] = r"(.*?)(?=[,;]|[.?!]?$)"
    return re.compile(r"\s*".join(groups), re.IGNORECASE)


@cache
def _embedding(text):
    return embeddings.pack(embeddings.embed([text])[0])


def _wording(run, text, spec, priority, sentences):
    parts, pattern = parts_of(text), _pattern(text)
    found = [(each, match) for each in sentences if (match := pattern.search(each.text))]
    assert found, f"No sentence holds {text!r}."
    table = np.array([[each.pk, each.paper_id, *np.ravel(match.regs[1:])] for each, match in found])
    fillers = [
        _by_papers((match[at].lower(), each.paper_id) for each, match in found if match[at])
        for at, part in enumerate(parts, 1)
        if part == GAP
    ]
    return Wording(
        run=run,
        slug=slug_of(text),
        text=text,
        family=slug_of(spec["texts"][0]),
        status=spec["status"],
        functions=spec["functions"],
        usefulness=spec["usefulness"],
        priority=priority,
        papers=len({each.paper_id for each, _ in found}),
        sentences=len(found),
        sections=_by_papers((each.section, each.paper_id) for each, _ in found),
        gaps=[{"kind": spec["gap"], "fillers": each.most_common(8)} for each in fillers],
        embedding=_embedding(text),
        packed_occurrences=occurrences.pack(table),
    )


def _by_papers(pairs):
    return Counter(key for key, _paper in dict.fromkeys(pairs))


def _words(run, sentences, lemmas):
    used = [(w, each.paper_id) for each in sentences for w in re.findall(r"\w+", each.text.lower())]
    uses = Counter(word for word, _ in used)
    for word, papers in _by_papers(used).items():
        lemma, tag = lemmas.get(word, (word, "NN"))
        yield Word(run=run, text=word, lemma=lemma, tag=tag, papers=papers, uses=uses[word])


def _sections(run, sentences):
    moves = defaultdict(Counter)
    for wording in run.wordings.order_by("pk"):
        for section, papers in wording.sections.items():
            for function in wording.functions[:1]:
                moves[section][function] = max(moves[section][function], papers)
    sizes = Counter(each.section for each in sentences)
    return {
        section: {
            "papers": papers,
            "sentences": sizes[section],
            "moves": [
                {"function": function, "papers": count, "position": at / len(moves[section])}
                for at, (function, count) in enumerate(moves[section].items())
            ],
        }
        for section, papers in _by_papers((s.section, s.paper_id) for s in sentences).items()
    }
