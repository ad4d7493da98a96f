"""The parse cache: each paper is parsed once for each version of the parser."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from mining.intake.adding import papers_to_mine
from mining.intake.duplicates import find_repeats
from mining.models import Parse
from mining.runs import tasks
from mining.runs.progress import Progress
from mining.runs.workers import Workers, batches
from mining.text.corpus import ParsedPaper
from mining.text.parsing import parser_version
from phrasebook.models import Collection, Sentence

# A small batch leaves no core idle at the end, and loses little to a kill.
_SENTENCES_A_TASK = 400
_SENTENCES_A_QUERY = 20_000
_IDS_A_QUERY = 900


class Member(NamedTuple):
    """A paper of the corpus."""

    id: int
    fingerprint: str
    is_repeat: list[bool]


def members_of(collection: Collection) -> list[Member]:
    rows = list(
        papers_to_mine(collection).values_list("pk", "fingerprint", "signature__sentence_keys")
    )
    repeats = find_repeats([bytes(keys) for _, _, keys in rows])
    return [Member(*row[:2], flags.tolist()) for row, flags in zip(rows, repeats, strict=True)]


def parse_missing(
    collection: Collection, members: Sequence[Member], workers: Workers, progress: Progress
) -> None:
    version = parser_version()
    parses = Parse.objects.filter(parser_version=version, fingerprint=OuterRef("fingerprint"))
    unparsed = set(collection.papers.filter(~Exists(parses)).values_list("pk", flat=True))
    # The longest go first, so that all workers finish together.
    missing = sorted((each for each in members if each.id in unparsed), key=_length, reverse=True)
    if not missing:
        return
    progress.begin("Parsing", len(missing))
    work = (
        (batch, [[text for _, text, _ in rows] for rows in _sentences_of(batch)])
        for batch in batches(missing, _length, _SENTENCES_A_TASK)
    )
    results: Iterator[tuple[list[Member], list[bytes]]]
    if sum(map(_length, missing)) <= _SENTENCES_A_TASK:  # Not worth another process.
        results = ((batch, tasks.parse_papers(texts)) for batch, texts in work)
    else:
        results = ((batch, call.result()) for batch, call in workers.map(tasks.parse_papers, work))
    for batch, parsed in results:
        made = [
            Parse(fingerprint=member.fingerprint, parser_version=version, data=data)
            for member, data in zip(batch, parsed, strict=True)
        ]
        with progress.step(len(batch)):
            Parse.objects.bulk_create(made, ignore_conflicts=True)
            older = Parse.objects.exclude(parser_version=version)
            older.filter(fingerprint__in=[member.fingerprint for member in batch]).delete()


def load_papers(members: Sequence[Member], progress: Progress) -> Iterator[ParsedPaper]:
    parses = Parse.objects.filter(parser_version=parser_version())
    for batch in batches(members, lambda member: max(_length(member), 25), _SENTENCES_A_QUERY):
        wanted = parses.filter(fingerprint__in=[member.fingerprint for member in batch])
        data = dict(wanted.values_list("fingerprint", "data"))
        sentences = _sentences_of(batch)
        progress.check()  # Removing a paper cancels the run, so all of these were there.
        for member, rows in zip(batch, sentences, strict=True):
            ids, texts, sections = map(list, zip(*rows, strict=True))
            parse = bytes(data[member.fingerprint])
            yield ParsedPaper(member.id, ids, texts, sections, member.is_repeat, parse)


def store_repeats(collection: Collection, members: Sequence[Member]) -> None:
    flagged = defaultdict(set)
    repeats = Sentence.objects.filter(paper__collection=collection, is_repeat=True)
    for paper_id, position in repeats.values_list("paper", "position"):
        flagged[paper_id].add(position)
    for member in members:
        wanted = {position for position, flag in enumerate(member.is_repeat) if flag}
        _flag(member.id, wanted - flagged[member.id], True)
        _flag(member.id, flagged[member.id] - wanted, False)


def _flag(paper_id: int, positions: set[int], is_repeat: bool) -> None:
    for batch in batches(positions, lambda _: 1, _IDS_A_QUERY):
        Sentence.objects.filter(paper=paper_id, position__in=batch).update(is_repeat=is_repeat)


def _length(member: Member) -> int:
    return len(member.is_repeat)


def _sentences_of(members: Sequence[Member]) -> list[list[tuple[int, str, str]]]:
    """For each paper, the id, text and section of its sentences."""
    rows = Sentence.objects.filter(paper__in=[member.id for member in members])
    ordered = rows.order_by("paper_id", "position").values_list("paper", "pk", "text", "section")
    found = {pk: [row[1:] for row in group] for pk, group in groupby(ordered, itemgetter(0))}
    return [found.get(member.id, []) for member in members]
