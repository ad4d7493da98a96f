"""Group the wordings that a writer would weigh against each other."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from mining.book.signatures import ARTICLES, Signer, Terms, with_synonyms
from mining.ranking.features import Table
from mining.ranking.judging import Choice, serve_one_function
from phrasebook.wordings import GAP, MOST_WORDINGS, slug_of

_GOOD_BESIDE_ANOTHER = 0.7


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
            if serve_one_function(family.functions, other.functions):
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
