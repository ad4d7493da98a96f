"""Web pages: a publisher's article, a saved snapshot, or what Pandoc and LaTeXML write."""

import re
from collections import Counter, defaultdict

import lxml.html
from lxml import etree

from mining.papers import Document
from mining.readers.formulas import from_mathml
from mining.readers.front_matter import apply_front_matter
from mining.readers.latex import inline_maths
from mining.readers.limits import Unreadable
from mining.readers.markup import Element, Walker, source_of, text_of
from mining.readers.metadata import doi_link, given_name_first, letters_of, licence_in, year_in
from mining.readers.outline import is_caption, is_usual_heading
from mining.readers.typography import DISPLAY, cited, raised, subscript

_NOT_PROSE = {
    *("head", "script", "style", "noscript", "template", "nav", "footer", "aside", "dialog"),
    *("button", "select", "textarea", "label", "iframe", "svg", "canvas", "video", "audio"),
    *("figure", "figcaption", "table", "pre", "del", "s", "strike", "address", "object"),
}
# Words that sites use in class names, ids, roles and their own elements' names.
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|sidebar|breadcrumbs?|footer|banner|cookies?|toc"
    r"|share|social|comments?|advert\w*|metrics|byline|authors|affiliations?|keywords|tooltip"
    r"|(?:foot|end|side)notes?|noteref|fn-group|ltx_note|references|ref-list|bibliography|caption"
    r"|fig|figure|table-wrap|sub-article|peer-review|sr-only|visually-hidden|mathjax_preview"
    r"|headerlink|anchor-link|related-articles|recommended|complementary|contentinfo)(?![a-z])"
)
_DISPLAY_MATHS = re.compile(r"disp-formula|math display|display-formula|equation|-display\b")
_INLINE_MATHS = re.compile(r"math inline|mathjax-tex|\b(?:d-math|mjx-container|katex)\b")
_CITATION = re.compile(r"bibr|biblioref|\bcit|#(?:ref|bib|cr\d|[br]\d)")
_TEX_MATHS = re.compile(r"\\\((.{1,500}?)\\\)|\\\[.{1,2000}?\\\]|\$\$.{1,2000}?\$\$", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HIDDEN = re.compile(r"display: ?none")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
# An element that holds this share of the page's prose is the article, whatever it is called.
_MAIN_SHARE = 0.6
_LEAST_WORDS = 40


def _names(element: Element) -> str:
    attributes = (element.get(name, "") for name in ("class", "id", "role"))
    return " ".join([element.tag, *attributes]).lower()


class HtmlWalker(Walker):
    blocks = frozenset(
        {"p", "div", "section", "article", "main", "header", "li", "dd", "dt", "blockquote", "td"}
    )

    def __init__(self, root: Element) -> None:
        super().__init__()
        weights: Counter[Element] = Counter()
        for paragraph in root.iter("p"):
            length = len("".join(paragraph.itertext()))
            weights.update(dict.fromkeys(paragraph.iterancestors(), length))
        self._main = {x for x, weight in weights.items() if weight > _MAIN_SHARE * weights[root]}

    def read(self, root: Element, title: str) -> None:
        for element in list(root.iter("h1", "h2")):
            if title and letters_of(text_of(element)) == letters_of(title):
                element.clear(keep_tail=True)
        articles = [x for x in root.iter("article", "main", "dt-article") if x in self._main]
        self.walk(articles[0] if articles else root)

    def replacement(self, element: Element) -> str | None:
        if element in self._main:
            return None
        tag, names = element.tag, _names(element)
        if tag == "math":
            return f" {DISPLAY} " if element.get("display") == "block" else from_mathml(element)
        if _DISPLAY_MATHS.search(names) and tag not in ("a", "section", *_HEADINGS):
            return f" {DISPLAY} "
        if _INLINE_MATHS.search(names) or element.get("type", "").startswith("math/tex"):
            return self._formula(element)
        if tag in _NOT_PROSE or element.get("hidden") is not None:
            return ""
        if _HIDDEN.search(element.get("style", "")) or self._is_furniture(element, names):
            return ""
        match tag:
            case "br":
                return " "
            case "sup":
                return raised(self.inline(element))
            case "sub":
                return subscript(self.inline(element))
            case "dt-cite" | "d-cite":
                return f" [{element.get('key', '')}]"
            case "a" if _CITATION.search(f"{names} {element.get('href', '').lower()}"):
                return cited(self.inline(element))
            case "p" if is_caption(text_of(element)):
                return ""
            case "li" | "p" | "div" if _is_only_links(element):
                return ""
        return None

    def heading_level(self, element: Element) -> int | None:
        return _HEADINGS.get(element.tag)

    def _is_furniture(self, element: Element, names: str) -> bool:
        if element.tag in ("a", "span", "sup"):  # "Figure 2" and "[3]" are part of their sentence.
            return bool(re.search(r"note|tooltip|hidden|sr-only|preview|headerlink", names))
        # An id is often made from the heading: "social-networks" is a subject, not a button.
        if "-" in (own := element.get("id", "").lower()) or element.tag in _HEADINGS:
            names = names.replace(own, "")
        return bool(_FURNITURE.search(names))

    def _formula(self, element: Element) -> str:
        if (math := next(element.iter("math"), None)) is not None:
            return from_mathml(math)
        source = self.inline(element).strip()
        return inline_maths(source.removeprefix("\\(").removesuffix("\\)").strip("$"))


def _is_only_links(element: Element) -> bool:
    has_text = (element.text or "").strip() or any((x.tail or "").strip(" \n|·") for x in element)
    return len(element) > 0 and not has_text and all(child.tag == "a" for child in element)


def parse_html(source: str) -> Element:
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return lxml.html.document_fromstring(_CONTROL.sub("", source), parser)
    except etree.ParserError as error:
        raise Unreadable("it holds no prose") from error


def read_html(content: bytes) -> Document:
    root = parse_html(source_of(content))
    document = _describe(root)
    _head_abstract(root)
    walker = HtmlWalker(root)
    walker.read(root, document.title)
    document.sections = walker.outline.sections
    for section in document.sections:
        section.paragraphs = [_TEX_MATHS.sub(_set_maths, text) for text in section.paragraphs]
    words = sum(len(text.split()) for part in document.sections for text in part.paragraphs)
    if words < _LEAST_WORDS:
        raise Unreadable("the page holds no article; it may be an error or a sign-in page")
    return document


def _set_maths(match: re.Match[str]) -> str:
    return inline_maths(match[1]) if match[1] else "\ufffc"


def _head_abstract(root: Element) -> None:
    """Gives an abstract that only its class marks a heading, and an end."""
    for element in root.iter("div", "section", "p", "d-abstract"):
        if {"abstract", "ltx_abstract", "d-abstract", "doc-abstract"} & set(
            _names(element).split()
        ):
            for inner in element.iter("div", "p", "span", *_HEADINGS):
                if inner is not element and is_usual_heading(text_of(inner)):
                    inner.clear(keep_tail=True)
            element.addprevious(lxml.html.fragment_fromstring("<h2>Abstract</h2>"))
            if text_of(element):
                element.addnext(lxml.html.fragment_fromstring("<h2></h2>"))
            return


def _describe(root: Element) -> Document:
    tags = defaultdict(list)
    for tag in root.iter("meta"):
        tags[(tag.get("name") or tag.get("property") or "").lower()].append(tag.get("content", ""))

    def first(*names: str) -> str:
        return next((value for name in names for value in tags[name] if value), "")

    def links(relation: str) -> list[str]:
        return root.xpath("//*[@rel=$relation]/@href", relation=relation)

    dates = ("citation_publication_date", "citation_date", "dc.date", "article:published_time")
    document = Document(
        [],
        title=first("citation_title", "dc.title", "og:title")
        or text_of(root.find(".//h1"))
        or text_of(root.find(".//title")),
        authors=[
            given_name_first(name)
            for name in tags["citation_author"] or tags["dc.creator"] or tags["author"]
        ],
        year=year_in(first(*dates, "dcterms.date")),
        url=doi_link(first("citation_doi", "dc.identifier"))
        or first("citation_fulltext_html_url", "og:url")
        or "".join(links("canonical")[:1]),
        licence=licence_in(" ".join([first("dc.rights"), *links("license")]))
        or licence_in(" ".join(root.xpath("//a[contains(@href, 'creativecommons.org')]/@href"))),
    )
    if is_usual_heading(document.title):
        document.title = text_of(root.find(".//title"))
    for script in root.iterfind(".//script[@type='text/front-matter']"):
        apply_front_matter(document, script.text or "")
    return document
