"""Wordings mined from large corpora, which every run also looks for in its own papers."""

import csv
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

from mining.book.families import Family
from mining.data import DATA
from mining.ranking.judging import function_slugs
from mining.ranking.labels import read_table
from phrasebook.wordings import slug_of

BASE_LIST = DATA / "base-list.tsv"
_SURE = 0.8  # One sentence publishes a listed wording, so the list takes no doubtful one.


@dataclass(frozen=True)
class BaseWording:
    family: str  # its best wording's slug
    text: str
    functions: str  # slugs, the best first
    usefulness: float
    currency: float  # the share of papers that use it


def read_base_list() -> list[BaseWording]:
    return [
        BaseWording(r["family"], r["text"], r["functions"], *map(float, list(r.values())[3:]))
        for r in read_table(BASE_LIST)
    ]


def merge_books(books: Iterable[tuple[list[Family], int]]) -> list[BaseWording]:
    """Takes each book's families and its number of papers. The first book to hold a wording names
    its family and functions."""
    listed: dict[str, BaseWording] = {}
    for families, papers in books:
        for family in filter(lambda family: family.is_published, families):
            members = [choice for choice in family.members if choice.usefulness >= _SURE]
            if not members:
                continue
            slugs = [slug_of(choice.text) for choice in members]
            known = next((listed[slug] for slug in slugs if slug in listed), None)
            name = known.family if known else slugs[0]
            functions = known.functions if known else " ".join(function_slugs(family.functions))
            for slug, choice in zip(slugs, members, strict=True):
                currency = round(choice.papers / papers, 3)
                new = BaseWording(
                    name, choice.text, functions, round(choice.usefulness, 3), currency
                )
                old = listed.get(slug, new)
                listed[slug] = replace(old, currency=max(old.currency, currency))
    return sorted(listed.values(), key=astuple)


def write_base_list(wordings: Iterable[BaseWording], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow(field.name for field in fields(BaseWording))
        table.writerows(map(astuple, wordings))
