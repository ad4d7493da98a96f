"""Answers a reader's question about any words, from the sentences of the visible papers."""

import math
from collections import defaultdict

from phrasebook.catalogue import Catalogue
from phrasebook.concordance.collocations import collocations_of
from phrasebook.concordance.matching import Found, find, published_papers
from phrasebook.concordance.query import STAR, Query, parse_query
from phrasebook.concordance.results import Comparison, Concordance, Filler, Line, Usage
from phrasebook.errors import UserError
from phrasebook.fetching import sentences_of
from phrasebook.memory import kept_with_argument

MOST_READ = 2000  # sentences, for one query
MOST_FILLERS = 20
LINES_ON_A_PAGE = 20
LINES_ON_A_SIDE = 5


def ask(
    catalogue: Catalogue, text: str, page: int = 1, per_page: int = LINES_ON_A_PAGE
) -> Concordance:
    """A page of sentences, with counts. A page number out of range gives the nearest page."""
    return _answer(catalogue, text, page, per_page, is_brief=False)


def glance(catalogue: Catalogue, text: str, lines: int) -> Concordance:
    """The first lines and the count of papers. It may count fewer sentences than `ask`."""
    return _answer(catalogue, text, 1, lines, is_brief=True)


def _answer(
    catalogue: Catalogue, text: str, page: int, per_page: int, is_brief: bool
) -> Concordance:
    try:
        query = parse_query(text)
    except UserError as error:
        return Concordance(text, problem=str(error))
    paper_ids = _papers_of(catalogue)
    enough = per_page if is_brief and STAR not in str(query) else None  # Fillers need every match.
    found, is_sample = find(query, paper_ids, MOST_READ, enough)
    pages = max(1, math.ceil(len(found) / per_page))
    page = min(max(page, 1), pages)
    return Concordance(
        str(query),
        usage=Usage(len({each.paper_id for each in found}), len(paper_ids), len(found), is_sample),
        lines=_lines(catalogue, found[(page - 1) * per_page : page * per_page]),
        page=page,
        pages=pages,
        fillers=_fillers(query, found),
        collocations=collocations_of(catalogue, query.word) if query.word else [],
    )


def compare(catalogue: Catalogue, first: str, second: str) -> Comparison:
    sides = [glance(catalogue, text, LINES_ON_A_SIDE) for text in (first, second)]
    rarer, commoner = sorted(sides, key=lambda side: side.usage.papers)
    fewer, more = rarer.usage.papers, commoner.usage.papers
    # A sign test: the lead is more than two standard deviations of what chance would give.
    is_clear = more - fewer > 2 * math.sqrt(more + fewer)
    is_clear &= not rarer.problem and not rarer.usage.is_lower_bound
    return Comparison(sides[0], sides[1], commoner if is_clear else None)


@kept_with_argument
def _papers_of(catalogue: Catalogue) -> list[int]:
    return published_papers(catalogue.collection_ids)


def _lines(catalogue: Catalogue, found: list[Found]) -> list[Line]:
    sentences = sentences_of(catalogue, [each.sentence_id for each in found])
    return [Line(sentences[pk], *match.span()) for pk, _, match in found if pk in sentences]


def _fillers(query: Query, found: list[Found]) -> list[Filler]:
    terms = [term for term in query.terms if term != ","]
    stars = [group for group, term in enumerate(terms, 1) if STAR in term]
    if not stars:
        return []
    papers = defaultdict(set)
    for _, paper_id, first in found:
        for match in first.re.finditer(first.string, first.start()):
            papers[tuple([match[group] for group in stars])].add(paper_id)
    best = sorted(papers, key=lambda words: (-len(papers[words]), words))[:MOST_FILLERS]
    return [Filler(" ".join(words), len(papers[words]), query.filled(words)) for words in best]
