"""Sets TeX tokens as plain text. Unknown commands and stray braces cost only themselves."""

import re
from collections.abc import Callable

from mining.papers import FORMULA, Document
from mining.readers.formulas import plain_formula
from mining.readers.latex import vocabulary as tex
from mining.readers.latex.labels import number_labels
from mining.readers.latex.tokens import PARAGRAPH, Tokens
from mining.readers.metadata import doi_link, split_authors, year_in
from mining.readers.outline import Outline
from mining.readers.typography import DISPLAY, raised, subscript, superscript, without_marks

_LENGTH = re.compile(r"[-=\d. ]|(?:pt|em|ex|cm|mm|in)$")
_AUTHOR_IN_KEY = re.compile(r"[A-Za-z][a-z]{1,20}(?=[-_:]?(?:etal)?\d\d)")
_ATOM_COUNT = re.compile(r"(?<=[A-Za-z)])\d+")
_NOT_A_NAME = re.compile(r"[\d@]|Universi|Institut|Department|School|Laborator")


class Setter:
    def __init__(self, source: str) -> None:
        self._tokens = Tokens(source)
        self._outline = Outline()
        self._document = Document([])
        self._pieces: list[str] = []
        self._is_preamble = "\\begin{document}" in source
        self._part = ""
        self._nesting = 0
        self._labels = number_labels(source)
        self._citations: dict[str, int] = {}

    def document(self) -> Document:
        while self._tokens:
            text = self._next()
            self._pieces.append(text)
        self._end_paragraph()
        self._document.sections = self._outline.sections
        return self._document

    def text(self) -> str:
        return self._set(self._tokens.until())

    def _set(self, tokens: list[str], step: Callable[[], str] | None = None) -> str:
        rest = len(self._tokens)
        self._tokens.put_back(["{", *tokens, "}"])
        self._nesting += 1
        pieces = []
        while len(self._tokens) > rest:
            pieces.append((step or self._next)())
        self._nesting -= 1
        return "".join(pieces)

    def _argument(self) -> str:
        return self._set(self._tokens.argument())

    def _end_paragraph(self) -> str:
        if not self._nesting:
            if self._part or not self._is_preamble:
                self._outline.paragraph("".join(self._pieces))
            self._pieces.clear()
        return " "

    def _heading(self, text: str, level: int = 1) -> str:
        self._end_paragraph()
        self._outline.heading(text, level)
        return ""

    def _next(self) -> str:
        tokens = self._tokens
        token = tokens.take()
        if token in tokens.macros:
            tokens.expand(tokens.macros[token])
            return ""
        match token:
            case "$":
                return self._maths(tokens.until("$", "$$", PARAGRAPH))
            case "\\(":
                return self._maths(tokens.until("\\)", PARAGRAPH))
            case "$$" | "\\[":
                return self._display(tokens.until("$$", "\\]", PARAGRAPH))
            case "\\\\":
                tokens.skip_options()
                return "\n"
        return self._command(token[1:]) if token[0] == "\\" else tex.PUNCTUATION.get(token, token)

    def _command(self, name: str) -> str:
        tokens = self._tokens
        if name in tex.DEFINITIONS:
            tokens.define(name)
        elif name in tex.DROPPED:
            tokens.skip_attached()
        elif name in tex.HEADINGS:
            tokens.skip_options()
            return self._heading(self._argument(), tex.HEADINGS[name])
        elif name in tex.ACCENTS:
            letters = self._argument().replace("ı", "i")
            return letters[:1] + tex.ACCENTS[name] + letters[1:] if letters else name
        elif name in tex.LEADING_ARGUMENTS:
            tokens.skip_options()
            for _ in range(tex.LEADING_ARGUMENTS[name]):
                tokens.argument()
        elif name in tex.FIRST_OF_TWO:
            return (self._argument(), tokens.argument())[0]
        elif tex.CITATION.fullmatch(name):
            return self._citation(name)
        else:
            for family in (self._structure, self._reference, self._quantity, tex.symbol):
                if (text := family(name)) is not None:
                    if len(text) == 1 and text.isalpha() and name.isalpha():
                        tokens.skip_spaces()  # As in "Stra\ss e" and "\textmu m".
                    return text
            if tokens.stands_for_word() and not self._is_preamble and self._pieces:
                return FORMULA  # Defined in a file that we lack: its sentence would have a hole.
            tokens.skip_options()
        return ""

    def _structure(self, name: str) -> str | None:
        tokens = self._tokens
        match name:
            case "par" | "item":
                if name == "item":
                    tokens.skip_spaces()
                    tokens.skip_options()
                return self._end_paragraph()
            case "begin":
                return self._begin(tokens.name().rstrip("*"))
            case "end":
                return self._end(tokens.name().rstrip("*"))
            case "title" | "Title" | "icmltitle":
                tokens.skip_options()
                title = self._argument()
                self._document.title = self._document.title or title
            case "author" | "Author":
                tokens.skip_options()
                self._add_authors(tokens.argument())
            case "date":
                self._document.year = year_in(self._argument())
            case "doi" | "acmDOI" if self._is_preamble:
                self._document.url = doi_link(tokens.name())
            case "abstract" | "acknowledgments" | "acknowledgements" | "ack":
                self._heading(tex.PARTS[name])
                if tokens.peek() == "{":
                    self._part = name
                    tokens.put_back([*tokens.argument(), "\\end", "{", name, "}"])
            case "appendix":
                self._heading("")
            case "iffalse":
                tokens.skip_conditional()
            case "vskip" | "hskip" | "kern" | "looseness" | "parindent" | "parskip":
                while _LENGTH.match(tokens.peek()):
                    tokens.take()
            case _:
                return None
        return ""

    def _add_authors(self, tokens: list[str]) -> None:
        joined = [
            ";" if token.lower() == "\\and" else "," if token == "\\quad" else token
            for token in tokens
        ]
        for group in self._set(joined).split(";"):
            names = without_marks(group).partition("\n")[0]  # Addresses follow the first line.
            self._document.authors += [x for x in split_authors(names) if not _NOT_A_NAME.search(x)]

    def _begin(self, name: str) -> str:
        if name in tex.DISPLAYS:
            return self._display(self._tokens.environment(name))
        if name == "math":
            return self._maths(self._tokens.environment(name))
        if tex.NOT_PROSE.fullmatch(name) or name == "IEEEkeywords":
            self._tokens.environment(name)
            return ""
        self._end_paragraph()
        if name == "document":
            self._is_preamble = False
        elif name in tex.PARTS:
            self._heading(tex.PARTS[name])
            self._part = name
        elif name not in ("quote", "center"):
            self._tokens.skip_attached()
        return ""

    def _end(self, name: str) -> str:
        self._end_paragraph()
        if name == self._part:
            self._heading("")
            self._part = ""
        elif name == "document":
            self._tokens.until()
        return ""

    def _display(self, content: list[str]) -> str:
        ending = re.sub(r"\\label\{[^}]*\}|\\[a-z]+|\\.|[\s}]", "", "".join(content[-60:]))
        return f" {DISPLAY}{'.' if ending.endswith('.') else ''} "

    def _citation(self, command: str) -> str:
        """Works are numbered as they are first cited."""
        self._tokens.skip_spaces()
        self._tokens.skip_options()
        keys = [key.strip() for key in self._tokens.name().split(",")]
        numbers = [self._citations.setdefault(key, len(self._citations) + 1) for key in keys]
        # \citet names its authors in the sentence, and the key is all that is known of them.
        author = _AUTHOR_IN_KEY.match(keys[0]) if tex.NAMING_CITATION.match(command) else None
        return f"{author[0].title() if author else ''} [{','.join(map(str, numbers))}]"

    def _reference(self, name: str) -> str | None:
        if name in ("url", "path", "nolinkurl"):
            return self._tokens.name().replace("\\", "")
        if name not in tex.REFERENCES | tex.NAMED_REFERENCES | {"eqref"}:
            return None
        self._tokens.skip_options()
        kind, number = self._labels.get(self._tokens.name(), ("Section", "1"))
        if name == "eqref":
            return f"({number})"
        return f"{kind} {number}" if name in tex.NAMED_REFERENCES else number

    def _quantity(self, name: str) -> str | None:
        tokens = self._tokens
        match name:
            case "textsuperscript":
                return raised(self._argument())
            case "textsubscript":
                return subscript(self._argument())
            case "ensuremath":
                return self._maths(tokens.argument())
            case "ce" | "ch":
                return plain_formula(
                    _ATOM_COUNT.sub(lambda x: subscript(x[0]), self._maths(tokens.argument()))
                )
            case "ang":
                return f"{self._argument()}°"
            case "si" | "unit":
                return self._unit()
            case "SI" | "qty" | "SIrange" | "qtyrange":
                tokens.skip_options()
                values = [self._argument() for _ in range(1 + name.endswith("range"))]
                return f"{' to '.join(values)} {self._unit()}".replace(" %", "%")
        return None

    def _unit(self) -> str:
        self._tokens.skip_options()
        parts = [tex.UNITS.get(x[1:], x) if x[0] == "\\" else x for x in self._tokens.argument()]
        return self._maths(parts)

    def _maths(self, content: list[str]) -> str:
        text = self._set(content, self._next_in_maths)
        if content[:1] == ["^"] and re.fullmatch(r"\^\{[\d,*–-]+\}|\^\d", "".join(content)):
            return raised("".join(content).strip("^{}"))  # A citation or a note's sign, perhaps.
        return plain_formula(re.sub(r"° (?=[CF]\b)", "°", text))

    def _next_in_maths(self) -> str:
        tokens = self._tokens
        token = tokens.peek()
        if token in ("^", "_"):
            tokens.take()
            script = self._set(tokens.argument(), self._next_in_maths)
            return superscript(script) if token == "^" else subscript(script)
        name = token[1:]
        if token[0] != "\\" or token in tokens.macros or name in ("SI", "si", "num"):
            return {"-": "−", "'": "′"}.get(text := self._next(), text)
        tokens.take()
        if name in tex.MATHS_STYLES:
            return ""
        if name in tex.OPERATORS:
            return name
        if (symbol := tex.symbol(name)) and symbol.isalpha():
            tokens.skip_spaces()
        return FORMULA if symbol is None else symbol
