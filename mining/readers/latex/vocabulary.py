"""What the commands and environments of LaTeX and its common packages mean for the prose."""

import re
from functools import cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in text.split())


HEADINGS = {"chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4}
HEADINGS |= {"subparagraph": 5, "bmhead": 1}
DEFINITIONS = _words(
    "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator"
    " def gdef edef xdef let"
)
CITATION = re.compile(r"(?:[a-z]*c|C)ite(?!style)[a-zA-Z]*|[A-Z][a-z]+cite")
REFERENCES = _words("ref pageref vref subref labelcref")
NAMED_REFERENCES = _words("autoref Autoref cref Cref nameref")
NAMING_CITATION = re.compile(r"[cC]itet$|[cC]iteauthor|[tT]extcite|newcite")

# These go, with every argument that follows directly.
DROPPED = _words(
    """footnote footnotetext footnotemark thanks label index marginpar todo TODO note comment sout
    st deleted caption captionof includegraphics vspace hspace setlength addtolength setcounter
    addtocounter usepackage RequirePackage documentclass bibliography bibliographystyle nocite
    addbibresource printbibliography affiliation affil address institute institution email ead
    keywords pacs orcid orcidlink orcidID inst pagestyle thispagestyle pagenumbering hypersetup
    graphicspath newtheorem newenvironment renewenvironment definecolor color rule phantom input
    include subfile import subimport lstinputlisting lstset inputminted markboth markright
    titlerunning authorrunning shorttitle shortauthors subtitle fancyhead fancyfoot lhead rhead
    addcontentsline tikzset fontsize linespread captionsetup ccsdesc received accepted journal
    corref fnref tnoteref cortext fntext tnotetext IEEEauthorblockA IEEEmembership twocolumnmark
    NewDocumentCommand newcolumntype counterwithin numberwithin endnote blfootnote epigraph
    icmlaffiliation icmlcorrespondingauthor icmlkeywords printAffiliationsAndNotice"""
)
# How many arguments go before the one that is text.
LEADING_ARGUMENTS = {"href": 1, "textcolor": 1, "colorbox": 1, "parbox": 1, "raisebox": 1}
LEADING_ARGUMENTS |= {"scalebox": 1, "resizebox": 2, "foreignlanguage": 1, "hyperlink": 1}
FIRST_OF_TWO = _words("texorpdfstring replaced")
MATHS_STYLES = _words(
    """mathrm mathit mathbf mathsf mathtt mathcal mathbb mathscr mathfrak mathnormal boldsymbol bm
    text textrm textit textbf texttt textsf textsc textnormal mbox hbox operatorname ensuremath
    emph rm it bf cal sf tt left right big Big bigl bigr displaystyle textstyle xspace protect
    mathop"""
)
OPERATORS = _words("log ln exp sin cos tan min max det dim lim arg sup inf")

DISPLAYS = _words(
    """equation align alignat flalign gather multline eqnarray displaymath IEEEeqnarray dmath
    reaction"""
)
NOT_PROSE = re.compile(
    r".*(?:figure|table|tabular|algorithm|picture|listing|keyword).*|thebibliography|references"
    r"|CCSXML|scheme|chart|tabbing|tocentry|highlights|filecontents|biography|IEEEbiography.*"
)
PARTS = dict.fromkeys(("abstract", "summary"), "Abstract") | dict.fromkeys(
    _words("ack acks acknowledgment acknowledgments acknowledgement acknowledgements"),
    "Acknowledgements",
)
# An author who restyles \section or \cite still means a section or a citation.
STRUCTURAL = {*HEADINGS, *PARTS, *REFERENCES} | _words(
    "title author par begin end item footnote caption maketitle cite"
)

PUNCTUATION = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "{": "", "}": ""}
ACCENTS = dict(
    zip(
        "`'^~=.\"uvHcrkd",
        "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u0306\u030c\u030b\u0327\u030a\u0328\u0323",
        strict=True,
    )
)
UNITS = _pairs(
    """nano=n micro=μ milli=m centi=c deci=d kilo=k mega=M giga=G pico=p femto=f tera=T meter=m
    metre=m gram=g kilogram=kg second=s minute=min hour=h day=d liter=L litre=L mole=mol molar=M
    Molar=M kelvin=K celsius=°C degreeCelsius=°C degree=° hertz=Hz volt=V ampere=A watt=W joule=J
    newton=N pascal=Pa bar=bar ohm=Ω tesla=T electronvolt=eV angstrom=Å percent=% per=/ byte=B
    squared=² cubed=³ decibel=dB dalton=Da farad=F coulomb=C radian=rad siemens=S"""
)
_SYMBOLS = {
    **_pairs(
        """LaTeX=LaTeX TeX=TeX BibTeX=BibTeX textdegree=° degree=° celsius=°C textcelsius=°C
        textmu=μ upmu=μ micro=μ circ=∘ sim=~ textasciitilde=~ ldots=… dots=… cdots=… prime=′
        textbackslash=\\ le=≤ ge=≥ ne=≠ to=→ AA=Å S=§ textless=< textgreater=> eg=e.g. ie=i.e."""
    ),
    **{sign: sign for sign in "%&$#_{}"},
    **dict.fromkeys([*" \n\t,;:", "quad", "qquad", "newline", "space", "enspace"], " "),
    **dict.fromkeys([*"-/!@", "noindent", "maketitle", "xspace", "relax", "linebreak"], ""),
    "etal": "et al.",
}


@cache
def symbol(name: str) -> str | None:
    """The character that a command such as \\alpha prints."""
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    text = _library_symbols().get(name)
    return text if isinstance(text, str) and len(text) == 1 and text not in "%\n" else None


@cache
def _library_symbols() -> dict[str, object]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    return {spec.macroname: spec.simplify_repl for spec in reversed(list(specs))}
