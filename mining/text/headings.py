"""Which section of a paper a heading opens."""

import re

from mining.papers import Section

_NUMBERING = re.compile(r"^(?:[\d.]+|[ivx]+\.|[a-z]\.)\s*")
_NOT_PROSE = re.compile(
    r"(references?( cited| and notes)?|bibliography|literature cited|works cited|key ?words"
    r"|(table of )?contents|(list of )?abbreviations|authors?'?’?s? contributions?)\W*$"
)
# The first that matches wins: "Results and discussion" reports results.
_SECTION_WORDS = {
    "abstract": r"^abstract|^author summary",
    "acknowledgements": r"acknowledg|^funding",
    "introduction": r"introduction|^motivation",
    "related-work": r"(related|previous|prior|earlier) (work|research|stud|approach)|literature",
    "conclusion": r"conclu|^summary|future (work|research|direction)|outlook|final remarks",
    "method": r"(experimental|evaluation) (set|design|procedure|section|method)|^experimental$",
    "results": r"result|evaluation|^experiments?\b|findings|error analysis|^analysis",
    "discussion": r"discussion|limitations",
    "other": r"^appendi|^supplement|^supporting information|competing interest|availability",
}
_METHOD_WORDS = re.compile(
    r"method|material|model|approach|algorithm|system|data|corpus|implementation|procedure|setup"
)


def sections_of(sections: list[Section]) -> list[str | None]:
    """The standard name of each section, or None for one that holds no prose."""
    names: list[str | None] = []
    previous = "abstract"
    for section in sections:
        headings = [_NUMBERING.sub("", heading.lower().strip()) for heading in section.headings]
        if any(_NOT_PROSE.match(heading) for heading in headings):
            names.append(None)
            continue
        named = (_named(heading, previous) for heading in headings)
        previous = next(filter(None, named), None) or _unnamed(headings, previous, len(sections))
        names.append(previous)
    return names


def _named(heading: str, previous: str) -> str | None:
    if heading.startswith("background"):
        return "introduction" if previous == "abstract" else "related-work"
    for name, words in _SECTION_WORDS.items():
        if re.search(words, heading):
            return name
    return "method" if _METHOD_WORDS.search(heading) else None


def _unnamed(headings: list[str], previous: str, section_count: int) -> str:
    """A heading in the paper's own terms takes its meaning from its place."""
    if section_count == 1:
        return "other"
    if previous == "abstract":
        return "introduction"
    if previous in ("introduction", "related-work"):
        return "method" if any(headings) else previous
    return "other" if previous in ("conclusion", "acknowledgements") else previous
