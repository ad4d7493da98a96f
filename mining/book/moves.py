"""What writers do in each section of a paper, and in which order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mining.text.corpus import Corpus
from mining.text.trees import Nodes
from phrasebook.sections import SECTIONS

_MOST_MOVES, _FEWEST_PAPERS = 10, 5


def section_guides(corpus: Corpus, uses: dict[str, list[Nodes]]) -> dict[str, Any]:
    """The value of `Run.sections`. `uses` has the sentences of each entry of each function."""
    text = corpus.text
    stretch = np.cumsum(np.diff(text.paper * len(SECTIONS) + text.section, prepend=-1) != 0)
    start = np.searchsorted(stretch, stretch)
    position = (np.arange(len(stretch)) - start + 0.5) / np.bincount(stretch)[stretch]
    guides = {}
    for number, section in enumerate(SECTIONS):
        is_inside = text.section == number
        if not is_inside.any():
            continue
        expected = is_inside.mean()
        moves: list[tuple[float, dict[str, Any]]] = []
        for function, entries in uses.items():
            typical = [
                each[is_inside[each]] for each in entries if _is_typical(is_inside[each], expected)
            ]
            inside = np.unique(np.concatenate([np.empty(0, np.int32), *typical]))
            papers = len(np.unique(text.paper[inside]))
            if papers < _FEWEST_PAPERS:
                continue
            # Where a paper first makes the move: that is its place in the order.
            mean = position[inside[np.unique(stretch[inside], return_index=True)[1]]].mean()
            move = {"function": function, "papers": papers, "position": round(float(mean), 3)}
            moves.append((papers * len(inside) / sum(map(len, entries)), move))
        moves.sort(key=lambda move: -move[0])
        usual = [move for weight, move in moves[:_MOST_MOVES] if weight >= 0.12 * moves[0][0]]
        guides[section] = {
            "papers": len(np.unique(text.paper[is_inside])),
            "sentences": int(is_inside.sum()),
            "moves": sorted(usual, key=lambda move: move["position"]),
        }
    return guides


def _is_typical(is_inside: NDArray[np.bool_], expected: float) -> bool:
    """Whether an entry's uses fall in a section clearly more often than chance would have it."""
    inside, by_chance = int(is_inside.sum()), expected * len(is_inside)
    return inside >= 2 and (inside == len(is_inside) or inside >= by_chance + 2.5 * by_chance**0.5)
