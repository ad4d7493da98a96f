"""Joins wrapped lines, telling a hyphen that breaks a word from one that belongs to it."""

import re
from functools import cache, cached_property
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_TAIL = re.compile(r"[^\W\d_]+$")
_HEAD = re.compile(r"[^\W\d_]+")
_PREFIXES = {"anti", "bio", "co", "de", "dis", "hyper", "in", "inter", "intra", "macro", "micro"}
_PREFIXES |= {"mis", "nano", "over", "poly", "pre", "re", "sub", "super", "trans", "un", "under"}


@cache
def _english() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "large")


class Hyphens:
    """Decides by the paper's own spelling elsewhere, and failing that by general English."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> set[str]:
        words = set(_WORD.findall(self._text.lower()))
        for parts in [word.split("-") for word in words if word.count("-") > 1]:
            words.update(map("-".join, pairwise(parts)))
        return words

    def join(self, lines: list[str]) -> str:
        pieces = lines[:1]
        for line in lines[1:]:
            last = pieces[-1]
            if last.endswith("\xad") or (last.endswith("-") and self._breaks_word(last, line)):
                pieces[-1] = last[:-1]
            elif not _binds(last, line):
                pieces.append(" ")
            pieces.append(line)
        return "".join(pieces)

    def _breaks_word(self, before: str, after: str) -> bool:
        tail, head = _TAIL.search(before[-40:-1]), _HEAD.match(after)
        if not tail or not head or (head[0][0].isupper() and not tail[0].isupper()):
            return False
        left, right = tail[0].lower(), head[0].lower()
        if f"{left}-{right}" in self._words:
            return False
        if left + right in self._words:
            return True
        if len(left) == 1 or (tail[0].isupper() and head[0].islower()):
            return False
        english = _english()
        are_words = min(english.get(left, 0), english.get(right, 0)) > 1e-6 and len(right) > 2
        is_known = english.get(left + right, 0) > (1e-7 if are_words else 0)
        return is_known or left in _PREFIXES or not are_words


def _binds(before: str, after: str) -> bool:
    """Whether the line's last dash or slash joins what follows, unlike that in "pre- and post-"."""
    is_joiner = before.endswith(("-", "–", "—", "/")) and before[-2:-1].strip() != ""
    return is_joiner and not after.startswith(("and ", "or "))
