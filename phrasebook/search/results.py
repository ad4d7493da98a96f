"""What a search returns."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from phrasebook.catalogue import Listing, Variant

if TYPE_CHECKING:
    from phrasebook.curation import Rule


@dataclass(frozen=True, slots=True)
class Hit:
    listing: Listing
    variant: Variant  # the wording that matched


@dataclass
class Results:
    hits: list[Hit] = field(default_factory=list)  # the best first, one for an entry
    searched_for: str = ""  # the corrected query, if it was corrected
    translation: str = ""  # the English expression that a query in another language was taken for
    functions: list[str] = field(default_factory=list)  # slugs of those that the query names
    advice: list["Rule"] = field(default_factory=list)  # the curators' rules that the query breaks
    problem: str = ""  # why the query cannot be used
