"""Splits text into the tokens that phrases are counted in: the same for papers and for drafts."""

import re
import unicodedata
from dataclasses import dataclass

STOP = "."  # the end of a sentence or of a clause
MARGIN = 4  # stops
NUMBER = "0"
OPAQUE = "\ufffc"  # a formula, a citation, a symbol: anything that is not prose

_TOKEN = re.compile(r"[^\W_]+(?:(?:[-‐‑'’]|(?<=\d)[.,](?=\d))[^\W_]+)*|\n\s*?\n|[^\s\"“”‘’`']")
_PUNCTUATION = (
    dict.fromkeys(".?!;:\n", STOP)
    | dict.fromkeys("([", "(")
    | dict.fromkeys(")]", ")")
    | {",": ","}
)
_PLAIN_JOINERS = str.maketrans("‐‑’", "--'")


def normalise(token: str) -> str:
    if token[0].isdigit():
        return NUMBER
    if not token[0].isalnum():
        return _PUNCTUATION.get(token[0], OPAQUE)
    if not token.isascii():
        token = unicodedata.normalize("NFKC", token).translate(_PLAIN_JOINERS)
    return token.lower()


def tokenise(text: str) -> list[str]:
    return [normalise(token) for token in _TOKEN.findall(text)]


def is_word(token: str) -> bool:
    return token[0].isalpha()


@dataclass(frozen=True, slots=True, repr=False)
class Draft:
    """A text and its tokens, with several stops around each sentence, so that it stands alone."""

    text: str
    tokens: list[str]
    starts: list[int]
    ends: list[int]

    def written(self, first: int, end: int) -> str:
        return self.text[self.starts[first] : self.ends[end - 1]]

    def is_plain(self, first: int, end: int) -> bool:
        """Only spaces part the tokens, so that replacing them can break no markup."""
        between = (self.text[self.ends[at - 1] : self.starts[at]] for at in range(first + 1, end))
        return all(not each.strip(" \t\r\n~\xa0") for each in between)


def read_draft(text: str, prose: str) -> Draft:
    """`prose` is the text with its markup blanked out."""
    tokens, starts, ends = [STOP] * MARGIN, [0] * MARGIN, [0] * MARGIN
    for match in _TOKEN.finditer(prose):
        token = normalise(match[0])
        if token != tokens[-1] or token not in (STOP, OPAQUE):
            times = MARGIN if token == STOP else 1
            tokens += [token] * times
            starts += [match.start()] * times
            ends += [match.end()] * times
    closing = [len(text)] * MARGIN
    return Draft(text, tokens + [STOP] * MARGIN, starts + closing, ends + closing)
