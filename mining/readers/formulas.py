"""Inline formulas as plain text, where they are simple enough."""

import re
from typing import TYPE_CHECKING

from mining.papers import FORMULA
from mining.readers.typography import subscript, superscript

if TYPE_CHECKING:
    from mining.readers.markup import Element

_LONGEST = 30
_RELATION = re.compile("(?<=.)([=<>≤≥≈≠∈×±→≪≫])(?=.)")
_TOO_COMPLEX = re.compile(f"[∑∏∫√^{FORMULA}]")
_LEVEL_MATHML = {"math", "mrow", "mstyle", "mi", "mn", "mo", "mtext", "mspace", "mpadded"}


def plain_formula(text: str) -> str:
    """A formula that is already set on one line, or the placeholder if it would not read well."""
    if len(text) > _LONGEST or _TOO_COMPLEX.search(text):
        return FORMULA
    return re.sub(" +", " ", _RELATION.sub(r" \1 ", text))


def from_mathml(math: "Element") -> str:
    return plain_formula(_on_one_line(math))


def _on_one_line(element: "Element") -> str:
    parts = [_on_one_line(child) for child in element]
    match element.tag.rpartition(":")[2], parts:
        case tag, _ if tag in _LEVEL_MATHML:
            return (element.text or "").strip() + "".join(parts)
        case "semantics", [shown, *_]:
            return shown
        case "msub", [base, low]:
            return base + subscript(low)
        case "msup", [base, high]:
            return base + superscript(high)
        case "msubsup", [base, low, high]:
            return base + subscript(low) + superscript(high)
        case "mfenced", _:
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
    return FORMULA
