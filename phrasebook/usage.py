"""How the papers use one wording: what fills its gaps, where it stands and how common it is."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from phrasebook.gaps import GAP_KINDS
from phrasebook.models import Wording
from phrasebook.sections import SECTIONS
from phrasebook.wordings import GAP, parts_of

_MOST_FILLERS = 6
_FEW_PAPERS = 3
_MANY_PAPERS = 10
_WIDE_SHARE = 0.1
# For readers who do not know the grammarians' terms.
_GAP_HINTS = {
    "noun-phrase": _("A thing, a person or an idea: “the new method”"),
    "clause": _("A subject with its verb: “the rate increases”"),
    "verb": _("A verb with no ending: “reduce the cost”"),
    "verb-phrase": _("A verb and what follows it: “reduces the cost”"),
    "ing-form": _("A verb that ends in -ing: “reducing the cost”"),
    "participle": _("A form such as “shown” or “measured”"),
    "adjective": _("A word such as “large”"),
    "adverb": _("A word such as “quickly”"),
    "prepositional-phrase": _("A preposition with its noun: “in the sample”"),
}


@dataclass(frozen=True)
class Gap:
    number: int
    kind: str
    hint: str
    fillers: list[tuple[str, int]]
    setting: str  # the fixed words next to it, as in `the reason for …`
    typed: str


@dataclass(frozen=True)
class Bar:
    section: str
    name: str
    papers: int
    percent: int  # of the longest bar


def frame_of(text: str, wordings: list[Wording], typed: list[str]) -> list[str | Gap]:
    """The text's fixed words and gaps in order, with fillers counted over all the collections."""
    # Another collection may write the same wording with other outer gaps.
    alike = [wording for wording in wordings if _shape(wording.text) == _shape(text)]
    parts = parts_of(text)
    frame: list[str | Gap] = []
    for at, part in enumerate(parts):
        if part != GAP:
            frame.append(part)
            continue
        index = parts[:at].count(GAP)
        found = [wording.gaps[index] for wording in alike if index < len(wording.gaps)]
        fillers: Counter[str] = Counter()
        for gap in found:
            fillers.update(dict(gap["fillers"]))
        kind = found[0]["kind"] if found else "other"
        frame.append(
            Gap(
                number=index + 1,
                kind=str(GAP_KINDS[kind]),
                hint=str(_GAP_HINTS.get(kind, "")),
                fillers=fillers.most_common(_MOST_FILLERS),
                setting=" ".join(parts[at - 1 : at + 1] if at else parts[:2]).lstrip(",;: "),
                typed=typed[index] if index < len(typed) else "",
            )
        )
    return frame


def _shape(text: str) -> list[bool]:
    return [part == GAP for part in parts_of(text)]


def section_bars(wordings: list[Wording]) -> list[Bar]:
    papers: Counter[str] = Counter()
    for wording in wordings:
        papers.update(wording.sections)
    most = max([1, *papers.values()])
    return [
        Bar(section, str(name), papers[section], round(100 * papers[section] / most))
        for section, name in SECTIONS.items()
        if papers[section] or section not in ("acknowledgements", "other")
    ]


def verdict(papers: int, of: int) -> str:
    """What the count means, for a reader who does not know how much is much."""
    if not papers:
        return str(_("A curator wrote it. No paper here uses it."))
    if papers < _FEW_PAPERS:
        return str(_("Few papers here use it. Read the examples before you choose it."))
    if papers < _MANY_PAPERS:
        return str(_("Several papers use it."))
    if papers < _WIDE_SHARE * of:
        return str(_("It is common."))
    return str(_("It is very common."))
