"""Drop what is only a cut-off or a padded form of a better wording."""

from collections import Counter
from collections.abc import Iterator

from mining.book.signatures import ARTICLES, Terms
from mining.ranking.judging import Choice
from phrasebook.wordings import GAP

_CUT_OFF_SHARE = 0.7  # of a wording's sentences go on to a longer good wording
_SURELY_GOOD = 0.9
# Words that add nothing at a wording's edge, and anywhere in it.
_PADDING = ARTICLES | {GAP, *"and but it our that their these they this which".split()}
_SPARE_ADVERBS = frozenset(
    "actually also finally first further furthermore hence here however indeed just moreover now "
    "really simply then therefore thus".split()
)
_COMPLETIONS = ARTICLES | {"is", "are", "was", "were"}


def without_fragments(choices: list[Choice]) -> list[Choice]:
    by_terms = {choice.terms: choice for choice in choices}
    dropped = set()
    completed: Counter[Choice] = Counter()  # sentences in which "is" or "the" makes it whole
    for longer in choices:
        plain = by_terms.get(tuple(word for word in longer.terms if word not in _SPARE_ADVERBS))
        # An adverb that the wording mostly has is part of it: not only … but also …
        if plain and longer.sentences < plain.sentences / 2 and longer.usefulness < _SURELY_GOOD:
            dropped.add(longer)
        for part, left, right in _parts(longer.terms):
            if not (shorter := by_terms.get(part)):
                continue
            if not right and _COMPLETIONS.issuperset(left):
                completed[shorter] += longer.sentences
            elif _is_padded(longer, shorter, left + right):
                dropped.add(longer)
            elif _is_cut_off(shorter, longer):
                dropped.add(shorter)
    for shorter, sentences in completed.items():
        stands_alone = shorter.sentences - sentences  # as "due to …" and "based on …" often do
        if stands_alone < min(2 * sentences, 40) and shorter.currency < 0.2:
            dropped.add(shorter)
    return [choice for choice in choices if choice not in dropped]


def _is_padded(longer: Choice, shorter: Choice, added: Terms) -> bool:
    if longer.text.endswith(f", we {GAP}") and added in (("we",), (GAP, "we")):
        # "In practice, we …" adds nothing; "to test …, we …" shows how to go on.
        return added == ("we",) or shorter.terms[0] != "to"
    return _PADDING.issuperset(added) and longer.usefulness < shorter.usefulness - 0.05


def _is_cut_off(shorter: Choice, longer: Choice) -> bool:
    goes_on = longer.sentences >= _CUT_OFF_SHARE * shorter.sentences
    return goes_on and shorter.usefulness < min(longer.usefulness, _SURELY_GOOD)


def _parts(terms: Terms) -> Iterator[tuple[Terms, Terms, Terms]]:
    """What is left when a few words are taken from the edges, and those words."""
    for start in range(min(3, len(terms))):
        for end in range(max(start + 1, len(terms) - 3), len(terms) + 1):
            if end - start < len(terms):
                yield terms[start:end], terms[:start], terms[end:]
