"""A guide to each section of a paper: its usual moves, in the order measured in the corpus."""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from phrasebook.catalogue import Catalogue, Listing
from phrasebook.functions import FUNCTIONS, Function
from phrasebook.models import Run

SECTION_ADVICE = {
    "abstract": _("Give the problem, your method and your main result in a few sentences."),
    "introduction": _("Say why the topic matters, what is missing, and what you will do."),
    "related-work": _("Say what others have done, and how your work differs."),
    "method": _("Say what you did, so that others can do it again."),
    "results": _("Show what you found, with your figures and tables."),
    "discussion": _("Say what your results mean, and where their limits are."),
    "conclusion": _("Sum up your work and say what should come next."),
    "acknowledgements": _("Thank the people and funders who helped you."),
}
_EXPRESSIONS_FOR_A_MOVE = 4
# These serve any step, so their mean position says nothing of order.
_ANYWHERE = {
    "addition",
    "composition",
    "concession",
    "contrast",
    "cross-reference",
    "emphasis",
    "example",
    "paraphrase",
    "quantity",
    "relation",
    "scope",
    "sequence",
}


@dataclass(frozen=True)
class Move:
    function: Function
    papers: int
    position: float  # from 0, the section's start, to 1, its end
    listings: list[Listing]


@dataclass(frozen=True)
class Guide:
    papers: int  # that have this section
    steps: list[Move]
    throughout: list[Move]


def guide_to(catalogue: Catalogue, section: str) -> Guide:
    runs = Run.objects.filter(pk__in=catalogue.run_ids).values_list("sections", flat=True)
    measured = [sections[section] for sections in runs if section in sections]
    by_function: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for each in measured:
        for move in each["moves"]:
            by_function[move["function"]].append(move)
    moves = []
    for function, found in by_function.items():
        if listings := _usual_there(catalogue, function, section):
            papers = sum(move["papers"] for move in found)
            position = sum(move["position"] * move["papers"] for move in found) / papers
            moves.append(Move(FUNCTIONS[function], papers, position, listings))
    moves.sort(key=lambda move: move.position)
    return Guide(
        papers=sum(each["papers"] for each in measured),
        steps=[move for move in moves if move.function.slug not in _ANYWHERE],
        throughout=[move for move in moves if move.function.slug in _ANYWHERE],
    )


def _usual_there(catalogue: Catalogue, function: str, section: str) -> list[Listing]:
    """Entries that are both much used in the section and at home in it."""

    def fitness(listing: Listing) -> tuple[bool, float]:
        uses = listing.sections[section]
        return listing.functions[0] == function, uses * (uses / listing.sections.total()) ** 0.5

    used = (each for each in catalogue.by_function.get(function, []) if each.sections[section])
    return heapq.nlargest(_EXPRESSIONS_FOR_A_MOVE, used, key=fitness)
