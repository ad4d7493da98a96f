"""What checking a draft gives back. Offsets count characters of the text as it was pasted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from phrasebook.catalogue import Listing, Variant


class Kind(StrEnum):
    AVOID = "avoid"  # a curator's rule
    NEAR_MISS = "near-miss"
    OVERUSED = "overused"
    USED = "used"


@dataclass(frozen=True, slots=True)
class Mark:
    kind: Kind
    start: int
    end: int
    text: str  # as written
    listing: Listing | None = None  # its entry, which a near-miss or a rule may lack
    suggestion: str = ""  # near-miss and avoid: what to write in place of `text`
    papers: int = 0  # that use the suggestion (near-miss) or the wording (used, overused)
    written_papers: int = 0  # near-miss: papers that have it as written
    note: str = ""  # avoid: the curator's reason


@dataclass(frozen=True, slots=True)
class Use:
    """A wording that the draft uses, and how often."""

    listing: Listing
    variant: Variant
    times: int
    is_overused: bool = False
    # For an overused one. Each one's slug leads to its entry.
    alternatives: list[Variant] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Report:
    text: str = field(repr=False)
    problem: str = ""  # why the draft was not checked; all else is then empty
    words: int = 0
    total_papers: int = 0
    marks: list[Mark] = field(default_factory=list, repr=False)  # in order; none overlap
    uses: list[Use] = field(default_factory=list)  # the most used first

    @property
    def corrections(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in (Kind.AVOID, Kind.NEAR_MISS)]

    @property
    def overused(self) -> list[Use]:
        return [use for use in self.uses if use.is_overused]

    def pieces(self) -> Iterator[tuple[str, Mark | None]]:
        """The whole text in order, each piece with its mark if it has one."""
        position = 0
        for mark in self.marks:
            yield self.text[position : mark.start], None
            yield mark.text, mark
            position = mark.end
        yield self.text[position:], None
