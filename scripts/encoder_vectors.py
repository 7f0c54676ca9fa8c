"""English word vectors, distilled from a sentence encoder. The corpora have too little English."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
from sentence_transformers import SentenceTransformer

from spacy_topicseg.lang.jieba import cut
from spacy_topicseg.text.layout import Flag
from spacy_topicseg.text.lexicon import lexicon_for
from spacy_topicseg.training.background import VECTOR_WIDTH
from spacy_topicseg.util.arrays import Array

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def encoder_vectors(texts: Iterable[str]) -> dict[int, Array]:
    """Encode the encoder's own words and those that three texts use, and keep the main directions."""
    encoder = SentenceTransformer(ENCODER, device="cpu")
    document_frequency = Counter(word for text in texts for word in set(cut(text.lower())))
    known = {
        *encoder.tokenizer.get_vocab(),
        *(word for word, count in document_frequency.items() if count >= 3),
    }
    words = sorted(word for word in known if word.isascii() and word.isalpha() and len(word) > 2)
    matrix = np.asarray(encoder.encode(words, batch_size=512, normalize_embeddings=True))
    matrix -= matrix.mean(axis=0)
    _, directions = np.linalg.eigh(matrix.T @ matrix)
    reduced = matrix @ directions[:, -VECTOR_WIDTH:]
    vectors: dict[int, Array] = defaultdict(lambda: np.zeros(VECTOR_WIDTH))
    terms, flags = lexicon_for("en").describe(words)
    for word, term, flag, vector in zip(words, terms.tolist(), flags.tolist(), reduced):
        if flag & Flag.CONTENT:
            vectors[term] += vector * (1 + document_frequency[word])
    return dict(vectors)
