"""A PDF's title, authors, year, link and licence, from its properties and its first page."""

import re
from itertools import takewhile

from mining.papers import Document
from mining.readers.metadata import doi_link, letters_of, licence_in, split_authors, year_in
from mining.readers.outline import is_usual_heading
from mining.readers.pdf.layout import Body, count_words, same_size
from mining.readers.pdf.lines import Line, Page
from mining.readers.typography import without_marks

_ARXIV = re.compile(r"arXiv:(\d{4}\.\d{4,5})v\d+ +\[")
_DATED = re.compile(
    r"(?:©|\bcopyright\b|\bpublished(?: online)?:|^proceedings|arXiv:\S+ +\[)(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_NAME = re.compile(
    r"(?:[^\W\d_a-z][\w.'’-]* ){1,3}(?:(?:van|von|de|der|da|di) )*[^\W\d_a-z][\w'’-]+"
)
_INSTITUTION = re.compile(
    r"Universi|Institut|Department|School|College|Laborator|Cent(?:er|re)|Research|Faculty|Hospital"
)
_MOST_AUTHOR_LINES = 12


def describe(pages: list[Page], properties: dict[str, str], body: Body) -> Document:
    """A document that has its metadata, and no text yet."""
    first = pages[0]
    title_lines = _title_lines(first.lines, body)
    title = " ".join(without_marks(line.text) for line in title_lines)
    # Properties often hold a file name or a typist, so they count only if the page agrees.
    on_page = letters_of(first.text)
    stated = properties.get("Title", "")
    if len(letters_of(stated)) > max(15, len(title) // 2) and letters_of(stated) in on_page:
        title = stated
    authors = _authors_below(title_lines[-1], first.lines) if title_lines else []
    if not authors:
        names = split_authors(properties.get("Author", ""))
        authors = [name for name in names if _NAME.fullmatch(name) and letters_of(name) in on_page]
    dates = [*_DATED.findall(first.text), properties.get("CreationDate", "")[:6]]
    arxiv = _ARXIV.search(first.text)
    link = doi_link(" ".join([*properties.values(), first.text]))
    return Document(
        [],
        title=title,
        authors=authors,
        year=next(filter(None, map(year_in, dates)), None),
        url=f"https://arxiv.org/abs/{arxiv[1]}" if arxiv else link,
        licence=licence_in(" ".join(first.text.replace("\ufffe", "").split())),
    )


def _title_lines(lines: list[Line], body: Body) -> list[Line]:
    """The largest type on the page that runs to several words: a journal's name is shorter."""
    for size in sorted({line.size for line in lines if line.size > 1.08 * body.size}, reverse=True):
        in_size = sorted((line for line in lines if line.size == size), key=lambda x: x.baseline)
        title = in_size[:1]
        for line in in_size[1:5]:
            if line.baseline - title[-1].baseline < 1.7 * size:
                title.append(line)
        text = " ".join(line.text for line in title)
        if len(text.split()) >= 3 and "Journal of" not in text and not is_usual_heading(text):
            return title
    return []


def _authors_below(title: Line, lines: list[Line]) -> list[str]:
    below = sorted((x for x in lines if x.baseline > title.baseline + 1), key=lambda x: x.baseline)
    front = takewhile(lambda x: count_words(x) < 5 and not is_usual_heading(x.text), below)
    names: list[str] = []
    style: Line | None = None
    for line in list(front)[:_MOST_AUTHOR_LINES]:
        if style and not (line.font == style.font and same_size(line.size, style.size)):
            continue
        parts = split_authors(re.sub(r"[\d*∗†‡§]", "", without_marks(line.text)))
        if _INSTITUTION.search(line.text) and names:
            break
        if parts and all(map(_NAME.fullmatch, parts)):
            names += parts
            style = line
    return names
