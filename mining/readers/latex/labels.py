"""The numbers that \\ref prints, counted as the standard classes count them."""

import re
from collections import Counter

_NUMBERED = re.compile(
    r"\\(?:(?P<edge>begin|end)\{(?:wrap|sideways)?(?P<kind>figure|table|algorithm|theorem|lemma"
    r"|equation|align|gather|multline|eqnarray)(?P<star>\*?)\}"
    r"|(?P<subs>(?:sub){0,2})section[\[{]|label\{(?P<label>[^{}]{1,200})\})"
)
_NAMED_AS_WRITTEN = ("figure", "table", "algorithm", "theorem", "lemma")


def number_labels(source: str) -> dict[str, tuple[str, str]]:
    """Each label's kind and number: ("Figure", "2")."""
    labels = {}
    counts: Counter[str] = Counter()
    levels = [0]
    current = section = ("Section", "1")
    for match in _NUMBERED.finditer(source):
        if match["label"]:
            labels[match["label"]] = current
        elif match["edge"] == "end":
            current = section
        elif match["edge"]:
            kind = match["kind"].title() if match["kind"] in _NAMED_AS_WRITTEN else "Equation"
            counts[kind] += not (kind == "Equation" and match["star"])
            current = kind, str(counts[kind])
        else:
            depth = match["subs"].count("sub")
            *outer, last = [*levels, 0, 0][: depth + 1]
            levels = [*outer, last + 1]
            current = section = "Section", ".".join(map(str, levels))
    return labels
