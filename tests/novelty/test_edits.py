"""How a story ends is news, though it is told in the words that it began with."""

import numpy as np
import pytest

from spacy_topicseg import summarize
from spacy_topicseg.novelty.alignment import Alignment, closest
from spacy_topicseg.novelty.edits import EDIT_BITS, Edits
from spacy_topicseg.novelty.index import Searcher
from spacy_topicseg.novelty.statements import Statements


@pytest.mark.parametrize(
    ("lang", "old", "outcome", "aside"),
    [
        ("en", "Two walkers are missing on Mount Ard.", "The two walkers missing on Mount Ard have been found.", "Snow fell on Mount Ard overnight."),
        ("en", "The Keld bridge is closed because of high winds.", "The Keld bridge has reopened after the high winds.", "A tree fell in Keld."),
        ("en", "An evacuation order is in force for Pine Valley.", "The evacuation order for Pine Valley was lifted.", "Rain is due in Pine Valley."),
        ("zh", "两名登山者在云山失联。", "在云山失联的两名登山者已被找到。", "云山昨夜下了一场大雪。"),
    ],
)  # fmt: skip
def test_an_outcome_in_the_old_words_is_told(pipeline, lang, old, outcome, aside):
    doc = summarize(pipeline(lang), [outcome, aside], old=[old])
    assert next(doc.sents)._.novelty > 0.5 and outcome in doc._.summary_text


def test_edits_are_what_only_one_side_has(layout_of):
    new, old = (Statements.of(layout_of(f"The gate is {word} now.", "en")) for word in ("open", "shut"))
    searcher = Searcher.of(old, np.ones(1, dtype=bool))
    edits = Edits.of(new, Alignment.of(new, searcher, *closest(new, searcher)[:2]))
    # Each side has one word and its two pairs. Of 12 codes a side, with the blank last word's, 9 are shared.
    assert sorted(edits.added.data) == sorted(edits.dropped.data) == pytest.approx([0.6, 0.6, 1])
    added, dropped, on, if_alike, _ = edits.rows(np.ones((2**EDIT_BITS, 3)))[0]
    assert (added, dropped, on, if_alike) == pytest.approx((2.2, 2.2, 0, 0), abs=1e-6)
    assert edits.likeness == pytest.approx([18 / 25])
