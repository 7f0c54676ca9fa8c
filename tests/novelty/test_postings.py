import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg.novelty.counts import Counts, GrowingCounts
from spacy_topicseg.novelty.postings import Postings

SENTENCES = st.lists(st.sets(st.integers(1, 4)), min_size=1, max_size=5)


def counts_of(sentences):
    postings = sorted(fact << 32 | index for index, facts in enumerate(sentences) for fact in facts)
    return Counts(totals=np.array([1, 0, 0, 0, len(sentences)]), postings=np.array(postings, dtype=np.uint64))


@given(st.lists(SENTENCES, min_size=1, max_size=4))
def test_parts_answer_as_one_list_of_sentences_would(parts):
    tally, sentences = GrowingCounts(), [facts for part in parts for facts in part]
    tally._parts = list(map(counts_of, parts))
    postings, numbers = Postings(tally), np.arange(-1, len(sentences) + 1)
    for fact in range(1, 5):
        holders, keys = [i for i, facts in enumerate(sentences) if fact in facts], np.uint64([fact << 32])
        assert postings.count(keys).tolist() == [len(holders)]
        assert sorted(postings.latest(keys, 2)[1]) == holders[-2:]
        assert numbers[postings.holds(keys.repeat(len(numbers)), numbers)].tolist() == holders
