"""Ask the corpus: sentences, fillers and collocations for any words, and two wordings compared."""

from phrasebook.concordance.asking import ask, compare, glance
from phrasebook.concordance.query import alternatives
from phrasebook.concordance.results import Comparison, Concordance, Filler, Line, Partners, Usage

__all__ = [
    "Comparison",
    "Concordance",
    "Filler",
    "Line",
    "Partners",
    "Usage",
    "alternatives",
    "ask",
    "compare",
    "glance",
]
