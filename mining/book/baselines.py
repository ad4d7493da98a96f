"""The two published methods, which keep all that passes their statistics."""

from pathlib import Path

import numpy as np

from mining.book.families import Family, one_for_each_slug
from mining.kernels import in_blocks
from mining.options import Options
from mining.patterns.candidates import Candidates, ngram_candidates, paper_candidates
from mining.patterns.matches import FIRST, LAST
from mining.patterns.phrasing import Edges
from mining.patterns.shapes import FORM, GAP_AFTER, GAP_BEFORE, Shapes
from mining.ranking.features import Measurer, branching
from mining.ranking.judging import Choice, judge
from mining.ranking.observing import Observed, observe
from mining.text.grammar import BREAK


def baseline_families(
    measurer: Measurer, options: Options, weights: Path
) -> tuple[list[Family], Candidates]:
    """Each wording is an entry. The models only order the entries and name their functions."""
    is_paper = options.method == "paper"
    candidates = (paper_candidates if is_paper else ngram_candidates)(measurer.corpus, options)

    def judge_block(forms: Shapes) -> list[Choice]:
        edges = Edges(forms[:, GAP_BEFORE] > 0, forms[:, GAP_AFTER] > 0, np.zeros(len(forms), bool))
        observed = observe(measurer, forms[:, FORM:], fewest_papers=1, edges=edges)
        if not is_paper:
            observed = observed.of_shapes(_branches(observed, options.beta))
        return judge(observed, weights)

    choices = in_blocks(
        judge_block, candidates.forms, measurer.matcher.most_matches(candidates.shapes)
    )
    if not is_paper:
        candidates.kept = len(choices)
    return [Family([choice]) for choice in one_for_each_slug(choices)], candidates


def _branches(observed: Observed, least_entropy: float) -> np.ndarray:
    """Sakai et al.'s idea: many different words come before a whole expression, and after it."""
    matches, text = observed.matches, observed.matches.corpus.text
    first, after = matches.rows[:, FIRST], matches.rows[:, LAST] + 1
    left = np.where(text.before[first] < BREAK, text.word[first - 1], -1)
    right = np.where(text.before[after] < BREAK, text.word.take(after, mode="clip"), -1)
    return np.minimum(branching(matches, left)[1], branching(matches, right)[1]) >= least_entropy
