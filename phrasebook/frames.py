"""A wording with the writer's own words in its gaps."""

import re
from collections.abc import Sequence

from phrasebook.wordings import GAP

LONGEST_FILLER = 1000


def fill(text: str, fillers: Sequence[str], capital: bool = False) -> str:
    """A gap for which there are no words stays a gap."""
    words = (" ".join(filler.split()) for filler in fillers)
    filled = re.sub(GAP, lambda _: next(words, "") or GAP, text)
    # What a writer puts first keeps its own case: `pH`, `mRNA`.
    return filled[:1].upper() + filled[1:] if capital and not text.startswith(GAP) else filled


def as_latex(text: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    pieces = (unicode_to_latex(piece, unknown_char_warning=False) for piece in text.split(GAP))
    return r"\ldots{}".join(pieces)
