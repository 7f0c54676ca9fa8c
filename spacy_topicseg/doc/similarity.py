"""The similarity of a Doc's paragraphs."""

import numpy as np
from spacy.tokens import Doc

from ..segmentation.fu_chen import paragraph_vectors
from ..util.arrays import Array
from .analysis import analyze
from .results import PARAGRAPHS, stored


def similarity_matrix(doc: Doc) -> Array:
    """Return the cosine of every pair of paragraphs, as in Table 1 of Fu and Chen."""
    layout = analyze(doc).layout
    vectors = paragraph_vectors(layout, layout.paragraph, stored(doc, PARAGRAPHS).get("min_count", 1))
    matrix = (vectors @ vectors.T).toarray().clip(0, 1)
    np.fill_diagonal(matrix, 1)
    return matrix
