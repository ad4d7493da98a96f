"""The model-labelled candidates that train and test the ranker."""

import csv
from dataclasses import dataclass
from pathlib import Path

from mining.data import DATA
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTIONS

TRAINING_LABELS, TEST_LABELS = DATA / "labels.tsv", DATA / "test-labels.tsv"
BAD, GOOD = 0, 4  # The grades between are for borderline wordings.


@dataclass(frozen=True)
class Label:
    text: str
    grade: int
    functions: list[str]
    source: str  # the corpus, or for a test label the method, whose candidate it was


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, restval="", delimiter="\t", quoting=csv.QUOTE_NONE))


def read_labels(path: Path) -> list[Label]:
    try:
        return [_label(row) for row in read_table(path)]
    except (OSError, ValueError, KeyError) as error:
        raise UserError(
            f"Cannot read labels from {path} ({error}). Give a UTF-8 file with the tab-separated "
            "columns text, grade (0 to 4), functions and source."
        ) from error


def _label(row: dict[str, str]) -> Label:
    label = Label(row["text"], int(row["grade"]), row["functions"].split(), row["source"])
    if not BAD <= label.grade <= GOOD or not set(label.functions) <= set(FUNCTIONS):
        raise ValueError(f"“{label.text}” has an unknown grade or function")
    return label
