"""The closed classes of English, and the class that stands for any other word."""

import re

from phrasebook.drafts.tokens import is_word
from phrasebook.vocabulary import Vocabulary

ARTICLES = ("the", "a", "an")
PREPOSITIONS = (
    *("of", "in", "to", "for", "with", "on", "by", "as", "from", "at", "into", "between", "than"),
    *("about", "over", "among", "through", "under", "within", "during", "against", "without"),
    *("after", "upon", "towards"),
)
BE = ("is", "are", "be", "was", "were", "been", "being")
AUXILIARIES = (
    *("have", "has", "had", "do", "does", "did"),
    *("can", "could", "may", "might", "will", "would", "should", "must"),
)
OTHER_CLOSED = (
    *("that", "it", "we", "this", "these", "those", "there", "they", "them", "their", "its", "our"),
    *("us", "which", "what", "who", "whether", "how", "why", "when", "where", "if", "while"),
    *("although", "though", "because", "since", "but", "and", "or", "nor", "not", "no", "so"),
    *("such", "more", "most", "much", "many", "less", "few", "each", "every", "both", "all"),
    *("some", "any", "other", "another", "very", "also", "only"),
)
NEGATIONS = ("not", "no", "never", "cannot", "without")
CLOSED = (*ARTICLES, *PREPOSITIONS, *BE, *AUXILIARIES, *OTHER_CLOSED)
IS_CLOSED = frozenset(CLOSED)

_SAME_CLASS = {"NNP": "NN", "NNPS": "NNS", "VBP": "VB", "VBD": "VBN", "RBR": "JJR", "RBS": "JJS"}
OPEN_CLASSES = ("NN", "NNS", "VB", "VBZ", "VBN", "VBG", "JJ", "JJR", "JJS", "RB", "CD", "IN")
_ENDINGS = {
    "VBN": "ed",
    "VBG": "ing",
    "RB": "ly",
    "JJ": "al|ic|ous|ive|ble|ar|ary",
    "NNS": "[^siu]s",
}
_ENDING = re.compile("(?:" + "|".join(f"(?P<{tag}>{end})" for tag, end in _ENDINGS.items()) + ")$")
_BRITISH = re.compile(r"(?<=[iy])s(?=e|ing|ation)|(?<=o)u(?=r)|(?<=l)l|[ao](?=e)|(?<=og)ue|ce$|re$")
_AMERICAN = {"s": "z", "ce": "se", "re": "er"}


def class_of(token: str, vocabulary: Vocabulary) -> str:
    """A closed-class word or a punctuation mark is its own class. Any other has its usual tag."""
    if token in IS_CLOSED or not is_word(token):
        return token
    last = token.rpartition("-")[2]
    tag = vocabulary.tag(last)
    tag = _SAME_CLASS.get(tag, tag)
    if tag not in OPEN_CLASSES:
        tag = (ending.lastgroup or "") if (ending := _ENDING.search(last)) else "NN"
    return "JJ" if last != token and tag not in ("NN", "NNS") else tag


def are_spelling_variants(first: str, second: str) -> bool:
    """British and American, or with and without a hyphen: neither is an error."""

    def spellings(word: str) -> set[str]:
        word = word.replace("-", "")
        return {word} | {
            word[: match.start()] + _AMERICAN.get(match[0], "") + word[match.end() :]
            for match in _BRITISH.finditer(word)
            if len(word) > 5 and (match[0] != "l" or word[match.end() :] in ("ed", "ing", "er", ""))
        }

    return second.replace("-", "") in spellings(first) or first.replace("-", "") in spellings(
        second
    )
