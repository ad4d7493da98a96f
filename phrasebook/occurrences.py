"""Where a wording stands in the papers, packed into one database value.

A table has a row for each sentence, best example first: the sentence's id, its paper's id, then
the start and end, in characters, of each of the wording's parts (`wordings.parts_of`). An outer gap
that nothing fills in a sentence has an empty span.
"""

import numpy as np
from numpy.typing import NDArray

from phrasebook.wordings import parts_of

_STORED_AS = "<i4"
SENTENCE, PAPER, SPANS = 0, 1, 2
OccurrenceTable = NDArray[np.int32]


def pack(table: OccurrenceTable) -> bytes:
    return table.astype(_STORED_AS).tobytes()


def unpack(packed: bytes | memoryview, text: str) -> OccurrenceTable:
    return np.frombuffer(packed, _STORED_AS).reshape(-1, SPANS + 2 * len(parts_of(text)))


def count_evidence(tables: list[OccurrenceTable]) -> tuple[int, int]:
    """How many different papers and sentences the tables hold together."""
    rows = np.concatenate([table[:, :SPANS] for table in tables])
    return len(np.unique(rows[:, PAPER])), len(np.unique(rows[:, SENTENCE]))
