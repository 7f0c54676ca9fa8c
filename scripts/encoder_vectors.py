"""English word vectors, distilled from a sentence encoder. The corpora have too little English."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from spacy_topicseg.lang.jieba import cut
from spacy_topicseg.text.layout import Flag
from spacy_topicseg.text.lexicon import lexicon_for
from spacy_topicseg.util.arrays import Array

ENCODER = "Xenova/all-MiniLM-L6-v2"
"""sentence-transformers' model, exported to ONNX."""


def encoder_vectors(texts: Iterable[str], width: int, min_texts: int) -> dict[int, Array]:
    """Encode the encoder's own words and those that several texts use, and keep the main directions."""
    settings = json.loads(Path(hf_hub_download(ENCODER, "tokenizer.json")).read_bytes())
    tokenizer = Tokenizer.from_str(json.dumps(settings | {"padding": None}))
    document_frequency = Counter(word for text in texts for word in set(cut(text.lower())))
    known = {*settings["model"]["vocab"], *(word for word, n in document_frequency.items() if n >= min_texts)}
    pieces = {word: tokenizer.encode(word).ids for word in known if word.isascii() and word.isalpha()}
    words = sorted((word for word in pieces if len(word) > 2), key=lambda word: (len(pieces[word]), word))
    matrix = _encoded([pieces[word] for word in words])
    matrix -= matrix.mean(axis=0)
    _, directions = np.linalg.eigh(matrix.T @ matrix)
    vectors: dict[int, Array] = defaultdict(lambda: np.zeros(width))
    terms, flags = lexicon_for("en").describe(words)
    for word, term, flag, vector in zip(
        words, terms.tolist(), flags.tolist(), matrix @ directions[:, -width:]
    ):
        if flag & Flag.CONTENT:
            vectors[term] += vector * (1 + document_frequency[word])
    return dict(vectors)


def _encoded(words: list[list[int]]) -> Array:
    """Return a unit vector for each list of word pieces. They come in order of length."""
    options, parts = onnxruntime.SessionOptions(), []
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model_quantized.onnx"), options)
    for _, alike in groupby(words, len):
        ids = np.array(list(alike))
        for batch in np.array_split(ids, len(ids) // 256 + 1):
            inputs = {"input_ids": batch, "attention_mask": batch * 0 + 1, "token_type_ids": batch * 0}
            parts.append(session.run(None, inputs)[0].mean(axis=1))
    matrix = np.concatenate(parts)
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
