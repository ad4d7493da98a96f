"""JATS, the XML of PubMed Central, PLOS and most journals."""

from mining.papers import FORMULA, Document
from mining.readers.formulas import from_mathml
from mining.readers.markup import Element, Walker, attribute, text_of
from mining.readers.metadata import doi_link, licence_in, year_in
from mining.readers.typography import DISPLAY, cited, raised, subscript

_NOT_PROSE = {
    *("fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "caption", "label"),
    *("fn", "fn-group", "ref-list", "glossary", "def-list", "supplementary-material", "media"),
    *("graphic", "code", "preformat", "object-id", "boxed-text", "chem-struct-wrap", "attrib"),
    *("sec-meta", "kwd-group", "verse-group", "speech", "alt-text"),
}


class _JatsWalker(Walker):
    blocks = frozenset({"p", "sec", "list-item", "disp-quote", "statement"})

    def replacement(self, element: Element) -> str | None:
        match element.tag:
            case tag if tag in _NOT_PROSE:
                return ""
            case "title" if element.getparent().tag not in ("sec", "app"):
                return ""
            case "disp-formula" | "disp-formula-group":
                return f" {DISPLAY} "
            case "inline-formula" | "math" | "tex-math" | "inline-graphic":
                return self._formula(element)
            case "xref" if element.get("ref-type") == "bibr":
                return cited(self.inline(element))
            case "xref" if element.get("ref-type") in ("fn", "table-fn", "aff"):
                return ""
            case "sup":
                return raised(self.inline(element))
            case "sub":
                return subscript(self.inline(element))
            case "break":
                return " "
        return None

    def heading_level(self, element: Element) -> int | None:
        if element.tag != "title":
            return None
        return sum(1 for _ in element.iterancestors("sec", "app", "abstract", "ack"))

    def _formula(self, element: Element) -> str:
        if (math := next(element.iter("math"), None)) is not None:
            return from_mathml(math)
        if next(element.iter("tex-math", "inline-graphic"), None) is not None:
            return FORMULA
        return self.inline(element)


def read_jats(article: Element) -> Document:
    walker = _JatsWalker()
    # Paths start at the article, which leaves out the peer reviews in its <sub-article>s.
    abstracts = article.findall("front/article-meta/abstract")
    main = [part for part in abstracts if part.get("abstract-type") is None] or abstracts
    for heading, parts in [
        ("Abstract", main[:1]),
        ("", article.findall("body")),
        ("Acknowledgements", article.findall("back/ack")),
        ("", article.findall("back/sec") + article.findall("back/app-group/app")),
    ]:
        for part in parts:
            walker.outline.heading(heading)
            walker.walk(part)
    document = Document(walker.outline.sections)
    if (meta := article.find("front/article-meta")) is not None:
        document.title = walker.inline(meta.find("title-group/article-title"))
        document.authors = [
            _name(person)
            for person in meta.iterfind("contrib-group/contrib")
            if person.get("contrib-type", "author") == "author"
        ]
        years = (year_in(text_of(year)) for year in meta.iterfind("pub-date/year"))
        document.year = min(filter(None, years), default=None)
        document.url = _link(meta)
        document.licence = _licence(meta)
    return document


def _name(person: Element) -> str:
    if (group := person.find("collab")) is not None:
        return group.text or ""
    name = f"{text_of(person.find('.//given-names'))} {text_of(person.find('.//surname'))}"
    return name.strip() or text_of(person.find("string-name"))


def _link(meta: Element) -> str:
    ids = {item.get("pub-id-type"): text_of(item) for item in meta.iterfind("article-id")}
    number = (ids.get("pmcid") or ids.get("pmc") or "").removeprefix("PMC")
    return doi_link(ids.get("doi", "")) or (
        number and f"https://europepmc.org/article/PMC/PMC{number}"
    )


def _licence(meta: Element) -> str:
    parts = [*meta.iter("license"), *meta.iter("copyright-statement")]
    links = [attribute(element, "href") for part in parts for element in part.iter()]
    statements = [text_of(part) for part in parts]
    return licence_in(" ".join(links + statements)) or next(filter(None, statements), "")
