"""A run's phrase counts: made when it is published, and loaded by the site."""

import io
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from phrasebook.drafts import ngrams
from phrasebook.drafts.grammar import class_of
from phrasebook.drafts.ngrams import Ngrams, Table
from phrasebook.drafts.tokens import STOP, tokenise
from phrasebook.models import PhraseCounts, Run, Sentence, Word
from phrasebook.vocabulary import Vocabulary, WordForm


class Counts(NamedTuple):
    words: Ngrams
    # With each open-class word as its tag, which tells grammar from topic: `in order to VB`.
    classes: Ngrams


def store_phrase_counts(run: Run, texts: Iterable[str], paper_ids: Iterable[int]) -> None:
    """Takes the sentences that are not repeats, and each one's paper, once the words are stored."""
    arrays = {}
    for name, counted in _count_run(run.pk, zip(paper_ids, texts, strict=True))._asdict().items():
        arrays[name] = np.frombuffer("\n".join(counted.tokens).encode(), np.uint8)
        for order, table in enumerate(counted.tables, 1):
            arrays |= {f"{name}{order}{field}": each for field, each in table._asdict().items()}
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    PhraseCounts.objects.update_or_create(run=run, defaults={"packed": packed.getvalue()})


def load_counts(run_ids: Iterable[int]) -> Counts:
    parts = [_load(run_id) for run_id in run_ids] or [count_phrases([], Vocabulary({}))]
    return Counts(ngrams.merge([p.words for p in parts]), ngrams.merge([p.classes for p in parts]))


def _load(run_id: int) -> Counts:
    stored = PhraseCounts.objects.filter(run=run_id).first()
    if stored is None:  # as after a paper's removal, until the next run
        sentences = Sentence.objects.filter(
            paper__collection__runs=run_id, paper__is_published=True, is_repeat=False
        )
        return _count_run(run_id, sentences.values_list("paper", "text").iterator())
    arrays = np.load(io.BytesIO(stored.packed))
    return Counts._make(
        Ngrams(
            arrays[name].tobytes().decode().split("\n"),
            [
                Table._make(arrays[f"{name}{n}{field}"] for field in Table._fields)
                for n in ngrams.ORDERS
            ],
        )
        for name in Counts._fields
    )


def _count_run(run_id: int, sentences: Iterable[tuple[int, str]]) -> Counts:
    papers = defaultdict(list)
    for paper_id, text in sentences:
        papers[paper_id].append(text)
    rows = Word.objects.filter(run=run_id).values_list("text", *WordForm._fields)
    return count_phrases(papers.values(), Vocabulary({row[0]: WordForm(*row[1:]) for row in rows}))


def count_phrases(papers: Iterable[list[str]], vocabulary: Vocabulary) -> Counts:
    tokens, streams = _number_tokens(papers)
    uses = np.bincount(np.concatenate([np.empty(0, np.int32), *streams]), minlength=len(tokens))
    kept = np.argsort(-uses, kind="stable")[: min(ngrams.MOST_TOKENS, np.count_nonzero(uses > 1))]
    word_ids = np.zeros(len(tokens), np.uint16)
    word_ids[kept] = np.arange(1, len(kept) + 1)
    classes = [class_of(token, vocabulary) for token in tokens]
    names = ["", *sorted(set(classes))]
    class_ids = Ngrams(names, []).encode(classes)
    return Counts(
        ngrams.count(["", *(tokens[at] for at in kept)], [word_ids[s] for s in streams], 2),
        ngrams.count(names, [class_ids[stream] for stream in streams], ngrams.LONGEST),
    )


def _number_tokens(papers: Iterable[list[str]]) -> tuple[list[str], list[np.ndarray]]:
    """Tokenises each distinct stretch between spaces once, which is several times as fast."""
    stretches: dict[str, int] = defaultdict(count().__next__)
    numbered = []
    for sentences in papers:
        text = " ".join([STOP, *(s if s.endswith(STOP) else s + STOP for s in sentences)])
        numbered.append(np.fromiter(map(stretches.__getitem__, text.split()), np.int32))
    pieces = [tokenise(stretch) for stretch in stretches]
    tokens: dict[str, int] = defaultdict(count().__next__)
    flat = np.fromiter(map(tokens.__getitem__, chain.from_iterable(pieces)), np.int32)
    lengths = np.fromiter(map(len, pieces), np.intp)
    ends = lengths.cumsum()
    streams = []
    for paper in numbered:
        sizes = lengths[paper]
        streams.append(
            flat[np.arange(sizes.sum()) + np.repeat(ends[paper] - sizes.cumsum(), sizes)]
        )
    return list(tokens), streams
