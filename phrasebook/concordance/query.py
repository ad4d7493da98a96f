"""The words that a reader asks for, and the pattern that finds them in a sentence.

`*` is any one word, `analy*` any word that so begins, and `…` (or `...`) a few words or none.
"""

import re
import unicodedata
from dataclasses import dataclass

from django.utils.translation import gettext as _

from phrasebook.errors import UserError
from phrasebook.wordings import GAP

STAR = "*"
LONGEST_QUERY = 300  # characters
MOST_TERMS = 20
MOST_GAPS = 4
LONGEST_GAP = 15  # words
SHORTEST_PREFIX = 3

_LETTER = r"[^\W_]"
_TERM = re.compile(rf"{_LETTER}{{{SHORTEST_PREFIX},}}\*(?!{_LETTER})|{_LETTER}+|[*{GAP},]")
_ALTERNATIVES = re.compile(r"\s(?:vs\.?|/)\s|\|", re.IGNORECASE)
_EITHER_WORD = re.compile(r"([^\W\d_]+)/([^\W\d_]+)")

# A hyphen or an apostrophe may join two words that were asked for; a comma or a bracket parts them.
_SPACE = r"[\s\-‐‑–'’\"“”/]++"
_ANY_BREAK = r"[\W_]++"
_WHOLE_WORD = rf"{_LETTER}++(?:[-'’]{_LETTER}++)*+"
_FEW_WORDS = rf"[^\s;]++(?:\s++[^\s;]++){{0,{LONGEST_GAP - 1}}}?"


@dataclass(frozen=True, slots=True)
class Query:
    """Lower-case words, prefixes, stars, gaps and commas. No gap is first or last."""

    terms: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(self.terms).replace(" ,", ",")

    @property
    def word(self) -> str:
        """The word, if the query is just one."""
        return self.terms[0] if len(self.terms) == 1 and self.terms[0].isalnum() else ""

    def filled(self, fillers: tuple[str, ...]) -> str:
        rest = iter(fillers)
        return str(Query(tuple(next(rest) if STAR in term else term for term in self.terms)))

    def pattern(self, any_punctuation: bool = False) -> re.Pattern[str]:
        """Has a group for each term but the commas, and matches lower-case text (`fold`)."""
        pattern, previous, comma = "", "", False
        for term in self.terms:
            if term == ",":
                comma = True
                continue
            if GAP in (term, previous):
                before = _break_at_gap(term, comma and not any_punctuation)
            else:
                before = _ANY_BREAK if any_punctuation else r"\s*+,\s*+" if comma else _SPACE
            piece = f"{before if previous else ''}({_term_pattern(term, is_first=not previous)})"
            pattern += f"(?:{piece})?" if term == GAP else piece
            previous, comma = term, False
        return re.compile(pattern + (r"(?=\s*,)" if comma and not any_punctuation else ""))


def _break_at_gap(term: str, comma: bool) -> str:
    if comma:
        return r",\s++" if term == GAP else r"(?<=,)\s++"
    return r"[,:]?\s++" if term == GAP else r"\s++"


def _term_pattern(term: str, is_first: bool) -> str:
    if term == GAP:
        return _FEW_WORDS
    if term == STAR:
        return rf"(?<![\w\-'’]){_WHOLE_WORD}" if is_first else _WHOLE_WORD
    letters = term.removesuffix(STAR)
    # Looking behind only after the letters lets the engine skip ahead to them.
    start = rf"{letters}(?<!{_LETTER}{letters})"
    return start + (rf"{_LETTER}*+" if STAR in term else rf"(?!{_LETTER})")


def fold(text: str) -> str:
    """Lower case, with every character where it was: İ alone would become two."""
    return text.replace("İ", "i").lower()


def parse_query(text: str) -> Query:
    if len(text) > LONGEST_QUERY:
        raise UserError(_("That is too long to look up. Try a few words."))
    terms: list[str] = []
    for term in _TERM.findall(fold(unicodedata.normalize("NFKC", text)).replace("...", GAP)):
        if term not in (GAP, ",") or (terms and terms[-1] != term):
            terms.append(term)
    while terms[-1:] == [GAP] or terms[-2:] == [GAP, ","]:
        terms.pop()
    if not any(term[0].isalnum() for term in terms):
        raise UserError(_("Type at least one word. A * stands for any word: composed *"))
    if len(terms) > MOST_TERMS or terms.count(GAP) > MOST_GAPS:
        raise UserError(_("That is too long to look up. Try a few words."))
    return Query(tuple(terms))


def alternatives(text: str) -> tuple[str, str] | None:
    """The two wordings in `a vs b`, `a | b` or `in contrast to/with`, if it is such a query."""
    if len(text) > LONGEST_QUERY:
        return None
    sides = [side.strip() for side in _ALTERNATIVES.split(text)]
    if len(sides) == 2 and all(sides):
        return sides[0], sides[1]
    if len(_EITHER_WORD.findall(text)) == 1 and "and/or" not in text.lower():
        return _EITHER_WORD.sub(r"\1", text).strip(), _EITHER_WORD.sub(r"\2", text).strip()
    return None
