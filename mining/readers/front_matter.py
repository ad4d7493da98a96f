"""The YAML metadata at the top of a Markdown file."""

import re
import textwrap

import yaml

from mining.papers import Document
from mining.readers.metadata import doi_link, split_authors, year_in

_AUTHOR_NOTE = re.compile(r"\^\[.*|\^[^^]*\^")


def apply_front_matter(document: Document, source: str) -> str:
    """Fills in the document's metadata, and returns the abstract if there is one."""
    try:
        # This loader makes only strings, lists and dictionaries.
        loaded = yaml.load(textwrap.dedent(source), yaml.BaseLoader)
    except yaml.YAMLError:
        return ""
    fields = (
        {key.lower(): value for key, value in loaded.items()} if isinstance(loaded, dict) else {}
    )

    def first(*keys: str) -> str:
        return next((fields[key] for key in keys if isinstance(fields.get(key), str)), "")

    people = fields.get("authors") or fields.get("author") or fields.get("author-meta") or []
    if isinstance(people, str):
        people = split_authors(people)
    names = map(_name, people if isinstance(people, list) else [people])
    document.authors = [_AUTHOR_NOTE.sub("", name) for name in names] or document.authors
    document.title = first("title") or document.title
    document.year = year_in(first("date", "year", "date-meta")) or document.year
    document.url = doi_link(first("doi")) or first("url") or document.url
    document.licence = first("license", "licence") or document.licence
    return first("abstract")


def _name(person: object) -> str:
    if isinstance(person, dict):
        keys = ("name", "given", "given-names", "family", "surname")
        parts = [person[key] for key in keys if key in person] or list(person)[:1]
        return " ".join(map(_name, parts))
    return person if isinstance(person, str) else ""
