"""What a curator types, checked and put in the book's own spelling."""

import re
import unicodedata

from phrasebook.errors import UserError
from phrasebook.wordings import GAP, slug_of

LONGEST_WORDING = 200
LONGEST_NOTE = 2000
_TYPED_GAPS = re.compile(rf"(?:\s*(?:{GAP}|\.{{3,}}|\*+|_{{2,}}))+")


def clean_wording(text: str) -> str:
    """`...`, `*` and `___` are all typed for a gap."""
    if len(text) > LONGEST_WORDING:
        raise UserError(f"A wording may have at most {LONGEST_WORDING} characters.")
    spaced = _TYPED_GAPS.sub(f" {GAP} ", unicodedata.normalize("NFKC", text))
    text = re.sub(r" (?=[,;:.)])|(?<=\() ", "", " ".join(spaced.split()))
    if not slug_of(text) or not text.isprintable():
        raise UserError("A wording needs at least one word, and no control characters.")
    return text
