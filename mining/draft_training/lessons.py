"""Trains the draft check's judge on books of several sizes, so that it suits any of them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mining.draft_training.adjusting import DOUBTFUL, adjust, mendings, on_other_topics, read_errors
from mining.draft_training.fitting import Examples, calibrate, examples, fit
from phrasebook.catalogue import catalogue_of
from phrasebook.drafts.counts import count_phrases
from phrasebook.drafts.judge import Weights, log_odds
from phrasebook.drafts.ngrams import Floats
from phrasebook.drafts.reference import Reference, reference_of
from phrasebook.errors import UserError
from phrasebook.models import Collection

FEWEST_SENTENCES = 100
HELD_OUT = 4  # the last of so many parts of the first lesson sets the rate of false alarms
SMALL_BOOKS = (4, 25)  # papers
SENTENCES_FOR_A_SMALL_BOOK = 1500


class Lesson(NamedTuple):
    collection: Collection
    reference: Reference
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
    return Lesson(collection, reference_of(catalogue_of([collection])), sentences)


def train(lessons: list[Lesson], path: Path) -> int:
    """Writes the weights, and returns how many planted errors they learnt from."""
    first = lessons[0]
    cut = len(first.sentences) - len(first.sentences) // HELD_OUT
    lessons = [first._replace(sentences=first.sentences[:cut]), *lessons[1:]]
    batches = [batch for seed, each in enumerate(lessons) for batch in _examples(each, seed)]
    weights = _adjusted(fit(batches), lessons, batches)
    weights = calibrate(weights, first.reference, first.sentences[cut:])
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **{k: v.astype(np.float16) for k, v in weights.items()})
    return sum(int(batch.mends.sum()) for batch in batches)


def _examples(lesson: Lesson, seed: int) -> Iterator[Examples]:
    collection, reference, sentences = lesson
    yield from examples(reference, sentences, seed)
    for size in SMALL_BOOKS:
        papers = collection.papers.order_by("fingerprint")[seed * size : (seed + 1) * size]
        texts = [[each.text for each in paper.sentences.order_by("position")] for paper in papers]
        small = replace(reference, counts=count_phrases(texts, reference.vocabulary))
        if texts:
            step = len(sentences) // SENTENCES_FOR_A_SMALL_BOOK + 1
            yield from examples(small, sentences[::step], seed)


def _written(lesson: Lesson) -> Floats:
    errors = read_errors()
    errors += on_other_topics(lesson.reference, errors, lesson.sentences[::5])
    return mendings(lesson.reference, errors)


def _adjusted(weights: Weights, lessons: list[Lesson], batches: list[Examples]) -> Weights:
    right = np.vstack([_written(lesson) for lesson in lessons])
    clean = (batch.features.astype(np.float32) for batch in batches if not batch.mends.any())
    return adjust(weights, right, np.vstack([c[log_odds(weights, c) > DOUBTFUL] for c in clean]))
