"""One paper's sentences, parsed with spaCy and packed for the cache."""

import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mining.text.grammar import BREAK, COMMA, RELATIONS, SENTENCE_START, SPACE, TAGS
from mining.text.language_model import model_path
from mining.text.tokens import PLACEHOLDERS, Token, tokenize

if TYPE_CHECKING:
    from spacy.language import Language

Analysis = tuple[int, int, int]  # a tag, a relation, and the distance to the head
_FORMAT = 1  # Raise it when the tokens or the packing change: it keys the cache.
NODE = np.dtype(
    [
        ("form", "<u4"),  # a row of `Parse.forms`
        ("start", "<u2"),
        ("end", "<u2"),
        ("head", "<i2"),  # the head's distance; 0 at a root
        ("tag", "u1"),
        ("relation", "u1"),
        ("before", "u1"),
        ("is_capital", "?"),
    ]
)
_LEMMATISED_AS = {"NNS": "NOUN", "NNPS": "NOUN"} | dict.fromkeys(
    ["VBD", "VBG", "VBN", "VBP", "VBZ"], "VERB"
)


@dataclass
class Parse:
    """A paper's words, without punctuation, as nodes of dependency trees."""

    lengths: NDArray[np.uint16]  # nodes in each sentence
    nodes: NDArray[Any]
    forms: list[list[str]]  # [word, lemma]


def parser_version() -> str:
    about = json.loads((model_path() / "meta.json").read_text(encoding="utf-8"))
    return f"{about['lang']}_{about['name']}-{about['version']}-{_FORMAT}"


def parse(sentences: list[str]) -> bytes:
    tokenized = [tokenize(sentence) for sentence in sentences]
    analyses = iter(_analyse(tokenized))
    forms: dict[tuple[str, str], int] = {}
    trees = [_nodes(*each, analyses, forms) for each in zip(sentences, tokenized, strict=True)]
    packed = io.BytesIO()
    np.save(packed, np.array([len(tree) for tree in trees], "<u2"))
    np.save(packed, np.array([node for tree in trees for node in tree], NODE))
    packed.write(json.dumps(list(forms)).encode())
    return zlib.compress(packed.getvalue(), 1)


def unpack(packed: bytes) -> Parse:
    stream = io.BytesIO(zlib.decompress(packed))
    return Parse(np.load(stream), np.load(stream), json.load(stream))


@cache
def _pipeline() -> "Language":
    import spacy
    from thinc.api import use_ops

    with use_ops("numpy", use_blis=False):
        return spacy.load(model_path(), exclude=["ner", "senter", "attribute_ruler"])


def _analyse(tokenized: list[list[Token]]) -> list[Analysis]:
    """One for each token that the parser is shown."""
    from spacy.tokens import Doc

    nlp = _pipeline()
    docs = []
    for tokens in tokenized:
        shown = [token for token in tokens if token.parsed_as]
        ends = [token.end for token in shown]
        starts = [token.start for token in shown[1:]] + ends[-1:]
        docs.append(
            Doc(
                nlp.vocab,
                words=[token.parsed_as for token in shown],
                spaces=[end < start for end, start in zip(ends, starts, strict=True)],
                sent_starts=[at == 0 for at in range(len(shown))],
            )
        )
    tag_numbers = {nlp.vocab.strings[tag]: at for at, tag in enumerate(TAGS)}
    relation_numbers = {nlp.vocab.strings[name]: at for at, name in enumerate(RELATIONS)}
    analyses = []
    for doc in nlp.pipe(docs, batch_size=32, disable=["lemmatizer"]):
        labels = doc.to_array(["TAG", "DEP", "HEAD"])
        distances = labels[:, 2].astype(np.int64).tolist()
        for (tag, relation), distance in zip(labels[:, :2].tolist(), distances, strict=True):
            analyses.append((tag_numbers.get(tag, 0), relation_numbers.get(relation, 0), distance))
    return analyses


def _nodes(
    sentence: str,
    tokens: list[Token],
    analyses: Iterator[Analysis],
    forms: dict[tuple[str, str], int],
) -> list[tuple[Any, ...]]:
    rows: list[list[Any]] = []
    heads: list[int] = []  # for each token that the parser saw
    node_of = []
    before = SENTENCE_START
    for start, end, word, parsed_as in tokens:
        tag = relation = 0
        if parsed_as:
            tag, relation, distance = next(analyses)
            heads.append(len(heads) + distance)
            node_of.append(len(rows) if word else -1)
        if word:
            form = forms.setdefault((word, _lemma(word, tag)), len(forms))
            # An unspoken citation keeps this head: the word before it.
            head = -1 if rows else 0
            rows.append([form, start, end, head, tag, relation, before, sentence[start].isupper()])
            before = SPACE
        else:
            before = max(before, COMMA if parsed_as == "," else BREAK)
    for head, node in zip(heads, node_of, strict=True):
        if node >= 0:
            while node_of[head] < 0 and heads[head] != head:  # Punctuation heads nothing.
                head = heads[head]
            rows[node][3] = node_of[head] - node if node_of[head] >= 0 else 0
    return [tuple(row) for row in rows]


@cache
def _lemma(word: str, tag: int) -> str:
    from spacy.tokens import Doc

    part_of_speech = _LEMMATISED_AS.get(TAGS[tag])
    if not part_of_speech or word in (*PLACEHOLDERS, "data"):  # Nobody looks up "datum".
        return word
    nlp = _pipeline()
    return nlp.get_pipe("lemmatizer")(Doc(nlp.vocab, [word], pos=[part_of_speech]))[0].lemma_
