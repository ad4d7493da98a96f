"""What asking the corpus gives back."""

from dataclasses import dataclass, field

from phrasebook.models import Sentence

THIN_BELOW = 3  # papers


@dataclass(frozen=True, slots=True)
class Usage:
    """Used in `papers` of `total_papers` papers."""

    papers: int = 0
    total_papers: int = 0
    sentences: int = 0
    # Only a sample of the sentences was read, so that every count means "at least".
    is_lower_bound: bool = False

    @property
    def is_thin(self) -> bool:
        """Too little evidence to call the wording either right or wrong."""
        return self.papers < THIN_BELOW


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence, loaded with its paper, and the characters of it that matched."""

    sentence: Sentence
    start: int
    end: int

    @property
    def before(self) -> str:
        return self.sentence.text[: self.start]

    @property
    def match(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def after(self) -> str:
        return self.sentence.text[self.end :]


@dataclass(frozen=True, slots=True)
class Filler:
    """What stands in place of a query's stars, or beside a word."""

    text: str
    papers: int
    query: str  # asks for its sentences


@dataclass(frozen=True, slots=True)
class Partners:
    """The words that usually stand in one relation to a word, most papers first."""

    relation: str  # a key of `collocations.RELATIONS`
    label: str
    words: list[Filler]


@dataclass(frozen=True, slots=True)
class Concordance:
    query: str
    problem: str = ""  # why the query cannot be asked; all else is then empty
    usage: Usage = Usage()
    lines: list[Line] = field(default_factory=list)
    page: int = 1
    pages: int = 1
    fillers: list[Filler] = field(default_factory=list)  # for a query with a star
    collocations: list[Partners] = field(default_factory=list)  # for a query of one word


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Concordance
    second: Concordance
    # The side that clearly more papers use. None where they are close or the evidence is thin.
    commoner: Concordance | None

    @property
    def sides(self) -> tuple[Concordance, Concordance]:
        return self.first, self.second

    @property
    def is_thin(self) -> bool:
        return all(side.usage.is_thin for side in self.sides)
