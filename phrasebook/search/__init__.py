"""The one search box."""

from phrasebook.search.engine import search, warm
from phrasebook.search.results import Hit, Results

__all__ = ["Hit", "Results", "search", "warm"]
