"""The text in the search box, as words and gaps."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import Stemmer
from django.utils.translation import gettext as _

from phrasebook.errors import UserError
from phrasebook.wordings import GAP, words_of

LONGEST_QUERY = 300  # characters
MOST_WORDS = 50

# A star that ends a word asks for its completions, as in `analy*`. The last word gets them anyway.
_PREFIX_STAR = re.compile(r"(?<=[^\W_]{3})\*(?![^\W_])")
_GAP_MARKS = re.compile(r"\*|\.{2,}|_{2,}|[~〜⋯]|・{2,}|。{2,}")
# Dictionaries and textbooks write a gap as X, B, sth or sb. Wordings have one for a number.
_PLACEHOLDER = re.compile(r"(?<![\w-])(?:[XYZB]|(?<= )A|sth|sb|smth|\d+)(?![\w-])")
_NOT = re.compile(r"(?<=\bcan)(['’]t)\b|(?<!\bca)(?<!\bwo)n['’]t\b", re.IGNORECASE)
_BRITISH = re.compile(r"(?<=..[iy])s(?=(?:e[ds]?|ing|ations?)$)|(?<=...o)u(?=r(?:s|ed|ing|able)?$)")


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    words: tuple[str, ...]  # in lower case, with gaps; at least one is a word


def parse_query(text: str) -> Query:
    """Raises `UserError` if there is nothing to search for, or too much."""
    too_long = _("That is too long to search for. Try a few words, or check it as a draft.")
    if len(text) > LONGEST_QUERY:
        raise UserError(too_long)
    text = unicodedata.normalize("NFKC", text)
    # Text copied from a PDF brings soft hyphens and zero-width marks, which part no words.
    text = "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Cs"))
    text = _GAP_MARKS.sub(f" {GAP} ", _PREFIX_STAR.sub(" ", text))
    text = _NOT.sub(lambda found: "not" if found[1] else " not", text)
    if len(words_of(text)) > 1:
        text = _PLACEHOLDER.sub(GAP, text)
    words = tuple(words_of(text))
    if not set(words) - {GAP}:
        raise UserError(_("Type a word, an expression or what you want to say."))
    if len(words) > MOST_WORDS:
        raise UserError(too_long)
    return Query(" ".join(text.split()), words)


def stems_of(words: Sequence[str]) -> list[str]:
    """English stems, the same for British and American spellings."""
    american = [_BRITISH.sub(lambda found: "z" * (found[0] == "s"), word) for word in words]
    return Stemmer.Stemmer("english", 0).stemWords(american)  # Threads cannot share a stemmer.
