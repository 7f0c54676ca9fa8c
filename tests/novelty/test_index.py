import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg.novelty.alignment import Alignment, closest
from spacy_topicseg.novelty.index import Searcher, SentenceIndex
from spacy_topicseg.novelty.statements import Statements

WORDS = ["oil", "gas", "rig", "sea", "tar"]
SENTENCES = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), min_size=1, max_size=4)


def statements_of(layout_of, sentences):
    return Statements.of(layout_of("\n\n".join(" ".join(words) + "." for words in sentences), "en"))


@given(st.lists(SENTENCES, min_size=1, max_size=4), SENTENCES)
def test_parts_and_their_merger_answer_as_a_list_of_sentences_would(layout_of, parts, new):
    indexes = [
        SentenceIndex.of(statements_of(layout_of, part), np.array([n])) for n, part in enumerate(parts)
    ]
    old, ours = [words for part in parts for words in part], statements_of(layout_of, new)
    documents = [n for n, part in enumerate(parts) for _ in part]
    for searcher in (Searcher(indexes), Searcher([SentenceIndex.merge(indexes)])):
        copies = [max((i for i, other in enumerate(old) if other == words), default=-1) for words in new]
        assert searcher.latest_copies(ours.fingerprint).tolist() == copies
        assert [each.tolist() for each in searcher.origins(np.arange(len(old)))] == [documents] * 2
        holders = [i for i, words in enumerate(old) if new[0][0] in words][::-1]
        count, latest = searcher.holders(ours.probe[:1], 2)
        assert (count[0], latest[0].tolist()) == (len(holders), [*holders, -1, -1][:2])
        alignment = Alignment.of(ours, searcher, *closest(ours, searcher)[:2])
        for match, (first, second) in enumerate(zip(alignment.new, alignment.old)):
            words, pairs = alignment.is_held[alignment.match == match].T.tolist()
            own, other = (["", *each, ""] for each in (new[first], old[second]))
            assert words == [word in other for word in own[1:]]
            assert pairs == [pair in zip(other, other[1:]) for pair in zip(own, own[1:])]
