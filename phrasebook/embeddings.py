"""Sentence embeddings of short texts, on onnxruntime."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phrasebook.errors import UserError
from phrasebook.wordings import GAP

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MOST_TOKENS = 64
Vectors = NDArray[np.float32]


def model_files() -> list[Path]:
    """The model's files, fetched into the user's cache if they are not there yet."""
    if folder := os.environ.get("PHRASEBOOK_EMBEDDING_MODEL"):
        paths = [Path(folder, name) for name in _FILES]
        if not all(path.is_file() for path in paths):
            raise UserError(
                f"PHRASEBOOK_EMBEDDING_MODEL: {folder} must hold {' and '.join(_FILES)}."
            )
        return paths
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = [try_to_load_from_cache(MODEL, name) for name in _FILES]
    try:
        return [
            Path(path if isinstance(path, str) else hf_hub_download(MODEL, name))
            for name, path in zip(_FILES, cached, strict=True)
        ]
    except Exception as error:  # The hub's client passes on its transport's own errors.
        raise UserError(
            f"Could not download {MODEL} ({type(error).__name__}). Check the connection, set "
            "HF_ENDPOINT to a mirror, or set PHRASEBOOK_EMBEDDING_MODEL to a folder that holds it."
        ) from error


@cache
def load_model() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    weights, vocabulary = model_files()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # More threads slow a busy server severalfold.
    tokenizer = Tokenizer.from_str(vocabulary.read_text(encoding="utf-8"))
    tokenizer.padding = None
    return onnxruntime.InferenceSession(weights.read_bytes(), options), tokenizer.compile()


def embed(texts: Sequence[str]) -> Vectors:
    """One unit vector for each text."""
    session, tokenizer = load_model()
    tokens = [tokenizer.encode(text.replace(GAP, " ")).ids[:_MOST_TOKENS] for text in texts]
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
    for _, group in groupby(by_length, key=lambda row: len(tokens[row])):
        rows = list(group)
        for start in range(0, len(rows), 32):
            batch = rows[start : start + 32]
            ids = np.array([tokens[row] for row in batch], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def pack(vector: Vectors) -> bytes:
    return vector.astype("<f2").tobytes()


def unpack(packed: Sequence[bytes | memoryview]) -> Vectors:
    return np.frombuffer(b"".join(packed), "<f2").reshape(-1, DIMENSIONS).astype(np.float32)
