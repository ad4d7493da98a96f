"""Trains the draft check's judge on books of several sizes, so that it suits any of them."""

import random
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mining.draft_training.fitting import calibrate, examples, fit
from phrasebook.catalogue import catalogue_of
from phrasebook.drafts.counts import count_phrases
from phrasebook.drafts.reference import reference_of
from phrasebook.errors import UserError
from phrasebook.models import Collection

FEWEST_SENTENCES = 100
HELD_OUT = 5  # one sentence in so many of the first lesson sets the rate of false alarms
SMALL_BOOKS = (5, 25)  # papers
SENTENCES_FOR_A_SMALL_BOOK = 2000


class Lesson(NamedTuple):
    collection: Collection
    sentences: list[str]  # clean prose that the collection does not hold


def read_lesson(name: str, prose: Path) -> Lesson:
    collection = Collection.objects.filter(name=name, current_run__isnull=False).first()
    if collection is None:
        raise UserError(f"No collection named {name!r} has been mined. Run mine_corpus first.")
    try:
        sentences = [line for line in prose.read_text("utf-8-sig").splitlines() if line.strip()]
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot read {prose} as UTF-8 text: {error}") from error
    if len(sentences) < FEWEST_SENTENCES:
        raise UserError(f"{prose} needs {FEWEST_SENTENCES} sentences or more, one a line.")
    random.Random(0).shuffle(sentences)
    return Lesson(collection, sentences)


def train(lessons: list[Lesson], path: Path) -> int:
    """Writes the weights, and returns how many planted errors they learnt from."""
    references = [reference_of(catalogue_of([lesson.collection])) for lesson in lessons]
    held_out = len(lessons[0].sentences) // HELD_OUT
    batches = []
    for number, (reference, (collection, sentences)) in enumerate(
        zip(references, lessons, strict=True)
    ):
        sentences = sentences if number else sentences[held_out:]
        batches += examples(reference, sentences, number)
        for size in SMALL_BOOKS:
            papers = collection.papers.order_by("fingerprint")[number * size : (number + 1) * size]
            texts = [
                list(p.sentences.order_by("position").values_list("text", flat=True))
                for p in papers
            ]
            small = replace(reference, counts=count_phrases(texts, reference.vocabulary))
            batches += examples(small, sentences[:SENTENCES_FOR_A_SMALL_BOOK], number)
    weights = calibrate(fit(batches), references[0], lessons[0].sentences[:held_out])
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **{k: v.astype(np.float16) for k, v in weights.items()})
    return sum(int(batch.mends.sum()) for batch in batches)
