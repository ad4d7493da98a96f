"""Clean Unicode from what a format gives: spaces, ligatures, raised and lowered text, citations.

What a raised number means depends on its neighbours, so readers only mark it (`raised`, `cited`,
`DISPLAY`) and `clean` settles the marks once the paragraph is whole.
"""

import re
import unicodedata

from mining.papers import FORMULA

# Unicode sets these noncharacters aside for a program's own use.
_RAISED, _CITED, _END, DISPLAY = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

_SUPERSCRIPTS = dict(zip("0123456789+-−–=()niT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱᵀ", strict=True))
_SUBSCRIPTS = dict(
    zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_SPELLINGS = {
    **{letter: unicodedata.normalize("NFKC", letter) for letter in "ﬀﬁﬂﬃﬄﬅﬆµ℃℉"},
    "\u2010": "-",
    "\u2011": "-",
}
_RESPELT = re.compile(f"[{''.join(_SPELLINGS)}\U0001d400-\U0001d7ff]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_MARKS = re.compile("[\ufdd0-\ufdd3]")
_DEGREES = re.compile(r"(?<=[\d ])[◦∘º˚] ?(?=[CF]\b)")
_NUMBERS = re.compile(r"[1-9]\d{0,2}[a-z]?(?: ?[,;–−-] ?\d{1,3}[a-z]?)*")
_SPLIT_RAISED = re.compile(f"{_END}([,–-]?){_RAISED}")
_RAISED_TEXT = re.compile(f"{_RAISED}([^{_RAISED}{_END}]*){_END}")
_SPLIT_CITATION = re.compile(f"{_END} ?([,;–−-]?) ?{_CITED}")
_CITATION = re.compile(f"([.,;:?!]?) ?{_CITED}([^{_CITED}{_END}]*){_END}")
_LAST_WORD = re.compile(r"[^\W\d_]*$")
_ABBREVIATION = re.compile(r"\b(?:al|e\.g|i\.e|cf|refs?|vs)$", re.IGNORECASE)
_SQUARED = {"sin", "cos", "tan", "log", "chi", "mol", "sec", "min", "inch", "pixel", "arcsec"}
_DISPLAY_BETWEEN_SENTENCES = re.compile(rf"(?<=[a-z]{{3}}\.) {DISPLAY}\.?(?= [A-Z]|$)")
_DISPLAY_ENDS_SENTENCE = re.compile(f"{DISPLAY}(?= [A-Z][a-z ])")


def raised(text: str) -> str:
    """Marks a superscript: an exponent, a charge, a note's sign or a citation."""
    inner = _MARKS.sub("", text).strip()
    if _CITED in text:
        return cited(inner)
    return f"{_RAISED}{inner}{_END}{' ' if text[-1].isspace() else ''}" if inner else text


def cited(text: str) -> str:
    """Marks a citation by number. Any other kind stays as written."""
    numbers = _MARKS.sub("", text).strip()
    if _RAISED in text or numbers.isdigit():
        numbers = numbers.strip("[]()")
    return f"{_CITED}{numbers}{_END}" if _NUMBERS.fullmatch(numbers) else text


def superscript(text: str) -> str:
    """An exponent, a charge or an ordinal's ending."""
    text = text.strip()
    if text in ("o", "∘", "◦"):
        return "°"
    if all(letter in _SUPERSCRIPTS for letter in text):
        return "".join(_SUPERSCRIPTS[letter] for letter in text)
    return f"^{text}" if re.match(r"[-−+]?\d", text) else text


def subscript(text: str) -> str:
    """Digits and single letters are lowered. A word, as in Vmax, reads better left level."""
    inner = text.strip()
    if all(letter in _SUBSCRIPTS for letter in inner) and not re.search("[a-z]{2}", inner):
        return "".join(_SUBSCRIPTS.get(letter, letter) for letter in text)
    return text


def without_marks(text: str) -> str:
    """The text on the baseline alone."""
    return _RAISED_TEXT.sub("", text).strip()


def clean(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    if text.isascii():
        return text
    text = _RESPELT.sub(_respell, text)
    if _MARKS.search(text):
        text = _RAISED_TEXT.sub(_settle_raised, _SPLIT_RAISED.sub(_join_raised, text))
        text = _SPLIT_CITATION.sub(lambda match: match[1] or ",", text)
        text = _CITATION.sub(_settle_citation, text)
        text = _DISPLAY_BETWEEN_SENTENCES.sub("", text)
        text = _DISPLAY_ENDS_SENTENCE.sub(f"{FORMULA}.", text).replace(DISPLAY, FORMULA)
        text = " ".join(_MARKS.sub("", text).split())
    return unicodedata.normalize("NFC", _DEGREES.sub("°", text))


def _respell(match: re.Match[str]) -> str:
    return _SPELLINGS.get(match[0]) or unicodedata.normalize("NFKC", match[0])


def _join_raised(match: re.Match[str]) -> str:
    return match[1]


def _settle_raised(match: re.Match[str]) -> str:
    inner = match[1]
    before = match.string[max(0, match.start() - 30) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if inner in (",", "–", "-") and before.endswith(_END) and after == _CITED:
        return inner
    if _NUMBERS.fullmatch(inner.strip("[]()")) and _is_citation(inner, before, after):
        return cited(inner.strip("[]()"))
    if not inner.strip("†‡§¶") or (len(inner) == 1 and before.endswith((".", ","))):
        return ""
    return superscript(inner)


def _is_citation(numbers: str, before: str, after: str) -> bool:
    if after.isalpha() and not before.endswith((".", ",")):
        return False  # An isotope, or the middle of a formula.
    if not numbers.isalnum() or before.endswith((".", ",", ";", ":", "?", "!", "”", '"')):
        return True
    is_power = numbers in ("2", "3")
    word = _LAST_WORD.search(before.rstrip())
    if word and word[0]:
        return len(word[0]) > 2 and word[0] not in _SQUARED if is_power else len(word[0]) > 1
    if before[-1:].isdigit():
        return not is_power and not re.search(r"(?<![\w.])(?:10|\d)$", before)
    return bool(before) and not is_power


def _settle_citation(match: re.Match[str]) -> str:
    stop, numbers = match.groups()
    before = match.string[max(0, match.start() - 40) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if re.search(r"[\[(][^\[\]()]*$", before) and after in "]),;":
        return match[0]  # The author's own brackets hold it.
    if stop == "." and _ABBREVIATION.search(before):
        return f". [{numbers}]"
    return f" [{numbers}]{stop}"
