"""Tokens as the miner wants them: a hyphenated word, a number or a citation is one token."""

import re
from typing import NamedTuple

# Placeholders, which no written word can equal.
NUMBER, CITATION, SYMBOL = PLACEHOLDERS = "<number>", "<citation>", "<symbol>"

_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_NAME = r"[A-Z][\w'’-]+"
_BRACKETS = r"\[[^\[\]]{1,120}\]"
_DATED = rf"\( ?{_YEAR}[^()]{{0,40}}\)"
_TOKEN = re.compile(
    rf"""
    (?P<word>[a-z]+(?=[ ,]))
  | (?P<named>{_NAME}(?:
        [ ]et[ ]al\b\.?(?:,?[ ]?(?:{_DATED}|{_BRACKETS}))?
      | (?:[ ](?:and|&)[ ]{_NAME})?[ ]?{_DATED}))
  | (?P<cited>
        {_BRACKETS}(?:[ ]?[,–-][ ]?{_BRACKETS})*
      | \((?=[^()]{{0,400}}[A-Za-z.],?[ ]?{_YEAR})[^()]{{1,400}}\))
  | (?P<short>(?i:e\.g\.|i\.e\.|(?:cf|etc|vs|figs?|eqs?)\.(?=.)))
  | (?P<number>\d+(?:[.,:–/-]\d+)*(?:[ ]?(?:%|[°º][ ]?[CF]\b)|[A-Za-z]?(?![\w-])))
  | (?P<compound>[^\W_]+(?:[-/][^\W_]+|['’](?!s\b)[^\W_]+)*|['’]s\b)
  | (?P<mark>[,.;:?!()\[\]{{}}"“”‘’'`—–-])
  | (?P<symbol>\S)
    """,
    re.VERBOSE,
)
_TAKES_A_CITATION = frozenset(
    ("in by of from to see following with and than on unlike like").split()
)
# The parser learnt these as two tokens; the first says enough about them.
_PARSED_AS = {"cannot": "can", "can't": "can", "don't": "do", "doesn't": "does", "’s": "'s"}


class Token(NamedTuple):
    start: int
    end: int
    word: str  # in lower case, or a placeholder; empty for punctuation
    parsed_as: str  # empty for a citation that is no part of the sentence's grammar


def tokenize(sentence: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(sentence):
        kind, text = match.lastgroup, match.group()
        if kind in ("word", "compound", "short"):
            word, parsed_as = text.lower().replace("’", "'"), _PARSED_AS.get(text, text)
        elif kind == "mark":
            word, parsed_as = "", text
        elif kind == "number":
            word, parsed_as = NUMBER, text
        elif kind == "symbol":
            word, parsed_as = SYMBOL, text
        else:
            is_spoken = kind == "named" or not tokens or tokens[-1].word in _TAKES_A_CITATION
            word, parsed_as = CITATION, "Smith" if is_spoken else ""
        tokens.append(Token(match.start(), match.end(), word, parsed_as))
    return tokens
