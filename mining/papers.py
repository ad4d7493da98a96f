"""A paper as the readers yield it."""

from dataclasses import dataclass, field

# Stands in a paragraph for a formula that plain text cannot show.
FORMULA = "\ufffc"


@dataclass
class Section:
    # From the outermost heading inwards: ["Methods", "Cell culture"]. Empty before the first one.
    headings: list[str]
    paragraphs: list[str]


@dataclass
class Document:
    sections: list[Section]
    title: str = ""
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    url: str = ""
    licence: str = ""
    # The file, archive member or line that it came from.
    source: str = ""


@dataclass(frozen=True)
class Skipped:
    """A file, archive member or line that gave no paper."""

    name: str
    reason: str
