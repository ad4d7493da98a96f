"""The text of a wording: fixed words and gaps, as in `the reason for … is that …`."""

import re

GAP = "…"
MOST_WORDINGS = 20  # in one entry

_WORD_OR_GAP = re.compile(rf"{GAP}|[^\W_]+")


def words_of(text: str) -> list[str]:
    """Lower-case words and gaps, without punctuation. Neighbouring gaps are one."""
    found = _WORD_OR_GAP.findall(text.lower())
    return [word for at, word in enumerate(found) if word != GAP or found[at - 1 : at] != [GAP]]


def slug_of(text: str) -> str:
    """The wording's identity and URL.

    Commas and outer gaps follow the majority of a corpus and may change between runs, so they are
    not part of it.
    """
    return "-".join(words_of(text)).replace(GAP, "_").strip("_-")


def parts_of(text: str) -> list[str]:
    """Runs of fixed words and gaps, in order: `if …, then …` is `if`, `…`, `, then`, `…`."""
    return [part.strip() for part in re.split(f"({GAP})", text) if part.strip()]
