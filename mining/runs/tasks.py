"""What worker processes do for a run. Each imports its libraries only when it is first called."""

import hashlib
from dataclasses import dataclass

from mining.papers import Document, Skipped


@dataclass
class Prose:
    """A document's sentences."""

    texts: list[str]
    sections: list[str]
    sentence_keys: bytes  # eight bytes for each sentence, equal for repeats
    fingerprint: str


def digest_of(texts: list[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def read_file(file: tuple[str, bytes] | Skipped) -> list[Document | Skipped]:
    from mining.readers import read

    if isinstance(file, Skipped):
        return [file]
    return list(read(*file)) or [Skipped(file[0], "it holds no papers")]


def split_documents(documents: list[Document]) -> list[Prose | Skipped]:
    return [_split(document) for document in documents]


def _split(document: Document) -> Prose | Skipped:
    from mining.text.sentences import is_english, repeat_key, split_document

    has_text = any(section.paragraphs for section in document.sections)
    if has_text and not is_english(document):
        return Skipped(document.source, "its text is not English")
    sentences = split_document(document)
    if not sentences:
        return Skipped(document.source, "it holds no sentences of prose")
    texts = [sentence.text for sentence in sentences]
    keys = (hashlib.blake2b(repeat_key(text).encode(), digest_size=8).digest() for text in texts)
    return Prose(texts, [each.section for each in sentences], b"".join(keys), digest_of(texts))


def parse_papers(papers: list[list[str]]) -> list[bytes]:
    from mining.text.parsing import parse

    return [parse(sentences) for sentences in papers]
