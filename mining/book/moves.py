"""What writers do in each section of a paper, and in which order."""

from typing import Any

import numpy as np

from mining.text.corpus import Corpus
from mining.text.trees import Nodes
from phrasebook.sections import SECTIONS

_MOST_MOVES = 14
_LEAST_LIFT = 1.1  # A move is commoner in its section than in the paper as a whole.


def section_guides(corpus: Corpus, sentences_by_function: dict[str, Nodes]) -> dict[str, Any]:
    """The value of `Run.sections`."""
    text = corpus.text
    stretch = np.cumsum(np.diff(text.paper * len(SECTIONS) + text.section, prepend=-1) != 0)
    start = np.searchsorted(stretch, stretch)
    position = (np.arange(len(stretch)) - start + 0.5) / np.bincount(stretch)[stretch]
    guides = {}
    for number, section in enumerate(SECTIONS):
        is_inside = text.section == number
        if not is_inside.any():
            continue
        moves: list[tuple[float, dict[str, Any]]] = []
        for function, sentences in sentences_by_function.items():
            inside = sentences[is_inside[sentences]]
            lift = len(inside) / len(sentences) / is_inside.mean()
            if lift >= min(_LEAST_LIFT, 1 / is_inside.mean()):
                papers = len(np.unique(text.paper[inside]))
                mean = round(float(position[inside].mean()), 3)
                moves.append(
                    (papers * lift, {"function": function, "papers": papers, "position": mean})
                )
        moves.sort(key=lambda move: -move[0])
        usual = [move for weight, move in moves[:_MOST_MOVES] if weight >= 0.03 * moves[0][0]]
        guides[section] = {
            "papers": len(np.unique(text.paper[is_inside])),
            "sentences": int(is_inside.sum()),
            "moves": sorted(usual, key=lambda move: move["position"]),
        }
    return guides
