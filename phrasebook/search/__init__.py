"""The one search box."""

from phrasebook.search.engine import search, warm
from phrasebook.search.query import LONGEST_QUERY
from phrasebook.search.ranking import MOST_HITS
from phrasebook.search.results import Hit, Results

__all__ = ["LONGEST_QUERY", "MOST_HITS", "Hit", "Results", "search", "warm"]
