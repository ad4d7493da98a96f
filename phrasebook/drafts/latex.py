"""Blanks out what is not prose, and leaves every other character where it was.

Drafts are fragments and often do not compile, so nothing here needs braces to balance.
"""

import re

from phrasebook.drafts.tokens import NUMBER, OPAQUE, STOP

_IS_LATEX = re.compile(r"\\[a-zA-Z]{2}|\\[%(\[]|^[ \t]*%|\$[^\s\d$][^$\n]{0,200}\$", re.MULTILINE)
_ADDRESS = r"(?:https?://|www\.)[^\s{}]+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+"
_ARGUMENT = r"(?:\[[^\[\]]{0,300}+\]|\{(?:[^{}]|\{[^{}]{0,300}+\}){0,600}+\})"
_NOT_PROSE = (
    "equation|align|alignat|flalign|eqnarray|gather|multline|displaymath|math|verbatim|Verbatim"
    "|lstlisting|minted|tabular|tabularx|longtable|tikzpicture|algorithmic|thebibliography|comment"
)
_STYLES = (
    "emph|text(?:bf|it|sl|sc|rm|sf|up)|underline|uline|mbox|hl|enquote|em|it|bf|itshape|bfseries"
    "|noindent|small|footnotesize|large|xspace"
)
_BLOCKS = "(?:sub)*(?:section|paragraph)|chapter|title|caption|abstract|item|par|maketitle"
_MARKUP = re.compile(
    rf"""(?P<comment>(?<!\d)%[^\n]*(?:\n(?![ \t\r]*\n))?)
    |(?P<preamble>\\documentclass(?s:.*?)(?:\\begin\{{document\}}|\Z))
    |(?P<display>\\begin\{{(?P<name>(?:{_NOT_PROSE})\*?)\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|\Z))
    |(?P<maths>\$\$[^$]{{0,2000}}+\$\$|\$(?:[^$\\\n]|\\.|\n(?!\s*\n)){{1,500}}+\$
        |\\\[(?:[^\\]|\\[^\[\]]){{0,2000}}+\\\]|\\\((?:[^\\]|\\[^()]){{0,500}}+\\\)
        |\\verb\*?(?P<fence>[^a-zA-Z\s]).{{0,200}}?(?P=fence)|{_ADDRESS})
    |(?P<number>\\(?:eq|page)?ref{_ARGUMENT})
    |(?P<block>\\(?:begin|end){_ARGUMENT}{{1,3}}|\\(?:{_BLOCKS})\b\*?(?:\[[^\[\]]{{0,300}}+\])?)
    |(?P<aside>\\footnote\b)
    |(?P<blank>\\(?:{_STYLES})\b|\\(?:label|index|textcolor|color|[vh]space\*?){_ARGUMENT}
        |\\[\\,;:!\ /@-]|~)
    |(?P<accented>\\['"`^~=.]\{{?\w\}}?\w*)
    |(?P<command>\\[a-zA-Z@]+\*?{_ARGUMENT}*|\\.)
    |(?P<opening>\{{)|(?P<closing>\}})""",
    re.VERBOSE,
)
_STANDS_FOR = {"number": NUMBER, "block": STOP, "preamble": STOP, "aside": "("}
_CLOSED_BY = {"block": STOP, "aside": ")"}
_INVISIBLE = ("comment", "blank", "opening")


def prose_of(text: str) -> str:
    if not _IS_LATEX.search(text):  # where % is a percentage and $ a price
        return re.sub(_ADDRESS, lambda match: OPAQUE.ljust(len(match[0])), text)
    closers: list[str] = []
    previous, previous_end = "", 0

    def blank(match: re.Match[str]) -> str:
        nonlocal previous, previous_end
        kind = match.lastgroup or ""
        if kind == "opening":
            closers.append(_CLOSED_BY.get(previous, "") if previous_end == match.start() else "")
        previous, previous_end = kind, match.end()
        if kind == "closing":
            return (closers.pop() if closers else "") or " "
        return ("" if kind in _INVISIBLE else _STANDS_FOR.get(kind, OPAQUE)).ljust(len(match[0]))

    return _MARKUP.sub(blank, text)
