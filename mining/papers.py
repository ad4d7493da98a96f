"""A paper as the readers yield it."""

from dataclasses import dataclass, field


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
