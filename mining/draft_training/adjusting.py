"""Adjusts the judge to errors as learners make them, which planted ones only resemble.

The written errors move a few weights over counts and word classes. None is ever looked up.
"""

import re
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from phrasebook.drafts.edits import encode
from phrasebook.drafts.evidence import weigh
from phrasebook.drafts.judge import Weights, inputs, log_odds
from phrasebook.drafts.ngrams import Floats
from phrasebook.drafts.reference import Reference
from phrasebook.drafts.tokens import read_draft

WRITTEN_ERRORS = Path(__file__).with_name("errors.txt")
CLEAN_FOR_EACH_ERROR = 25  # the weight of the clean prose's doubtful edits, all told
STIFFNESS = 8.0
DOUBTFUL = -3.5  # log odds

_ERROR = re.compile(r"\[(.*?)\|(.*?)\]")


def read_errors(path: Path = WRITTEN_ERRORS) -> list[tuple[str, str]]:
    """Each sentence, wrong and right."""

    def side(line: str, group: int) -> str:
        sentence = " ".join(_ERROR.sub(lambda match: match[group], line).split())
        return sentence[0].upper() + sentence[1:]

    lines = path.read_text(encoding="utf-8").splitlines()
    return [
        (side(line, 1), side(line, 2)) for line in lines if _ERROR.search(line) and line[0] != "#"
    ]


def mendings(reference: Reference, errors: list[tuple[str, str]]) -> Floats:
    """The features of the proposed edits that put the errors right."""
    names, found = reference.counts.words.tokens, []
    for wrong, right in errors:
        draft, wanted = read_draft(wrong, wrong), read_draft(right, right).tokens
        for edits, features in weigh(reference, encode(reference, draft)):
            for at, inserted, row in zip(edits.positions, edits.inserted, features, strict=True):
                rest = draft.tokens[at + edits.removed :]
                if [*draft.tokens[:at], *(names[n] for n in inserted), *rest] == wanted:
                    found.append(row)
    return np.array(found)


def adjust(weights: Weights, right: Floats, needless: Floats) -> Weights:
    """A logistic regression on the judge's verdict and its inputs, held close to that verdict."""
    features = np.vstack([right, needless])
    verdicts = log_odds(weights, features)
    columns = np.column_stack([inputs(weights, features), verdicts, np.full(len(verdicts), 10)])
    is_right = np.arange(len(features)) < len(right)
    shares = np.where(is_right, 1, CLEAN_FOR_EACH_ERROR * len(right) / len(needless))

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        odds = verdicts + columns @ change
        cost = shares @ (np.logaddexp(0, odds) - is_right * odds) + STIFFNESS * change @ change / 2
        return cost, (shares * (expit(odds) - is_right)) @ columns + STIFFNESS * change

    start = np.zeros(columns.shape[1])
    change = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    direct, scale, shift = change[:-2].astype(np.float32), 1 + change[-2].item(), change[-1].item()
    return weights | {
        "direct": direct,
        "weights2": weights["weights2"] * scale,
        "bias2": weights["bias2"] * scale + 10 * shift,
    }
