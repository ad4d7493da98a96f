"""Taking papers' evidence out of a published book, without mining again.

What the book shows of them is gone at once. What they did to its choice and order of entries stays
until the next run.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from django.db.models import F, Q

from mining.models import Parse
from mining.text import parsing
from mining.text.tokens import tokenize
from phrasebook import occurrences
from phrasebook.curation.batches import in_batches, where_in
from phrasebook.curation.derive import derive
from phrasebook.curation.wordings import NOT_MINED
from phrasebook.models import Collocation, Paper, PhraseCounts, Run, Sentence, Word, Wording
from phrasebook.occurrences import PAPER, SENTENCE, SPANS, OccurrenceTable
from phrasebook.wordings import GAP, parts_of, words_of

Key = TypeVar("Key")


def withdraw(run: Run, paper_ids: set[int]) -> None:
    """Call it under the collection's lock, while the papers' sentences are still there."""
    # So that no curator's wording is looked up in them again.
    for batch in in_batches(Paper.objects.all(), "pk", paper_ids):
        batch.update(is_published=False)
    rows = where_in(Sentence.objects.all(), "paper", paper_ids)
    counted = [sentence for sentence in rows if not sentence.is_repeat]
    _from_wordings(run, paper_ids, {sentence.pk: sentence for sentence in rows})
    _from_words(run, counted)
    _from_collocations(run, paper_ids)
    PhraseCounts.objects.filter(run=run).delete()  # The draft check counts again by itself.

    papers = _by_papers((sentence.section, sentence.paper_id) for sentence in counted)
    sizes = Counter(sentence.section for sentence in counted)
    for name, section in run.sections.items():
        section["papers"] -= papers[name]
        section["sentences"] -= sizes[name]
        for move in section["moves"]:
            move["papers"] = min(move["papers"], section["papers"])
    run.sections = {name: each for name, each in run.sections.items() if each["papers"] > 0}
    run.papers = max(run.papers - len(paper_ids), 0)
    run.sentences = max(run.sentences - len(counted), 0)
    run.save(update_fields=["sections", "papers", "sentences"])


def _by_papers(pairs: Iterable[tuple[Key, int]]) -> Counter[Key]:
    return Counter(key for key, _paper in set(pairs))


def _from_wordings(run: Run, paper_ids: set[int], sentences: dict[int, Sentence]) -> None:
    removed = np.zeros(max(paper_ids) + 2, np.bool_)
    removed[list(paper_ids)] = True
    changed: list[Wording] = []
    emptied: list[Wording] = []
    for wording in run.wordings.defer("embedding").iterator():
        table = wording.occurrences
        is_lost = removed.take(table[:, PAPER], mode="clip")
        if is_lost.any():
            _subtract(wording, table[is_lost], sentences)
            wording.packed_occurrences = occurrences.pack(table[~is_lost])
            stays = wording.family == NOT_MINED or not is_lost.all()
            (changed if stays else emptied).append(wording)
    for wording in changed:
        wording.save(
            update_fields=["papers", "sentences", "sections", "gaps", "packed_occurrences"]
        )
    for batch in in_batches(run.wordings.all(), "pk", [wording.pk for wording in emptied]):
        batch.delete()
    slugs = {wording.slug for wording in changed + emptied}
    for wording in emptied:
        family = run.wordings.filter(family=wording.family)
        if heir := family.order_by("-papers", "slug").values_list("slug", flat=True).first():
            slugs.add(heir)
            if not family.filter(slug=wording.family).exists():
                family.update(family=heir)
    derive(run, slugs)


def _subtract(wording: Wording, lost: OccurrenceTable, sentences: dict[int, Sentence]) -> None:
    papers, uses = occurrences.count_evidence([lost])
    wording.papers = max(wording.papers - papers, 0)
    wording.sentences = max(wording.sentences - uses, 0)
    rows = [(sentences[row[SENTENCE]], row[SPANS:]) for row in lost.tolist()]
    places = _by_papers((sentence.section, sentence.paper_id) for sentence, _ in rows)
    wording.sections = dict(Counter(wording.sections) - places)
    gap_columns = [2 * at for at, part in enumerate(parts_of(wording.text)) if part == GAP]
    for gap, column in zip(wording.gaps, gap_columns, strict=False):
        fillers = _by_papers(
            (_filler_key(sentence.text[spans[column] : spans[column + 1]]), sentence.paper_id)
            for sentence, spans in rows
        )
        gap["fillers"] = _ranked(
            (text, n - fillers[_filler_key(text)]) for text, n in gap["fillers"]
        )


def _filler_key(text: str) -> tuple[str, ...]:
    return tuple(words_of(text))


def _ranked(counts: Iterable[tuple[str, int]]) -> list[Any]:
    return sorted(([text, n] for text, n in counts if n > 0), key=lambda pair: -pair[1])


def _from_words(run: Run, sentences: list[Sentence]) -> None:
    used = [(token.word, each.paper_id) for each in sentences for token in tokenize(each.text)]
    uses, papers = Counter(word for word, _ in used), _by_papers(used)
    by_loss = defaultdict(list)
    for word in uses:
        by_loss[papers[word], uses[word]].append(word)
    for (lost_papers, lost_uses), words in by_loss.items():
        for batch in in_batches(Word.objects.filter(run=run), "text", words):
            batch.filter(Q(papers__lte=lost_papers) | Q(uses__lte=lost_uses)).delete()
            batch.update(papers=F("papers") - lost_papers, uses=F("uses") - lost_uses)


def _from_collocations(run: Run, paper_ids: set[int]) -> None:
    """A pair loses each paper whose trees join its two words, in whatever relation."""
    links: Counter[tuple[str, str]] = Counter()
    for fingerprint in where_in(
        Paper.objects.values_list("fingerprint", flat=True), "pk", paper_ids
    ):
        if stored := Parse.objects.filter(fingerprint=fingerprint).last():
            links.update(_links(parsing.unpack(bytes(stored.data))))
    lemmas = {lemma for lemma, _ in links}
    for row in where_in(Collocation.objects.filter(run=run), "lemma", lemmas):
        partners = {
            relation: _ranked((partner, n - links[row.lemma, partner]) for partner, n in pairs)
            for relation, pairs in row.partners.items()
        }
        if not any(partners.values()):
            row.delete()
        elif partners != row.partners:
            row.partners = {relation: pairs for relation, pairs in partners.items() if pairs}
            row.save(update_fields=["partners"])


def _links(parse: parsing.Parse) -> set[tuple[str, str]]:
    lemmas = [parse.forms[form][1] for form in parse.nodes["form"].tolist()]
    heads = (np.arange(len(lemmas)) + parse.nodes["head"]).tolist()
    pairs = {(lemmas[node], lemmas[head]) for node, head in enumerate(heads) if node != head}
    return pairs | {(head, word) for word, head in pairs}
