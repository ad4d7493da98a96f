"""Made-up papers that share their frames and little else, few enough to mine in a test."""

import json
import random
from io import StringIO

from django.core.management import call_command

_FRAMES = {
    "Introduction": [
        "In this paper, we describe {} for {}.",
        "Little is known about {} in {}.",
        "It is well known that {} affects {}.",
        "In recent years, {} has replaced {}.",
        "To the best of our knowledge, {} never harms {}.",
    ],
    "Methods": [
        "We heated {} in order to protect {}.",
        "As shown in Figure 2, {} covers {}.",
        "For example, {} supports {}.",
        "We measured {} with respect to {}.",
        "In addition, {} was compared with {}.",
    ],
    "Discussion": [
        "These results suggest that {} weakens {}.",
        "On the other hand, {} attracts {}.",
        "The reason for {} is that {} breaks.",
        "It is worth noting that {} hides {}.",
        "As a result, {} feeds {}.",
        "We can conclude that {} changes {}.",
        "It remains to be seen whether {} needs {}.",
        "In contrast, {} follows {}.",
    ],
}
_ADJECTIVES = [
    "red",
    "dry",
    "cold",
    "thin",
    "soft",
    "dark",
    "wild",
    "young",
    "heavy",
    "smooth",
    "bitter",
    "narrow",
    "hollow",
    "pale",
]
_NOUNS = [
    "acid",
    "alloy",
    "bark",
    "beetle",
    "brick",
    "cable",
    "canal",
    "cell",
    "clay",
    "coral",
    "crystal",
    "dune",
    "engine",
    "fern",
    "fibre",
    "flame",
    "fossil",
    "frog",
    "glacier",
    "grain",
    "harbour",
    "kelp",
    "lake",
    "leaf",
    "lens",
    "magnet",
    "marsh",
    "membrane",
    "moss",
    "moth",
    "nerve",
    "oak",
    "orbit",
    "pipe",
    "pollen",
    "quartz",
    "reef",
    "resin",
    "river",
    "rope",
    "salt",
    "seed",
    "shell",
    "spider",
    "sponge",
    "stone",
    "valve",
    "wheat",
    "wire",
    "yeast",
]


def sections_of(number):
    pick = random.Random(number).choice

    def thing():
        return f"the {pick(_ADJECTIVES)} {pick(_NOUNS)}"

    return {
        heading: [frame.format(thing(), thing()) for frame in frames]
        for heading, frames in _FRAMES.items()
    }


def sentences_of(number):
    return [sentence for section in sections_of(number).values() for sentence in section]


def record(number, sentences=None, **fields):
    """A line of a corpus file. `sentences` replace the paper's own."""
    sections = sections_of(number) if sentences is None else {"Introduction": sentences}
    return {
        "id": f"p{number}",
        "title": f"Paper {number}",
        "sections": [{"heading": key, "text": " ".join(text)} for key, text in sections.items()],
    } | fields


def jsonl(papers):
    """`papers` are numbers or records."""
    records = [record(paper) if isinstance(paper, int) else paper for paper in papers]
    return "".join(json.dumps(each) + "\n" for each in records).encode()


def write_shelf(path, papers=range(20)):
    path.write_bytes(jsonl(papers))
    return path


def mine(*arguments, collection="Shelf", command="mine_corpus"):
    """Run the command, and give what it printed on standard output and standard error."""
    out, err = StringIO(), StringIO()
    named = ["--collection", collection] if collection else []
    call_command(command, *map(str, arguments), *named, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def book_of(collection):
    """All that a run published, without the ids that differ between databases."""
    collection.refresh_from_db()
    run = collection.current_run
    texts = dict(collection.papers.values_list("sentences", "sentences__text"))
    return [
        list(run.entries.order_by("slug").values_list("text", "status", "functions", "priority")),
        [
            (each.text, each.family, each.gaps, [texts[pk] for pk in each.occurrences[:, 0]])
            for each in run.wordings.order_by("slug")
        ],
    ]
