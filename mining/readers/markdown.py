"""Markdown, with Pandoc's and R Markdown's additions. It is read as the HTML that it stands for."""

import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from mining.papers import FORMULA, Document
from mining.readers.decoding import decode
from mining.readers.front_matter import apply_front_matter
from mining.readers.html import HtmlWalker, parse_html
from mining.readers.latex import inline_maths
from mining.readers.markup import Element, text_of
from mining.readers.outline import is_usual_heading, numbered_level
from mining.readers.typography import DISPLAY, raised, subscript

_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCED_DIV = re.compile(r"^:::.*$", re.MULTILINE)
_KEY = r"-?@(\w(?:[\w:./#-]*\w)?)"
_BRACKETED_CITATION = re.compile(rf"\[[^\[\]@]{{0,80}}(?<!\w){_KEY}[^\[\]]*\]")
_CITATION = re.compile(rf"(?<![\w/\\]){_KEY}")
_CROSS_REFERENCE = re.compile(
    r"\\@ref\([^()]*\)|\\(?:auto|eq|c)?ref\{[^{}]*\}|\{?[+*!]?@(?:fig|tbl|eq|sec)[:-][\w:-]+\}?"
)
_ATTRIBUTES = re.compile(
    r"\{(?:[#.][a-zA-Z]|-\}|\w+=)[^{}]*\}?|\\(?:newpage|clearpage|label\{[^{}]*\})"
)
_SPAN = re.compile(r"\[([^\[\]]*)\](?=\{[#.])")
_SUPERSCRIPT = re.compile(r"\^([^\s^]{1,20})\^")
_SUBSCRIPT = re.compile(r"~([^\s~]{1,20})~")
# Pandoc's tables and their captions, which this parser takes for paragraphs.
_TABLE = re.compile(r"(?:Table)?: |\+[-=:]{3}|.*\n[- ]*-{3,} +-{3,}")


def _maths(source: str, options: dict[str, bool]) -> str:
    return DISPLAY if options["display_mode"] else escape(inline_maths(source))


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
    return parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_maths,
    )


def read_markdown(content: bytes) -> Document:
    source = decode(content).replace("\x00", "")
    document = Document([])
    abstract = ""
    if front := _FRONT_MATTER.match(source):
        abstract = apply_front_matter(document, front[1])
        source = source[front.end() :]
    if abstract:
        source = f"# Abstract\n\n{abstract}\n\n#\n\n{source}"
    source = _FENCED_DIV.sub("", _COMMENT.sub("", source))
    root = parse_html(f"<body>{_parser().render(source)}</body>")
    _apply_pandoc_syntax(root)
    heading = text_of(root.find(".//h1"))
    if not (document.title or is_usual_heading(heading) or numbered_level(heading)):
        document.title = heading
    walker = HtmlWalker(root)
    walker.read(root, document.title)
    document.sections = walker.outline.sections
    return document


def _apply_pandoc_syntax(root: Element) -> None:
    for element in list(root.iter()):
        text = element.text or ""
        if element.tag == "p" and _TABLE.match(text):
            element.clear()
        elif element.tag == "code":
            element.text = FORMULA if text.startswith("r ") else text  # A value that R works out.
        else:
            element.text = _inline_syntax(text)
        if element.get("class", "").startswith("math"):
            del element.attrib["class"]  # It is set already.
        element.tail = _inline_syntax(element.tail or "")


def _inline_syntax(text: str) -> str:
    text = _ATTRIBUTES.sub("", _SPAN.sub(r"\1", _CROSS_REFERENCE.sub("1", text)))
    text = _BRACKETED_CITATION.sub(_cite, text)
    text = _CITATION.sub(_cite, text)
    text = _SUPERSCRIPT.sub(lambda match: raised(match[1]), text)
    text = _SUBSCRIPT.sub(lambda match: subscript(match[1]), text)
    return text.replace("**", "").replace("---", "—").replace("--", "–")


def _cite(match: re.Match[str]) -> str:
    return f"[{', '.join(_CITATION.findall(match[0]))}]"
