import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_topicseg.components import forms
from spacy_topicseg.text.lexicon import lexicon_for

TOKENS = st.lists(
    st.tuples(st.sampled_from(["dam", "Dams", "5", "。", "大桥", "\n", "not", "a b"]), st.booleans())
)


@given(st.lists(TOKENS, max_size=4))
def test_forms_that_share_a_slot_are_told_apart(rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forms, "_SLOTS", 2)
        cache = forms.Forms("en")
        for row in rows:
            words = [word for word, _ in row]
            doc = Doc(Vocab(), words, [space for _, space in row])
            text, size, term, flags = cache.read(
                doc.to_array("ORTH"), doc.to_array("SPACY").astype(int), doc.vocab.strings
            )
            assert (text, size.tolist()) == (doc.text, list(map(len, words)))
            assert [term.tolist(), flags.tolist()] == [
                column.tolist() for column in lexicon_for("en").describe(words)
            ]
