"""What writers may ask for, and the words of the expressions that answer. Read from `data/`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from phrasebook.wordings import GAP, words_of

LANGUAGES = ("ja", "zh", "ko", "es", "de")
_DATA = Path(__file__).parent / "data"
Phrase = tuple[str, ...]  # words and gaps


@dataclass(frozen=True, eq=False)
class Meaning:
    phrases: list[Phrase]  # the most wanted first
    asked_as: dict[str, list[str]]  # by language
    function: str = ""
    is_whole_function: bool = False


@cache
def function_meanings() -> list[Meaning]:
    return [
        Meaning(
            _phrases(table["typical"]),
            {language: _items(table[language]) for language in ("en", *LANGUAGES)},
            slug,
            is_whole_function=True,
        )
        for slug, table in tomllib.loads(_read("functions.toml")).items()
    ]


@cache
def intent_meanings() -> list[Meaning]:
    return [
        Meaning(_phrases(phrases), {"en": _items(asked)}, function)
        for function, asked, phrases in _rows("intents.tsv")
    ]


@cache
def glossary_meanings() -> list[Meaning]:
    return [
        Meaning(_phrases(english), dict(zip(LANGUAGES, map(_items, others), strict=True)))
        for english, *others in _rows("glossary.tsv")
    ]


@cache
def framing_words(kind: str) -> list[str]:
    """One of the lists in `asking.toml`, the longest first."""
    return sorted(_items(tomllib.loads(_read("asking.toml"))[kind]), key=len, reverse=True)


@cache
def english_words() -> frozenset[str]:
    """All the English words of these files."""
    meanings = [*function_meanings(), *intent_meanings(), *glossary_meanings()]
    asked = " ".join(text for each in meanings for text in each.asked_as.get("en", ()))
    answers = (word for each in meanings for phrase in each.phrases for word in phrase)
    return frozenset([*words_of(asked), *answers]) - {GAP}


def _read(name: str) -> str:
    return (_DATA / name).read_text(encoding="utf-8")


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in _read(name).splitlines() if not line.startswith("#")]


def _items(text: str) -> list[str]:
    return re.split(r"\s*;\s*", text)


def _phrases(text: str) -> list[Phrase]:
    return [tuple(words_of(item.replace("*", GAP))) for item in _items(text)]
