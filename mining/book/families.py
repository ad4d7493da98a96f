"""Group the wordings that a writer would weigh against each other."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mining.book.signatures import ARTICLES, Signer, Terms, with_synonyms
from mining.ranking.features import Table
from mining.ranking.judging import Choice
from phrasebook.wordings import GAP, MOST_WORDINGS, slug_of

_CUT_OFF_SHARE = 0.7  # of a wording's sentences go on to a longer good wording
_SURELY_WHOLE, _GOOD_BESIDE_ANOTHER = 0.9, 0.75
# Words that add nothing at a wording's edge.
_PADDING = ARTICLES | frozenset([GAP, *("and but it our that their these they this which").split()])
_COMPLETIONS = ARTICLES | frozenset(["is", "are", "was", "were"])
_SPARE_ADVERBS = frozenset(
    "actually also finally first further furthermore hence here however indeed just moreover now "
    "really simply then therefore thus".split()
)


@dataclass
class Family:
    members: list[Choice]  # the best first
    is_published: bool = True
    theme: Terms = ()  # how it begins; shared by families that would read as near-copies

    @property
    def functions(self) -> Table:
        weights = np.log1p([member.papers for member in self.members], dtype=np.float32)
        return weights @ np.array([member.functions for member in self.members]) / weights.sum()


def standing(choice: Choice) -> float:
    """Higher for the wording that should head a family."""
    # "… is shown in …" before "shown in …", although the second counts the first's uses too.
    is_complete = choice.text.startswith(GAP) or choice.terms[0] in (
        *ARTICLES,
        "we",
        "our",
        "these",
    )
    use = math.log1p(choice.papers + 30 * choice.currency)
    return use + 1.2 * is_complete + 8 * math.log(choice.usefulness)


def one_for_each_slug(choices: list[Choice]) -> list[Choice]:
    """The first of those that differ only in hyphens or apostrophes."""
    found: dict[str, Choice] = {}
    for choice in choices:
        found.setdefault(slug_of(choice.text), choice)
    found.pop("", None)
    return list(found.values())


def without_fragments(choices: list[Choice]) -> list[Choice]:
    """Drop what is only a cut-off or a padded form of a better wording."""
    by_terms = {choice.terms: choice for choice in choices}
    dropped = set()
    completed: Counter[Choice] = Counter()  # sentences in which "is" or "the" makes it whole
    for longer in choices:
        plain = tuple(word for word in longer.terms if word not in _SPARE_ADVERBS)
        if plain != longer.terms and plain in by_terms and longer.usefulness < _SURELY_WHOLE:
            dropped.add(longer)
        for part, left, right in _parts(longer.terms):
            if not (shorter := by_terms.get(part)):
                continue
            goes_on = longer.sentences >= _CUT_OFF_SHARE * shorter.sentences
            if not right and _COMPLETIONS.issuperset(left):
                completed[shorter] += longer.sentences
            elif (
                _PADDING.issuperset(left + right) and longer.usefulness < shorter.usefulness - 0.05
            ):
                dropped.add(longer)
            elif goes_on and shorter.usefulness < min(longer.usefulness, _SURELY_WHOLE):
                dropped.add(shorter)
    for shorter, sentences in completed.items():
        stands_alone = shorter.sentences - sentences  # as "due to …" and "based on …" often do
        if stands_alone < min(2 * sentences, 40) and shorter.currency < 0.2:
            dropped.add(shorter)
    return [choice for choice in choices if choice not in dropped]


def _parts(terms: Terms) -> Iterator[tuple[Terms, Terms, Terms]]:
    for start in range(min(3, len(terms))):
        for end in range(max(start + 1, len(terms) - 3), len(terms) + 1):
            if end - start < len(terms):
                yield terms[start:end], terms[:start], terms[end:]


def group(choices: list[Choice], signer: Signer) -> list[Family]:
    """Inflections always join; synonyms join only if they serve the same function."""
    inflections: dict[Terms, Family] = {}
    family_of_kin: dict[str, Family] = {}
    for choice in sorted(choices, key=standing, reverse=True):
        signature = signer.signature(choice)
        family = family_of_kin.get(choice.kin) or inflections.setdefault(signature, Family([]))
        family.members.append(choice)
        if choice.kin:
            family_of_kin[choice.kin] = family

    synonyms: dict[Terms, list[Family]] = defaultdict(list)
    for signature, family in inflections.items():
        others = synonyms[with_synonyms(signature)]
        for other in others:
            if np.minimum(family.functions, other.functions).sum() >= 0.5:
                other.members += family.members
                break
        else:
            others.append(family)
    return [
        Family(_trimmed(family.members), theme=signature[:2])
        for signature, families in synonyms.items()
        for family in families
    ]


def _trimmed(members: list[Choice]) -> list[Choice]:
    """A doubtful wording may be the only way to say something, but is no use beside a good one."""
    best, *others = members
    others = [choice for choice in others if choice.usefulness >= _GOOD_BESIDE_ANOTHER]
    others.sort(key=lambda choice: 4 * math.log(choice.usefulness) + math.log(choice.papers))
    return [best, *others[::-1][: MOST_WORDINGS - 1]]
