"""What a query asks for: its English words, corrected, and what they may mean."""

from dataclasses import dataclass, field
from functools import lru_cache

from phrasebook.drafts.grammar import PREPOSITIONS
from phrasebook.embeddings import Vectors, embed
from phrasebook.search import intents
from phrasebook.search.glossary import ASIAN_RUN, glossary
from phrasebook.search.index import Index
from phrasebook.search.keywords import terms_of
from phrasebook.search.meanings import Meaning, english_words
from phrasebook.search.mending import mend
from phrasebook.search.query import Query
from phrasebook.search.spelling import is_english, near_words, respell
from phrasebook.search.table import Table, Term
from phrasebook.wordings import GAP, words_of

_BESIDE_A_NAME = 0.6  # the weight of what the query resembles, when it names a function outright


@dataclass
class Reading:
    words: list[str] = field(default_factory=list)  # to look for as they are
    terms: list[Term] = field(default_factory=list)  # one for each word
    vector: Vectors | None = None
    meanings: dict[Meaning, float] = field(default_factory=dict)
    functions: list[str] = field(default_factory=list)  # that it names
    searched_for: str = ""  # if it was corrected
    translation: str = ""


def read_query(index: Index, query: Query) -> Reading:
    if _is_foreign(index.table, query) and (meanings := glossary().meanings_of(query.text)):
        return _read_foreign(index, query, meanings)
    words = words_of(ASIAN_RUN.sub(" ", query.text))
    return read_english(index, words) if set(words) - {GAP} else Reading()


def _is_foreign(table: Table, query: Query) -> bool:
    if ASIAN_RUN.search(query.text):
        return True
    *start, last = query.words
    if start and len(table.find([*map(table.exact, start), table.completions(last)])):
        return False
    lead = 0.0
    for word in set(query.words) - {GAP}:
        if word in table.ids or word in english_words():
            lead -= 0.4 if glossary().has_word(word) else 1
        elif word == last and table.completions(word):
            # It may be an English word that is still being typed.
            is_term = len(word) > 3 and glossary().has_term(word)
            lead += 0.5 * (is_term or (bool(start) and glossary().has_word(word)))
        elif glossary().has_word(word) or not word.isascii():
            lead += 1
        elif is_english(table, word) or table.vocabulary.papers(word) > 1:
            lead -= 1
        elif glossary().has_stem(word) and not near_words(table, word, 1 + (len(word) > 6)):
            lead += 1
    return lead > 0


def _read_foreign(index: Index, query: Query, meanings: dict[Meaning, float]) -> Reading:
    best = next(iter(meanings))
    english = " ".join(best.phrases[0])
    reading = Reading(
        vector=_vector_of(english),
        meanings=meanings,
        functions=[
            each.function for each, weight in meanings.items() if each.function and weight > 0.8
        ],
        translation="" if best.function else english,
    )
    if ASIAN_RUN.search(query.text):  # English words among these are meant as they stand.
        reading.words = [w for w in words_of(ASIAN_RUN.sub(" ", query.text)) if _is_word(index, w)]
        reading.terms = [index.table.derived(word) for word in reading.words]
    elif len(query.words) == 1 and (begun := index.table.completions(query.words[0])):
        reading.words, reading.terms = list(query.words), [begun]
    return reading


def _is_word(index: Index, word: str) -> bool:
    return len(word) > 1 and word.isalpha() and bool(index.table.derived(word))


def read_english(index: Index, typed: list[str]) -> Reading:
    table = index.table
    words, unfinished = respell(index, typed)
    terms = terms_of(table, words, unfinished)
    asked = intents.without_opening(words)
    if len(table.find(terms)) or asked == [GAP]:
        asked = words
    terms = terms[-len(asked) :]
    named = _functions_named(table, words, terms, unfinished)
    if not named and (meant := mend(index, asked)):
        words, asked = words[: -len(asked)] + meant, meant
        terms, unfinished = terms_of(table, meant, set()), set()
    reading = Reading(asked, terms, searched_for=" ".join(words) if words != typed else "")
    if named:
        reading.functions = [each.function for each in named]
        reading.meanings = dict.fromkeys(named, 1.0)
        reading.terms = [
            term if word in unfinished else table.inflected(word)
            for word, term in zip(asked, terms, strict=True)
        ]
    whole = _finished(index, asked, terms, unfinished)
    if any(is_english(table, word) or word in table.vocabulary for word in whole):
        known, share = intents.known_intents(), _BESIDE_A_NAME if named else 1
        vector = _vector_of(" ".join(whole))
        near = {meaning: share * weight for meaning, weight in known.near(vector).items()}
        reading.meanings = near | reading.meanings
        reading.vector = known.towards_answers(vector, reading.meanings)
    return reading


@lru_cache(maxsize=256)
def _vector_of(text: str) -> Vectors:
    """The keystrokes within a word mostly finish as the same text."""
    return embed([text])[0]


def _finished(index: Index, words: list[str], terms: list[Term], unfinished: set[str]) -> list[str]:
    """Without gaps, and ended as the likeliest wording ends them: half a word has no meaning."""
    table = index.table
    if unfinished and len(starts := table.find(terms)):
        start = starts[index.prior[table.row_at[starts]].argmax()]
        words = [table.words[number] for number in table.tokens[start : start + len(terms)]]
    return [word for word in words if word != GAP and (word not in unfinished or len(word) > 3)]


def _functions_named(
    table: Table, words: list[str], terms: list[Term], unfinished: set[str]
) -> list[Meaning]:
    if GAP in words:
        return []
    asked = words[-len(terms) :]
    singular = [*asked[:-1], asked[-1].removesuffix("s")]
    for name in (words, asked, singular):
        if named := intents.functions_called(name):
            return named
    if len(table.find(terms)) or words[-1] in PREPOSITIONS:
        return []  # `in order to` is an expression, though `order` names a function.
    is_unfinished = words[-1] in unfinished or not is_english(table, words[-1])
    return intents.functions_meant(words) or (intents.functions_begun(words) * is_unfinished)
